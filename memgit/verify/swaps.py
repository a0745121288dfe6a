"""Figures and names that are all in the source, but not beside the subjects that they have there.

Two of them have changed places if the text ties to one what the source ties to the other.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import combinations, groupby, islice, product
from math import sqrt
from typing import NamedTuple

from memgit.verify.dictionary import is_common
from memgit.verify.figures import MOMENTS
from memgit.verify.places import Place, Ties, places_in
from memgit.verify.reading import found_in

_CODE = re.compile(r"`([^`]*)`")
# Between the ends of a range, or the numbers of a list of things, whose order says nothing.
_ONLY_LISTS = re.compile(r"–|(?:(?:[-–/]|,? and |, )(?:#|[A-Z]+-)\d*)+")
_LEAD = re.compile(r"\b([^\W\d]+) [`*]*$")
_BY_NAME = re.compile(r"\bby (?:the )?[`A-Z]")
# A bare numeral may stand for any of these.
_MIXED_KINDS = ({"", "money"}, {"", "time"}, {"", "percent"})
# By how much the disputed ties must outweigh the agreed ones. A rewording often moves one word.
_CROSSED, _FOR_A_RIVAL = 0.9, 0.4
_FAINT, _NEAR, _FIRM = 0.1, 0.75, 0.9
# So many words on each side show that a figure stands where it stood.
_SETTING = 2


class _Traced(NamedTuple):
    """A figure or name of the text, and where the source has it."""

    ours: Place
    ties: Ties
    cited: list[Place]
    sources: list[Ties]


def misplaced(text: str, quotes: str, context: Sequence[str]) -> str | None:
    """What is out of place, in a sentence."""
    text = _CODE.sub(lambda span: "…" if _is_copied(span[1], quotes) else span[0], text)
    written, quoted, around = [*places_in(text)], [*places_in(quotes)], found_in(context, places_in)
    shared = {place.item.key for place in written} & {place.item.key for place in quoted + around}
    traced = list(_traced(written, quoted, around, shared))
    told = {(place.entry, place.at) for each in traced for place in each.cited}
    traced = [each for each in traced if not _is_in_place(each.ours, quoted + around)]
    for _, in_entry in groupby(traced, lambda each: each.ours.entry):
        for first, second in combinations(in_entry, 2):
            if _are_crossed(first, second):
                return f"`{_spelt(first.ours)}` and `{_spelt(second.ours)}` have changed places"
    for rival in quoted:
        if rival.item.figure and (rival.entry, rival.at) not in told:
            ties = rival.ties(shared)
            if one := next((each for each in traced if _stands_for(each, rival, ties)), None):
                return f"`{_spelt(one.ours)}` stands where the source has `{_spelt(rival)}`"
    return None


def _is_copied(code: str, quotes: str) -> bool:
    """Such as a cron schedule. Its figures are tied to each other, and not to the words around."""
    return code in quotes and sum(any(map(str.isdigit, word)) for word in code.split()) > 2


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
        if not cited and any({place.item.key} < _keys(place) <= _keys(ours) for place in beside):
            continue  # it comes with all the words around it, as in an entry that is amended
        # An "as of" day comes from a log's name, which stands beside no subject.
        if cited or (beside and figure and figure.kind not in MOMENTS):
            yield _Traced(ours, ours.ties(shared), cited, [p.ties(shared) for p in cited or beside])


def _is_in_place(ours: Place, sources: list[Place]) -> bool:
    """A row's date has no subject, and what an edit leaves untouched has not moved."""
    figure = ours.item.figure
    if (
        figure
        and figure.kind == "day"
        and re.match(rf"\| ?{re.escape(figure.text)} ?\|", ours.entry)
    ):
        return True
    setting = _setting(ours)
    return any(_setting(place) == setting for place in sources if place.item.key == ours.item.key)


def _setting(place: Place) -> list[list[str]]:
    sides = (reversed(place.items[: place.at]), place.items[place.at + 1 :])
    return [[*islice((item.key for item in side if item.key), _SETTING)] for side in sides]


def _keys(place: Place) -> set[str]:
    return {item.key for item in place.items if item.key}


def _is_same(ours: Place, theirs: Place) -> bool:
    if ours.item.figure and theirs.item.figure:
        return ours.item.figure.is_spelling_of(theirs.item.figure)
    return ours.item.key == theirs.item.key


def _spelt(place: Place) -> str:
    return place.item.figure.text if place.item.figure else place.item.name


