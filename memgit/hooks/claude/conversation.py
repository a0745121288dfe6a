"""What a conversation has been told, so that it hears nothing twice."""

from __future__ import annotations

import os
import sys
import time
import zlib
from collections.abc import Iterable
from contextlib import suppress

_KEPT_SECONDS = 30 * 24 * 3600


class Conversation:
    """A file of checksums, since memory may be private. Its first line is when it began."""

    def __init__(self, folder: str, name: str) -> None:
        self._folder = f"{folder}/conversations"
        self._file = f"{self._folder}/{_checksum(name).decode()}"
        self._lines: list[bytes] = []
        with suppress(OSError), open(self._file, "rb") as file:
            self._lines = file.read().split()

    @property
    def began(self) -> int:
        """In seconds since the epoch. 0 if memgit did not see it begin."""
        return int(self._lines[0]) if self._lines and self._lines[0].isdigit() else 0

    def begin(self) -> None:
        now = int(time.time())
        os.makedirs(self._folder, exist_ok=True)
        for file in list(os.scandir(self._folder)):
            with suppress(OSError):
                if file.stat().st_mtime < now - _KEPT_SECONDS:
                    os.unlink(file)
        with suppress(FileExistsError), open(self._file, "xb") as new:  # or else it is resumed
            new.write(b"%d\n" % now)

    def knows(self, subject: str) -> bool:
        return _checksum(subject) in self._lines

    def claim(self, subjects: Iterable[str]) -> list[str]:
        """Note them as told, and give those that were not. Hooks run side by side."""
        os.makedirs(self._folder, exist_ok=True)
        with open(self._file, "a+b") as file:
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
