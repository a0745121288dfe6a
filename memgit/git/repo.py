"""Running git: argument lists in, bytes out, stderr kept on failure."""

from __future__ import annotations

import os
import subprocess
import threading
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import cached_property
from pathlib import Path
from typing import IO

from memgit.errors import MemgitError

MINIMUM_VERSION = (2, 38)
"""`merge-tree --write-tree`, which proposals rest on, came with this release."""

_OPERATIONS = {
    "rebase-merge": "rebase",
    "rebase-apply": "rebase",
    "MERGE_HEAD": "merge",
    "CHERRY_PICK_HEAD": "cherry-pick",
    "REVERT_HEAD": "revert",
}


class GitError(MemgitError):
    """A git command failed."""


class NoGitError(MemgitError):
    """The git program is not installed."""


def _inherited() -> dict[str, str]:
    """A user's `git --icase-pathspecs commit` exports its choice to hooks."""
    return {k: v for k, v in os.environ.items() if not k.endswith("_PATHSPECS")}


def run_git(
    cwd: Path | None,
    *args: str,
    stdin: bytes = b"",
    env: Mapping[str, str] | None = None,
    ok: Collection[int] | None = (0,),
) -> subprocess.CompletedProcess[bytes]:
    """Run git. An exit code outside `ok` raises; `ok=None` accepts any."""
    try:
        done = subprocess.run(
            ["git", *args],
            cwd=cwd,
            input=stdin,
            capture_output=True,
            env={**_inherited(), "GIT_OPTIONAL_LOCKS": "0", **(env or {})},
            check=False,
        )
    except FileNotFoundError:
        raise NoGitError("git is not on PATH. Install git, then run this again.") from None
    if ok is not None and done.returncode not in ok:
        command = args[2] if args[0] == "-c" else args[0]
        raise GitError(f"git {command} failed: {done.stderr.decode(errors='replace').strip()}")
    return done


def require_version() -> None:
    """Stop if git is older than memgit supports."""
    version = run_git(None, "version").stdout.decode().split()[2]
    if tuple(int(part) for part in version.split(".")[:2]) < MINIMUM_VERSION:
        wanted = ".".join(map(str, MINIMUM_VERSION))
        raise MemgitError(f"git {version} is too old. Upgrade to git {wanted} or later.")


def configured(key: str) -> str:
    """A setting that applies in the current folder, which need not be a repository."""
    return os.fsdecode(run_git(None, "config", "--get", key, ok=None).stdout).strip()


def _feed(pipe: IO[bytes], data: bytes) -> None:
    with suppress(OSError, ValueError), pipe:  # the reader has given up
        pipe.write(data)