def _leaning(one: Ties, other: Ties, *pair: Place) -> Ties:
    """To which of two places each tie belongs: above 0 to the first. A far tie counts for less."""
    keys = (one | other).keys() - {place.item.key for place in pair}
    held = ((key, one.get(key, 0), other.get(key, 0)) for key in sorted(keys))
    return {key: (a - b) / sqrt(max(abs(a), abs(b))) for key, a, b in held if a != b}


def _disputes(ours: Ties, theirs: Ties) -> Ties:
    """How much each tie leans one way here and the other way there. Below 0 the two agree."""
    return {key: -ours[key] * theirs[key] for key in ours if key in theirs}


def _are_alike(one: Place, other: Place) -> bool:
    """Nobody puts a name for a count, or a count for the number of a pull request."""
    first, second = one.item.figure, other.item.figure
    if one.item.key == other.item.key:
        return False
    if not (first and second):
        if one.item.name.isalpha() != other.item.name.isalpha():
            return False  # a value such as `0x1f` is no name
        between = one.items[one.at + 1 : other.at]
        return not (first or second) and any(item.key and not item.name for item in between)
    kinds = {one.item.kind, other.item.kind}
    is_listed = _ONLY_LISTS.fullmatch(one.entry, first.end, second.start)
    may_mix = kinds in _MIXED_KINDS and not (first.text.isalpha() or second.text.isalpha())
    return not is_listed and (len(kinds) == 1 or may_mix)


def _are_crossed(first: _Traced, second: _Traced) -> bool:
    one, other = first.ours, second.ours
    if not _are_alike(one, other) or any(one.entry in place.entry for place in first.cited):
        return False
    is_name = not one.item.figure
    if is_name and _is_passive(one) != all(map(_is_passive, first.cited)):
        return False
    ours = _leaning(first.ties, second.ties, one, other)
    readings = [_disputes(ours, _leaning(*pair)) for pair in product(first.sources, second.sources)]
    # Of a figure that the source has twice the clearest reading counts, and of a name the kindest.
    readings.sort(key=lambda each: sum(each.values()) if is_name else -abs(sum(each.values())))
    disputes = readings[0]
    if is_name and min(disputes.values(), default=0) < -_FIRM:
        return False  # one of them has kept its neighbour
    if max(disputes.values(), default=0) < _NEAR and _keeps_its_lead(first, second):
        return False
    ways = {ours[key] > 0 for key, dispute in disputes.items() if dispute > _FAINT}
    is_plain = len(ways) == 2 and not is_name and min(disputes.values()) > -_FOR_A_RIVAL
    return sum(disputes.values()) > (0 if is_plain else _CROSSED)


def _keeps_its_lead(first: _Traced, second: _Traced) -> bool:
    """Whether one follows the same word as in the source, and neither follows the other's."""
    ours = [_lead(each.ours) for each in (first, second)]
    theirs = [set(map(_lead, each.cited)) - {""} for each in (first, second)]
    is_crossed = ours[0] in theirs[1] or ours[1] in theirs[0]
    return not is_crossed and (ours[0] in theirs[0] or ours[1] in theirs[1])


def _lead(place: Place) -> str:
    """The word just before a figure. In any language it may say "to" or "from"."""
    figure = place.item.figure
    found = figure and _LEAD.search(place.entry, max(0, figure.start - 30), figure.start)
    return found[1].lower() if found else ""


def _is_passive(name: Place) -> bool:
    """A passive turns two names round and keeps their parts."""
    return bool(_BY_NAME.search(name.entry))


def _stands_for(one: _Traced, rival: Place, ties: Ties) -> bool:
    """Whether the quote has, in this figure's place, another that the text leaves out."""
    kind = one.ours.item.kind
    if not one.ours.item.figure or kind in MOMENTS or kind != rival.item.kind:
        return False
    # Counts stand close together, and two spans of time are often an age and its limit.
    alike = [own for own in one.cited if own.item.kind == kind or not kind]
    is_measure = kind in ("money", "percent", "size")
    if alike and not (is_measure and any(own.entry == rival.entry for own in alike)):
        return False
    # A "to" before one figure alone makes no pair.
    leanings = (_leaning(own, ties, one.ours, rival) | {"→": 0} for own in one.sources)
    return all(sum(_disputes(one.ties, theirs).values()) > _FOR_A_RIVAL for theirs in leanings)
