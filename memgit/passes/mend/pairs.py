"""Entries in two files that are on one topic, and so may repeat or contradict each other."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice

from memgit.judge import Scale, TopicIndex
from memgit.passes.mend.doubts import Doubt
from memgit.rules.collisions import Placed, excerpt, is_pointer, standing
from memgit.rules.records import is_record, is_record_entry
from memgit.rules.rule import Finding
from memgit.store.store import Store

_MOST_ENTRIES = 5000
_MOST_PAIRS = 20
_MOST_FOR_TWO_FILES = 3
_FEWEST_WORDS = 5
_LONGEST_TEXT = 600
_WIKILINK = r"\[\[[^\]]*\]\]"
_ALIKE = 1.25  # times the likeness that shows a shared topic


def from_likeness(store: Store, instructions: Store) -> Iterator[Doubt]:
    """The closest pairs first. One side is always the store's."""
    placed = list(
        islice((p for own in (instructions, store) for p in _entries(own)), _MOST_ENTRIES)
    )
    for one, other in islice(_spread(_alike(store, placed)), _MOST_PAIRS):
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


def _entries(store: Store) -> Iterator[Placed]:
    for path in sorted(store.parts, key=lambda path: path != store.always_loaded):
        part, card = store.parts[path], store.cards[path]
        if card.is_retired or is_record(store.name(path), part, card.fields.get):
            continue
        for document in store.documents([path]):
            for entry in standing(document, part.role):
                is_short = entry.text.isascii() and len(entry.text.split()) < _FEWEST_WORDS
                if not (is_short or is_pointer(entry) or is_record_entry(entry, store.layout)):
                    yield Placed(path, entry)


def _alike(store: Store, placed: Sequence[Placed]) -> list[tuple[Placed, Placed]]:
    texts = [re.sub(_WIKILINK, "", one.entry.text[:_LONGEST_TEXT]) for one in placed]
    scale = Scale(texts)
    index = TopicIndex(texts, scale)
    scores: dict[tuple[int, int], float] = {}
    for own, one in enumerate(placed):
        for score, at in index.like(texts[own], own) if one.path in store.parts else ():
            if score >= _ALIKE * scale.threshold and placed[at].path != one.path:
                scores[max(own, at), min(own, at)] = score
    return [(placed[a], placed[b]) for a, b in sorted(scores, key=lambda pair: -scores[pair])]


def _spread(pairs: Sequence[tuple[Placed, Placed]]) -> Iterator[tuple[Placed, Placed]]:
    """Two files that are near copies would crowd out all others."""
    counts: Counter[frozenset[str]] = Counter()
    for one, other in pairs:
        files = frozenset((one.path, other.path))
        counts[files] += 1
        if counts[files] <= _MOST_FOR_TWO_FILES:
            yield one, other
