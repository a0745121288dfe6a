"""Finds the few texts worth comparing with a new one, at the same cost in any store."""

import heapq
import math
from collections.abc import Hashable, Iterable
from itertools import islice
from typing import Generic, TypeVar

from memgit.text.labels import labelled_lesson
from memgit.text.words import terms

Key = TypeVar("Key", bound=Hashable)

_LONGEST_OPENING = 12
_POSTINGS_PER_FEATURE = 24
_FEATURES_PER_QUERY = 24


def _features(text: str) -> list[int]:
    """The text's terms, and each of its openings.

    In templated facts every single term may be common, but the opening that names a subject is not.
    """
    found = terms(labelled_lesson(text) or text)
    openings = (tuple(found[:size]) for size in range(2, min(len(found), _LONGEST_OPENING) + 1))
    return list(dict.fromkeys(map(hash, [*found, *openings, tuple(found)])))


class CandidateIndex(Generic[Key]):
    """An inverted index from features to the keys of the texts that have them."""

    def __init__(self, texts: Iterable[tuple[Key, str]] = ()) -> None:
        self._postings: dict[int, dict[Key, None]] = {}
        self._features: dict[Key, list[int]] = {}
        for key, text in texts:
            self.add(key, text)

    def __len__(self) -> int:
        return len(self._features)

    def add(self, key: Key, text: str) -> None:
        """Index a text, in place of any that the key had."""
        self.remove(key)
        self._features[key] = _features(text)
        for feature in self._features[key]:
            self._postings.setdefault(feature, {})[key] = None

    def remove(self, key: Key) -> None:
        """Forget a key, if it is known."""
        for feature in self._features.pop(key, ()):
            del self._postings[feature][key]
            if not self._postings[feature]:
                del self._postings[feature]

    def candidates(self, text: str, limit: int = 8) -> list[Key]:
        """The keys that share most of the text's rare features, best first."""
        postings = [self._postings[f] for f in _features(text) if f in self._postings]
        scores: dict[Key, float] = {}
        for keys in sorted(postings, key=len)[:_FEATURES_PER_QUERY]:
            rarity = math.log(1 + len(self) / len(keys))
            # A common feature brings in only its newest texts, and still counts for all seen.
            if len(keys) > _POSTINGS_PER_FEATURE:
                if len(scores) < limit:
                    for key in islice(reversed(keys), limit):
                        scores.setdefault(key, 0.0)
                for key in scores.keys() & keys.keys():
                    scores[key] += rarity
            else:
                for key in reversed(keys):
                    scores[key] = scores.get(key, 0.0) + rarity
        return heapq.nlargest(limit, scores, key=scores.__getitem__)
