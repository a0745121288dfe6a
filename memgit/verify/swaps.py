"""Figures that are all in the source, but not beside the subjects that they have there."""

import re
from itertools import combinations
from typing import NamedTuple

from memgit.text.words import STOPWORDS, stem, tokens
from memgit.verify.figures import Figure, figures_in

_BREAK = re.compile(r"[;|—·，；。、]|[,.](?!\S)|\s[-–/+]\s|\b(?:and|but|vs)\b|\s(?=\w+=)")
_BULLET = re.compile(r"\n(?=\s*(?:[-*+#|]|\d+[.)]\s|\n))")
_DIRECTIONS = ("from", "to", "of")
_REACH = 200
# How near a word is to a figure: in its clause, or elsewhere in its entry. Both fall with distance.
_IN_CLAUSE = 1.0
_IN_ENTRY = 0.2
_CLEARLY_CROSSED = 0.3
_BENEFIT_OF_DOUBT = 1.5


class _Placed(NamedTuple):
    figure: Figure
    entry: str
    near: dict[str, float]

    @property
    def clause(self) -> set[str]:
        return {word for word, near in self.near.items() if near > _IN_ENTRY and word[0].isalpha()}


def misplaced_figures(text: str, quotes: str, context: str) -> str | None:
    """What is out of place, in a sentence."""
    quoted, around = _placed(quotes), _placed(context)
    ours = []
    for one in _placed(text):
        same = [other for other in (*quoted, *around) if one.figure.is_spelling_of(other.figure)]
        if same:
            ours.append((one, same))
    for (one, its_own), (other, others_own) in combinations(ours, 2):
        if _are_alike(one, other) and all(
            _agreement(one, other, first, second) < -_CLEARLY_CROSSED
            for first, second in _likeliest(its_own, others_own)
        ):
            return f"`{one.figure.text}` and `{other.figure.text}` have changed places"
    for one, its_own in ours:
        if all(own.clause and own.clause.isdisjoint(one.clause) for own in its_own):
            for rival in quoted:
                is_beside = any(rival.entry == own.entry for own in its_own)
                is_told = any(rival in same for _, same in ours)
                is_alike = one.figure.kind and rival.figure.kind == one.figure.kind
                if is_beside and is_alike and not is_told and one.clause & rival.clause:
                    return f"`{one.figure.text}` stands where the source has `{rival.figure.text}`"
    return None


def _are_alike(one: _Placed, other: _Placed) -> bool:
    """Nobody puts a count for a percentage, or for the number of a pull request."""
    kinds = {one.figure.kind, other.figure.kind}
    signs = {each.entry.endswith("#", 0, each.figure.start) for each in (one, other)}
    return len(signs) == 1 and (len(kinds) == 1 or kinds in ({"", "money"}, {"", "time"}))


def _likeliest(firsts: list[_Placed], seconds: list[_Placed]) -> list[tuple[_Placed, _Placed]]:
    """The places that a writer may have read two figures at: in one entry, if any holds both."""
    pairs = [(first, second) for first in firsts for second in seconds]
    return [(first, second) for first, second in pairs if first.entry == second.entry] or pairs


def _agreement(one: _Placed, other: _Placed, first: _Placed, second: _Placed) -> float:
    """Above 0 where the words that lean to one of our figures lean to it in the source too."""
    between = first.entry[first.figure.end : second.figure.start]
    between = between or first.entry[second.figure.end : first.figure.start]
    if first.entry == second.entry and between.strip() == "/":
        return 0  # `buys / sells: 9 / 4` has its subjects elsewhere
    total = 0.0
    for word in (one.near | other.near).keys() & (first.near | second.near).keys():
        here, there = first.near.get(word, 0), second.near.get(word, 0)
        vote = (one.near.get(word, 0) - other.near.get(word, 0)) * (here - there) / max(here, there)
        total += vote * _BENEFIT_OF_DOUBT if vote > 0 else vote
    return total


def _placed(text: str) -> list[_Placed]:
    placed = []
    for entry in _BULLET.split(text):
        entry = " ".join(entry.split()).removeprefix("- ")
        figures = [figure for figure in figures_in(entry) if not figure.is_plain_word]
        for figure in figures:
            before = _nearness(entry[max(0, figure.start - _REACH) : figure.start], -1)
            after = _nearness(entry[figure.end : figure.end + _REACH], 1)
            near = {word: max(before.get(word, 0), after.get(word, 0)) for word in before | after}
            placed.append(_Placed(figure, entry, near))
    return placed


def _nearness(text: str, side: int) -> dict[str, float]:
    near: dict[str, float] = {}
    distance, weight = 0, _IN_CLAUSE
    for clause in _BREAK.split(re.sub("→|->", " to ", text))[::side]:
        for word in tokens(clause)[::side]:
            if word in _DIRECTIONS and not distance:
                near.setdefault(f"{side}{word}", weight)
            if word not in STOPWORDS:
                distance += 1
                if not word.replace(".", "").isdigit():
                    near.setdefault(stem(word), weight * (1 + 1 / distance) / 2)
        weight = _IN_ENTRY
    return near
