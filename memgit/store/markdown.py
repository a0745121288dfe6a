"""From the parser's events to sections, entries, tables and links."""

from __future__ import annotations

import re
from bisect import bisect_right
from typing import Any

import pyromark

from memgit.store.blocks import Entry, EntryKind, Link, LinkKind, Section, Table, split_cells
from memgit.store.limits import MAX_MARKDOWN_DEPTH, UnreadableError
from memgit.text.markers import MARKER, TYPED_BULLETS

_OPTIONS = pyromark.Options.ENABLE_TABLES | pyromark.Options.ENABLE_WIKILINKS
_WIDE_SPACES = "\N{NO-BREAK SPACE}\N{IDEOGRAPHIC SPACE}"
_MARKER = re.compile(rf"[ \t]*{MARKER}[ \t{_WIDE_SPACES}]*")
_HEADER = re.compile(rb"\|.*\n[ \t]*\|[ \t:]*-[-|: \t]*\r?\n")
_PATH = re.compile(r"[^\s`*<>{}$|:\"'()=,]*(?:/[^\s`*<>{}$|:\"'()=,]*|\.[A-Za-z]\w{0,7})")
_LINE = re.compile(rb".+\n?")
_SEPARATOR = "\n§".encode()
_SCHEME = re.compile(r"[A-Za-z][\w+.-]*:|//")
_BLOCKS: dict[str, EntryKind] = {
    "Paragraph": "paragraph",
    "BlockQuote": "quote",
    "CodeBlock": "code",
    "HtmlBlock": "html",
}
_CONTAINERS = frozenset({"Item", "BlockQuote"})
_PASSED_OVER = frozenset({"TableCell", "List", "Strong", "Emphasis"})


def _as_meant(text: str) -> str:
    """What people type for a bullet or a heading, respelt for the parser in as many bytes."""

    def blank(match: re.Match[str]) -> str:
        return match[1] + " " * len(match[2].encode())

    if "\r" in text:  # to git, a CR alone ends no line
        text = re.sub("\r(?!\n)", " ", text)
    if "§" in text:  # alone on its line, it divides entries as a blank line does
        text = re.sub(r"(?m)^§(?=\r?$)", "  ", text)
    if not text.isascii() and any(space in text for space in _WIDE_SPACES):
        marker = rf"[ \t]*(?:{MARKER}|#+)"
        text = re.sub(rf"(?m)^({marker})([{_WIDE_SPACES}])", blank, text)
    if not text.isascii() and any(bullet in text for bullet in TYPED_BULLETS):
        text = re.sub(rf"(?m)^([ \t]*)[{TYPED_BULLETS}](?=[ \t])", r"\1-  ", text)
    # `##Title`, but not `#tag`. The title is read from the file, so its first letter can go.
    return re.sub(r"(##(?<![^\n]##)#{0,4})([^\W\d_])", blank, text) if "#" in text else text


