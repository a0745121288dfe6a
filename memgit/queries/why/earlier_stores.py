"""The stores at earlier commits, and what each commit did to an entry."""

from __future__ import annotations

from dataclasses import dataclass
from functools import lru_cache

from memgit.diff.entries import EntryChange, entry_diff
from memgit.diff.units import Unit, units_of
from memgit.engine.workspace import View, Workspace
from memgit.git.history import History
from memgit.git.log import Commit
from memgit.git.objects import differences, renames_in
from memgit.git.repo import Repo
from memgit.store.limits import UnreadableError
from memgit.store.snapshot import Snapshot
from memgit.store.store import Store

WORK_TREE = "work tree"
"""Stands where a commit's id would, as a child of HEAD."""


@dataclass(frozen=True)
class Sighting:
    """An entry as it stood at one commit."""

    commit: str
    unit: Unit


class EarlierStores:
    def __init__(self, workspace: Workspace, now: View) -> None:
        self.repo: Repo = workspace.require_repo("`memgit why`")
        self.history = History(self.repo)
        self.now = now
        self.head = self.repo.resolve("HEAD")
        self._workspace = workspace
        self.snapshot = lru_cache(maxsize=8)(self._snapshot)
        self.commit = lru_cache(maxsize=None)(self._commit)

    def _snapshot(self, commit: str) -> Snapshot:
        return (
            self.now.snapshot if commit == WORK_TREE else self._workspace.snapshots.commit(commit)
        )

    def _commit(self, commit: str) -> Commit | None:
        return None if commit == WORK_TREE else self.history.commit(commit)

    def parents(self, commit: str) -> tuple[str, ...]:
        details = self.commit(commit)
        return details.parents if details else (self.head,) if self.head else ()

    def store(self, commit: str, path: str) -> Store | None:
        """The store that a path belonged to then, which may have stood in another folder."""
        snapshot = self.snapshot(commit)
        for store in self.now.stores:
            if store.part_of(path):
                return store.at(snapshot)
        then = self._workspace.view(snapshot, self.now.config)
        earlier = self._workspace.with_instructions(then).stores
        return next((store for store in earlier if store.part_of(path)), None)

    def units(self, commit: str, path: str) -> list[Unit]:
        store = self.store(commit, path) if self.snapshot(commit).ids.get(path) else None
        try:
            return units_of(store, path) if store else []
        except UnreadableError:
            return []

    def find(self, commit: str, like: Unit, path: str | None = None) -> Unit | None:
        """The entry at another commit, if its text and standing are the same there."""
        units = self.units(commit, path or like.path)
        return min(
            (unit for unit in units if (unit.text, unit.live) == (like.text, like.live)),
            key=lambda unit: (unit.section != like.section, abs(unit.line - like.line)),
            default=None,
        )

    def line_today(self, commit: str, path: str, line: int) -> int | None:
        """Where a line of that commit stands in the work tree, if its file still has it."""
        holder = self.holder(commit, path, line)
        now = self.find(WORK_TREE, holder) if holder else None
        return min(now.line + line - holder.line, now.last_line) if holder and now else None

    def holder(self, commit: str, path: str, line: int) -> Unit | None:
        """The innermost entry on a line."""
        units = reversed(self.units(commit, path))
        return next((unit for unit in units if unit.line <= line <= unit.last_line), None)

    def lines(self, seen: Sighting) -> bytes:
        """The entry as it is written, or enough of it to search history for."""
        lines = self.snapshot(seen.commit)[seen.unit.path].splitlines(keepends=True)
        return b"".join(lines[seen.unit.line - 1 : seen.unit.last_line])[-4000:].split(b"\0")[0]

    def changes(self, old: str, new: str, path: str) -> list[EntryChange]:
        store = self.store(new, path) or self.store(old, path)
        if store is None:
            return []
        return entry_diff(store.at(self.snapshot(old)), store.at(self.snapshot(new)), thorough=True)

    def arrival(self, parent: str, seen: Sighting) -> EntryChange:
        """How the entry came to be as it is, coming from `parent`."""
        unit = seen.unit
        for change in self.changes(parent, seen.commit, unit.path):
            if change.old and change.kept_at == unit.place:
                return EntryChange("moved" if unit.live else "archived", change.old, unit)
            if change.old and change.new and change.new.place == unit.place:
                return EntryChange(change.action, change.old, unit, change.kept_at)
        for old_path, path in self._renames(parent, seen.commit).items():
            if path == unit.path and (old := self.find(parent, unit, old_path)):
                return EntryChange("moved", old, unit)
        return EntryChange("added", None, unit)

    def departure(self, seen: Sighting, child: str) -> EntryChange:
        """What `child` made of an entry that it no longer holds as it was."""
        unit = seen.unit
        path = self._renames(seen.commit, child).get(unit.path)
        if path and (new := self.find(child, unit, path)):
            return EntryChange("moved", unit, new)
        for change in self.changes(seen.commit, child, unit.path):
            if change.old and change.old.place == unit.place:
                return change
        return EntryChange("removed", unit, None)

    def _renames(self, old: str, new: str) -> dict[str, str]:
        """Git's own, which also see a whole store move to another folder."""
        return renames_in(differences(self.repo, *([old] if new == WORK_TREE else [old, new])))
