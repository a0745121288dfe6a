"""Snapshots of the work tree, the index and a commit."""

from __future__ import annotations

import os
import stat
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from memgit.errors import MemgitError
from memgit.git import work_tree
from memgit.git.objects import Blob, Difference, list_index, list_tree, read_blobs
from memgit.git.repo import Repo
from memgit.screen.secrets import withhold
from memgit.store.limits import MAX_FILE_BYTES
from memgit.store.snapshot import Snapshot, content_id

_ON_DISK = "file:"
"""Opens the stand-in id of a work-tree file that has not been read."""
_SKIPPED_FOLDERS = frozenset({".git", "node_modules", "__pycache__", ".venv", "venv", ".cache"})
_MOST_FILES_WITHOUT_GIT = 300_000
_READING = os.O_RDONLY | getattr(os, "O_BINARY", 0)


def read_file(path: str | Path) -> bytes | None:
    """A regular file's bytes, up to just past the limit. None for a link or for nothing."""
    try:
        details = os.lstat(path)
        if not stat.S_ISREG(details.st_mode):
            return None
        file = os.open(path, _READING)
    except (FileNotFoundError, NotADirectoryError):
        return None
    try:
        data = os.read(file, min(details.st_size, MAX_FILE_BYTES) + 1)
        if len(data) == details.st_size or len(data) > MAX_FILE_BYTES:
            return data
        return b"".join([data, *iter(partial(os.read, file, MAX_FILE_BYTES), b"")])
    finally:
        os.close(file)


class Listing(NamedTuple):
    unread: Snapshot
    """Reads each file from disk when it is asked for."""
    known: Snapshot
    """The same paths, with the index's content where it has any."""
    edited: set[str]
    """The paths that git finds modified or untracked."""


class Snapshots:
    """The snapshots of one folder, which share every blob that any of them reads."""

    def __init__(self, root: Path, repo: Repo | None) -> None:
        self._root, self._repo = root, repo
        self._blobs: dict[str, bytes] = {}
        self._algorithm = repo.object_format if repo else "sha1"
        self._index: dict[str, Blob] = {}
        self._paths: dict[str, str] | None = None
        self.last_listing: Listing | None = None

    def _snapshot(self, ids: Mapping[str, str]) -> Snapshot:
        return Snapshot(ids, self._read, self._blobs, self._algorithm)

    def _read(self, ids: Sequence[str]) -> Iterator[bytes]:
        found = {blob_id: self._from_disk(blob_id) for blob_id in ids}
        stored = [blob_id for blob_id, data in found.items() if data is None]
        if self._repo and stored:
            found |= zip(stored, read_blobs(self._repo, stored, MAX_FILE_BYTES + 1), strict=True)
        withhold(filter(None, found.values()))
        return (found[blob_id] or b"" for blob_id in ids)

    def _from_disk(self, blob_id: str) -> bytes | None:
        """Most staged blobs are also in the work tree, which is quicker to read than git."""
        if blob_id.startswith(_ON_DISK):
            return read_file(f"{self._root}/{blob_id[len(_ON_DISK) :]}") or b""
        if self._paths is None:
            self._paths = {blob.id: path for path, blob in self._index.items()}
        data = read_file(f"{self._root}/{self._paths[blob_id]}") if blob_id in self._paths else None
        return data if data is not None and content_id(data, self._algorithm) == blob_id else None

    def _list_index(self, repo: Repo) -> dict[str, Blob]:
        self._index, self._paths = list_index(repo), None
        return self._index

    def of_blobs(self, blobs: Mapping[str, Blob]) -> Snapshot:
        return self._snapshot({path: _id(blob) for path, blob in blobs.items()})

    def commit(self, revision: str | None) -> Snapshot:
        """A commit's files. None, the time before the first commit, has none."""
        return self.of_blobs(list_tree(self._repo, revision) if self._repo and revision else {})

    def staged_blobs(self) -> dict[str, Blob]:
        """What a commit made now would hold."""
        if self._repo is None:
            return {}
        blobs = self._list_index(self._repo)
        empty = content_id(b"", self._algorithm)
        # `git add --intent-to-add` leaves an empty entry that is listed but never committed.
        if any(blob.id == empty and path.endswith((".md", ".yml")) for path, blob in blobs.items()):
            for path in work_tree.intended_files(self._repo):
                blobs.pop(path, None)
        return blobs

    def listing(self, folder: str | None = None) -> Listing:
        """The work tree's files. Git-ignored ones are left out, except under `folder`."""
        tracked: dict[str, Blob] = {}
        present: list[str] = []
        modified: set[str] = set()
        if self._repo:
            tracked = self._list_index(self._repo)
            for tag, path in work_tree.changed_files(self._repo):
                if tag == "R":
                    tracked.pop(path, None)
                else:
                    modified.add(path)
                if tag == "?":
                    present.append(path)
        if not self._repo or (folder and not any(p.startswith(f"{folder}/") for p in tracked)):
            present += _walk(self._root, folder or "")
        known = {
            **dict.fromkeys(present, ""),
            **{path: _id(blob) for path, blob in tracked.items()},
        }
        stored = {key: data for key, data in self._blobs.items() if not key.startswith(_ON_DISK)}
        if len(stored) < len(self._blobs):  # else earlier snapshots go on sharing what is read
            self._blobs = stored
        unread = self._snapshot({path: _ON_DISK + path for path in known})
        self.last_listing = Listing(unread, self._snapshot(known), modified.union(present))
        return self.last_listing

    def follow(self, path: str) -> str:
        """Where a symbolic link in the work tree leads, from the root. Any other path is itself."""
        place = f"{self._root}/{path}"
        if not os.path.islink(place):  # noqa: PTH114
            return path
        return Path(os.path.relpath(os.path.realpath(place), self._root)).as_posix()

    def loaded(self, known: Snapshot, paths: Iterable[str]) -> Snapshot:
        """`known` with these files as they are on disk. A sparse checkout lacks some."""
        root = f"{self._root}/"
        files = {path: read_file(root + path) for path in paths}
        absent = [path for path, data in files.items() if data is None]
        links = {path: "" for path in absent if os.path.lexists(root + path)}
        found = {path: data for path, data in files.items() if data is not None}
        withhold(found.values())
        return known.with_ids(links).with_files(found)


def before(after: Snapshot, changes: Iterable[Difference]) -> Snapshot:
    """The snapshot that these changes started from, without listing its tree."""
    changes = list(changes)
    ids: dict[str, str | None] = {change.path: None for change in changes}
    return after.with_ids(ids | {c.old_path: _id(c.old) for c in changes if c.old})


def _id(blob: Blob) -> str:
    return blob.id if blob.mode.startswith("100") else ""


def _walk(root: Path, folder: str) -> list[str]:
    found: list[str] = []
    for parent, folders, names in os.walk(root / folder):
        folders[:] = [name for name in folders if name not in _SKIPPED_FOLDERS]
        prefix = Path(parent).relative_to(root).as_posix()
        found += (name if prefix == "." else f"{prefix}/{name}" for name in names)
        if len(found) > _MOST_FILES_WITHOUT_GIT:
            raise MemgitError(
                f"{root / folder} holds too many files to search. Name the store with --store."
            )
    return found
