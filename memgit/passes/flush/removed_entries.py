"""What once was in memory and was taken out, by a person or a pass, and must not come back."""

from __future__ import annotations

from collections.abc import Iterable
from datetime import date
from functools import cached_property

from memgit.judge import relate
from memgit.passes.flush.candidates import Candidate
from memgit.passes.flush.line_history import LineHistory, Moment
from memgit.passes.flush.rows import lists
from memgit.planning.audit import is_audit_note, quoted_in
from memgit.planning.plan import Plan
from memgit.planning.provenance import Provenance
from memgit.store.layout import Role
from memgit.text.index import CandidateIndex

_Departure = tuple[str, Moment | date]


class Departed:
    """Removals that history shows, that audit notes quote, and that archives hold."""

    def __init__(self, plan: Plan, past: LineHistory, notes: Iterable[str]) -> None:
        self._plan, self._past, self._notes = plan, past, notes

    def holds(self, candidate: Candidate, *, is_new_entry: bool) -> bool:
        """Only history can tell that an update was undone: a value may well come back."""
        for text, when in self._index.candidates(candidate.text, 4):
            if isinstance(when, date):
                since = is_new_entry and when >= candidate.day
            else:
                since = when.order > logged_at(self._plan, self._past, candidate).order
            if since and (lists(text, candidate) or _repeats(candidate, text, is_new_entry)):
                return True
        return False

    def ever_held(self, candidate: Candidate) -> bool:
        """Whether memory lost this entry before it was logged again."""
        texts = self._earlier.candidates(candidate.text, 4)
        return any(lists(text, candidate) or _repeats(candidate, text, False) for text in texts)

    @cached_property
    def _earlier(self) -> CandidateIndex[str]:
        return CandidateIndex((text, text) for text in self._past.ever_removed())

    @cached_property
    def _index(self) -> CandidateIndex[_Departure]:
        store = self._plan.base
        found: list[_Departure] = list(self._past.removed)
        for log in store.documents(self._notes):
            day = store.date_of(log.path) or self._plan.today
            entries = (e for s in log.sections if is_audit_note(s) for e in s.entries)
            # What a writer quotes is an entry's source, and has not left.
            quoted = (lines for lines in map(quoted_in, entries) if not any(Provenance.read(lines)))
            found += ((" ".join(lines), day) for lines in quoted if lines)
        for archive in store.documents(store.paths(Role.ARCHIVE)):
            if not store.date_of(archive.path) and not store.layout.holds_logs(archive.path):
                found += ((e.text, date.max) for e in archive.entries if e.kind == "row")
        return CandidateIndex((departure, departure[0]) for departure in found)


def logged_at(plan: Plan, past: LineHistory, candidate: Candidate) -> Moment:
    log = plan.base.document(candidate.path)
    start = log.line_starts[candidate.line - 1]
    line = log.data[start : log.data.find(b"\n", start) + 1 or None]
    return past.when(candidate.path, line.decode())


def _repeats(candidate: Candidate, text: str, is_new_entry: bool) -> bool:
    """What passed for recorded while the entry stood must not be promoted once it has gone."""
    kind, sure, _ = relate(text, candidate.text)
    return kind == "same" and (sure or (is_new_entry and not candidate.labelled))
