"""Figures that are all in the source, but not beside the subjects that they have there."""

import re
from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

from memgit.text.words import STOPWORDS, stem, tokens
from memgit.verify.figures import (
    MOMENTS,
    Figure,
    clocks_in,
    days_as_figures,
    figures_in,
    glued_figures,
)
from memgit.verify.reading import found_in

_BREAK = re.compile(
    r"[;|—·，；。、]|[,.](?!\S)|\s[-–/+]\s|\b(?:and|but|vs|while|with|then)\b|\s(?=\w+=)"
)
_BULLET = re.compile(r"\n(?=[-*+#|]|\d+[.)]\s|\s*\n)")
_ARROW = re.compile("→|->")
_SLASH_BEFORE, _SLASH_AFTER = re.compile(r"(?<=\d)/$"), re.compile(r"^/(?=\d)")
_NAME = re.compile(r"\b[A-Z][A-Za-z]+|(?<=#)\d+")
_COUNTED = re.compile(r"\+?[ -]([A-Za-z]+)")
_TIMES = re.compile(r"\d[x×]")
_DIRECTIONS = ("from", "to", "of", "was")
_REACH = 200
# What a word says of a figure's subject. Each weight falls with the distance between them.
_IN_CLAUSE = 1.0
_BEFORE_NEXT_FIGURE = 0.5
_IN_ENTRY = 0.3
_DIRECTION = 1.5
_NAME_TIMES = 1.6
_FAR = 0.2  # the share of its weight that a word keeps at any distance
# By how much the wrong places must fit better than the right ones.
_CLEARLY_BETTER = 0.4
# Among more than this some pair always fits better by chance, so there both figures must gain.
_MANY_FIGURES = 10


class _Placed(NamedTuple):
    figure: Figure
    entry: str
    near: dict[str, float]

    @property
    def mark(self) -> str:
        """`#` or `ISS-`, for a figure that numbers a thing."""
        found = re.search(r"(?:#|\b[A-Z]+-)$", self.entry[: self.figure.start][-12:])
        return found[0] if found else ""

    def fit(self, places: Sequence["_Placed"]) -> float:
        """How like ours the surroundings are, at the likeliest of these places."""
        return max(
            sum(near * place.near.get(word, 0) for word, near in self.near.items())
            for place in places
        )


class _Traced(NamedTuple):
    """A figure of the text, and where the source has it."""

    ours: _Placed
    anywhere: list[_Placed]
    quoted: list[_Placed]
    is_cited: bool

    def gain(self, places: Sequence[_Placed]) -> float:
        """How much better another figure's places would fit here than its own."""
        return self.ours.fit(places) - self.ours.fit(self.anywhere)


def misplaced_figures(text: str, quotes: str, context: Sequence[str]) -> str | None:
    """What is out of place, in a sentence."""
    quoted, around = _placed(quotes), found_in(context, _placed)
    traced = []
    for one in _placed(text):
        cited, beside = (
            [other for other in places if one.figure.is_spelling_of(other.figure)]
            for places in (quoted, around)
        )
        # An "as of" day comes from a log's name, which stands beside no subject.
        if cited or (beside and one.figure.kind not in MOMENTS):
            traced.append(_Traced(one, cited + beside, cited or beside, bool(cited)))
    is_long = len(traced) > _MANY_FIGURES
    for first, second in combinations(traced, 2):
        if _are_alike(first.ours, second.ours) and _are_crossed(first, second, is_long):
            return f"`{first.ours.figure.text}` and `{second.ours.figure.text}` have changed places"
    untold = [place for place in quoted if not any(place in each.anywhere for each in traced)]
    for each in traced:
        if rival := next((place for place in untold if _stands_for(each, place)), None):
            return f"`{each.ours.figure.text}` stands where the source has `{rival.figure.text}`"
    return None


