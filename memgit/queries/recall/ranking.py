"""Ranking by four signals: keywords, the place that holds an entry, links and recency.

Keywords are scored by BM25. A word that very many entries hold adds to a score, but fetches no
entry by itself unless nothing else matches.
"""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping, Sequence
from datetime import date
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from memgit import judge
from memgit.queries.recall.by_path import CitedFile, citing
from memgit.queries.recall.index import Index, Row
from memgit.store.layout import LIVE, Role
from memgit.text.labels import is_lead_in
from memgit.text.words import terms

_K1, _B = 1.2, 0.5
_PLACE = 0.5  # what a term in a heading or a file's name is worth, against one in the text
_ON_TOPIC = 1.25  # the place alone answers to the whole query
_LEAD_IN = 0.7  # a line that only announces the next
_PHRASE = 0.15
_RECENCY, _HALF_LIFE = 0.2, 30
_BACKLINK, _LINKED = 0.04, 0.15
# Curated memory outranks the logs that it was drawn from.
_WEIGHTS = {Role.INDEX.value: 0.85, Role.LOG.value: 0.65, Role.SESSION.value: 0.75}
_RETIRED = 0.5
_POOL = 200
_COMMON = 2000
_LEADERS = 3
_COMPARED = 12
_MOST_TERMS = 64


class Result(NamedTuple):
    text: str
    path: str
    line: int
    score: float
    heading: str
    mark: str | None = None
    """`stale`, `expired` or `contradicted`."""
    reason: str | None = None

    def __str__(self) -> str:
        warning = f"[{self.mark}: {self.reason}] " if self.mark else ""
        return f"{self.path}:{self.line}: {warning}{self.text}"


class _Scored(NamedTuple):
    row: Row
    score: float
    day: int


def _keywords(row: Row, query: Sequence[str], rarity: Mapping[str, float], usual: float) -> float:
    """BM25 over the text and its place, and a little for words that stand together as asked."""
    words, place = row.words.split(), row.place.split()
    damping = _K1 * (1 - _B + _B * len(words) / usual)
    score = 0.0
    for term, weight in rarity.items():
        count = words.count(term)
        in_text = count * (_K1 + 1) / (count + damping)
        score += weight * (in_text + (term in place) * _PLACE / (1 + in_text))
    if all(term in place for term in rarity):
        score *= _ON_TOPIC
    if is_lead_in(row.text):
        score *= _LEAD_IN
    pairs = list(pairwise(query))
    together = sum(f" {one} {two} " in f" {row.words} " for one, two in pairs)
    return score * (1 + _PHRASE * together / max(1, len(pairs)))


def _day(row: Row, today: int) -> int:
    """The latest day that the entry names, deadlines aside; 0 if it names none."""
    return max((day for day in map(int, row.days.split()) if day <= today + 1), default=0)


def _standing(row: Row, day: int, today: int) -> float:
    freshness = 0.5 ** (max(0, today - day) / _HALF_LIFE) if day else 0.5
    weight = _RETIRED if row.live_until < today else _WEIGHTS.get(row.role, 1.0)
    return weight * (1 + _RECENCY * freshness)


def _in_order(found: list[_Scored]) -> list[_Scored]:
    return sorted(found, key=lambda s: (s.score, s.day, s.row.path, s.row.line), reverse=True)


def _with_links(index: Index, found: list[_Scored], live_on: int, today: int) -> list[_Scored]:
    """Favour files that many link, and bring in those that the best matches link."""
    linked: dict[str, float] = {}
    for leader in _in_order(found)[:_LEADERS]:
        for name in leader.row.links.splitlines()[:10]:
            for path in index.files_named(name)[:1]:
                linked.setdefault(path, leader.score)
    backlinks = cache(index.backlinks)
    boosted = []
    for one in found:
        boost = _BACKLINK * math.log2(1 + backlinks(one.row.path)) + _LINKED * (
            one.row.path in linked
        )
        boosted.append(one._replace(score=one.score * (1 + boost)))
    for path in sorted(linked.keys() - {one.row.path for one in found}):
        if (row := index.opening(path, live_on)) and row.role != Role.LOG.value:
            boosted.append(_Scored(row, linked[path] * 2 * _LINKED, _day(row, today)))
    return _in_order(boosted)


