"""Choosing the file that takes an entry's full text, and making room in it."""

from __future__ import annotations

import re
from collections.abc import Iterable

from memgit.passes.decay.steps import Destination
from memgit.passes.decay.survey import Survey
from memgit.planning.plan import Plan
from memgit.planning.topics import Topics
from memgit.rules.new_row import add_row
from memgit.store.blocks import Entry, Link, Section, Table, column_key, split_cells
from memgit.store.document import Document
from memgit.store.edits import Edit
from memgit.store.layout import Role
from memgit.store.store import Store
from memgit.text.mentions import subject
from memgit.text.slugs import kebab
from memgit.text.words import spelt_words

_LONGEST_SLUG = 40


def _slug(title: str, *without: str) -> str:
    words = spelt_words(re.split(r"(?<=\S)\s*[(（<]", title)[0].lower())
    return kebab(w for w in words if w not in without)[:_LONGEST_SLUG].strip("-") or "memory"


def _note_path(store: Store, slug: str) -> str:
    path = store.note_path(slug)
    is_note = store.role(path) in (Role.NOTE, Role.ARCHIVE)
    return path if is_note else _note_path(store, f"older-{slug}") if len(slug) < 60 else path


def heading_of(section: Section) -> str:
    return section.title if column_key(section.title) else "Notes"


def header_of(document: Document, table: Table | None) -> str:
    return document.data[table.start : table.body].decode() if table else ""


def _linked(store: Store, document: Document, links: Iterable[Link]) -> list[str]:
    found = (store.resolver.resolve(document.path, link.kind, link.target) for link in links)
    return [path for path in found if path and path in store.parts]


def history_shelf(
    store: Store, document: Document, section: Section, table: Table | None
) -> Destination:
    """The history file that the section names, else one named after it: `skills-history`."""
    links = (link for entry in section.entries if not entry.table for link in entry.links)
    named = [p for p in _linked(store, document, links) if p.lower().endswith("-history.md")]
    slug = f"{_slug(section.title, 'recent', 'latest', 'built', 'history')}-history"
    path = _note_path(store, slug)
    if store.role(path) is not Role.ARCHIVE and store.layout.archive:
        path = store.path(f"{store.layout.archive}/{slug}.md")
    return Destination(next(iter(named), path), heading_of(section), header_of(document, table))


def topic_shelf(survey: Survey, entry: Entry) -> Destination:
    """The topic file that the entry links, else one that it names, else one for its section."""
    store, document = survey.store, survey.document
    links = (link for link in entry.links if link.kind != "code" or "/" in link.target)
    paths = [path for path in _linked(store, document, links) if store.role(path) is Role.NOTE]
    paths += filter(None, [survey.topics.about(subject(entry.text))])
    cards = store.cards
    usable = (path for path in paths if not cards[path].problem and not cards[path].is_retired)
    chapter = entry.section
    while chapter.parent and chapter.parent.level > 1:
        chapter = chapter.parent
    # Flush keeps the long form of a lesson in this same file.
    slug = "lessons" if survey.purpose(chapter) == "lessons" else _slug(chapter.title, "recent")
    path = next(usable, None) or _note_path(store, slug)
    header = header_of(document, entry.table)
    return Destination(path, heading_of(entry.section), header, title=heading_of(chapter))


def _place(document: Document, shelf: Destination) -> int | None:
    if shelf.header:
        columns = [
            column_key(cell.text) for cell in split_cells(shelf.header.encode().split(b"\n")[0])
        ]
        tables = [t for t in document.tables if list(map(column_key, t.columns)) == columns]
        if not tables:
            return None
        return tables[0].body if shelf.newest_first else tables[-1].end
    section = document.section(shelf.heading)
    if section is None:
        return None
    return section.own_end


def make_room(plan: Plan, shelves: Iterable[Destination], newline: bytes) -> dict[Destination, int]:
    """Start the files, headings and tables that are missing. Gives where each shelf's text goes."""
    shelves = list(dict.fromkeys(shelves))
    for shelf in shelves:
        path, is_new = shelf.path, not plan.store.snapshot.get(shelf.path)
        if is_new:
            text = _opening(plan.store, path, shelf.title or shelf.heading)
            edit = Edit.create(path, text.encode().replace(b"\n", newline))
            plan.keep_books("added", "started the file", edit)
            _list(plan, path)
        document = plan.store.document(path)
        if _place(document, shelf) is None:
            heading = "" if document.title == shelf.heading else f"## {shelf.heading}\n"
            edit = document.append(heading + shelf.header)
            reason = f"made room for entries of {shelf.heading}"
            plan.keep_books("added", reason, edit)
    documents = {shelf: plan.store.document(shelf.path) for shelf in shelves}
    return {shelf: _place(doc, shelf) or len(doc.data) for shelf, doc in documents.items()}


def _list(plan: Plan, path: str) -> None:
    """A store that keeps an index of its topics gets a row for a new one."""
    store = plan.store
    for index in store.layout.indexes:
        card = store.cards.get(store.path(index.path))
        is_partial = plan.config.level("index-orphan", path) == "off"
        if card and not card.problem and store.parts[path] in index.covers and not is_partial:
            fix = add_row(store, index, path)
            plan.keep_books("added", fix.reason, *fix.edits)


def _opening(store: Store, path: str, title: str) -> str:
    """A new file's first lines."""
    core = store.always_loaded or ""
    what = "Older entries" if store.role(path) is Role.ARCHIVE else "Full text of entries"
    return f"{Topics(store, core).opening(title)}\n{what} from {title} in {store.name(core)}.\n"
