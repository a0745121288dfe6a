"""A store's own headings, columns, paths and fields, in words for a writer."""

from __future__ import annotations

from typing import NamedTuple

from memgit.judge import purpose
from memgit.judge.lexicon.titles import Purpose
from memgit.planning.briefing.page import named
from memgit.planning.topics import Topics
from memgit.store.document import Document
from memgit.store.layout import Role
from memgit.store.store import Store

_MOST_TABLES = 8
_MOST_LISTS = 12


def heading_for(document: Document, wanted: Purpose, usual: str) -> str:
    """The usual heading if the file has it, as `Next Priorities` beside `Goals`; else its own."""
    titles = [s.title for s in document.sections if s.level > 1 and purpose(s.title) == wanted]
    return named(titles[0] if titles and usual not in titles else usual)


def tables_of(document: Document) -> list[str]:
    return [
        f"{named(table.section.title)} has the columns {named(' | '.join(table.columns))}"
        for table in document.tables[:_MOST_TABLES]
    ]


def lists_of(document: Document) -> list[str]:
    """The headings over entries that are not in a table."""
    own = (s for s in document.sections if s.level > 1 and s.entries and not s.tables)
    return list(dict.fromkeys(named(section.title) for section in own))[:_MOST_LISTS]


def example_note(store: Store) -> str:
    return store.note_path("short-topic-name")


def topic_files(store: Store, core: str) -> str:
    """How to start and link one. Empty for a layout that has none."""
    if not store.layout.note:
        return ""
    path = example_note(store)
    return f"a topic file such as {named(path)}, linked as {Topics(store, core).pointer(path)}"


def linked_notes(store: Store, document: Document) -> list[str]:
    targets = (store.resolver.resolve(document.path, k.kind, k.target) for k in document.links)
    files = (path for path in dict.fromkeys(targets) if path and path in store.parts)
    return [path for path in files if store.role(path) is Role.NOTE]


class Field(NamedTuple):
    meaning: str
    example: str | list[str]


def note_fields(store: Store) -> dict[str, Field]:
    """The frontmatter of a new note that takes understanding. memgit supplies the rest."""
    part = store.part_of(example_note(store))
    types = part.schema.values("type") if part else ()
    known = {
        "{topics}": Field("a list of two to four keywords", ["gauges", "polling"]),
        "{description}": Field("one line for the index", "The gauge feed bans parallel requests"),
    }
    if types:
        known["{type}"] = Field(f"one of {', '.join(types)}", types[0])
    forms = store.layout.note_fields.items()
    return {key.removeprefix("metadata."): known[form] for key, form in forms if form in known}
