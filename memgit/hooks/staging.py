"""Landing a plan in the commit that is being made, without touching what was left unstaged."""

from __future__ import annotations

import os
from collections.abc import Callable, Collection, Iterable, Mapping
from functools import cached_property
from pathlib import Path

from memgit.engine.journal import Write, writing
from memgit.engine.local_files import not_to_stage, unstaged_note
from memgit.engine.snapshots import read_file
from memgit.engine.workspace import Workspace
from memgit.errors import RefusedError
from memgit.git import objects, work_tree
from memgit.git.objects import REGULAR, Blob
from memgit.hooks.stash import Stash
from memgit.store.limits import MAX_FILE_BYTES
from memgit.store.snapshot import Snapshot

Redo = Callable[[str, bytes], bytes | None]
"""Repairs another version of one file."""


def index_name() -> str:
    """`index`, unless `git commit` was given `-a` or paths, and commits a temporary one."""
    return Path(os.environ["GIT_INDEX_FILE"]).name


class Stager:
    """Plans come from staged blobs and go back as blobs; `git add` would take unstaged lines."""

    def __init__(self, workspace: Workspace, blobs: Mapping[str, Blob], staged: Snapshot) -> None:
        self._workspace, self._blobs, self._staged = workspace, blobs, staged
        self._repo = workspace.require_repo("the commit hook")
        self.notes: list[str] = []

    @cached_property
    def _stash(self) -> Stash:
        return Stash(self._repo)

    @property
    def set_aside(self) -> Collection[str]:
        """The files whose unstaged edits a hook framework holds, and must put back."""
        return self._stash.paths

    def unstaged(self, paths: Iterable[str]) -> list[str]:
        """Those of these files that the user has edited, created or deleted without staging it."""
        return [path for path in paths if path in self._stash.paths or self._is_dirty(path)]

    def _is_dirty(self, path: str) -> bool:
        target = self._repo.root / path
        data = read_file(target)
        if path not in self._blobs:
            return os.path.lexists(target)
        if data is None:  # deleted, unless a sparse checkout leaves it out
            return os.path.lexists(target) or not work_tree.is_left_out(self._repo, path)
        if data == self._staged[path]:
            return False
        return objects.hash_files(self._repo, [path]) != [self._blobs[path].id]

    def land(self, files: Mapping[str, bytes | None], redo: Redo, head: str | None) -> None:
        # The stash is found by trying it, which must happen before any file is written.
        at_risk = sorted(self._stash.paths & files.keys())
        ignored = not_to_stage(self._repo, files, self._blobs)
        entries = self._stored({path: files[path] for path in files if path not in ignored})
        writes = [self._write(path, files[path], blob, redo) for path, blob in entries.items()]
        for path in ignored:
            if not self._is_dirty(path):
                writes.append(Write(path, None, files[path]))
                self.notes.append(unstaged_note(path))
        writes = [write for write in writes if write.before != write.after]
        with writing(self._workspace, writes, head, kept=True) as journal:
            if at_risk and not self._stash.still_applies():
                raise RefusedError(
                    f"{', '.join(at_risk)} needs a repair next to lines that you left unstaged, "
                    "which the hook framework could not then restore. Nothing was changed. Stage "
                    "or stash those lines, or use the native hook (`memgit init`), then try again."
                )
            journal.stage(self._blobs, entries)
            self._mend_real_index(entries)

    def _stored(self, files: Mapping[str, bytes | None]) -> dict[str, Blob | None]:
        modes = {path: self._mode(path) for path in files}
        kept = {path: data for path, data in files.items() if data is not None}
        ids = dict(zip(kept, objects.write_blobs(self._repo, list(kept.values())), strict=True))
        return {path: Blob(modes[path], ids[path]) if path in ids else None for path in files}

    def _mode(self, path: str) -> str:
        mode = self._blobs[path].mode if path in self._blobs else REGULAR
        if not mode.startswith("100"):
            raise RefusedError(
                f"{path} needs a repair, but is a symbolic link, which memgit does not write "
                "through. Replace the link with the file itself."
            )
        return mode

    def _write(self, path: str, data: bytes | None, blob: Blob | None, redo: Redo) -> Write:
        current = read_file(f"{self._repo.root}/{path}")
        if current is not None and current == self._staged.get(path):
            return Write(path, current, data)
        converted = blob and objects.checked_out(self._repo, path, blob.id)
        if not self._is_dirty(path):
            return Write(path, current, converted)
        is_whole = current is not None and len(current) <= MAX_FILE_BYTES
        if current is not None and is_whole and converted is not None and path in self._blobs:
            base = objects.checked_out(self._repo, path, self._blobs[path].id)
            merged, clean = objects.merge_text(base, current, converted)
            if clean:
                return Write(path, current, merged)
            redone = redo(path, current)
            if redone and set(current.splitlines()) - set(base.splitlines()) <= set(
                redone.splitlines()
            ):
                return Write(path, current, redone)
        self.notes.append(
            f"{path} is repaired in the commit; your unstaged copy was left as it is."
        )
        return Write(path, current, current)

    def _mend_real_index(self, entries: Mapping[str, Blob | None]) -> None:
        """`git commit PATHS` commits a temporary index; the real one would undo the repair."""
        repo, real = self._repo, self._repo.git_dir / "index.lock"
        if not index_name().startswith("next-index-") or not real.exists():
            return
        from memgit.engine.landing import transplant

        theirs = objects.list_index(repo, list(entries), real)
        mended: dict[str, Blob | None] = {}
        for path, blob in entries.items():
            old, other = self._blobs.get(path), theirs.get(path)
            if other == old:
                mended[path] = blob
            elif old and other and blob:
                merged = transplant(*objects.read_blobs(repo, [old.id, blob.id, other.id]))
                if merged is not None:
                    mended[path] = other._replace(id=objects.write_blob(repo, merged))
        objects.update_index(repo, mended, real)
        objects.refresh_index(repo, mended, real)
        if os.environ.get("PRE_COMMIT"):
            self.notes.append(
                f"If this commit is aborted, name {', '.join(entries)} in the retry too."
            )
