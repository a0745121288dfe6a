"""The paragraphs and list items of a commit body or a page of notes."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import pyromark

_BLOCKS = {"Paragraph", "Item", "Heading", "List", "CodeBlock", "HtmlBlock", "BlockQuote", "Table"}
_NOT_PROSE = {"CodeBlock", "HtmlBlock", "BlockQuote", "Table"}
_OPTIONS = pyromark.Options.ENABLE_TASKLISTS | pyromark.Options.ENABLE_TABLES


@dataclass(frozen=True)
class Paragraph:
    """One paragraph or list item, on one line and spelt as its author spelt it."""

    text: str
    heading: str = ""
    is_item: bool = False
    checked: bool | None = None


def blocks(text: str) -> Iterator[Paragraph]:
    """Prose only: pasted logs, code, tables and quotations are not the author's own account."""
    data = text.encode()
    heading = ""
    inside: Counter[str] = Counter()
    span: tuple[int, int] | None = None
    checked: bool | None = None
    events: Any = pyromark.events_with_range(text, options=_OPTIONS)
    for event, place in events:
        kind, value = next(iter(event.items())) if isinstance(event, dict) else (event, None)
        tag = next(iter(value)) if isinstance(value, dict) else value
        if kind == "TaskListMarker":
            checked = value
        elif kind in ("Start", "End") and tag in _BLOCKS:
            if span and not any(inside[name] for name in _NOT_PROSE):
                words = " ".join(data[span[0] : span[1]].decode().split())
                if inside["Heading"]:
                    heading = words
                else:
                    yield Paragraph(words, heading, inside["Item"] > 0, checked)
                checked = None
            span = None
            inside[tag] += 1 if kind == "Start" else -1
        elif kind != "Rule":
            span = (span[0] if span else place["start"], place["end"])


def length(text: str) -> int:
    """Words, counting two characters as one in scripts that put no space between them."""
    return len(text.split()) + sum("\u2e80" <= char <= "\u9fff" for char in text) // 2
