"""The unsettled lines of the logs, with those that repeat folded into their latest."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date, timedelta

from memgit.judge import subject_of
from memgit.passes.flush.audit_note import settled_keys
from memgit.passes.flush.candidates import candidates
from memgit.passes.flush.statements import authored
from memgit.passes.flush.window import dated_logs
from memgit.planning.seen import settled_lines
from memgit.store.blocks import Entry, Section
from memgit.store.layout import Role
from memgit.store.store import Store
from memgit.text.ids import tickets
from memgit.text.labels import is_label, shape

_DAYS_COUNTED = 31
_DAYS_FOR_A_SERIES = 3
_SELF_CONTAINED_WORDS = 8
# A date, a time or a small count that stands alone. Prices, versions and ids tell lines apart.
_VARYING = re.compile(
    r"(?<![\w#$./,-])(?:(?:\d{4}-)?\d\d-\d\d(?:T[\d:]+Z?)?|\d\d?:\d\d(?::\d\d)?Z?"
    r"|(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]* \d\d?"
    r"|\d{1,3}(?:st|nd|rd|th|[dhx])?)(?![\w%/]|[.,]\d)|(?<=day-)\d+"
)


@dataclass(slots=True, eq=False)
class Line:
    """An entry of a log, without those nested in it."""

    path: str
    day: date
    numbers: range
    text: str
    section: Section
    above: tuple[int, ...]
    """The lines that it cannot be read without: parent bullets, a label, a table's header."""
    context: str
    days: set[date] = field(default_factory=set)
    """Those on which it was logged."""
    varies: bool = False
    folded: list[Line] = field(default_factory=list)


def folded_lines(store: Store, logs: Mapping[str, date]) -> tuple[list[Line], int]:
    """The lines to show, oldest first, and the number of logged days that they were counted on."""
    first = min(min(logs.values()), max(logs.values()) - timedelta(_DAYS_COUNTED - 1))
    counted = dated_logs(store, store.paths(Role.LOG), first)
    counted = {path: day for path, day in counted.items() if day <= max(logs.values())}
    lines = list(_lines(store, counted))
    settled, shown = _settled(store, logs), set()
    for same in _repeats(lines):
        due = [line for line in same if line.path in logs]
        due = [line for line in due if line.numbers[0] not in settled[line.path]]
        if due:
            *earlier, latest = due
            latest.folded, latest.days = earlier, {line.day for line in same}
            latest.varies = any(line.text != latest.text for line in same)
            shown.add(latest)
    return [line for line in lines if line in shown], len(set(counted.values()))


def _repeats(lines: Sequence[Line]) -> Iterator[list[Line]]:
    alike: dict[object, list[Line]] = defaultdict(list)
    for line in lines:
        pattern = _VARYING.sub("#", line.text.casefold())
        alike[line.context, pattern, frozenset(tickets(line.text))].append(line)
    for group in alike.values():
        if len({line.day for line in group}) >= _DAYS_FOR_A_SERIES:
            yield group
        else:
            identical = defaultdict(list)
            for line in group:
                identical[line.text].append(line)
            yield from identical.values()


def _settled(store: Store, logs: Mapping[str, date]) -> dict[str, set[int]]:
    """A line that offers several things is settled when all of them are."""
    found = candidates(store, logs)
    keys = settled_keys(store, logs, found)
    seen = settled_lines(store, [store.snapshot[path].decode("latin-1") for path in logs])
    settled = {path: set(seen.get(path, ())) for path in logs}
    unsettled = {(each.path, each.line) for each in found if each.key not in keys}
    for each in found:
        if (each.path, each.line) not in unsettled:
            settled[each.path].add(each.line)
    for path, number in unsettled:
        if (entry := store.document(path).entry_at(number)) and entry.kind != "item":
            settled[path].discard(entry.line)
    return settled


def _lines(store: Store, logs: Mapping[str, date]) -> Iterator[Line]:
    for log in store.documents(logs):
        for section, entries in authored(log):
            subject = _VARYING.sub("#", subject_of(section.title).casefold())
            label: tuple[int, ...] = ()
            for entry in entries:
                if entry.kind != "item":
                    label = ()
                header = (entry.table.line, entry.table.line + 1) if entry.table else label
                yield from _flattened(log.path, logs[log.path], entry, header, subject)
                if entry.is_prose and entry.kind != "item":
                    last = entry.raw.strip().rpartition("\n")[2]
                    label = (entry.last_line,) if is_label(last) else ()


def _flattened(
    path: str, day: date, entry: Entry, above: tuple[int, ...], context: str
) -> Iterator[Line]:
    last = max(entry.line, entry.children[0].line - 1) if entry.children else entry.last_line
    numbers = range(entry.line, last + 1)
    own = "\n".join(entry.raw.split("\n")[: len(numbers)])[len(entry.marker) :]
    words = own.split()
    # "Status: failed" means something else under each heading.
    scope = context if len(words) < _SELF_CONTAINED_WORDS else ""
    yield Line(path, day, numbers, " ".join(words), entry.section, above, scope)
    for child in entry.children:
        yield from _flattened(path, day, child, (*above, *numbers), f"{context}\n{shape(own)}")
    if entry.children and entry.children[-1].last_line < entry.last_line:
        after = range(entry.children[-1].last_line + 1, entry.last_line + 1)
        text = " ".join(" ".join(entry.raw.split("\n")[after[0] - entry.line :]).split())
        yield Line(path, day, after, text, entry.section, (*above, *numbers), context)
