"""Where else a text stands, word for word, in time that grows with the text searched."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Iterator

from memgit.diff.units import Unit
from memgit.text.words import spelt_words

_ANCHOR = 3


def words_of(text: str) -> list[str]:
    return spelt_words(text.lower())


def _anchors(words: list[str]) -> Iterator[tuple[str, ...]]:
    return zip(*(words[offset:] for offset in range(_ANCHOR)), strict=False)


class Wanted:
    """Units to look for. One that is found is looked for no more."""

    def __init__(self, units: Iterable[Unit]) -> None:
        by_words: dict[tuple[str, ...], list[Unit]] = {}
        for unit in units:
            text = unit.text.partition(": ")[2] if unit.kind == "field" else unit.text
            if words := tuple(words_of(text)):
                by_words.setdefault(words, []).append(unit)
        self._units = by_words
        self._has_short = any(len(words) < _ANCHOR for words in by_words)
        # Templated entries share most runs of words, so each is filed under its rarest.
        counts = Counter(anchor for words in by_words for anchor in _anchors(list(words)))
        self._by_anchor: dict[tuple[str, ...], list[tuple[int, tuple[str, ...]]]] = {}
        for words in by_words:
            if anchors := list(enumerate(_anchors(list(words)))):
                offset, anchor = min(anchors, key=lambda pair: counts[pair[1]])
                self._by_anchor.setdefault(anchor, []).append((offset, words))

    def __bool__(self) -> bool:
        return bool(self._units)

    def found_in(self, text: str) -> Iterator[tuple[Unit, int]]:
        """Each wanted unit that stands in the text, with the line that it starts on."""
        if self._has_short:
            # A word or two turn up anywhere by chance, so they must be set off on both sides.
            for number, line in enumerate(text.split("\n"), 1):
                for piece in (line, *re.split(r"[\"“”→]|: | \(|<!--", line)):
                    if len(short := tuple(words_of(piece))) < _ANCHOR:
                        yield from ((unit, number) for unit in self._units.pop(short, ()))
        words = words_of(text)
        if self._by_anchor.keys().isdisjoint(_anchors(words)):
            return
        gaps = re.split(r"[^\W_]+", text.lower())
        line_number = 1
        for position, anchor in enumerate(_anchors(words)):
            line_number += gaps[position].count("\n")
            for offset, wanted in self._by_anchor.get(anchor, ()):
                start, end = position - offset, position - offset + len(wanted)
                # "Push to main" does not stand in "never push to main".
                if (
                    start >= 0
                    and tuple(words[start:end]) == wanted
                    and (start == 0 or gaps[start] != " ")
                    and (end == len(words) or gaps[end] != " ")
                ):
                    first = line_number - "".join(gaps[start + 1 : position + 1]).count("\n")
                    yield from ((unit, first) for unit in self._units.pop(wanted, ()))
