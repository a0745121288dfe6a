"""A store that was moved to another folder, as git's renames show it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping

from memgit.store.layout import join
from memgit.store.snapshot import Snapshot
from memgit.store.store import Store


def moved_to(old: Store, renames: Mapping[str, str]) -> str | None:
    """The root under which half or more of a store's files stand after these renames."""
    roots = Counter(_root(renames[path], old.name(path)) for path in old.parts if path in renames)
    return next((root for root, count in roots.most_common(1) if count * 2 >= len(old.parts)), None)


def earlier_state(store: Store, snapshot: Snapshot, renames: Mapping[str, str]) -> Store:
    """The store in an earlier snapshot, under today's root even if it stood elsewhere then."""
    old = store.at(snapshot)
    roots = Counter(
        _root(path, store.name(new)) for path, new in renames.items() if store.part_of(new)
    )
    root = next((root for root, _ in roots.most_common() if root is not None), None)
    if root is None or old.parts:
        return old
    there = Store(store.layout, root, snapshot)
    if moved_to(there, renames) != store.root:
        return old
    moved = {join(store.root, there.name(path)): snapshot.ids[path] for path in there.parts}
    return store.at(snapshot.with_ids({**dict.fromkeys(there.parts), **moved}))


def _root(path: str, name: str) -> str | None:
    return path.removesuffix(name).rstrip("/") if f"/{path}".endswith(f"/{name}") else None
