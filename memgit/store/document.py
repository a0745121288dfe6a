"""A markdown file, parsed on demand, and edits that write in its own style."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Sequence
from functools import cached_property
from operator import attrgetter, itemgetter

from memgit.store.blocks import Entry, Link, Section, Table, column_key
from memgit.store.edits import Edit
from memgit.store.frontmatter import BOM, Frontmatter, newline_of
from memgit.store.limits import decode, require_parsable
from memgit.store.markdown import Body

_LINE_END = re.compile(b"\n")
_line_of, _start_of = attrgetter("line"), itemgetter(0)


class Document:
    """Raises `UnreadableError` for bytes that are not UTF-8 and for input past a limit.

    Methods that write take text with `\\n` and give it the file's own line endings.
    """

    def __init__(self, path: str, data: bytes) -> None:
        self.path = path
        self.data = data
        self.text = decode(path, data)
        require_parsable(path, data)
        self.newline = newline_of(data)

    @cached_property
    def frontmatter(self) -> Frontmatter:
        return Frontmatter(self.path, self.data)

    @cached_property
    def body(self) -> Body:
        front = vars(self).get("frontmatter") or Frontmatter(self.path, self.data, parsed=False)
        return Body(self.path, self.data, front.end)

    @property
    def sections(self) -> list[Section]:
        return self.body.sections

    @property
    def entries(self) -> list[Entry]:
        """Top-level entries in order, code and HTML blocks among them."""
        return self.body.entries

    @property
    def tables(self) -> list[Table]:
        return self.body.tables

    @property
    def links(self) -> list[Link]:
        """Pointers to local files. URLs are not among them."""
        return self.body.links

    @property
    def title(self) -> str | None:
        """The first heading."""
        return self.sections[1].title if len(self.sections) > 1 else None

    def section(self, *titles: str) -> Section | None:
        """The section with the first of these titles, whatever its case, emoji or colon."""
        by_key = {column_key(section.title): section for section in reversed(self.sections[1:])}
        return next((by_key[key] for key in map(column_key, titles) if key in by_key), None)

    def entry_at(self, line: int) -> Entry | None:
        position = bisect_right(self.entries, line, key=_line_of)
        entry = self.entries[position - 1] if position else None
        return entry if entry and line <= self.line_at(entry.end - 1) else None

    def line_at(self, offset: int) -> int:
        """The line that holds a byte offset."""
        return bisect_right(self.line_starts, offset)

    @cached_property
    def line_starts(self) -> list[int]:
        return [0, *map(re.Match.end, _LINE_END.finditer(self.data))]

    def in_code(self, offset: int) -> bool:
        """Whether a byte offset lies in a code block."""
        code = self.body.code
        position = bisect_right(code, offset, key=_start_of) if code else 0
        return position > 0 and offset < code[position - 1][1]

    @cached_property
    def unclosed(self) -> Entry | None:
        """A code fence or HTML comment that never ends, and so would swallow what is added."""
        last = self.entries[-1] if self.entries else None
        if last is None or last.is_prose:
            return None
        followed = Body(self.path, self.data[last.start :] + b"\n\n# Next", 0)
        return last if len(followed.sections) == 1 else None

    def encode(self, text: str) -> bytes:
        return text.replace("\r\n", "\n").encode().replace(b"\n", self.newline)

    def replace(self, start: int, end: int, text: str) -> Edit:
        return Edit(self.path, start, end, self.encode(text))

    def insert(self, offset: int, lines: str) -> Edit:
        """Put whole lines at a line's start or the file's end, which keeps its final newline."""
        lines = lines.removesuffix("\n").removesuffix("\r")
        unended = offset == len(self.data) and self.data != BOM and self.data[-1:] not in b"\n"
        return self.replace(offset, offset, f"\n{lines}" if unended else f"{lines}\n")

    def append(self, block: str) -> Edit:
        """Put a block at the end of the file, after a blank line."""
        spaced = not self.text.strip() or self.data.endswith((b"\n\n", b"\n\r\n"))
        return self.insert(len(self.data), block if spaced else f"\n{block}")

    def remove(self, entry: Entry) -> Edit:
        return Edit(self.path, entry.start, entry.end, b"")

    def rewrite(self, entry: Entry, text: str) -> Edit:
        """Give an entry other text after its bullet."""
        end = entry.start + len(entry.raw.rstrip("\r\n").encode())
        return self.replace(entry.start + len(entry.marker.encode()), end, text)

    def add_items(self, section: Section, texts: Sequence[str]) -> Edit:
        """Add one-line items to the end of a section's last list, or start a list there."""
        items = section.items
        if not items:
            return self._start_list(section, texts)
        last = items[-1]
        loose = len(items) > 1 and self.data[items[-2].end : last.start].isspace()
        lines = (
            ("\n" if loose else "") + _next_marker(last, items, step) + text
            for step, text in enumerate(texts, 1)
        )
        return self.insert(last.end, "\n".join(lines))

    def _start_list(self, section: Section, texts: Sequence[str]) -> Edit:
        markers = (entry.marker.strip() for entry in self.entries if entry.kind == "item")
        bullet = next((marker for marker in markers if len(marker) == 1), "-")
        lines = "".join(f"{bullet} {text}\n" for text in texts)
        position = max([section.body, *(entry.end for entry in section.entries[-1:])])
        position = max([position, *(t.end for t in section.tables)])
        first = next((s for s in self.sections if s.level > 1 and s.entries), None)
        tight = first and first.entries[0].start == first.body and position == section.body
        at_top = not self.data[:position].removeprefix(BOM)
        follows = self.data[position : position + 1].strip()
        if not tight and not at_top:
            lines = f"\n{lines}"
        return self.insert(position, f"{lines}\n" if follows else lines)

    def spell_row(self, table: Table, cells: Sequence[str]) -> str:
        """A row with the table's outer pipes and, where its columns line up, their padding."""
        model = self.data[table.start : table.body].decode().split("\n")[0].rstrip()
        texts = [cell_text(cell) for cell in cells]
        texts += [""] * (len(table.columns) - len(texts))
        if not model.lstrip().startswith("|") and texts[0] and texts[-1]:
            return " | ".join(texts)
        if "  " in model.strip():
            widths = [len(piece) - 2 for piece in model.strip().strip("|").split("|")]
            texts[: len(widths)] = map(str.ljust, texts, widths)
        return "| " + " | ".join(texts) + " |"

    def add_rows(self, table: Table, rows: Sequence[Sequence[str]], *, top: bool = False) -> Edit:
        lines = "\n".join(self.spell_row(table, cells) for cells in rows)
        return self.insert(table.body if top else table.end, lines)


def cell_text(text: str) -> str:
    """Text that stays inside one table cell."""
    return re.sub(r"(?<!\\)\|", r"\\|", " ".join(text.split()))


def _next_marker(last: Entry, items: list[Entry], step: int) -> str:
    marker = last.marker if last.marker[-1:].isspace() else f"{last.marker} "
    if len(items) > 1 and items[-2].marker == last.marker:  # also a list numbered 1, 1, 1
        return marker
    return re.sub(r"\d+", lambda number: str(int(number[0]) + step), marker)
