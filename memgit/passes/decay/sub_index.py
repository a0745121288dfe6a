"""Moving whole rows from an index to its sub-index."""

from __future__ import annotations

from collections.abc import Sequence

from memgit.passes.decay.destinations import header_of, heading_of
from memgit.passes.decay.steps import Destination, Step
from memgit.passes.decay.writing import carry_out
from memgit.planning.plan import Plan
from memgit.store.blocks import Entry
from memgit.store.document import Document
from memgit.store.edits import Edit
from memgit.store.store import Store

_NAME = "older-memories"
_TITLE = "Older memories"
_ABOUT = "Earlier rows of the index, moved out to keep it within its load limit"
_EARLY_LINES = 150
_POINTER = f"[{_TITLE}]({_NAME}.md) — rows moved out to keep this index within its load limit"


def sub_index_path(store: Store) -> str:
    return store.path(f"{_NAME}.md")


def sub_index_shelf(store: Store, index: Document, row: Entry) -> Destination:
    """A row keeps its heading, which may be all that says what it is about."""
    heading = heading_of(row.section) if row.section.level > 1 else _TITLE
    return Destination(sub_index_path(store), heading, header_of(index, row.table))


def overhead(index: Document, row: Entry) -> bytes:
    """What the index gains when its first row leaves: the link, and above a table a blank line."""
    if f"{_NAME}.md" in index.text:
        return b""
    return index.encode(f"- {_POINTER}\n\n" if row.table else f"{row.marker}{_POINTER}\n")


def write_rows(plan: Plan, index: Document, steps: Sequence[Step]) -> None:
    path = sub_index_path(plan.store)
    if path not in plan.store.parts:
        front = f"---\nname: {_NAME}\ndescription: {_ABOUT}\ntype: reference\n---\n\n# {_TITLE}\n"
        edit = Edit.create(path, index.encode(front))
        plan.keep_books("added", "started a sub-index", edit)
    carry_out(plan, index, steps, set_apart=False)
    index = plan.store.document(index.path)
    if f"{_NAME}.md" not in index.text:
        _link(plan, index, steps[0].start)


def _top(index: Document) -> int:
    return index.tables[0].start if index.tables else index.sections[-1].body


def _link(plan: Plan, index: Document, near: int) -> None:
    """The link stands where rows left, well inside the part that is loaded."""
    items = [entry for entry in index.entries if entry.kind == "item"]
    model = next((item for item in reversed(items) if item.start <= near), None)
    model = model or next((item for item in items if item.line < _EARLY_LINES), None)
    marker = model.marker if model else "- "
    row = f"{marker}{_POINTER}"
    edit = index.insert(model.start, row) if model else index.insert(_top(index), f"{row}\n\n")
    plan.keep_books("added", "linked the sub-index", edit)
