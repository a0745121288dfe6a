"""Working out, from whichever hook fired, what was merged. Cheap: it runs after every commit."""

import json
import os
import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from memgit.git.history import History
from memgit.git.repo import Repo


class Merged(NamedTuple):
    """`old..new` came in. For a squash, `squashed_as` is the commit that holds it all."""

    old: str
    new: str
    branch: str = ""
    squashed_as: str | None = None


def what_was_merged(repo: Repo, event: str, arguments: Sequence[str]) -> Merged | None:
    if event == "recap":
        event, arguments = _framework_event()
    if event == "post-rewrite":
        return _rebased(repo) if "rebase" in arguments else None
    if event == "post-commit":
        return _committed(repo)
    if "1" in arguments:
        _remember_squash(repo)
        return None
    old, new = repo.resolve("ORIG_HEAD"), repo.resolve("HEAD")
    return Merged(old, new, _merged_branch(repo)) if old and new and old != new else None


def _framework_event() -> tuple[str, list[str]]:
    """pre-commit and prek pass a hook's arguments only in the environment."""
    if command := os.environ.get("PRE_COMMIT_REWRITE_COMMAND"):
        return "post-rewrite", [command]
    if (squash := os.environ.get("PRE_COMMIT_IS_SQUASH_MERGE")) is not None:
        return "post-merge", [squash]
    return "post-commit", []


def _merged_branch(repo: Repo) -> str:
    """Git describes the command for its reflog: `merge topic`, or `pull origin topic`."""
    action = os.environ.get("GIT_REFLOG_ACTION", "").split()
    match [word for word in action if not word.startswith("-")]:
        case ["merge", name] | ["pull", _, name]:
            ref = repo.full_name(name)
            known = re.fullmatch(r"refs/(?:heads|remotes/[^/]+)/(.+)", ref)
            branch = known[1] if known else name if action[0] == "pull" else ""
            return "" if branch in (repo.branch(), repo.default_branch()) else branch
    return ""


def _rebased(repo: Repo) -> Merged | None:
    """What a rebase brings in lies between the old tip and the new base."""
    for name in ("rebase-merge", "rebase-apply"):
        old, onto = (repo.git_dir / name / file for file in ("orig-head", "onto"))
        if old.is_file() and onto.is_file():
            return Merged(old.read_text().strip(), onto.read_text().strip())
    # The apply backend writes those files only when it stops; its checkout is in the reflog.
    start = History(repo).last_checkout()
    tip = repo.resolve("ORIG_HEAD")
    return Merged(tip, start) if tip and start else None


def _marker(repo: Repo) -> Path:
    """The post-commit shim tests for this file."""
    return repo.git_dir / "memgit/squash"


def _remember_squash(repo: Repo) -> None:
    """HEAD has not moved yet, so the recap waits for the commit."""
    message = repo.git_dir / "SQUASH_MSG"
    listed = message.read_bytes() if message.is_file() else b""
    if tip := re.search(rb"(?m)^commit ([0-9a-f]{40,64})", listed):
        _marker(repo).parent.mkdir(exist_ok=True)
        squash = [repo.resolve("HEAD"), tip[1].decode(), _merged_branch(repo)]
        _marker(repo).write_text(json.dumps(squash))


def _committed(repo: Repo) -> Merged | None:
    marker, squash = _marker(repo), None
    if marker.is_file():
        text = marker.read_text()
        marker.unlink()
        squash = Merged(*json.loads(text))
    head, parents = repo.head_and_parents()
    assert head  # this runs after a commit
    if squash and parents == [squash.old]:
        return squash._replace(squashed_as=head)
    return Merged(parents[0], head) if len(parents) > 1 and repo.operation != "rebase" else None
