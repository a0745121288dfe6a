"""Ask GitHub's `gh` which pull requests are open. No answer never means that none is."""

import json
import os
import subprocess
from collections.abc import Collection
from pathlib import Path
from typing import Any, NamedTuple

# `gh pr list` stops at 30 unless told otherwise, and GitHub's search at 1,000.
_LIMIT = 1000
_TIMEOUT_SECONDS = 20
_NEEDS_SIGN_IN = 4  # From `gh help exit-codes`.


class PullRequests(NamedTuple):
    """What gh could tell. A number in neither set is unknown, and `problem` may say why."""

    open: frozenset[int] = frozenset()
    closed: frozenset[int] = frozenset()
    problem: str = ""


class _NoAnswerError(Exception):
    pass


def _ask(root: Path, repository: str, *arguments: str) -> Any:
    # Either of these makes gh colour its JSON, even in a pipe.
    env = {k: v for k, v in os.environ.items() if k not in ("GH_FORCE_TTY", "CLICOLOR_FORCE")}
    if repository:  # Left to itself, gh prefers a remote named `upstream` to `origin`.
        env["GH_REPO"] = repository
    try:
        done = subprocess.run(
            ["gh", "pr", *arguments],
            cwd=root,
            env=env | {"GH_PROMPT_DISABLED": "1", "GH_NO_UPDATE_NOTIFIER": "1"},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=_TIMEOUT_SECONDS,
        )
    except OSError:
        raise _NoAnswerError("gh is not installed") from None
    except subprocess.TimeoutExpired:
        raise _NoAnswerError(f"gh gave no answer in {_TIMEOUT_SECONDS} seconds") from None
    if done.returncode == _NEEDS_SIGN_IN:
        raise _NoAnswerError("gh is signed out (run `gh auth login`)")
    if done.returncode:
        cause = done.stderr.strip().partition("\n")[0] or f"exit code {done.returncode}"
        raise _NoAnswerError(f"gh failed: {cause}")
    try:
        return json.loads(done.stdout)
    except ValueError:
        raise _NoAnswerError("gh did not answer in JSON") from None


def _open(root: Path, repository: str, *filters: str) -> frozenset[int]:
    fields = ("--json", "number,title,url", "--limit", str(_LIMIT))
    listed = _ask(root, repository, "list", "--state", "open", *filters, *fields)
    try:
        return frozenset(int(each["number"]) for each in listed)
    except (TypeError, KeyError, ValueError):
        raise _NoAnswerError("gh did not answer with a list of pull requests") from None


def pull_requests(root: Path, numbers: Collection[int], repository: str = "") -> PullRequests:
    """Which of these pull requests of `host/owner/name` are open, and which are not."""
    wanted = frozenset(numbers)
    found: frozenset[int] = frozenset()
    try:
        found = _open(root, repository, "--search", "improve:")
        if wanted <= found:
            return PullRequests(wanted)
        # A search misses a retitled pull request, and lags behind a new one.
        everything = _open(root, repository)
    except _NoAnswerError as problem:
        return PullRequests(wanted & found, problem=str(problem))
    found |= everything
    if len(everything) >= _LIMIT:
        return PullRequests(wanted & found, problem=f"over {_LIMIT} pull requests are open")
    return PullRequests(wanted & found, wanted - found)
