"""Dates as people spell them."""

from __future__ import annotations

import re
from datetime import date
from functools import lru_cache

from memgit.text.patterns import lazy

ISO_DAY = r"\d{4}-\d\d-\d\d"
NUMERIC_DAY = r"\d{4}[-/.]\d\d?[-/.]\d\d?"
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
MONTH = (
    r"jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    r"|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?"
)
_FOUR_DIGITS = lazy(r"\d\d\d\d")  # `re` skips ahead to a plain `\d`, but not to `\d{4}`
_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th)?"
SPELLINGS = (
    r"(?<![\d.])(?P<year>[12]\d{3})(?:([-/.‐‑–])|[年년] ?)"
    r"(?P<month>\d\d?)(?(2)\2|[月월] ?)(?P<day>\d\d?)(?!\d)",
    rf"(?i)\b(?P<month>{MONTH})\.?\s{_DAY},?\s(?P<year>[12]\d{{3}})\b",
    rf"(?i)\b{_DAY}(?: of |\. |[\s/-])(?P<month>{MONTH})\.?,?[\s/-](?P<year>[12]\d{{3}})\b",
    rf"(?i)\b(?P<year>[12]\d{{3}})([/-])(?P<month>{MONTH})\2{_DAY}\b",
    r"(?<![\d./-])(?P<one>\d\d?)([-/.])(?P<other>\d\d?)\2(?P<year>[12]\d{3})(?!\d)",
)


class DateError(ValueError):
    """Text that is spelt like a date but names no single day."""


class AmbiguousDateError(DateError):
    """Day and month could be either way round."""


@lru_cache(maxsize=1024)  # a store's notes share their days
def parse_date(text: str) -> date | None:
    """The first date in a field or a cell. None if it holds none, as with `YYYY-MM-DD` or `—`."""
    for spelling in SPELLINGS:
        if match := re.search(spelling, text):
            return _day(match)
    if match := re.fullmatch(rf"(?i)\d\d?([-/.])(?:\d\d?|{MONTH})\1\d\d", text.strip(" *_:\r")):
        raise AmbiguousDateError(f"{match[0]} has no four-digit year")
    return None


def known_date(text: str | None) -> date | None:
    """Like `parse_date`, but a faulty date is unknown; `date-invalid` reports it."""
    try:
        return parse_date(text) if text else None
    except DateError:
        return None


def has_four_digits(text: str) -> bool:
    """In a row, as every date has. Most text has not, and this is the quickest way to tell."""
    return _FOUR_DIGITS().search(text) is not None


def dates_in(text: str) -> list[date]:
    """Every whole, unambiguous date in running text."""
    if not has_four_digits(text):
        return []
    matches = (match for spelling in SPELLINGS for match in re.finditer(spelling, text))
    return [day for match in matches if (day := known_date(match[0]))]


def month_number(month: str) -> int:
    """Of a month that `SPELLINGS` matched, by number or by name."""
    return int(month) if month.isdigit() else _MONTHS.index(month[:3].casefold()) + 1


def _day(match: re.Match[str]) -> date:
    parts = match.groupdict()
    if "one" in parts:
        month, day = sorted((int(parts["one"]), int(parts["other"])))
        if 0 < month != day <= 12:
            raise AmbiguousDateError(f"{match[0]} could be day/month or month/day")
    else:
        month, day = month_number(parts["month"]), int(parts["day"])
    try:
        return date(int(parts["year"]), month, day)
    except ValueError:
        raise DateError(f"{match[0]} is not a day of the calendar") from None
