"""Listing refs, and moving several at once only if none has moved meanwhile."""

import os
from typing import NamedTuple

from memgit.errors import RefusedError
from memgit.git.objects import read_blobs
from memgit.git.repo import Repo

_NAMES = {"NAME": "memgit", "EMAIL": "memgit@localhost"}
_IDENTITY = {f"GIT_{who}_{k}": v for who in ("AUTHOR", "COMMITTER") for k, v in _NAMES.items()}


class Move(NamedTuple):
    """`old` must be where the ref stands now. None means that it is absent."""

    ref: str
    old: str | None
    new: str | None


def read_refs(repo: Repo, prefix: str) -> dict[str, tuple[str, bytes]]:
    """The id and the raw content of the object behind each ref."""
    listing = repo.text("for-each-ref", "--format=%(refname) %(objectname)", prefix)
    ids = dict(line.split(" ") for line in listing.splitlines())
    contents = read_blobs(repo, list(ids.values())) if ids else []
    return {ref: (ids[ref], content) for ref, content in zip(ids, contents, strict=True)}


def move_refs(repo: Repo, moves: list[Move], reason: str) -> None:
    absent = repo.null_id
    lines = "".join(f"update {ref} {new or absent} {old or absent}\n" for ref, old, new in moves)
    done = repo.call("update-ref", "-m", reason, "--stdin", stdin=os.fsencode(lines), ok=None)
    if done.returncode:
        cause = done.stderr.decode(errors="replace").strip().partition("\n")[0]
        raise RefusedError(
            f"a ref is locked or has moved, so nothing changed ({cause}). Try again."
        )


def move_head(repo: Repo, old: str | None, new: str, reason: str) -> None:
    repo.call("update-ref", "-m", reason, "HEAD", new, old or "")


def is_branch_name(repo: Repo, name: str) -> bool:
    if name.startswith("-") or name == "HEAD":
        return False
    return repo.maybe("check-ref-format", f"refs/heads/{name}") is not None


def side_commit(repo: Repo, tree: str, parent: str, message: str) -> str:
    """Unsigned and by memgit, since a hook may neither prompt for a key nor need an identity."""
    arguments = ("commit-tree", "--no-gpg-sign", "-p", parent, tree)
    return repo.text(*arguments, stdin=message.encode(errors="replace"), env=_IDENTITY)
