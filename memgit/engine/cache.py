"""Facts about files, kept in the git directory so that a run costs what changed.

The cache is disposable: whatever is wrong with it, the facts are computed again. It is one file
of checksummed chunks, each a list of keys with a column for each fact. A run appends what it
learned, and rewrites the file when most of it is out of date.
"""

from __future__ import annotations

import marshal
import os
import struct
import sys
import zlib
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from functools import cache, cached_property
from itertools import chain, filterfalse, islice
from pathlib import Path
from typing import Any, TypeVar

import memgit
from memgit.planning.plan import Progress
from memgit.rules.text import secrets_in
from memgit.screen.secrets import vouch_for
from memgit.store.facts import File, Memo, OfEach

HISTORY = "history "
"""Opens the name of a table about commits, which outlasts the runs that do not ask for it."""
_MOST_OF_HISTORY = 4000
_HEADER = struct.Struct("<III")  # code fingerprint, length, checksum
_FILE = "facts"
_MOST_CHUNKS = 1000
_SLACK_BYTES = 1_000_000
_WORTH_A_FORK = 400
T = TypeVar("T")


@cache
def code_fingerprint(*, whole: bool = False) -> int:
    """Changes with the installed code, since two commits of memgit can share a version number.

    Unless it is `whole`, it covers the layers that facts come from.
    """
    package = Path(memgit.__file__).parent
    layers = "text store layouts instructions screen judge citations rules queries engine/code git"
    layers += " passes/decay"
    folders = [package] if whole else [package / layer for layer in layers.split()]
    stamps = [_stamp(str(folder)) for folder in folders]
    return zlib.crc32(repr((memgit.__version__, sys.version, stamps)).encode())


@cache
def _stamp(folder: str) -> int:
    """Of the names, sizes and times of the source files in and under a folder."""
    found = []
    for entry in os.scandir(folder):
        if entry.name.endswith((".py", ".yml", ".txt")):
            found.append(f"{entry.name} {entry.stat().st_size} {entry.stat().st_mtime_ns}")
        elif entry.is_dir() and entry.name != "__pycache__":
            found.append(f"{entry.name} {_stamp(entry.path)}")
    return zlib.crc32(os.fsencode("/".join(sorted(found))))


class DiskMemo(Memo):
    def __init__(
        self, folder: Path, progress: Progress[Any] | None = None, may_fork: bool = False
    ) -> None:
        super().__init__()
        self.folder = folder
        self._progress = progress
        self._may_fork = may_fork
        self._stored: dict[str, int] = {}
        """How many of each table's values came from disk; the rest follow them."""
        self._needs_rewrite = False
        self._in_use: list[Iterable[str]] = []

    def table(self, name: str) -> dict[str, Any]:
        if name not in self._tables:
            table = self._tables[name] = {}
            for keys, columns in self._chunks:
                if name in columns:
                    table.update(zip(keys, marshal.loads(columns[name]), strict=True))
            self._stored[name] = len(table)
        return self._tables[name]

    def in_use(self, keys: Iterable[str]) -> None:
        self._in_use.append(keys)

    def is_private(self, file: File) -> bool:
        return bool(secrets_in(file))

    def found_public(self, data: bytes) -> None:
        vouch_for(data)

    def map(self, compute: OfEach[T], paths: Sequence[str]) -> Iterable[T]:
        if len(paths) < _WORTH_A_FORK:
            return compute(paths)
        shown = self._progress(paths, "Reading memory") if self._progress else paths
        if self._may_fork:
            from memgit.engine.parallel import in_parallel

            results: Iterable[T] = in_parallel(compute, paths)
        else:
            results = compute(paths)
        return (result for _, result in zip(shown, results, strict=True))

    @cached_property
    def _chunks(self) -> list[tuple[tuple[str, ...], dict[str, bytes]]]:
        try:
            data = memoryview((self.folder / _FILE).read_bytes())
        except OSError:
            return []
        chunks, size, largest = [], len(data), 0
        while len(data) >= _HEADER.size:
            fingerprint, length, checksum = _HEADER.unpack_from(data)
            chunk = data[_HEADER.size : _HEADER.size + length]
            if fingerprint != code_fingerprint() or zlib.crc32(chunk, length + 1) != checksum:
                break
            chunks.append(marshal.loads(chunk))
            data, largest = data[_HEADER.size + length :], max(largest, length)
        self._needs_rewrite = bool(data) or (
            len(chunks) > _MOST_CHUNKS or size > 3 * largest + _SLACK_BYTES
        )
        return chunks

    def save(self) -> None:
        """Keep what this run learned. Failing to is no fault."""
        fresh = {
            name: islice(table, self._stored[name], None) for name, table in self._tables.items()
        }
        if not (learned := self._encoded(fresh)):
            return
        with suppress(OSError):
            self.folder.mkdir(parents=True, exist_ok=True)
            if self._needs_rewrite:
                self._rewrite()
            else:
                with (self.folder / _FILE).open("ab", buffering=0) as file:
                    file.write(learned)
        self._stored = {name: len(table) for name, table in self._tables.items()}

    def _rewrite(self) -> None:
        live = dict.fromkeys(chain.from_iterable(self._in_use))
        names = {*self._tables, *(name for _, columns in self._chunks for name in columns)}
        kept = {
            name: list(self.table(name))[-_MOST_OF_HISTORY:]
            if name.startswith(HISTORY)
            else filter(self.table(name).__contains__, live)
            for name in names
        }
        # Two writers may mix their bytes here; the checksum then discards the file.
        temporary = self.folder / f"{_FILE}.new"
        temporary.write_bytes(self._encoded(kept))
        temporary.replace(self.folder / _FILE)

    def _encoded(self, wanted: Mapping[str, Iterable[str]]) -> bytes:
        """Facts that were learned of the same files share a chunk, and so a list of keys."""
        groups: dict[tuple[str, ...], dict[str, bytes]] = {}
        for name, all_keys in wanted.items():
            if keys := tuple(filterfalse(self.private.__contains__, all_keys)):
                values = list(map(self._tables[name].__getitem__, keys))
                groups.setdefault(keys, {})[name] = marshal.dumps(values)
        return b"".join(
            _HEADER.pack(code_fingerprint(), len(chunk), zlib.crc32(chunk, len(chunk) + 1)) + chunk
            for chunk in map(marshal.dumps, groups.items())
        )
