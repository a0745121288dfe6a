"""Listing, reading and writing git's objects, many at a time."""

import os
import sys
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from memgit.errors import MemgitError
from memgit.git.repo import GitError, Repo, run_git

REGULAR = "100644"
STAGED = ("--cached",)
_WORTH_AN_IMPORT = 8
_MOST_NAMED = 20
"""Git holds each entry of the index against each path that it is given."""
_CHUNK = 1 << 20
# The tags of `git ls-files -v`.
_MARKS = {
    "S": ("--skip-worktree",),
    "h": ("--assume-unchanged",),
    "s": ("--skip-worktree", "--assume-unchanged"),
}


class Blob(NamedTuple):
    """What an index or a tree holds at a path."""

    mode: str
    id: str


class Difference(NamedTuple):
    """One changed path. `old_path` differs from `path` for a rename."""

    old_path: str
    path: str
    old: Blob | None
    new: Blob | None


def list_index(repo: Repo, paths: Sequence[str] = (), index: Path | None = None) -> dict[str, Blob]:
    """What the index holds. Of an unmerged path, our side."""
    records = repo.records("ls-files", "-v", "--stage", "-z", "--", *literal(paths), env=_at(index))
    tab, new = len(f"H {REGULAR} {repo.null_id} 0"), tuple.__new__
    if not paths and not index:
        repo.listed_marks = _marks_in(records, tab + 1)
    return {
        record[tab + 1 :]: new(Blob, (record[2:8], record[9 : tab - 2]))
        for record in records
        if record[tab - 1] in "02"
    }


def list_tree(repo: Repo, revision: str, paths: Sequence[str] = ()) -> dict[str, Blob]:
    listed: dict[str, Blob] = {}
    for record in repo.records("ls-tree", "-r", "-z", revision, "--", *literal(paths)):
        details, _, path = record.partition("\t")
        listed[path] = Blob(details[:6], details.rpartition(" ")[2])
    return listed


def differences(repo: Repo, *revisions: str) -> list[Difference]:
    """`git diff` of the revisions (or `--cached`) with renames, whatever the user's settings."""
    flags = ("--raw", "-z", "--no-abbrev", "--find-renames", "--no-ext-diff", "--no-relative")
    records = iter(repo.records("diff", *flags, "--ignore-submodules", *revisions, "--"))
    found = []
    for header in records:
        old_mode, new_mode, old_id, new_id, status = header[1:].split()
        old_path = next(records)
        found.append(
            Difference(
                old_path,
                next(records) if status[0] in "RC" else old_path,
                Blob(old_mode, old_id) if int(old_mode) else None,
                Blob(new_mode, new_id) if int(new_mode) else None,
            )
        )
    return found


def renames_in(changes: Iterable[Difference]) -> dict[str, str]:
    return {change.old_path: change.path for change in changes if change.old_path != change.path}


def read_blobs(repo: Repo, ids: Sequence[str], limit: int = sys.maxsize) -> list[bytes]:
    """The contents of blobs, through one git process. Each is cut off at `limit` bytes."""
    contents = []
    with repo.streaming("cat-file", "--batch", "--buffer", stdin="\n".join(ids).encode()) as output:
        for blob_id in ids:
            header = output.readline().split()
            if len(header) != 3:
                raise GitError(
                    f"git cannot read the object {blob_id}. Run `git fetch` or `git fsck`."
                )
            size = int(header[2])
            contents.append(output.read(min(size, limit)))
            for position in range(min(size, limit), size + 1, _CHUNK):
                output.read(min(_CHUNK, size + 1 - position))
    return contents


def blob_at(repo: Repo, revision: str, path: str) -> str | None:
    return repo.maybe("rev-parse", "--verify", f"{revision}:{path}")


def write_blob(repo: Repo, data: bytes) -> str:
    """Store bytes as they are."""
    return repo.text("hash-object", "-w", "--stdin", "--no-filters", stdin=data)


def write_blobs(repo: Repo, contents: Sequence[bytes]) -> list[str]:
    """The same for several, and for many through one process."""
    if len(contents) < _WORTH_AN_IMPORT:
        return [write_blob(repo, data) for data in contents]
    command = b"blob\nmark :1\ndata %d\n%b\nget-mark :1\n"
    stream = b"".join(command % (len(data), data) for data in contents)
    return repo.text("fast-import", "--quiet", "--depth=0", stdin=stream).split()


def write_blob_as(repo: Repo, path: str, data: bytes) -> str:
    """Store bytes as `git add` would store them from this path."""
    return repo.text("hash-object", "-w", "--stdin", f"--path={path}", stdin=data)


