"""The three-way merge of two trees. It keeps both sides' changes and never picks a fact."""

from __future__ import annotations

import re
from collections import defaultdict, deque
from dataclasses import dataclass, replace
from itertools import groupby
from operator import attrgetter

from memgit.git.objects import merge_text
from memgit.merge import dividers, fields, stamps
from memgit.merge.align import Alignment, reconcile
from memgit.merge.hunks import Dispute, conflict, side_by_side
from memgit.merge.nodes import FRAME, SIDES, Kind, Node, is_index
from memgit.merge.order import Slot, orders_clash, pick, renumber, space, weave
from memgit.merge.records import is_timed_paragraph

_DESTINATION = r"\]\([^)#]*|\[\[[^\]|#\\]*"
_LINK = r"\[[^\]]*\](?:\([^)#]*|\])"


@dataclass(frozen=True)
class Merger:
    log: bool
    """In a log a new section is one event: it stays whole, even beside one of its heading."""
    dispute: Dispute
    stands: bool = False
    """Whether it is an instruction file, whose lists do not turn over."""

    def merge(self, base: Node, ours: Node, theirs: Node) -> Node:
        loose = (n for root in (base, ours, theirs) for n in root.children if n.kind not in FRAME)
        if self.dispute.touches(loose):
            return self._disputed_opening(base, ours, theirs)
        return self._combine(base, ours, theirs)

    def resolve(self, slot: Slot) -> Node | None:
        """The merged form of one thing, or None if it is gone."""
        base, ours, theirs = slot.base, slot.ours, slot.theirs
        is_section = slot.node.kind is Kind.SECTION and (ours or theirs)
        if is_section and self.dispute.touches(filter(None, (base, ours, theirs))):
            return self._compared(slot)
        if ours and theirs:
            return self._combine(base, ours, theirs)
        left = ours or theirs
        if not left or not base:
            return left
        if left.whole == base.whole:
            return None
        if left.kind in (Kind.SECTION, Kind.TABLE) and left.key == base.key:
            # One side emptied it. It lives on only for what the other side put there.
            children = self._children(
                base.children, left.children if ours else [], left.children if theirs else []
            )
            return replace(left, children=children) if children else None
        return conflict(left, ours.text() if ours else "", theirs.text() if theirs else "")

    def _combine(self, base: Node | None, ours: Node, theirs: Node) -> Node:
        was, our_text, their_text = base.text() if base else None, ours.text(), theirs.text()
        if their_text in (was, our_text):
            return ours
        if our_text == was:
            return theirs
        if ours.kind is Kind.FIELD and not fields.same_shape(ours, theirs):
            return conflict(ours, our_text, their_text)
        children = self._children(base.children if base else [], ours.children, theirs.children)
        tail = pick(base.tail if base else ours.tail, ours.tail, theirs.tail)
        return replace(self._head(base, ours, theirs), children=children, tail=tail)

    def _head(self, base: Node | None, ours: Node, theirs: Node) -> Node:
        if ours.key == theirs.key:
            return replace(
                ours, head=pick(base.head if base else theirs.head, ours.head, theirs.head)
            )
        if base and base.key in (ours.key, theirs.key):
            return theirs if ours.key == base.key else ours
        if not base and ours.kind in (Kind.SECTION, Kind.TABLE):
            return ours  # one heading in two spellings
        if restamped := stamps.later(ours, theirs):
            return restamped
        if base and (row := _repointed(base, ours, theirs) or _repointed(base, theirs, ours)):
            return row
        was = base.head if base else ""
        if ours.kind is Kind.FIELD and (united := fields.unite(was, ours.head, theirs.head)):
            return replace(ours, head=united)
        if self.log and ours.kind is Kind.TITLE and not base:
            return replace(ours, head=_both_titles(ours.head, theirs.head))
        appended = base and ours.head.startswith(was) and theirs.head.startswith(was)
        timed = all(stamps.TIMED.match(side.head, len(was)) for side in (ours, theirs))
        if appended and (self.log or timed) and ours.kind is not Kind.FIELD:
            return replace(ours, head=_both_endings(was, ours.head, theirs.head))
        if ours.kind is Kind.PROSE:
            node = self._by_lines(ours, *stamps.level(was, ours.head, theirs.head))
            return replace(node, both_added=bool(appended or not base))
        return conflict(ours, ours.head, theirs.head)

    def _by_lines(self, like: Node, base: str, ours: str, theirs: str) -> Node:
        text, clean = _merge_lines(base, ours, theirs)
        if clean:
            return replace(like, head=text)
        our, their = (_merge_lines(base, ours, theirs, f"--{side}")[0] for side in SIDES)
        return replace(like, head=text, sides=(our, their))

    def _compared(self, slot: Slot) -> Node:
        """A section in dispute. The blank lines before it are left to its new neighbours."""
        versions = (slot.base, slot.ours, slot.theirs)
        parts = self.dispute.compare(*([replace(n, gap="")] if n else [] for n in versions))
        return Node(Kind.SECTION, children=parts, level=slot.node.level)

    def _disputed_opening(self, base: Node, ours: Node, theirs: Node) -> Node:
        """A file with a dispute in the text before its first heading."""
        roots = (base, ours, theirs)
        loose = [[n for n in root.children if n.kind not in FRAME] for root in roots]
        frame = self._children(*([n for n in root.children if n.kind in FRAME] for root in roots))
        top = [node for node in frame if node.kind is not Kind.SECTION]
        children = [*top, *self.dispute.compare(*loose), *frame[len(top) :]]
        return replace(ours, children=children)

    def _children(self, base: list[Node], ours: list[Node], theirs: list[Node]) -> list[Node]:
        ours, theirs = (dividers.join_to_headings(base, side) for side in (ours, theirs))
        slots = self._slots(base, ours, theirs)
        versions = [[slots[node] for node in nodes] for nodes in (base, ours, theirs)]
        if not (self.log or is_index(ours)) and _is_text(ours) and orders_clash(*versions):
            return Dispute().compare(base, ours, theirs)
        merged = [(slot, node) for slot in weave(*versions) if (node := self.resolve(slot))]
        space(merged, versions)
        nodes = self._with_whole_records(merged)
        if not any(node.sides for node in nodes):
            renumber(nodes, (ours, theirs))
        return nodes

    def _with_whole_records(self, merged: list[tuple[Slot, Node]]) -> list[Node]:
        """New sections in dispute make one conflict, together with the rest of their records."""
        new = {s for s, _ in merged if s.node.level and not (s.base or (s.ours and s.theirs))}
        doubted = {slot.node.record or slot for slot in new if self.dispute.touches([slot.node])}
        disputed = {slot for slot in new if (slot.node.record or slot) in doubted}
        nodes: list[Node] = []
        for is_disputed, pairs in groupby(merged, lambda pair: pair[0] in disputed):
            slots, run = zip(*pairs, strict=True)
            nodes += [side_by_side(run[0], slots)] if is_disputed else run
        return nodes

    def _slots(self, base: list[Node], ours: list[Node], theirs: list[Node]) -> dict[Node, Slot]:
        """For each node of the three versions, the slot that joins it to its counterparts."""
        mine = Alignment(base, ours, {node.whole for node in theirs}, stands=self.stands)
        yours = Alignment(base, theirs, {node.whole for node in ours}, stands=self.stands)
        reconcile(mine, yours)
        slots = [Slot(old, mine.version.get(old), yours.version.get(old)) for old in base]

        our_new = [node for node in ours if node not in mine.origin]
        their_new = [node for node in theirs if node not in yours.origin]
        places = {new: old for side in (mine, yours) for new, old in side.origin.items()}
        dividers.mark_records(ours, theirs, places)
        twins = self._twins(our_new, their_new, is_index([*ours, *theirs]))
        if not self.log:
            places |= {node: our for our, their in twins.items() for node in (our, their)}
            their_prose = _new_prose(theirs, places)
            for place, node in _new_prose(ours, places).items():
                if place in their_prose:
                    twins[node] = their_prose[place]
        taken = set(twins.values())
        slots += [Slot(None, node, twins.get(node)) for node in our_new]
        slots += [Slot(None, None, node) for node in their_new if node not in taken]
        return {node: s for s in slots for node in (s.base, s.ours, s.theirs) if node}

    def _twins(self, ours: list[Node], theirs: list[Node], index: bool) -> dict[Node, Node]:
        """The things that both sides added. Only an index has just one entry for each file."""

        def name(node: Node) -> str:
            is_event = self.log and node.kind is Kind.SECTION
            return "" if is_event or (node.is_entry and (self.log or not index)) else node.name

        twins: dict[Node, Node] = {}
        for identify in (attrgetter("whole"), self._fact, name):
            taken = set(twins.values())
            waiting: dict[tuple[object, str], deque[Node]] = defaultdict(deque)
            for node in theirs:
                if node not in taken and (identity := identify(node)):
                    waiting[_sort(node), identity].append(node)
            for node in ours:
                if node not in twins and (queue := waiting.get((_sort(node), identify(node)))):
                    twins[node] = queue.popleft()
        return twins

    def _fact(self, node: Node) -> str:
        return "" if self.log and node.kind in (Kind.SECTION, Kind.ITEM) else stamps.fact(node)


