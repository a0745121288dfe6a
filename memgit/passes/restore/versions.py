"""The wordings that one entry has had, and where the present one stands."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable

from memgit.store.archive import Original, Wording
from memgit.store.document import Document

Span = tuple[int, int]


def wordings_of(original: Original, archived: Iterable[Original]) -> set[Wording]:
    """Its own, and those that a writer's edits led to it or from it."""
    steps = [
        {Wording.of(each.data), each.successor}
        for each in archived
        if each.successor and each.path == original.path
    ]
    found = {Wording.of(original.data)}
    while more := [step for step in steps if step & found and step - found]:
        found.update(*more)
    return found


def present(document: Document, original: Original, wordings: Collection[Wording]) -> Span | None:
    """The bytes of the wording that stands nearest to the original's place."""
    data = document.data
    if not original.line:
        return (0, len(data)) if original.successor == Wording.of(data) else None
    starts = [0, *(end.end() for end in re.finditer(rb"\n|(?<!\n)\Z", data))]
    spans = [
        (abs(line + 1 - original.line), -wording.lines, start, end)
        for wording in (wordings if len(wordings) > 1 else ())
        for line, (start, end) in enumerate(zip(starts, starts[wording.lines :], strict=False))
        if Wording.of(data[start:end]) == wording
    ]
    return min(spans)[2:] if spans else _same_field(document, original)


def _same_field(document: Document, original: Original) -> Span | None:
    """A key stands only once in frontmatter, whatever its value has become."""
    front, key = document.frontmatter, re.match(r"(\w+):", original.data.decode(errors="replace"))
    if not (key and front.node(key[1])) or original.line > document.line_at(front.end - 1):
        return None
    value = front.set(key[1], "")
    start = document.line_starts[document.line_at(value.start) - 1]
    return start, document.data.index(b"\n", value.end) + 1
