"""The days and months that a text names, in any spelling and with or without their year."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from memgit.text.dates import MONTH, SPELLINGS, month_number

_NAMED = rf"(?P<month>{MONTH})\.?"
_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th)?(?![\w%]|[.,:]\d)"
# Only "Mar 1", "1 March", "3月1日" and "March 2026" are surely dates. `3/1` may be a score.
_PARTIAL = (
    rf"(?i)\b(?!(?-i:may|mar)\b){_NAMED}[ -]?{_DAY}",
    rf"(?i)(?<![\w.,$]){_DAY}(?: of |[ -])(?!(?-i:may)\b){_NAMED}(?![a-z])",
    r"(?P<month>\d\d?) ?月 ?(?P<day>\d\d?) ?[日号]",
    rf"(?i)\b{_NAMED},? (?P<year>[12]\d{{3}})\b",
    r"(?<![\w.-])(?P<year>20\d\d)-(?P<month>[01]\d)(?![\w-])",
)
_MONTHS = re.findall(
    r"\w+", "January February March April May June July August September October November December"
)
_WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
_WEEKDAY = re.compile(rf"\b(?:{'|'.join(f'{day}|{day[:3]}' for day in _WEEKDAYS)})\b")
# In lower case, "wed", "sat" and "sun" are days only before a time.
_WEEKDAY_AT = re.compile(r"\b(?:(?:mon|tue|thu|fri)\b|(?:wed|sat|sun)(?= \d\d?:))")
_BARE = (
    r"(?:(?<![\w./-])|(?<=\d-\d\d/))(?P<month>[01]?\d)[-/](?P<day>[0-3]?\d)"
    r"(?:(?![\w%/-]|[.,]\d)|(?=/\d\d-\d))"
)


class Day(NamedTuple):
    """A part that the text leaves out is None."""

    year: int | None
    month: int
    day: int | None
    start: int = 0
    end: int = 0

    def agrees(self, source: "Day") -> bool:
        """Whether the source names this day, or a day of this month."""
        years = {self.year, source.year} - {None}
        return len(years) < 2 and self.month == source.month and self.day in (None, source.day)


def days_in(text: str, *, bare: bool = False) -> list[Day]:
    """With `bare`, also what only may be a day, such as `06-12`. An ambiguous date gives both."""
    found: list[Day] = []
    for spelling in (*SPELLINGS, *_PARTIAL, *([_BARE] if bare else [])):
        read = [day for match in re.finditer(spelling, text) for day in _readings(match)]
        read += [last for day in read for last in _range_end(text, day)]
        read += [later for day in read if bare for later in _listed_after(text, day)]
        text = blanked(text, [(day.start, day.end) for day in read])
        found += read
    return found


def possible_days_in(text: str) -> list[Day]:
    return days_in(text, bare=True)


def calendar_names(text: str) -> list[str]:
    """The months and weekdays that a text gives in some spelling, in full and in short."""
    months = {day.month for day in days_in(text)}
    named = {word[:3].title() for word in _WEEKDAY.findall(text) + _WEEKDAY_AT.findall(text)}
    names = [name for number, name in enumerate(_MONTHS, 1) if number in months]
    names += (name for name in _WEEKDAYS if name[:3] in named)
    return [spelling for name in names for spelling in (name, name[:3])]


def _range_end(text: str, first: Day) -> list[Day]:
    """The 27 of `Jul 23-27` or `07-23/27`."""
    last = re.compile(rf"[-–/]{_DAY}(?![-/]\d)").match(text, first.end)
    if last and first.day and first.day < int(last["day"]) <= 31:
        return [Day(first.year, first.month, int(last["day"]), *last.span("day"))]
    return []


def _listed_after(text: str, first: Day) -> Iterator[Day]:
    """The 23 and 26 of `Jul 22, 23 and 26`."""
    day = first
    while day.day and (later := re.compile(rf"(?:,|,? and) {_DAY}").match(text, day.end)):
        if not day.day < int(later["day"]) <= 31:
            return
        day = Day(day.year, day.month, int(later["day"]), *later.span("day"))
        yield day


def _readings(match: re.Match[str]) -> list[Day]:
    parts = match.groupdict()
    year = int(parts["year"]) if "year" in parts else None
    pairs: list[tuple[int, int | None]]
    if "one" in parts:
        pairs = [(int(parts["one"]), int(parts["other"])), (int(parts["other"]), int(parts["one"]))]
    else:
        pairs = [(month_number(parts["month"]), int(parts["day"]) if "day" in parts else None)]
    return [
        Day(year, month, day, *match.span())
        for month, day in pairs
        if 1 <= month <= 12 and (day is None or 1 <= day <= 31)
    ]


def blanked(text: str, spans: list[tuple[int, int]]) -> str:
    """The text, at the same length, with spaces over these spans."""
    signs = list(text)
    for start, end in spans:
        signs[start:end] = " " * (end - start)
    return "".join(signs)
