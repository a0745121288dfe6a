"""Where merged siblings stand, and the blank lines and numbers between them."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise

from memgit.merge.nodes import Kind, Node, T, runs_after
from memgit.text.dates import ISO_DAY

_WHEN = re.compile(rf"{ISO_DAY}(?:[T ]\d\d:\d\d)?|\b\d\d:\d\d\b")
_RANKS = {Kind.TITLE: 1, Kind.ROW: 2, Kind.ITEM: 2, Kind.PROSE: 3, Kind.TABLE: 3}
_REMARKED = 2.5
"""Items stay with their own side's paragraph, which may speak of them."""
_BELOW_HEADINGS = 7
_NUMBER = re.compile(r"( *)(\d{1,9})(?=[.)]\s)")


@dataclass(eq=False)
class Slot:
    """One thing in its three versions; None where a version lacks it."""

    base: Node | None = None
    ours: Node | None = None
    theirs: Node | None = None

    @property
    def node(self) -> Node:
        node = self.ours or self.theirs or self.base
        assert node is not None
        return node


def pick(base: T, ours: T, theirs: T) -> T:
    """A three-way choice between spellings of one thing: whoever changed it, else ours."""
    return theirs if ours == base else ours


def weave(base: list[Slot], ours: list[Slot], theirs: list[Slot]) -> list[Slot]:
    """One order that holds both sides' slots, each after what it followed on its own side."""
    kept = [slot for slot in base if slot.ours and slot.theirs]
    lead, other = ours, theirs
    if _among(ours, kept) == kept != _among(theirs, kept):
        lead, other = theirs, ours

    common = {slot: slot for slot in set(lead) & set(other)}
    lead_runs, other_runs = runs_after(lead, common), runs_after(other, common)
    direction = _direction(base, ours, theirs)
    places = {
        old: new
        for was, first, second in _stretches(kept, lead, other)
        if first == was
        for old, new in zip(was, second, strict=True)
    }
    anchors = [None, *(places.get(slot, slot) for slot in lead if slot in common)]
    for side, runs in ((lead, lead_runs), (other, other_runs)):
        # What was appended stays at the end, though the entry before it has moved up.
        last = next((slot for slot in reversed(side) if slot in common), None)
        if last is not anchors[-1] and runs[last] and runs[last][0].node.kind is not Kind.PROSE:
            runs[anchors[-1]] += runs.pop(last)
    woven: list[Slot] = []
    for anchor in anchors:
        woven += [anchor] if anchor else []
        woven += _join(lead_runs[anchor], other_runs[anchor], direction)
    # Whatever came after a heading would fall into its section.
    return sorted(woven, key=lambda slot: slot.node.kind is Kind.SECTION)


def orders_clash(base: list[Slot], ours: list[Slot], theirs: list[Slot]) -> bool:
    """Whether the sides put one stretch in two new orders. Repeated nodes tell nothing."""
    kept = [slot for slot in base if slot.ours and slot.theirs]
    seen = [Counter(slot.node.key for slot in slots) for slots in (base, ours, theirs)]
    kept = [slot for slot in kept if all(counts[slot.node.key] == 1 for counts in seen)]
    return any(was != our != their != was for was, our, their in _stretches(kept, ours, theirs))


def _stretches(kept: list[Slot], *sides: list[Slot]) -> Iterator[list[list[Slot]]]:
    """The shortest stretches that no side moved anything into or out of, in each one's order."""
    orders = [kept, *(_among(side, kept) for side in sides)]
    start, met = 0, set[Slot]()
    for end, slots in enumerate(zip(*orders, strict=True), 1):
        met.update(slots)
        if len(met) == end:
            yield [order[start:end] for order in orders]
            start = end


def _among(slots: list[Slot], kept: list[Slot]) -> list[Slot]:
    wanted = set(kept)
    return [slot for slot in slots if slot in wanted]


def _join(first: list[Slot], second: list[Slot], direction: int) -> list[Slot]:
    if not first or not second:
        return first + second
    both = first + second
    has_records = {s.node.opens_record for s in both if s.node.record} == {True, False}
    starts_apart = any(run[0].node.level and not run[0].node.record for run in (first, second))
    if not starts_apart and has_records:
        return _join_records(first, second, direction)
    if (
        direction
        and len({(s.node.kind, s.node.level) for s in both}) == 1
        and all(map(_when, both))
    ):
        return sorted(both, key=_when, reverse=direction < 0)
    ranks = _ranks(first) | _ranks(second)
    return sorted(both, key=ranks.__getitem__)


def _join_records(first: list[Slot], second: list[Slot], direction: int) -> list[Slot]:
    (our_rest, *ours), (their_rest, *theirs) = _records(first), _records(second)
    records = ours + theirs
    if direction and all(_when(record[0]) for record in records):
        records.sort(key=lambda record: _when(record[0]), reverse=direction < 0)
    records.sort(key=lambda record: -(record[0].node.level or _BELOW_HEADINGS))
    return _join(our_rest, their_rest, direction) + [slot for record in records for slot in record]