def _repointed(base: Node, renamed: Node, edited: Node) -> Node | None:
    """An index row whose file one side renamed, in the words that the other side gave it."""
    old, new = base.name, renamed.name
    if not (base.is_entry and old and new):
        return None
    if edited.name != old or edited.key.count(old) != base.key.count(old):
        return None
    for pattern in (_DESTINATION, _LINK):  # a label may spell the file's name too
        was, kept = ("".join(re.findall(pattern, node.head)[:1]) for node in (base, edited))
        now = was.replace(old, new)
        if kept == was != now and renamed.key == base.key.replace(was, now, 1):
            return replace(edited, head=edited.head.replace(was, now, 1), name=new)
    return None


def _merge_lines(base: str, ours: str, theirs: str, *options: str) -> tuple[str, bool]:
    data, clean = merge_text(base.encode(), ours.encode(), theirs.encode(), *options)
    return data.decode(), clean


def _is_text(nodes: list[Node]) -> bool:
    """The order of YAML keys means nothing."""
    return any(node.kind not in (Kind.FIELD, Kind.COMMENT) for node in nodes)


def _sort(node: Node) -> tuple[Kind, str, str]:
    """The same words in another record, or under another label, are another entry."""
    return node.kind, node.record, node.label


def _new_prose(nodes: list[Node], places: dict[Node, Node]) -> dict[Node | None, Node]:
    """The first new paragraph at each place. Two of them at one place conflict, as in git."""
    found: dict[Node | None, Node] = {}
    place, in_record = None, False
    for node, following in zip(nodes, [*nodes[1:], None], strict=False):
        if node in places:
            place, in_record = places[node], False
        elif is_timed_paragraph(node) or (node.kind is Kind.ITEM and _is_quote(following)):
            in_record = True
        elif node.kind is Kind.PROSE and not (node.record or in_record):
            labels_new_list = following and following.is_entry and following not in places
            if not labels_new_list:
                found.setdefault(place, node)
    return found


def _is_quote(node: Node | None) -> bool:
    return node is not None and node.key.startswith(">")


def _both_titles(ours: str, theirs: str) -> str:
    """`# DATE` and `# Log — DATE` are one title."""
    shorter, longer = sorted((ours, theirs), key=len)
    return longer if set(shorter.split()) <= set(longer.split()) else f"{ours}\n{theirs}"


def _both_endings(base: str, ours: str, theirs: str) -> str:
    shorter, longer = sorted((ours, theirs), key=len)
    return longer if longer.startswith(shorter) else ours + theirs.removeprefix(base)
