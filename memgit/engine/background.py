"""Gathering what rules need to know of history. Most commits need none, and cost no git call."""

from __future__ import annotations

import os
from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import suppress
from functools import cache, partial

from memgit.engine.workspace import Workspace
from memgit.errors import MemgitError
from memgit.git.objects import read_blobs
from memgit.git.repo import Repo
from memgit.git.work_tree import ignored
from memgit.rules.background import Background, Version, Wipe
from memgit.store.limits import MAX_FILE_BYTES
from memgit.store.store import Store

_RECENT_COMMITS = 200
_VERSIONS_PER_FILE = 10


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
    pruned: Collection[str] = ()
    untraced: Collection[str] = ()
    # What an uncommitted change prunes, `before` shows, but not what a branch that it joins did.
    tips = [head] if everything or base != head else []
    tips += _merging(repo) or repo.squashing
    if tips:
        from memgit.engine.pruned_notes import pruned_notes, untraced_notes

        pruned = {path for tip in tips for path in pruned_notes(repo, store, tip, renames)}
        untraced = untraced_notes(repo, store, head)
    wipes: list[Wipe] = []
    if everything:
        from memgit.engine.wipes import unanswered_wipes

        with suppress(MemgitError):  # a partial clone may lack the old files
            wipes += unanswered_wipes(workspace, repo, store, head, _RECENT_COMMITS)
    if before is None or base is None:
        return Background(renames, pruned=pruned, untraced=untraced, wipes=wipes)
    from memgit.rules.loss import shrunken_files

    uncommitted = base == head
    # A revert and a merge bring back or drop text by design.
    by_design = uncommitted and repo.operation is not None
    return Background(
        renames,
        "HEAD" if uncommitted else base[:12],
        {} if by_design else _versions(repo, base, shrunken_files(before, store)),
        incoming=_incoming(workspace, repo, store) if uncommitted else (),
        pruned=pruned,
        untraced=untraced,
        wipes=wipes,
        made_private=_made_private(repo, before, store) if uncommitted else (),
        restores=_restores(workspace, store, base, head),
        taken_back=partial(_taken_back, repo, base, head),
    )


def search_of_code(repo: Repo | None, tree: Sequence[str]) -> Callable[[str], bool]:
    """Whether a source file in a `tree` spells out a word."""

    @cache
    def is_in_code(word: str) -> bool:
        from memgit.citations.names import KINDS
        from memgit.git.code import Files, is_partial, lines_with

        if repo is None or is_partial(repo):
            return False
        return any(lines_with(repo, tree, [word], Files(KINDS[0].files).pathspecs))

    return is_in_code


def restore_after(head: str) -> str:
    """A commit has no id before it is made, and `HEAD` would name it only until the next one."""
    return f"memgit restore --removed-after {head[:12]}"


def _restores(workspace: Workspace, store: Store, base: str, head: str) -> list[str]:
    if base == head:
        return [restore_after(head)]
    last = workspace.snapshots.commit(head)
    is_edited = any(p in last and store.part_of(p) for p in store.snapshot.changed_since(last))
    committed = f"memgit restore --removed-by {base[:12]}..{head[:12]}"
    return [restore_after(head), committed] if is_edited else [committed]


def _taken_back(repo: Repo, base: str, head: str) -> set[str]:
    from memgit.git.taking_back import is_amending, reverted

    if base != head:
        return reverted(repo, base, [head])
    # `git reset --soft`, the other way to squash, leaves its commits at `ORIG_HEAD`.
    commits = reverted(repo, head, [*repo.squashing, "ORIG_HEAD"])
    return commits | {head} if is_amending(repo) else commits


def _made_private(repo: Repo, before: Store, store: Store) -> set[str]:
    changed = store.snapshot.changed_since(before.snapshot)
    gone = [path for path in changed if not store.snapshot.ids.get(path) and before.part_of(path)]
    on_disk = [path for path in gone if (repo.root / path).is_file()]
    return ignored(repo, on_disk) if on_disk else set()


def _versions(repo: Repo, base: str, paths: set[str]) -> dict[str, list[Version]]:
    if not paths:
        return {}
    from memgit.git.history import History
    from memgit.git.log import Touch

    history = History(repo)
    commits = history.recent(base, _RECENT_COMMITS)
    by_path: dict[str, list[Touch]] = {}
    for touch in history.touches(commits, paths, "M"):
        by_path.setdefault(touch.path, []).append(touch)
    touches = [touch for found in by_path.values() for touch in found[:_VERSIONS_PER_FILE]]
    blobs = read_blobs(repo, [t.old_id for t in touches], MAX_FILE_BYTES) if touches else []
    versions: dict[str, list[Version]] = {}
    for touch, data in zip(touches, blobs, strict=True):
        versions.setdefault(touch.path, []).append(Version(touch.commit, data))
    return versions


def _merging(repo: Repo) -> list[str]:
    # Before a clean merge's commit, git names the other side in the environment alone.
    named = [name.removeprefix("GITHEAD_") for name in os.environ if name.startswith("GITHEAD_")]
    return repo.merging or named


def _incoming(workspace: Workspace, repo: Repo, store: Store) -> list[tuple[Store, Store]]:
    tips = _merging(repo)
    if not tips:
        return []
    from memgit.git.history import History

    commit = workspace.snapshots.commit
    return [
        (store.at(commit(History(repo).merge_base("HEAD", tip))), store.at(commit(tip)))
        for tip in tips
    ]
