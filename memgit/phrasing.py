"""Counts and cut-off text, as every message words them."""

from collections.abc import Sequence


def counted(number: int, noun: str) -> str:
    return f"1 {noun}" if number == 1 else f"{number:,} {noun}s"


def entries(count: int) -> str:
    return "1 entry" if count == 1 else f"{count:,} entries"


def some_of(names: Sequence[str], most: int) -> str:
    """Such as `a, b and 3 more`."""
    more = len(names) - most
    return ", ".join(names[:most]) + (f" and {more:,} more" if more > 0 else "")


def clipped(text: str, width: int) -> str:
    """At most `width` characters. Redact first: half a token is not recognised."""
    return text if len(text) <= width else f"{text[: width - 1].rstrip()}…"


def cut_at_word(text: str, limit: int) -> str:
    if len(text) <= limit:
        return text
    cut = text[:limit]
    return f"{cut.rpartition(' ')[0] or cut}…"
