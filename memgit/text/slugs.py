"""Names for files, made of a text's own words."""

import unicodedata
from collections.abc import Iterable

_LONGEST = 60  # characters
_MOST_BYTES = 100  # leaves room in a file name for a date and a prefix


def slug_words(text: str) -> list[str]:
    """The letters and digits of any script, in lower case. An apostrophe parts no word."""
    folded = unicodedata.normalize("NFKC", text).lower().replace("'", "").replace("’", "")
    return "".join(c if unicodedata.category(c)[0] in "LMN" else " " for c in folded).split()


def kebab(words: Iterable[str]) -> str:
    """Words joined by hyphens, and cut to a length that is safe in a file name."""
    name = "-".join(words)[:_LONGEST]
    return name.encode()[:_MOST_BYTES].decode(errors="ignore").strip("-")


def numbered(name: str, number: int) -> str:
    """`name`, `name-02`, `name-03`: the names to try for a new file."""
    return f"{name}-{number:02}" if number > 1 else name
