"""The two commits that a review compares."""

from __future__ import annotations

import re
import shlex

from memgit.errors import MemgitError
from memgit.git.history import History
from memgit.git.repo import Repo


def resolve_span(repo: Repo, span: str | None, default_branch: str | None) -> tuple[str, str]:
    """The merge base and the head of `BASE`, `BASE...HEAD`, or this branch."""
    base, head = _ends(span)
    names = [base] if base else _default_bases(repo, default_branch)
    tip = _commit(repo, head or "HEAD")
    fork = History(repo).merge_base(tip, *(_commit(repo, name) for name in names))
    if fork:
        return fork, tip
    if repo.is_shallow:
        raise MemgitError(
            f"this clone is shallow and lacks the commit where the branch left {names[0]}. "
            "Run `git fetch --unshallow origin`, or check out with `fetch-depth: 0`."
        )
    raise MemgitError(f"{names[0]} and {head or 'HEAD'} share no history. Name another base.")


def why_empty(repo: Repo, span: str | None) -> str:
    """What to say of a span without commits. Its author may have named the branch as the base."""
    base, head = _ends(span)
    head = head or "HEAD"
    if base and _commit(repo, base) != _commit(repo, head):
        turned = shlex.quote(f"{head}...{base}")
        return f"{base} is ahead of {head}. To review what it adds, run `memgit review {turned}`."
    return "There is no commit since the base. Try `memgit review HEAD~1`."


def why_turned(repo: Repo, span: str | None, fork: str) -> list[str]:
    """On the default branch, whoever names another that has work of its own means to review it."""
    base, head = _ends(span)
    current = repo.branch() if base and not head else None
    if not current or current != repo.default_branch() or base.removeprefix("origin/") == current:
        return []
    turned = shlex.quote(f"{current}...{base}")
    note = f"This is what {current} did. To review what {base} adds, run `memgit review {turned}`."
    return [note] * (_commit(repo, base) != fork)


def _ends(span: str | None) -> list[str]:
    return [*re.split(r"\.{2,3}", span or "", maxsplit=1), ""][:2]


def _default_bases(repo: Repo, configured: str | None) -> list[str]:
    """Both copies of the default branch, since either may be behind."""
    branch, current = configured or repo.default_branch(), repo.branch()
    names = [f"origin/{branch}", branch] if branch else []
    found = [name for name in names if repo.resolve(name)]
    # A clone of one branch takes that branch for the default, and would review nothing.
    if not found or (repo.is_shallow and branch == current):
        raise MemgitError(
            "no base branch was found. Fetch it, as with "
            f"`{_fetch(repo, 'main')}`, and name it: `memgit review origin/main`."
        )
    return found[:1] if branch == current else found


def _commit(repo: Repo, name: str) -> str:
    if commit := repo.resolve(name):
        return commit
    branch = name.removeprefix("origin/")
    if commit := repo.resolve(f"origin/{branch}"):  # CI checks out no local branches
        return commit
    is_branch = re.fullmatch(r"\w[\w./-]*", branch) and not re.fullmatch(r"HEAD|[0-9a-f]{7,}", name)
    if not is_branch:
        return repo.commit_id(name)
    raise MemgitError(
        f"'{name}' is not in this {'shallow ' if repo.is_shallow else ''}clone. "
        f"Check the name, or run `{_fetch(repo, branch)}`."
    )


def _fetch(repo: Repo, branch: str) -> str:
    refspec = shlex.quote(f"{branch}:refs/remotes/origin/{branch}")
    return f"git fetch {'--unshallow ' if repo.is_shallow else ''}origin {refspec}"
