"""Counts and cut-off text, as every message words them."""


def counted(number: int, noun: str) -> str:
    return f"1 {noun}" if number == 1 else f"{number:,} {noun}s"


def clipped(text: str, width: int) -> str:
    """At most `width` characters. Redact first: half a token is not recognised."""
    return text if len(text) <= width else f"{text[: width - 1].rstrip()}…"


def cut_at_word(text: str, limit: int) -> str:
    if len(text) <= limit:
        return text
    cut = text[:limit]
    return f"{cut.rpartition(' ')[0] or cut}…"
