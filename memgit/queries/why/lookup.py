"""From what the user typed to the entries that they may mean."""

from __future__ import annotations

import re
from collections.abc import Iterator
from pathlib import Path

from memgit.diff.units import Unit, units_of
from memgit.errors import MemgitError
from memgit.git.objects import differences
from memgit.queries.why.earlier_stores import WORK_TREE, EarlierStores, Sighting
from memgit.store.layout import Role
from memgit.store.store import Store
from memgit.text.markers import unmarked
from memgit.text.words import fold, spelt_words, stem, terms

SEARCHED_COMMITS = 50
"""How many of the latest commits that add or remove the words are read."""
_SEARCHED_WORDS = 12


def at_line(past: EarlierStores, query: str, cwd: Path) -> Unit | None:
    """The entry that `PATH:LINE` names, or None if the query is not of that form."""
    place = re.fullmatch(r"(.+\.mdc?|.*\.cursorrules):(\d{1,9})", query, re.IGNORECASE)
    if not place:
        return None
    name, line = place[1], int(place[2])
    for store, path in files_named(past, name, cwd):
        units = [u for u in units_of(store, path) if u.line <= line <= u.last_line]
        if not units:
            raise MemgitError(f"{path}:{line} holds no entry. Give a line with text on it.")
        return units[-1]
    if " " in name:
        return None  # a sentence that ends in a citation
    raise MemgitError(
        f"{name} is not a memory file here. For an entry that is gone, give some of its words."
    )


def files_named(past: EarlierStores, name: str, cwd: Path) -> list[tuple[Store, str]]:
    root, stores = past.repo.root, past.now.stores
    spellings = [(cwd / name).resolve(), (root / name).resolve()]
    paths = [path.relative_to(root).as_posix() for path in spellings if path.is_relative_to(root)]
    paths += [store.path(name) for store in stores]
    return [(store, path) for path in paths for store in stores if path in store.parts]


class Phrase:
    """Words to find, whatever their letter case, accents, markup and line breaks."""

    def __init__(self, query: str) -> None:
        self.typed: list[str] = spelt_words(unmarked(query))
        if not self.typed:
            raise MemgitError("Give some words of the entry, or its place as PATH:LINE.")
        self._words = spelt_words(fold(" ".join(self.typed)))
        self._terms = set(terms(query))
        # "pool of 5" is not in "pool of 50". Scripts without spaces have no such edges.
        self._pattern = re.compile(rf"(?<![a-z0-9]){' '.join(self._words)}(?![a-z0-9])")

    def is_in(self, unit: Unit) -> bool:
        return bool(self._pattern.search(" ".join(spelt_words(fold(unit.text)))))

    def is_scattered_in(self, unit: Unit) -> bool:
        return bool(self._terms) and self._terms <= set(terms(unit.text))

    def longest_stem(self) -> str:
        """As much of the longest word, as it was typed, as its other forms share."""
        word = max(self.typed, key=len)
        return word[: max(4, len(stem(word.lower())) - 1)]

    def may_be_in(self, data: bytes) -> bool:
        """A quick test that spares parsing most files. A stem's last letter may differ."""
        text = fold(data.decode(errors="replace"))
        return all(term[:-1] in text for term in self._terms if term.isalpha())

    def share(self, unit: Unit) -> float:
        """How much of the entry the words are."""
        return min(1.0, len(" ".join(self._words)) / len(unit.text))


def in_work_tree(past: EarlierStores, phrase: Phrase) -> tuple[list[Unit], list[Unit]]:
    """The entries that hold the words in order, and those that hold them at all. Best first."""
    units = [
        unit
        for store in past.now.stores
        for path, part in store.parts.items()
        if part.role is not Role.SCAFFOLD and phrase.may_be_in(store.snapshot[path])
        for unit in past.units(WORK_TREE, path)
    ]
    units.sort(key=lambda unit: _rank(unit, phrase))
    exact = {unit: None for unit in units if phrase.is_in(unit)}
    return list(exact), [u for u in units if u not in exact and phrase.is_scattered_in(u)]


def in_history(past: EarlierStores, phrase: Phrase, *, in_order: bool) -> Iterator[Sighting]:
    """Earlier entries that held the words, the latest first."""
    if past.head is None:
        return
    holds = phrase.is_in if in_order else phrase.is_scattered_in
    words = phrase.typed[:_SEARCHED_WORDS] if in_order else [phrase.longest_stem()]
    # Every markdown file is searched, since the store may have stood in another folder.
    for commit in past.history.changing_words(past.head, words, SEARCHED_COMMITS):
        parents = past.parents(commit)[:1]
        changed = differences(past.repo, *parents, commit) if parents else []
        versions = {commit: [c.path for c in changed] if parents else list(past.snapshot(commit))}
        versions |= {parent: [c.old_path for c in changed] for parent in parents}
        for version, paths in versions.items():
            snapshot = past.snapshot(version)
            paths = [path for path in paths if path.lower().endswith(".md") and path in snapshot]
            snapshot.prefetch(paths)
            likely = [path for path in paths if phrase.may_be_in(snapshot[path])]
            units = [u for path in likely for u in past.units(version, path) if holds(u)]
            units.sort(key=lambda unit: _rank(unit, phrase))
            yield from (Sighting(version, unit) for unit in units)


def _rank(unit: Unit, phrase: Phrase) -> tuple[bool, bool, float]:
    """The fact itself goes before a heading, a description or a row that repeats it."""
    echoes = unit.is_structure or unit.role is Role.INDEX or unit.kind in ("field", "setting")
    return not unit.live, echoes, -phrase.share(unit)
