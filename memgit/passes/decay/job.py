"""Gathers what decay needs from git and from gh."""

from __future__ import annotations

import re
from collections.abc import Collection, Sequence
from datetime import timedelta
from functools import cache

from memgit.engine.job import Job
from memgit.git.history import History
from memgit.git.objects import blob_at, read_blobs
from memgit.git.remote import has_other_remotes, origin
from memgit.git.repo import Repo
from memgit.passes.decay.entry_history import CommitSubject, DatedVersion, EntryHistory
from memgit.passes.decay.run import decay
from memgit.planning.plan import Plan

_DAYS_BY_HAND = 90
_MOST_VERSIONS = 100
_LISTED_LATE = timedelta(7)
_MERGE_DEPTH_ON_COMMIT, _MERGE_DEPTH = 500, 5000


def past_for(job: Job, plan: Plan) -> EntryHistory:
    on_commit, repo = job.trigger == "commit", job.workspace.repo
    days = max(plan.config.decay__after_days, 0 if on_commit else _DAYS_BY_HAND)
    return _Gatherer(job, plan, repo, days).past() if repo else EntryHistory(plan.today, days)


def run(job: Job, plan: Plan) -> None:
    past, on_commit = past_for(job, plan), job.trigger == "commit"
    if not decay(plan, past, on_commit=on_commit) and job.trigger == "hand":
        plan.notes.append("Nothing decays here: no curated file, load limit or `verified` date.")


class _Gatherer:
    def __init__(self, job: Job, plan: Plan, repo: Repo, days: int) -> None:
        self._job, self._plan, self._repo, self._days = job, plan, repo, days
        self._since = plan.today - timedelta(days)
        self._history = History(repo)
        self._merged = cache(self._merges)

    def past(self) -> EntryHistory:
        return EntryHistory(
            self._plan.today,
            self._days,
            self._versions,
            cache(self._commits),
            self._merged,
            self._closed,
            self._origin,
            self._reactivated,
            lambda: self._plan.base.snapshot.get(self._plan.base.always_loaded or "", b""),
        )

    def _versions(self) -> list[DatedVersion]:
        """The file after each recent change, and as it stood before them all."""
        repo, path = self._repo, self._plan.store.always_loaded or ""
        changes = self._history.versions(path, self._since)
        blobs = [(None if each.is_cut_off else each.day, each.after) for each in changes]
        del blobs[_MOST_VERSIONS:-1]
        earlier = changes[-1].before if changes else blob_at(repo, "HEAD", path)
        if earlier:
            blobs.append((self._since - timedelta(1), earlier))
        if not blobs and self._job.trigger == "commit":  # This commit adds the file.
            return [DatedVersion(self._plan.today, self._plan.store.snapshot[path])]
        ids = list({blob for _, blob in blobs if blob})
        contents = dict(zip(ids, read_blobs(repo, ids), strict=True)) if ids else {}
        return [DatedVersion(day, contents[blob] if blob else b"") for day, blob in blobs]

    def _commits(self) -> list[CommitSubject]:
        store = self._plan.store
        memory = [store.path(name) for name in store.layout.watched]
        found = self._history.subjects(self._since, memory) if all(memory) else []
        return list(map(CommitSubject._make, found))

    def _merges(self) -> dict[int, str]:
        """A fork holds its upstream's numbers, so a merge long before the mention is another's."""
        store = self._plan.store
        path = store.always_loaded or ""
        depth = _MERGE_DEPTH_ON_COMMIT if self._job.trigger == "commit" else _MERGE_DEPTH
        named = {int(digits) for digits in re.findall(rb"\b\d{1,9}\b", store.snapshot[path])}
        merged = {}
        for number, (sha, day) in self._history.merged_pull_requests(depth).items():
            if number in named:
                mention = rf"(#|PR[ -]?|/pull/|\| *){number}([^0-9-]|$)"
                listed = self._history.last_counted(mention, path) or self._plan.today
                if day >= listed - _LISTED_LATE:
                    merged[number] = sha
        return merged

    def _closed(self, numbers: Collection[int]) -> dict[int, str]:
        """GitHub's word counts above local history, where a fork holds its upstream's numbers."""
        merged = self._merged()
        closed = {n: f"merged in {merged[n][:12]}" for n in numbers if n in merged}
        if self._job.trigger != "hand":
            return closed
        from memgit.git.gh import PullRequests, pull_requests

        repository = origin(self._repo)
        if repository or not has_other_remotes(self._repo):
            answer = pull_requests(self._repo.root, numbers, repository)
        else:
            answer = PullRequests(problem="`origin` names no repository to ask gh about")
        if answer.problem:
            self._plan.notes.append(
                f"Only merges in local history closed pull requests, since {answer.problem}."
            )
        closed = dict.fromkeys(answer.closed, "no longer open") | closed
        return {number: how for number, how in closed.items() if number not in answer.open}

    def _origin(self) -> list[str]:
        name = origin(self._repo).partition("/")[2]
        return [name] if name else []

    def _reactivated(self, paths: Sequence[str]) -> set[str]:
        stale = self._plan.store.layout.fields.stale_status
        found = self._history.edited_around(stale, paths, self._since)
        if before := self._job.before:
            now = self._plan.store.snapshot
            edited = (p for p in paths if before.snapshot.ids.get(p, now.ids[p]) != now.ids[p])
            found.update(path for path in edited if stale.encode() in before.snapshot[path])
        return found
