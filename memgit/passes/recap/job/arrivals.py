"""The pieces of work that a merge or a pull brought in, newest first."""

from collections.abc import Iterator
from dataclasses import dataclass

from memgit.git.branches import branches_holding, merge_that_brought
from memgit.git.history import History
from memgit.git.log import Commit
from memgit.git.repo import Repo
from memgit.passes.recap.threads import read_merge
from memgit.passes.recap.work import Work

# These bounds make a pull of any size cost about as much as a small one.
MAINLINE_LIMIT = 50
COMMIT_LIMIT = 200
_CATCH_UP_DEPTH = 2


@dataclass(frozen=True)
class Arrival:
    """A merged branch, a squashed pull request, or commits made straight on the trunk."""

    commits: list[Commit]
    branch: str = ""
    pull_request: str = ""
    account: str = ""
    squashed_as: Commit | None = None
    merge: Commit | None = None

    @property
    def is_loose(self) -> bool:
        return not (self.branch or self.pull_request or self.account or self.squashed_as)


def work_between(repo: Repo, *revisions: str) -> list[Commit]:
    return History(repo).commits(*revisions, limit=COMMIT_LIMIT, only=("--no-merges",))


def arrivals(repo: Repo, old: str, new: str, branch: str = "", depth: int = 0) -> Iterator[Arrival]:
    """`branch` names what was merged, which a fast-forward records nowhere in history."""
    only = ("--first-parent", "--no-diff-merges")
    mainline = History(repo).commits(new, f"^{old}", limit=MAINLINE_LIMIT, only=only)
    if len(set(filter(None, map(_pull_request, mainline)))) > 1:
        branch = ""  # It is a trunk by another name.
    loose = [c for c in mainline if len(c.parents) < 2 and (branch or not _pull_request(c))]
    if branch and len(mainline) == MAINLINE_LIMIT == len(loose):
        loose = work_between(repo, new, f"^{old}")
    for commit in reversed(mainline):
        if len(commit.parents) > 1:
            yield from _merged(repo, old, commit, branch if len(mainline) == 1 else "", depth)
        elif commit not in loose:
            yield Arrival([commit], pull_request=_pull_request(commit))
        elif commit == loose[-1]:
            yield Arrival(loose, branch)


def branch_of(repo: Repo, commit: str) -> str:
    """The branch that a commit was made on, where history still tells."""
    if not repo.resolve("HEAD") or not History(repo).is_ancestor(commit, "HEAD"):
        names = branches_holding(repo, commit)
        return names[0] if len(names) == 1 else ""
    if not (merge := merge_that_brought(repo, commit)):
        return repo.branch() or ""
    return read_merge(History(repo).commit(merge).message).branch


def _merged(repo: Repo, old: str, commit: Commit, branch: str, depth: int) -> Iterator[Arrival]:
    merge = read_merge(commit.message)
    for tip in commit.parents[1:]:
        if not merge.catches_up:
            brought = work_between(repo, tip, f"^{commit.parents[0]}", f"^{old}")
            yield Arrival(brought, merge.branch or branch, merge.pull_request, merge.account)
        elif depth < _CATCH_UP_DEPTH:
            yield from arrivals(repo, old, tip, depth=depth + 1)


def _pull_request(commit: Commit) -> str:
    return Work(commit.sha, commit.message).pull_request
