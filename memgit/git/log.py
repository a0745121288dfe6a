"""What `git log` is asked, so that the user's settings change nothing, and what it answers."""

from collections.abc import Iterator
from datetime import date
from typing import NamedTuple

# Each of these undoes a setting that would change what is listed, or how.
_DIFF = ("--no-color", "--no-ext-diff", "--no-textconv", "--no-relative")
NEUTRAL = (*_DIFF, "--no-show-signature", "--no-notes", "--no-follow", "--root", "--encoding=UTF-8")
PATCH = (
    *_DIFF,
    *("--patch", "--unified=0", "--inter-hunk-context=0", "--no-renames"),
    *("--src-prefix=a/", "--dst-prefix=b/"),
)
"""For `git log` and `git diff`: the changed lines alone."""
UNQUOTED = ("-c", "core.quotePath=false")
COMMITS = ("--format=%x00%H%x00%P%x00%an%x00%at%x00%B", "-z", "--name-only", "--no-renames")
"""What `read_commits` reads."""

_MESSAGE_LIMIT = 64_000
_FILE_LIMIT = 500


class Commit(NamedTuple):
    """`message` includes the trailers. A merge lists no files."""

    sha: str
    parents: tuple[str, ...]
    author: str
    authored: int
    message: str
    files: tuple[str, ...]


class Touch(NamedTuple):
    """One commit's change to one file. `status` is git's letter: A, M, D, R or T."""

    commit: str
    status: str
    old_path: str
    path: str
    old_id: str
    new_id: str


class Step(NamedTuple):
    """A commit, and every path in which it differs from its first parent."""

    commit: str
    parents: list[str]
    paths: set[str]


class FileVersion(NamedTuple):
    """A commit that changed a file. A blob is None where the file was absent."""

    day: date
    before: str | None
    after: str | None
    is_cut_off: bool
    """Whether a shallow clone ends here, so that the file may be any age."""


class FileChange(NamedTuple):
    path: str
    is_new: bool
    added: list[str]
    removed: list[str]


class Patch(NamedTuple):
    day: date | None
    """None for what is not committed."""
    files: list[FileChange]


def since(day: date) -> str:
    """Given no time, git would start at the present time of that day."""
    return f"--since={day} 00:00:00"


def read_commits(output: str) -> Iterator[Commit]:
    """No path is empty, so an empty field where a path could stand opens the next commit."""
    fields = iter(output.split("\0")[1:])
    for sha in fields:
        parents, author, authored, message = (next(fields) for _ in range(4))
        files = [path.removeprefix("\n") for path in iter(lambda: next(fields, ""), "")]
        yield Commit(
            sha,
            tuple(parents.split()),
            author,
            int(authored or 0),
            message[:_MESSAGE_LIMIT],
            tuple(files[:_FILE_LIMIT]),
        )


def read_steps(output: str) -> Iterator[Step]:
    """From `log --format=%x00%H %P -z --name-only`."""
    for record in f"\0{output}".split("\0\0")[1:]:
        header, _, paths = record.partition("\0")
        commit, *parents = header.split()
        yield Step(commit, parents, set(paths.removeprefix("\n").split("\0")) - {""})


def read_touches(output: str) -> Iterator[Touch]:
    """From `diff-tree --stdin --raw -z`."""
    records = iter(output.split("\0")[:-1])
    commit = ""
    for record in records:
        if not record.startswith(":"):
            commit = record
            continue
        _, _, old_id, new_id, status = record.split()
        old_path = next(records)
        path = next(records) if status[0] == "R" else old_path
        yield Touch(commit, status[0], old_path, path, old_id, new_id)


def read_patch(patch: str) -> Iterator[FileChange]:
    for part in f"\n{patch}".split("\ndiff --git ")[1:]:
        header, _, hunks = part.partition("\n@@")
        path = header.partition("\n+++ b/")[2].rstrip("\t") or header.partition("\n--- a/")[2]
        lines = hunks.split("\n")
        yield FileChange(
            path.partition("\n")[0].rstrip("\t"),
            "\nnew file mode" in header,
            [line[1:] for line in lines if line[:1] == "+"],
            [line[1:] for line in lines if line[:1] == "-"],
        )
