"""The signs that a change takes earlier commits back on purpose."""

import os
import re
import subprocess
from collections.abc import Sequence

from memgit.git.repo import Repo

_MOST_COMMITS = 200
_MOST_PROCESSES = 8  # A hook manager puts a few between git and its hook.


def reverted(repo: Repo, base: str, tips: Sequence[str]) -> set[str]:
    """The commits that `git revert` says it undid, between `base` and these tips."""
    options = ("--format=%B", "--ignore-missing", f"--max-count={_MOST_COMMITS}")
    messages = repo.call("log", *options, *tips, f"^{base}", "--", ok=None).stdout
    return {sha.decode() for sha in re.findall(rb"This reverts commit ([0-9a-f]{40,64})", messages)}


def is_amending(repo: Repo) -> bool:
    """Whether this is a hook of `git commit --amend`.

    Git only shows it by passing on HEAD's author date, which a script's next commit may share.
    So its command line must agree.
    """
    date = os.environ.get("GIT_AUTHOR_DATE", "").lstrip("@").partition(" ")[0]
    return date == _shown(repo, "HEAD", "%at") and "--amend" in _words_of_git()


def is_amended_as(repo: Repo, old: str, new: str) -> bool:
    """An amend keeps a commit's parents and its author date."""
    first, second = (_shown(repo, commit, "%P %at") for commit in (old, new))
    return first == second


def _shown(repo: Repo, commit: str, form: str) -> str:
    done = repo.call("log", "-1", "--no-show-signature", f"--format={form}", commit, "--")
    return done.stdout.decode().strip()


def _words_of_git() -> list[str]:
    """The command line of the git that started this process, if `ps` tells it."""
    process = str(os.getppid())
    for _ in range(_MOST_PROCESSES):
        try:
            command = ["ps", "-ww", "-o", "ppid=", "-o", "args=", "-p", process]
            told = subprocess.run(command, capture_output=True, check=True).stdout
            process, program, *words = os.fsdecode(told).split()
        except (OSError, ValueError, subprocess.CalledProcessError):
            break
        if program.rpartition("/")[2] == "git":
            return words
    return []
