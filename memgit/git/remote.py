"""What origin is. Also fetching and pushing, which only the GitHub action does."""

import re
from collections.abc import Sequence

from memgit.git.repo import Repo

_URL = r"(?:\w+://)?(?:[^/]*@)?([\w.-]+)(?::\d+/|[:/])/?([\w.-]+/[\w.-]+?)(?:\.git)?/?"


def origin(repo: Repo) -> str:
    """Origin as `host/owner/name`, in lower case. Empty if its URL names no such thing."""
    url = (repo.maybe("remote", "get-url", "origin") or "").lower()
    found = re.fullmatch(_URL, url) if ":" in url else None
    if not found:
        return ""
    # An alias from ssh's config, such as `github-work` or `github.com-work`, is no host for gh.
    is_github = "." not in found[1] or re.fullmatch(r"(?:\w+\.)?github\.com(?:-.*)?", found[1])
    return f"{'github.com' if is_github else found[1]}/{found[2]}"


def has_other_remotes(repo: Repo) -> bool:
    return bool(set(repo.text("remote").split()) - {"origin"})


def fetch_history(repo: Repo, commits: Sequence[str]) -> None:
    """Get these commits and all before them from origin, unless the clone has them."""
    if repo.is_shallow or not all(map(repo.resolve, commits)):
        flags = ["--no-tags", "--no-recurse-submodules"]
        if repo.is_shallow:
            flags.append("--unshallow")
        repo.call("fetch", "--quiet", *flags, "--end-of-options", "origin", *commits)


def push_new_branch(repo: Repo, branch: str) -> None:
    """Push a branch. If origin has one of that name, from an earlier run, that one stays."""
    ref = f"refs/heads/{branch}"
    if not tip_at_origin(repo, branch):
        repo.call("push", "--quiet", "origin", f"{ref}:{ref}")


def tip_at_origin(repo: Repo, branch: str) -> str:
    """Empty if origin has no such branch."""
    return repo.text("ls-remote", "origin", f"refs/heads/{branch}").partition("\t")[0]


def push_over(repo: Repo, commit: str, branch: str, tip: str) -> None:
    """Set origin's branch, unless someone has moved it from `tip` meanwhile."""
    ref = f"refs/heads/{branch}"
    repo.call("push", "--quiet", f"--force-with-lease={ref}:{tip}", "origin", f"{commit}:{ref}")
