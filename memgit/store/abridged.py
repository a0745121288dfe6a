"""A long index, parsed without the rows that hold no surprise.

An index changes with nearly every commit, so its facts are never in the cache, and parsing
thousands of rows would cost more than all else in the hook. Runs of rows that are one link and
plain text are blanked before parsing. The parser still sees each run's ends, and so decides
whether it is a list, a table or part of a code block.
"""

import re
from functools import lru_cache
from typing import NamedTuple

from memgit.store.blocks import Entry
from memgit.store.document import Document
from memgit.store.markdown import Body
from memgit.store.pieces import pieces_of

_SHORTEST_RUN = 20
SMALLEST_FILE = 32_000
_TARGET = rb"(?:\./)?(?:[\w-]+/)*[\w-]+"
_TEXT = rb"[^\[\]<`\\\r\n]*"
_REST = rb"%b(?:`[^`./|\r\n]+`%b)*\r?\n" % (_TEXT, _TEXT)
_ITEM = rb"[-*] \[[^\[\]<`\\\r\n]+\]\(%b\.md\)%b" % (_TARGET, _REST)
_ROW = rb"\| \[\[%b\]\] +\|%b" % (_TARGET, _REST)


class Run(NamedTuple):
    """Rows that were not parsed. They follow `first` line by line and precede `last`."""

    first: Entry
    last: Entry
    text: str


class Abridged(Document):
    """The document's own bytes and offsets; its entries and links lack those in `runs`."""

    def __init__(self, path: str, data: bytes) -> None:
        super().__init__(path, data)
        self.runs: list[Run] = []
        spans = self._spans() if len(data) >= SMALLEST_FILE else []
        if not spans:
            return
        blanked = bytearray(data)
        for _, start, end in spans:
            blanked[start:end] = data[start:end].translate(b" " * 10 + b"\n" + b" " * 245)
        body = Body(path, bytes(blanked), self.frontmatter.end)
        rows = {entry.start: entry for entry in body.entries if entry.kind in ("item", "row")}
        # After the blanks, a row can pass for the header of another table.
        is_split = not {table.start for table in body.tables}.isdisjoint(
            row.end for row in rows.values()
        )
        if not is_split and all(first in rows and end in rows for first, _, end in spans):
            self.body = body
            self.runs = [
                Run(rows[a], rows[end], data[start:end].decode()) for a, start, end in spans
            ]

    def _spans(self) -> list[tuple[int, int, int]]:
        """Where each run starts, and the range to blank: all but its first and last two rows."""
        data, spans = self.data, []
        for start, end in _runs(data):
            if start >= self.frontmatter.end and data.count(b"\n", start, end) >= _SHORTEST_RUN:
                last_two = data.rfind(b"\n", 0, data.rfind(b"\n", 0, end - 1)) + 1
                spans.append((start, data.index(b"\n", start) + 1, last_two))
        return spans

    def entry_near(self, line: int) -> Entry | None:
        """The entry at a line, or for an unparsed row one of its run that is spelt alike."""
        run = next((run for run in self.runs if run.first.line < line < run.last.line), None)
        return run.last if run else self.entry_at(line)


def _runs(data: bytes) -> list[tuple[int, int]]:
    """The ranges of plain list items, and those of plain table rows."""
    runs: list[tuple[int, int]] = []
    offset, last = 0, (-1, False)
    for piece in pieces_of(data):
        for start, end, is_table in _runs_in(piece):
            goes_on = (offset + start, is_table) == last
            runs.append((runs.pop()[0] if goes_on else offset + start, offset + end))
            last = offset + end, is_table
        offset += len(piece)
    return runs


@lru_cache(maxsize=1024)  # a commit reads its index before and after each repair
def _runs_in(piece: bytes) -> list[tuple[int, int, bool]]:
    """Most indexes have one kind of row, and the other's pattern need not be compiled."""
    kinds = [row for row, sign in ((_ITEM, b".md)"), (_ROW, b"| [[")) if sign in piece]
    runs = (run for row in kinds for run in re.finditer(rb"(?m)^(?:%b)+" % row, piece))
    return sorted((*run.span(), piece.startswith(b"|", run.start())) for run in runs)
