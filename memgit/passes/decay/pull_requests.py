"""`Open Improvement PRs` is trimmed to the pull requests that are still open.

Without an answer from gh, only a merge commit's title closes one, and not if that commit is over a
week older than the mention: a fork inherits its upstream's numbers.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping

from memgit.passes.decay.steps import Step, line_ending
from memgit.passes.decay.survey import Survey
from memgit.store.blocks import Entry, Section, column_key

_TITLE = r"open(?:self)?improve(?:ment)?(?:prs?|pullrequests?)"
_REFERENCE = (
    r"(?i)https?://[^/\s]+/(?P<site>[\w.-]+/[\w.-]+)/pull/(?P<linked>\d{1,9})"
    r"|(?P<repository>\b[\w.-]{1,100}/[\w.-]{1,100})?(?:#|\bPR[ -]?)(?P<number>\d{1,9})\b"
)
_NEXT_IN_LINE = r"(?:[,;]| and) (?=(?:PR )?\[?#\d)"


def closed_pull_requests(survey: Survey) -> Iterator[Step]:
    for section in survey.document.sections:
        if re.match(_TITLE, column_key(section.title)):
            yield from _trim(survey, section)


def _pieces(entry: Entry) -> list[str]:
    """One item may list several: `#1 retries, #2 backoff`."""
    if entry.table:
        cell = entry.cell("pr", "number", "no")
        return [f"#{cell.text}" if cell and cell.text.isdigit() else entry.text]
    is_series = not entry.children and re.match(r"(?:PR )?\[?#\d", entry.text)
    return re.split(_NEXT_IN_LINE, entry.text) if is_series else [entry.text]


def _number(survey: Survey, piece: str) -> int | None:
    """The first pull request named, unless it belongs to another repository."""
    found = list(re.finditer(_REFERENCE, piece))
    if not found:
        return None
    number = int(found[0]["linked"] or found[0]["number"])
    homes = {
        home.lower()
        for each in found
        if int(each["linked"] or each["number"]) == number
        and (home := each["site"] or each["repository"])
    }
    ours = survey.past.repositories() if homes else ()
    return None if ours and homes.isdisjoint(ours) else number


def _trim(survey: Survey, section: Section) -> Iterator[Step]:
    listed = {
        entry: [(piece, _number(survey, piece)) for piece in _pieces(entry)]
        for entry in survey.free(section.entries)
    }
    numbers = {number for pieces in listed.values() for _, number in pieces if number}
    closed = survey.past.closed(numbers) if numbers else {}
    steps = [
        _step(survey, entry, pieces, closed)
        for entry, pieces in listed.items()
        if any(number in closed for _, number in pieces)
        and (entry.kind != "paragraph" or len(re.findall(_REFERENCE, entry.text)) == len(pieces))
        and not survey.past.life(entry.raw).restored
        and (not survey.on_commit or _may_leave_unasked(survey, entry, pieces, closed))
    ]
    gone = {step.start for step in steps if not step.after}
    inside = survey.within(section.start, section.end)
    # A sentence that only introduces the list goes with it.
    staying = [
        entry
        for entry in inside
        if entry.start not in gone
        and (entry not in listed or entry.kind != "paragraph" or re.search(_REFERENCE, entry.text))
    ]
    if staying or not gone:
        yield from steps
        return
    reason = f"none of these is open: {'; '.join(step.reason for step in steps)}"
    yield survey.step("removed", section, reason)


def _may_leave_unasked(
    survey: Survey, entry: Entry, pieces: list[tuple[str, int | None]], closed: Mapping[int, str]
) -> bool:
    """The hook takes only whole entries, and none that was written today."""
    return all(number in closed for _, number in pieces) and not survey.past.life(entry.raw).is_new


def _step(
    survey: Survey, entry: Entry, pieces: list[tuple[str, int | None]], closed: Mapping[int, str]
) -> Step:
    reason = ", ".join(f"#{n} {closed[n]}" for _, n in pieces if n is not None and n in closed)
    if rest := [piece for piece, number in pieces if number not in closed]:
        ending = line_ending(entry.raw)
        return survey.step("updated", entry, reason, after=entry.marker + ", ".join(rest) + ending)
    return survey.step("removed", entry, reason)
