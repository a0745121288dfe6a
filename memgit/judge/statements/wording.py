"""Lists of words and phrases as patterns, compiled when first used."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from memgit.text.patterns import lazy

Pattern = Callable[[], re.Pattern[str]]


@dataclass(frozen=True)
class Wording:
    english: Pattern
    any_script: Pattern

    def __call__(self) -> re.Pattern[str]:
        return self.any_script()

    def found_in(self, words: str) -> int:
        """How often it occurs. Trying the other scripts at every letter would double the time."""
        return len((self.english if words.isascii() else self.any_script)().findall(words))


def wording(english: str, unspaced: str = "") -> Wording:
    """Alternatives parted by white space. English ones are whole words, and `_` is a space."""
    # Written as \b, the edge would fail beside punctuation. ASCII keeps \w out of Chinese text.
    words = f"(?<![a-z0-9])(?:{'|'.join(english.split()).replace('_', ' ')})(?![a-z0-9])"
    return Wording(lazy(words, re.ASCII), lazy("|".join([words, *unspaced.split()]), re.ASCII))
