"""The files that a store's own habit keeps out of its index."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection

from memgit.store.layout import Index
from memgit.store.rows import unlisted
from memgit.store.store import Store

_FILES_IN_A_HABIT = 3


def left_out_by_habit(store: Store, before: Store, index: Index, paths: list[str]) -> set[str]:
    """Of these unlisted files, those in a place that the index did not cover before either."""
    earlier = unlisted(before, index)
    path = store.path(index.path)
    if path not in store.snapshot and path not in before.snapshot:
        return set(paths) if earlier and path != store.always_loaded else set()
    sizes = Counter(_folder(before, one) for one in earlier)
    apart = {folder for folder, size in sizes.items() if size >= _FILES_IN_A_HABIT}
    apart -= {"", index.path.rpartition("/")[0]}
    if not apart:  # as in most commits, which then need not go over every listed file
        return set()
    folders = {_folder(store, one) for one in _listed(store, index)}
    if not folders:
        return set()
    folders.update(_folder(before, one) for one in _listed(before, index))
    apart -= folders
    return {one for one in paths if _folder(store, one) in apart}


def unlike_the_listed(store: Store, index: Index, paths: list[str]) -> set[str]:
    """Where the index lists typed memories, the files with no type, or with one all their own."""
    types = Counter(_type(store, path) for path in _listed(store, index))
    if types.pop("", 0) >= types.total() or types.total() < _FILES_IN_A_HABIT:
        return set()
    return {
        path
        for path in paths
        if not store.cards[path].problem
        and _type(store, path) not in {*types, *_choices(store, path)}
    }


def _listed(store: Store, index: Index) -> list[str]:
    missing = set(unlisted(store, index))
    return [
        path
        for path, part in store.parts.items()
        if part in index.covers and path not in missing and not store.cards[path].is_retired
    ]


def _folder(store: Store, path: str) -> str:
    return store.name(path).rpartition("/")[0]


def _type(store: Store, path: str) -> str:
    return store.cards[path].fields.get("type", "").lower()


def _choices(store: Store, path: str) -> Collection[str]:
    return store.parts[path].schema.choices.get("type", ())
