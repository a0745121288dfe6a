"""A file as sections, and the means to line up two sequences of sections or of entries."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import TypeVar

from rapidfuzz.distance import LCSseq

from memgit.diff.sides import longest_in_order
from memgit.diff.units import Unit

_MOST_COMPARISONS = 100_000_000  # a bit of memory each


@dataclass(eq=False)
class Section:
    heading: Unit | None
    """None for the top of a file."""
    parent: Section | None = None
    body: list[Unit] = field(default_factory=list)

    @property
    def line(self) -> int:
        return self.heading.line if self.heading else 0

    @property
    def title(self) -> str:
        return self.heading.text if self.heading else ""

    @property
    def lineage(self) -> list[Section]:
        """Itself and those around it, outermost first, without the top."""
        return [*self.parent.lineage, self] if self.parent else []


T = TypeVar("T", Unit, Section)


def sections_of(units: Iterable[Unit]) -> list[Section]:
    found = [Section(None)]
    latest: dict[tuple[str, ...], Section] = {(): found[0]}
    for unit in units:
        if unit.kind == "heading":
            found.append(Section(unit, latest.get(unit.section, found[0])))
            titles = (*unit.section, unit.text)
            latest[titles] = found[-1]
        else:
            found[-1].body.append(unit)
    return found


def unique(olds: Iterable[T], news: Iterable[T], key: Callable[[T], Hashable]) -> dict[T, T]:
    """Pairs what has a key that occurs once before and once after."""
    found: dict[Hashable, tuple[list[T], list[T]]] = {}
    for side, things in enumerate((olds, news)):
        for thing in things:
            if name := key(thing):
                found.setdefault(name, ([], []))[side].append(thing)
    return {was[0]: now[0] for was, now in found.values() if len(was) == len(now) == 1}


def join(pairs: dict[T, T], more: Mapping[T, T]) -> None:
    """Adds the pairs whose two ends are still free."""
    taken = set(pairs.values())
    pairs.update({old: new for old, new in more.items() if old not in pairs and new not in taken})


def in_order(olds: Sequence[T], pairs: Mapping[T, T]) -> dict[T, T]:
    matched = [old for old in olds if old in pairs]
    return {
        matched[n]: pairs[matched[n]] for n in longest_in_order([pairs[o].line for o in matched])
    }


def hunks(
    olds: Sequence[T], news: Sequence[T], pairs: Mapping[T, T]
) -> Iterator[tuple[T | None, list[T], list[T]]]:
    """What has no partner, between two pairs that kept their order, and what it now follows."""
    fixed: dict[T, T] = in_order(olds, pairs)
    anchors: set[T] = set(fixed.values())
    taken = set(pairs.values())
    starts = [-1, *(n for n, old in enumerate(olds) if old in fixed), len(olds)]
    ends = [-1, *(n for n, new in enumerate(news) if new in anchors), len(news)]
    for (a, b), (c, d) in zip(pairwise(starts), pairwise(ends), strict=True):
        gone = [old for old in olds[a + 1 : b] if old not in pairs]
        come = [new for new in news[c + 1 : d] if new not in taken]
        if gone or come:
            yield (news[c] if c >= 0 else None), gone, come


def join_repeats(
    olds: Sequence[T], news: Sequence[T], pairs: dict[T, T], key: Callable[[T], Hashable]
) -> None:
    """Where a file repeats itself, only order tells which is which."""
    for _, gone, come in list(hunks(olds, news, pairs)):
        if 0 < len(gone) * len(come) <= _MOST_COMPARISONS:
            numbers: dict[Hashable, int] = {}
            was, now = ([numbers.setdefault(key(x), len(numbers)) for x in s] for s in (gone, come))
            for a, b, size in LCSseq.opcodes(was, now).as_matching_blocks():
                pairs.update(zip(gone[a : a + size], come[b : b + size], strict=True))


def unrivalled(pairs: Sequence[tuple[T, T]]) -> dict[T, T]:
    uses = Counter(end for pair in pairs for end in pair)
    return {old: new for old, new in pairs if uses[old] == uses[new] == 1}
