"""The comments and the commit trailer that memgit writes or obeys. All are released formats.

The frame round an archived original is in `archive.py`.
"""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import Literal

from memgit.text.patterns import lazy

KEEP = "<!-- memgit-keep -->"
"""With this, a person puts text beyond decay's reach."""
PROMOTION_TAG = "memgit-promote/1"
PromotionState = Literal["done", "open", "agreed"]
"""`agreed` is a merge that was chosen and waits for a contradiction to be settled."""

_KEEP = lazy(r"<!--\s*memgit-keep\b", re.IGNORECASE)
_IGNORE = lazy(r"<!--\s*memgit-ignore:([\w\s,-]*?)(?:-->|\s--\s)", re.IGNORECASE)
_SETTLED = lazy(r"<!-- memgit:([0-9a-f ]+) -->")
_SEEN = lazy(r"<!-- memgit-seen/1 ([0-9a-f._-]*) -->")
_PROMOTION = lazy(rf"<!-- {PROMOTION_TAG} (done|open|agreed)((?: [0-9a-f]{{10}})+) -->")
_ANY_RECORD = lazy("<!-- memgit[:-](?!k)")
_GENERATED = lazy(
    r"^\W*(?:@generated\b|(?:\S+ ){0,3}\S*generated\b.*\bdo not edit\b)",
    re.IGNORECASE | re.MULTILINE,
)
_OPENING = 400  # bytes
_TRAILER = lazy(r"^[ \t]*Memgit-Pass: (\S+)$", re.MULTILINE)


def says_keep(text: str) -> bool:
    return bool(_KEEP().search(text))


def is_generated(data: bytes) -> bool:
    """Whether a file opens with the notice that generators customarily write."""
    return bool(_GENERATED().search(data[:_OPENING].decode(errors="replace")))


def ignored_rules(html: str) -> list[str]:
    """The names in `<!-- memgit-ignore: NAME -->` comments."""
    return " ".join(_IGNORE().findall(html)).lower().replace(",", " ").split()


def settled_mark(keys: Iterable[str]) -> str:
    """Ends a bullet of an audit note, with the hex keys of what the bullet settles."""
    return f"<!-- memgit:{' '.join(keys)} -->"


def marks_in(text: str) -> set[str]:
    return {key for keys in _SETTLED().findall(text) for key in keys.split()}


def seen_mark(token: str) -> str:
    """Keeps which lines a writer was shown."""
    return f"<!-- memgit-seen/1 {token} -->"


def seen_tokens(text: str) -> list[str]:
    return _SEEN().findall(text)


def promotion_mark(state: PromotionState, keys: Iterable[str]) -> str:
    return f"<!-- {PROMOTION_TAG} {state} {' '.join(dict.fromkeys(keys))} -->"


def promotion_marks(data: bytes) -> list[tuple[str, list[str]]]:
    return [(state, keys.split()) for state, keys in _PROMOTION().findall(data.decode("latin-1"))]


def forges_record(text: str) -> bool:
    """Whether someone else's text holds a comment that only memgit may write."""
    return bool(_ANY_RECORD().search(text))


def trailer(name: str) -> str:
    """Ends the message of a commit that a pass made."""
    return f"Memgit-Pass: {name}"


def passes_in(message: str) -> list[str]:
    """The passes that made a commit. A squash may indent the trailers of several."""
    return _TRAILER().findall(message)
