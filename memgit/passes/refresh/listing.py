"""The index after a refresh: it lists the summaries and archives, and is dated."""

from __future__ import annotations

import re
from datetime import date

from memgit.passes.refresh.pointers import ARCHIVED_NOTE
from memgit.planning.plan import Plan
from memgit.rules.new_row import add_row
from memgit.store.categories import categories
from memgit.store.document import Document
from memgit.store.edits import Change, Edit
from memgit.store.layout import Index, Role
from memgit.store.rows import entry_of, index_rows
from memgit.text.dates import known_date

_PLACEHOLDER = r"(?i)[*_]{0,2}\(?(?:empty|none|no \w+ yet)\b[^|]{0,60}"


def dated(document: Document, key: str, today: date) -> tuple[Edit, ...]:
    """Set a frontmatter date, and keep the note that may follow it."""
    front = document.frontmatter
    node = front.node(key)
    if not front.present or not (node or front.root):
        return ()
    old = node and re.match(
        r"[\"']?([\dY]{4}-[\dM]{2}-[\dD]{2})", front.source[node.start : node.end]
    )
    if node and old:
        return (front.replace(node.start + old.start(1), node.start + old.end(1), str(today)),)
    return (front.set(key, today),)


def _listed_under_heading(plan: Plan, document: Document, path: str) -> Edit | None:
    """The entry for a file, where the index has a section of its own for the file's folder."""
    name = plan.store.name(path)
    folder = name.partition("/")[0]
    section = document.section(folder, f"{folder}s")
    if not section or section.tables:
        return None
    for entry in section.entries:
        if re.fullmatch(_PLACEHOLDER, entry.text):
            return document.rewrite(entry, f"`{name}`" if entry.kind == "item" else f"- `{name}`")
    return document.add_items(section, [f"`{name}`"])


def _list(plan: Plan, index: Index, path: str) -> None:
    store = plan.store
    document = store.document(store.path(index.path))
    name = store.name(path)
    mentions = (entry for entry in document.entries if name.rpartition("/")[2] in entry.raw)
    if any(not re.search(ARCHIVED_NOTE, entry.raw) for entry in mentions):
        return
    edit = _listed_under_heading(plan, document, path)
    edits = (edit,) if edit else add_row(store, index, path).edits
    plan.apply(Change("added", document.path, edits, f"listed {name}", after=name, derived=True))


def _stale_cells(plan: Plan, document: Document, written: list[str]) -> list[Edit]:
    """A category that is no longer empty, and the date in the row of a rewritten summary."""
    store, edits = plan.store, []
    folders = {store.name(path).partition("/")[0] for path in written}
    for category in store.derived(categories).values():
        cell = category.row.cell("Path") if category.row and category.name in folders else None
        if cell and re.fullmatch(_PLACEHOLDER, cell.text):
            edits.append(document.replace(cell.start, cell.end, f"`{category.name}/`"))
    for row in store.derived(index_rows).get(document.path, ()):
        cell = entry_of(store, row).cell("Last updated", "Updated") if row.file in written else None
        if cell and known_date(cell.text[:10]):
            edits.append(document.replace(cell.start, cell.start + 10, str(plan.today)))
    return edits


def update_index(plan: Plan) -> None:
    """Does nothing unless the plan changes something."""
    changed = plan.files
    if not changed:
        return
    index = plan.store.layout.indexes[0]
    path = plan.store.path(index.path)
    written = [
        one
        for one, data in changed.items()
        if data is not None and plan.store.role(one) in (Role.SUMMARY, Role.ARCHIVE)
    ]
    private = plan.store.private
    for one in written:
        if private and one.startswith(f"{private.archive}/"):
            continue  # other clones lack it
        _list(plan, index, one)
    document = plan.store.document(path)
    edits = _stale_cells(plan, document, written)
    edits += dated(document, index.stamp, plan.today) if index.stamp else ()
    edits = [edit for edit in edits if edit.data != document.data[edit.start : edit.end]]
    plan.keep_books("updated", "dated the index", *edits)