def _are_alike(one: _Placed, other: _Placed) -> bool:
    """Nobody puts a count for a percentage, or for the number of a pull request."""
    kinds = {one.figure.kind, other.figure.kind}
    is_mixed = kinds in ({"", "money"}, {"", "time"}) and not _TIMES.search(
        one.figure.text + " " + other.figure.text
    )
    return one.entry == other.entry and one.mark == other.mark and (len(kinds) == 1 or is_mixed)


def _are_crossed(first: _Traced, second: _Traced, is_long: bool) -> bool:
    if any(_are_listed(one, other) for one in first.quoted for other in second.quoted):
        return False
    if first.ours.entry[first.ours.figure.end : second.ours.figure.start] in ("–", "–#", "-#"):
        return False  # the ends of a range
    gains = first.gain(second.quoted), second.gain(first.quoted)
    least = _CLEARLY_BETTER if is_long else -sum(gains) / 2
    return sum(gains) > _CLEARLY_BETTER and min(gains) > least


def _are_listed(one: _Placed, other: _Placed) -> bool:
    """`buys / sells: 9 / 4` has its subjects elsewhere."""
    first, second = sorted((one.figure, other.figure), key=lambda figure: figure.start)
    return one.entry == other.entry and one.entry[first.end : second.start] == " / "


def _stands_for(one: _Traced, rival: _Placed) -> bool:
    kind = one.ours.figure.kind
    if kind in MOMENTS or kind != rival.figure.kind:
        return False
    if not kind:
        # Counts stand close together, so only one that no quote holds is in doubt.
        is_doubtful = not (one.is_cited or one.ours.mark or rival.mark)
        return is_doubtful and one.gain([rival]) > max(_IN_CLAUSE, one.ours.fit(one.anywhere))
    is_beside = any(rival.entry == own.entry for own in one.quoted)
    is_doubtful = is_beside or all(own.figure.kind != kind for own in one.anywhere)
    return is_doubtful and one.gain([rival]) > max(_CLEARLY_BETTER, one.ours.fit(one.anywhere))


def _placed(text: str) -> list[_Placed]:
    placed = []
    for entry in _BULLET.split(text):
        entry = " ".join(entry.split()).removeprefix("- ")
        figures = [figure for figure in figures_in(entry) if not figure.is_plain_word]
        for figure in (*figures, *clocks_in(entry), *glued_figures(entry), *days_as_figures(entry)):
            before = _SLASH_BEFORE.sub(" of ", entry[max(0, figure.start - _REACH) : figure.start])
            after = _SLASH_AFTER.sub(" of ", entry[figure.end : figure.end + _REACH])
            left, right = _nearness(before, -1), _nearness(after, 1)
            near = {word: max(left.get(word, 0), right.get(word, 0)) for word in left | right}
            if (noun := _COUNTED.match(after)) and noun[1].lower() not in STOPWORDS:
                near[f"+{stem(noun[1].lower())}"] = _DIRECTION
            placed.append(_Placed(figure, entry, near))
    return placed


def _nearness(text: str, side: int) -> dict[str, float]:
    near: dict[str, float] = {}
    names = {name.lower() for name in _NAME.findall(text)}
    distance, weight = 0, _IN_CLAUSE
    for clause in _BREAK.split(_ARROW.sub(" to ", text))[::side]:
        if weight < _IN_CLAUSE and any(map(str.isdigit, clause)):
            weight = _IN_ENTRY
        for word in tokens(clause)[::side]:
            if word in _DIRECTIONS and not distance:
                near.setdefault(f"{side}{word}", weight * _DIRECTION)
            if word not in STOPWORDS:
                distance += 1
                if word in names or not word.replace(".", "").isdigit():
                    telling = _NAME_TIMES if word in names else 1
                    near.setdefault(stem(word), telling * weight * (_FAR + (1 - _FAR) / distance))
        weight = min(weight, _BEFORE_NEXT_FIGURE)
    return near
