"""Names for files, made of a text's own words."""

import unicodedata
from collections.abc import Iterable, Iterator
from itertools import count

_LONGEST = 60  # characters


def slug_words(text: str) -> list[str]:
    """The letters and digits of any script, in lower case. An apostrophe parts no word."""
    folded = unicodedata.normalize("NFKC", text).lower().replace("'", "").replace("’", "")
    return "".join(c if unicodedata.category(c)[0] in "LMN" else " " for c in folded).split()


def kebab(words: Iterable[str], most_bytes: int | None = None) -> str:
    """Words joined by hyphens, and cut to a length that reads well as a file name."""
    name = "-".join(words)[:_LONGEST]
    return name.encode()[:most_bytes].decode(errors="ignore").strip("-")


def numbered(name: str) -> Iterator[str]:
    """`name`, `name-02`, `name-03`: the names to try for a new file."""
    return (f"{name}-{number:02}" if number > 1 else name for number in count(1))
