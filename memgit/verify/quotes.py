"""Finding a quote in its source, spacing and markup aside."""

import re
import unicodedata
from bisect import bisect_right
from functools import lru_cache
from itertools import accumulate

from memgit.store.document import Document
from memgit.text.markers import MARKER

_LINE_LEAD = re.compile(rf"^(?:[\s>]*(?:{MARKER}|#+)(?=\s))*[\s>]*")
_LINK = re.compile(r"\[([^\[\]\n]{0,400})\]\([^()\s]{0,2000}\)")
_LOOKALIKES = str.maketrans("‘’“”‐‑–—−", "''\"\"-----", "*_`\\|[]\ufeff\ufe0f")
_ELLIPSIS = re.compile(r"\s\[?(?:\.\.\.|…)\]?\s")
# An ellipsis may skip a few lines. It may not join two ends of a file.
_LONGEST_GAP = 600


def _bare(line: str) -> str:
    line = _LINK.sub(r"\1", _LINE_LEAD.sub("", line.lstrip("\ufeff")))
    return " ".join(unicodedata.normalize("NFKC", line).translate(_LOOKALIKES).casefold().split())


@lru_cache(maxsize=32)
def _flattened(text: str) -> tuple[str, list[int]]:
    """The text on one line, and where each of its lines ends there."""
    lines = [f"{bare} " if (bare := _bare(line)) else "" for line in text.split("\n")]
    return "".join(lines), list(accumulate(map(len, lines)))


def _pattern(piece: str) -> str:
    """The piece with any spacing, and never as part of a longer number or word."""
    signs = _flattened(piece)[0].replace(" ", "")
    before = r"(?<![a-z0-9])(?<!\d[.,](?=\d))" if re.match("[a-z0-9]", signs) else ""
    after = r"(?![.,]?\d)" if signs[-1:].isdigit() else ""
    return before + " ?".join(map(re.escape, signs)) + after


def quoted_lines(source: str, quote: str) -> list[tuple[int, int]]:
    """The first and last line of each place where the quote stands."""
    flat, ends = _flattened(source)
    quote = quote.strip().strip(".…")
    # Several bullets may have been quoted on one line.
    for pieces in ([quote], [quote.replace(" - ", "\n")], _ELLIPSIS.split(quote)):
        if not all(any(map(str.isalnum, _flattened(piece)[0])) for piece in pieces):
            continue
        pattern = f".{{0,{_LONGEST_GAP}}}?".join(map(_pattern, pieces))
        if spans := [found.span() for found in re.finditer(pattern, flat)]:
            return [(bisect_right(ends, a) + 1, bisect_right(ends, b - 1) + 1) for a, b in spans]
    return []


def holds_quote(source: str, quote: str) -> bool:
    """Whether the source holds the quote. Case, spacing, markup and an ellipsis do not matter."""
    return bool(quoted_lines(source, quote))


def section_around(source: str, quote: str) -> str:
    """The text under each heading where the quote stands, with the headings above it."""
    document = _parsed(source)
    headed = [section for section in document.sections if section.level]
    starts = [1, *(section.line for section in headed)]
    lines = source.split("\n")
    positions = {
        position
        for first, last in quoted_lines(source, quote)
        for position in range(bisect_right(starts, first) - 1, bisect_right(starts, last))
    }
    found: list[str] = []
    for position in sorted(positions):
        end = starts[position + 1] - 1 if position + 1 < len(starts) else len(lines)
        found += headed[position - 1].titles[:-1] if position else ()
        found += lines[starts[position] - 1 : end]
    return "\n".join(found)


@lru_cache(maxsize=32)
def _parsed(source: str) -> Document:
    return Document("source.md", source.encode(errors="replace"))
