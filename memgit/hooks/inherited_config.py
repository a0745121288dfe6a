"""Telling a config fault that a commit brings from one that it only inherits."""

from __future__ import annotations

from memgit.engine.workspace import Workspace
from memgit.git.objects import list_tree
from memgit.store.config import CONFIG_FILE, ConfigError

_PARENTS = ("HEAD", "MERGE_HEAD", "CHERRY_PICK_HEAD", "REBASE_HEAD")


def is_inherited(workspace: Workspace, error: ConfigError) -> bool:
    """Whether HEAD, or a commit that is being merged or picked, has the same fault."""
    repo = workspace.require_repo("the commit hook")
    for commit in filter(None, map(repo.resolve, _PARENTS)):
        try:
            workspace.config_in(
                workspace.snapshots.of_blobs(list_tree(repo, commit, [CONFIG_FILE]))
            )
        except ConfigError as earlier:
            if earlier.problem == error.problem:
                return True
    return False
