"""From the entry diff to what a reviewer reads."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from functools import cache

from memgit.diff.entries import EntryChange
from memgit.diff.kept import Wanted
from memgit.diff.units import Unit
from memgit.passes.flush.audit_note import cited_line
from memgit.queries.review.model import Item
from memgit.screen.secrets import redact
from memgit.store.store import Store

_NOTED_SOURCE = r"\bfrom `?([^\s`]{1,200}\.md:\d+)"


def items_of(changes: Sequence[EntryChange], old: Store, new: Store) -> Iterator[Item]:
    before, after = _Side(old), _Side(new)
    sources = _sources(changes, new)
    for change in changes:
        moved_in = change.action in ("added", "moved") and change.old
        source = change.old.place if change.old and moved_in else ""
        yield Item(
            change.action,
            change.unit,
            redact(change.old.text) if change.old and change.action != "added" else "",
            redact(change.new.text) if change.new and change.action != "archived" else "",
            _reason(change),
            source or (sources.get(change.new, "") if change.new else ""),
            before.is_loaded(change.old) or after.is_loaded(change.new),
        )


class _Side:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._is_loaded = cache(self._is_always_on)

    def is_loaded(self, unit: Unit | None) -> bool:
        return unit is not None and unit.live and self._is_loaded(unit.path)

    def _is_always_on(self, path: str) -> bool:
        store = self._store
        if store.name(path).lower() == (store.layout.always_loaded or "").lower():
            return True
        key = store.layout.fields.relevance
        relevance = (d.frontmatter.get_list(key) for d in store.documents([path]))
        return any("always" in map(str.lower, values) for values in relevance)


def _reason(change: EntryChange) -> str:
    old, new = change.old, change.new
    if change.action == "removed":
        return "its text is nowhere in the store now"
    if change.kept_at:
        return (
            f"the {'full' if change.action == 'compressed' else 'old'} text is at {change.kept_at}"
        )
    if not (old and new):
        return ""
    if change.action == "archived":
        return "its file is retired" if old.path == new.path else f"now only at {new.place}"
    if change.action != "moved":
        return f"was at {old.place}" if old.path != new.path and change.action == "updated" else ""
    if old.path != new.path:
        return f"from {old.path}"
    if old.section != new.section:
        return f"from under {old.section[-1]}" if old.section else "from the top of the file"
    return "reordered"


def _sources(changes: Sequence[EntryChange], store: Store) -> dict[Unit, str]:
    """Where the audit notes of the same change say that new entries came from."""
    written = [change.new for change in changes if change.new]
    notes = [(u, m[1]) for u in written if not u.live and (m := re.search(_NOTED_SOURCE, u.text))]
    wanted = Wanted(unit for unit in written if unit.live and notes)
    found = {}
    for note, place in notes:
        name, line = place.rsplit(":", 1)
        log = name if name in store.snapshot else store.path(name)
        for unit, _ in wanted.found_in(note.text):
            found[unit] = f"{log}:{cited_line(store, log, note.text) or line}"
    return found
