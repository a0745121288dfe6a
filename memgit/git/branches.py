"""Switching and merging branches, and finding the one that a commit was made on."""

from __future__ import annotations

from collections.abc import Sequence

from memgit.git.repo import Repo


def switch(repo: Repo, target: str, *, detach: bool = False) -> None:
    repo.call("switch", "--quiet", *(["--detach"] if detach else []), target)


def merge_cleanly(repo: Repo, commit: str, message: str, options: Sequence[str] = ()) -> bool:
    """A merge that conflicts is undone. `options` are git's own, such as `-c`."""
    if repo.call(*options, "merge", "--quiet", "-m", message, commit, ok=(0, 1)).returncode:
        repo.call("merge", "--abort")
        return False
    return True


def branches_holding(repo: Repo, commit: str) -> list[str]:
    listing = ("for-each-ref", "--format=%(refname:lstrip=2)", "--contains", commit)
    return repo.text(*listing, "refs/heads").splitlines()


def merge_that_brought(repo: Repo, commit: str) -> str | None:
    """For an ancestor of HEAD. None if it was made on HEAD's own line."""
    later = repo.text("rev-list", "--first-parent", "--parents", "HEAD", f"^{commit}").splitlines()
    if not later or later[-1].split()[1:2] == [commit]:
        return None
    mainline = {line.split()[0] for line in later}
    descendants = repo.text("rev-list", "--ancestry-path", "--topo-order", f"{commit}..HEAD")
    return next(each for each in reversed(descendants.split()) if each in mainline)
