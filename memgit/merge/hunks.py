"""Conflict markers around just what two versions of a stretch differ in."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher

from memgit.merge import stamps
from memgit.merge.nodes import Kind, Node
from memgit.merge.order import Slot


def conflict(like: Node, ours: str, theirs: str, *, both_added: bool = False) -> Node:
    marked = f"<<<<<<< ours\n{ours}=======\n{theirs}>>>>>>> theirs\n"
    node = Node(like.kind, marked, like.gap, name=like.name, level=like.level)
    node.sides, node.both_added = (ours, theirs), both_added and bool(ours and theirs)
    return node


@dataclass(frozen=True)
class Dispute:
    """Entries that cannot be merged in their context. The stretch around them is compared whole."""

    facts: Collection[str] = ()
    settles_the_rest: bool = False
    """Whether one side's change to another entry of that stretch is taken without asking."""

    def touches(self, nodes: Iterable[Node]) -> bool:
        inner = (each for node in nodes for each in node.walk())
        return bool(self.facts) and any(stamps.fact(node) in self.facts for node in inner)

    def compare(self, base: list[Node], ours: list[Node], theirs: list[Node]) -> list[Node]:
        """What both sides have, with a conflict wherever they differ."""
        was, mine, yours = (list(_flat(nodes)) for nodes in (base, ours, theirs))
        old, our_heads, their_heads = ([n.head for n in nodes] for nodes in (was, mine, yours))
        known, shared = set(old), set(our_heads) & set(their_heads)
        result: list[Node] = []
        for verb, a, b, c, d in SequenceMatcher(None, our_heads, their_heads).get_opcodes():
            our, their = mine[a:b], yours[c:d]
            if verb == "equal" or [n.head for n in our] == [n.head for n in their]:
                result += map(_spaced_for_both, our, their)
            elif (settled := self._settled(our, their, known, shared)) is not None:
                result += settled
            else:
                added = known <= shared and known.isdisjoint(n.head for n in our + their)
                result.append(conflict(Node(Kind.ITEM), _text(our), _text(their), both_added=added))
        return result

    def _settled(
        self, ours: list[Node], theirs: list[Node], known: set[str], shared: set[str]
    ) -> list[Node] | None:
        both = ours + theirs
        if not self.settles_the_rest or self.touches(both):
            return None
        if any(node.head in shared or node.level or not node.is_entry for node in both):
            return None
        if all(any(node.head in known for node in side) for side in (ours, theirs)):
            return None
        for still, changed in ((ours, theirs), (theirs, ours)):
            if all(n.head in known for n in still) and not any(n.head in known for n in changed):
                return changed
        return None if any(node.head in known for node in both) else both


def side_by_side(like: Node, slots: Sequence[Slot]) -> Node:
    """One conflict that holds all of ours and all of theirs."""
    sides = [s.ours for s in slots if s.ours], [s.theirs for s in slots if s.theirs]
    ours, theirs = (Node(Kind.FILE, children=nodes).text().lstrip("\n") for nodes in sides)
    return conflict(like, ours, theirs)


def _flat(nodes: list[Node]) -> Iterator[Node]:
    """Each node without its children. A parent has a level, as a heading has."""
    for node in nodes:
        yield Node(node.kind, node.head, node.gap, name=node.name, level=int(bool(node.children)))
        yield from _flat(node.children)
        if node.tail:
            yield Node(Kind.PROSE, node.tail)


def _spaced_for_both(ours: Node, theirs: Node) -> Node:
    return max(ours, theirs, key=lambda node: len(node.gap))


def _text(nodes: list[Node]) -> str:
    return "".join(node.gap + node.head for node in nodes)
