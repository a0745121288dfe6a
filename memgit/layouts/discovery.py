"""Finding the stores in a snapshot."""

from __future__ import annotations

import re

from memgit.layouts.loader import fitted, load
from memgit.layouts.signs import Finder
from memgit.layouts.source import share_parsed
from memgit.store.config import Config, PinnedStore
from memgit.store.facts import Memo
from memgit.store.layout import Layout, Role, join
from memgit.store.snapshot import Snapshot
from memgit.store.store import Store

# The surest signs come first: a `MEMORY.md` is Claude Code's only if no other layout claims it.
LAYOUTS = (
    *("onebrain", "gaai", "roo", "cline", "aeon", "hermes", "openclaw", "letta", "serena"),
    *("replit", "file", "claude", "kilo", "jules", "lessons", "folder"),
)

_NOT_OURS = frozenset({"node_modules", "site-packages", "vendor", "fixtures", "testdata"})
# As installers and editors name their copies. A plain `backup/` may be a project of its own.
_BACKUP = r"(?i)(?:^|/)(?:[^/]*\.(?:backups?|bak|trash)(?:[._-]\d[^/]*)?|backup[_-]\d[^/]*)(?:/|$)"
_COPIES = frozenset({"backup", "backups", "snapshots", "templates", "template", "examples"})
"""Folders that hold copies, unless the repository has no store but these."""


def find_stores(
    snapshot: Snapshot, config: Config, memo: Memo | None = None, named: PinnedStore | None = None
) -> list[Store]:
    """The stores that the config pins or the user `named`, and those that show a layout's signs."""
    share_parsed(memo := memo or Memo())
    pins = [*filter(None, [named]), *config.stores]
    places = {pin.path: fitted(pin, snapshot) for pin in pins}
    finder = Finder(snapshot)
    for name in LAYOUTS:
        for root in sorted(finder.roots(name, known=places.keys())):
            if is_foreign(root) or config.ignores(root):
                continue
            if not _is_claimed(root, load(name), places):
                places[root] = fitted(PinnedStore(root, name), snapshot)
    copies = {root for root, layout in places.items() if _is_copy(root, layout)}
    if places.keys() - copies:
        copies -= {pin.path for pin in pins}
        places = {root: layout for root, layout in places.items() if root not in copies}
    share_parsed(memo)
    return [_store(root, places, snapshot, config, memo) for root in sorted(places)]


def is_foreign(folder: str) -> bool:
    """Whether a folder holds someone else's files, test data or a backup."""
    return bool(_NOT_OURS & set(folder.split("/")) or re.search(_BACKUP, folder))


def _is_copy(root: str, layout: Layout) -> bool:
    return layout.needs_pin and not _COPIES.isdisjoint(root.lower().split("/"))


def _is_claimed(root: str, layout: Layout, places: dict[str, Layout]) -> bool:
    """Whether another store holds its main file. A catch-all layout at the root claims little."""
    path = join(root, layout.always_loaded or "index.md")
    return any(
        path.startswith(prefix := f"{place}/" if place else "")
        and (part := other.part_of(path.removeprefix(prefix)))
        and (other is not layout or part.role is Role.ARCHIVE)
        for place, other in places.items()
    )


def _store(
    root: str, places: dict[str, Layout], snapshot: Snapshot, config: Config, memo: Memo
) -> Store:
    prefix = f"{root}/" if root else ""
    nested = tuple(f"{other}/" for other in places if other != root and other.startswith(prefix))
    store = Store(
        places[root],
        root,
        snapshot,
        memo,
        lambda path: path.startswith(nested) or config.ignores(path),
    )
    store.is_advisory = places[root].needs_pin and all(pin.path != root for pin in config.stores)
    return store
