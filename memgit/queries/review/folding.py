"""The changes that a review only counts: those that follow exactly from what it shows."""

from __future__ import annotations

import posixpath
import re

from memgit.diff.derived import Rows, is_recount, is_stamp
from memgit.diff.entries import EntryChange
from memgit.diff.sides import Sides
from memgit.diff.units import Unit, units_of
from memgit.store.store import Store

_SEPARATORS = r"[\s|\[\]()—–:,./`*_-]+"


class Folding:
    def __init__(self, sides: Sides, old: Store, new: Store) -> None:
        self._compared = sides.earlier
        self._old, self._new = old, new
        self._rows = {old: Rows(old), new: Rows(new)}
        self.indexes: dict[str, str] = {}
        """For each note that came or went with a row, the index that holds or held the row."""

    def is_derivable(self, change: EntryChange) -> bool:
        old, new = change.old, change.new
        if all(is_stamp(unit) for unit in (old, new) if unit):
            return True
        if old and new:
            return change.action == "updated" and is_recount(old, new)
        if new:
            return self._is_row_of_lone_note(new, self._new, self._old)
        return self._is_row_of_lone_note(change.unit, self._old, self._new)

    def _is_row_of_lone_note(self, row: Unit, store: Store, other: Store) -> bool:
        """Whether a row holds only the name and fields of a note that came or went with it."""
        path = self._rows[store].target(row)
        if path is None or path not in self._compared or path in other.snapshot:
            return False
        self.indexes[path] = row.path
        stem = path.removesuffix(".md")
        known = [store.document(path).title or "", stem, store.name(stem), posixpath.basename(stem)]
        known += (
            unit.text.partition(": ")[2]
            for unit in units_of(store, path)
            if unit.kind in ("field", "setting")
        )
        rest = _spaced(row.text)
        for phrase in sorted(map(_spaced, [*known, "md"]), key=len, reverse=True):
            while phrase.strip() and phrase in rest:
                rest = rest.replace(phrase, " ")
        return not rest.strip()


def _spaced(text: str) -> str:
    return re.sub(_SEPARATORS, " ", f" {text.casefold()} ")