class Body:
    """The structure of the markdown that starts at byte `offset` of a file."""

    def __init__(self, path: str, data: bytes, offset: int) -> None:
        self._path, self._data, self._offset = path, data, offset
        self._counted, self._line = 0, 1
        self.sections = [Section("", 0, self._line_at(offset), offset, offset, len(data))]
        self.entries: list[Entry] = []
        self.tables: list[Table] = []
        self.links: list[Link] = []
        self.code: list[tuple[int, int]] = []
        """The ranges of code blocks, those inside list items too."""
        self.comments: list[tuple[int, str]] = []
        """HTML, which holds the comments, with the line that each piece starts on."""
        self._open: list[Entry | None] = []
        self._read()

    def _read(self) -> None:
        offset = self._offset
        text = _as_meant(self._data[offset:].decode())
        events: Any = pyromark.events_with_range(text, options=_OPTIONS)
        for event, span in events:
            if event.__class__ is str or "Text" in event:
                continue
            step, tag = event.popitem()
            if step == "End":
                if (tag if tag.__class__ is str else tag.popitem()[0]) in _CONTAINERS:
                    self._open.pop()
            elif step == "Start":
                name, detail = (tag, None) if tag.__class__ is str else tag.popitem()
                if name not in _PASSED_OVER:
                    self._start(name, detail, span["start"] + offset, span["end"] + offset)
            elif step == "Code":
                target = tag.partition(":")[0]  # a citation may end in a line number
                if len(tag) < 300 and "://" not in tag and _PATH.fullmatch(target):
                    self._link("code", target, span["start"] + offset, span["end"] + offset)
            elif step in ("Html", "InlineHtml"):
                self.comments.append((self._line_at(span["start"] + offset), tag))

    def _start(self, name: str, detail: Any, start: int, end: int) -> None:
        if name in ("Link", "Image"):
            self._pointer(detail, start, end)
            return
        if name in ("Paragraph", "TableRow") and self._data[start:end].isspace():  # a form feed
            return
        if name == "CodeBlock":
            self.code.append((start, end))
        entry = None
        if self._open:
            parent = self._open[-1]
            if name == "Item" and parent and parent.kind == "item":
                entry = self._entry("item", start, end)
                parent.children.append(entry)
        elif name == "Item":
            entry = self._add("item", start, end)
        elif name == "TableRow":
            self._row(start, end)
        elif name == "Heading":
            self._heading(int(detail["level"][1]), start, end)
        elif name == "Table":
            self._table(start, end)
        elif name == "Paragraph" and self._continues_table(start, end):
            self._rows(start, end)
        elif name == "Paragraph" and (header := _HEADER.match(self._data, start, end)):
            self._table(start, end)  # whose rule has more or fewer columns than its header
            self._rows(header.end(), end)
        elif name in _BLOCKS:
            entry = self._add(_BLOCKS[name], start, end)
        if name in _CONTAINERS:
            self._open.append(entry)
            if len(self._open) > MAX_MARKDOWN_DEPTH:
                problem = f"lists or quotes nest over {MAX_MARKDOWN_DEPTH} deep. Flatten them."
                raise UnreadableError(self._path, self._line_at(start), problem)

    def _line_at(self, position: int) -> int:
        if position >= self._counted:
            self._line += self._data.count(b"\n", self._counted, position)
        else:
            self._line -= self._data.count(b"\n", position, self._counted)
        self._counted = position
        return self._line

    def _lines(self, start: int, end: int) -> tuple[int, int]:
        """A range widened to whole lines, less the blank ones at its end."""
        data = self._data
        text = data[start:end]
        first = start + len(text) - len(text.lstrip())
        last = start + len(text.rstrip().removesuffix(_SEPARATOR).rstrip())
        line_start = max(data.rfind(b"\n", 0, first) + 1, self._offset)
        return line_start, data.find(b"\n", last) + 1 or len(data)

    def _entry(self, kind: EntryKind, start: int, end: int) -> Entry:
        start, end = self._lines(start, end)
        raw = self._data[start:end].decode()
        entry = Entry(kind, start, end, self._line_at(start), raw, self.sections[-1])
        if kind == "item" and (marker := _MARKER.match(raw)):
            entry.marker = marker[0]
        return entry

    def _add(self, kind: EntryKind, start: int, end: int) -> Entry:
        entry = self._entry(kind, start, end)
        self.entries.append(entry)
        entry.section.entries.append(entry)
        return entry

    def _heading(self, level: int, start: int, end: int) -> None:
        start, end = self._lines(start, end)
        lines = self._data[start:end].decode().strip().split("\n")
        title = " ".join(lines[:-1]) if len(lines) > 1 else lines[0].lstrip("#")
        if title.rstrip("#").endswith(" "):
            title = title.rstrip("#")
        parent = self.sections[-1]
        while parent.level >= level and parent.parent:
            parent.end, parent = start, parent.parent
        line, size = self._line_at(start), len(self._data)
        self.sections.append(
            Section(" ".join(title.split()), level, line, start, end, size, parent)
        )

    def _table(self, start: int, end: int) -> None:
        start, end = self._lines(start, end)
        rule = self._data.find(b"\n", start) + 1
        body = self._data.find(b"\n", rule) + 1 or len(self._data)
        columns = tuple(cell.text for cell in split_cells(self._data[start:rule]))
        table = Table(columns, self._line_at(start), start, body, body, self.sections[-1])
        self.tables.append(table)
        table.section.tables.append(table)

    def _rows(self, start: int, end: int) -> None:
        for line in _LINE.finditer(self._data, start, end):
            self._row(*line.span())

    def _row(self, start: int, end: int) -> None:
        table, text = self.tables[-1], self._data[start:end]
        if not text.replace(b"|", b"").strip():
            return
        if b"|" not in text:  # a note typed right under the table
            self._add("paragraph", start, end)
        else:
            row = self._add("row", start, end)
            row.table, table.end = table, row.end
            table.rows.append(row)

    def _continues_table(self, start: int, end: int) -> bool:
        """Rows after a blank line end the table for a parser, but not for their author."""
        return (
            bool(self.tables)
            and self._data.startswith(b"|", start)
            and not self._data[self.tables[-1].end : start].translate(None, b"| \t\r\n")
            and all(line.lstrip().startswith(b"|") for line in self._data[start:end].splitlines())
        )

    def _pointer(self, detail: Any, start: int, end: int) -> None:
        # `mdc:` is how Cursor's rules mark a path in the repository.
        target: str = detail["dest_url"].partition("#")[0].removeprefix("mdc:")
        link_type = detail["link_type"]
        if "WikiLink" in link_type:
            # Shell tests, POSIX classes and nested arrays also stand between double brackets.
            if target and not re.search(r"^[\s:\d]+,|^[\s:]|[$\"=\[\]{}<>\n]", target):
                self._link("wiki", target.rstrip("\\ "), start, end)
        elif target and link_type != "Email" and not _SCHEME.match(target):
            if "%" in target:
                from urllib.parse import unquote

                target = unquote(target)
            # Editors open `src/app.py:12` at that line.
            path = re.sub(r"(?::\d+(?:-\d+)?){1,2}$", "", target.partition("?")[0])
            self._link("markdown", path, start, end)

    def _link(self, kind: LinkKind, target: str, start: int, end: int) -> None:
        if kind == "code" and self.links and self.links[-1].end > start:
            return  # the backticked text of a link
        link = Link(kind, target, self._line_at(start), start, end)
        self.links.append(link)
        position = len(self.entries)
        if position and self.entries[-1].start > start:  # rows after a blank line come at once
            position = bisect_right(self.entries, start, key=lambda entry: entry.start)
        holders = self.entries[position - 1 : position]
        while holders and holders[-1].start <= start < holders[-1].end:
            holders[-1].links.append(link)
            holders = holders[-1].children
