"""Which of two entries was written later."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from datetime import date, datetime, time, timezone
from functools import cache, cached_property, partial
from itertools import starmap, takewhile
from typing import NamedTuple

from memgit.citations.paths import route
from memgit.git.code import Written, writers_of_lines
from memgit.git.history import History
from memgit.git.objects import blob_at, list_tree, read_blobs
from memgit.git.repo import Repo
from memgit.instructions.files import Instructions
from memgit.rules.rule import Finding
from memgit.store.store import Store
from memgit.text.dates import known_date
from memgit.text.markers import is_item, unmarked

Place = tuple[str, int]
# So many files in one commit were written elsewhere, and brought in together.
_BULK, _BULK_WITH_INDEX = 10, 3
_MOST_RESTYLINGS = 10
_MOST_WRAPS = 20
# Words, and the signs that may be part of a value.
_SAID = r"[^\W_]+|[^\s*_`\"'“”‘’.,;]|(?<=\d)[.,](?=\d)"


class _Age(NamedTuple):
    written: Written | None
    """None is not committed."""
    is_known: bool = True
    """Otherwise the line is at least that old."""


class _Lines:
    """A version of a file, to find a line of it in another."""

    def __init__(self, data: bytes) -> None:
        self._lines = data.decode("utf-8-sig", errors="replace").split("\n")

    def _with_wraps(self, number: int) -> str:
        first, *rest = self._lines[number - 1 : number + _MOST_WRAPS]
        wraps = takewhile(lambda line: line.strip()[:1] not in "#|" and not is_item(line), rest)
        return " ".join([first, *wraps])

    @cached_property
    def _numbers(self) -> dict[str, list[int]]:
        found: dict[str, list[int]] = {}
        for number, line in enumerate(self._lines, 1):
            for said in {_said(line), _said(self._with_wraps(number))} if line.strip() else ():
                found.setdefault(said, []).append(number)
        return found

    def place_in(self, old: _Lines, number: int, moves: Iterable[tuple[str, str]]) -> int | None:
        """The line of `old` that says the same, before these renames."""
        if not 0 < number <= len(self._lines) or not self._lines[number - 1].strip():
            return None
        for text in (self._with_wraps(number), self._lines[number - 1]):
            alike = self._numbers[_said(text)]
            unmoved = (text.replace(new, was) for was, new in moves if new in text)
            for spelling in (text, *sorted(unmoved)):
                earlier = old._numbers.get(_said(spelling), [])
                if len(earlier) >= len(alike):  # else one of them is new
                    return earlier[alike.index(number)]
        return None


def _said(text: str) -> str:
    return " ".join(re.findall(_SAID, unmarked(text).replace("./", "").casefold()))


class Ages:
    """Of the work tree's lines. What is not committed is the newest."""

    def __init__(self, repo: Repo, stores: Sequence[Store]) -> None:
        self._history = History(repo)
        self._stores = [store for store in stores if not isinstance(store, Instructions)]
        self._all_stores = stores
        self._writers = cache(partial(writers_of_lines, repo))
        self._now, self._at = cache(self._lines_now), cache(self._lines_at)
        self._moves = cache(self._moves_by)
        self._age = cache(self._age_of)
        self._brought = cache(self._brought_by)

    def _brought_by(self, commit: str | None) -> set[str]:
        """The files of each store that arrived whole in a commit, or is about to."""
        repo = self._history.repo
        if commit:
            added = set(self._history.added_by(commit))
        else:
            held = list_tree(repo, "HEAD") if repo.resolve("HEAD") else {}
            added = {path for store in self._stores for path in store.parts if path not in held}
        brought: set[str] = set()
        for store in self._stores:
            own = {path for path in added if store.part_of(path)}
            if len(own) >= (_BULK_WITH_INDEX if store.always_loaded in own else _BULK):
                # A file may have been renamed since the commit.
                brought.update(store.parts if commit else own)
        return brought

    def _lines_at(self, revision: str, path: str) -> _Lines:
        repo = self._history.repo
        blob = blob_at(repo, revision, path)
        return _Lines(read_blobs(repo, [blob])[0] if blob else b"")

    def _lines_now(self, path: str) -> _Lines:
        holder = next((store for store in self._all_stores if path in store.parts), None)
        return _Lines(holder.snapshot[path] if holder else b"")

    def _moves_by(self, commit: str) -> set[tuple[str, str]]:
        """The files and the folders that a commit renamed."""
        files = {(one.old_path, one.path) for one in self._history.renames([commit])}
        return files | {(old, new) for old, new in starmap(route, files) if new}

    def _author(self, place: Place) -> Written | None:
        """Who wrote what a line says. To restyle it, or to follow a rename in it, is not that."""
        path, line = place
        lines, written = self._now(path), self._writers(None, path).get(line)
        for _ in range(_MOST_RESTYLINGS):
            parent = f"{written.commit}^" if written else "HEAD"
            earlier_path = written.earlier_path if written else path
            if earlier_path is None:
                break
            earlier = self._at(parent, earlier_path)
            was = lines.place_in(earlier, line, self._moves(written.commit) if written else ())
            if not was or not (author := self._writers(parent, earlier_path).get(was)):
                break
            lines, line, written = earlier, was, author
        return written and written._replace(earlier_path=None)

    def _age_of(self, place: Place) -> _Age:
        path, written = place[0], self._author(place)
        if path not in self._brought(written.commit if written else None):
            return _Age(written)
        if day := _own_day(next(store for store in self._stores if path in store.parts), path):
            return _Age(Written("", int(datetime.combine(day, time(), timezone.utc).timestamp())))
        return _Age(written, is_known=False)

    def is_since(self, place: Place, day: date) -> bool:
        """Whether a line is known to have been written on that day or later."""
        written, is_known = self._age(place)
        return is_known and (written is None or _day_of(written) >= day)

    def newer(self, one: Place, other: Place) -> Place | None:
        """None where they were written together, or nothing tells."""
        later = self._later(one, other)
        return later if later and self._age(later).is_known else None

    def _later(self, one: Place, other: Place) -> Place | None:
        ours, theirs = self._age(one).written, self._age(other).written
        if ours == theirs:
            return None
        if ours is None or theirs is None:
            return one if ours is None else other
        if ours.time != theirs.time:
            return one if ours.time > theirs.time else other
        fork = self._history.merge_base(ours.commit, theirs.commit)
        return {ours.commit: other, theirs.commit: one}.get(fork) if fork else None

    def day(self, place: Place) -> str:
        written, is_known = self._age(place)
        if written is None:
            return "uncommitted"
        return f"{_day_of(written)}{'' if is_known else ' or earlier'}"

    def compared(self, one: Place, other: Place) -> str:
        """One sentence, for a message about `one`."""
        newer = self.newer(one, other)
        if newer is None:
            if self._age(one).is_known and self._age(other).is_known:
                return f"Neither is newer ({self.day(one)})."
            which = "the other" if self._age(one).is_known else "this one"
            return f"The age of {which} is unknown, since it arrived with a whole store."
        older = other if newer == one else one
        which = "This one" if newer == one else "The other"
        if self.day(newer) == self.day(older):
            return f"{which} is newer, though both are from {self.day(newer)}."
        return f"{which} is newer ({self.day(newer)}, against {self.day(older)})."


def _day_of(written: Written) -> date:
    return datetime.fromtimestamp(written.time, timezone.utc).date()


def _own_day(store: Store, path: str) -> date | None:
    """The last day on which a file says that it was written."""
    names = store.layout.fields
    keys = (names.saved, *names.updated, "date", *names.created)
    stamps = (each.frontmatter.get(key) for each in store.documents([path]) for key in keys)
    return max(filter(None, map(known_date, stamps)), default=None)


def dated(ages: Ages | None, findings: Iterable[Finding]) -> Iterator[Finding]:
    """The findings, each that has a rival saying which of the two is newer."""
    for finding in findings:
        if ages and finding.rival:
            first, *rest = finding.message.split("\n")
            said = ages.compared((finding.path, finding.line), finding.rival)
            yield finding._replace(message="\n".join([f"{first} {said}", *rest]))
        else:
            yield finding
