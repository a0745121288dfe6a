"""The recent past of a file and of a branch, in few and bounded calls. Hooks can afford these."""

from __future__ import annotations

import re
from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from memgit.git.log import log, since
from memgit.git.objects import literal
from memgit.git.repo import Repo

_MERGED = r"Merge pull request #(\d+)\b|Merged? PR #(\d+)\b|(?!Revert\b).*\(#(\d+)\)$"


class Revision(NamedTuple):
    """A commit that changed a file. A blob is None where the file was absent."""

    day: date
    before: str | None
    after: str | None
    is_cut_off: bool
    """Whether a shallow clone ends here, so that the file may be any age."""


def _log(repo: Repo, *arguments: str) -> str:
    return log(repo, *arguments, or_empty=True)


def revisions(repo: Repo, path: str, first_day: date | None = None) -> list[Revision]:
    """The changes to a file on this branch, newest first. A merged change dates from its merge."""
    output = _log(
        repo,
        *("--first-parent", "--diff-merges=first-parent", "--raw", "--no-abbrev"),
        *("--no-renames", "--format=%x00%as %P", *([since(first_day)] if first_day else [])),
        *("HEAD", "--", *literal([path])),
    )
    found = []
    for day, parents, *blobs in re.findall(r"\0([\d-]{10}) (.*)\n+:\d+ \d+ (\w+) (\w+)", output):
        before, after = (blob if blob.strip("0") else None for blob in blobs)
        is_cut_off = not parents and repo.is_shallow
        found.append(Revision(date.fromisoformat(day), before, after, is_cut_off))
    return found


def subjects(repo: Repo, first_day: date, outside: Sequence[str]) -> list[tuple[str, date, str]]:
    """The id, day and subject of each commit that changed something outside these paths."""
    excluded = (f":(exclude,literal){path}" for path in outside)
    output = _log(
        repo, "--format=%H %as %s", "-n500", since(first_day), "HEAD", "--", ".", *excluded
    )
    records = re.findall(r"(?m)^(\w+) ([\d-]{10}) (.*)", output)
    return [(sha, date.fromisoformat(day), subject) for sha, day, subject in records]


def merged_pull_requests(repo: Repo, depth: int) -> dict[int, tuple[str, date]]:
    """By the subjects that GitHub gives to merges and squashes, among the last `depth` commits."""
    merged: dict[int, tuple[str, date]] = {}
    for line in _log(repo, "--format=%H %cs %s", f"-n{depth}", "HEAD", "--").split("\n"):
        sha, _, rest = line.partition(" ")
        day, _, subject = rest.partition(" ")
        if found := re.match(_MERGED, subject):
            merged.setdefault(int(found[found.lastindex or 0]), (sha, date.fromisoformat(day)))
    return merged


def last_counted(repo: Repo, pattern: str, path: str) -> date | None:
    """The last day on which a commit changed how often a file matches an extended regex."""
    options = ("-n1", "--format=%as", "--no-patch", "--pickaxe-regex", f"-S{pattern}")
    day = _log(repo, *options, "HEAD", "--", *literal([path])).strip()
    return date.fromisoformat(day) if day else None


def edited_around(repo: Repo, word: str, paths: Sequence[str], first_day: date) -> set[str]:
    """Those of these files in which a commit added or dropped a word."""
    options = ("--format=", "--name-only", "-z", "--diff-filter=M", f"-S{word}", since(first_day))
    return set(_log(repo, *options, "HEAD", "--", *literal(paths)).split("\0")) & set(paths)
