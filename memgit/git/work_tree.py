"""What git says of the files on disk: changed, untracked or ignored, and whether a patch fits."""

from __future__ import annotations

import os
from collections.abc import Collection, Iterable
from pathlib import Path

from memgit.git.objects import literal
from memgit.git.repo import Repo


def changed_files(repo: Repo) -> list[tuple[str, str]]:
    """Each path with git's tag for it: `R` is deleted, `C` changed and `?` untracked."""
    records = repo.records("ls-files", "-z", "-t", "-dmo", "--exclude-standard")
    return [(record[0], record[2:]) for record in records]


def files_under(repo: Repo, paths: Iterable[str], *, with_ignored: bool) -> list[str]:
    """Tracked or not."""
    flags = [] if with_ignored else ["--exclude-standard"]
    return repo.records("ls-files", "-z", "-co", *flags, "--", *literal(paths))


def ignored_under(repo: Repo, folders: Collection[str]) -> list[str]:
    flags = ("-z", "--others", "--ignored", "--exclude-standard")
    return repo.records("ls-files", *flags, "--", *literal(folders)) if folders else []


def ignored(repo: Repo, paths: Collection[str]) -> set[str]:
    """Those of the paths that git is told to ignore, tracked or not."""
    if not paths:
        return set()
    stdin = os.fsencode("".join(f"./{path}\0" for path in paths))
    done = repo.call("check-ignore", "--no-index", "--stdin", "-zv", stdin=stdin, ok=None)
    fields = os.fsdecode(done.stdout).split("\0")
    found = {
        path.removeprefix("./")
        for pattern, path in zip(fields[2::4], fields[3::4], strict=True)
        # Git takes a blank line that ends in CRLF for a pattern, which fits any `folder/`.
        if pattern and not pattern.startswith("!")
    }
    repo.ignore_verdicts.update((path, path in found) for path in paths)
    return found


def is_as_in(repo: Repo, commit: str, paths: Collection[str]) -> bool:
    """Whether these tracked files and folders are on disk as a commit has them."""
    return repo.maybe("diff", "--quiet", "--no-ext-diff", commit, "--", *literal(paths)) == ""


def is_kept_from_git(repo: Repo, path: str) -> bool:
    """Whether a path is ignored and not tracked."""
    return bool(repo.maybe("check-ignore", "--", path))


def is_left_out(repo: Repo, path: str) -> bool:
    """Whether a sparse checkout leaves a tracked file off the disk."""
    return repo.text("ls-files", "-t", "--", *literal([path])).startswith("S")


def intended_files(repo: Repo) -> list[str]:
    """Those from `git add --intent-to-add`."""
    flags = ("--name-only", "-z", "--diff-filter=A", "--no-renames", "--no-relative")
    return repo.records("diff", *flags)


def has_uncommitted(repo: Repo, paths: Iterable[str]) -> bool:
    return bool(repo.text("status", "--porcelain", "--", *literal(paths)))


def unstaged(repo: Repo) -> set[str]:
    return set(repo.records("diff", "--name-only", "-z", "--no-renames", "--no-relative"))


def has_unstaged(repo: Repo, paths: Iterable[str]) -> bool:
    return bool(repo.text("diff", "--name-only", "--", *literal(paths)))


def merge_drivers(repo: Repo, paths: Iterable[str]) -> dict[str, str]:
    """The `merge` attribute of each of these files."""
    stdin = b"\0".join(map(os.fsencode, paths))
    fields = repo.text("check-attr", "-z", "--stdin", "merge", stdin=stdin).split("\0")
    return dict(zip(fields[::3], fields[2::3], strict=False))


def patched_files(repo: Repo, patch: Path) -> list[str]:
    records = repo.records("apply", "--numstat", "-z", str(patch))
    return [record.split("\t", 2)[-1] for record in records]


def patch_applies(repo: Repo, patch: Path, *, to_index: bool = False) -> bool:
    flags = ["--cached"] if to_index else []
    check = ("apply", "--check", *flags, "--whitespace=nowarn", str(patch))
    retry = ("-c", "core.autocrlf=false", *check)  # as pre-commit does
    return repo.maybe(*check) is not None or repo.maybe(*retry) is not None


def is_tracked(repo: Repo, folder: str) -> bool:
    return bool(repo.records("ls-files", "-z", "--", folder))


def roots(repo: Repo) -> list[Path]:
    """Each work tree of the repository."""
    records = repo.records("worktree", "list", "--porcelain", "-z")
    return [
        Path(each.removeprefix("worktree ")) for each in records if each.startswith("worktree ")
    ]
