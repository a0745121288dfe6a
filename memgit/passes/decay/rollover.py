"""Dated tables and lists that have grown long lose their oldest entries to a history file."""

from __future__ import annotations

import re
from collections.abc import Iterator
from datetime import date

from memgit.passes.decay.destinations import history_shelf
from memgit.passes.decay.status_marks import still_matters
from memgit.passes.decay.steps import Step
from memgit.passes.decay.survey import Survey
from memgit.planning.questions import Question
from memgit.store.blocks import Entry
from memgit.text.dates import known_date

_CHRONICLES = ("built", "articles", "digests", "unknown")
_DATE_OPENS_WITHIN = 16
_DAY_AND_MONTH = r"(?m)(?:^|\|)[ *_]*\d\d?(?:[-/]\d\d?|\.\d\d?\.\d{4})\b"


def rollovers(survey: Survey) -> Iterator[Step]:
    most = survey.plan.config.decay__max_rows
    runs = [table.rows for table in survey.document.tables]
    runs += (
        [e for e in section.entries if e.kind == "item" and _opening_date(e)]
        for section in survey.document.sections
        if len(section.entries) > most
    )
    for run in runs:
        entries = [entry for entry in run if entry not in survey.claimed]
        if len(entries) > most and survey.purpose(entries[0].section) in _CHRONICLES:
            yield from _rollover(survey, entries)


def _opening_date(item: Entry) -> date | None:
    return known_date(item.text[:_DATE_OPENS_WITHIN])


def _rollover(survey: Survey, entries: list[Entry]) -> Iterator[Step]:
    section, table = entries[0].section, entries[0].table
    purpose, config = survey.purpose(section), survey.plan.config
    dated = survey.own_date if table else _opening_date
    days = {entry: day for entry in entries if (day := dated(entry))}
    if any(re.search(_DAY_AND_MONTH, entry.text) for entry in entries if entry not in days):
        return  # Day and month could be either way round, so no row is known to be the oldest.
    if not days and purpose == "built":  # Things built are listed in the order of their building.
        days = dict.fromkeys(entries, date.min)
    if not days:
        return
    if survey.on_commit and any(survey.past.life(entry.raw).restored for entry in entries):
        return
    in_order = list(days.values())
    newest_first = in_order[0] > in_order[-1]
    movable = [e for e in survey.free(list(days)) if days[e] <= survey.today]
    oldest = sorted(movable[::-1] if newest_first else movable, key=days.__getitem__)
    # The newest stays, however many older ones have to stay too.
    oldest = oldest[:-1][: max(0, len(days) - config.decay__keep_rows)]
    # That a priority names a row is a guess, which must send no newer row out in its place.
    leaving = [entry for entry in oldest if not survey.is_wanted(entry)]
    if not leaving:
        return
    shelf = history_shelf(survey.store, survey.document, section, table)
    shelf = shelf._replace(newest_first=newest_first)
    name = survey.store.name(shelf.path)
    question = None
    if purpose == "unknown":
        question = Question(
            "roll-over",
            f"{survey.document.path} {section.titles} {table and table.columns}",
            f"{section.title} has {len(entries)} dated entries. "
            f"Move the oldest {len(leaving)} to {name}?",
            ("move", "keep"),
            # A dated list is as often one of decisions or findings, which age does not undo.
            "move" if table and not any(still_matters(e.text) for e in leaving) else None,
            (("oldest", leaving[0].text), ("newest to move", leaving[-1].text)),
        )
    reason = f"among the oldest of {len(entries)} in {section.title}"
    for entry in leaving:
        yield survey.step("archived", entry, reason, days[entry], shelf=shelf, question=question)
