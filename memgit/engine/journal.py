"""Writing work-tree files so that a kill or a full disk can be undone."""

# With pathlib, naming a thousand files takes as long as writing them.
# ruff: noqa: PTH101, PTH105, PTH116, PTH119, PTH123

import marshal
import os
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from functools import cache, partial
from itertools import accumulate
from pathlib import Path
from typing import BinaryIO, NamedTuple

from memgit.engine.snapshots import read_file
from memgit.engine.workspace import Workspace
from memgit.errors import MemgitError, RefusedError
from memgit.git.objects import (
    Blob,
    hash_files,
    list_index,
    list_tree,
    refresh_index,
    update_index,
    write_blob_as,
)
from memgit.git.repo import Repo
from memgit.store.limits import MAX_FILE_BYTES

_VERSION = 1
_KEPT = "staged"
_MARSHAL_FORMAT = 4
_BUFFER = 8192  # given a size, `open` asks the system nothing about the file
_BULK = 50
_PAGE = 4096

SetAside = Callable[[], set[str]]
"""Names the files whose unstaged edits a hook framework has taken out of the work tree."""
_Staged = dict[str, tuple[tuple[str, ...] | None, tuple[str, ...] | None]]


class Write(NamedTuple):
    """A file's bytes as they were read, and as they are to be. None means absent."""

    path: str
    before: bytes | None
    after: bytes | None


class StaleError(RefusedError):
    """A file changed between being read and being written."""


@contextmanager
def exclusive(workspace: Workspace, set_aside: SetAside | None = None) -> Iterator[list[str]]:
    """Hold this work tree's lock, having undone any interrupted run. Gives notes on that."""
    folder = workspace.state_folder
    folder.mkdir(parents=True, exist_ok=True)
    # The system releases this lock when its process dies, so none is ever stale.
    with (folder / "mutex").open("ab") as mutex:
        if sys.platform != "win32":
            import fcntl

            fcntl.flock(mutex, fcntl.LOCK_EX)
        yield _recover(workspace, set_aside)


class Journal:
    """The record from which one landing is undone."""

    def __init__(self, workspace: Workspace, writes: Sequence[Write], head: str | None) -> None:
        self._workspace, self._writes, self._head = workspace, writes, head
        self._staged: _Staged = {}

    def stage(self, before: Mapping[str, Blob], after: Mapping[str, Blob | None]) -> None:
        """Set index entries, having noted what they were."""
        repo = self._workspace.require_repo("staging")
        for path, blob in after.items():
            self._staged[path] = (
                tuple(before[path]) if path in before else None,
                blob and (*blob,),
            )
        self.save()
        update_index(repo, after)
        refresh_index(repo, after)

    def undo(self, started: int) -> None:
        """Take back the writes that were started, and whatever was staged."""
        _undo(self._workspace, self._head, self._writes[:started], self._staged)
        (self._workspace.state_folder / "journal").unlink(missing_ok=True)

    def save(self) -> None:
        record = (_VERSION, self._head, [tuple(write) for write in self._writes], self._staged)
        replace_file(
            self._workspace.state_folder / "journal", marshal.dumps(record, _MARSHAL_FORMAT)
        )


@contextmanager
def writing(
    workspace: Workspace, writes: Sequence[Write], head: str | None = None, *, kept: bool = False
) -> Iterator[Journal]:
    """Write the files, and undo it all if the block fails. Call it under `exclusive`.

    `head` is the checked-out commit, for a caller that knows it. The commit hook's journal is
    `kept` for `take_back`, since git may yet abort the commit.
    """
    folder = workspace.state_folder
    make_final(workspace)
    is_linked = cache(partial(_is_linked, workspace.root))
    for write in writes:
        _verify(workspace.root, write, is_linked)
    is_linked.cache_clear()
    # Files that gain text go first, so that at no moment is moved text in neither place.
    writes = sorted(writes, key=lambda write: len(write.before or b"") - len(write.after or b""))
    if head is None and workspace.repo:
        head = workspace.repo.resolve("HEAD")
    journal = Journal(workspace, writes, head)
    path, started = "the journal", 0
    try:
        journal.save()
        for write in writes:
            path = write.path
            target = f"{workspace.root}/{path}"
            is_bulk = len(writes) > _BULK and not is_linked(path[: path.rfind("/") + 1])
            if is_bulk and (file := _open_in_place(target, write)) is not None:
                started += 1
                _overwrite(file, write)
            else:
                _verify(workspace.root, write, is_linked)
                started += 1
                replace_file(target, write.after)
        path = "to the repository"
        yield journal
    except BaseException as error:
        with suppress(OSError, MemgitError):  # the journal stays for the next run
            journal.undo(started)
        if isinstance(error, OSError):
            remedy = "Free some space or mend the permissions, then run it again."
            raise MemgitError(f"cannot write {path}: {error.strerror}. {remedy}") from None
        raise
    if kept:
        (folder / "journal").replace(folder / _KEPT)
    else:
        (folder / "journal").unlink()


