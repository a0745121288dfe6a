"""What stands under another parent, label or heading now. The same words mean something else."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Mapping, Sequence
from itertools import zip_longest

from memgit.diff.derived import is_stamp
from memgit.diff.entries import EntryChange
from memgit.diff.sides import Sides
from memgit.diff.units import Unit
from memgit.queries.review.model import Shift
from memgit.text.labels import is_label, is_lead_in

_Pair = tuple[Unit, Unit]


def shifts_in(sides: Sides, changes: Sequence[EntryChange]) -> dict[_Pair, Shift]:
    """By the unit's old and new self."""
    became = dict(sides.same)
    became.update(
        (c.old, c.new)
        for c in changes
        if c.old and c.new and c.new in sides.slots
        if c.action != "moved" or c.old.text == c.new.text  # Else it only stands inside another.
    )
    found: dict[_Pair, Shift] = {}
    for path, before in sides.earlier.items():
        own = {u: became[u] for u in before if u.live and u in became and became[u].path == path}
        if own:
            found.update(_shifts(before, sides.later[path], own))
    return found


def with_shifts(changes: Sequence[EntryChange], shifts: Mapping[_Pair, Shift]) -> list[EntryChange]:
    """A label that only seems to have moved, as entries crossed it, gives way to those."""
    crossed = {u for shift in shifts.values() for u in shift if u and u.kind == "paragraph"}
    kept = [
        c
        for c in changes
        if not (c.action == "moved" and c.old and c.new and _is_reordered(c.old, c.new))
        or crossed.isdisjoint((c.old, c.new))
    ]
    told = {(change.old, change.new) for change in changes}
    kept += (EntryChange("moved", *pair) for pair in shifts if pair not in told)
    return sorted(kept, key=lambda change: (change.unit.path, change.unit.line))


def _is_reordered(old: Unit, new: Unit) -> bool:
    return (old.path, old.section, old.text) == (new.path, new.section, new.text)


def _shifts(
    before: list[Unit], after: list[Unit], became: dict[Unit, Unit]
) -> Iterator[tuple[_Pair, Shift]]:
    over = dict(heads(before)) | dict(heads(after))
    lasting = {*became, *became.values()}
    titles = {(*o.section, o.text): (*n.section, n.text) for o, n in became.items()}

    def place(unit: Unit) -> Hashable:
        head, now = over.get(unit), became.get(unit, unit)
        return now.text, now.section, head and became.get(head, head).text

    def is_shift(old: Unit, new: Unit) -> bool:
        heads = over.get(old), over.get(new)
        stay = [head in lasting for head in heads if head]
        if old.kind == "heading":  # One that came or went above it is shown as such.
            return any(stay)
        if new.section not in (old.section, titles.get(old.section)):
            return False
        if not (old.parent or new.parent or any(head and is_label(head.text) for head in heads)):
            return stay == [True, True]  # Plain prose may have nothing to do with the list below.
        if not (old.parent or heads[1]):
            return any(stay)  # A label that went is shown as removed.
        return stay != [False, False]  # A head that took the other's place is shown as such.

    # Records in one form repeat their lines, so only their number under each head tells.
    surplus = Counter(map(place, after))
    surplus.subtract(map(place, before))
    left: dict[Hashable, list[Unit]] = defaultdict(list)
    moved = [(old, new) for old, new in became.items() if place(old) != place(new)]
    for old, new in moved:
        if surplus[place(old)] < 0:
            surplus[place(old)] += 1
            left[new.text, new.section].append(old)
    for _, new in moved:
        if surplus[place(new)] > 0 and (olds := left[new.text, new.section]):
            surplus[place(new)] -= 1
            if is_shift(old := olds.pop(0), new):
                was, now = over.get(old), over.get(new)
                if old.parent or new.parent:  # Beside a parent, plain prose says nothing.
                    was, now = (None if _is_prose(head) else head for head in (was, now))
                yield (old, new), Shift(was, now)


def heads(units: list[Unit]) -> Iterator[tuple[Unit, Unit | None]]:
    """Each unit with its parent, the label over its list, or for a heading the one above it."""
    headings: dict[tuple[str, ...], Unit] = {}
    label = bullet = None
    for unit, following in zip_longest(units, units[1:]):
        if unit.kind == "heading":
            yield unit, headings.get(unit.section)
            titles = (*unit.section, unit.text)
            headings[titles], label, bullet = unit, None, None
        elif unit.parent or not unit.is_body or is_stamp(unit):
            yield unit, unit.parent
        elif unit.kind == "paragraph":
            label, bullet = unit, None
        elif _is_label_bullet(unit, following):
            yield unit, label
            bullet = unit
        else:
            yield unit, bullet or label


def _is_prose(unit: Unit | None) -> bool:
    return unit is not None and unit.kind == "paragraph" and not is_label(unit.text)


def _is_label_bullet(unit: Unit, following: Unit | None) -> bool:
    """`- Safe to wipe:` over bullets of its own depth. Among fields, it is just an empty one."""
    if unit.kind != "item" or not is_lead_in(unit.text) or not following:
        return False
    return following.kind == "item" and not following.parent and ":" not in following.text
