"""The formats that memgit knows, one file each, and finding their stores."""

from __future__ import annotations

import re

from memgit.layouts.aeon import AEON
from memgit.layouts.claude import CLAUDE
from memgit.layouts.cline import CLINE
from memgit.layouts.gaai import GAAI
from memgit.layouts.onebrain import ONEBRAIN
from memgit.layouts.openclaw import OPENCLAW
from memgit.store.config import Config
from memgit.store.facts import Memo
from memgit.store.layout import Layout, join
from memgit.store.snapshot import Snapshot
from memgit.store.store import Store

# The surest signs come first: a `MEMORY.md` is Claude Code's only if no other layout claims it.
LAYOUTS = {layout.name: layout for layout in (ONEBRAIN, GAAI, CLINE, AEON, OPENCLAW, CLAUDE)}
DEFAULT_LAYOUT = CLAUDE

_NOT_OURS = frozenset({"node_modules", "site-packages", "vendor", "fixtures", "testdata"})
# As installers and editors name their copies. A plain `backup/` may be a project of its own.
_BACKUP = r"(?i)(?:^|/)(?:[^/]*\.(?:backups?|bak|trash)(?:[._-]\d[^/]*)?|backup[_-]\d[^/]*)(?:/|$)"


def find_stores(snapshot: Snapshot, config: Config, memo: Memo | None = None) -> list[Store]:
    """The stores that the config pins, and those that show a layout's signs."""
    places = {pinned.path: LAYOUTS[pinned.layout] for pinned in config.stores}
    places = {root: _fitted(layout, root, snapshot) for root, layout in places.items()}
    for layout in LAYOUTS.values():
        for root in sorted(set(layout.locate(snapshot))):
            if root in places or _NOT_OURS & set(root.split("/")) or config.ignores(root):
                continue
            if re.search(_BACKUP, root):
                continue
            if not _is_claimed(join(root, layout.always_loaded or "index.md"), layout, places):
                places[root] = _fitted(layout, root, snapshot)
    memo = memo or Memo()
    return [_store(root, places, snapshot, config, memo) for root in sorted(places)]


def _fitted(layout: Layout, root: str, snapshot: Snapshot) -> Layout:
    return layout.adapt(layout, root, snapshot) if layout.adapt else layout


def _is_claimed(path: str, layout: Layout, places: dict[str, Layout]) -> bool:
    """Whether another store holds this file. A catch-all layout at the root claims little."""
    return any(
        path.startswith(prefix := f"{root}/" if root else "")
        and other is not layout
        and other.part_of(path.removeprefix(prefix))
        for root, other in places.items()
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
