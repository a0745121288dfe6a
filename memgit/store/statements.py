"""What a document says: each entry's own words, and its statements with their places."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from memgit.store.blocks import Entry, column_key
from memgit.store.document import Document
from memgit.text.sentences import sentences

# Memories explain a rule in paragraphs such as `**Why:** …`, often with no blank line between.
_LABEL = re.compile(r"^\*\*([^*\n]{1,40}?)(?::\*\*|\*\*:)[ \t]*", re.MULTILINE)


class Statement(NamedTuple):
    """A sentence, a table row or a block of code. `start` to `end` are its bytes in the file."""

    text: str
    start: int
    end: int
    line: int


class Block(NamedTuple):
    entry: Entry
    prefix: str
    """Its bullet, or its label with the space after it."""
    label: str
    statements: tuple[Statement, ...]
    is_sentences: bool
    """False for what has to stay in one piece: code, a row, a quote, an item with items in it."""


def label_over(document: Document, offset: int) -> str:
    """The last label before an offset in its section, in lower case; or ""."""
    entry = document.entry_at(document.line_at(offset))
    before = document.data[entry.section.body : offset] if entry else b""
    return "".join(_LABEL.findall(before.decode(errors="replace"))[-1:]).casefold()


def _head(entry: Entry) -> str:
    """From after an entry's bullet up to its nested items."""
    return entry.head.decode()[len(entry.marker) :]


def own_text(entry: Entry) -> str:
    """An entry as written, from after its bullet up to its nested items or code."""
    return re.split(r"\n\s{0,40}(?:```|~~~)", _head(entry), maxsplit=1)[0].rstrip()


def own_words(entry: Entry) -> str:
    """An entry without its bullet, nested items, code blocks, comments and quote signs."""
    if entry.kind == "row":
        return " — ".join(cell.text for cell in entry.cells if cell.text)
    text = re.sub(r"(?ms)^[ \t>]*(```|~~~).*?(?:\1|\Z)|<!--.*?(?:-->|\Z)", "", _head(entry))
    return re.sub(r"(?m)^[ \t]*(?:> ?)+", "", text)


def _statements(entry: Entry, start: int, end: int, split: bool) -> Iterator[Statement]:
    stretch = entry.raw[start:end]
    offset = entry.start + len(entry.raw[:start].encode())
    line = entry.line + entry.raw.count("\n", 0, start)
    position = 0
    for piece in sentences(stretch) if split else filter(None, [stretch.rstrip()]):
        found = stretch.index(piece, position)
        offset += len(stretch[position:found].encode())
        line += stretch.count("\n", position, found)
        text = " ".join(piece.split()) if split else piece.replace("\r\n", "\n")
        yield Statement(text, offset, offset + len(piece.encode()), line)
        position = found


def blocks(document: Document) -> Iterator[Block]:
    for entry in document.entries:
        end = len(entry.raw)
        if entry.kind != "paragraph":
            is_plain = not entry.children and not re.search(r"\n\s*(?:\n|```|~~~)", entry.raw)
            split = entry.kind == "item" and is_plain
            found = tuple(_statements(entry, len(entry.marker), end, split))
            yield Block(entry, entry.marker, "", found, split)
            continue
        labels = list(_LABEL.finditer(entry.raw))
        stops = [*(label.start() for label in labels), end]
        if stops[0]:
            yield Block(entry, "", "", tuple(_statements(entry, 0, stops[0], True)), True)
        for label, stop in zip(labels, stops[1:], strict=True):
            found = tuple(_statements(entry, label.end(), stop, True))
            yield Block(entry, label[0].rstrip() + " ", column_key(label[1]), found, True)


def claims(document: Document) -> list[Statement]:
    """The statements that say something in words."""
    return [s for block in blocks(document) if block.entry.is_prose for s in block.statements]


def ended(text: str) -> str:
    """A sentence with a full stop, so that another can follow it."""
    return text + "." if text[-1:].isascii() and text.rstrip("*_\"')")[-1:] not in ".!?:" else text
