"""The few consecutive words of a statement that name it best.

Its strongest words, picked one by one, read as a jumble (`days-incremental-late`). A stretch of
the sentence keeps the grammar: `late-arriving-rows`, `review-rounds-before-merging`.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from memgit.judge.lexicon import naming

# Costs are shares of the strongest word's score.
_WORD_COST, _LINK_COST = 0.2, 0.12
_CUT_COST = 0.25
_LONE_WORD_COST = 0.7


class Spot(NamedTuple):
    """A word where it stands. A word that says nothing, or a comma, has no score."""

    written: str
    score: float | None
    is_thing: bool = False


def _stretches(spots: Sequence[Spot], room: int) -> Iterator[tuple[int, int]]:
    """Those that start and end at a word that says something, and stay within one phrase."""
    edges = [spot.score is not None and spot.written not in naming.LINKS for spot in spots]
    for start in (at for at, is_edge in enumerate(edges) if is_edge):
        size = 0
        for end, spot in enumerate(spots[start:], start + 1):
            size += 0 if spot.written in naming.UNSAID else spot.written.count("-") + 1
            if size > room or (
                spot.score is None and spot.written not in naming.LINKS | naming.UNSAID
            ):
                break
            if spot.score is not None and spot in spots[start : end - 1]:
                break
            if edges[end - 1]:
                yield start, end


def best_phrase(spots: Sequence[Spot], room: int) -> list[str]:
    """At most `room` words, without articles."""
    top = max((spot.score or 0 for spot in spots), default=0) or 1

    def merit(stretch: tuple[int, int]) -> float:
        start, end = stretch
        scores = [spot.score for spot in spots[start:end] if spot.score is not None]
        gain = sum(score / top - _WORD_COST for score in scores)
        gain -= _LINK_COST * (end - start - len(scores)) + _LONE_WORD_COST * (len(scores) == 1)
        # "Obsidian sync" is half of "Obsidian sync conflicts", and a name does not end on a verb.
        last, following = spots[end - 1], spots[end : end + 1]
        cuts: float = (not last.is_thing) + any(spot.is_thing for spot in following)
        cuts += start > 0 and spots[start - 1].is_thing and spots[start].is_thing
        cuts += 2 * spots[start].written.endswith("ed")
        cuts += (
            sum(
                not spot.is_thing and spot.written not in naming.LINKS | naming.UNSAID
                for spot in spots[start + 1 : end - 1]
            )
            / 2
        )
        return gain - _CUT_COST * cuts

    start, end = max(_stretches(spots, room), key=merit, default=(0, 0))
    return [spot.written for spot in spots[start:end] if spot.written not in naming.UNSAID]
