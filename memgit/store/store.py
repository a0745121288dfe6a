"""A snapshot seen through a layout."""

from __future__ import annotations

import os
import posixpath
import zlib
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from datetime import date
from functools import cached_property, partial
from typing import Any, TypeVar

from memgit.store.abridged import Abridged
from memgit.store.document import Document
from memgit.store.facts import Fact, File, Memo
from memgit.store.file_metadata import CARD, Card
from memgit.store.layout import Layout, Part, Role, join
from memgit.store.limits import UnreadableError
from memgit.store.links import Resolver
from memgit.store.snapshot import Snapshot, content_id
from memgit.text.dates import known_date

T = TypeVar("T")


class Store:
    """One memory store at one moment. Paths are relative to the repository root."""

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
        self._facts: dict[str, dict[str, Any]] = {}
        self._origin: Store | None = None

    def at(self, snapshot: Snapshot) -> Store:
        """The same store at another moment."""
        other = Store(self.layout, self.root, snapshot, self.memo, self._excluded)
        other._known_parts, other.skipped = self._known_parts, self.skipped
        other._origin = self if "_keys" in vars(self) or not self._origin else self._origin
        return other

    def with_files(self, files: Mapping[str, bytes | None]) -> Store:
        return self.at(self.snapshot.with_files(files))

    def path(self, name: str) -> str:
        """The repository path for a path from the store's root, in the letter case it has."""
        path = join(self.root, name)
        if path in self.snapshot or path[-3:].lower() != ".md":
            return path
        return self._by_lower_case.get(path.lower(), path)

    def name(self, path: str) -> str:
        """The path from the store's root."""
        return path.removeprefix(self._prefix)

    def part_of(self, path: str) -> Part | None:
        """The part that a file at this path belongs to, whether or not there is one."""
        if path not in self._known_parts:
            ours = path.startswith(self._prefix) and path[-3:].lower() == ".md"
            part = self.layout.part_of(self.name(path)) if ours else None
            self._known_parts[path] = None if part and self._excluded(path) else part
        return self._known_parts[path]

    def may_write(self, path: str) -> bool:
        """Whether a pass may write here: the store's own files, reached without `..`."""
        if posixpath.normpath(path) != path or {"..", "", ".git"} & set(path.lower().split("/")):
            return False
        settings = self.layout.settings_file
        return bool(self.part_of(path)) or bool(settings and path == self.path(settings))

    @cached_property
    def parts(self) -> dict[str, Part]:
        """The store's files, in the order of their paths."""
        ids = self.snapshot.ids
        if self._step:
            origin, changed = self._step
            paths = origin.parts.keys() - {path for path in changed if not ids.get(path)}
            added = [path for path in changed if path not in paths and ids.get(path)]
            parts = {path: part for path, part in origin.parts.items() if path in paths}
            parts.update((path, part) for path in added if (part := self.part_of(path)))
            return {path: parts[path] for path in sorted(parts)} if added else parts
        ours = sorted(path for path in ids if path.startswith(self._prefix) and ids[path])
        return {
            path: part for path, part in zip(ours, map(self.part_of, ours), strict=True) if part
        }

    @cached_property
    def _step(self) -> tuple[Store, set[str]] | None:
        """A version of this store whose work can be reused, and the paths that differ from it."""
        origin = self._origin
        if origin is None or "_keys" not in vars(origin):
            return None
        return origin, self.snapshot.changed_since(origin.snapshot)

    def _carried(
        self, values: dict[str, T], compute: Callable[[list[str]], dict[str, T]]
    ) -> dict[str, T]:
        """The origin's values for each file, with those of the changed files computed anew."""
        changed = self._step[1] if self._step else set()
        merged = values | compute([path for path in sorted(changed) if path in self.parts])
        in_order = len(merged) == len(values) == len(self.parts)
        return merged if in_order else {path: merged[path] for path in self.parts}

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
        key = (path, self.snapshot.ids.get(path, ""))
        if key not in self.memo.documents:
            self.memo.documents[key] = Document(path, self.snapshot.get(path, b""))
        return self.memo.documents[key]

    def outline(self, path: str) -> Document:
        """What facts are computed from: the document, but for an index an abridged one."""
        if self.role(path) is not Role.INDEX or not self.layout.indexes:
            return self.document(path)
        key = (path, f"abridged {self.snapshot.ids[path]}")
        if key not in self.memo.documents:
            self.memo.documents[key] = Abridged(path, self.snapshot[path])
        return self.memo.documents[key]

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

    def facts(self, fact: Fact[T], paths: Iterable[str] | None = None) -> dict[str, T]:
        """A fact about each file. Only files whose content is new are read."""
        if paths is not None:
            keys = {path: self._keys[path] for path in paths}
            table = self.memo.table(fact.name)
            self._learn([fact], [path for path, key in keys.items() if key not in table])
            return {path: table[key] for path, key in keys.items()}
        self.prepare([fact])
        return self._facts[fact.name]

    def prepare(self, facts: Sequence[Fact[Any]]) -> None:
        """Compute several facts about every file, with one parse of each."""
        facts = [fact for fact in facts if fact.name not in self._facts]
        if not facts:
            return
        keys = self._keys
        missing: set[str] = set()
        earlier = self._step[0]._facts if self._step else {}
        changed = [path for path in self._step[1] if path in keys] if self._step else []
        for fact in facts:
            table = self.memo.table(fact.name)
            if fact.name in earlier:
                missing.update(path for path in changed if keys[path] not in table)
            elif unknown := set(keys.values()).difference(table):
                missing.update(path for path, key in keys.items() if key in unknown)
        # What is learned of an index's pieces would be lost in another process.
        indexes = {path for path in missing if self.parts[path].role is Role.INDEX}
        self.snapshot.prefetch(missing)
        self._learn(facts, sorted(indexes))
        self._learn(facts, sorted(missing - indexes))
        for fact in facts:
            if fact.name in earlier:
                self._facts[fact.name] = self._carried(
                    earlier[fact.name], partial(self.facts, fact)
                )
            else:
                values = map(self.memo.table(fact.name).__getitem__, keys.values())
                self._facts[fact.name] = dict(zip(keys, values, strict=True))

    def _learn(self, facts: Sequence[Fact[Any]], paths: Sequence[str]) -> None:
        if not paths:
            return
        self.snapshot.prefetch(paths)
        tables = [self.memo.table(fact.name) for fact in facts]
        # A few documents are worth keeping for the rules that will ask; thousands are not.
        compute = partial(self._compute, facts, keep=len(paths) <= 200)
        for path, (values, is_private) in zip(paths, self.memo.map(compute, paths), strict=True):
            key = self._keys[path]
            for table, value in zip(tables, values, strict=True):
                table[key] = value
            if is_private:
                self.memo.private.add(key)

    def _compute(self, facts: Sequence[Fact[Any]], path: str, keep: bool) -> tuple[list[Any], bool]:
        part = self.parts[path]
        try:
            keep = keep or part.role is Role.INDEX
            document = self.outline(path) if keep else Document(path, self.snapshot[path])
            file = File(document, part, self.layout, self.name(path), self.memo)
            return [fact.compute(file) for fact in facts], self.memo.is_private(file)
        except UnreadableError as error:
            return [fact.if_unreadable(error) for fact in facts], False

    @cached_property
    def cards(self) -> dict[str, Card]:
        def cards_of(paths: list[str] | None) -> dict[str, Card]:
            return {path: Card._make(card) for path, card in self.facts(CARD, paths).items()}

        if self._step and "cards" in vars(self._step[0]):
            return self._carried(self._step[0].cards, cards_of)
        return cards_of(None)

    @cached_property
    def resolver(self) -> Resolver:
        return Resolver(self.root, self.snapshot, self.cards, self.layout.link_root)

    def remembered(self, name: str, compute: Callable[[], T], also: Iterable[str] = ()) -> T:
        """A plain value that depends on the store's files and on `also`, kept between runs."""
        key = content_id(os.fsencode("\0".join([self.root, *self._keys.values(), *also])))
        self.memo.in_use([key])
        if not self.memo.private.isdisjoint(self._keys.values()):
            self.memo.private.add(key)
        table = self.memo.table(f"whole {name}")
        if key not in table:
            table[key] = compute()
        value: T = table[key]
        return value

    def derived(self, compute: Callable[[Store], T]) -> T:
        """`compute(self)`, computed once, for views that several rules share."""
        if compute not in self._derived:
            self._derived[compute] = compute(self)
        value: T = self._derived[compute]
        return value

    @cached_property
    def _keys(self) -> dict[str, str]:
        ids, parts = self.snapshot.ids, self.parts
        place = (self.layout.name, self.root)
        salts = {
            part: f"{zlib.crc32(repr((place, part)).encode()):x}" for part in self.layout.parts
        }
        start = len(self._prefix)

        def keys_of(paths: Iterable[str]) -> dict[str, str]:
            return {path: f"{ids[path]}{salts[parts[path]]}{path[start:]}" for path in paths}

        keys = self._carried(self._step[0]._keys, keys_of) if self._step else keys_of(parts)
        self.memo.in_use(keys.values())
        return keys

    @cached_property
    def _by_lower_case(self) -> dict[str, str]:
        return {path.lower(): path for path in self.parts}
