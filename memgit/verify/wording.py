"""What is wrong with a text, given its sources, in words that its writer can act on."""

import re
from collections.abc import Iterable, Sequence
from datetime import date
from decimal import Decimal
from functools import partial
from typing import NamedTuple

from memgit.text.specifics import invented
from memgit.text.words import stem, terms
from memgit.verify import identifiers
from memgit.verify.capitals import without_foreign_openers, without_plain_capitals
from memgit.verify.days import Day, blanked, calendar_names, days_in, possible_days_in
from memgit.verify.dictionary import is_common
from memgit.verify.figures import (
    Figure,
    clocks_in,
    figures_in,
    figures_with_decimal_commas,
    figures_within_names,
    glued_figures,
)
from memgit.verify.negations import turned_negation
from memgit.verify.numerals import in_digits
from memgit.verify.reading import found_in
from memgit.verify.relevance import is_unrelated
from memgit.verify.substitutes import substitutes
from memgit.verify.swaps import misplaced

# The unit or kind of a figure, which a writer may spell out: `402` as `HTTP 402`.
_KIND_OF_FIGURE = re.compile(
    r"\b(?:HTTP|USD)(?= #?\$?\d)|(?:(?<=\d )|(?<=\d[KMB] )|(?<=[AP]M ))U(?:SD|TC)\b"
)
_PLAIN_WORD = re.compile(r"(?<![\w/.@-])[a-z]{5,}\b")
_HALF_OF_DAY = re.compile(r"(?<=\d) ?[ap]m\b", re.IGNORECASE)
_PLURAL_OF_CODE = re.compile(r"\b([A-Z]+\d+)s\b")
_PLACE_IN_ADJECTIVE = re.compile(r"\b[A-Z][a-z]{2,}?(?:e(?=an\b)|a(?=n\b))")
_TITLE = re.compile(r"\b[A-Z][a-z]+(?: ?[A-Z][a-z]+)+\b")
_WORDS_IN_A_ROW = re.compile(r"(?<![\w/.`~-])(?:[A-Za-z]+/){2,}[A-Za-z]+(?![\w/`-]|\.\w)")
_VERSION = re.compile(r"(?<![\d.])\d+(?:\.\d+){2,}|(?<=\w@)\d+\.\d+")
_MOST_NAMED = 5


class Evidence(NamedTuple):
    quotes: Sequence[str]
    context: Sequence[str] = ()
    """The sections quoted from, their headings, their files' names, and any replaced text."""


def faults(text: str, evidence: Evidence, today: date, derived: Iterable[str] = ()) -> list[str]:
    """Why the text may not land. `derived` holds the figures that its writer says it computed."""
    found = []
    computed = [part for value in derived for part in _computed(value)]
    if new := inventions(text, [*evidence.quotes, *evidence.context, *computed], today):
        names = ", ".join(f"`{name}`" for name in new[:_MOST_NAMED])
        found.append(
            f"the text holds {names}, which its sources do not. Cite where each comes from, "
            "declare a computed figure under `derived`, or leave it out"
        )
    return found + slips(text, evidence)


def _computed(value: str) -> list[str]:
    """The figures and dates of a derived value. A name cannot be computed."""
    spans = [(day.start, day.end) for day in days_in(value)]
    spans += ((figure.start, figure.end) for figure in (*figures_in(value), *clocks_in(value)))
    numbered = [word for word in value.split() if any(map(str.isdigit, word))]
    return [*(value[start:end] for start, end in spans), *numbered, *calendar_names(value)]


def slips(text: str, evidence: Evidence) -> list[str]:
    """The faults that need no invention: another subject, a turned negation, swapped figures."""
    quotes, context = "\n\n".join(evidence.quotes), evidence.context
    found = []
    if is_unrelated(text, quotes or "\n\n".join(context), context):
        found.append(
            "the text has too little to do with its source. Cite the lines that it rests on, "
            "and keep to their words"
        )
    if turned := turned_negation(text, quotes, context):
        found.append(f"{turned}. Keep the source's own wording there, or quote what reverses it")
    if swapped := misplaced(text, quotes, context):
        found.append(f"{swapped}. Give each the subject that it has in the source")
    return found


