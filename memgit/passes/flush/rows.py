"""Rows for articles, digests and things built, in a table's own columns."""

from __future__ import annotations

from datetime import date
from itertools import pairwise

from memgit.passes.flush.candidates import Candidate
from memgit.passes.flush.facts import facts_in
from memgit.passes.flush.recorded import Slot
from memgit.passes.flush.reports import Report, brief, column_role
from memgit.passes.flush.revision import wording
from memgit.store.blocks import Table
from memgit.text.dates import dates_in, known_date
from memgit.text.words import terms


def lists(text: str, candidate: Candidate) -> bool:
    """Whether a row or an item is the record of the candidate's report."""
    report = candidate.report
    if report is None:
        return False
    words, days = f" {wording(text)} ", dates_in(text)
    if report.kind == "digests":
        named = set(terms(report.name)) - {"digest", "daili", "skill"}
        theirs = set(terms(text))
        return candidate.day in days and (named <= theirs or set(terms(report.detail)) <= theirs)
    if report.reference and "#" in text:
        return bool(days) and f" {wording(report.reference)} " in words
    name = wording(report.name)
    cells = [wording(cell) for cell in text.replace(" — ", "|").replace(": ", "|").split("|")]
    return name in cells or (f" {name} " in words and (len(name) > 20 or candidate.day in days))


def _report(slot: Slot) -> Report:
    source = slot.sources[-1]
    if source.report and not slot.worded:
        return source.report
    if source.report:
        return source.report._replace(detail=slot.text, reference="")
    if source.labelled:
        return Report(source.kind, slot.text, "", "", False)
    name, *rest = facts_in(slot.text)
    return Report(source.kind, brief(name.rstrip(".")), brief("; ".join(rest)), "", False)


def cells_for(table: Table, slot: Slot) -> list[str]:
    report = _report(slot)
    roles = [column_role(column) for column in table.columns]
    for role in ("name", "detail"):
        if role not in roles and "" in roles:
            roles[roles.index("")] = role
    values = {"date": str(slot.sources[-1].day), "name": report.name, "detail": report.detail}
    values["reference"] = report.reference
    for role, other in (("reference", "detail"), ("name", "detail"), ("detail", "name")):
        if role not in roles:
            pair = [values.pop(role, ""), values.get(other, "")]
            values[other] = " — ".join(filter(None, pair[::-1] if role == "detail" else pair))
    return [values.pop(role, "") for role in roles]


def as_item(slot: Slot) -> str:
    """The same for a section that keeps a list."""
    return f"{slot.sources[-1].day}: {_report(slot).text}"


def is_newest_first(table: Table) -> bool:
    days = [day for row in table.rows if (day := known_date(row.text))]
    return sum((one > other) - (one < other) for one, other in pairwise(days)) > 0


def place_among_newest_first(table: Table, day: date) -> int:
    older = (row.start for row in table.rows if (known_date(row.text) or day) <= day)
    return next(older, table.end)
