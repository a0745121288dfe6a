"""What recent commits did to some paths. Plain plumbing, as the commit hook asks too."""

from __future__ import annotations

import os
import re
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from memgit.errors import MemgitError
from memgit.git.log import PATCH, log
from memgit.git.objects import literal
from memgit.git.repo import Repo

_MOST_PATHSPECS = 200  # Past this, matching them costs git more than listing everything.


class Touch(NamedTuple):
    """One commit's change to one file. `status` is git's letter: A, M, D, R or T."""

    commit: str
    status: str
    old_path: str
    path: str
    old_id: str


def recent_commits(repo: Repo, tip: str, limit: int) -> list[str]:
    """Newest first. Merges are left out: their branches' own commits tell what happened."""
    return repo.text("rev-list", "--no-merges", f"--max-count={limit}", tip, "--").split()


def touches(
    repo: Repo, commits: Sequence[str], paths: Collection[str], statuses: str
) -> list[Touch]:
    """The changes with these status letters that the commits made to these paths."""
    pathspecs = literal(paths) if len(paths) <= _MOST_PATHSPECS else []
    found = _diff_trees(
        repo, commits, "--no-renames", f"--diff-filter={statuses}", "--", *pathspecs
    )
    return [touch for touch in found if touch.path in paths]


def renames(repo: Repo, commits: Sequence[str]) -> list[Touch]:
    try:
        return list(_diff_trees(repo, commits, "--find-renames", "--diff-filter=R"))
    except MemgitError:  # a partial clone lacks the blobs to compare, and equal ids need none
        return list(_diff_trees(repo, commits, "--find-renames=100%", "--diff-filter=R"))


def _diff_trees(repo: Repo, commits: Sequence[str], *options: str) -> Iterator[Touch]:
    stdin = "".join(f"{commit}\n" for commit in commits).encode()
    output = repo.call("diff-tree", "--stdin", "-r", "-z", "--raw", *options, stdin=stdin).stdout
    records = iter(os.fsdecode(output).split("\0")[:-1])
    commit = ""
    for record in records:
        if not record.startswith(":"):
            commit = record
            continue
        _, _, old_id, _, status = record.split()
        old_path = next(records)
        path = next(records) if status[0] == "R" else old_path
        yield Touch(commit, status[0], old_path, path, old_id)


def ignored(repo: Repo, paths: Collection[str]) -> set[str]:
    """Those of the paths that git is told to ignore."""
    if not paths:
        return set()
    stdin = os.fsencode("".join(f"./{path}\0" for path in paths))
    done = repo.call("check-ignore", "--no-index", "--stdin", "-z", stdin=stdin, ok=None)
    return {path.removeprefix("./") for path in os.fsdecode(done.stdout).split("\0")}


def removed_lines(repo: Repo, tip: str, path: str, limit: int) -> list[str]:
    """The lines that commits took from a file, under any of its names. Merges are left out."""
    return _removed(_patches(repo, tip, path, limit, "--follow"))


def departures_under(
    repo: Repo, tip: str, folder: str, limit: int
) -> tuple[list[str], list[tuple[str, str]]]:
    """The lines of the files deleted from a folder, and its renames, oldest first."""
    patches = _patches(repo, tip, folder, limit, "--find-renames", "--diff-filter=DR")
    moves = re.findall(r"(?m)^rename from (.*)\nrename to (.*)", patches)
    return _removed(patches), moves[::-1]


def _patches(repo: Repo, tip: str, path: str, limit: int, *options: str) -> str:
    shape = (*PATCH, "--format=", "--no-merges", f"--max-count={limit}")
    return log(repo, *shape, *options, tip, "--", *literal([path]), or_empty=True)


def _removed(patches: str) -> list[str]:
    return re.findall(r"(?m)^-(?!-- \"?a/)(.*)", patches)
