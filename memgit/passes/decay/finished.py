"""Entries that are over: priorities done, lessons whose bug is fixed, things resolved."""

from __future__ import annotations

import re
from collections.abc import Iterator
from datetime import date, timedelta
from functools import cached_property
from typing import NamedTuple

from memgit.judge import (
    NAMES_THE_FAULT,
    NAMES_THE_TASK,
    asks_to_close,
    bug_terms,
    doubts,
    finishes,
    fixes,
    is_done_status,
    reopens,
    task_terms,
)
from memgit.judge.lexicon.log_lines import GENERIC_KEYS
from memgit.passes.decay import status_marks
from memgit.passes.decay.steps import Step
from memgit.passes.decay.survey import Survey
from memgit.planning.questions import Question
from memgit.store.blocks import Entry
from memgit.store.layout import Role
from memgit.store.links import stem_of
from memgit.text.ids import heading_ticket, tickets
from memgit.text.mentions import Lines, subject


class Proof(NamedTuple):
    reason: str
    sure: bool
    source: str = ""
    text: str = ""
    day: date | None = None
    likely: bool = False
    """Short of sure, but good enough to recommend."""


def finished(survey: Survey) -> Iterator[Step]:
    finder = _Finder(survey)
    for entry in survey.free(survey.document.entries):
        if entry.kind not in ("item", "row") or not (proof := finder.proof(entry)):
            continue
        life = survey.past.life(entry.raw)
        if life.restored or (survey.on_commit and life.is_new):
            continue
        if proof.day and life.since and not life.original and proof.day < life.since:
            # It was written after that report, so it may well be meant again.
            if proof.day < life.since - timedelta(survey.plan.config.flush__days):
                continue
            proof = proof._replace(sure=False, likely=False)
        sides = (("entry", entry.text), (proof.source, proof.text))
        question = Question(
            "remove",
            f"{survey.document.path} {entry.text}",
            f"Remove this from {entry.section.title}? It seems to be {proof.reason}.",
            ("remove", "keep"),
            "remove" if proof.likely else None,
            sides[: 1 + bool(proof.text)],
        )
        reason = f"{proof.reason} ({proof.source})" if proof.source else proof.reason
        asked = None if proof.sure else question
        yield survey.step("removed", entry, reason, source=proof.source, question=asked)


def _says_done(column: str, cell: str) -> bool:
    """A bare tick says only what its column does, which may be `Approved`."""
    is_status = not column or column.casefold() in GENERIC_KEYS or is_done_status(column)
    return is_done_status(cell) and (is_status or len(cell.strip("[]* ")) > 1)


class _Finder:
    def __init__(self, survey: Survey) -> None:
        self._survey = survey

    def proof(self, entry: Entry) -> Proof | None:
        survey = self._survey
        purpose = survey.purpose(entry.section)
        if purpose == "priorities":
            return self._done(entry)
        if entry.table or survey.on_commit:  # What follows is never sure.
            return None
        if purpose == "lessons" and (proof := self._fixed(entry)):
            return proof
        if survey.is_protected(entry):
            return None
        if status_marks.marked_over(entry.text) and survey.is_idle(entry):
            return Proof("over, by its own words", False)
        if purpose == "unknown" and (ticket := heading_ticket(entry.text)):
            path = self._resolved.get(ticket)
            return Proof("resolved", False, path, f"{ticket} is closed") if path else None
        is_event = purpose == "unknown" and survey.own_date(entry) and not entry.children
        if is_event and status_marks.is_one_off(entry.text) and survey.is_idle(entry):
            return Proof("a passing status", False)
        return None

    def _done(self, entry: Entry) -> Proof | None:
        survey = self._survey
        if entry.table:
            cells = [cell.text for cell in entry.cells]
            is_marked = any(is_done_status(cell) for cell in cells[1:])
            text = max(cells[:2], key=len, default="")
            is_plain = not status_marks.is_in_doubt(entry.text) and any(
                map(_says_done, entry.table.columns[1:], cells[1:])
            )
        else:
            text = entry.raw[len(entry.marker) :].strip()
            is_marked = status_marks.marked_done(text)
            is_plain = is_marked and status_marks.is_only_done(text)
        if is_marked:
            # The hook leaves a fresh tick for its author to enjoy.
            is_due = not survey.on_commit or survey.is_old(entry.raw, None)
            return Proof("marked as done", is_plain) if is_due else None
        asked = asks_to_close(text)
        if asked and all(sources := [self._closed(ticket) for ticket in sorted(asked)]):
            sure = asked == tickets(text) and not (entry.children or re.search(r"\n\s*\n", text))
            return Proof("done", sure, sources[0], f"{', '.join(sorted(asked))} closed")
        if survey.on_commit:  # That a report is about this priority is a guess.
            return None
        return max(self._reports(text), key=lambda proof: proof.sure, default=None)

    def _reports(self, priority: str) -> Iterator[Proof]:
        wanted = task_terms(priority)
        if not wanted:
            return
        doubted = False
        for said in self._survey.logs.sharing(wanted, NAMES_THE_TASK):
            verdict = finishes(priority, said.text)
            if verdict.kind == "done":
                yield Proof("done", verdict.sure and not doubted, said.source, said.text, said.day)
            elif reopens(said.text):
                return
            else:
                doubted = doubted or doubts(said.text)
        commits = self._survey.past.commits()
        for commit in (commits[at] for at in self._subjects.sharing(wanted, NAMES_THE_TASK)):
            verdict = finishes(priority, commit.subject, is_commit=True)
            if verdict.kind == "done":
                sure = verdict.sure and not doubted
                yield Proof("done", sure, commit.sha[:12], commit.subject, commit.day)
            elif reopens(commit.subject):
                return

    def _fixed(self, entry: Entry) -> Proof | None:
        lesson = entry.text
        for said in self._survey.logs.sharing(bug_terms(lesson), NAMES_THE_FAULT):
            verdict = fixes(lesson, said.text)
            if verdict.kind == "fixed":
                return Proof("fixed", False, said.source, said.text, said.day, likely=verdict.sure)
            if reopens(said.text) or subject(lesson) in said.text:
                break
        return None

    @cached_property
    def _subjects(self) -> Lines:
        return Lines([commit.subject for commit in self._survey.past.commits()])

    def _closed(self, ticket: str) -> str:
        if ticket.startswith("#"):
            return self._survey.past.merged().get(int(ticket[1:]), "")[:12]
        return self._resolved.get(ticket, "")

    @cached_property
    def _resolved(self) -> dict[str, str]:
        """The store's own issues that are closed, by their id."""
        store = self._survey.store
        closed = {s for index in store.layout.indexes if index.closed for s in index.closed[1]}
        records = store.paths(Role.RECORD)
        return {stem_of(p).upper(): p for p in records if store.cards[p].status in closed}
