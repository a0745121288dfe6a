"""A snapshot seen through a layout."""

from __future__ import annotations

import posixpath
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from datetime import date
from functools import cached_property
from itertools import compress
from typing import Any, NamedTuple, TypeVar

from memgit.store.census import Census
from memgit.store.document import Document
from memgit.store.fact_tables import FactTables
from memgit.store.facts import Fact, Memo
from memgit.store.file_metadata import CARD, Card
from memgit.store.layout import Layout, Part, Role, join, subagent_owning
from memgit.store.limits import UnreadableError
from memgit.store.links import Resolver
from memgit.store.snapshot import Snapshot
from memgit.text.dates import known_date

T = TypeVar("T")


class Private(NamedTuple):
    """Git-ignored files that a pass may read, and the ignored folder that archives them."""

    paths: frozenset[str]
    archive: str


class Store:
    """One memory store at one moment. Paths are relative to the repository root."""

    is_advisory = False
    """Whether its findings are warnings, but for those of rules that are `grave`."""
    beside: Sequence[Store] = ()
    """Other stores whose entries are compared with its own."""

    def __init__(
        self,
        layout: Layout,
        root: str,
        snapshot: Snapshot,
        memo: Memo | None = None,
        excluded: Callable[[str], bool] = lambda path: False,
    ) -> None:
        self.layout = layout
        self.root = root
        self.snapshot = snapshot
        self.memo = memo or Memo()
        self.skipped: dict[str, UnreadableError] = {}
        """The unreadable files that `documents` passed over."""
        self._excluded = excluded
        self._prefix = f"{root}/" if root else ""
        self._known_parts: dict[str, Part | None] = {}
        self._derived: dict[Callable[[Store], Any], Any] = {}
        self._origin: Store | None = None
        self.private: Private | None = None
        self.ignored: frozenset[str] = frozenset()
        """The files on disk that git ignores, and that are never read."""

    def at(self, snapshot: Snapshot) -> Store:
        """The same store at another moment."""
        other = Store(self.layout, self.root, snapshot, self.memo, self._excluded)
        other.is_advisory = self.is_advisory
        other._known_parts, other.skipped = self._known_parts, self.skipped
        other.private, other.ignored = self.private, self.ignored
        other._origin = self if "tables" in vars(self) or not self._origin else self._origin
        return other

    def is_meant_by(self, glob: str, path: str) -> bool:
        """Whether a glob that fits this file cannot have been written for another store."""
        return glob.removeprefix("./").strip("/") == path

    def with_files(self, files: Mapping[str, bytes | None]) -> Store:
        return self.at(self.snapshot.with_files(files))

    @property
    def subagents_folder(self) -> str | None:
        """If this is one subagent's memory, the folder that holds it beside the others'."""
        return posixpath.dirname(self.root) if subagent_owning(self.root) else None

    def path(self, name: str) -> str:
        """The repository path for a path from the store's root, in the letter case it has."""
        path = join(self.root, name)
        if path in self.snapshot or path[-3:].lower() != ".md":
            return path
        return self._by_lower_case.get(path.lower(), path)

    def note_path(self, slug: str) -> str:
        return self.path((self.layout.note or "{slug}.md").format(slug=slug))

    @property
    def watched(self) -> list[str]:
        """The files and folders that hold the store, as git takes them."""
        return [self.path(name) or "." for name in self.layout.watched]

    def name(self, path: str) -> str:
        """The path from the store's root."""
        return path.removeprefix(self._prefix)

    def part_of(self, path: str) -> Part | None:
        """The part that a file at this path belongs to, whether or not there is one."""
        if not path.startswith(self._prefix):
            return None
        if path not in self._known_parts:
            self._known_parts[path] = self._parts_among([path]).get(path)
        return self._known_parts[path]

    def _parts_among(self, paths: Iterable[str]) -> dict[str, Part]:
        prefix, start, is_excluded = self._prefix, len(self._prefix), self._excluded
        ours = [path for path in paths if path.startswith(prefix) and path[-3:].lower() == ".md"]
        parts = zip(ours, self.layout.parts_of([path[start:] for path in ours]), strict=True)
        return {path: part for path, part in parts if part and not is_excluded(path)}

    def are_read_together(self, path: str, other: str) -> bool:
        """Whether entries of these two files can repeat or contradict each other."""
        return True

    @property
    def readings(self) -> list[tuple[str, str, list[str]]]:
        """All that decides `are_read_together`: each agent and folder, with the files loaded."""
        return []

    def may_write(self, path: str) -> bool:
        """Whether a pass may write here: the store's own files, reached without `..`."""
        settings = self.layout.settings_file
        if not (self.part_of(path) or (settings and path == self.path(settings))):
            return False
        names = path.lower().split("/")
        return posixpath.normpath(path) == path and {"..", "", ".git"}.isdisjoint(names)

    def is_read_only(self, path: str) -> bool:
        key = self.layout.fields.read_only
        card = self.cards.get(path) if key else None
        return card is not None and card.fields.get(key, "").lower() == "true"

    @cached_property
    def parts(self) -> dict[str, Part]:
        """The store's files, in the order of their paths."""
        ids = self.snapshot.ids
        if not self._step:
            parts = self._parts_among(sorted(compress(ids, ids.values())))
            self._known_parts.update(parts)
            return parts
        origin, changed = self._step
        gone = [path for path in changed if path in origin.parts and not ids.get(path)]
        added = self._parts_among(p for p in changed if p not in origin.parts and ids.get(p))
        if not gone and not added:
            return origin.parts
        parts = origin.parts | added
        for path in gone:
            del parts[path]
        return {path: parts[path] for path in sorted(parts)} if added else parts

    @cached_property
    def _step(self) -> tuple[Store, set[str]] | None:
        """A version of this store whose work can be reused, and the paths that differ from it."""
        origin = self._origin
        if origin is None or "tables" not in vars(origin):
            return None
        return origin, self.snapshot.changed_since(origin.snapshot)

    def role(self, path: str) -> Role | None:
        part = self.part_of(path)
        return part.role if part else None

    def paths(self, *roles: Role) -> list[str]:
        return [path for path, part in self.parts.items() if not roles or part.role in roles]

    @property
    def always_loaded(self) -> str | None:
        """The file that the agent loads in every session, if it exists."""
        path = self.layout.always_loaded and self.path(self.layout.always_loaded)
        return path if path in self.parts else None

    def date_of(self, path: str) -> date | None:
        """The date in a log's or session's file name."""
        return known_date(posixpath.basename(path))

    def document(self, path: str) -> Document:
        """A parsed file; an empty document for a path that is yet to be written."""
        return self.memo.document(self.snapshot, path)

    def readable(self, path: str) -> Document | None:
        """One of the store's files, unless it is absent or cannot be read."""
        return next(self.documents([path] if path in self.parts else []), None)

    def outline(self, path: str) -> Document:
        """What facts are computed from: the document, but for an index an abridged one."""
        return self.memo.outline(self.snapshot, path, self.layout, self.role(path))

    def prefetch(self, paths: Iterable[str]) -> None:
        """Read many files in one batch, and spare those that are known a search for secrets."""
        paths = set(paths)
        self.snapshot.prefetch(paths)
        self.tables.vouch_for(paths)

    def documents(self, paths: Iterable[str]) -> Iterator[Document]:
        """These files, read in one batch, less the unreadable ones."""
        paths = list(paths)
        self.snapshot.prefetch(paths)
        for path in paths:
            try:
                document = self.document(path)
                document.body  # noqa: B018 - parsing is what finds excessive nesting
            except UnreadableError as error:
                self.skipped[path] = error
                continue
            yield document

    @cached_property
    def tables(self) -> FactTables:
        earlier, changed = (self._step[0].tables, self._step[1]) if self._step else (None, set())
        return FactTables(
            self.layout, self.root, self.snapshot, self.parts, self.memo, earlier, changed
        )

    def facts(self, fact: Fact[T], paths: Iterable[str] | None = None) -> dict[str, T]:
        """A fact about each file, or about these."""
        return self.tables.of(fact, paths)

    @cached_property
    def cards(self) -> dict[str, Card]:
        return self.tables.cards

    @cached_property
    def census(self) -> Census:
        if self._step and "census" in vars(origin := self._step[0]) and origin.parts is self.parts:
            return origin.census.carried_to(self.cards, self._step[1])
        return Census(self.parts, self.cards)

    def card(self, path: str) -> Card:
        """One file's card, for which no other file is read."""
        return Card._make(self.facts(CARD, [path])[path])

    @cached_property
    def resolver(self) -> Resolver:
        return Resolver(self.root, self.snapshot, self.cards, self.layout.link_root)

    def derived(self, compute: Callable[[Store], T]) -> T:
        """`compute(self)`, computed once, for views that several rules share."""
        if compute not in self._derived:
            self._derived[compute] = compute(self)
        value: T = self._derived[compute]
        return value

    def derived_earlier(self, compute: Callable[[Store], T]) -> tuple[T, set[str]] | None:
        """What another version of this store has derived, and the paths that differ from it."""
        if self._step and compute in self._step[0]._derived:
            return self._step[0]._derived[compute], self._step[1]
        return None

    @cached_property
    def _by_lower_case(self) -> dict[str, str]:
        return {path.lower(): path for path in self.parts}
