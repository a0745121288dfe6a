"""Read from history what a branch's commits wrote to memory and to the agent's rules."""

import re
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from memgit.git.log import Commit
from memgit.git.objects import Difference, differences, list_tree, read_blobs
from memgit.git.repo import Repo
from memgit.passes.recap.branch_notes import BranchNote, written_in
from memgit.store.document import Document
from memgit.store.layout import Role
from memgit.store.limits import UnreadableError
from memgit.store.marks import passes_in
from memgit.store.store import Store
from memgit.text.dates import ISO_DAY

_MOST_COMMITS, _MOST_FILES = 20, 6
_RULES = re.compile(r"(?:.*/)?(?:(?:CLAUDE|AGENTS)\.md|\.(?:claude|cursor)/rules/.*\.mdc?)")
_DIARY = re.compile(rf"(?:.*/)?{ISO_DAY}\.md")


def _is_kept_by_hand(stores: Sequence[Store], path: str) -> bool:
    is_note = any(store.role(path) in (Role.NOTE, Role.CORE) for store in stores)
    return bool(_RULES.fullmatch(path)) or (is_note and not _DIARY.fullmatch(path))


def added_by(repo: Repo, stores: Sequence[Store], commit: Commit) -> dict[str, str]:
    """The lines that one commit added to each such file."""
    paths = [path for path in commit.files if _is_kept_by_hand(stores, path)]
    if not (paths and commit.parents) or passes_in(commit.message):
        return {}
    added = {}
    for change in differences(repo, commit.parents[0], commit.sha):
        if change.new and change.path in paths[:_MOST_FILES]:
            ids = [blob.id for blob in (change.new, change.old) if blob]
            new, *old = (data.decode(errors="replace") for data in read_blobs(repo, ids))
            known = set("".join(old).splitlines())
            added[change.path] = "\n".join(line for line in new.splitlines() if line not in known)
    return {path: text for path, text in added.items() if text.strip()}


def authored(
    repo: Repo, stores: Sequence[Store], commits: Sequence[Commit], merged_as: str | None
) -> list[BranchNote]:
    """Of a merged branch, only what the commit `merged_as` kept."""
    is_kept_by_hand = partial(_is_kept_by_hand, stores)
    writing = [
        commit
        for commit in commits
        if commit.parents
        and any(map(is_kept_by_hand, commit.files))
        and not passes_in(commit.message)
    ]
    histories: dict[str, list[Difference]] = defaultdict(list)
    for commit in writing[-_MOST_COMMITS:]:
        for change in differences(repo, commit.parents[0], commit.sha):
            earlier = histories.pop(change.old_path, [])
            if change.new and is_kept_by_hand(change.path):
                histories[change.path] = [*earlier, change]
    found = []
    new_first = sorted(histories.items(), key=lambda item: item[1][0].old is not None)
    kept = list_tree(repo, merged_as, list(histories)) if merged_as and histories else None
    for path, changes in new_first[:_MOST_FILES]:
        last = changes[-1].new if kept is None else kept.get(path)
        if not last:
            continue
        ids = [last.id, *(blob.id for c in changes for blob in (c.old, c.new) if blob)]
        with suppress(UnreadableError):  # `check` reports it.
            texts = dict(zip(ids, read_blobs(repo, ids), strict=True))
            steps = [
                (
                    Document(path, texts[c.old.id]) if c.old else None,
                    Document(path, texts[c.new.id]),
                )
                for c in changes
                if c.new
            ]
            found.append(written_in(steps, Document(path, texts[last.id])))
    return found