def take_back(workspace: Workspace, set_aside: SetAside) -> list[str]:
    """Undo what the hook staged for an aborted commit, and name those files.

    Its reason may be gone by now, such as a note that the author has since kept private.
    """
    repo, kept = workspace.require_repo("the commit hook"), workspace.state_folder / _KEPT
    try:
        is_aborted = kept.stat().st_mtime_ns > (repo.git_dir / "logs/HEAD").stat().st_mtime_ns
    except FileNotFoundError:
        is_aborted = False
    if is_aborted:
        head, writes, staged = _read(kept)
        index = list_index(repo)
        # All or nothing: undoing a part could take away text that another file gave up.
        if (
            head == repo.resolve("HEAD")
            and all(read_file(repo.root / write.path) == write.after for write in writes)
            and all(index.get(path) == new for path, (_, new) in staged.items())
            and staged.keys() == {write.path for write in writes}
            and set_aside().isdisjoint(staged)
        ):
            kept.replace(workspace.state_folder / "journal")
            _recover(workspace, None)
            return sorted(staged)
    make_final(workspace)
    return []


def make_final(workspace: Workspace) -> None:
    """See that what the hook last staged is not taken back."""
    (workspace.state_folder / _KEPT).unlink(missing_ok=True)


def _is_linked(root: Path, path: str) -> bool:
    """Whether a symbolic link or a `..` leads somewhere other than the path says."""
    names = path.split("/")
    steps = accumulate(names, "{}/{}".format, initial=str(root))
    return path.startswith("/") or ".." in names or any(map(os.path.islink, steps))


def _verify(root: Path, write: Write, is_linked: Callable[[str], bool]) -> None:
    target, folder = f"{root}/{write.path}", write.path[: write.path.rfind("/") + 1]
    if len(write.before or b"") > MAX_FILE_BYTES:  # only its start was read
        raise RefusedError(f"{write.path} is over the limit of 10 MB. Split it.")
    now = None if is_linked(folder) else read_file(target)
    if now is None and _is_linked(root, write.path):  # a link is never read
        raise RefusedError(
            f"{write.path} is reached through a symbolic link, which memgit does not write "
            "through. Replace the link with the file or folder itself."
        )
    if now != write.before or (write.before is None and Path(target).exists()):
        raise StaleError(
            f"{write.path} is not as memgit read it, so nothing was written. Run it again; "
            "if the file is git-ignored or outside a sparse checkout, make it visible first."
        )


def _open_in_place(target: str, write: Write) -> int | None:
    """The file, if it is as it was read and has no other name, and one page holds each version.

    No kill or full disk tears a write to one page, and it is far quicker than a new file.
    """
    before, after = write.before, write.after
    if sys.platform == "win32" or not before or not after or max(len(before), len(after)) > _PAGE:
        return None
    try:
        file = os.open(target, os.O_RDWR | os.O_NOFOLLOW | os.O_NONBLOCK)
    except OSError:
        return None
    with suppress(OSError):
        if os.fstat(file).st_nlink == 1 and os.pread(file, _PAGE + 1, 0) == before:
            return file
    os.close(file)
    return None


def _overwrite(file: int, write: Write) -> None:
    rest = after = write.after or b""
    try:
        while rest:
            rest = rest[os.write(file, rest) :]
        if len(after) < len(write.before or b""):
            os.ftruncate(file, len(after))
    finally:
        os.close(file)


def _temporary(target: str | Path) -> str:
    name = os.path.basename(target)
    return f"{str(target).removesuffix(name)}.{name[:60]}.memgit-tmp"


def replace_file(target: str | Path, data: bytes | None) -> None:
    """Put a whole file in place, or remove it. An existing file's mode is kept."""
    if data is None:
        Path(target).unlink(missing_ok=True)
        return
    temporary = _temporary(target)
    try:
        with _created(temporary) as file:
            with suppress(FileNotFoundError):
                os.chmod(temporary, os.stat(target).st_mode)
            file.write(data)
        os.replace(temporary, target)
    except BaseException:
        Path(temporary).unlink(missing_ok=True)
        raise


