"""The units of the changed files, less those that stayed as they were."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections import Counter, deque
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from memgit.diff.units import Unit, units_of
from memgit.store.layout import Role
from memgit.store.limits import UnreadableError
from memgit.store.store import Store

_MOST_COMPARISONS = 100_000_000  # a bit of memory each
_Titles = tuple[str, ...]


@dataclass
class Sides:
    """The units of the changed files that found no twin in their own file and section."""

    old: list[Unit] = field(default_factory=list)
    new: list[Unit] = field(default_factory=list)
    reordered: list[tuple[Unit, Unit]] = field(default_factory=list)
    retitled: list[tuple[Unit, Unit]] = field(default_factory=list)
    slots: dict[Unit, Hashable] = field(default_factory=dict)
    """For each unit without a twin, the unchanged one that it follows."""
    earlier: dict[str, list[Unit]] = field(default_factory=dict)
    """All the units that each changed file had."""
    later: dict[str, list[Unit]] = field(default_factory=dict)
    """And all that it has."""
    same: dict[Unit, Unit] = field(default_factory=dict)
    """Each old unit that found a twin, with that twin."""
    unreadable: list[UnreadableError] = field(default_factory=list)


def changed_paths(old: Store, new: Store) -> list[str]:
    """The store's files that differ. Templates and READMEs are not memory."""
    changed = new.snapshot.changed_since(old.snapshot)
    roles = {path: new.role(path) or old.role(path) for path in changed}
    return sorted(path for path, role in roles.items() if role not in (None, Role.SCAFFOLD))


def sides_of(old: Store, new: Store, paths: Sequence[str]) -> Sides:
    sides = Sides()
    read_into(sides, old, new, paths)
    for path, before in sides.earlier.items():
        _align(before, sides.later[path], sides)
    return sides


def read_into(sides: Sides, old: Store, new: Store, paths: Sequence[str]) -> None:
    for store in (old, new):
        store.snapshot.prefetch(path for path in paths if path in store.snapshot)
    for path in paths:
        try:
            sides.earlier[path], sides.later[path] = (
                units_of(store, path) if store.snapshot.ids.get(path) and store.role(path) else []
                for store in (old, new)
            )
        except UnreadableError as error:
            sides.unreadable.append(error)


def twins(olds: Iterable[Unit], news: Iterable[Unit], *keys: str) -> Iterator[tuple[Unit, Unit]]:
    """Pair off, in order, the units that agree in their text and in these attributes."""
    waiting: dict[Hashable, deque[Unit]] = {}
    for new in news:
        waiting.setdefault((new.text, *(getattr(new, key) for key in keys)), deque()).append(new)
    for old in olds:
        if queue := waiting.get((old.text, *(getattr(old, key) for key in keys))):
            yield old, queue.popleft()


def _align(before: list[Unit], after: list[Unit], sides: Sides) -> None:
    same = dict(_in_sequence(before, after))
    taken = {*same, *same.values()}
    olds, news = ([unit for unit in units if unit not in taken] for units in (before, after))
    same.update(twins(olds, news, "section", "live", "is_structure"))
    if before and after:
        _follow_headings(before, after, same, sides)
    sides.same.update(same)
    back = {new: old for old, new in same.items()}
    matched = [old for old in before if old in same]
    in_order = {matched[n] for n in longest_in_order([same[old].line for old in matched])}
    for units, partners, left in ((before, same, sides.old), (after, back, sides.new)):
        anchor: Unit | None = None
        for unit in units:
            if unit not in partners:
                left.append(unit)
                sides.slots[unit] = (unit.path, anchor)
            elif (old := back.get(unit, unit)) in in_order:
                anchor = old
    sides.reordered += [
        (old, new)
        for old, new in same.items()
        if old not in in_order and not old.is_structure and old.kind not in ("setting", "field")
    ]


def _in_sequence(before: list[Unit], after: list[Unit]) -> Iterator[tuple[Unit, Unit]]:
    """Where a file repeats itself, as a log of records does, only order tells which is which."""
    numbers: dict[Hashable, int] = {}
    old, new = (
        [
            numbers.setdefault((u.text, u.section, u.live, u.is_structure), len(numbers))
            for u in units
        ]
        for units in (before, after)
    )
    repeats = len(set(old)) < len(old) or len(set(new)) < len(new)
    if repeats and 0 < len(old) * len(new) <= _MOST_COMPARISONS:
        from rapidfuzz.distance import LCSseq

        for a, b, size in LCSseq.opcodes(old, new).as_matching_blocks():
            yield from zip(before[a : a + size], after[b : b + size], strict=True)