def inventions(text: str, sources: Iterable[str], today: date | None = None) -> list[str]:
    """The figures, dates, names and identifiers that no source holds, however spelt."""
    text = in_digits(text, surely=True)
    sources = [spelt for source in sources for spelt in dict.fromkeys((source, in_digits(source)))]
    source = "\n".join(sources)
    known_days = found_in(sources, possible_days_in)
    if today:
        known_days.append(Day(today.year, today.month, today.day))
    new: dict[int, str] = {}
    copied = identifiers.copied(text, source)
    text = blanked(text, identifiers.shortened(text, source))

    years = {day.year for day in known_days}
    days = days_in(text)
    sure = {(day.start, day.end) for day in days}
    settled = {
        (day.start, day.end)
        for day in days_in(text, bare=True)
        if day.year in {None, *years} and any(map(day.agrees, known_days))
    }
    new |= {start: text[start:end] for start, end in sure - settled}
    rest = blanked(text, [*sure, *settled])
    rest = re.sub(r"(?<= )T(?=\d\d:)", " ", rest)

    times, clocks = set(found_in(sources, _times_in)), clocks_in(rest)
    new |= {clock.start: clock.text for clock in clocks if clock.number not in times}
    kinds = [kind.span() for kind in _KIND_OF_FIGURE.finditer(rest)]
    rest = blanked(rest, [*kinds, *((clock.start, clock.end) for clock in clocks)])

    known = found_in(
        sources, figures_in, figures_within_names, glued_figures, figures_with_decimal_commas
    )
    checked = []
    for figure in figures_in(rest):
        is_year = figure.number in years and figure.text.isdigit()
        is_held = figure.is_plain_word or is_year or any(map(figure.is_spelling_of, known))
        if _is_part_of_a_name(rest, figure, is_held, source):
            continue
        checked.append((figure.start, figure.end))
        if not is_held:
            new[figure.start] = figure.text
    rest = blanked(rest, checked)
    new = {
        at: spelt
        for at, spelt in new.items()
        if not any(start <= at and at + len(spelt) <= end for start, end in copied)
    }
    altered = [*substitutes(rest, sources, blanked(rest, copied))]
    rest = blanked(without_foreign_openers(rest, source), copied)

    rest = _PLURAL_OF_CODE.sub(r"\1", without_plain_capitals(rest))
    rest = _WORDS_IN_A_ROW.sub(lambda row: _parted_if_listed(row[0], sources), rest)
    sources.append(" ".join(found_in(sources, _implied_names)))
    names = [*invented(rest, sources, partial(_is_word, sources)), *altered]
    wholes = identifiers.assembled(rest, source)
    names += [whole for whole in wholes if not any(name in whole for name in names)]
    for name in names:
        spelt = re.search(re.escape(name), text, re.IGNORECASE)
        new[spelt.start() if spelt else len(text) + len(new)] = spelt[0] if spelt else name
    return list(dict.fromkeys(new[start] for start in sorted(new)))


def _is_word(sources: Sequence[str], forms: set[str]) -> bool:
    """One that the dictionary lacks may be a form of a word that a source has in lower case."""
    return is_common(forms) or not set(map(stem, forms)).isdisjoint(found_in(sources, _plain_stems))


def _plain_stems(source: str) -> set[str]:
    return set(map(stem, _PLAIN_WORD.findall(source)))


def _parted_if_listed(row: str, sources: Sequence[str]) -> str:
    """`plan/build/ship` lists words of the source, unless a path there starts as it does."""
    opening = re.compile(rf"\b{row.partition('/')[0]}/[\w-]+[/.]\w")
    is_path = row.islower() and any(map(opening.search, sources))
    is_listed = set(terms(row)) <= set(found_in(sources, terms)) and not is_path
    return row.replace("/", " / ") if is_listed else row


def _times_in(source: str) -> list[Decimal]:
    """`1:15 PM` may be retold as `13:15`, or without its `PM`."""
    return [clock.number for clock in clocks_in(f"{source}\n{_HALF_OF_DAY.sub('', source)}")]


def _implied_names(source: str) -> list[str]:
    """Other spellings of what it holds, such as `HN` for "Hacker News" and `Onchain`."""
    within = (*_PLACE_IN_ADJECTIVE.findall(source), *_PLURAL_OF_CODE.findall(source))
    initials = ("".join(filter(str.isupper, title)) for title in _TITLE.findall(source))
    versions = (f"v{number}" for number in _VERSION.findall(source))
    joined = map("".join, re.findall(r"\b([a-z]+)-([a-z]+)\b", source))
    return [*calendar_names(source), *within, *initials, *versions, *joined]


def _is_part_of_a_name(text: str, figure: Figure, is_held: bool, source: str) -> bool:
    """`ISS-12` and `notes/7.md` are checked whole. `day-3` may be a spelling of "3 days"."""
    before = text[max(0, figure.start - 30) : figure.start]
    if joined := re.search(r"([A-Za-z]+)(?:-\d+)*-$", before):
        is_spaced = re.search(rf"(?i)\b{joined[1]} #?{re.escape(figure.text)}\b", source)
        return not (is_held and (is_spaced or is_common([joined[1]])))
    return bool(re.match(r"\.[a-z]", text[figure.end : figure.end + 2]))


def dropped(old: str, new: str) -> list[str]:
    """The figures and names of `old` that `new` leaves out. A day such as `07-29` is one."""
    days = [d for d in possible_days_in(old) if re.fullmatch(r"\d\d[-/]\d\d", old[d.start : d.end])]
    gone = [(d.start, d.end) for d in days if inventions(old[d.start : d.end], [new])]
    rest = inventions(blanked(old, gone), [new])
    return list(dict.fromkeys([*(old[start:end] for start, end in gone), *rest]))
