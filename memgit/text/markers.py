"""What opens a list item, and text that must stay within one."""

import re

from memgit.text.patterns import lazy

TYPED_BULLETS = "•◦▪‣●–"
MARKER = rf"(?:[-*+{TYPED_BULLETS}]|\d{{1,9}}[.)])"
"""A pattern for a bullet or an item's number, as markdown spells it or as people type it."""
ITEM_OPENING = rf"\s{{0,40}}(?:{MARKER}\s+)?(?:\[[ xX]\]\s+)?"
"""A pattern for all that may stand before an item's words: indent, marker and checkbox."""

_ITEM = lazy(rf"\s*{MARKER}\s+")
_SUB_ITEM = lazy(rf"\n[ \t]*{MARKER}[ \t]+")
_OPENS_BLOCK = lazy(r"#+ |[>|]|[-+*] |```|~~~|---")


def is_item(text: str) -> bool:
    return bool(_ITEM().match(text))


def has_sub_items(text: str) -> bool:
    return bool(_SUB_ITEM().search(text))


def unmarked(text: str) -> str:
    """The text without the marker that opens it, if one does."""
    marker = _ITEM().match(text)
    return text[marker.end() :] if marker else text


def as_item_text(text: str) -> str:
    """The text, escaped if after a bullet it would open a heading, a quote, a fence or a list."""
    return f"\\{text}" if _OPENS_BLOCK().match(text) else text


def one_line(text: str) -> str:
    """Wrapped lines joined, and the items of a nested list set apart by semicolons."""
    first, *items = (" ".join(part.split()) for part in _SUB_ITEM().split(text))
    if items:
        first = re.sub(r"[:：](\**)$", r"\1", first)
    for item in items:
        first += (" " if first.rstrip("*").endswith((".", "。")) else "; ") + item
    return first
