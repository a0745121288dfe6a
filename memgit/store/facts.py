"""Facts about one file, computed once per content and remembered between runs."""

from collections.abc import Callable, Collection, Iterable, Sequence
from typing import Any, Generic, NamedTuple, TypeVar

from memgit.store.abridged import Abridged
from memgit.store.document import Document
from memgit.store.frontmatter import BOM
from memgit.store.layout import Layout, Part, Role
from memgit.store.limits import UnreadableError
from memgit.store.pieces import pieces_of
from memgit.store.snapshot import Snapshot, content_id

T = TypeVar("T")
OfEach = Callable[[Sequence[str]], Iterable[T]]
Span = tuple[int, int, str]
AT_ONCE = 25
"""How many files have one fact computed before the next fact has its turn."""
_LONG = 32_000


class File(NamedTuple):
    """All that a fact about one file may depend on."""

    document: Document
    part: Part
    layout: Layout
    name: str
    """The path from the store's root."""
    memo: "Memo"

    def spans(self, name: str, find: Callable[[str], Iterable[Span]]) -> list[Span]:
        """What `find` sees in the text. A long index that gains a row is searched only there."""
        text = self.document.text
        if len(text) < _LONG or self.part.role is not Role.INDEX:
            return list(find(text))
        table, found, offset = self.memo.table(f"spans {name}"), [], 0
        first, *others = pieces_of(self.document.data)
        for data in (first.removeprefix(BOM), *others):
            key, piece = content_id(data), data.decode()
            self.memo.in_use([key])
            if key not in table:
                table[key] = [(*span,) for span in find(piece)]
            found += [(start + offset, end + offset, kind) for start, end, kind in table[key]]
            offset += len(piece)
        return found


class Fact(Generic[T]):
    """A pure function of a file. Its value is built of tuples, dicts, text and numbers only."""

    def __init__(
        self, name: str, compute: Callable[[File], T], if_unreadable: Callable[[UnreadableError], T]
    ) -> None:
        self.name, self.compute, self.if_unreadable = name, compute, if_unreadable


class Memo:
    """Remembers facts for one run. The engine's cache extends it to keep them on disk."""

    def __init__(self) -> None:
        self._tables: dict[str, dict[str, Any]] = {}
        self.documents: dict[tuple[str, str], Document] = {}
        self.private: set[str] = set()

    def document(self, snapshot: Snapshot, path: str) -> Document:
        key = (path, snapshot.ids.get(path, ""))
        if key not in self.documents:
            self.documents[key] = Document(path, snapshot.get(path, b""))
        return self.documents[key]

    def outline(self, snapshot: Snapshot, path: str, layout: Layout, role: Role | None) -> Document:
        if role is not Role.INDEX or not layout.indexes:
            return self.document(snapshot, path)
        key = (path, f"abridged {snapshot.ids[path]}")
        if key not in self.documents:
            self.documents[key] = Abridged(path, snapshot[path])
        return self.documents[key]

    def table(self, name: str, wanted: Collection[str] | None = None) -> dict[str, Any]:
        """One fact's values, by a key that names the file and its content.

        Given the keys that are `wanted`, it may lack others that are known.
        """
        return self._tables.setdefault(name, {})

    def unknown(self, names: Iterable[str], keys: Collection[str]) -> set[str]:
        """Those of the keys that any of these tables has no value for."""
        return set[str]().union(*(set(keys).difference(self.table(name)) for name in names))

    def in_use(self, keys: Iterable[str]) -> None:
        """These keys belong to a store of this run."""

    def is_private(self, file: File) -> bool:
        """Whether facts about this file must not outlast the run."""
        return False

    def found_public(self, data: bytes) -> None:
        """`is_private` has denied it of this file, perhaps in another process."""

    def map(self, compute: OfEach[T], paths: Sequence[str]) -> Iterable[T]:
        """Compute something of each file, in order. The results are plain values."""
        return compute(paths)
