"""The formats that memgit knows, one file each in `formats/`, and finding their stores."""

from __future__ import annotations

import re
from functools import cache

from memgit.layouts.loader import common_fields, fitted, load
from memgit.layouts.signs import Finder
from memgit.store.config import Config
from memgit.store.facts import Memo
from memgit.store.layout import Layout, join
from memgit.store.snapshot import Snapshot
from memgit.store.store import Store

__all__ = [
    "DEFAULT_LAYOUT",
    "LAYOUTS",
    "common_fields",
    "counters",
    "find_stores",
    "is_foreign",
    "load",
]

# The surest signs come first: a `MEMORY.md` is Claude Code's only if no other layout claims it.
LAYOUTS = ("onebrain", "gaai", "cline", "aeon", "openclaw", "claude")
DEFAULT_LAYOUT = "claude"

_NOT_OURS = frozenset({"node_modules", "site-packages", "vendor", "fixtures", "testdata"})
# As installers and editors name their copies. A plain `backup/` may be a project of its own.
_BACKUP = r"(?i)(?:^|/)(?:[^/]*\.(?:backups?|bak|trash)(?:[._-]\d[^/]*)?|backup[_-]\d[^/]*)(?:/|$)"


def find_stores(snapshot: Snapshot, config: Config, memo: Memo | None = None) -> list[Store]:
    """The stores that the config pins, and those that show a layout's signs."""
    places = {pin.path: fitted(pin.layout, pin.path, snapshot) for pin in config.stores}
    finder = Finder(snapshot)
    for name in LAYOUTS:
        for root in sorted(finder.roots(name)):
            if root in places or is_foreign(root) or config.ignores(root):
                continue
            if not _is_claimed(root, load(name), places):
                places[root] = fitted(name, root, snapshot)
    memo = memo or Memo()
    return [_store(root, places, snapshot, config, memo) for root in sorted(places)]


@cache
def counters() -> dict[str, str]:
    """Every layout's counters, each with the status that it counts, for a file seen alone."""
    indexes = (index for name in LAYOUTS for index in load(name).indexes)
    return {key: status for index in indexes for key, status in index.counters.items()}


def is_foreign(folder: str) -> bool:
    """Whether a folder holds someone else's files, test data or a backup."""
    return bool(_NOT_OURS & set(folder.split("/")) or re.search(_BACKUP, folder))


def _is_claimed(root: str, layout: Layout, places: dict[str, Layout]) -> bool:
    """Whether another store holds its main file. A catch-all layout at the root claims little."""
    path = join(root, layout.always_loaded or "index.md")
    return any(
        path.startswith(prefix := f"{place}/" if place else "")
        and other is not layout
        and other.part_of(path.removeprefix(prefix))
        for place, other in places.items()
    )


def _store(
    root: str, places: dict[str, Layout], snapshot: Snapshot, config: Config, memo: Memo
) -> Store:
    prefix = f"{root}/" if root else ""
    nested = tuple(f"{other}/" for other in places if other != root and other.startswith(prefix))
    return Store(
        places[root],
        root,
        snapshot,
        memo,
        lambda path: path.startswith(nested) or config.ignores(path),
    )