def hash_files(repo: Repo, paths: Sequence[str], *, write: bool = False) -> list[str]:
    """The ids that `git add` would give these work-tree files."""
    ids: list[str] = []
    flags = ["-w"] if write else []
    for start in range(0, len(paths), 500):  # stay under the limit on a command's length
        batch = paths[start : start + 500]
        ids += repo.text("hash-object", *flags, "--", *batch).split()
    return ids


def filter_of(repo: Repo, paths: Iterable[str]) -> str | None:
    """A clean and smudge filter, such as git-crypt's, that any of these files passes through."""
    stdin = os.fsencode("".join(f"{path}\0" for path in paths))
    names = repo.text("check-attr", "-z", "--stdin", "filter", stdin=stdin).split("\0")[2::3]
    return next((name for name in names if name not in ("unspecified", "unset", "set")), None)


def checked_out(repo: Repo, path: str, blob_id: str) -> bytes:
    """A blob as git would write it into the work tree, line endings converted."""
    return repo.call("cat-file", "--filters", f"--path={path}", blob_id).stdout


def update_index(repo: Repo, entries: Mapping[str, Blob | None], index: Path | None = None) -> None:
    """Set or remove index entries in one atomic step. Their marks, which git clears, stay."""
    marks = None if index else repo.listed_marks
    if marks is None:
        marks = local_marks(repo, index)
    removal = Blob("0", repo.null_id)
    lines = ("{} {}\t{}\0".format(*(blob or removal), path) for path, blob in entries.items())
    repo.call(
        "update-index", "-z", "--index-info", stdin=os.fsencode("".join(lines)), env=_at(index)
    )
    for mark in ("--skip-worktree", "--assume-unchanged"):
        if marked := [path for path in marks if entries.get(path) and mark in marks[path]]:
            stdin = os.fsencode("".join(f"{path}\0" for path in marked))
            repo.call("update-index", mark, "-z", "--stdin", stdin=stdin, env=_at(index))


def local_marks(repo: Repo, index: Path | None = None) -> dict[str, tuple[str, ...]]:
    """The files whose edits git is told to overlook, with the flags that tell it so."""
    return _marks_in(repo.records("ls-files", "-v", "-z", env=_at(index)), len("H "))


def _marks_in(records: list[str], path_start: int) -> dict[str, tuple[str, ...]]:
    return {record[path_start:]: _MARKS[record[0]] for record in records if record[0] in _MARKS}


def refresh_index(
    repo: Repo, entries: Mapping[str, Blob | None], index: Path | None = None
) -> None:
    """Entries set by id count as modified until git has looked at their files again."""
    if len(entries) > _MOST_NAMED:
        repo.call("update-index", "-q", "--refresh", env=_at(index), ok=None)
    elif paths := [path for path, blob in entries.items() if blob]:
        repo.call("add", "--refresh", "--", *literal(paths), env=_at(index), ok=None)


def write_tree(repo: Repo, base: str | None, entries: Mapping[str, Blob | None]) -> str:
    """The tree of `base` with these entries set, built in a private index."""
    import tempfile

    with tempfile.TemporaryDirectory(prefix="memgit-") as folder:
        index = Path(folder, "index")
        repo.call("read-tree", base or "--empty", env=_at(index))
        update_index(repo, entries, index)
        return repo.text("write-tree", "--missing-ok", env=_at(index))


def require_committer(repo: Repo) -> None:
    if repo.maybe("var", "GIT_COMMITTER_IDENT") is None:
        raise MemgitError("git does not know who commits. Set user.name and user.email.")


def write_commit(repo: Repo, tree: str, parent: str | None, message: str) -> str:
    """A commit by the user, signed if they sign theirs. No ref moves."""
    require_committer(repo)
    flags = ["-p", parent] if parent else []
    if repo.maybe("config", "--type=bool", "commit.gpgSign") == "true":
        flags.append("-S")
    return repo.text("commit-tree", *flags, tree, stdin=message.encode(errors="replace"))


def merge_text(base: bytes, ours: bytes, theirs: bytes, *options: str) -> tuple[bytes, bool]:
    """Git's own three-way merge: the result, and whether it is free of conflicts."""
    import tempfile

    with tempfile.TemporaryDirectory(prefix="memgit-") as folder:
        sides = {"ours": ours, "base": base, "theirs": theirs}
        for name, data in sides.items():
            Path(folder, name).write_bytes(data)
        labels = [flag for name in sides for flag in ("-L", name)]
        files = [str(Path(folder, name)) for name in sides]
        done = run_git(None, "merge-file", "--stdout", *options, *labels, *files, ok=None)
    if done.returncode > 127:  # binary content
        return ours, False
    return done.stdout, done.returncode == 0


def literal(paths: Iterable[str]) -> list[str]:
    """Pathspecs that match these paths alone, whatever characters they hold."""
    return [f":(literal){path}" for path in paths]


def _at(index: Path | None) -> dict[str, str]:
    return {"GIT_INDEX_FILE": str(index)} if index else {}
