"""The facts about a store's files at one moment. Only files whose content is new are read."""

from __future__ import annotations

import os
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property, partial
from itertools import compress
from typing import Any, TypeVar

from memgit.store.document import Document
from memgit.store.facts import AT_ONCE, Fact, File, Memo
from memgit.store.file_metadata import CARD, Card
from memgit.store.layout import Layout, Part, Role
from memgit.store.limits import UnreadableError
from memgit.store.snapshot import Snapshot, content_id

T = TypeVar("T")
_Learned = tuple[Sequence[Any], bool | None]
"""A file's facts, and whether it is private. Of an unreadable one, that is unknown."""

# A few documents are worth keeping for the rules that will ask; thousands are not.
_MOST_DOCUMENTS_KEPT = 200


class FactTables:
    """`earlier` is another moment whose work can be reused, and `changed` the paths that differ."""

    def __init__(
        self,
        layout: Layout,
        root: str,
        snapshot: Snapshot,
        parts: dict[str, Part],
        memo: Memo,
        earlier: FactTables | None,
        changed: set[str],
    ) -> None:
        self._layout, self._root, self._snapshot, self._parts = layout, root, snapshot, parts
        self._memo, self._earlier, self._changed = memo, earlier, changed
        self._name_start = len(root) + 1 if root else 0
        self._prepared: set[str] = set()
        """The facts that the memo holds of every file."""
        self._whole: dict[str, dict[str, Any]] = {}
        self._keys: dict[str, str] = (
            self._carried(earlier._keys, self._keys_of) if earlier else self._keys_of(parts)
        )
        memo.in_use(self._keys.values())

    def of(self, fact: Fact[T], paths: Iterable[str] | None = None) -> dict[str, T]:
        if paths is None:
            if fact.name not in self._whole:
                self._whole[fact.name] = self._of_all(fact)
            return self._whole[fact.name]
        keys = {path: self._keys[path] for path in paths}
        table = self._memo.table(fact.name, keys.values())
        self._learn([fact], [path for path, key in keys.items() if key not in table])
        return {path: table[key] for path, key in keys.items()}

    def _of_all(self, fact: Fact[T]) -> dict[str, T]:
        if self._earlier and fact.name in self._earlier._whole:
            return self._carried(self._earlier._whole[fact.name], partial(self.of, fact))
        return dict(zip(self._keys, self._in_order(fact), strict=True))

    def _in_order(self, fact: Fact[T]) -> Iterable[T]:
        self.prepare([fact])
        return map(self._memo.table(fact.name).__getitem__, self._keys.values())

    def prepare(self, facts: Sequence[Fact[Any]]) -> None:
        """Compute several facts about every file, with one parse of each."""
        facts = [fact for fact in facts if fact.name not in self._prepared]
        if not facts:
            return
        keys = self._keys
        earlier = self._earlier._prepared if self._earlier else ()
        if all(fact.name in earlier for fact in facts):
            keys = {path: keys[path] for path in self._changed if path in keys}
        unknown = self._memo.unknown([fact.name for fact in facts], keys.values())
        missing = set(compress(keys, map(unknown.__contains__, keys.values())) if unknown else ())
        # What is learned of an index's pieces would be lost in another process.
        indexes = {path for path in missing if self._parts[path].role is Role.INDEX}
        # All are read first, since an excerpt from one must not show the secret of another.
        self._snapshot.prefetch(missing)
        others = sorted(missing - indexes)
        under_way = self._begin(facts, others)
        self._learn(facts, sorted(indexes))
        self._keep(facts, others, under_way)
        self._prepared.update(fact.name for fact in facts)

    @cached_property
    def cards(self) -> dict[str, Card]:
        def cards_of(paths: list[str]) -> dict[str, Card]:
            return {path: Card._make(card) for path, card in self.of(CARD, paths).items()}

        if self._earlier and "cards" in vars(self._earlier):
            return self._carried(self._earlier.cards, cards_of)
        cards = map(partial(tuple.__new__, Card), self._in_order(CARD))
        return dict(zip(self._keys, cards, strict=True))

    def vouch_for(self, paths: Iterable[str]) -> None:
        """Tell the memo which of these files an earlier run has read and found public."""
        cards, memo = self._memo.table(CARD.name), self._memo
        for path in paths:
            key = self._keys.get(path, "")
            if key in cards and key not in memo.private and not Card._make(cards[key]).problem:
                memo.found_public(self._snapshot[path])

    def remembered(
        self,
        name: str,
        compute: Callable[[], T],
        also: Iterable[str] = (),
        paths: Iterable[str] | None = None,
    ) -> T:
        """A plain value, kept between runs, that depends on `also` and on all files or `paths`."""
        keys = list(self._keys.values() if paths is None else map(self._keys.__getitem__, paths))
        key = content_id(os.fsencode("\0".join([self._root, *keys, *also])))
        self._memo.in_use([key])
        if not self._memo.private.isdisjoint(keys):
            self._memo.private.add(key)
        table = self._memo.table(f"whole {name}")
        if key not in table:
            table[key] = compute()
        value: T = table[key]
        return value

    def _keys_of(self, paths: Iterable[str]) -> dict[str, str]:
        """A key names all that a fact may depend on: a file's content, its part and its name."""
        ids, parts, start = self._snapshot.ids, self._parts, self._name_start
        place = (self._layout.name, self._root)
        salts = {
            part: f"{zlib.crc32(repr((place, vars(part))).encode()):x}"
            for part in self._layout.parts
        }
        return {path: f"{ids[path]}{salts[parts[path]]}{path[start:]}" for path in paths}

    def _carried(
        self, values: dict[str, T], compute: Callable[[list[str]], dict[str, T]]
    ) -> dict[str, T]:
        """The earlier values for each file, with those of the changed files computed anew."""
        merged = values | compute([path for path in sorted(self._changed) if path in self._parts])
        if len(merged) > len(values):  # a new file has its place among the others
            return dict(zip(self._parts, map(merged.__getitem__, self._parts), strict=True))
        for path in self._changed.difference(self._parts):
            merged.pop(path, None)
        return merged

    def _learn(self, facts: Sequence[Fact[Any]], paths: Sequence[str]) -> None:
        if paths:
            self._snapshot.prefetch(paths)
            self._keep(facts, paths, self._begin(facts, paths))

    def _begin(self, facts: Sequence[Fact[Any]], paths: Sequence[str]) -> Iterable[_Learned]:
        compute = partial(self._compute, facts, keep=len(paths) <= _MOST_DOCUMENTS_KEPT)
        return self._memo.map(compute, paths)

    def _keep(
        self, facts: Sequence[Fact[Any]], paths: Sequence[str], learned: Iterable[_Learned]
    ) -> None:
        tables = [self._memo.table(fact.name, ()) for fact in facts]
        for path, (values, is_private) in zip(paths, learned, strict=True):
            key = self._keys[path]
            for table, value in zip(tables, values, strict=True):
                table[key] = value
            if is_private:
                self._memo.private.add(key)
            elif is_private is not None:
                self._memo.found_public(self._snapshot[path])

    def _compute(
        self, facts: Sequence[Fact[Any]], paths: Sequence[str], keep: bool
    ) -> Iterator[_Learned]:
        for start in range(0, len(paths), AT_ONCE):
            batch = paths[start : start + AT_ONCE]
            try:
                files = [self._file(path, keep) for path in batch]
                # Code that runs many times in a row stays in the processor's cache: a fifth faster.
                private = list(map(self._memo.is_private, files))
                values = zip(*[list(map(fact.compute, files)) for fact in facts], strict=True)
                yield from list(zip(values, private, strict=True))
            except UnreadableError as error:
                if len(batch) == 1:
                    yield [fact.if_unreadable(error) for fact in facts], None
                    continue
                for path in batch:
                    yield from self._compute(facts, [path], keep)

    def _file(self, path: str, keep: bool) -> File:
        part = self._parts[path]
        if keep or part.role is Role.INDEX:
            document = self._memo.outline(self._snapshot, path, self._layout, part.role)
        else:
            document = Document(path, self._snapshot[path])
        return File(document, part, self._layout, path[self._name_start :], self._memo)
