"""The caller's own word, filed where the layout keeps such things."""

from __future__ import annotations

import textwrap
from collections.abc import Iterator
from typing import NamedTuple

from memgit.diff.units import Unit, units_of
from memgit.judge import disputed_clauses, relate, worth
from memgit.passes.apply.refusal import EditError
from memgit.passes.flush.candidates import LONGEST
from memgit.passes.flush.sectioning import HOMES, new_heading, section_for
from memgit.passes.mend.rivals import Rivals
from memgit.planning.answer import WriterEdit
from memgit.planning.notes import NoteWriter
from memgit.planning.plan import Plan
from memgit.store.document import Document
from memgit.store.layout import LIVE, Role
from memgit.store.store import Store
from memgit.text.index import CandidateIndex
from memgit.text.labels import labelled_lesson
from memgit.text.sentences import sentences
from memgit.text.words import signed_wording, signs

# An entry many times as long holds all of a text's words by chance.
_COMPARABLE = 3
_MOST_SIMILAR = 3
_LISTED_HOMES = ("lessons", "priorities", "findings", "milestones")


class Known(NamedTuple):
    """An entry of live memory."""

    path: str
    line: int
    text: str


class Standing(NamedTuple):
    recorded: list[Known]
    contradicted: list[Known]
    similar: list[Known]


def statement(text: str) -> str:
    """The text without a bullet or a `Remember:` label."""
    text = textwrap.dedent(text).strip()
    entries = Document("the text", f"\n{text}\n".encode(errors="replace")).entries
    text = entries[0].text if len(entries) == 1 and entries[0].is_prose else text
    return labelled_lesson(text) or text


def compare(stores: list[Store], text: str) -> Standing:
    index: CandidateIndex[Unit] = CandidateIndex()
    found = Standing([], [], [])
    for unit in (unit for store in stores for unit in _believed(store)):
        index.add(unit, unit.text[:LONGEST])
    for unit in index.candidates(text):
        known, old = Known(unit.path, unit.line, unit.text), unit.text[:LONGEST]
        verdict = relate(old, text)
        is_said = signed_wording(text) in map(signed_wording, (statement(old), *sentences(old)))
        if is_said or (verdict.kind == "same" and verdict.sure and signs(old) == signs(text)):
            found.recorded.append(known)
        elif verdict.kind == "update" or disputed_clauses(old, text):
            found.contradicted.append(known)
        elif verdict.kind == "same" and len(old) <= _COMPARABLE * len(text):
            found.similar.append(known)
    if found.recorded:
        return found
    return found._replace(similar=_closest(stores, text, found.contradicted) or found.similar)


def _closest(stores: list[Store], text: str, named: list[Known]) -> list[Known]:
    """One entry of each note, since a note is read whole."""
    notes = {path for store in stores for path in store.paths(Role.NOTE)}
    best: dict[tuple[str, int], Known] = {}
    ranked = (Known(p.path, p.entry.line, p.entry.text) for p in Rivals(stores).of_text(text))
    for known in (*named, *ranked):
        best.setdefault((known.path, 0 if known.path in notes else known.line), known)
    return [known for known in best.values() if known not in named][:_MOST_SIMILAR]


def _believed(store: Store) -> Iterator[Unit]:
    for document in store.documents(store.paths(*LIVE)):
        for unit in units_of(store, document.path):
            is_echo = unit.kind in ("field", "setting") or (unit.role is Role.INDEX and unit.links)
            if unit.live and not unit.is_structure and not is_echo:
                yield unit


def edit_for(plan: Plan, text: str) -> WriterEdit:
    """A line of the curated file, where there is one. Otherwise a note of its own."""
    store, layout = plan.store, plan.store.layout
    core = store.path(layout.always_loaded) if layout.always_loaded else ""
    if core and store.role(core) is Role.CORE and not layout.hand_kept:
        document, line = store.document(core), " ".join(text.split())
        if layout.separator:
            return WriterEdit(0, "add", core, f"- {line}")
        home = HOMES.get(worth(line).kind, "lessons")
        home = home if home in _LISTED_HOMES else "lessons"
        section = section_for(document, home)
        if section is None or section.tables:
            home, section = "lessons", section_for(document, "lessons")
        title = section.title if section else new_heading(document, home)
        return WriterEdit(0, "add", core, f"- {line}", section=title)
    if not layout.note:
        raise EditError(
            f"{layout.title} stores have no place for a new note. Name a file, with `memgit apply`"
        )
    return WriterEdit(0, "write", NoteWriter(store, plan.today).draft([text]).path, text)
