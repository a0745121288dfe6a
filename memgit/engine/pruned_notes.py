"""Which unlisted memories once had an index row, so that no fix puts it back."""

from __future__ import annotations

from collections.abc import Mapping

from memgit.git.history import History
from memgit.git.objects import list_tree
from memgit.git.repo import Repo
from memgit.store.links import loosely, stem_of
from memgit.store.rows import index_rows, names_in_rows, unlisted
from memgit.store.store import Store

_MOST_COMMITS = 2000


def pruned_notes(repo: Repo, store: Store, head: str, uncommitted: Mapping[str, str]) -> set[str]:
    """It costs no git call where every memory is listed. `uncommitted` holds renames."""
    orphans = _orphans(store)
    if not orphans:
        return set()
    # A file that is new under an old name has never had a row.
    known = {*list_tree(repo, head, [store.root or "."]), *uncommitted.values()}
    if known.isdisjoint(orphans):
        return set()
    history = History(repo)
    lines, renames = history.departures_under(head, store.root or ".", _MOST_COMMITS)
    for listing in store.derived(index_rows):
        lines += history.removed_lines(head, listing, _MOST_COMMITS)
    names = names_in_rows(lines)
    for listing in store.derived(index_rows):
        for taken, put in history.edits_made_here(listing, _MOST_COMMITS):
            names |= names_in_rows(taken) - names_in_rows(put)
    for old, new in [*renames, *uncommitted.items()]:
        if loosely(stem_of(old)) in names:
            names.add(loosely(stem_of(new)))
    for path in orphans:  # A sub-index that was unlinked took its rows with it.
        if store.cards[path].is_listing and loosely(stem_of(path)) in names:
            names.update(loosely(stem_of(link[1])) for link in store.cards[path].links)
    return {path for path in orphans if path in known and loosely(stem_of(path)) in names}


def untraced_notes(repo: Repo, store: Store, head: str) -> set[str]:
    """The unlisted memories that are older than all that a shallow clone knows."""
    orphans = set(_orphans(store)) if repo.is_shallow else set()
    roots = History(repo).cut_off(head) if orphans else []
    return {path for root in roots for path in list_tree(repo, root, [store.root or "."])} & orphans


def _orphans(store: Store) -> list[str]:
    return [path for index in store.layout.indexes for path in unlisted(store, index)]
