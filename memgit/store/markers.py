"""The markers that let a durable entry leave, and how much of a file each one covers.

> SUPERSEDED by DEC-12
> RETRACTED
> OBSOLETE — the reason
"""

import re
from bisect import bisect_right
from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

from memgit.store.blocks import Entry, Section, column_key
from memgit.store.decisions import ID, NEXT_ID, PARTLY, PENDING_NOTE, file_id, leading_id
from memgit.store.document import Document

_MARKER = (
    rb"(?im)^[ \t]*>[^\w\n>`\"'\xe3-\xed]{0,16}"
    rb"(?:superseded[ \xc2\xa0*_]{1,5}by[ \xc2\xa0*_:`\[]{1,6}" + ID.encode()
    + rb"|retracted[*_]{0,2}[ \t\xc2\xa0]*(?:$|\r|[-:.(,\xe2]|\d|(?:on|by) )"
    + rb"|obsolete[*_]{0,2}[ \t\xc2\xa0]*(?:\([^)\n]{0,40}\) ?)?(?:[-:]|\xe2\x80[\x93\x94])"
    + rb"[-*_ \t]*(?![{<\[]?reason[}>\]]?[ \t\r]*$)[^\s*_-])[^\n]*"
)  # fmt: skip
_SAMPLE = r"(?i)^\W*(?:entry|decision|adr) (?:template|format)\W*$|DEC-(?:YYYY|N+\b|X+\b|\{)"
# Under these, prose may still be memory, but a marker is only being shown.
_SHOWS_HOW = rf"{_SAMPLE}|^\W*(?:(?:\w+ )?template|examples?|format|legend|how to\b.*)\W*$"
# In a decision's own file, a marker under one of these speaks of the whole decision.
_VERDICT_HEADINGS = ("status", "decision")


class Marked(NamedTuple):
    """A byte range that a marker covers. Where it is not `sure`, the marker may mean less."""

    start: int
    end: int
    line: int
    title: str
    marker: str
    sure: bool
    whole_file: bool = False


def is_example(section: Section, pattern: str = _SAMPLE) -> bool:
    """Whether the section only shows how to write an entry."""
    return any(re.search(pattern, title) for title in section.titles if not leading_id(title))


def without_markers(data: bytes) -> bytes:
    return re.sub(_MARKER, b"", data)


def may_hold_marker(data: bytes) -> bool:
    """A test that needs no parse."""
    return bool(re.search(_MARKER, data))


def is_bookkeeping(entry: Entry) -> bool:
    """A comment, the next id or a pending note: it belongs to the file, and is not memory."""
    raw = entry.raw.encode()
    counts = len(raw) < 80 and re.search(NEXT_ID, raw)
    return bool(entry.kind == "html" or counts or re.match(PENDING_NOTE, raw))


def marked(document: Document) -> list[Marked]:
    """The marked ranges, in order. A range inside a sure one is left out."""
    found: list[Marked] = []
    covered = 0
    for one in sorted(_ranges(document), key=lambda one: (one.start, -one.end, not one.sure)):
        if one.end > covered and not (found and found[-1][:2] == one[:2]):
            found.append(one)
            covered = one.end if one.sure else covered
    return found


def _ranges(document: Document) -> Iterator[Marked]:
    for match in re.finditer(_MARKER, document.data):
        entry = document.entry_at(document.line_at(match.start()))
        if not entry or not entry.is_prose or is_example(entry.section, _SHOWS_HOW):
            continue
        if document.in_code(match.start() + match[0].index(b">")):
            continue
        marker = match[0].decode().strip()
        if entry.kind == "item":
            found = _item(entry, match.start(), marker)
        else:
            found = _section(document, entry, marker)
        yield found._replace(sure=False) if re.search(PARTLY, marker) else found


def _item(item: Entry, offset: int, marker: str) -> Marked:
    while child := next((one for one in item.children if one.start <= offset < one.end), None):
        item = child
    title = item.text.partition(" >")[0]
    return Marked(item.start, item.end, item.line, title, marker, sure=True)


def _has_loose_heading(section: Section) -> bool:
    """`###DEC-4` or `**DEC-4**` starts an entry for its author, though not for markdown."""
    paragraphs = (entry.text for entry in section.entries if entry.kind == "paragraph")
    return any(text.startswith(("#", "**")) and leading_id(text) for text in paragraphs)


def _section(document: Document, quote: Entry, marker: str) -> Marked:
    section, sections = quote.section, document.sections
    position = bisect_right(section.entries, quote.start, key=lambda entry: entry.start) - 1
    earlier = section.entries[:position]
    opens = all(entry.kind in ("quote", "html") for entry in earlier)
    own_id = file_id(document)
    is_top = section.level == 0 or (
        section is sections[1]
        and section.end == len(document.data)
        and (section.level == 1 or own_id is not None)
        and all(entry.kind in ("quote", "html") for entry in sections[0].entries)
    )
    whole = Marked(0, len(document.data), 1, document.title or "", marker, True, whole_file=True)
    if own_id:
        retired = (document.frontmatter.get("status") or "active").lower() != "active"
        ends = quote is document.entries[-1] and not opens
        speaks = is_top or retired or ends or column_key(section.title) in _VERDICT_HEADINGS
        return whole._replace(sure=speaks)
    first = bisect_right(sections, section.start, lo=1, key=lambda one: one.start)
    last = bisect_right(sections, section.end - 1, lo=1, key=lambda one: one.start)
    inner = sections[first:last] if section.level else sections[1:]
    # Each decision needs a marker of its own.
    holds_decisions = any(leading_id(one.title) for one in inner) or _has_loose_heading(section)
    # After a rule, or hard against the next heading, it may belong to what follows.
    gap = document.data[earlier[-1].end if earlier else section.body : quote.start]
    hugs_next = document.data[quote.end : quote.end + 1] == b"#" and bool(gap)
    strays = hugs_next or (bool(gap.strip()) and not is_top)
    alone = not inner and len(earlier) <= 1 and quote is section.entries[-1]
    sure = (opens or alone or bool(leading_id(section.title))) and not (holds_decisions or strays)
    if is_top and (opens or alone):
        return whole._replace(sure=sure)
    if sure or opens or not earlier or leading_id(section.title):
        footer = list(takewhile(is_bookkeeping, reversed([section, *inner][-1].entries)))
        end = footer[-1].start if footer else section.end
        return Marked(section.start, end, section.line, section.title, marker, sure)
    # Among several entries, it most likely means the one that it follows.
    above = earlier[-1]
    sure = above.kind == "item" and not gap and not strays
    return Marked(above.start, quote.end, above.line, above.text, marker, sure)
