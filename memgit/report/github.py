"""Findings as the workflow commands that GitHub Actions turns into annotations."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from memgit.engine.outcome import Outcome
from memgit.queries.review.model import Item, Review
from memgit.report.detail import ACTIONS, doubts, remarks
from memgit.report.lines import tally
from memgit.report.safe import safe
from memgit.report.wording import shown

_PER_LEVEL = 10  # GitHub shows this many of each level for a step, and drops the rest unsaid.
_LONGEST_MESSAGE = 4000
_FIRST = ("secret", "injection", "hidden-text", "memory-loss")


class _Annotation(NamedTuple):
    level: str
    path: str
    line: int
    title: str
    message: str


def render(outcome: Outcome) -> str:
    """Annotations past GitHub's limit go to the log as plain lines, and are counted."""
    annotations, plain = [], []
    room = {"error": _PER_LEVEL, "warning": _PER_LEVEL, "notice": _PER_LEVEL - 1}
    for level, path, line, title, message in _annotations(outcome):
        room[level] -= 1
        if room[level] < 0 or len(message) > _LONGEST_MESSAGE:
            plain.append(f"{level} {title} {shown(f'{path}:{line}: {message}')}")
        if room[level] >= 0:
            properties = f"file={_property(path)},line={line},title={_property(f'memgit {title}')}"
            annotations.append(f"::{level} {properties}::{_data(safe(message)[:_LONGEST_MESSAGE])}")
    if plain:
        annotations.append(command("notice", f"{len(plain):,} more are listed in this step's log."))
    plain += (f"memgit: {shown(note)}" for note in outcome.notes)
    return "\n".join([*annotations, *plain, f"memgit: {tally(outcome.findings) or 'no findings'}."])


def command(level: str, message: str) -> str:
    return f"::{level} title=memgit::{_data(safe(message))}"


def _annotations(outcome: Outcome) -> Iterator[_Annotation]:
    for f in sorted(outcome.findings, key=lambda finding: finding.rule not in _FIRST):
        yield _Annotation(f.severity or "error", f.path, f.line, f.rule, f.message)
    if isinstance(outcome, Review):
        for setting in outcome.settings:
            if setting.weakens:
                yield _Annotation("warning", setting.path, setting.line, "settings", setting.text)
        for other in (other for other in outcome.others if other.loaded):
            lines = [other.link and f"a link to {other.link}", *(other.lines or ())]
            message = "\n".join(filter(None, lines)) or "not compared"
            yield _Annotation("notice", other.path, 1, other.fate, message)
        items = dict.fromkeys(item for file in outcome.files for item in file.items)
        for item in sorted(filter(_is_annotated, items), key=_urgency):
            texts = dict.fromkeys(shown(text) for text in (item.before, item.after) if text)
            change = "\n".join([" → ".join(texts), *remarks(item), *doubts(item)])
            yield _Annotation("notice", item.unit.path, item.unit.line, item.action, change)


def _urgency(item: Item) -> tuple[bool, bool, int]:
    return item.is_frame, not item.loaded, ACTIONS.index(item.action)


def _is_annotated(item: Item) -> bool:
    """All but new log lines, and moves that leave what is always loaded alone."""
    if item.action == "moved":
        return item.loaded
    return item.action != "added" or item.unit.live


def _data(text: str) -> str:
    return text.replace("%", "%25").replace("\r", "%0D").replace("\n", "%0A")


def _property(text: str) -> str:
    return _data(safe(text)).replace(":", "%3A").replace(",", "%2C")
