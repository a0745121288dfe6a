"""A file as recall sees it: redacted entries, each with its place, date and time to live."""

from __future__ import annotations

from collections.abc import Iterator
from datetime import date
from typing import NamedTuple

from memgit.rules.collisions import withdrawn_lines
from memgit.screen.secrets import find_secrets, redact
from memgit.store.blocks import Entry, Section
from memgit.store.document import Document
from memgit.store.facts import File
from memgit.store.file_metadata import CARD, Card
from memgit.store.layout import Role
from memgit.store.links import loosely, stem_of
from memgit.text.dates import dates_in, known_date
from memgit.text.words import terms

FOR_GOOD = date.max.toordinal()
_RETIRED = 0
_RECAP_DAYS = 30
_ABOUT_FIELDS = ("name", "title", "description", "tags", "aliases", "scope")


class Searchable(NamedTuple):
    line: int
    text: str
    heading: str
    words: str
    """The terms of the text."""
    place: str
    """The terms of its headings and columns, and of its file's name and frontmatter."""
    days: str
    """The days that it names, or else its file's, as ordinals."""
    live_until: int
    links: str
    """The names of the files that it links, one a line."""


def link_name(target: str) -> str:
    return loosely(stem_of(target))


def names_of(document: Document) -> set[str]:
    """What a link may call this file."""
    front = document.frontmatter
    names = (document.path, front.get("name"), front.get("id"), *front.get_list("aliases"))
    return {link_name(redact(name)) for name in names if name}


def _file_day(file: File) -> date | None:
    front = file.document.frontmatter
    names = file.layout.fields
    keys = (names.verified, *names.updated, "date", *names.created)
    stamps = (known_date(front.get(key)) for key in keys)
    return known_date(stem_of(file.name)) or max(filter(None, stamps), default=None)


def _live_until(file: File, day: date | None) -> int:
    role = file.part.role
    if role in (Role.ARCHIVE, Role.AUDIT) or Card._make(CARD.compute(file)).is_retired:
        return _RETIRED
    return day.toordinal() + _RECAP_DAYS if role is Role.SESSION and day else FOR_GOOD


def _about(file: File) -> str:
    front = file.document.frontmatter
    keys = (*_ABOUT_FIELDS, file.layout.fields.topics)
    values = (front.get(key) or " ".join(front.get_list(key)) for key in keys)
    is_named = file.part.role not in (Role.CORE, Role.INDEX)
    return " ".join([file.name.removesuffix(".md") * is_named, *values])


def _quotes_old_text(section: Section, role: Role) -> bool:
    if role is not Role.LOG:
        return False
    from memgit.judge.lexicon.merit import FLUSH_HEADING
    from memgit.planning.audit import is_audit_note

    return is_audit_note(section) or any(map(FLUSH_HEADING().search, section.titles))


def _text(entry: Entry, has_secret: bool) -> str:
    if not has_secret:
        return entry.text
    # Lines are joined only afterwards, since some secrets are known by their layout.
    return " ".join(redact(entry.raw).removeprefix(entry.marker).split())


def searchable(file: File, is_public: bool) -> Iterator[Searchable]:
    """A file that `is_public` is known to hold no secret."""
    document = file.document
    file_day, about = _file_day(file), redact(_about(file))
    file_until = _live_until(file, file_day)
    has_secret = not is_public and bool(find_secrets(document.text))
    withdrawn = withdrawn_lines(document)
    file_days = str(file_day.toordinal()) if file_day else ""
    description = redact(document.frontmatter.get("description") or "")
    if description and not any(entry.is_prose for entry in document.entries):
        words, place = " ".join(terms(description)), " ".join(terms(about))
        yield Searchable(1, description, "", words, place, file_days, file_until, "")
    for section in document.sections:
        titles = redact(" ".join(section.titles))
        until = _RETIRED if _quotes_old_text(section, file.part.role) else file_until
        place = " ".join(dict.fromkeys(terms(f"{about} {titles}")))
        heading = redact(section.title)
        for entry in section.entries:
            if not entry.is_prose:
                continue
            text = _text(entry, has_secret)
            columns = terms(redact(" ".join(entry.table.columns))) if entry.table else []
            days = dates_in(text) if "20" in text and file.part.role is not Role.LOG else []
            yield Searchable(
                entry.line,
                text,
                heading,
                " ".join(terms(text)),
                " ".join([place, *columns]),
                " ".join(str(day.toordinal()) for day in days) or file_days,
                _RETIRED if entry.line in withdrawn else until,
                "\n".join(
                    link_name(link.target)
                    for link in entry.links
                    if not has_secret or link.target in text
                ),
            )