def _records(run: list[Slot]) -> list[list[Slot]]:
    """What continues the record before the run, then each record that the run opens."""
    records: list[list[Slot]] = [[]]
    for slot in run:
        if slot.node.opens_record:
            records.append([])
        records[-1].append(slot)
    return records


def _ranks(run: list[Slot]) -> dict[Slot, float]:
    """Entries that continue a list go before a new paragraph, and that before a new heading."""
    kinds = [kind for kind, _ in groupby(slot.node.kind for slot in run)]
    is_remarked = kinds[:2] == [Kind.ITEM, Kind.PROSE]
    ranks, rank = {}, 0.0
    for slot in run:
        node = slot.node
        own = _REMARKED if is_remarked else _RANKS.get(node.kind, 0)
        ranks[slot] = rank = max(rank, 10 - node.level if node.kind is Kind.SECTION else own)
    return ranks


def _when(slot: Slot) -> str:
    node = slot.node
    text = node.record if node.opens_record else node.key
    found = _WHEN.search(text) if node.is_entry or node.kind is Kind.SECTION else None
    return found[0] if found else ""


def _direction(*versions: list[Slot]) -> int:
    """1 where every version runs oldest first, -1 newest first, 0 where they keep no order."""
    steps = {
        1 if before < after else -1
        for slots in versions
        for before, after in pairwise(filter(None, map(_when, slots)))
        if before != after
    }
    return 0 if len(steps) == 2 else sum(steps) or 1


def space(merged: list[tuple[Slot, Node]], versions: Sequence[list[Slot]]) -> None:
    """Give each merged node the blank lines that it had after this neighbour, or the like."""
    between: list[dict[tuple[Slot | None, Slot], str]] = []
    usual: dict[tuple[Kind | None, Kind], str] = {}
    before_item: dict[Slot | None, str] = {}
    for side, slots in zip(("base", "ours", "theirs"), versions, strict=True):
        gaps: dict[tuple[Slot | None, Slot], str] = {}
        for before, slot in zip([None, *slots], slots, strict=False):
            gaps[before, slot] = gap = getattr(slot, side).gap
            usual[before.node.kind if before else None, slot.node.kind] = gap
            if slot.node.kind is Kind.ITEM:
                before_item[before] = gap
        between.append(gaps)

    before, last = None, None
    for slot, node in merged:
        base, ours, theirs = (gaps.get((before, slot)) for gaps in between)
        known = pick(base, ours, theirs) if None not in (ours, theirs) else ours or theirs
        if ours is not None or theirs is not None:
            node.gap = known or ""
        elif before and node.kind is Kind.ITEM and node.opens_record and slot.node.gap:
            node.gap = slot.node.gap
        elif node.kind is Kind.ITEM and before in before_item:
            node.gap = before_item[before]
        else:
            node.gap = _new_gap(before.node if before else None, slot.node, usual)
        if node.level and last and last.kind is Kind.PROSE and node.head.lstrip().startswith("-"):
            node.gap = node.gap or "\n"  # or its divider would make a heading of that paragraph
        before, last = slot, [*node.walk()][-1]


def _new_gap(before: Node | None, node: Node, usual: dict[tuple[Kind | None, Kind], str]) -> str:
    if before is None:
        return usual.get((None, node.kind), node.gap)
    if node.kind in (Kind.FIELD, Kind.COMMENT):
        return node.gap
    if before.is_entry and node.is_entry:
        return "" if node.kind is Kind.ROW else usual.get((before.kind, node.kind), "")
    if node.kind is Kind.SECTION:
        return usual.get((before.kind, node.kind), "\n")
    # Without a blank line, a paragraph or a table would run on into its neighbour.
    return "\n"


def renumber(merged: list[Node], sides: Sequence[list[Node]]) -> None:
    """Keep a list counting 1, 2, 3 if both sides' lists did."""
    numbers = [[number_of(node) for node in side] for side in sides]
    steps = {b - a for side in numbers for a, b in pairwise(side) if a and b}
    if steps - {1}:
        return
    starts = {b for side in numbers for a, b in pairwise([None, *side]) if a is None}
    last = None
    for node in merged:
        number = number_of(node)
        if number is not None:
            wanted = last + 1 if last is not None else number if number in starts else 1
            # A wider number would shift the column at which the item's later lines must start.
            if len(str(wanted)) == len(str(number)) or node.text().count("\n") == 1:
                node.head = _NUMBER.sub(rf"\g<1>{wanted}", node.head, count=1)
            number = wanted
        last = number


def number_of(node: Node) -> int | None:
    found = _NUMBER.match(node.head) if node.kind is Kind.ITEM else None
    return int(found[2]) if found else None
