"""A long index, parsed without the rows that hold no surprise.

An index changes with nearly every commit, so its facts are never in the cache, and parsing
thousands of rows would cost more than all else in the hook. Runs of rows that are one link and
plain text are blanked before parsing. The parser still sees each run's ends, and so decides
whether it is a list, a table or part of a code block.
"""

import re
from typing import NamedTuple

from memgit.store.blocks import Entry
from memgit.store.document import Document
from memgit.store.markdown import Body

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
        runs = re.compile(rb"(?m)^(?:(?:%b)+|(?:%b)+)" % (_ITEM, _ROW))
        for run in runs.finditer(data, self.frontmatter.end):
            if data.count(b"\n", *run.span()) >= _SHORTEST_RUN:
                last_two = data.rfind(b"\n", 0, data.rfind(b"\n", 0, run.end() - 1)) + 1
                spans.append((run.start(), data.index(b"\n", run.start()) + 1, last_two))
        return spans

    def entry_near(self, line: int) -> Entry | None:
        """The entry at a line, or for an unparsed row one of its run that is spelt alike."""
        run = next((run for run in self.runs if run.first.line < line < run.last.line), None)
        return run.last if run else self.entry_at(line)