def _overrules(one: _Scored, other: _Scored, today: int) -> bool:
    """Whether `one` is the later word on the fact that the log entry `other` states."""
    if other.row.role != Role.LOG.value or one.row.live_until < today:
        return False
    if one.row.role == Role.LOG.value:
        later = (one.day, one.row.line) > (other.day, other.row.line)
    else:
        later = Role(one.row.role) in LIVE and one.day >= other.day
    return later and judge.relate(other.row.text, one.row.text).kind == "update"


def _current_first(found: list[_Scored], today: int) -> list[_Scored]:
    """A log keeps a value after it has changed. The later value takes its rank."""
    top = found[:_COMPARED]
    for high in range(len(top)):
        for low in range(high + 1, len(top)):
            if _overrules(top[low], top[high], today):
                top[high], top[low] = (
                    top[low]._replace(score=top[high].score),
                    top[high]._replace(score=top[low].score),
                )
    return top + found[_COMPARED:]


def _once_each(found: Sequence[_Scored]) -> Iterator[_Scored]:
    """Without the log lines that only repeat a better result."""
    shown: list[str] = []
    for one in found:
        text = one.row.text
        if one.row.role == Role.LOG.value and any(
            judge.relate(earlier, text)[:2] == ("same", True) for earlier in shown[:_COMPARED]
        ):
            continue
        shown.append(text)
        yield one


def ranked(
    index: Index, query: str, today: date, wanted: float, *, everything: bool
) -> Iterator[Result]:
    """The entries that match, best first. `wanted` is how many the caller may read."""
    asked = terms(query)[:_MOST_TERMS]
    if len(asked) == 1 and len(asked[0]) == 1 and not asked[0].isascii():
        asked = index.pairs_with(asked[0])
    size, now = index.size(), today.toordinal()
    counts = {term: count for term in asked if (count := index.frequency(term))}
    if not counts:
        return
    rarity = {term: math.log(1 + (size - n + 0.5) / (n + 0.5)) for term, n in counts.items()}
    live_on = 0 if everything else now
    pool = int(max(_POOL, min(2 * wanted, size)))
    # A word that thousands of entries hold still scores, but is no reason to fetch one.
    telling = [term for term, n in counts.items() if n <= max(_COMMON, pool, size / 10)]
    rows = index.matching(telling, live_on, pool) if telling else []
    rows = rows or index.matching(list(counts), live_on, pool)
    usual = max(1.0, sum(row.words.count(" ") + 1 for row in rows) / max(1, len(rows)))
    found = []
    for row in rows:
        day = _day(row, now)
        score = _keywords(row, asked, rarity, usual) * _standing(row, day, now)
        found.append(_Scored(row, score, day))
    best = _current_first(_with_links(index, found, live_on, now), now)
    yield from _results(best)


def about_file(
    index: Index, file: CitedFile, query: str, today: date, *, everything: bool
) -> Iterator[Result]:
    """The entries that cite a file, best first. With a query, those that share a word with it."""
    asked, now = set(terms(query)), today.toordinal()
    found = []
    for row, closeness in citing(index, file, 0 if everything else now):
        shared = len(asked.intersection(f"{row.words} {row.place}".split())) if asked else 1
        if shared:
            day = _day(row, now)
            found.append(_Scored(row, closeness * shared * _standing(row, day, now), day))
    return _results(_in_order(found))


def _results(found: Sequence[_Scored]) -> Iterator[Result]:
    for row, score, _ in _once_each(found):
        yield Result(row.text, row.path, row.line, round(score, 3), row.heading)
