"""An immutable map from path to bytes, read lazily and in batches."""

from __future__ import annotations

import hashlib
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property

Reader = Callable[[Sequence[str]], Iterable[bytes]]
"""Gives the contents for a batch of blob ids."""


def content_id(data: bytes, algorithm: str = "sha1") -> str:
    """The id that git gives a blob with these bytes."""
    return hashlib.new(algorithm, b"blob %d\0%b" % (len(data), data)).hexdigest()


class Snapshot(Mapping[str, bytes]):
    """The files of a work tree, an index or a commit, by their path from the repository root.

    `ids` holds a blob id for each regular file that may be memory. For any other path (a symbolic
    link, a submodule, source code in the work tree) it may hold "": that path exists, as a link's
    target, but is never read.
    """

    def __init__(
        self,
        ids: Mapping[str, str],
        reader: Reader = lambda ids: (),
        blobs: dict[str, bytes] | None = None,
        algorithm: str = "sha1",
    ) -> None:
        self.ids = ids
        self._reader = reader
        self._blobs = {} if blobs is None else blobs
        self._algorithm = algorithm
        self._source = ids
        self._replaced: frozenset[str] = frozenset()
        """All paths at which `ids` may differ from `_source`, the listing that it was made from."""

    @classmethod
    def of(cls, files: Mapping[str, bytes]) -> Snapshot:
        return cls({}).with_files(files)

    def __getitem__(self, path: str) -> bytes:
        if (blob_id := self.ids[path]) not in self._blobs:
            self.prefetch([path])
        return self._blobs.get(blob_id, b"")

    def __contains__(self, path: object) -> bool:
        return path in self.ids

    def __iter__(self) -> Iterator[str]:
        return iter(self.ids)

    def __len__(self) -> int:
        return len(self.ids)

    def prefetch(self, paths: Iterable[str]) -> None:
        """Read these files in one go, since each read alone would start a process."""
        missing = [i for i in {self.ids[path] for path in paths} if i and i not in self._blobs]
        if missing:
            self._blobs.update(zip(missing, self._reader(missing), strict=True))

    def with_ids(self, changed: Mapping[str, str | None]) -> Snapshot:
        """This snapshot with other blobs at some paths; None removes a path."""
        ids = dict(self.ids)
        for path, blob_id in changed.items():
            if blob_id is None:
                ids.pop(path, None)
            else:
                ids[path] = blob_id
        other = Snapshot(ids, self._reader, self._blobs, self._algorithm)
        other._source, other._replaced = self._source, self._replaced.union(changed)
        return other

    def with_files(self, files: Mapping[str, bytes | None]) -> Snapshot:
        """This snapshot with some files replaced, added or (None) removed."""
        changed: dict[str, str | None] = dict.fromkeys(files)
        for path, data in files.items():
            if data is not None:
                changed[path] = blob_id = content_id(data, self._algorithm)
                self._blobs[blob_id] = data
        return self.with_ids(changed)

    def changed_since(self, earlier: Snapshot) -> set[str]:
        """The paths that were added, removed or edited."""
        if self._source is earlier._source:
            now, then = self.ids.get, earlier.ids.get
            return {path for path in self._replaced | earlier._replaced if now(path) != then(path)}
        return {path for path, _ in self.ids.items() ^ earlier.ids.items()}

    def ending_in(self, pattern: str) -> Iterator[tuple[str, str]]:
        """Each path whose last components match `pattern`, split into its folder and the match."""
        listing = self._listing
        for match in re.finditer(f"/({pattern})\0", listing, re.IGNORECASE):
            start = listing.rfind("\0", 0, match.start()) + 2
            yield listing[start : match.start()], match[1]

    def has_ending(self, short: str) -> bool:
        """Whether the path of a file or a folder ends in these components."""
        return f"/{short}\0" in self._listing or f"/{short}/" in self._listing

    def has_name_starting(self, text: str) -> bool:
        """Whether a path goes on with this text after some folder, in any letter case."""
        return f"/{text.lower()}" in self._lower_listing

    @cached_property
    def folders(self) -> frozenset[str]:
        """Every folder that holds a file, at any depth."""
        found: set[str] = set()
        for folder in {path.rpartition("/")[0] for path in self.ids}:
            while folder and folder not in found:
                found.add(folder)
                folder = folder.rpartition("/")[0]
        return frozenset(found)

    @cached_property
    def _listing(self) -> str:
        return "\0/" + "\0/".join(self.ids) + "\0"

    @cached_property
    def _lower_listing(self) -> str:
        return self._listing.lower()
