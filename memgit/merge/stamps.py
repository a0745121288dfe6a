"""Values that record when, or how far, rather than what: both sides may move them freely."""

from __future__ import annotations

import re
from contextlib import suppress
from datetime import datetime, timezone

from memgit.layouts import common_fields
from memgit.merge.nodes import Kind, Node, cells
from memgit.text.dates import ISO_DAY

DATE = rf"{ISO_DAY}(?:[T ]\d\d:\d\d(?::\d\d(?:\.\d+)?)?(?:Z|[+-]\d\d:?\d\d)?)?"
STAMP_WORD = re.compile(
    r"(?:last[ _-]?)?(?:updated|modified|verified|recapped|consolidated)(?:[ _-]?(?:at|on))?"
    r"|last[ _-](?:recap|audit|reviewed|checked)",
    re.IGNORECASE,
)
_NEXT_ID = r"next[ _](?:available[ _])?id"
_WRITTEN = "timestamp"
"""A stamp in frontmatter alone. In a table or a log it says when something happened."""
_OFFSET = re.compile(r"(.{10}[T ]\d\d:\d\d)(.*)([+-]\d\d):?(\d\d)")
_AS_OF = re.compile(rf"[ ,;]{{0,3}}[(_*]{{0,2}}as of ({DATE})[)_*]{{0,2}}", re.IGNORECASE)
# Only an id may be a plain number: "Verified: 12 accounts" is a fact.
_STAMP_LINE = re.compile(
    rf"^(?P<label>[\W_]{{0,8}}(?:{STAMP_WORD.pattern}|(?P<id>{_NEXT_ID}))"
    rf"[*_]{{0,2}}:[*_ \"']{{0,4}})"
    rf"(?P<value>(?(id)(?:[A-Z]+-)?\d[\d-]*|(?:{DATE}|never|YYYY-MM-DD)))",
    re.IGNORECASE | re.MULTILINE,
)
TIMED = re.compile(rf"\[{DATE}]")
"""How Roo and Kilo open an entry, with or without a bullet."""
_FIELD_DATE = re.compile(rf"""[^:]+:\s*["']?({DATE}|YYYY-MM-DD|null|$)""")

Stamp = list[list[int]]


def fact(node: Node) -> str:
    """What the node says, less its stamps."""
    return _split(node)[0]


def is_stamp(node: Node) -> bool:
    return bool(_STAMP_LINE.match(node.key))


def later(ours: Node, theirs: Node) -> Node | None:
    """Of two nodes that differ in their stamps alone, the one to keep."""
    (our_fact, our_stamp), (their_fact, their_stamp) = _split(ours), _split(theirs)
    if our_fact != their_fact:
        return None
    if (
        ours.kind is Kind.FIELD
        and ours.name in common_fields().created
        and all(our_stamp + their_stamp)
    ):
        return ours if our_stamp <= their_stamp else theirs
    # The text breaks a tie, so that the result does not depend on who merges.
    return ours if (our_stamp, ours.key) >= (their_stamp, theirs.key) else theirs


def level(base: str, ours: str, theirs: str) -> tuple[str, str, str]:
    """Three versions of a paragraph, with each stamp line that both sides have at its latest."""
    our_lines, their_lines = (
        {line["label"]: line["value"] for line in _STAMP_LINE.finditer(text)}
        for text in (ours, theirs)
    )
    latest = {
        label: max(value, their_lines[label], key=_rank)
        for label, value in our_lines.items()
        if label in their_lines and ours.count(label) == theirs.count(label) == 1
    }

    def restamp(text: str) -> str:
        return _STAMP_LINE.sub(
            lambda line: line["label"] + latest.get(line["label"], line["value"]), text
        )

    return restamp(base), restamp(ours), restamp(theirs)


def _split(node: Node) -> tuple[str, Stamp]:
    if node.kind is Kind.FIELD:
        is_dated = node.name in (*common_fields().created, _WRITTEN) or STAMP_WORD.fullmatch(
            node.name
        )
        if is_dated and not node.children and (value := _FIELD_DATE.match(node.key)):
            return node.name, [_rank(value[1])]
    text, stamps = node.key, []
    if node.stamp_cells:
        row = cells(node.head)
        for column in node.stamp_cells:
            if column < len(row) and re.fullmatch(rf"{DATE}|\W*", row[column]):
                stamps.append(row[column])
                row[column] = ""
        text = "|".join(row)
    stamps += [line["value"] for line in _STAMP_LINE.finditer(text)]
    text = _STAMP_LINE.sub(r"\g<label>", text)
    if node.is_entry:
        stamps += _AS_OF.findall(text)
        text = _AS_OF.sub("", text).rstrip(". ")
    return text, [_rank(stamp) for stamp in stamps]


def _rank(stamp: str) -> list[int]:
    if zoned := _OFFSET.fullmatch(stamp):
        with suppress(ValueError, OverflowError):
            minute = datetime.fromisoformat(f"{zoned[1]}{zoned[3]}:{zoned[4]}")
            stamp = f"{minute.astimezone(timezone.utc):%Y-%m-%d %H:%M}{zoned[2]}"
    return [int(number) for number in re.findall(r"\d{1,18}", stamp)]
