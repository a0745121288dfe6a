"""Entries that resemble others. Only a reader can tell what that means, so a review shows both."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cache
from itertools import chain

from memgit.diff.kept import words_of
from memgit.diff.sides import Sides
from memgit.diff.units import Unit
from memgit.queries.review.alignment import Alignment
from memgit.queries.review.items import also_at
from memgit.queries.review.model import Item
from memgit.queries.review.rewording import kindred
from memgit.store.store import Store
from memgit.text.index import CandidateIndex
from memgit.text.words import terms

_READ = 4000  # characters of an entry
_FEWEST_SHARED = 3
_FEWEST_REPEATED = 6
_MOST, _NEARLY_ALL = 0.6, 0.9
_MOST_REPEATS = 3


def with_successors(items: list[Item], sides: Alignment, store: Store) -> list[Item]:
    """Marks the removed entries that may live on in other words."""
    if not any(item.action == "removed" or item.is_copy for item in items):
        return items
    written = [i for i in items if i.action in ("added", "updated") and i.unit.live]
    gained = {i.unit.path for i in written if set(words_of(i.after)) - set(words_of(i.before))}
    likeness = _Likeness([item.unit for item in written if item.unit.is_body])
    fresh = set(sides.new)

    def unless_rewritten(item: Item) -> Item:
        """An old copy elsewhere does not show that an entry was dropped."""
        old, new = item.old, item.new
        if not (item.is_copy and old and new and old.live) or new in fresh:
            return item
        if not likeness.echoes(old, old.path):
            return item
        reason = also_at(old, new.place, store)
        removed = Item("removed", old, item.before, "", reason, "", item.loaded, old)
        return removed._replace(order=sides.order[old], under=sides.under[old])

    def judged(item: Item) -> Item:
        old = item.unit
        is_alike = old.is_body and old.kind != "code" and likeness.resembles(old)
        is_replaced = old.path in gained or is_alike or likeness.echoes(old)
        return item._replace(is_replaced=is_replaced, resembles_new=is_alike)

    return [
        judged(item) if item.action == "removed" and item.unit.live else item
        for item in _with_kin(list(map(unless_rewritten, items)))
    ]


def _with_kin(items: list[Item]) -> list[Item]:
    """Gives each removed entry the added ones that keep much of it, and the reverse."""
    files: dict[str, list[Item]] = defaultdict(list)
    for item in items:
        files[item.unit.path].append(item)
    found: dict[Unit, Item] = {}
    for own in files.values():
        prose = {i.unit: i for i in own if i.unit.live and i.unit.kind in ("item", "paragraph")}
        olds, news = ([u for u in prose if prose[u].action == a] for a in ("removed", "added"))
        was, now = "\n".join(i.before for i in own), "\n".join(i.after for i in own)
        for old, new in kindred(olds, news):
            for unit, text, side in ((old, prose[new].after, now), (new, prose[old].before, was)):
                item = found.get(unit, prose[unit])
                found[unit] = item._replace(kin=(*item.kin, text), opposite=side)
    return [found.get(i.unit, i) if i.action in ("removed", "added") else i for i in items]


def with_repeats(items: list[Item], sides: Sides) -> list[Item]:
    """Marks the added entries that hold nearly all the words of one that stays beside them."""
    changed, sections = set(sides.old), defaultdict(list)
    for unit in chain.from_iterable(sides.earlier.values()):
        if unit.live and unit.is_body and unit not in changed:
            sections[unit.path, unit.section].append(unit)

    @cache
    def staying(path: str, section: tuple[str, ...]) -> _Likeness:
        return _Likeness(sections[path, section])

    def judged(item: Item) -> Item:
        new = item.unit
        if item.action != "added" or not (new.live and new.is_body) or new.parent:
            return item
        return item._replace(like=staying(new.path, new.section).repeated_in(new))

    marked = list(map(judged, items))
    # A file of records in one form repeats itself on purpose.
    counts = Counter(item.unit.path for item in marked if item.action == "added" and item.like)
    return [
        item if counts[item.unit.path] > _MOST_REPEATS else beside
        for item, beside in zip(items, marked, strict=True)
    ]


class _Likeness:
    def __init__(self, units: Sequence[Unit]) -> None:
        self._index: CandidateIndex[Unit] = CandidateIndex()
        for unit in units:
            self._index.add(unit, unit.text[:_READ])

    def echoes(self, old: Unit, path: str = "") -> bool:
        wanted = _terms(old)
        shares = (len(wanted & _terms(u)) for u in self._candidates(old) if path in ("", u.path))
        return max(shares, default=0) >= max(_FEWEST_SHARED, len(wanted) / 2)

    def resembles(self, old: Unit) -> bool:
        """A long entry holds a few terms by chance, unless it opens with them."""
        said = terms(old.text[:_READ])
        wanted = set(said)
        for unit in self._candidates(old):
            own = terms(unit.text[:_READ])
            needed = max(_FEWEST_SHARED, _MOST * len(wanted), len({*own}) / 4)
            opens_alike = unit.path == old.path and own[: len(said)] == said
            if opens_alike or len(wanted.intersection(own)) >= needed:
                return True
        return False

    def repeated_in(self, new: Unit) -> Unit | None:
        said = _terms(new)
        for unit in self._candidates(new):
            # Two paths or names may share all their words.
            if any(name not in new.text for name in re.findall(r"`([^`]+)`", unit.text)):
                continue
            if len(said & _terms(unit)) >= max(_FEWEST_REPEATED, _NEARLY_ALL * len(_terms(unit))):
                return unit
        return None

    def _candidates(self, unit: Unit) -> list[Unit]:
        return self._index.candidates(unit.text[:_READ])


def _terms(unit: Unit) -> set[str]:
    return set(terms(unit.text[:_READ]))
