"""The entry diff: what was added, updated, moved, compressed, archived or removed."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from memgit.diff.derived import Rows, is_recount, is_stamp
from memgit.diff.kept import Wanted, words_of
from memgit.diff.sides import Sides, changed_paths, sides_of, twins
from memgit.diff.units import Unit
from memgit.instructions.files import Instructions, layout_with
from memgit.store.edits import Action
from memgit.store.layout import LIVE, Role
from memgit.store.store import Store

SEARCHED_FILES = 300
"""How many unchanged files a quick diff searches for a text that seems to be gone."""


@dataclass(slots=True)
class EntryChange:
    action: Action
    old: Unit | None
    new: Unit | None
    """What took the old unit's place, or the same text where it now stands."""
    kept_at: str = ""
    """`path:line` of the old text in full, where it outlives an update or a compression."""
    derived: bool = False
    """Stamps, counters, index rows and structure, which say nothing of their own."""

    @property
    def unit(self) -> Unit:
        """The unit whose place stands for the change."""
        unit = self.old if self.action == "archived" else self.new or self.old
        assert unit is not None
        return unit


def entry_diff(old: Store, new: Store, *, thorough: bool = False) -> list[EntryChange]:
    """The changes from one state of a store to another, in the order of the files.

    Only changed files are parsed. Without `thorough`, a store of over `SEARCHED_FILES` files
    may have an entry called removed although a copy stands in some unrelated file.
    """
    sides = sides_of(old, new, changed_paths(old, new))
    changes = Matcher(sides, old, new, thorough).changes()
    return sorted(changes, key=lambda change: (change.unit.path, change.unit.line))


