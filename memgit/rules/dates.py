"""Dates that cannot be, and memories that nobody has looked at for too long."""

from __future__ import annotations

import re
from collections.abc import Iterator
from datetime import date

from memgit.rules.rule import Context, Finding, Rule
from memgit.store.facts import Fact, File
from memgit.store.layout import MEMORY, Layout, Role
from memgit.text.dates import AmbiguousDateError, DateError, known_date, parse_date

INVALID = Rule(
    "date-invalid",
    "error",
    finds="A date that the calendar lacks. A future or ambiguous date is a warning.",
    why="Ages decide what is flushed and decayed. One day ahead is allowed for time zones, and a "
    "placeholder such as `YYYY-MM-DD` is simply unknown.",
    example="verified: 2025-02-30",
)
STALE = Rule(
    "stale",
    "warning",
    finds="An active memory last verified over 90 days ago, or an old session never summarised.",
    why="The agent trusts an active memory as much on its thousandth day as on its first. "
    "In a OneBrain vault, `memgit decay` marks it for review.",
    example="status: active\nverified: 2019-05-01",
)


def _stamps(file: File) -> Iterator[tuple[int, str, str]]:
    """Each place that dates the past: its line, its name and its text."""
    document = file.document
    front = document.frontmatter
    for key in file.part.schema.dates:
        if (node := front.node(key)) and node.text:
            yield front.line(node), f"`{key}`", node.text
    if file.part.role in (Role.LOG, Role.SESSION):
        yield 1, "The file's name", file.name.rpartition("/")[2]
    if file.part.role is Role.CORE:
        for match in re.finditer(rb"(?im)^[ >*_-]*last consolidated\b(.*)", document.data):
            yield document.line_at(match.start()), "`Last consolidated`", match[1].decode()


def _cells(file: File) -> Iterator[tuple[int, str, str]]:
    for table in file.document.tables if file.part.role is Role.CORE else ():
        if table.column("date") is not None:
            yield from ((r.line, "The date", c.text) for r in table.rows if (c := r.cell("date")))


@INVALID.in_file()
def _unusable(file: File) -> Iterator[Finding]:
    path = file.document.path
    for line, name, text in (*_stamps(file), *_cells(file)):
        try:
            parse_date(text)
        except DateError as error:
            ambiguous = isinstance(error, AmbiguousDateError)
            remedy = "Write it as YYYY-MM-DD." if ambiguous else "Give the true day."
            finding = Finding(path, line, f"{name}: {error}. {remedy}", str(error), cause=path)
            yield finding._replace(severity="warning") if ambiguous else finding


def _days(file: File) -> tuple[tuple[int, int, str], ...]:
    stamps = _stamps(file) if file.part.role in MEMORY else ()
    return tuple((day.toordinal(), n, name) for n, name, t in stamps if (day := known_date(t)))


_DAYS = Fact("days", _days, lambda error: ())
INVALID.facts.append(_DAYS)


@INVALID.in_store
def _in_the_future(context: Context) -> Iterator[Finding]:
    tomorrow = context.today.toordinal() + 1
    for path, days in context.store.facts(_DAYS).items():
        for day, line, name in days:
            if day > tomorrow:
                message = f"{name} is {date.fromordinal(day)}, in the future. Correct the date."
                yield Finding(path, line, message, name, severity="warning")


def _session_remedy(layout: Layout) -> str:
    # Left to itself, a pass that marks sessions waits for more of them.
    command = f"{layout.session_pass} --run-now" if layout.marks_sessions else layout.session_pass
    return f"Run `memgit {command}`. If there is too little for that, move it to {layout.archive}/."


@STALE.in_store
def _stale(context: Context) -> Iterator[Finding]:
    store, today = context.store, context.today.toordinal()
    layout, config = store.layout, context.config
    verified, cutoff = f"`{layout.fields.verified}`", today - config.decay__stale_days
    for path, days in store.facts(_DAYS).items():
        for day, line, name in days:
            if day < cutoff and name == verified:
                if store.cards[path].status == "active":
                    statuses = store.parts[path].schema.choices.get("status", ())
                    has_status = "status" in store.cards[path].fields
                    is_marked = has_status and layout.fields.stale_status in statuses
                    otherwise = "`memgit decay` marks it for review" if is_marked else "remove it"
                    message = (
                        f"Last verified {today - day} days ago. If it still holds, update "
                        f"{name}; else {otherwise}."
                    )
                    yield Finding(path, line, message, layout.fields.verified)
                break
        if days and layout.session_pass and store.parts[path].role is Role.SESSION:
            age = today - max(days)[0]
            done = layout.is_processed(store.cards[path].fields)
            if age > config.decay__after_days and not done:
                remedy = _session_remedy(layout)
                message = f"This session has waited {age} days to be summarised. {remedy}"
                yield Finding(path, 1, message, cause=remedy)
