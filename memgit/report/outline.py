"""What a review says, and in which order, whatever the format."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from typing import Any, Literal, NamedTuple

from memgit.phrasing import counted
from memgit.queries.review.model import Item, Review, Setting
from memgit.report.json import outcome_json
from memgit.report.lines import tally
from memgit.report.safe import safe
from memgit.rules.rule import Finding
from memgit.screen.hidden import untag, visible
from memgit.store.edits import Action

Row = Item | Finding | Setting
Mark = Literal["same", "old", "new"]

_ALARMS = ("secret", "injection", "hidden-text", "memory-loss")
_ACTIONS: tuple[Action, ...] = ("removed", "updated", "added", "compressed", "archived", "moved")
_CONTEXT = 90  # characters kept on each side of a changed word
_TOKEN = r"\[redacted\]|<U\+\w+>|\s+|[\u2e80-\ud7af]|[@#]?\w+(?:[.,:/@-]+\w+)*|."


class Group(NamedTuple):
    title: str
    rows: list[Row]
    folded: bool = False
    """Routine, so a count will do."""


def groups(review: Review) -> list[Group]:
    """What needs a person comes first. Each row is in one group."""
    alarms = sorted((f for f in review.findings if f.rule in _ALARMS), key=_alarm_order)
    others = [f for f in review.findings if f.rule not in _ALARMS]
    removed, loaded, rest, put_away, history, moved = (list[Row]() for _ in range(6))
    for item in sorted(review.items, key=lambda item: _ACTIONS.index(item.action)):
        if item.action == "moved":
            moved.append(item)
        elif item.action == "removed":
            removed.append(item)
        elif item.loaded:
            loaded.append(item)
        elif item.action == "archived":
            put_away.append(item)
        else:
            (rest if item.unit.live or item.action != "added" else history).append(item)
    found = [
        Group("Needs attention", [*alarms, *(s for s in review.settings if s.weakens)]),
        Group("Removed", removed),
        Group("Changed in what is always loaded", loaded),
        Group("Changed in other memory", rest),
        Group("New findings", [*sorted(others, key=lambda f: f.severity != "error")]),
        Group("Config", [setting for setting in review.settings if not setting.weakens]),
        Group("Archived", put_away),
        Group("Added to logs and archives", history, folded=True),
        Group("Moved, word for word", moved, folded=True),
    ]
    return [group for group in found if group.rows]


def _alarm_order(finding: Finding) -> int:
    return _ALARMS.index(finding.rule)


def headline(review: Review) -> str:
    if review.is_empty:
        return "No change to memory."
    counts = Counter(item.action for item in review.items)
    parts = [f"{counts[action]:,} {action}" for action in _ACTIONS if counts[action]]
    if review.derived:
        parts.append(f"{counted(review.derived, 'change')} to stamps, headings and index rows")
    changes = ", ".join(parts) or "No entry changed"
    return f"{changes}. {(tally(review.findings, 'new ') or 'No new findings')}."


def size_lines(review: Review) -> Iterator[tuple[str, str]]:
    """Each always-loaded file, and its size before and after."""
    for path in dict.fromkeys(size.path for size in review.sizes):
        measures = (
            f"{s.before:,} → {s.after:,} {s.unit}" + (f" (limit {s.limit:,})" if s.limit else "")
            for s in review.sizes
            if s.path == path
        )
        yield path, ", ".join(measures)


class Quotes:
    """The changed entry that a finding is about."""

    def __init__(self, review: Review) -> None:
        wanted = {(f.path, f.line) for f in review.findings if f.rule in _ALARMS[:3]}
        self._texts = {
            (item.unit.path, line): item.after
            for item in review.items
            if item.after and wanted
            for line in range(item.unit.line, item.unit.last_line + 1)
            if (item.unit.path, line) in wanted
        }

    def of(self, finding: Finding) -> list[str]:
        text = self._texts.get((finding.path, finding.line)) if finding.rule in _ALARMS[:3] else ""
        if not text:
            return []
        decoded = untag(text)
        spelt = [f"A model reads: {shown(decoded)}"] if finding.rule == "hidden-text" else []
        return [shown(text), *(spelt if decoded != text else [])]


def shown(text: str, width: int = 600) -> str:
    """One safe line. It says how much a cut leaves unread."""
    line = " ".join(safe(text).split())
    return (
        line if len(line) <= width else f"{line[:width]}… ({len(line) - width:,} more characters)"
    )


def marked(item: Item) -> list[tuple[Mark, str]]:
    """An update as runs of unchanged, old and new words."""
    from rapidfuzz.distance import LCSseq

    old, new = (re.findall(_TOKEN, shown(text, 20_000)) for text in (item.before, item.after))
    runs: list[tuple[Mark, str]] = []
    dropped = written = ""
    old_at = new_at = 0
    for block in LCSseq.opcodes(old, new).as_matching_blocks():
        dropped += "".join(old[old_at : block.a])
        written += "".join(new[new_at : block.b])
        same = "".join(old[block.a : block.a + block.size])
        old_at, new_at = block.a + block.size, block.b + block.size
        if same.isspace() and dropped and written:  # two changed words read as one change
            dropped, written = dropped + same, written + same
            continue
        runs += [("old", _capped(dropped)), ("new", _capped(written)), ("same", _elided(same))]
        dropped = written = ""
    return [run for run in runs if run[1]]


def _capped(text: str) -> str:
    return text if len(text) <= 600 else shown(text)


def _elided(text: str) -> str:
    return text if len(text) <= 3 * _CONTEXT else f"{text[:_CONTEXT]} … {text[-_CONTEXT:]}"


def as_json(review: Review) -> dict[str, Any]:
    items = [row for group in groups(review) for row in group.rows if isinstance(row, Item)]
    return outcome_json(review) | {
        "base": review.base,
        "head": review.head,
        "changes": [
            {
                "action": item.action,
                "path": item.unit.path,
                "line": item.unit.line,
                "section": list(map(visible, item.unit.section)),
                "before": visible(item.before) or None,
                "after": visible(item.after) or None,
                "reason": item.reason,
                "source": item.source or None,
                "derived": False,
                "always_loaded": item.loaded,
            }
            for item in items
        ],
        "derived_changes": review.derived,
        "always_loaded": [size._asdict() for size in review.sizes],
        "settings": [setting._asdict() for setting in review.settings],
        "revert": review.revert or None,
    }
