"""Gathering what rules need to know of history. Most commits need none, and cost no git call."""

from __future__ import annotations

import os
from collections.abc import Mapping

from memgit.engine.pruning import pruned_notes
from memgit.engine.workspace import Workspace
from memgit.git import work_tree
from memgit.git.history import History
from memgit.git.log import Touch
from memgit.git.objects import read_blobs
from memgit.git.repo import Repo
from memgit.rules.history import Background, Departure, Version
from memgit.rules.loss import shrunken_files
from memgit.rules.references import missing_citations
from memgit.store.limits import MAX_FILE_BYTES
from memgit.store.store import Store

_COMMITS_FOR_OLD_COPIES = 200
_VERSIONS_PER_FILE = 10
_COMMITS_FOR_CITATIONS = 2000
_LONGEST_RENAME_CHAIN = 10


def gather_history(
    workspace: Workspace,
    store: Store,
    before: Store | None,
    renames: Mapping[str, str],
    *,
    base: str | None,
    head: str | None,
    everything: bool,
) -> Background:
    """The background for a check of `store` against `before`, which is the commit `base`.

    `head` is the newest commit in the store's history. With `everything`, old findings matter too.
    """
    repo = workspace.repo
    if repo is None or head is None:
        return Background(renames)
    cited = missing_citations(store, None if everything else before)
    departed = _departures(repo, store, head, cited)
    # What an uncommitted change prunes, `before` shows.
    is_past_needed = everything or base != head
    pruned = pruned_notes(repo, store, head, renames) if is_past_needed else ()
    if before is None or base is None:
        return Background(renames, departed=departed, pruned=pruned)
    uncommitted = base == head
    # A revert and a merge bring back or drop text by design.
    by_design = uncommitted and repo.operation is not None
    return Background(
        renames,
        "HEAD" if uncommitted else base[:12],
        {} if by_design else _versions(repo, base, shrunken_files(before, store)),
        departed,
        _incoming(workspace, repo, store) if uncommitted else (),
        pruned=pruned,
        # A commit has no id before it is made, and `HEAD` would name it only until the next one.
        restore=f"memgit restore --removed-after {base[:12]}"
        if uncommitted
        else f"memgit restore --removed-by {base[:12]}..{head[:12]}",
    )


def _versions(repo: Repo, base: str, paths: set[str]) -> dict[str, list[Version]]:
    if not paths:
        return {}
    history = History(repo)
    commits = history.recent(base, _COMMITS_FOR_OLD_COPIES)
    by_path: dict[str, list[Touch]] = {}
    for touch in history.touches(commits, paths, "M"):
        by_path.setdefault(touch.path, []).append(touch)
    touches = [touch for found in by_path.values() for touch in found[:_VERSIONS_PER_FILE]]
    blobs = read_blobs(repo, [t.old_id for t in touches], MAX_FILE_BYTES) if touches else []
    versions: dict[str, list[Version]] = {}
    for touch, data in zip(touches, blobs, strict=True):
        versions.setdefault(touch.path, []).append(Version(touch.commit, data))
    return versions


def _departures(repo: Repo, store: Store, head: str, cited: set[str]) -> dict[str, Departure]:
    if not cited:
        return {}
    history = History(repo)
    commits = history.recent(head, _COMMITS_FOR_CITATIONS)
    steps: dict[str, Departure] = {}
    wanted = cited
    for _ in range(_LONGEST_RENAME_CHAIN):
        deleted = {t.path: t.commit for t in reversed(history.touches(commits, wanted, "D"))}
        if not deleted:
            break
        renames = history.renames(sorted(set(deleted.values())))
        moved = {(touch.commit, touch.old_path): touch.path for touch in renames}
        steps |= {path: Departure(c, moved.get((c, path))) for path, c in deleted.items()}
        targets = {step.now_at for step in steps.values() if step.now_at}
        if not (wanted := targets - steps.keys() - store.snapshot.ids.keys()):
            break
    # A file that was taken out of git and ignored, such as `.env`, is still there to cite.
    gone = cited & steps.keys()
    gone -= work_tree.ignored(repo, gone)
    return {path: _followed(path, steps, store) for path in gone}


def _followed(path: str, steps: Mapping[str, Departure], store: Store) -> Departure:
    step = steps[path]
    for _ in range(_LONGEST_RENAME_CHAIN):
        if step.now_at and step.now_at in steps and step.now_at not in store.snapshot:
            step = steps[step.now_at]
    return step if step.now_at in store.snapshot else step._replace(now_at=None)


def _incoming(workspace: Workspace, repo: Repo, store: Store) -> list[tuple[Store, Store]]:
    merging = repo.git_dir / "MERGE_HEAD"
    # Before a clean merge's commit, git names the other side in the environment alone.
    named = [name.removeprefix("GITHEAD_") for name in os.environ if name.startswith("GITHEAD_")]
    tips = merging.read_text().split() if merging.exists() else named
    commit = workspace.snapshots.commit
    return [
        (store.at(commit(History(repo).merge_base("HEAD", tip))), store.at(commit(tip)))
        for tip in tips
    ]
