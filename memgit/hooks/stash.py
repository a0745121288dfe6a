"""The unstaged edits that pre-commit or prek sets aside while hooks run.

If that patch no longer applies afterwards, pre-commit drops the edits from every file. So memgit
finds the patch and tries it before it stages anything. Its place and name are internals of the
two frameworks, which the tests pin.
"""

from __future__ import annotations

import os
import re
import sys
import time
from collections.abc import Iterator
from pathlib import Path

from memgit.git.repo import Repo
from memgit.git.work_tree import patch_applies, patched_files

_LONGEST_RUN_SECONDS = 24 * 3600


class Stash:
    def __init__(self, repo: Repo) -> None:
        self._repo = repo
        # A patch of an earlier run, or of another repository, does not apply here. Ours
        # applies to the index even where an earlier hook has rewritten the files.
        self._patches = [
            patch
            for patch in _live_patches()
            if patch_applies(repo, patch, to_index=True) or patch_applies(repo, patch)
        ]
        self.paths = {path for patch in self._patches for path in patched_files(repo, patch)}
        """The files that have unstaged edits."""

    def still_applies(self) -> bool:
        return all(patch_applies(self._repo, patch) for patch in self._patches)


def _live_patches() -> Iterator[Path]:
    if not os.environ.get("PRE_COMMIT"):
        return
    cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
    for folder in (
        Path(os.environ.get("PRE_COMMIT_HOME") or cache / "pre-commit"),
        Path(os.environ.get("PREK_HOME") or cache / "prek").expanduser() / "patches",
    ):
        for patch in folder.iterdir() if folder.is_dir() else ():
            name = re.fullmatch(r"patch(\d+)-(\d+)|(\d+)\d{3}-(\d+)\.patch", patch.name)
            made, owner = map(int, filter(None, name.groups())) if name else (0, 0)
            if time.time() - made < _LONGEST_RUN_SECONDS and _is_running(owner):
                yield patch.resolve()


def _is_running(pid: int) -> bool:
    """The framework need not be our parent: a wrapper such as `uv run` may stand between."""
    if sys.platform == "win32":  # signal 0 is no mere probe there
        return True
    try:
        os.kill(pid, 0)
    except (OSError, OverflowError):
        return False
    return True
