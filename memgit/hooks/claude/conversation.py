"""What a conversation has been told, so that it hears nothing twice."""

from __future__ import annotations

import sys
import time
import zlib
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

_KEPT_SECONDS = 30 * 24 * 3600


class Conversation:
    """A file of checksums, since memory may be private. Its first line is when it began."""

    def __init__(self, folder: Path, name: str) -> None:
        self._file = folder / "conversations" / _checksum(name).decode()
        self._lines: list[bytes] = []
        with suppress(OSError):
            self._lines = self._file.read_bytes().split()

    @property
    def began(self) -> int:
        """In seconds since the epoch. 0 if memgit did not see it begin."""
        return int(self._lines[0]) if self._lines and self._lines[0].isdigit() else 0

    def begin(self) -> None:
        now = int(time.time())
        for file in self._file.parent.glob("*"):
            with suppress(OSError):
                if file.stat().st_mtime < now - _KEPT_SECONDS:
                    file.unlink()
        self._file.parent.mkdir(parents=True, exist_ok=True)
        with suppress(FileExistsError), self._file.open("xb") as new:  # or else it is resumed
            new.write(b"%d\n" % now)

    def knows(self, subject: str) -> bool:
        return _checksum(subject) in self._lines

    def claim(self, subjects: Iterable[str]) -> list[str]:
        """Note them as told, and give those that were not. Hooks run side by side."""
        self._file.parent.mkdir(parents=True, exist_ok=True)
        with self._file.open("a+b") as file:
            if sys.platform != "win32":
                import fcntl

                fcntl.flock(file, fcntl.LOCK_EX)
            file.seek(0)
            known = set(file.read().split())
            fresh = [subject for subject in subjects if _checksum(subject) not in known]
            file.write(b"".join(_checksum(subject) + b"\n" for subject in fresh))
        return fresh


def _checksum(text: str) -> bytes:
    return b"x%08x" % zlib.crc32(text.encode(errors="replace"))
