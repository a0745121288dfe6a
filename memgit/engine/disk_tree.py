"""The files on this machine, as an agent finds them whether or not git ignores them."""

from __future__ import annotations

import os
from contextlib import suppress
from pathlib import Path

from memgit.engine.snapshots import read_file
from memgit.instructions.tree import Tree
from memgit.store.snapshot import Snapshot


class DiskTree(Tree):
    """It reads nothing outside `root`, wherever a link or an import leads."""

    def __init__(self, root: Path, snapshot: Snapshot | None = None) -> None:
        super().__init__(snapshot or Snapshot.of({}))
        self.root = root

    def real(self, path: str) -> str:
        place = Path.home() / path[2:] if path.startswith("~/") else self.root / path
        return Path(os.path.relpath(os.path.realpath(place), self.root)).as_posix()

    def read(self, path: str) -> bytes | None:
        with suppress(OSError):
            real = self.real(path)
            return None if real.split("/")[0] == ".." else read_file(self.root / real)
        return None

    def under(self, folder: str) -> list[str]:
        home, ending = self.root / folder, "*.mdc" if folder.startswith(".cursor") else "*.md"
        if self.real(folder).split("/")[0] == "..":
            return []
        return sorted(
            f"{folder}/{path.relative_to(home).as_posix()}" for path in home.rglob(ending)
        )
