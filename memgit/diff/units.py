"""A file as the pieces that a diff compares. All of its wording is in one piece or another."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from memgit.store.blocks import Entry, Link, Section
from memgit.store.document import Document
from memgit.store.facts import File
from memgit.store.file_metadata import CARD, Card
from memgit.store.layout import LIVE, Role
from memgit.store.store import Store

# A longer value is a statement, unless it names the file.
_LONGEST_SETTING = 8
_FENCE = re.compile(r"\n[ \t]*(?:```|~~~)")
_OWN_LINE = re.compile(
    r"\s*(?:\*\*[^*]{1,60}(?::\*\*|\*\*:)|[A-Z][\w -]{0,24}: |\[?\d{4}-\d\d-\d\d[] :T]"
    r"|[•・\u2500-\u27bf\u2b00-\u2bff\U0001f300-\U0001faff]|</?\w+>\s*$)"
)


@dataclass(slots=True, eq=False)
class Unit:
    """An entry without its sub-items, a heading, a table's header or a frontmatter value."""

    path: str
    line: int
    last_line: int
    kind: str
    """An entry's kind, `heading`, `header`, `field` (a statement) or `setting` (a short value)."""
    text: str
    """On one line, without its bullet. Code keeps its lines."""
    section: tuple[str, ...]
    role: Role
    live: bool
    """Whether the agent believes it now: not in a log, an archive or a deprecated file."""
    parent: Unit | None = field(default=None, repr=False)
    """The item that a sub-item stands under."""
    repeats: tuple[int, ...] = field(default=(), repr=False)
    """For each heading of its section, itself included, how many like it came earlier."""
    links: tuple[Link, ...] = field(default=(), repr=False)
    columns: tuple[str, ...] = field(default=(), repr=False)
    number: str = field(default="", repr=False)
    """Such as `2.`, in a numbered list."""
    written: str = field(default="", repr=False)
    """The text with its lines, where they matter: in a quote, around code, or with labels."""

    @property
    def place(self) -> str:
        return f"{self.path}:{self.line}"

    @property
    def heading(self) -> str:
        """The nearest one above it."""
        return self.section[-1] if self.section else ""

    @property
    def is_sub_item(self) -> bool:
        return self.parent is not None

    @property
    def is_body(self) -> bool:
        return not self.is_structure and self.kind not in ("field", "setting")

    @property
    def is_structure(self) -> bool:
        return self.kind in ("heading", "header")


def units_of(store: Store, path: str) -> list[Unit]:
    """The pieces of one of the store's files, in order. Raises `UnreadableError`."""
    document, part = store.document(path), store.part_of(path)
    assert part is not None
    card = Card._make(
        CARD.compute(File(document, part, store.layout, store.name(path), store.memo))
    )
    live = part.role in LIVE and not card.is_retired

    def unit(line: int, last: int, kind: str, text: str, section: tuple[str, ...]) -> Unit:
        return Unit(path, line, last, kind, text, section, part.role, live)

    units = [unit(line, last, kind, text, ()) for line, last, kind, text in _fields(document)]
    seen: Counter[tuple[str, ...]] = Counter()
    repeats: dict[Section, tuple[int, ...]] = {}
    for section in document.sections:
        titles, first = section.titles, len(units)
        repeats[section] = (*repeats[section.parent], seen[titles]) if section.parent else ()
        seen[titles] += 1
        if section.level:
            last = max(section.line, document.line_at(section.body - 1))
            units.append(unit(section.line, last, "heading", section.title, titles[:-1]))
        for entry in section.entries:
            parents: dict[Entry, Unit] = {}
            for piece, written in _pieces(entry):
                text = written if piece.kind in ("code", "row") else " ".join(written.split())
                last = piece.children[0].line - 1 if piece.children else piece.last_line
                units.append(unit(piece.line, max(last, piece.line), piece.kind, text, titles))
                units[-1].parent = parents.get(piece)
                parents.update(dict.fromkeys(piece.children, units[-1]))
                units[-1].links = tuple(link for link in piece.links if link.line <= last)
                units[-1].columns = piece.table.columns if piece.table else ()
                units[-1].number = piece.marker.strip().strip("-+*")
                is_laid_out = piece.kind in ("item", "paragraph") and (
                    _FENCE.search(written) or any(map(opens_own_line, written.split("\n")[1:]))
                )
                if piece.kind == "quote" or is_laid_out:
                    units[-1].written = written.replace("\r", "")
        for each in units[first:]:
            each.repeats = repeats[section]
    for table in document.tables:
        header = f"| {' | '.join(table.columns)} |"
        units.append(unit(table.line, table.line + 1, "header", header, table.section.titles))
        units[-1].repeats, units[-1].columns = repeats[table.section], table.columns
    units += [unit(line, line, "paragraph", text, ()) for line, text in _unparsed(document, units)]
    return sorted((unit for unit in units if unit.text), key=lambda unit: unit.line)


def opens_own_line(line: str) -> bool:
    """Whether a paragraph's line is no mere continuation, by its label, time, symbol or tag."""
    return bool(_OWN_LINE.match(line))


def _pieces(entry: Entry) -> Iterator[tuple[Entry, str]]:
    if entry.kind == "code":
        yield entry, "\n".join(line.rstrip() for line in entry.raw.strip().split("\n"))
    elif not entry.children:
        yield entry, entry.text if entry.kind == "row" else entry.raw[len(entry.marker) :]
    else:
        raw, own, position = entry.raw.encode(), [], len(entry.marker.encode())
        for child in entry.children:
            own.append(raw[position : max(position, child.start - entry.start)])
            position = child.end - entry.start
        yield entry, b"\n".join([*own, raw[position:]]).decode()
        for child in entry.children:
            yield from _pieces(child)


def _fields(document: Document) -> Iterator[tuple[int, int, str, str]]:
    front = document.frontmatter
    for key, node in front.fields.items():
        if node.kind != "mapping":
            written = front.source[node.start : node.end]
            flat = node.kind == "list" and all(item.kind == "scalar" for item in node.items)
            value = ", ".join(item.text for item in node.items) if flat else node.text or written
            if node.kind == "scalar" and not node.style:
                # YAML cuts a plain value at ` #`. The agent reads the rest, and quoting keeps it.
                value += front.source[node.end : node.end + 2000].partition("\n")[0]
            name, words = key.removeprefix("metadata."), value.split()
            is_long = not flat and len(words) > _LONGEST_SETTING
            states = name == "description" or (is_long and name not in ("name", "title"))
            line = front.line(node)
            last = max(line, document.line_at(front.offset(node.end) - 1))
            yield line, last, "field" if states else "setting", f"{name}: {' '.join(words)}"


def _unparsed(document: Document, units: list[Unit]) -> Iterator[tuple[int, str]]:
    """Lines that parsers skip and a model reads: link definitions, YAML comments, broken YAML."""
    covered = {line for unit in units for line in range(unit.line, unit.last_line + 1)}
    covered.update(n for e in document.entries for n in range(e.line, e.last_line + 1))
    covered.update(document.frontmatter.line(node) for node in document.frontmatter.fields.values())
    for number, line in enumerate(document.text.split("\n"), 1):
        if number not in covered and re.search(r"[^\W\d_]", line):
            yield number, " ".join(line.split())
