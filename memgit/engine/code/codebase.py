"""The code that a store is checked against."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from functools import cached_property, lru_cache, partial
from itertools import takewhile
from typing import Any, TypeVar

from memgit.engine.cache import HISTORY
from memgit.engine.code.landmark import Landmark, landmark_for
from memgit.git.code import is_partial, object_ids
from memgit.git.history import History
from memgit.git.objects import STAGED, differences
from memgit.git.repo import Repo
from memgit.store.facts import Memo
from memgit.store.snapshot import Snapshot, content_id

_COMMITS_SEARCHED = 2000
T = TypeVar("T")
Q = TypeVar("Q")


@lru_cache(maxsize=1)  # each store asks
def _landmark(repo: Repo, head: str, memo: Memo) -> Landmark:
    return landmark_for(repo, head, {} if repo.is_shallow else memo.table(HISTORY + "landmarks"))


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
        edited: Collection[str] = (),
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
        self._edited = edited

    def has(self, path: str) -> bool:
        return path in self.files or path in self.files.folders

    def had(self, path: str) -> bool:
        """Whether it was there before the change under check."""
        return self.before is not None and (path in self.before or path in self.before.folders)

    @cached_property
    def commits(self) -> list[str]:
        """Newest first."""
        steps = self.landmark.steps
        # A merge may bring in commits that are listed among older ones.
        own = list(takewhile(lambda step: len(step.parents) == 1, steps))
        rest = own[-1].parents[0] if own else self.head
        table = {} if self.repo.is_shallow else self.memo.table("recent commits")
        self.memo.in_use([rest])
        if rest not in table:
            table[rest] = " ".join(History(self.repo).recent(rest, _COMMITS_SEARCHED))
        return [*(step.commit for step in own), *table[rest].split()][:_COMMITS_SEARCHED]

    def commits_afresh(self) -> list[str]:
        """`commits` for one quick question, which would not repay the diffs of a `landmark`."""
        return History(self.repo).recent(self.head, _COMMITS_SEARCHED)

    @property
    def landmark(self) -> Landmark:
        return _landmark(self.repo, self.head, self.memo)

    @cached_property
    def uncommitted(self) -> set[str]:
        """Every path in which `files` may differ from the newest commit."""
        if self.before is not None and self.base == self.head:
            listed = self.files.changed_since(self.before)
        else:
            changes = differences(self.repo, self.head, *(self.tree or STAGED))
            listed = {path for change in changes for path in (change.old_path, change.path)}
        return listed.union(self._edited)

    @cached_property
    def commits_of_change(self) -> list[str]:
        span = f"{self.base}..{self.head}"
        return History(self.repo).recent(span, _COMMITS_SEARCHED) if self.spans_commits else []

    @property
    def commits_merging(self) -> list[str]:
        """What a merge that waits for its commit brings in."""
        spans = (f"{self.head}..{tip}" for tip in self.repo.merging)
        return [c for span in spans for c in History(self.repo).recent(span, _COMMITS_SEARCHED)]

    @property
    def spans_commits(self) -> bool:
        """Whether the change under check is, at least in part, committed."""
        return self.base not in (None, self.head)

    def per_commit(
        self, name: str, commits: Sequence[str], read: Callable[[list[str]], dict[str, list[T]]]
    ) -> dict[str, list[T]]:
        """What `read` finds in each commit. A commit never changes, so it is read once."""
        table = self._table(name)
        if unread := [commit for commit in commits if commit not in table]:
            found = read(unread)
            table.update((commit, found.get(commit, [])) for commit in unread)
        return {commit: table[commit] for commit in commits}

    def settled(
        self, name: str, questions: Sequence[Q], ask: Callable[[list[Q]], Iterable[T]]
    ) -> list[T]:
        """The answers to questions about commits, named by their ids. Each is asked once."""
        # What a partial clone cannot answer offline, it may answer later.
        table = {} if is_partial(self.repo) else self._table(name)
        keys = [content_id(ascii(question).encode()) for question in questions]
        if new := {key: q for key, q in zip(keys, questions, strict=True) if key not in table}:
            table.update(zip(new, ask(list(new.values())), strict=True))
        return [table[key] for key in keys]

    def object_ids(self, places: Sequence[tuple[str, str]]) -> list[str | None]:
        return self.settled("objects", places, partial(object_ids, self.repo))

    def _table(self, name: str) -> dict[str, Any]:
        # A shallow clone's oldest commit gains a parent when more is fetched.
        return {} if self.repo.is_shallow else self.memo.table(HISTORY + name)