def _follow_headings(
    before: list[Unit], after: list[Unit], same: dict[Unit, Unit], sides: Sides
) -> None:
    """A heading that was reworded is one change, not a move of everything under it."""
    placed = set(same.values())
    olds, news = [u for u in before if u not in same], [u for u in after if u not in placed]
    gone = {(*u.section, u.text): u for u in olds if u.kind == "heading"}
    come = {(*u.section, u.text): u for u in news if u.kind == "heading"}
    if not gone or not come:
        return
    renamed: dict[_Titles, _Titles] = {}

    def rename(was: _Titles, now: _Titles) -> None:
        old, new = gone.pop(was), come.pop(now)
        renamed[was], same[old] = now, new
        if old.text != new.text:
            sides.retitled.append((old, new))

    for was, now in _under_new_title(before, after):
        if was in gone and now in come:
            rename(was, now)
    # Of several equal lines, the one under the same heading is meant.
    near = dict(twins(olds, news, "live", "is_structure", "heading"))
    taken = {*near, *near.values()}
    far_olds, far_news = ([u for u in units if u not in taken] for units in (olds, news))
    shifted = [*near.items(), *twins(far_olds, far_news, "live", "is_structure")]
    votes = Counter(
        (old.section[:depth], new.section[:depth])
        for old, new in shifted
        for depth in range(1, min(len(old.section), len(new.section)) + 1)
    )
    votes.update(
        (old.section, new.section)
        for old, new in shifted
        if old.section and new.section and len(old.section) != len(new.section)
    )
    redated = _redated(before, after)
    votes.update(redated)
    sizes = Counter(u.section[:depth] for u in olds for depth in range(1, len(u.section) + 1))
    for (old_titles, new_titles), carried in votes.most_common():
        # Two records that share a line such as "Rationale:" are still two.
        opens_alike = old_titles[-1].split()[:2] == new_titles[-1].split()[:2]
        is_same = opens_alike or 2 * carried >= sizes[old_titles]
        is_same |= (old_titles, new_titles) in redated
        if is_same and old_titles in gone and new_titles in come:
            rename(old_titles, new_titles)
    placed = set(same.values())
    for old, new in shifted:
        if renamed.get(old.section) == new.section and old not in same and new not in placed:
            same[old] = new


def _under_new_title(before: list[Unit], after: list[Unit]) -> list[tuple[_Titles, _Titles]]:
    """A file's one title and the sections that kept their headings under it, if any did."""
    old, new = (
        dict.fromkeys((*u.section, u.text) for u in units if u.kind == "heading")
        for units in (before, after)
    )
    was, now = ({titles[:1] for titles in side} for side in (old, new))
    if len(was) != 1 or len(now) != 1:
        return []
    (title,) = now
    found = [(titles, title + titles[1:]) for titles in old if title + titles[1:] in new]
    return found if len(found) > 1 else []


def _redated(before: list[Unit], after: list[Unit]) -> list[tuple[_Titles, _Titles]]:
    """Headings that differ only in their figures. One of a series, such as `Run 7`, is another."""
    shapes: dict[_Titles, tuple[list[_Titles], list[_Titles]]] = {}
    for side, units in enumerate((before, after)):
        for unit in (unit for unit in units if unit.kind == "heading"):
            words = re.findall(r"[^\W\d]+", unit.text)
            if len(words) > 1:
                found = shapes.setdefault((*unit.section, *words), ([], []))
                found[side].append((*unit.section, unit.text))
    return [(was[0], now[0]) for was, now in shapes.values() if len(was) == len(now) == 1]


def longest_in_order(lines: Sequence[int]) -> list[int]:
    """The positions of the most lines that kept their order. The others are the ones that moved."""
    ends: list[int] = []
    lengths = []
    for line in lines:
        length = bisect_left(ends, line + 1)
        ends[length : length + 1] = [line]
        lengths.append(length)
    kept: list[int] = []
    for position in reversed(range(len(lines))):
        if lengths[position] == len(ends) - 1 - len(kept):
            kept.append(position)
    return kept[::-1]
