"""Which of two entries was written later."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from functools import cache, partial

from memgit.git.code import Written, writers_of_lines
from memgit.git.history import History
from memgit.git.repo import Repo
from memgit.rules.rule import Finding

Place = tuple[str, int]


class Ages:
    """Of the work tree's lines. What is not committed is the newest."""

    def __init__(self, repo: Repo) -> None:
        self._history = History(repo)
        self._writers = cache(partial(writers_of_lines, repo, None))

    def _written(self, place: Place) -> Written | None:
        return self._writers(place[0]).get(place[1])

    def newer(self, one: Place, other: Place) -> Place | None:
        """None where they were written together."""
        ours, theirs = self._written(one), self._written(other)
        if ours == theirs:
            return None
        if ours is None or theirs is None:
            return one if ours is None else other
        if ours.time != theirs.time:
            return one if ours.time > theirs.time else other
        fork = self._history.merge_base(ours.commit, theirs.commit)
        return {ours.commit: other, theirs.commit: one}.get(fork or "")

    def day(self, place: Place) -> str:
        written = self._written(place)
        return str(datetime.fromtimestamp(written.time, UTC).date()) if written else "uncommitted"

    def compared(self, one: Place, other: Place) -> str:
        """One sentence, for a message about `one`."""
        newer = self.newer(one, other)
        if newer is None:
            return f"Neither is newer ({self.day(one)})."
        older = other if newer == one else one
        which = "This one" if newer == one else "The other"
        if self.day(newer) == self.day(older):
            return f"{which} is newer, though both are from {self.day(newer)}."
        return f"{which} is newer ({self.day(newer)}, against {self.day(older)})."


def dated(repo: Repo | None, findings: Iterable[Finding]) -> Iterator[Finding]:
    """The findings, each that has a rival saying which of the two is newer."""
    ages = Ages(repo) if repo else None
    for finding in findings:
        if ages and finding.rival:
            first, *rest = finding.message.split("\n")
            said = ages.compared((finding.path, finding.line), finding.rival)
            yield finding._replace(message="\n".join([f"{first} {said}", *rest]))
        else:
            yield finding
