"""A file as a tree of the things that merge as units. Printing the tree gives the file back."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cached_property
from typing import Literal, TypeVar

from memgit.store.blocks import split_cells
from memgit.text.markers import unmarked

T = TypeVar("T")
Side = Literal["ours", "theirs"]
SIDES: tuple[Side, Side] = ("ours", "theirs")

_DIVIDER = re.compile(r" {0,3}([-*_])(?: *\1){2,}")


class Kind(Enum):
    FILE = auto()
    FIELD = auto()  # a YAML key, or the whole frontmatter block
    COMMENT = auto()  # a YAML comment line
    TITLE = auto()
    SECTION = auto()
    TABLE = auto()
    ROW = auto()
    ITEM = auto()
    PROSE = auto()  # a paragraph, a quote, fenced code, HTML


FRAME = (Kind.FIELD, Kind.TITLE, Kind.SECTION)


@dataclass(eq=False)
class Node:
    """Whole lines of a file: `gap` (blank lines), `head`, the children, then `tail`."""

    kind: Kind
    head: str = ""
    gap: str = ""
    children: list[Node] = field(default_factory=list)
    tail: str = ""
    name: str = ""
    """What it is known by however its text changes: a heading, a YAML key, an index row's file."""
    level: int = 0
    """A section's depth."""
    stamp_cells: tuple[int, ...] = ()
    """The cells of a row that only say when it was last touched."""
    label: str = ""
    """The wording of the paragraph that announces it."""
    record: str = ""
    """The subject of the record that it forms with its siblings."""
    opens_record: bool = False
    sides: tuple[str, str] | None = None
    """In a conflict, our text and theirs. The head then holds both, between markers."""
    both_added: bool = False
    """Whether that conflict is only between two additions at one place."""

    @property
    def is_entry(self) -> bool:
        return self.kind in (Kind.ROW, Kind.ITEM)

    @property
    def is_divider(self) -> bool:
        return self.kind is Kind.PROSE and bool(_DIVIDER.fullmatch(self.key))

    @cached_property
    def key(self) -> str:
        """The head without its bullet, number or padding: equal keys say the same thing."""
        if self.kind is Kind.ROW:
            return row_key(self.head)
        if self.kind is Kind.TABLE:
            return row_key(self.head.partition("\n")[0])
        if self.kind is Kind.ITEM:
            text = unmarked(self.head)
            return text.rstrip() if "```" in text or "~~~" in text else " ".join(text.split())
        return self.head.rstrip()

    @cached_property
    def whole(self) -> str:
        """The key of the node and of all that it holds."""
        if not self.children:
            return self.key
        return "\n".join([self.key, *(child.whole for child in self.children)])

    def adopt(self, children: list[Node]) -> None:
        self.children = children
        self.__dict__.pop("whole", None)

    def text(self, taken: Side | None = None) -> str:
        """With `taken`, that side's text stands in place of each conflict."""
        head = self.sides[SIDES.index(taken)] if taken and self.sides else self.head
        return head + "".join(c.gap + c.text(taken) for c in self.children) + self.tail

    def walk(self) -> Iterator[Node]:
        yield self
        for child in self.children:
            yield from child.walk()


def is_index(nodes: Iterable[Node]) -> bool:
    """Whether most of these entries are rows that stand for a file."""
    listed = [bool(node.name) for node in nodes if node.is_entry]
    return 2 * sum(listed) > len(listed)


def cells(row: str) -> list[str]:
    return [cell.text.strip() for cell in split_cells(row.encode())]


def row_key(row: str) -> str:
    return "|".join(map(str.strip, row.split("|"))).removeprefix("|").rstrip("|")


def runs_after(things: Iterable[T], anchors: Mapping[T, T]) -> dict[T | None, list[T]]:
    """Each run of things that are no anchors, by what the anchor before it stands for."""
    runs: dict[T | None, list[T]] = defaultdict(list)
    anchor = None
    for thing in things:
        if thing in anchors:
            anchor = anchors[thing]
        else:
            runs[anchor].append(thing)
    return runs
