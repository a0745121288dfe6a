"""Figures and names that are all in the source, but not beside the subjects that they have there.

Two of them have changed places if the text would fit its source clearly better the other way round.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import combinations, groupby
from typing import NamedTuple

from memgit.verify.dictionary import is_common
from memgit.verify.figures import MOMENTS, Figure
from memgit.verify.places import Nearness, Place, places_in
from memgit.verify.reading import found_in

_TIMES = re.compile(r"\d[x×]")
_BY_NAME = re.compile(r"\bby (?:the )?[`A-Z]")
_MARK = re.compile(r"(?:#|\b[A-Z]+-)$")
# Keeps a gain small where neither place fits well.
_DOUBT = 0.5
# What a place in the section counts for, when the quote has one too.
_UNQUOTED = 0.5
# By how much the wrong places must fit better than the right ones.
_CLEARLY_BETTER = 0.15
_RIVAL_BETTER = 0.4
_COUNT_BETTER = 0.6
# Among more than this some pair always fits better by chance, so there both figures must gain.
_MANY_FIGURES = 10


class _Traced(NamedTuple):
    """A figure or name of the text, and where the source has it."""

    ours: Place
    near: Nearness
    cited: list[Place]
    quoted: list[Nearness]
    anywhere: list[Nearness]

    def gain(self, other: str, places: Sequence[Nearness]) -> float:
        """How much better the places of the key `other` would fit here, from -1 to 1."""
        pair = (self.ours.item.key, other)
        near = [(word, weight) for word, weight in self.near.items() if word[0] not in pair]
        theirs, own = (
            max(sum(weight * place.get(word, 0) for word, weight in near) for place in each)
            for each in (places, self.anywhere)
        )
        return (theirs - own) / (theirs + own + _DOUBT)


def misplaced(text: str, quotes: str, context: Sequence[str]) -> str | None:
    """What is out of place, in a sentence."""
    written, quoted, around = [*places_in(text)], [*places_in(quotes)], found_in(context, places_in)
    shared = {place.item.key for place in written} & {place.item.key for place in quoted + around}
    traced = list(_traced(written, quoted, around, shared))
    is_long = sum(bool(each.ours.item.figure) for each in traced) > _MANY_FIGURES
    for _, in_entry in groupby(traced, lambda each: each.ours.entry):
        for first, second in combinations(in_entry, 2):
            if _are_alike(first.ours, second.ours) and _are_crossed(first, second, is_long):
                return f"`{_spelt(first.ours)}` and `{_spelt(second.ours)}` have changed places"
    told = {(place.entry, place.at) for each in traced for place in each.cited}
    for rival in quoted:
        if rival.item.figure and (rival.entry, rival.at) not in told:
            places = [rival.nearness(shared)]
            if one := next((each for each in traced if _stands_for(each, rival, places)), None):
                return f"`{_spelt(one.ours)}` stands where the source has `{_spelt(rival)}`"
    return None


def _traced(
    written: list[Place], quoted: list[Place], around: list[Place], shared: set[str]
) -> Iterator[_Traced]:
    quoted, around = (
        [p for p in each if p.item.figure or p.item.name] for each in (quoted, around)
    )
    for ours in written:
        figure = ours.item.figure
        is_opener = not ours.at and ours.item.name.istitle() and is_common([ours.item.name.lower()])
        if is_opener or not (figure or ours.item.name):
            continue
        cited, beside = ([p for p in each if _is_same(ours, p)] for each in (quoted, around))
        # An "as of" day comes from a log's name, which stands beside no subject.
        if cited or (beside and figure and figure.kind not in MOMENTS):
            near, far = ([place.nearness(shared) for place in each] for each in (cited, beside))
            if near:
                far = [{word: _UNQUOTED * weight for word, weight in at.items()} for at in far]
            yield _Traced(ours, ours.nearness(shared), cited, near or far, near + far)


def _is_same(ours: Place, theirs: Place) -> bool:
    if ours.item.figure and theirs.item.figure:
        return ours.item.figure.is_spelling_of(theirs.item.figure)
    return ours.item.key == theirs.item.key


def _spelt(place: Place) -> str:
    return place.item.figure.text if place.item.figure else place.item.name


def _mark(entry: str, figure: Figure) -> str:
    """`#` or `ISS-`, for a figure that numbers a thing."""
    found = _MARK.search(entry[max(0, figure.start - 12) : figure.start])
    return found[0] if found else ""


def _are_alike(first: Place, second: Place) -> bool:
    """Nobody puts a count for a percentage, or for the number of a pull request."""
    one, other = first.item.figure, second.item.figure
    if not (one and other):
        between = first.items[first.at + 1 : second.at]
        return not (one or other) and any(item.key and not item.name for item in between)
    if first.entry[one.end : other.start] in ("–", "–#", "-#"):
        return False  # the ends of a range
    kinds = {one.kind, other.kind}
    is_mixed = kinds in ({"", "money"}, {"", "time"})
    is_of_a_kind = len(kinds) == 1 or (is_mixed and not _TIMES.search(f"{one.text} {other.text}"))
    return is_of_a_kind and _mark(first.entry, one) == _mark(first.entry, other)


def _are_crossed(first: _Traced, second: _Traced, is_long: bool) -> bool:
    if any(_are_listed(one, other) for one in first.cited for other in second.cited):
        return False
    if any(first.ours.entry in place.entry for place in first.cited):
        return False  # a copy
    if not first.ours.item.figure and _is_passive(first.ours) != all(map(_is_passive, first.cited)):
        return False
    gains = [
        one.gain(other.ours.item.key, other.quoted)
        for one, other in ((first, second), (second, first))
    ]
    must_both_gain = is_long or not first.ours.item.figure
    return (min(gains) if must_both_gain else sum(gains)) > _CLEARLY_BETTER


def _is_passive(name: Place) -> bool:
    """A passive turns two names round and keeps their parts."""
    return bool(_BY_NAME.search(name.entry))


def _are_listed(one: Place, other: Place) -> bool:
    """`buys / sells: 9 / 4` has its subjects elsewhere."""
    first, second = (place.item.figure for place in sorted((one, other), key=lambda p: p.at))
    if not (first and second and one.entry == other.entry):
        return False
    return one.entry[first.end : second.start] == " / "


def _stands_for(one: _Traced, rival: Place, places: list[Nearness]) -> bool:
    """Whether the quote has, in this figure's place, another that the text leaves out."""
    ours, theirs = one.ours.item.figure, rival.item.figure
    if not (ours and theirs) or ours.kind in MOMENTS or ours.kind != theirs.kind:
        return False
    if not ours.kind:
        # Counts stand close together, so only one that no quote holds is in doubt.
        is_doubtful = not (one.cited or _mark(one.ours.entry, ours) or _mark(rival.entry, theirs))
        return is_doubtful and one.gain(rival.item.key, places) > _COUNT_BETTER
    alike = [own for own in one.cited if own.item.figure and own.item.figure.kind == ours.kind]
    # Two spans of time in one line are often an age and its limit, which share their subject.
    is_beside = ours.kind != "time" and any(rival.entry == own.entry for own in alike)
    return (not alike or is_beside) and one.gain(rival.item.key, places) > _RIVAL_BETTER
