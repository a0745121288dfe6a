"""What a change deleted from a store's folder besides memory, such as an agent's JSON state."""

from __future__ import annotations

import os
import shlex
from collections.abc import Callable, Iterator

from memgit.engine.workspace import Workspace
from memgit.git.objects import differences
from memgit.phrasing import counted
from memgit.store.store import Store


def left_deleted(
    workspace: Workspace, store: Store, start: str, end: str | None, wanted: Callable[[str], bool]
) -> Iterator[str]:
    """memgit cannot screen them, so their owner gets git's command."""
    repo = workspace.require_repo("restore")
    # At the repository's root, what is not memory is the project.
    folders = tuple(f"{place}/" for place in store.watched if place != ".")
    paths = [
        change.path
        for change in differences(repo, "--diff-filter=D", start, *filter(None, [end]))
        if change.path.startswith(folders) and not store.part_of(change.path)
        if wanted(change.path) and not os.path.lexists(repo.root / change.path)
    ]
    if paths:
        yield (
            f"Still deleted: {counted(len(paths), 'file')} that memgit does not keep as memory. "
            f"To undo that too: git restore --source={start[:12]} --staged --worktree -- "
            + shlex.join(f":/{path}" for path in paths)
        )
