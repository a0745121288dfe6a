"""Regular expressions that cost nothing until they are used."""

import re
from collections.abc import Callable
from functools import cache

# Scripts written without spaces between words: Thai, Lao, Myanmar, Khmer, kana, Han, and Hangul,
# whose particles join the word before them.
UNSPACED = "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3041-\u30fa\u30fc\u3400-\u9fff\uac00-\ud7af"

Lazy = Callable[[], re.Pattern[str]]


def lazy(pattern: str, flags: int = 0) -> Lazy:
    """A function that gives the compiled pattern. Compiling at import would slow every commit."""
    return cache(lambda: re.compile(pattern, flags))


def vocabulary(words: str) -> frozenset[str]:
    """The words of a paragraph, as a set."""
    return frozenset(words.split())
