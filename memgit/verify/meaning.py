"""Slips that leave every name and figure in place: another subject, a negation, a swap."""

import re
from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

from memgit.judge.lexicon.claims import NEGATIONS
from memgit.text.sentences import sentences
from memgit.text.words import STOPWORDS, stem, terms, tokens
from memgit.verify.figures import Figure, figures_in

# A text is about its sources if they hold this share of its words, and its quotes hold some.
_LEAST_SHARE_IN_SOURCES = 0.3
_LEAST_SHARE_IN_QUOTES = 0.15

_CONTRACTION = re.compile(r"n['’]t\b", re.IGNORECASE)
_BREAK = re.compile(r"[;:|()—·，；。]|[,.](?!\S)|\s[-–/]\s|\n\s*[-*+]\s|\b(?:but|so|because)\b")
_NEGATORS = NEGATIONS | {"none", "nothing", "zero", "0"}
_NEGATION_REACH = 2

_NEIGHBOURS = 6
_ACROSS_A_BREAK = 0.25
_ON_THE_OTHER_SIDE = 0.5
_SWAP_MARGIN = 1.5
_CLEARLY_NEAR = 0.3


def is_unrelated(text: str, quotes: str, context: str) -> bool:
    words = set(terms(text))
    # A figure that was rounded is its quote's word all the same.
    theirs = figures_in(quotes)
    rounded = (f.text for f in figures_in(text) if any(map(f.is_spelling_of, theirs)))
    quoted = words.intersection([*terms(quotes), *terms(" ".join(rounded))])
    known = quoted | words.intersection(terms(context))
    return bool(words) and (
        len(known) < _LEAST_SHARE_IN_SOURCES * len(words)
        or len(quoted) < min(_LEAST_SHARE_IN_QUOTES * len(words), 3)
    )


class _Phrase(NamedTuple):
    text: str
    words: frozenset[str]
    denied: frozenset[str]
    """The words right after a negation."""
    is_negative: bool


def _phrases(text: str) -> Iterator[_Phrase]:
    for sentence in sentences(text):
        for piece in _BREAK.split(sentence):
            said = tokens(_CONTRACTION.sub(" not", piece))
            denied: set[str] = set()
            for position, word in enumerate(said):
                if word in _NEGATORS:
                    after = [later for later in said[position + 1 :] if later not in STOPWORDS]
                    denied.update(map(stem, after[:_NEGATION_REACH]))
            words = frozenset(stem(word) for word in set(said) - STOPWORDS - _NEGATORS)
            is_negative = not _NEGATORS.isdisjoint(said)
            yield _Phrase(piece.strip(" *_"), words, frozenset(denied & words), is_negative)


def turned_negation(text: str, sources: str) -> tuple[str, str] | None:
    """A phrase of the text and the phrase that it retells, if only one of them denies it."""
    theirs = list(_phrases(sources))
    for ours in _phrases(text):
        shared = [len(ours.words & phrase.words) for phrase in theirs]
        most = max(shared, default=0)
        closest = [phrase for phrase, count in zip(theirs, shared, strict=True) if count == most]
        if most and all(_contradicts(ours, phrase) for phrase in closest):
            return ours.text, closest[0].text
    return None


def _contradicts(one: _Phrase, other: _Phrase) -> bool:
    if one.is_negative == other.is_negative:
        return False
    negative, positive = (one, other) if one.is_negative else (other, one)
    shared = one.words & other.words
    is_retold = len(shared) > 1 or one.words == other.words
    return is_retold and 2 * len(negative.denied & positive.words) > len(negative.denied)


class _Placed(NamedTuple):
    figure: Figure
    near: dict[tuple[str, int], float]
    """How close each word is to it, by word and side."""


def _placed(text: str) -> list[_Placed]:
    placed = []
    for figure in figures_in(text):
        if not figure.is_plain_word:
            before = text[max(0, figure.start - 200) : figure.start]
            near = _nearness(before, -1) | _nearness(text[figure.end : figure.end + 200], 1)
            placed.append(_Placed(figure, near))
    return placed


def _nearness(text: str, side: int) -> dict[tuple[str, int], float]:
    near: dict[tuple[str, int], float] = {}
    distance, weight = 0, 1.0
    text = re.sub("→|->", " to ", text.replace(":", " "))
    for piece in _BREAK.split(text)[::side]:
        for word in tokens(piece)[::side]:
            is_numeral = word[0].isdigit()
            if word in STOPWORDS and (distance or word not in ("from", "to", "of")):
                continue
            distance += 1
            if distance > _NEIGHBOURS:
                return near
            if not is_numeral:
                near.setdefault((stem(word), side), weight / distance)
        weight *= _ACROSS_A_BREAK
    return near


def _affinity(ours: _Placed, theirs: list[_Placed]) -> float:
    """How alike the words round our figure are to those round the best of theirs."""
    return max(
        sum(
            weight
            * max(
                other.near.get((word, side), 0),
                other.near.get((word, -side), 0) * _ON_THE_OTHER_SIDE,
            )
            for (word, side), weight in ours.near.items()
        )
        for other in theirs
    )


def swapped_figures(text: str, sources: str) -> tuple[str, str] | None:
    """Two figures of the text, each of which stands where the sources have the other."""
    theirs = _placed(sources)
    ours = [
        (one, same)
        for one in _placed(text)
        if (same := [other for other in theirs if one.figure.is_spelling_of(other.figure)])
    ]
    for (one, its_own), (other, others_own) in combinations(ours, 2):
        straight = _affinity(one, its_own), _affinity(other, others_own)
        crossed = _affinity(one, others_own), _affinity(other, its_own)
        both_gain = crossed[0] > straight[0] and crossed[1] > straight[1]
        if both_gain and sum(crossed) > max(_SWAP_MARGIN * sum(straight), _CLEARLY_NEAR):
            return one.figure.text, other.figure.text
    return None