def _created(path: str) -> BinaryIO:
    try:
        return open(path, "xb", _BUFFER)
    except (FileNotFoundError, FileExistsError):
        Path(path).parent.mkdir(parents=True, exist_ok=True)
        Path(path).unlink(missing_ok=True)
        return open(path, "xb", _BUFFER)


def _read(location: Path) -> tuple[str | None, list[Write], _Staged]:
    try:
        _, head, records, staged = marshal.loads(location.read_bytes())
        return head, [Write._make(record) for record in records], staged
    except (EOFError, ValueError, TypeError):
        raise MemgitError(f"{location} is damaged. Check `git status`, then delete it.") from None


def _recover(workspace: Workspace, set_aside: SetAside | None) -> list[str]:
    location = workspace.state_folder / "journal"
    if not location.exists():
        return []
    head, writes, staged = _read(location)
    if set_aside and (hidden := sorted({write.path for write in writes} & set_aside())):
        raise RefusedError(
            f"an earlier run was interrupted, and cannot be undone while the hook framework has "
            f"set {hidden[0]} aside. Run `memgit check --fix`, then commit again."
        )
    notes = _undo(workspace, head, writes, staged)
    location.unlink()
    return notes


def _undo(
    workspace: Workspace, head: str | None, writes: Sequence[Write], staged: _Staged
) -> list[str]:
    root, repo = workspace.root, workspace.repo
    now = {write.path: read_file(root / write.path) for write in writes}
    for write in writes:
        Path(_temporary(root / write.path)).unlink(missing_ok=True)
    halfway = "An earlier run stopped halfway and {} has changed since: see `git diff HEAD`."
    if repo and (committed := _committed_since(repo, head, now)):  # by memgit, or by hand
        finished = len({now[write.path] == write.before for write in writes}) == 1
        return [] if finished else [halfway.format(committed)]
    steps = []
    for write in reversed(writes):
        if (step := _reversal(write, now[write.path])) is None or _is_linked(root, write.path):
            # Undoing the rest could take away text that this file gave up.
            is_partly_done = any(now[w.path] == w.after for w in writes)
            return [halfway.format(write.path)] if is_partly_done else []
        if step.before != step.after:
            steps.append(step)
    if repo:
        _unstage(repo, steps, staged, writes)
    for step in steps:
        replace_file(root / step.path, step.after)
    return ["An earlier run was interrupted; its unfinished change was undone."] if steps else []


def _committed_since(repo: Repo, head: str | None, paths: Iterable[str]) -> str | None:
    """One of these files that is not in HEAD as it was in `head`."""
    current = repo.resolve("HEAD")
    if current == head:
        return None
    old, new = (list_tree(repo, c) if c and repo.resolve(c) else {} for c in (head, current))
    return next((path for path in paths if old.get(path) != new.get(path)), None)


def _reversal(write: Write, now: bytes | None) -> Write | None:
    """The write that takes this one back, if it was made. Lines appended since then stay."""
    if now in (write.before, write.after):
        return Write(write.path, now, write.before)
    if now is None or write.after is None or len(now) > MAX_FILE_BYTES:
        return None
    before = write.before or b""
    if now == write.after + before[len(write.after) :]:  # overwritten, and not yet shortened
        return Write(write.path, now, write.before)
    for version in sorted((before, write.after), key=len, reverse=True):
        if now.startswith(version):
            return Write(write.path, now, before + now[len(version) :])
    return None


def _unstage(repo: Repo, steps: Sequence[Write], staged: _Staged, writes: Sequence[Write]) -> None:
    """Take the change out of the index, whether memgit put it there or a later `git add` did."""
    index = list_index(repo)
    entries = {
        path: Blob(*old) if old else None
        for path, (old, new) in staged.items()
        if index.get(path) == new
    }
    deleted = any(step.before is None for step in steps) and repo.resolve("HEAD")
    committed = list_tree(repo, "HEAD") if deleted else {}
    for path, now, undone in (step for step in steps if step.path not in entries):
        if now is None:
            entry = None if path in index else committed.get(path)
        else:
            entry = index.get(path)
            entry = entry if entry and hash_files(repo, [path]) == [entry.id] else None
        if entry and undone is None:
            entries[path] = None
        elif entry and undone is not None:
            entries[path] = entry._replace(id=write_blob_as(repo, path, undone))
    leftovers = (_temporary(write.path) for write in writes)
    if entries := entries | {path: None for path in leftovers if path in index}:
        update_index(repo, entries)
