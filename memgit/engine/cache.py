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
from collections.abc import Collection, Iterable, KeysView, Mapping, Sequence
from contextlib import suppress
from functools import cache, cached_property
from itertools import chain, filterfalse, islice, starmap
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
_FORMAT = 2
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
    return zlib.crc32(repr((memgit.__version__, _FORMAT, sys.version, stamps)).encode())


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


class _Column:
    def __init__(self, keys: KeysView[str], values: memoryview) -> None:
        self.keys, self.values = keys, values


class DiskMemo(Memo):
    def __init__(
        self, folder: Path, progress: Progress[Any] | None = None, may_fork: bool = False
    ) -> None:
        super().__init__()
        self.folder = folder
        self._progress = progress
        self._may_fork = may_fork
        self._unread: dict[str, list[_Column]] = {}
        self._seen: dict[str, int] = {}
        """How many of each table's values are on disk or in `_learned`; the rest follow them."""
        self._learned: dict[str, list[str]] = {}
        self._needs_rewrite = False
        self._in_use: list[Iterable[str]] = []

    def table(self, name: str, wanted: Collection[str] | None = None) -> dict[str, Any]:
        if name not in self._tables:
            self._tables[name], self._unread[name] = {}, self._columns.get(name, [])
        table, unread = self._tables[name], self._unread[name]
        if unread and (wanted is None or wanted):
            self._note_learned(name)
            self._unread[name] = []
            for column in unread:
                if wanted is None or not column.keys.isdisjoint(wanted):
                    table.update(zip(column.keys, marshal.loads(column.values), strict=True))
                else:
                    self._unread[name].append(column)
            self._seen[name] = len(table)
        return table

    def unknown(self, names: Iterable[str], keys: Collection[str]) -> set[str]:
        """No value is decoded for this, and tables that share their chunks are asked as one."""
        found: set[str] = set()
        off_disk: dict[tuple[int, ...], set[str]] = {}
        for name in names:
            on_disk = [column.keys for column in self._columns.get(name, ())]
            if (chunks := tuple(map(id, on_disk))) not in off_disk:
                off_disk[chunks] = set(keys).difference(*on_disk)
            found.update(filterfalse(self.table(name, ()).__contains__, off_disk[chunks]))
        return found

    def _note_learned(self, name: str) -> None:
        table = self._tables[name]
        self._learned.setdefault(name, []).extend(islice(table, self._seen.get(name, 0), None))
        self._seen[name] = len(table)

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
    def _columns(self) -> dict[str, list[_Column]]:
        """What the file holds of each table, still encoded."""
        try:
            data = memoryview((self.folder / _FILE).read_bytes())
        except OSError:
            return {}
        found: dict[str, list[_Column]] = {}
        size, count, largest = len(data), 0, 0
        while len(data) >= _HEADER.size:
            fingerprint, length, checksum = _HEADER.unpack_from(data)
            chunk = data[_HEADER.size : _HEADER.size + length]
            if fingerprint != code_fingerprint() or zlib.crc32(chunk, length + 1) != checksum:
                break
            keys, sizes = marshal.loads(chunk)
            keys, start = dict.fromkeys(keys).keys(), length - sum(sizes.values())
            for name, width in sizes.items():
                found.setdefault(name, []).append(_Column(keys, chunk[start : start + width]))
                start += width
            data, count, largest = data[_HEADER.size + length :], count + 1, max(largest, length)
        self._needs_rewrite = (
            bool(data) or count > _MOST_CHUNKS or size > 3 * largest + _SLACK_BYTES
        )
        return found

    def save(self) -> None:
        """Keep what this run learned. Failing to is no fault."""
        for name in self._tables:
            self._note_learned(name)
        learned, self._learned = self._encoded(self._learned), {}
        if not learned:
            return
        with suppress(OSError):
            self.folder.mkdir(parents=True, exist_ok=True)
            if self._needs_rewrite:
                self._rewrite()
            else:
                with (self.folder / _FILE).open("ab", buffering=0) as file:
                    file.write(learned)

    def _rewrite(self) -> None:
        live = dict.fromkeys(chain.from_iterable(self._in_use))
        names = {*self._tables, *self._columns}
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
        return b"".join(starmap(_chunk, groups.items()))


def _chunk(keys: tuple[str, ...], columns: Mapping[str, bytes]) -> bytes:
    """The columns follow the keys and their own sizes, so each can be decoded where it lies."""
    sizes = {name: len(column) for name, column in columns.items()}
    chunk = b"".join([marshal.dumps((keys, sizes)), *columns.values()])
    return _HEADER.pack(code_fingerprint(), len(chunk), zlib.crc32(chunk, len(chunk) + 1)) + chunk
