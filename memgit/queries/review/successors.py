"""Which removed entries may live on in other words. Only a reader can tell, so a review says so."""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Sequence

from memgit.diff.sides import Sides
from memgit.diff.units import Unit
from memgit.queries.review.model import Item
from memgit.text.index import CandidateIndex
from memgit.text.words import terms

_READ = 4000  # characters of an entry
_FEWEST_SHARED = 3


def with_successors(items: list[Item], sides: Sides) -> list[Item]:
    if not any(item.action == "removed" for item in items):
        return items
    written = [i for i in items if i.new and i.new.live and i.action in ("added", "updated")]
    retitled = {new: old for old, new in sides.retitled}
    sections = {(*n.section, n.text): (*o.section, o.text) for n, o in retitled.items()}
    filled = {
        place
        for item in written
        if item.action == "added" and not item.unit.is_structure
        for section in (item.unit.section, sections.get(item.unit.section, item.unit.section))
        for place in _places(item.unit, section, sides)
    }
    likeness = _Likeness([item.unit for item in written if not item.unit.is_structure])

    def judged(item: Item) -> Item:
        old = item.unit
        if item.action != "removed" or not old.live:
            return item
        is_overwritten = sides.slots.get(old) in filled
        like = None if old.is_structure or is_overwritten else likeness.closest(old)
        is_replaced = bool(like) or not filled.isdisjoint(_places(old, old.section, sides))
        return item._replace(is_replaced=is_replaced, like=like)

    return list(map(judged, items))


def _places(unit: Unit, section: tuple[str, ...], sides: Sides) -> Iterator[Hashable]:
    yield unit.path, section
    yield sides.slots.get(unit, unit)


class _Likeness:
    def __init__(self, written: Sequence[Unit]) -> None:
        self._index: CandidateIndex[Unit] = CandidateIndex()
        for unit in written:
            self._index.add(unit, unit.text[:_READ])

    def closest(self, old: Unit) -> Unit | None:
        """A new entry that has half of its words."""
        wanted = set(terms(old.text[:_READ]))
        shares = {
            unit: len(wanted.intersection(terms(unit.text[:_READ])))
            for unit in self._index.candidates(old.text[:_READ])
        }
        best = max(shares, key=shares.__getitem__, default=None)
        return best if best and shares[best] >= max(_FEWEST_SHARED, len(wanted) / 2) else None
