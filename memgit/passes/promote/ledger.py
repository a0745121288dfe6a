"""What earlier runs settled and what they left open, as recorded in their audit notes.

A note's bullet ends in a promotion mark: a state, and keys. A key names an insight, a pair of
files or a file that memgit wrote. The last mention of a key counts.
"""

import hashlib
import posixpath

from memgit.store.layout import Role
from memgit.store.marks import promotion_marks
from memgit.store.store import Store


def key_of(*paths: str) -> str:
    names = "\n".join(sorted(map(posixpath.basename, paths)))
    return hashlib.sha256(names.encode(errors="replace")).hexdigest()[:10]


class Ledger:
    def __init__(self, store: Store, erased: bytes = b"") -> None:
        """`erased` is audit text that git shows as taken out again, as by a revert."""
        self._states: dict[str, str] = {}
        self._question_of: dict[str, str] = {}
        paths = store.paths(Role.AUDIT, Role.ARCHIVE)
        store.snapshot.prefetch(paths)
        for path in paths:
            for state, keys in promotion_marks(store.snapshot[path]):
                self._states |= dict.fromkeys(keys, state)
                self._question_of |= dict.fromkeys(keys, keys[0])
        for state, keys in promotion_marks(erased):
            if state == "done":
                self._states |= dict.fromkeys(keys, state)

    def state(self, key: str) -> str | None:
        return self._states.get(key)

    def is_open(self, key: str) -> bool:
        return self.state(key) in ("open", "agreed")

    def question_of(self, key: str) -> str | None:
        """For an insight that waits for an answer, a key that it shares with its topic's others."""
        return self._question_of[key] if self.is_open(key) else None
