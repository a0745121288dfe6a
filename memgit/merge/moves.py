"""Entries that one side moved to another section while the other side changed them.

Section by section, such a move looks like a removal and an unrelated addition, which would bring a
removed entry back or double one. So these are settled first, where the entry now stands.
"""

from __future__ import annotations

from collections import Counter

from memgit.merge.align import Alignment
from memgit.merge.hunks import conflict
from memgit.merge.nodes import Kind, Node, is_index
from memgit.merge.order import Slot
from memgit.merge.tree import Merger


class _Outline:
    """The sections of a file, and the section of each of its top-level entries."""

    def __init__(self, root: Node) -> None:
        self.sections = [node for node in root.walk() if node.kind is Kind.SECTION]
        self.home: dict[Node, Node | None] = {}
        for section in (root, *self.sections):
            for child in section.children:
                for node in child.children if child.kind is Kind.TABLE else [child]:
                    if node.is_entry:
                        self.home[node] = None if section is root else section
        seen = Counter(node.key for node in self.home)
        self.repeated = {key for key, count in seen.items() if count > 1}


class _Side:
    def __init__(self, base: _Outline, root: Node) -> None:
        self.base, self.outline = base, _Outline(root)
        self.sections = Alignment(base.sections, self.outline.sections, ())
        self.entries = Alignment(list(base.home), list(self.outline.home), ())

    def place(self, entry: Node) -> Node | str | None:
        """The base's section that the entry stands in, or the heading of a new one."""
        section = self.outline.home[entry]
        return section and self.sections.origin.get(section, section.name)

    def follow(self, old: Node) -> tuple[Node | None, bool]:
        """What became of a base entry, and whether it changed section."""
        new = self.entries.version.get(old)
        if new is None or old in self.entries.doubtful:
            return None, False
        moved = self.place(new) is not self.base.home[old]
        return (None, False) if moved and old not in self.entries.traced else (new, moved)

    def new_rows(self) -> dict[str, Node]:
        added = (node for node in self.outline.home if node not in self.entries.origin)
        return {node.name: node for node in added if node.name}


def settle_moves(merger: Merger, base: Node, ours: Node, theirs: Node) -> None:
    """Rewrite the three trees so that each such entry is one side's plain addition."""
    if not any(node.kind is Kind.SECTION for root in (ours, theirs) for node in root.children):
        return
    outline = _Outline(base)
    mine, yours = _Side(outline, ours), _Side(outline, theirs)
    repeated = outline.repeated | mine.outline.repeated | yours.outline.repeated
    swaps: dict[Node | None, Node | None] = {}

    for old in outline.home:
        (our, we_moved), (their, they_moved) = mine.follow(old), yours.follow(old)
        if old.key in repeated or not (we_moved or they_moved):
            continue
        if merger.dispute.touches(filter(None, (old, our, their))):
            continue
        if our and their and we_moved and they_moved:
            if mine.place(our) != yours.place(their):
                swaps[our] = conflict(our, our.text(), "")
                swaps[their] = conflict(their, "", their.text())
                continue
        elif (stayed := their if we_moved else our) and stayed.whole == old.whole:
            continue
        swaps |= {old: None, our: None, their: None}
        swaps[our if we_moved else their] = merger.resolve(Slot(old, our, their))

    their_rows, index = yours.new_rows(), is_index(mine.outline.home)
    for name, our in mine.new_rows().items():
        their = their_rows.get(name)
        if their and (index or our.key == their.key) and mine.place(our) != yours.place(their):
            swaps |= {our: merger.resolve(Slot(None, our, their)), their: None}

    if swaps:
        for root in (base, ours, theirs):
            _swap(root, swaps)


def _swap(parent: Node, swaps: dict[Node | None, Node | None]) -> None:
    children: list[Node] = []
    for child in parent.children:
        if child not in swaps:
            _swap(child, swaps)
        if new := swaps.get(child, child):
            new.gap = child.gap if children else parent.children[0].gap
            children.append(new)
    parent.adopt(children)
