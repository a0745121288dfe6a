"""The pieces of a markdown document. Offsets are bytes; lines count from 1."""

import unicodedata
from typing import Literal, NamedTuple

EntryKind = Literal["item", "row", "paragraph", "quote", "code", "html"]
LinkKind = Literal["markdown", "wiki", "code"]


class Link(NamedTuple):
    """A pointer to a file: `[text](target)`, `[[target]]`, or a path in backticks."""

    kind: LinkKind
    target: str
    """Decoded, without its `#fragment` or `|alias`."""
    line: int
    start: int
    end: int
    """`start` to `end` is the whole link, brackets or backticks included."""


class Cell(NamedTuple):
    """A table cell. The range is its text, without the padding."""

    text: str
    start: int
    end: int


class Section:
    """A heading and what follows it. The text before any heading is a section of level 0."""

    def __init__(
        self,
        title: str,
        level: int,
        line: int,
        start: int,
        body: int,
        end: int = 0,
        parent: "Section | None" = None,
    ) -> None:
        self.title, self.level, self.parent = title, level, parent
        self.line, self.start = line, start
        self.body = body
        """Where the text after the heading starts."""
        self.end = end
        """Where the next heading of this level or a higher one starts."""
        self.entries: list[Entry] = []
        """Its own entries, without those of its subsections."""
        self.tables: list[Table] = []

    @property
    def own_end(self) -> int:
        """Where its last entry ends."""
        return self.entries[-1].end if self.entries else self.body

    @property
    def items(self) -> list["Entry"]:
        return [entry for entry in self.entries if entry.kind == "item"]

    @property
    def titles(self) -> tuple[str, ...]:
        """The headings above and including this one, outermost first."""
        return (*self.parent.titles, self.title) if self.parent else ()


class Table:
    def __init__(
        self, columns: tuple[str, ...], line: int, start: int, body: int, end: int, section: Section
    ) -> None:
        self.columns, self.section = columns, section
        self.line, self.start, self.end = line, start, end
        self.body = body
        """Where the rows start, after the header and its rule."""
        self.rows: list[Entry] = []

    def column(self, *names: str) -> int | None:
        """The position of the first of these columns that the table has, in any letter case."""
        keys = [column_key(column) for column in self.columns]
        return next((keys.index(key) for key in map(column_key, names) if key in keys), None)


class Entry:
    """The unit of memory: a list item with all under it, a table row, a paragraph or a block.

    The range covers whole lines, with the last line's ending and without blank lines after it.
    """

    def __init__(
        self, kind: EntryKind, start: int, end: int, line: int, raw: str, section: Section
    ) -> None:
        self.kind, self.section = kind, section
        self.start, self.end, self.line = start, end, line
        self.raw = raw
        """The range as it is written."""
        self.marker = ""
        """An item's indent, bullet and the space after it."""
        self.links: list[Link] = []
        self.children: list[Entry] = []
        self.table: Table | None = None

    @property
    def last_line(self) -> int:
        return self.line + self.raw.rstrip("\r\n").count("\n")

    @property
    def text(self) -> str:
        """The markdown on one line, without the bullet. A row reads `| a | b |`."""
        if self.kind == "row":
            return "| " + " | ".join(cell.text for cell in self.cells) + " |"
        return " ".join(self.raw[len(self.marker) :].split())

    @property
    def head(self) -> bytes:
        """The entry as it is written, up to its nested items."""
        end = self.children[0].start - self.start if self.children else None
        return self.raw.encode()[:end]

    @property
    def is_prose(self) -> bool:
        """False for code and HTML blocks, which are not memory."""
        return self.kind not in ("code", "html")

    @property
    def cells(self) -> list[Cell]:
        return split_cells(self.raw.encode(), self.start) if self.kind == "row" else []

    def cell(self, *names: str) -> Cell | None:
        """This row's cell in the first of these columns that its table has."""
        position = self.table.column(*names) if self.table else None
        cells = self.cells
        return cells[position] if position is not None and position < len(cells) else None


def column_key(title: str) -> str:
    """A heading or column title without its case, emphasis, emoji and punctuation."""
    if not title.isascii():  # to Unicode, the emoji for "information" is a letter
        title = unicodedata.normalize("NFC", title).replace("\N{INFORMATION SOURCE}", "")
    return "".join(filter(str.isalnum, title)).casefold()


def split_cells(row: bytes, offset: int = 0) -> list[Cell]:
    """A row's cells as typed, even those past the header's last column, which parsers drop."""
    row = row.rstrip()
    cells, position = [], 0
    for piece in row.replace(b"\\|", b"  ").split(b"|"):
        padded = row[position : position + len(piece)]
        text = padded.strip()
        start = (
            offset + position + (len(padded) - len(padded.lstrip()) if text else len(padded[:1]))
        )
        cells.append(Cell(text.decode(), start, start + len(text)))
        position += len(piece) + 1
    if cells and not cells[0].text:
        del cells[0]
    if cells and not cells[-1].text:
        del cells[-1]
    return cells
