"""Writing a trimmed index: the rest of a row goes to its file, a moved row to the sub-index."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from memgit.passes.decay.destinations import header_of, heading_of, make_room
from memgit.passes.decay.steps import Shelf, Step
from memgit.passes.decay.writing import bare, line_edits, shelve
from memgit.passes.plan import Plan
from memgit.store.blocks import Entry
from memgit.store.document import Document
from memgit.store.edits import Change, Edit
from memgit.store.links import spell_link
from memgit.store.store import Store

_NAME = "older-memories"
_TITLE = "Older memories"
_ABOUT = "Earlier rows of the index, moved out to keep it within its load limit"
_EARLY_LINES = 150
_FROM_INDEX = "From the index:"
POINTER_SIZE = len(_NAME + _TITLE + _ABOUT) + 20


def sub_index_path(store: Store) -> str:
    return store.path(f"{_NAME}.md")


def sub_index_shelf(store: Store, index: Document, row: Entry) -> Shelf:
    """A row keeps its heading, which may be all that says what it is about."""
    heading = heading_of(row.section) if row.section.level > 1 else _TITLE
    return Shelf(sub_index_path(store), heading, header_of(index, row.table))


def write_rows(plan: Plan, index: Document, steps: Mapping[Step, str | None]) -> None:
    """Each step comes with the memory that its row stands for."""
    moves = any(not step.after for step in steps)
    path = sub_index_path(plan.store)
    if moves and path not in plan.store.parts:
        front = f"---\nname: {_NAME}\ndescription: {_ABOUT}\ntype: reference\n---\n\n# {_TITLE}\n"
        edit = Edit.create(path, index.encode(front))
        plan.apply(Change("added", path, (edit,), "started a sub-index", derived=True))
    places = make_room(plan, (step.shelf for step in steps if step.shelf), index.newline)
    sub_index, changes = plan.store.document(path), []
    for (step, note), edit in zip(steps.items(), line_edits(index, list(steps)), strict=True):
        if step.shelf:
            kept: Sequence[Edit] = (shelve(sub_index, places[step.shelf], step, is_first=False),)
        else:
            kept = _into_note(plan.store.document(note), step) if note else ()
        texts = bare(step.raw), bare(step.after), f"{index.path}:{step.line}"
        changes.append(
            Change(step.action, index.path, (edit, *kept), step.reason, *texts, stamps=_FROM_INDEX)
        )
    plan.apply(*changes)
    index = plan.store.document(index.path)
    if moves and f"{_NAME}.md" not in index.text:
        _link(plan, index, path, min(step.start for step in steps if not step.after))


def _into_note(note: Document, step: Step) -> Sequence[Edit]:
    hook = bare(step.raw).partition(".md)")[2].lstrip("*_ —–:：-") or bare(step.raw)
    return () if hook in " ".join(note.text.split()) else (note.append(f"{_FROM_INDEX} {hook}"),)


def _top(index: Document) -> int:
    return index.tables[0].start if index.tables else index.sections[-1].body


def _link(plan: Plan, index: Document, path: str, near: int) -> None:
    """The link stands where rows left, well inside the part that is loaded."""
    items = [entry for entry in index.entries if entry.kind == "item"]
    model = next((item for item in reversed(items) if item.start <= near), None)
    model = model or next((item for item in items if item.line < _EARLY_LINES), None)
    marker = model.marker if model else "- "
    row = f"{marker}{spell_link('markdown', index.path, path, _TITLE)} — {_ABOUT.lower()}"
    edit = index.insert(model.start, row) if model else index.insert(_top(index), f"{row}\n\n")
    plan.apply(Change("added", index.path, (edit,), "linked the sub-index", derived=True))
