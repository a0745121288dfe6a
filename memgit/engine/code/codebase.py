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
_MOST_STEPS = 50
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
        table = {} if self.repo.is_shallow else self.memo.table("recent commits")
        line = [] if self.head in table or not table else self._line()
        # A merge may bring in commits that are listed among older ones.
        own = list(takewhile(lambda ids: len(ids) == 2 and ids[0] not in table, line))
        if not own or own[-1][1] not in table:
            own = []
        rest = own[-1][1] if own else self.head
        self.memo.in_use([rest])
        if rest not in table:
            table[rest] = " ".join(History(self.repo).recent(rest, _COMMITS_SEARCHED))
        return [*(ids[0] for ids in own), *table[rest].split()][:_COMMITS_SEARCHED]

    def _line(self) -> list[list[str]]:
        """The latest commits along first parents, each followed by its parents."""
        if self.tree == STAGED:  # the commit hook has no other use for a landmark's diffs
            return History(self.repo).line(self.head, _MOST_STEPS)
        return [[step.commit, *step.parents] for step in self.landmark.steps]

    def deleted_by(self, commits: Sequence[str]) -> dict[str, list[str]]:
        """The files that each commit took from their paths, renamed or not."""

        def read(unread: list[str]) -> dict[str, list[str]]:
            found: dict[str, list[str]] = {}
            for touch in History(self.repo).deletions(unread):
                found.setdefault(touch.commit, []).append(touch.path)
            return found

        return self.per_commit("deleted", commits, read)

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
            if self.repo.was_cut_short:  # the rest may be readable later
                table = {commit: table[commit] for commit in commits if commit in table}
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
