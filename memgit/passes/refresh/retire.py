"""Durable entries that carry a marker go to the archive. Nothing else durable ever does."""

from __future__ import annotations

import re
from collections.abc import Iterator

from memgit.passes.refresh import pointers
from memgit.passes.refresh.archiving import Leaving, archived, was_restored
from memgit.passes.refresh.holds import is_held
from memgit.planning.plan import Plan
from memgit.planning.questions import Question
from memgit.store.archive import Original
from memgit.store.categories import Category
from memgit.store.decisions import file_id, key_of, leading_id
from memgit.store.document import Document
from memgit.store.edits import Edit
from memgit.store.layout import Role
from memgit.store.markers import Marked, marked, may_hold_marker


def _original(name: str, document: Document, entry: Marked) -> Original:
    if entry.whole_file:
        return Original(name, document.data)
    following = re.compile(rb"\S[^\r\n]{0,200}").search(document.data, entry.end)
    before = following[0].decode(errors="ignore") if following else ""
    return Original(name, document.data[entry.start : entry.end], entry.line, before)


def _is_confirmed(plan: Plan, original: Original, entry: Marked) -> bool:
    answer = plan.ask(
        Question(
            "retire",
            f"{original.path}\0{entry.title}\0{entry.marker}",
            f"{original.path}:{entry.line}: does `{entry.marker}` cover all of this? A marker "
            "right under its heading, for the whole entry, needs no question.",
            ("archive", "keep"),
            "keep",
            sides=(("would be archived", original.data.decode().strip()),),
        )
    )
    return bool(answer and answer.option == "archive")


def _marked_entries(plan: Plan, category: Category) -> Iterator[tuple[Document, Marked, Leaving]]:
    store = plan.store
    notes = [path for path in category.files if store.role(path) is Role.NOTE]
    store.snapshot.prefetch(notes)
    for document in store.documents(p for p in notes if may_hold_marker(store.snapshot[p])):
        taken = 0
        for entry in marked(document):
            original = _original(store.name(document.path), document, entry)
            if entry.start < taken or was_restored(plan, original):
                continue
            if is_held(plan, document.path, original.data.decode()):
                continue
            if entry.sure or _is_confirmed(plan, original, entry):
                taken = entry.end
                removal = Edit(
                    document.path, entry.start, entry.end, None if entry.whole_file else b""
                )
                why = f'"{entry.title[:60]}" is marked {entry.marker.lstrip("> ")[:60]}'
                yield document, entry, Leaving(original, removal, why)


def retire(plan: Plan, category: Category) -> None:
    before, found = plan.store, list(_marked_entries(plan, category))
    changes = archived(plan, category.name, [leaving for *_, leaving in found])
    moved, decisions = {}, {}
    for (document, entry, _), change in zip(found, changes, strict=True):
        path, archive = document.path, change.edits[-1].path
        moved[path if entry.whole_file else f"{path}#{pointers.anchor(entry.title)}"] = archive
        named = file_id(document) if entry.whole_file else (leading_id(entry.title) or [None])[0]
        if named:
            status = re.findall("superseded|retracted|obsolete", entry.marker.lower())[0]
            decisions[key_of(named)] = (archive, status)
    plan.apply(*changes)
    pointers.follow(plan, before, moved)
    pointers.note_in_registries(plan, decisions)
