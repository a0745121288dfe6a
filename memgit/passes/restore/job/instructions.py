"""Instruction files are kept by hand, so their owner gets git's command for each."""

from __future__ import annotations

import os
import shlex
from collections.abc import Iterator, Sequence

from memgit.engine.workspace import Workspace
from memgit.git.history import History
from memgit.instructions.files import Instructions
from memgit.passes.restore.originals import is_named
from memgit.passes.restore.removed import removed_between

_MOST_COMMITS_BACK = 20


def latest_commands(workspace: Workspace, names: Sequence[str], text: str = "") -> list[str]:
    """For the last change that removed `text`, or anything, from the named files or from any."""
    repo = workspace.repo
    if not (repo and (head := repo.resolve("HEAD"))):
        return []
    today = workspace.instructions(workspace.work_tree(to_edit=False))
    paths = [path for path in today.parts if not names or is_named(path, names)]
    if commands := list(_commands(workspace, today, head, None, names)):
        return commands
    for path in paths or names:  # a deleted file is known only by its name
        for commit in History(repo).changing_text(head, path, os.fsencode(text))[
            :_MOST_COMMITS_BACK
        ]:
            parent = repo.resolve(f"{commit}^")
            if parent and (found := list(_commands(workspace, today, parent, commit, [path]))):
                commands += found
                break
    return commands


def git_commands(
    workspace: Workspace, start: str, end: str | None, names: Sequence[str]
) -> Iterator[str]:
    """For what they lost between two commits. Without an `end`, that is the work tree."""
    today = workspace.instructions(workspace.work_tree(to_edit=False))
    return _commands(workspace, today, start, end, names)


def _commands(
    workspace: Workspace, today: Instructions, start: str, end: str | None, names: Sequence[str]
) -> Iterator[str]:
    old = today.at(workspace.snapshots.commit(start))
    new = old.at(workspace.snapshots.commit(end) if end else today.snapshot)
    paths = {unit.path for unit in removed_between(old, new)}
    for path in sorted(path for path in paths if not names or is_named(path, names)):
        now = today.snapshot.ids.get(path)
        if now == old.snapshot.ids[path]:
            yield f"All that was removed from {path} is back already."
            continue
        # The whole file is safe to take only where git has all that it would overwrite.
        is_whole = not now or (end and now == new.snapshot.ids.get(path))
        how = "undo that change to it" if is_whole else "choose what comes back"
        yield (
            f"{path} lost entries, but memgit does not write instruction files. To {how}: "
            f"git restore {'' if is_whole else '--patch '}--source={start[:12]} "
            f"-- {shlex.quote(f':/{path}')}"
        )
