"""The formats that memgit knows, one file each in `formats/`, and finding their stores."""

from __future__ import annotations

from functools import cache

from memgit.layouts.discovery import LAYOUTS, find_stores, is_foreign
from memgit.layouts.loader import common_fields, load

__all__ = [
    "DEFAULT_LAYOUT",
    "LAYOUTS",
    "PLAIN_LAYOUT",
    "common_fields",
    "counters",
    "find_stores",
    "is_foreign",
    "load",
]

DEFAULT_LAYOUT = "claude"
PLAIN_LAYOUT = "folder"


@cache
def counters() -> dict[str, str]:
    """Every layout's counters, each with the status that it counts, for a file seen alone."""
    indexes = (index for name in LAYOUTS for index in load(name).indexes)
    return {key: status for index in indexes for key, status in index.counters.items()}
