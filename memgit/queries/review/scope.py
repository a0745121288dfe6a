"""How much of a large store a review has to check."""

from __future__ import annotations

from collections.abc import Sequence

from memgit.diff.entries import SEARCHED_FILES
from memgit.store.facts import Memo
from memgit.store.store import Store


def narrowed(old: Store, new: Store, changed: Sequence[str]) -> Store | None:
    """The store cut down to the files that the change can have put at fault, if that is known.

    CI starts without a cache, and parsing ten thousand files to check twenty would take seconds.
    """
    if len(new.parts) <= SEARCHED_FILES or len(changed) > SEARCHED_FILES:
        return None
    if not old.snapshot.ids.keys() <= new.snapshot.ids.keys():
        return None  # Any file may point at one that is gone.
    if any(new.path(index.path) in changed for index in new.layout.indexes):
        return None
    wanted = set(changed)
    small = Store(new.layout, new.root, new.snapshot, Memo(), lambda path: path not in wanted)
    before, after = small.at(old.snapshot).cards, small.cards
    for path in changed:
        if path not in after:
            return None
        if path not in before:
            if any(new.part_of(path) in index.covers for index in new.layout.indexes):
                return None  # It needs a row, and counters count it.
        elif (
            before[path].fields != after[path].fields
            or new.layout.fields.relevance in after[path].fields
        ):
            return None
        elif {link[:2] for link in before[path].links} - {link[:2] for link in after[path].links}:
            return None  # It may have been the only way to another file.
    return small
