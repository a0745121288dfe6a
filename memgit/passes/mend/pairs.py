"""Entries in two files that are on one topic, and so may repeat or contradict each other."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from itertools import islice

from memgit.passes.mend.doubts import Doubt
from memgit.passes.mend.rivals import Rivals
from memgit.rules.collisions import Placed, excerpt
from memgit.rules.rule import Finding
from memgit.store.store import Store

_MOST_PAIRS = 200
_MOST_FOR_TWO_FILES = 3
_MOST_FOR_AN_ENTRY = 2


def from_likeness(store: Store, instructions: Store) -> Iterator[Doubt]:
    """The closest pairs first. One side is always the store's."""
    rivals = Rivals([instructions, store])
    for one, other in islice(_spread(_alike(store, rivals)), _MOST_PAIRS):
        message = (
            f"It may repeat or contradict {other.path}:{other.entry.line}, "
            f"{excerpt(other.entry.text)}."
        )
        finding = Finding(
            one.path,
            one.entry.line,
            message,
            other.path,
            severity="warning",
            rival=(other.path, other.entry.line),
            rule="duplicate",
        )
        if other.path in store.parts:
            yield Doubt(finding, (other.path,))
        else:
            yield Doubt(finding, evidence=((other.path, other.entry.raw),))


def _alike(store: Store, rivals: Rivals) -> list[tuple[Placed, Placed]]:
    placed = rivals.placed
    scores: dict[tuple[int, int], float] = {}
    for score, own, at in rivals.of_files(store.parts):
        pair = max(own, at), min(own, at)
        scores[pair] = max(score, scores.get(pair, 0))
    return [(placed[a], placed[b]) for a, b in sorted(scores, key=lambda pair: -scores[pair])]


def _spread(pairs: Sequence[tuple[Placed, Placed]]) -> Iterator[tuple[Placed, Placed]]:
    """Two files that are near copies would crowd out all others. So would one catch-all entry."""
    counts: Counter[Hashable] = Counter()
    for one, other in pairs:
        files = frozenset((one.path, other.path))
        entries = [(side.path, side.entry.line) for side in (one, other)]
        is_worn = any(counts[entry] >= _MOST_FOR_AN_ENTRY for entry in entries)
        if counts[files] < _MOST_FOR_TWO_FILES and not is_worn:
            counts.update([files, *entries])
            yield one, other
