"""Which section of a file is which after a change."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import TypeVar

from rapidfuzz.distance import LCSseq

from memgit.diff.sides import longest_in_order
from memgit.diff.units import Unit

_MOST_COMPARISONS = 100_000_000  # a bit of memory each
_FEWEST_SHARED = 30  # characters; records in one form share a line or two by chance
_MOST_SIBLINGS = 300  # comparing their words is quadratic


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
            latest[(*unit.section, unit.text)] = found[-1]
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
    fixed, taken = in_order(olds, pairs), set(pairs.values())
    anchors = set(fixed.values())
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


def paired_sections(olds: list[Section], news: list[Section]) -> dict[Section, Section]:
    """The surest evidence first. Each new pair lets the sections inside it be compared."""
    pairs = {olds[0]: news[0]}
    for old, new in unique(olds, news, lambda section: len(section.lineage) == 1).items():
        if (_has_title(olds) and _has_title(news)) or _words(old) & _words(new):
            pairs[old] = new
    namesakes, by_body = unique(olds, news, lambda section: section.title), _by_body(olds, news)
    shapes = [Counter(map(_words, side)) for side in (olds, news)]
    series = {shape for counts in shapes for shape in counts if counts[shape] > 1}

    def place(section: Section) -> tuple[Section | None, str]:
        return section.parent and pairs.get(section.parent, section.parent), section.title

    def is_reworded(old: Section, new: Section) -> bool:
        is_alone = series.isdisjoint((_words(old), _words(new)))
        was, now = ([unit.text for unit in section.body] for section in (old, new))
        is_alike = (is_alone and _is_near(old, new)) or was == now != []
        return place(old)[0] is new.parent and is_alike

    def is_namesake(old: Section, new: Section) -> bool:
        """Not `Tests` of one record and `Tests` of another."""
        is_adrift = old.parent not in pairs and new.parent not in pairs.values()
        is_level = len(old.lineage) == len(new.lineage)
        return namesakes.get(old) is new and (is_adrift or not is_level)

    steps: list[Callable[[], None]] = [
        lambda: join(pairs, unique(olds, news, place)),
        lambda: join(pairs, {o: n for o, n in by_body.items() if o.title == n.title}),
        lambda: join_repeats(olds, news, pairs, lambda s: (place(s), *(u.text for u in s.body))),
        lambda: join(pairs, by_body),
        lambda: join_repeats(olds, news, pairs, place),
        lambda: _join_in_hunks(olds, news, pairs, is_reworded),
        lambda: join(pairs, _by_children(olds, news, namesakes)),
        lambda: _join_in_hunks(olds, news, pairs, is_namesake),
    ]
    position = 0
    while position < len(steps):
        known = len(pairs)
        steps[position]()
        position = 0 if len(pairs) > known else position + 1
    return pairs


def _join_in_hunks(
    olds: list[Section],
    news: list[Section],
    pairs: dict[Section, Section],
    fits: Callable[[Section, Section], bool],
) -> None:
    for _, gone, come in list(hunks(olds, news, pairs)):
        if len(gone) + len(come) <= _MOST_SIBLINGS:
            pairs.update(unrivalled([(o, n) for o in gone for n in come if fits(o, n)]))


def unrivalled(pairs: Sequence[tuple[T, T]]) -> dict[T, T]:
    uses = Counter(end for pair in pairs for end in pair)
    return {old: new for old, new in pairs if uses[old] == uses[new] == 1}


def _has_title(sections: list[Section]) -> bool:
    """Whether the first heading opens the file, and holds other sections."""
    return len(sections) > 2 and not any(unit.is_body for unit in sections[0].body)


def _by_body(olds: list[Section], news: list[Section]) -> dict[Section, Section]:
    """Sections that share most of their text, with that of the sections inside them."""
    around = {unit: section.lineage for section in (*olds, *news) for unit in section.body}
    sizes: Counter[Section] = Counter()
    for unit, sections in around.items():
        sizes.update(dict.fromkeys(sections, len(unit.text)))
    before, after = ([unit for section in side for unit in section.body] for side in (olds, news))
    shared: Counter[tuple[Section, Section]] = Counter()
    for old, new in unique(before, after, lambda unit: unit.text).items():
        for pair in zip(reversed(around[old]), reversed(around[new]), strict=False):
            shared[pair] += len(old.text)
    return unrivalled(
        [
            (was, now)
            for (was, now), size in shared.items()
            if size >= _FEWEST_SHARED and 2 * size > max(sizes[was], sizes[now])
        ]
    )


def _by_children(
    olds: list[Section], news: list[Section], pairs: Mapping[Section, Section]
) -> dict[Section, Section]:
    """Headings with a word in common and no other figure, over mostly the same headings."""
    sizes = Counter(section.parent for section in (*olds, *news))
    shared = Counter((old.parent, new.parent) for old, new in pairs.items())
    return {
        old: new
        for (old, new), count in shared.items()
        if old and new and 2 * count > max(sizes[old], sizes[new], 2)
        if _words(old) & _words(new) and not _count_apart(old, new)
    }


def _words(section: Section) -> frozenset[str]:
    return frozenset(re.findall(r"[^\W\d_]+", section.title.lower()))


def _is_near(old: Section, new: Section) -> bool:
    """One heading has all the words of the other. `Step 1` is not `Step 2: Paint`."""
    was, now = _words(old), _words(new)
    return (was <= now or now <= was) and len(was & now) > _count_apart(old, new)


def _count_apart(old: Section, new: Section) -> bool:
    was, now = (re.findall(r"\d+", section.title) for section in (old, new))
    return bool(was and now) and was != now
