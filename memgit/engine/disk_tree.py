"""The files on this machine, as an agent finds them whether or not git ignores them."""

from __future__ import annotations

import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from memgit.engine.snapshots import read_file
from memgit.instructions.tree import Tree
from memgit.store.snapshot import Snapshot


class DiskTree(Tree):
    """It reads nothing outside `root`, wherever a link or an import leads."""

    def __init__(
        self,
        root: Path,
        snapshot: Snapshot | None = None,
        skips: Callable[[Path], bool] = lambda place: False,
    ) -> None:
        super().__init__(snapshot or Snapshot.of({}))
        self.root, self._skips = root, skips

    def real(self, path: str) -> str:
        place = Path.home() / path[2:] if path.startswith("~/") else self.root / path
        return Path(os.path.relpath(os.path.realpath(place), self.root)).as_posix()

    def read(self, path: str) -> bytes | None:
        with suppress(OSError):
            real = self.real(path)
            if self._skips(self.root / path) or self._skips(self.root / real):
                return None
            return None if real.split("/")[0] == ".." else read_file(self.root / real)
        return None

    def under(self, folder: str) -> list[str]:
        ending = ".mdc" if folder.startswith(".cursor") else ".md"
        found: list[str] = []
        seen = set()
        for parent, folders, names in os.walk(self.root / folder, followlinks=True):
            if (real := self.real(parent)) in seen or real.split("/")[0] == "..":
                folders.clear()
                continue
            seen.add(real)
            folders.sort()
            home = folder / Path(parent).relative_to(self.root / folder)
            found += ((home / name).as_posix() for name in names if name.endswith(ending))
        return sorted(found)
