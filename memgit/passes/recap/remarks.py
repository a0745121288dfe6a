"""What the author of an account labelled as its purpose, a dead end, a lesson or a next step."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from memgit.passes.recap.paragraphs import Paragraph, blocks
from memgit.text.patterns import lazy
from memgit.text.sentences import sentences

Kind = Literal[
    "request", "investigated", "abandoned", "doubt", "lesson", "done", "breaking", "next", "plain"
]


@dataclass(frozen=True)
class Remark:
    """A labelled paragraph, or a sentence that has no label and so is `plain`."""

    kind: Kind
    text: str


_LABELS: dict[Kind, str] = {
    "request": r"request|asked|goal|why|problem|motivation|context|background|objective",
    "investigated": r"investigated|investigation|explored|looked at|research|measured"
    r"|root cause|findings?",
    "abandoned": r"tried|abandoned|dead ends?|rejected|reverted|(?:what )?did(?:n['’]t| not) work"
    r"|alternatives(?: considered)?",
    "doubt": r"reality check|caveats?|risks?|assumptions?|assumed|guess|untested|not[- ]tested"
    r"|unverified|known issues?|limitations?",
    "lesson": r"(?:what (?:we|i) )?learn(?:ed|t|ings?)|lessons?(?: learn(?:ed|t))?|remember|til"
    r"|gotchas?|insights?|takeaways?|decisions?|decided",
    "done": r"completed|done|shipped|changes|what changed",
    "breaking": r"breaking[- ]changes?",
    "next": r"next(?:[- ]steps?)?|to[- ]?dos?|fixme|follow[- ]?ups?|remaining|still to do|later"
    r"|open(?: questions?| items?)?|blocked(?:[- ](?:on|by))?|maybe|action items?|future work",
}
_ANY_LABEL = "|".join(f"(?P<{kind}>{words})" for kind, words in _LABELS.items())
_LABEL = lazy(rf"[*_]{{0,2}}(?:{_ANY_LABEL})[*_]{{0,2}} ?(?:[:：][*_]{{0,2}} *|$)", re.I)
_SIGNATURE = r"[a-z]+(?:-[a-z]+)*-(?:by|id|to|on|pass|url|session)|cc|refs?|see-also|link"
_BOILERPLATE = lazy(
    rf"(?:{_SIGNATURE}):\s|\W*generated (?:with|by) |\(cherry picked from|this reverts commit "
    r"|(?:close[sd]?|fix(?:e[sd])?|resolve[sd]?|refs?|see):? (?:\S*#\d+|[A-Z]+-\d+|http\S+)\W*$",
    re.I,
)
_OPENS_WITH_LABEL = lazy(
    rf"[*_]{{0,2}}(?:{'|'.join(_LABELS.values())}|{_SIGNATURE})[*_]{{0,2}}[:：]"
    r"|(?:closes|fixes|resolves|refs):? \S*#\d|\[(?:ready|maybe|blocked)",
    re.I,
)
_IGNORED_HEADING = lazy(r"checklist|test plan|screenshots?|type of change|release notes", re.I)
_NOTHING = lazy(r"\W*(?:none|n/?a|nothing(?: yet)?|tbd)?\W*", re.I)

STEP_STATUS = lazy(r"\[(?:ready|maybe|blocked: *[^\]\s][^\]]{0,200})\]", re.I)

_BLOCKER = lazy(
    r"\b(?:blocked (?:on|by|until)|waiting (?:on|for)) "
    r"((?:[^,;.()\[\]]|\.(?=\w)){3,80})(?=[,;.(]|$)",
    re.I,
)


def _labels_apart(text: str) -> str:
    """Trailers follow each other with no blank line, which markdown would read as one paragraph.

    A wrapped sentence may also put "why:" at the start of a line, and there it is no label.
    """
    lines, in_sentence = [], False
    for line in text.split("\n"):
        is_label = bool(_OPENS_WITH_LABEL().match(line)) and not (in_sentence and line[0].islower())
        lines.append(f"\n{line}" if is_label else line)
        is_trailer = is_label and line[0].islower()
        in_sentence = bool(line.strip()) and not is_trailer and line.rstrip()[-1] not in ".!?。"
    return "\n".join(lines)


def remarks(text: str) -> list[Remark]:
    """Every statement of `text` in order. Only a label, a heading or a checkbox gives a kind."""
    found: list[Remark] = []
    lead_in: re.Match[str] | None = None
    heading = ""
    for block in blocks(_labels_apart(text)):
        if block.heading != heading:
            heading, lead_in = block.heading, None
        if _BOILERPLATE().match(block.text) or _IGNORED_HEADING().search(block.heading):
            continue
        label = _LABEL().match(block.text)
        words = block.text[label.end() :] if label else block.text
        if not block.is_item:
            lead_in = label if not words else None
        named = label or lead_in or _LABEL().fullmatch(block.heading)
        if not _NOTHING().fullmatch(words):
            found.extend(_read(block, words, named))
    return found


def _read(block: Paragraph, words: str, label: re.Match[str] | None) -> Iterator[Remark]:
    if block.checked:
        yield Remark("done", words)
    elif label:
        kind = next(kind for kind in _LABELS if label[kind])
        yield Remark(kind, _with_label(kind, label[kind], words))
    elif block.checked is False or STEP_STATUS().match(words):
        yield Remark("next", words)
    else:
        yield from (Remark("plain", sentence) for sentence in sentences(words))


def _with_label(kind: Kind, label: str, words: str) -> str:
    """Keep a label whose meaning the section's name would not carry."""
    name = label.lower().replace("-", " ")
    if kind == "next" and not STEP_STATUS().search(words):
        if name.startswith("blocked") and not _BLOCKER().search(words):
            return f"Blocked on {words}"
        return f"[maybe] {words}" if name in ("maybe", "later", "future work") else words
    if (kind in ("abandoned", "doubt") and name != "reality check") or name == "root cause":
        return words if words.lower().startswith(name) else f"{name.capitalize()}: {words}"
    return words


def step_status(step: str) -> tuple[str, str]:
    """A next step's status (`ready`, `maybe` or `blocked: …`), and its text without one."""
    if stated := STEP_STATUS().search(step):
        name, colon, blocker = stated[0][1:-1].partition(":")
        rest = " ".join(f"{step[: stated.start()]} {step[stated.end() :]}".split())
        return name.lower() + colon + blocker, rest
    if waits := _BLOCKER().search(step):
        before = step[: waits.start()].rstrip(",;:—- ")
        is_last = before and not step[waits.end() :].strip(". ")
        return f"blocked: {waits[1].strip()}", before if is_last else step
    return "ready", step
