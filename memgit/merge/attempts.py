"""Merge, read the result back, and widen the conflicts until it says only what a side said."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from memgit.git.objects import merge_text
from memgit.merge.context import Reading, Witness
from memgit.merge.counters import level_counters, recount
from memgit.merge.hunks import Dispute
from memgit.merge.labels import mark_labels
from memgit.merge.moves import settle_moves
from memgit.merge.nodes import SIDES, Kind, Node, Side
from memgit.merge.numbering import shared_numbers
from memgit.merge.records import Forms
from memgit.merge.summaries import is_summary, level_figures, measure
from memgit.merge.tree import Merger


class Attempts:
    def __init__(
        self,
        versions: Sequence[bytes],
        read: Callable[[bytes, bool], Node],
        log: bool,
        stands: bool,
    ) -> None:
        """`read` is told whether the file has a title."""
        self._versions, self._reader, self._log, self._titled = versions, read, log, True
        self._stands = stands
        self._trees = self._levelled()
        if _opens_with_a_section(self._trees, log):
            self._titled = False
            self._trees = self._levelled()
        base, ours, theirs = self._trees
        self._forms = Forms(base, ours, theirs, first_of_each=not log and not is_summary(ours))
        self._witness = Witness(*(self._reading(tree) for tree in self._trees))

    def first(self) -> Node:
        return self._merge(self._trees, Dispute())

    def doubts(self, merged: Node) -> set[str]:
        """What the result misstates, whichever side of its conflicts is taken."""
        choices = SIDES if any(node.sides for node in merged.walk()) else (None,)
        return {
            fact
            for taken in choices
            for fact in self._witness.doubts(self._reading(self._reread(merged, taken)), taken)
        }

    def by_lines(self, merged: Node, doubts: set[str]) -> tuple[Node, set[str]]:
        """Git's own result in place of this one, if that is clean and beyond doubt."""
        base, ours, theirs = (tree.text().encode() for tree in self._levelled())
        data, clean = merge_text(base, ours, theirs)
        if clean and not self.doubts(tree := self._read(data)):
            return tree, set()
        return merged, doubts

    def around(self, doubts: set[str]) -> Node:
        """A merge that leaves these entries in conflict, and as little else as it can."""
        for settles_the_rest in (True, False):
            trees = [self._marked(tree) for tree in self._levelled()]
            merged = self._merge(trees, Dispute(doubts, settles_the_rest))
            if not (further := self.doubts(merged)):
                return merged
            doubts = doubts | further
        base, ours, theirs = (self._read(data) for data in self._versions)
        parts = Dispute().compare(base.children, ours.children, theirs.children)
        return Node(Kind.FILE, children=parts, tail=ours.tail)

    def count(self, merged: Node, taken: Side) -> None:
        """Bring the file's figures into line with its entries."""
        in_conflict = any(node.sides for node in merged.walk())
        recount(merged, self._reread(merged, taken) if in_conflict else merged)
        measure(merged)

    def shared_numbers(self, merged: Node) -> list[str]:
        return shared_numbers(merged, map(self._read, self._versions[1:]))

    def _merge(self, trees: Sequence[Node], dispute: Dispute) -> Node:
        merger = Merger(self._log, dispute, self._stands)
        if not self._log:
            settle_moves(merger, *trees)
        return merger.merge(*trees)

    def _levelled(self) -> list[Node]:
        """The three trees afresh, since a merge rewrites them."""
        trees = [self._read(data) for data in self._versions]
        level_counters(*trees)
        level_figures(*trees)
        return trees

    def _read(self, data: bytes) -> Node:
        return self._reader(data, self._titled)

    def _reread(self, merged: Node, taken: Side | None) -> Node:
        return self._read(merged.text(taken).encode())

    def _marked(self, tree: Node) -> Node:
        mark_labels(tree, log=self._log)
        self._forms.mark(tree)
        return tree

    def _reading(self, tree: Node) -> Reading:
        return Reading(self._marked(tree), log=self._log)


def _opens_with_a_section(trees: Sequence[Node], log: bool) -> bool:
    """Whether a top-level heading names what is under it, rather than the file."""
    nodes = [node for tree in trees for node in tree.children]
    if any(node.level == 1 for node in nodes):
        return True
    titles = [set(node.head.split()) for node in nodes if node.kind is Kind.TITLE]
    if not log or trees[0].children or len(titles) < len(SIDES):
        return False
    # Two runs that each began the day's log under a heading of their own.
    shorter, longer = sorted(titles, key=len)
    return not shorter <= longer and any(node.is_entry for node in nodes)
