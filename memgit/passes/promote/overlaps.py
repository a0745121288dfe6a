"""Pairs of memories whose topics overlap."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import combinations
from typing import NamedTuple

from memgit.judge import topic_key

_MOST_TOPICS = 8
_NEIGHBOURS = 4


class Overlap(NamedTuple):
    a: str
    b: str
    shared: tuple[str, ...]


def _candidates(keys: Mapping[str, Mapping[str, str]]) -> Iterator[tuple[str, str]]:
    """Files that share two topics, or one that is all a file has or that no third file has."""
    uses = Counter(key for own in keys.values() for key in own)
    holders: dict[tuple[str, ...], list[str]] = defaultdict(list)
    alone = {key for own in keys.values() if len(own) == 1 for key in own}
    for path, own in keys.items():
        ranked = sorted(own)[:_MOST_TOPICS]
        singles = [(key,) for key in ranked if uses[key] == 2 or key in alone]
        for shared in (*combinations(ranked, 2), *singles):
            holders[shared].append(path)
    for shared, paths in holders.items():
        for at, a in enumerate(paths, 1):
            for b in paths[at : at + _NEIGHBOURS]:
                if len(shared) == 2 or len(paths) == 2 or 1 in (len(keys[a]), len(keys[b])):
                    yield a, b


def overlaps(
    topics: Mapping[str, Sequence[str]], rank: Callable[[Overlap], int | None]
) -> list[Overlap]:
    """The pairs to ask about, by `rank` and then closest first. A file is in one pair at most.

    A pair without a rank is left out.
    """
    keys = {path: {topic_key(t): t for t in topics[path]} for path in sorted(topics)}
    found = []
    for a, b in set(_candidates(keys)):
        shared = tuple(topic for key, topic in keys[a].items() if key in keys[b])
        overlap = Overlap(a, b, shared)
        if (place := rank(overlap)) is not None:
            found.append((place, -len(shared) / len(keys[a] | keys[b]), overlap))
    paired: set[str] = set()
    chosen = []
    for *_, overlap in sorted(found):
        if paired.isdisjoint((overlap.a, overlap.b)):
            paired.update((overlap.a, overlap.b))
            chosen.append(overlap)
    return chosen
