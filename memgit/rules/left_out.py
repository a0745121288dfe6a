"""The files that a store's own habit keeps out of its index."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterator
from itertools import filterfalse, islice

from memgit.store.layout import Index
from memgit.store.rows import unlisted
from memgit.store.store import Store

_FILES_IN_A_HABIT = 3
_SAMPLED = 50
_SENDS_THE_AGENT = (
    r"(?:CLAUDE|AGENTS|\.claude/(?:CLAUDE|(?:agents|commands|rules)/[^\0]*|skills/[^\0]*/SKILL))"
    r"\.md"
)


def left_out_by_habit(store: Store, before: Store, index: Index, paths: list[str]) -> set[str]:
    """Of these unlisted files, those in a place that the index did not cover before either."""
    path = store.path(index.path)
    if path not in store.snapshot and path not in before.snapshot:
        return set(paths) if unlisted(before, index) and path != store.always_loaded else set()
    apart = {_folder(store, one) for one in paths} - {"", index.path.rpartition("/")[0]}
    apart = _without_listed(store, index, apart)
    if not apart or not any(_listed(store, index)):  # as in most commits: `before` is not read
        return set()
    sizes = Counter(_folder(before, one) for one in unlisted(before, index))
    apart = _without_listed(before, index, {f for f in apart if sizes[f] >= _FILES_IN_A_HABIT})
    return {one for one in paths if _folder(store, one) in apart}


def _without_listed(store: Store, index: Index, folders: set[str]) -> set[str]:
    """Those of these folders that hold no listed file."""
    left = set(folders)
    for path in _listed(store, index):
        if not left:
            break
        left.discard(_folder(store, path))
    return left


def unlike_the_listed(store: Store, index: Index, paths: list[str]) -> set[str]:
    """Where the index lists typed memories, the files with no type, or with one all their own."""
    paths = [path for path in paths if _type(store, path) not in _choices(store, path)]
    wanted = {_type(store, path) for path in paths}
    early = {_type(store, path) for path in islice(_listed(store, index), _SAMPLED if paths else 0)}
    if "" not in wanted and wanted <= early:  # as for most new notes: the rest are not read
        return set()
    types = Counter(_type(store, path) for path in _listed(store, index))
    if types.pop("", 0) >= types.total() or types.total() < _FILES_IN_A_HABIT:
        return set()
    return {p for p in paths if not store.cards[p].problem and _type(store, p) not in types}


def named_by_instructions(store: Store, paths: list[str]) -> set[str]:
    """The files that an agent, a subagent or a skill is sent to by their path."""
    if not paths:
        return set()
    snapshot = store.snapshot
    sources = [name for folder, name in snapshot.ending_in(_SENDS_THE_AGENT) if not folder]
    sources = [path for path in sources if not store.part_of(path)]
    snapshot.prefetch(sources)
    text = b"\n".join(snapshot[path] for path in sources).decode(errors="replace")
    return {path for path in paths if "/" in path and path in text}


def linked_from_the_listed(store: Store, index: Index, paths: set[str]) -> set[str]:
    """Those that the agent reaches in two steps, as when their rows were moved to an archive."""
    return paths.intersection(
        store.resolver.resolve(source, kind, target)
        for source in (_listed(store, index) if paths else ())
        for kind, target, _ in store.cards[source].links
    )


def _listed(store: Store, index: Index) -> Iterator[str]:
    missing = store.census.retired.union(unlisted(store, index))
    return filterfalse(missing.__contains__, store.census.of_parts(*index.covers))


def _folder(store: Store, path: str) -> str:
    return store.name(path).rpartition("/")[0]


def _type(store: Store, path: str) -> str:
    return store.cards[path].fields.get("type", "").lower()


def _choices(store: Store, path: str) -> Collection[str]:
    return store.parts[path].schema.choices.get("type", ())
