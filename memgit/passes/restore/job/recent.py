"""What to offer when the commit that was named is gone, as it is after a rebase."""

from __future__ import annotations

from collections import Counter
from itertools import islice

from memgit.engine.workspace import Workspace
from memgit.errors import MemgitError
from memgit.git.history import History
from memgit.git.repo import Repo
from memgit.passes.restore.removed import removed_between
from memgit.phrasing import some_of

_MOST_COMMITS_BACK = 200
_MOST_COMPARED = 40
_MOST_NAMED = 5


def named_commit(workspace: Workspace, repo: Repo, revision: str) -> str:
    try:
        return repo.commit_id(revision)
    except MemgitError as error:
        if not (removals := _removals(workspace, repo)):
            raise
        lead = (
            f"{error} If a rebase replaced it before it was pushed, no fetch helps. "
            "Recent commits that removed memory, newest first:"
        )
        raise MemgitError("\n  ".join([lead, *removals])) from error


def _removals(workspace: Workspace, repo: Repo) -> list[str]:
    history, stores = History(repo), workspace.work_tree(to_edit=False).stores
    commits = history.recent("HEAD", _MOST_COMMITS_BACK) if repo.resolve("HEAD") else []
    touches = history.overwrites(commits) if commits else []
    edits = (t.commit for t in touches if any(store.part_of(t.path) for store in stores))
    lost: dict[str, Counter[str]] = {}
    for commit in islice(dict.fromkeys(edits), _MOST_COMPARED):
        old, new = map(workspace.snapshots.commit, (repo.commit_id(f"{commit}^"), commit))
        units = (unit for s in stores for unit in removed_between(s.at(old), s.at(new)))
        if paths := Counter(unit.path for unit in units):
            lost[commit] = paths
    # A draft that each run writes afresh must not crowd out a loss from the always-loaded file.
    loaded = [store.always_loaded or "" for store in stores]
    ranks = {c: (sum(paths[p] for p in loaded), paths.total()) for c, paths in lost.items()}
    largest = sorted(ranks, key=ranks.__getitem__, reverse=True)[:_MOST_NAMED]
    return [
        f"memgit restore --removed-by {commit[:12]}  # {paths.total():,} "
        f"{'entry' if paths.total() == 1 else 'entries'} from {some_of(list(paths), 3)}"
        for commit, paths in lost.items()
        if commit in largest
    ]
