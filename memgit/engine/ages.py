"""Which of two entries was written later."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from datetime import date, datetime, time, timezone
from functools import cache, partial
from typing import NamedTuple

from memgit.git.code import Written, writers_of_lines
from memgit.git.history import History
from memgit.git.objects import blob_at, list_tree, read_blobs
from memgit.git.repo import Repo
from memgit.instructions.files import Instructions
from memgit.rules.rule import Finding
from memgit.store.store import Store
from memgit.text.dates import known_date

Place = tuple[str, int]
# So many files in one commit were written elsewhere, and brought in together.
_BULK, _BULK_WITH_INDEX = 10, 3


class _Age(NamedTuple):
    written: Written | None
    """None is not committed."""
    is_known: bool = True
    """Otherwise the line is at least that old."""


class Ages:
    """Of the work tree's lines. What is not committed is the newest."""

    def __init__(self, repo: Repo, stores: Sequence[Store]) -> None:
        self._history = History(repo)
        self._stores = [store for store in stores if not isinstance(store, Instructions)]
        self._writers = cache(partial(writers_of_lines, repo, None))
        self._renames = cache(lambda commit: self._history.renames([commit]))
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

    def _before_following(self, commit: str, place: Place) -> Written | None:
        """Who wrote a line to which this commit only gave the new name of a file."""
        path, line = place
        holder = next((store for store in self._stores if path in store.parts), None)
        if holder is None:
            return None
        text, repo = holder.snapshot[path].split(b"\n")[line - 1].strip(), self._history.repo
        moves = ((one.old_path.encode(), one.path.encode()) for one in self._renames(commit))
        spellings = {text.replace(new, old) for old, new in moves if new in text}
        blob = blob_at(repo, f"{commit}^", path) if spellings else None
        lines = read_blobs(repo, [blob])[0].split(b"\n") if blob else []
        was = next((n for n, old in enumerate(lines, 1) if old.strip() in spellings), None)
        return writers_of_lines(repo, f"{commit}^", path).get(was) if was else None

    def _age(self, place: Place) -> _Age:
        path, line = place
        written = self._writers(path).get(line)
        if written and (earlier := self._before_following(written.commit, place)):
            written = earlier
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
