"""The code that a store is checked against."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from typing import TypeVar

from memgit.citations.paths import endings
from memgit.git.history import History
from memgit.git.repo import Repo
from memgit.store.facts import Memo
from memgit.store.snapshot import Snapshot

_COMMITS_SEARCHED = 2000
T = TypeVar("T")


class Codebase:
    def __init__(
        self,
        repo: Repo,
        memo: Memo,
        files: Snapshot,
        head: str,
        tree: tuple[str, ...],
        before: Snapshot | None,
        base: str | None,
        renames: Mapping[str, str],
    ) -> None:
        self.repo, self.memo, self.files, self.renames = repo, memo, files, renames
        self.head = head
        """The newest commit."""
        self.tree = tree
        """Where `files` are, as `git diff` is told: a commit, `--cached`, or nothing for disk."""
        self.before = before
        """The files before the change under check."""
        self.base = base
        """The commit that holds `before`."""

    def has(self, path: str) -> bool:
        return path in self.files or path in self.files.folders

    def had(self, path: str) -> bool:
        """Whether it was there before the change under check."""
        return self.before is not None and (path in self.before or path in self.before.folders)

    @cached_property
    def short_paths(self) -> set[str]:
        return {ending for path in (*self.files, *self.files.folders) for ending in endings(path)}

    @cached_property
    def commits(self) -> list[str]:
        """Newest first."""
        return History(self.repo).recent(self.head, _COMMITS_SEARCHED)

    @cached_property
    def commits_of_change(self) -> list[str]:
        span = f"{self.base}..{self.head}"
        return History(self.repo).recent(span, _COMMITS_SEARCHED) if self.spans_commits else []

    @property
    def spans_commits(self) -> bool:
        """Whether the change under check is, at least in part, committed."""
        return self.base not in (None, self.head)

    def per_commit(
        self, name: str, commits: Sequence[str], read: Callable[[list[str]], dict[str, list[T]]]
    ) -> dict[str, list[T]]:
        """What `read` finds in each commit. A commit never changes, so it is read once."""
        # A shallow clone's oldest commit gains a parent when more is fetched.
        table = {} if self.repo.is_shallow else self.memo.table(name)
        self.memo.in_use(commits)
        if unread := [commit for commit in commits if commit not in table]:
            found = read(unread)
            table.update((commit, found.get(commit, [])) for commit in unread)
        return {commit: table[commit] for commit in commits}