class Matcher:
    """Each step takes the units that it can explain out of `olds` and `news`."""

    def __init__(
        self, sides: Sides, old: Store, new: Store, thorough: bool, beside: Sequence[str] = ()
    ) -> None:
        """An entry may also have gone to an instruction file, or another store's `beside`."""
        self.sides, self._old, self._new, self._thorough = sides, old, new, thorough
        self._beside = beside
        self._old_rows, self._new_rows = Rows(old), Rows(new)
        self.olds, self.news = _statements(sides.old), _statements(sides.new)

    def changes(self) -> Iterator[EntryChange]:
        sides = self.sides
        yield from (EntryChange("moved", *pair) for pair in sides.reordered)
        yield from (EntryChange("updated", *pair) for pair in sides.retitled)
        moves = self._moves()
        updates = [*self._digests(moves), *self._updates(moves)]
        found = [*moves.values(), *updates, *self._kept(updates), *self._rest()]
        yield from found
        yield from self._settings(found)
        yield from self.structure(found)

    def twins(self) -> Iterable[tuple[Unit, Unit]]:
        for keys in (("path", "live"), ("live",), ()):
            yield from list(twins(self.olds, self.news, *keys))

    def pairs(self, olds: Sequence[Unit], news: Sequence[Unit]) -> Iterator[tuple[Unit, Unit]]:
        from memgit.diff.pairing import pairs

        return pairs(olds, news, self.sides.slots)

    def _moves(self) -> dict[Unit, EntryChange]:
        moves = {}
        for old, new in self.twins():
            del self.olds[old], self.news[new]
            moves[old] = EntryChange(_move(old, new), old, new)
        return moves

    def _digests(self, moves: dict[Unit, EntryChange]) -> Iterator[EntryChange]:
        """An item that went to another file with its sub-items, and left one line behind."""
        families: list[list[Unit]] = []
        for old in self.sides.old:
            if old.is_sub_item and families:
                families[-1].append(old)
            else:
                families.append([old])
        left = {old: m.new for old, m in moves.items() if m.new and m.new.path != old.path}
        families = [f for f in families if len(f) > 1 and all(unit in left for unit in f)]
        if families and self.news:
            from memgit.diff.pairing import digests

            for position, whole, new in digests(families, list(self.news)):
                del self.news[new]
                for old in families[position]:
                    del moves[old]
                yield EntryChange("compressed", whole, new, left[families[position][0]].place)

    def _updates(self, moves: dict[Unit, EntryChange]) -> Iterator[EntryChange]:
        # An entry that went to another file may have left a short or a newer line behind.
        edited = {unit.path for unit in self.news}
        left = [o for o, m in moves.items() if o.path in edited and m.new and m.new.path != o.path]
        if not self.news or not (self.olds or left):
            return
        from memgit.diff.pairing import is_excerpt  # Additions alone need no judge.

        olds = sorted([*self.olds, *left], key=lambda unit: (unit.path, unit.line))
        for old, new in list(self.pairs(olds, list(self.news))):
            change = EntryChange("updated", old, new)
            if old in moves:
                copy = moves[old].new
                assert copy is not None
                if old.path != new.path or (copy.live and not is_excerpt(old, new)):
                    continue
                del moves[old]
                change.kept_at = copy.place
            self.olds.pop(old, None)
            del self.news[new]
            if is_excerpt(old, new) and (change.kept_at or self._new_rows.echoes(old, new.text)):
                change.action = "compressed"
            change.derived = is_recount(old, new)
            yield change

    def _kept(self, updates: list[EntryChange]) -> Iterator[EntryChange]:
        """Texts that stand inside another entry, such as an audit note, or in another file."""
        shortened = {c.old: c for c in updates if c.old and not c.kept_at and not c.derived}
        wanted = Wanted([*self.olds, *shortened])
        for holder in list(self.news) if wanted else ():
            for old, _ in wanted.found_in(holder.text):
                if change := shortened.get(old):
                    _mark_kept(change, holder)
                else:
                    del self.olds[old]
                    yield EntryChange(_move(old, holder), old, holder)
                if not holder.live:
                    self.news.pop(holder, None)
        wanted = Wanted(old for old in self.olds if not self._old_rows.target(old))
        for path in self._places_to_search() if wanted else ():
            text = self._new.snapshot[path].decode(errors="replace")
            for old, line in wanted.found_in(text):
                role = self._new.role(path) or Role.CORE
                live = role in LIVE and (
                    path in self._elsewhere or self._new_rows.is_listed_for(path)
                )
                copy = replace(old, path=path, line=line, last_line=line, role=role, live=live)
                del self.olds[old]
                yield EntryChange(_move(old, copy), old, copy)
            if not wanted:
                break

    def _places_to_search(self) -> list[str]:
        """The likeliest first: changed files, the always-loaded one, archives, the latest logs."""
        store = self._new
        roles = (Role.CORE, Role.INDEX, Role.ARCHIVE, Role.AUDIT)
        changed = [path for path in self.sides.earlier if path in store.parts]
        rest = [p for p in reversed(store.parts) if store.parts[p].role is not Role.SCAFFOLD]
        rest.sort(key=lambda path: store.parts[path].role not in roles)
        paths = list(dict.fromkeys([*changed, *rest[: None if self._thorough else SEARCHED_FILES]]))
        store.snapshot.prefetch(paths)
        paths += self._elsewhere
        return sorted(paths, key=lambda path: store.role(path) not in (*LIVE, None))

    @cached_property
    def _elsewhere(self) -> list[str]:
        """The changed files outside the store that an agent loads."""
        snapshot = self._new.snapshot
        changed = snapshot.changed_since(self._old.snapshot)
        outside = {path for path in changed if snapshot.ids.get(path)} - self._new.parts.keys()
        instructions = Instructions(layout_with(self._new.layout.fields), snapshot)
        loaded = [*self._beside, *instructions.parts] if outside else []
        return sorted(outside.intersection(loaded))

    def _rest(self) -> Iterator[EntryChange]:
        rewritten = any(unit.role is Role.SUMMARY for unit in self.sides.new)
        listed = {self._new_rows.target(unit) for unit in self.sides.new}
        self._new.snapshot.prefetch(path for path in listed if path)
        # A note whose whole body lives on elsewhere loses nothing with its description.
        emptied = {u.path for u in self.sides.old if u.is_body and u.path not in self._new.parts}
        emptied -= {unit.path for unit in self.olds if unit.is_body}
        for old in self.olds:
            target = self._old_rows.target(old)
            # The loss of a row is told by its file's entries, unless the file is now unlisted.
            spare = target and (target in listed or not self._new_rows.is_listed_for(target))
            is_label = old.kind == "field" and old.path in emptied
            derived = bool(spare) or is_label or (old.role is Role.SUMMARY and rewritten)
            yield EntryChange("removed", old, None, derived=derived)
        for new in self.news:
            yield EntryChange("added", None, new, derived=self._is_echo(new))

    def _is_echo(self, row: Unit) -> bool:
        """A row that brings an old file to the agent's eyes in every session is news."""
        path = self._new_rows.target(row)
        if not path or not self._new_rows.echoes(row):
            return False
        return path in self.sides.earlier or row.path != self._new.always_loaded

    def origins(self, found: Sequence[EntryChange]) -> dict[str, str]:
        """For each file that may have been renamed, the path that it had."""
        old_ids, new_ids = self._old.snapshot.ids, self._new.snapshot.ids
        carried = (change for change in found if change.action in ("moved", "updated"))
        routes = Counter((c.old.path, c.new.path) for c in carried if c.old and c.new)
        return {
            new: old
            for (old, new), _ in reversed(routes.most_common())
            if old not in new_ids and new not in old_ids and new in self._new.parts
        }

    def _settings(self, found: Sequence[EntryChange]) -> Iterator[EntryChange]:
        """Short frontmatter values and stamps, compared by key within a file and its rename."""
        sides, old_ids, new_ids = self.sides, self._old.snapshot.ids, self._new.snapshot.ids
        origin = self.origins(found)
        olds = {_key(unit, unit.path): unit for unit in sides.old if _is_setting(unit)}
        for new in filter(_is_setting, sides.new):
            path = origin.get(new.path, new.path)
            old = olds.pop(_key(new, path), None)
            if not old or old.text != new.text:
                routine = path not in old_ids and not new.text.startswith("relevance: always")
                derived = (is_stamp(new) and is_stamp(old or new)) or routine
                yield EntryChange("updated" if old else "added", old, new, derived=derived)
        for old in olds.values():
            if old.path in new_ids or old.path in origin.values():
                yield EntryChange("updated", old, None, derived=is_stamp(old))

    def structure(self, found: Sequence[EntryChange]) -> Iterator[EntryChange]:
        """A heading is told by the entries under it. One with none is a statement itself."""
        olds = [unit for unit in self.sides.old if unit.is_structure]
        news = [unit for unit in self.sides.new if unit.is_structure]
        matched = {unit for pair in twins(olds, news) for unit in pair}
        filled = {
            (unit.path, unit.section[:depth])
            for change in found
            for unit in (change.old, change.new)
            if unit
            for depth in range(len(unit.section) + 1)
        }
        for action, units in (("removed", olds), ("added", news)):
            for unit in units:
                if unit not in matched:
                    titles = (*unit.section, unit.text) if unit.kind == "heading" else unit.section
                    derived = (unit.path, titles) in filled or len(words_of(unit.text)) < 5
                    if action == "removed":
                        yield EntryChange("removed", unit, None, derived=derived)
                    else:
                        yield EntryChange("added", None, unit, derived=derived)


def _is_setting(unit: Unit) -> bool:
    return unit.kind == "setting" or is_stamp(unit)


def _key(unit: Unit, path: str) -> tuple[str, str]:
    return path, unit.text.partition(":")[0]


def _statements(units: Iterable[Unit]) -> dict[Unit, None]:
    return {unit: None for unit in units if not unit.is_structure and not _is_setting(unit)}


def _move(old: Unit, new: Unit) -> Action:
    if new.live and not old.live:
        return "added"
    put_away = new.role is Role.ARCHIVE and old.role is not Role.ARCHIVE
    return "archived" if put_away or (old.live and not new.live) else "moved"


def _mark_kept(change: EntryChange, holder: Unit) -> None:
    from memgit.diff.pairing import is_excerpt

    change.kept_at = holder.place
    if change.old and change.new and is_excerpt(change.old, change.new):
        change.action = "compressed"
