"""What the archives hold."""

from __future__ import annotations

import os
import shlex
from collections.abc import Sequence
from typing import NamedTuple

from memgit.engine.job import Job
from memgit.engine.workspace import Workspace
from memgit.errors import MemgitError
from memgit.git.history import History
from memgit.passes.restore.job import without_a_store
from memgit.passes.restore.job.instructions import latest_commands
from memgit.passes.restore.originals import matching, sound
from memgit.store.archive import Record
from memgit.store.layout import join
from memgit.store.store import Store


class Archived(NamedTuple):
    store: Store
    archive: str
    record: Record

    @property
    def path(self) -> str:
        """Where it stood, from the repository root."""
        return join(self.store.root, self.record.original.path)


class Originals(NamedTuple):
    stores: list[Store]
    names: list[str]
    """The paths that were asked for, as the stores spell them."""
    originals: list[Archived]

    @property
    def are_of_one_file(self) -> bool:
        return len({one.record.original.path for one in self.originals}) == 1

    def read(self) -> bytes:
        """One file's exact bytes: its latest whole copy, else the parts that left it."""
        if not self.are_of_one_file:
            raise MemgitError("only one original can be read at a time. Give its path.")
        parts = [sound(one.archive, one.record) for one in self.originals]
        whole = [part for part in parts if not part.line]
        return b"".join(part.data for part in whole[-1:] or parts)


def originals(workspace: Workspace, paths: Sequence[str]) -> Originals:
    view = workspace.with_private_sessions(workspace.work_tree())
    names = as_names(workspace, paths)
    if not view.stores and workspace.instructions(view).parts:
        commands = latest_commands(workspace, [], " ".join(paths))
        advice = " ".join(commands) or "`memgit why TEXT` finds the commit that removed an entry."
        raise MemgitError(f"there is no store, and so no archive. {advice}")
    stores = workspace.require_stores(view).stores
    if "in" in names and any(matching(store, [" ".join(names)]) for store in stores):
        names = [" ".join(names)]  # a line of the list, pasted without quotes
    for name in names:
        if not any(matching(store, [name]) for store in stores):
            raise MemgitError(f"no archive holds {name}. {_elsewhere(workspace, stores, name)}")
    found = [Archived(store, *one) for store in stores for one in matching(store, names)]
    return Originals(stores, names, found)


def _elsewhere(workspace: Workspace, stores: Sequence[Store], name: str) -> str:
    """Git has what was removed by hand."""
    repo, how = workspace.repo, "--removed-by COMMIT"
    if repo and (head := repo.resolve("HEAD")):
        for store in stores:
            path = name if store.part_of(name) and store.name(name) != name else store.path(name)
            if store.part_of(path) and path not in store.snapshot:
                if path in workspace.snapshots.commit(head):
                    how = "--removed-after HEAD"
                elif commits := History(repo).changing_text(head, path, None):
                    how = f"--removed-by {commits[0][:12]}"
    return (
        "`memgit restore` lists what they hold. For what was removed by hand, "
        f"run `memgit restore {how} {shlex.quote(name)}`."
    )


def advice_instead(job: Job) -> list[str]:
    """What `restore` says where only instruction files are meant. Otherwise nothing."""
    workspace, names = job.workspace, job.options["names"]
    view = workspace.work_tree(to_edit=False)
    files = workspace.instructions(view).parts
    if job.options.get("removed_by") or job.options.get("removed_after"):
        if view.stores:
            return []
        return without_a_store(job) or ["That change removed no entry."] * bool(files)
    if any(matching(store, names) for store in view.stores):
        return []
    advice = [
        latest_commands(workspace, [name])
        or [f"No recent change removed an entry from {name}."] * (name in files)
        for name in names
    ]
    return [note for notes in advice for note in notes] if all(advice) else []


def as_names(workspace: Workspace, paths: Sequence[str]) -> list[str]:
    """A path may be typed from the current folder, or as the store itself spells it."""
    return [
        os.path.relpath((workspace.cwd / path).resolve(), workspace.root)
        if path.startswith(("/", "./", "../"))
        else path
        for path in paths
    ]
