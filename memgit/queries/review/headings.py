"""Which section of a file is which after a change."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Iterable

from memgit.queries.review.rewording import carries_on, paired_entries
from memgit.queries.review.sections import Section, hunks, join, join_repeats, unique, unrivalled

_FEWEST_SHARED = 30  # characters; records in one form share a line or two by chance
_MOST_SIBLINGS = 300  # comparing their words is quadratic
_NUMBER = re.compile(r"\d{1,3}(?:(?:\.\d{1,2})+\.?|[.)]) +")
_WORD = re.compile(r"[^\W\d_]+")
_Pair = tuple[Section, Section]


def paired_sections(olds: list[Section], news: list[Section]) -> dict[Section, Section]:
    """The surest evidence first. Each new pair lets the sections inside it be compared."""
    found = _Pairing(olds, news)
    pairs, place = found.pairs, found.place
    steps: list[Callable[[], None]] = [
        lambda: join(pairs, unique(olds, news, place)),
        lambda: found.join(p for p in found.by_body if p[0].title == p[1].title),
        lambda: join_repeats(olds, news, pairs, lambda s: (place(s), *_body(s))),
        lambda: found.join(unique(olds, news, found.unnumbered).items()),
        lambda: found.join(found.by_body),
        lambda: join_repeats(olds, news, pairs, place),
        lambda: found.join_in_hunks(found.is_reworded),
        lambda: found.join(found.titles()),
        lambda: found.join(found.by_children()),
        lambda: found.join_in_hunks(found.is_namesake),
        lambda: found.join(found.one_for_one()),
    ]
    position = 0
    while position < len(steps):
        known = len(pairs)
        steps[position]()
        position = 0 if len(pairs) > known else position + 1
    return pairs


class _Pairing:
    def __init__(self, olds: list[Section], news: list[Section]) -> None:
        self._olds, self._news = olds, news
        self.pairs = {olds[0]: news[0]}
        self._namesakes = unique(olds, news, lambda section: section.title)
        self._surplus = Counter(section.title for section in news)
        self._surplus.subtract(section.title for section in olds)
        shapes = [Counter(map(_words, side)) for side in (olds, news)]
        self._series = {shape for counts in shapes for shape in counts if counts[shape] > 1}
        self._sizes: Counter[Section] = Counter()
        for section in (*olds, *news):
            self._sizes.update(dict.fromkeys(section.lineage, sum(map(len, _body(section)))))
        self._shared = _shared_text(olds, news)
        self.by_body = [
            pair
            for pair, size in self._shared.items()
            if 2 * size > max(self._sizes[section] for section in pair)
            if pair[0].title == pair[1].title or not self._is_subdivided(*pair)
        ]

    def _is_subdivided(self, old: Section, new: Section) -> bool:
        """Whether one heading came or went between the other and its text."""
        above = [(old, s) for s in new.lineage[:-1] if self._surplus[s.title] > 0]
        above += ((s, new) for s in old.lineage[:-1] if self._surplus[s.title] < 0)
        return any(_is_near(*pair) for pair in above)

    def place(self, section: Section) -> tuple[Section | None, str]:
        return section.parent and self.pairs.get(section.parent, section.parent), section.title

    def unnumbered(self, section: Section) -> tuple[Section | None, str]:
        parent, title = self.place(section)
        return parent, title[number.end() :] if (number := _NUMBER.match(title)) else title

    def one_for_one(self) -> Iterable[_Pair]:
        """A section that alone took the place of one, and carries some of its text on."""
        for _, gone, come in hunks(self._olds, self._news, self.pairs):
            if len(gone) == len(come) == 1:
                old, new = gone[0], come[0]
                is_in_place = self.place(old)[0] is new.parent and not _count_apart(old, new)
                if is_in_place and carries_on(old.body, new.body):
                    yield old, new

    def join(self, candidates: Iterable[_Pair]) -> None:
        """A heading that still stands in the file did not become another."""
        fitting = [
            (old, new)
            for old, new in candidates
            if old.title == new.title or self._surplus[old.title] < 0 < self._surplus[new.title]
        ]
        join(self.pairs, unrivalled(fitting))

    def join_in_hunks(self, fits: Callable[[Section, Section], bool]) -> None:
        self.join(
            (old, new)
            for _, gone, come in hunks(self._olds, self._news, self.pairs)
            if len(gone) + len(come) <= _MOST_SIBLINGS
            for old in gone
            for new in come
            if fits(old, new)
        )

    def is_reworded(self, old: Section, new: Section) -> bool:
        was, now = _words(old), _words(new)
        is_near = _is_near(old, new) and self._series.isdisjoint((was, now))
        # One word of a long heading may be there by chance, unless both open with it.
        is_near &= 2 * len(was & now) >= len(was | now) or _opening(old) == _opening(new)
        is_intact = _body(old) == _body(new) != []
        if self.place(old)[0] is not new.parent:
            return is_near and is_intact
        shares_words = 2 * len(was & now) >= min(len(was), len(now)) > 0
        return is_near or is_intact or (shares_words and (old, new) in self._shared)

    def is_namesake(self, old: Section, new: Section) -> bool:
        """Not `Tests` of one record and `Tests` of another."""
        if self._namesakes.get(old) is not new:
            return False
        has_text = old.body or new.body
        if has_text and not paired_entries(old.body, new.body, set(), is_same_place=True):
            return False
        is_adrift = old.parent not in self.pairs and new.parent not in self.pairs.values()
        return is_adrift or len(old.lineage) != len(new.lineage)

    def titles(self) -> Iterable[_Pair]:
        """The one heading over all others, unless it may have become one of them."""
        olds, news = self._olds, self._news
        for old, new in unique(olds, news, lambda section: len(section.lineage) == 1).items():
            rivals = [(old, s) for s in news[2:] if self._surplus[s.title] > 0]
            rivals += ((s, new) for s in olds[2:] if self._surplus[s.title] < 0)
            is_title = min(len(olds), len(news)) > 2 or _words(old) & _words(new)
            if is_title and not any(_is_near(*pair) for pair in rivals):
                yield old, new

    def by_children(self) -> Iterable[_Pair]:
        """Headings with a word in common and no other figure, over mostly the same headings."""
        sizes = Counter(section.parent for section in (*self._olds, *self._news))
        shared = Counter((old.parent, new.parent) for old, new in self._namesakes.items())
        return (
            (old, new)
            for (old, new), count in shared.items()
            if old and new and 2 * count > max(sizes[old], sizes[new], 2)
            if _words(old) & _words(new) and not _count_apart(old, new)
        )


def _shared_text(olds: list[Section], news: list[Section]) -> dict[_Pair, int]:
    """How many characters two sections have in common, with those inside them."""
    around = {unit: section.lineage for section in (*olds, *news) for unit in section.body}
    before, after = ([unit for section in side for unit in section.body] for side in (olds, news))
    shared: Counter[_Pair] = Counter()
    for old, new in unique(before, after, lambda unit: unit.text).items():
        for pair in zip(reversed(around[old]), reversed(around[new]), strict=False):
            shared[pair] += len(old.text)
    return {pair: size for pair, size in shared.items() if size >= _FEWEST_SHARED}


def _body(section: Section) -> list[str]:
    return [unit.text for unit in section.body]


def _words(section: Section) -> frozenset[str]:
    return frozenset(_WORD.findall(section.title.lower()))


def _opening(section: Section) -> list[str]:
    return _WORD.findall(section.title.lower())[:1]


def _is_near(old: Section, new: Section) -> bool:
    """One heading has all the words of the other. `Step 1` is not `Step 2: Paint`."""
    was, now = _words(old), _words(new)
    return (was <= now or now <= was) and len(was & now) > _count_apart(old, new)


def _count_apart(old: Section, new: Section) -> bool:
    was, now = (re.findall(r"\d+", section.title) for section in (old, new))
    return bool(was and now) and was != now
