"""A markdown document as a tree of sections, tables, entries and prose."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Collection, Sequence

from memgit.merge.fields import read_fields
from memgit.merge.nodes import Kind, Node
from memgit.merge.stamps import STAMP_WORD
from memgit.store.blocks import Entry, Section, Table, column_key
from memgit.store.document import Document
from memgit.store.limits import UnreadableError

_MARKED = re.compile(rb"(?<=\n\n)(<!-- ?[A-Za-z:_-]+ ?-->\n)(#.*\n)")
_PARAGRAPHS = re.compile(r"((?:[ \t\r]*\n)*)((?:[ \t\r]*[^ \t\r\n].*\n)*)")


def marked_headings(versions: Sequence[bytes]) -> set[bytes]:
    """Each tool's mark with the heading below it, if no version has one without the other."""
    pairs = [Counter(_MARKED.findall(data)) for data in versions]
    lines = [Counter(data.splitlines(keepends=True)) for data in versions] if any(pairs) else []
    return {
        mark + title
        for mark, title in set().union(*pairs)
        if all(
            n[mark] == n[title] == both[mark, title] for n, both in zip(lines, pairs, strict=True)
        )
    }


def read_outline(
    document: Document, *, titled: bool = True, marked: Collection[bytes] = ()
) -> Node:
    """The document must have no BOM and end its last line.

    A lone top-level heading that comes first is the title, or unless `titled` a section.
    A mark among `marked` is part of the section that it stands on.
    """
    return _Reader(document).read(titled, marked)


class _Reader:
    def __init__(self, document: Document) -> None:
        self._document = document
        self._position = 0

    def read(self, titled: bool, marked: Collection[bytes]) -> Node:
        document, root = self._document, Node(Kind.FILE)
        self._frontmatter(root)
        headings = document.sections[1:]
        top_level = [section for section in headings if section.level == 1]
        title = headings[0] if titled and top_level and top_level == headings[:1] else None
        parts: list[Section | Table | Entry] = [*headings, *document.tables, *document.entries]
        path = [root]
        for part in sorted(parts, key=lambda part: part.start):
            siblings = path[-1].children
            in_table = isinstance(part, Entry) and part.table and siblings[-1].kind is Kind.TABLE
            parent = siblings[-1] if in_table else path[-1]
            gap = self._skip_to(part.start, parent)
            if isinstance(part, Entry):
                node = self._entry(part)
            elif isinstance(part, Table):
                name = "|".join(map(column_key, part.columns))
                node = Node(Kind.TABLE, self._take(part.body), name=name)
            elif part is title:
                node = Node(Kind.TITLE, self._take(part.body), name="title")
            else:
                name = f"{part.level} {part.title.casefold().rstrip(':')}"
                node = Node(Kind.SECTION, self._take(part.body), name=name, level=part.level)
                if not gap and siblings and (siblings[-1].head + node.head).encode() in marked:
                    mark = siblings.pop()
                    gap, node.head = mark.gap, mark.head + node.head
                while path[-1].level >= part.level:
                    path.pop()
                parent = path[-1]
                path.append(node)
            node.gap = gap
            parent.children.append(node)
        root.tail = self._skip_to(len(document.data), path[-1])
        return root

    def _frontmatter(self, root: Node) -> None:
        block = self._document.frontmatter
        if block.present or block.faults:
            node = read_fields(block)
            node.name, node.head = "---", self._take(block.offset(0))
            self._take(block.offset(len(block.source)))
            node.tail += self._take(block.end)
            root.children.append(node)

    def _take(self, end: int) -> str:
        if end < self._position:
            raise self._unreadable("two blocks share a line")
        start, self._position = self._position, end
        return self._document.data[start:end].decode()

    def _unreadable(self, problem: str) -> UnreadableError:
        document = self._document
        return UnreadableError(document.path, document.line_at(self._position), problem)

    def _skip_to(self, end: int, parent: Node) -> str:
        """Keep what is no entry (a rule, a link's definition); return the last blank lines."""
        kind = Kind.ROW if parent.kind is Kind.TABLE else Kind.PROSE
        for gap, text in _PARAGRAPHS.findall(self._take(end)):
            if not text:
                return str(gap)
            parent.children.append(Node(kind, text, gap))
        return ""

    def _entry(self, entry: Entry) -> Node:
        if entry.kind == "row":
            columns = entry.table.columns if entry.table else ()
            stamps = tuple(i for i, title in enumerate(columns) if STAMP_WORD.fullmatch(title))
            return Node(Kind.ROW, self._take(entry.end), name=_listed(entry), stamp_cells=stamps)
        if entry.kind != "item":
            if entry.kind == "code" and entry is self._document.unclosed:
                raise self._unreadable("a code fence is never closed")
            return Node(Kind.PROSE, self._take(entry.end))
        nested = entry.children if entry.children and entry.children[0].start > entry.start else []
        head_end = entry.end
        if nested:
            head = self._document.data[entry.start : nested[0].start]
            head_end = self._document.data.index(b"\n", entry.start + len(head.rstrip())) + 1
        node = Node(Kind.ITEM, self._take(head_end), name=_listed(entry))
        for child in nested:
            gap = self._skip_to(child.start, node)
            node.children.append(self._entry(child))
            node.children[-1].gap = gap
        node.tail = self._skip_to(entry.end, node)
        return node


def _listed(entry: Entry) -> str:
    """The file that an index row stands for. An entry that merely cites a file has none."""
    if not entry.links:
        return ""
    link, raw = entry.links[0], entry.raw.encode()
    before, after = raw[: link.start - entry.start].decode(), raw[link.end - entry.start :].decode()
    is_note = link.kind == "wiki" or link.target.endswith(".md")
    if entry.kind == "row":
        is_row = before.strip() in ("", "|") and after.lstrip().startswith("|")
    else:
        is_row = link.kind == "markdown" and not column_key(before[len(entry.marker) :])
    return link.target.removeprefix("./") if is_note and is_row else ""