class Repo:
    """A repository with a work tree. Git always runs from `root`, as linked worktrees need."""

    def __init__(self, root: Path, git_dir: Path, common_dir: Path, object_format: str) -> None:
        self.root, self.git_dir, self.common_dir = root, git_dir, common_dir
        self.object_format = object_format
        self.ignore_verdicts: dict[str, bool] = {}
        """Each path that git was asked about, and whether it ignores it."""
        self.listed_marks: dict[str, tuple[str, ...]] | None = None
        """The `local_marks` of the index, as it was last listed."""
        self.was_cut_short = False
        """Whether git gave up while `streaming`, as it does at an object that it lacks."""

    @classmethod
    def find(cls, start: Path) -> Repo | None:
        """The repository that holds `start`, if any."""
        done = run_git(
            start,
            "rev-parse",
            "--show-toplevel",
            "--absolute-git-dir",
            "--git-common-dir",
            "--show-object-format",
            env={"LC_ALL": "C"},
            ok=None,
        )
        if b"not a git repository" in done.stderr:
            return None
        if done.returncode:
            cause = done.stderr.decode(errors="replace").strip()
            raise GitError(f"git cannot open a work tree at {start}: {cause}")
        root, git_dir, common_dir, object_format = os.fsdecode(done.stdout).splitlines()
        return cls(Path(root), Path(git_dir), (start / common_dir).resolve(), object_format)

    def call(
        self,
        *args: str,
        stdin: bytes = b"",
        env: Mapping[str, str] | None = None,
        ok: Collection[int] | None = (0,),
    ) -> subprocess.CompletedProcess[bytes]:
        """Run git here, for callers that need the exit code or stderr."""
        return run_git(self.root, *args, stdin=stdin, env=env, ok=ok)

    @contextmanager
    def streaming(self, *args: str, stdin: bytes) -> Iterator[IO[bytes]]:
        """Git's output as it comes, for what may be too large to hold."""
        pipe = subprocess.PIPE
        with subprocess.Popen(
            ["git", *args],
            cwd=self.root,
            stdin=pipe,
            stdout=pipe,
            stderr=subprocess.DEVNULL,
            env=_inherited(),
        ) as process:
            assert process.stdin and process.stdout
            # Git answers while it reads, so writing and reading in turn could fill both pipes.
            threading.Thread(target=_feed, args=(process.stdin, stdin), daemon=True).start()
            yield process.stdout
        self.was_cut_short |= process.returncode != 0

    def text(self, *args: str, stdin: bytes = b"", env: Mapping[str, str] | None = None) -> str:
        """Git's output without the final newline."""
        return os.fsdecode(self.call(*args, stdin=stdin, env=env).stdout).removesuffix("\n")

    def records(self, *args: str, env: Mapping[str, str] | None = None) -> list[str]:
        """The output of a `-z` command, split at its NULs."""
        return os.fsdecode(self.call(*args, env=env).stdout).split("\0")[:-1]

    def maybe(self, *args: str) -> str | None:
        """Git's output, or None where git answers no."""
        done = self.call(*args, ok=None)
        return None if done.returncode else os.fsdecode(done.stdout).removesuffix("\n")

    def resolve(self, revision: str) -> str | None:
        """The commit that `revision` names, if it names one."""
        return self.maybe(
            "rev-parse", "--quiet", "--verify", "--end-of-options", f"{revision}^{{commit}}"
        )

    def head_and_parents(self) -> tuple[str | None, list[str]]:
        ids = (self.maybe("rev-list", "--parents", "--max-count=1", "HEAD", "--") or "").split()
        return next(iter(ids), None), ids[1:]

    def commit_id(self, revision: str) -> str:
        """The commit that a revision given by the user names."""
        if commit := self.resolve(revision):
            return commit
        remedy = "Run `git fetch --unshallow origin`" if self.is_shallow else "Check or fetch it"
        raise MemgitError(f"'{revision}' is not a commit in this clone. {remedy}, then try again.")

    @property
    def null_id(self) -> str:
        """The id that stands for no object."""
        return "0" * (64 if self.object_format == "sha256" else 40)

    @property
    def is_shallow(self) -> bool:
        return (self.common_dir / "shallow").exists()

    @property
    def operation(self) -> str | None:
        """The rebase, merge, cherry-pick or revert that is under way."""
        return next(
            (op for sign, op in _OPERATIONS.items() if (self.git_dir / sign).exists()), None
        )

    @property
    def merging(self) -> list[str]:
        """The other sides of a merge that waits for its commit."""
        tips = self.git_dir / "MERGE_HEAD"
        return tips.read_text().split() if tips.exists() else []

    @property
    def squashing(self) -> list[str]:
        """The newest commit of a `git merge --squash` that waits for its commit."""
        message = self.git_dir / "SQUASH_MSG"
        lines = message.read_text(errors="replace").split("\n") if message.exists() else []
        named = [line.removeprefix("commit ") for line in lines if line.startswith("commit ")]
        return [tip for tip in named[:1] if tip.isalnum() and self.resolve(tip)]

    @cached_property
    def settings(self) -> dict[str, list[str]]:
        """Git config as it stood when first read; keys in lower case."""
        found: dict[str, list[str]] = {}
        for record in self.records("config", "--list", "-z"):
            key, _, value = record.partition("\n")
            found.setdefault(key.lower(), []).append(value)
        return found

    def setting(self, key: str) -> str | None:
        return self.settings.get(key.lower(), [None])[-1]

    def configure(self, *arguments: str, strict: bool = True) -> None:
        """Change this clone's own config, as `git config` would."""
        self.call("config", "--local", *arguments, ok=(0,) if strict else None)

    @property
    def hooks_folder(self) -> Path:
        """Honours `core.hooksPath`."""
        if "core.hookspath" not in self.settings:
            return (self.common_dir / "hooks").resolve()
        return (self.root / self.text("rev-parse", "--git-path", "hooks")).resolve()

    def full_name(self, name: str) -> str:
        """The ref that a short name stands for, or nothing."""
        return self.maybe("rev-parse", "--symbolic-full-name", name) or ""

    def branch(self) -> str | None:
        """The checked-out branch; None when HEAD is detached."""
        ref = self.maybe("symbolic-ref", "--quiet", "HEAD")
        return ref.removeprefix("refs/heads/") if ref else None

    def default_branch(self) -> str | None:
        """Origin's HEAD, else a branch with a customary name, else the only branch."""
        listing = self.text(
            "for-each-ref", "--format=%(refname) %(symref)", "refs/heads", "refs/remotes/origin"
        )
        refs = {line.partition(" ")[0]: line.partition(" ")[2] for line in listing.splitlines()}
        if target := refs.get("refs/remotes/origin/HEAD"):
            return target.removeprefix("refs/remotes/origin/")
        names = {
            ref.removeprefix("refs/heads/").removeprefix("refs/remotes/origin/") for ref in refs
        }
        customary = [name for name in ("main", "master", "trunk") if name in names]
        if len(customary) == 1:
            return customary[0]
        if len(names) <= 1:
            return self.branch()
        preferred = self.setting("init.defaultBranch")
        return preferred if preferred in names else next(iter(customary), None)
