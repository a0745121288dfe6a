"""The doubts that a writer has seen and left alone, as keys that an audit note keeps."""

from __future__ import annotations

import hashlib
import re
from collections.abc import Collection, Iterable

from memgit.passes.mend.doubts import Doubt, entry_text
from memgit.phrasing import counted
from memgit.planning.audit import Item
from memgit.store.layout import Role
from memgit.store.marks import marks_in
from memgit.store.store import Store


def key_of(store: Store, doubt: Doubt) -> str:
    """Changes with the entries and the code in doubt, and not with their line numbers."""
    found = doubt.finding
    others = [found.rival] if found.rival else [(path, 0) for path in doubt.others]
    texts = [
        entry_text(store, path, line) or store.snapshot.ids.get(path, "")
        for path, line in [(found.path, found.line), *others]
    ]
    code = [re.sub(r"(?m)^@@ .*", "", text) for _, text in doubt.evidence]
    return _digest(found.path)[:6] + _digest(ascii([found.rule, found.subject, texts, code]))[:8]


def answered_keys(stores: Iterable[Store]) -> set[str]:
    keys: set[str] = set()
    for store in stores:
        paths = store.paths(Role.LOG, Role.AUDIT, Role.ARCHIVE)
        store.snapshot.prefetch(paths)
        for path in paths:
            if b"memgit mend" in store.snapshot[path]:
                keys |= marks_in(store.snapshot[path].decode(errors="replace"))
    return keys


def note_of(store: Store, shown: Collection[str], refused: Iterable[str]) -> list[Item]:
    """A file keeps its doubts if an edit to it was refused."""
    owed, known = tuple(_digest(path)[:6] for path in refused), answered_keys([store])
    keys = tuple(key for key in shown if key not in known and not key.startswith(owed))
    return [Item(f"A writer looked at {counted(len(keys), 'doubt')}", marks=keys)] if keys else []


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()
