"""An index that disagrees with the files that it lists."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from functools import partial
from itertools import chain
from operator import attrgetter

from memgit.rules.links import former_target, renamed_target, repoint, stands_for_memory
from memgit.rules.rule import Context, Finding, Fix, Rule
from memgit.store.blocks import column_key
from memgit.store.document import cell_text
from memgit.store.edits import Edit
from memgit.store.file_metadata import Card
from memgit.store.layout import Index, Role
from memgit.store.links import loosely
from memgit.store.rows import Row, entry_of, index_rows, unlisted
from memgit.store.store import Store

DEAD = Rule(
    "index-dead-link",
    "error",
    finds="An index row for a file that is missing or deprecated.",
    why="The agent takes the row at its word. A row whose file vanished in an earlier commit may "
    "be a fact's last trace, so that one is left for a person.",
    example="- [Deploys](deploys.md) — after deploys.md was deleted",
    fix="Follows a rename or deletion made in the same commit; drops a deprecated file's row.",
)
ORPHAN = Rule(
    "index-orphan",
    "warning",
    finds="A live memory that no row reaches, directly or through a sub-index.",
    why="The agent finds memories through the index. Naming a file there by its stem or by a glob "
    "counts. To keep an index partial on purpose, switch this rule off.",
    example="A new note, committed without its row.",
    fix="Adds the row, from the file's frontmatter, in the index's own style.",
)
DRIFT = Rule(
    "index-drift",
    "warning",
    finds="A row whose type, status or topics differ from its file's, a copied description that "
    "its file has just changed, or a file listed twice.",
    why="The agent filters by the row and never opens the file that says otherwise.",
    example="A row that says `active` for a file marked `needs-review`.",
    fix="Rewrites that part from the file; drops a repeated row that says nothing more.",
)


def _rows(store: Store) -> Iterator[Row]:
    return chain.from_iterable(store.derived(index_rows).values())


@DEAD.in_store
def _dead_rows(context: Context) -> Iterator[Finding]:
    store = context.store
    cards = store.cards.items()
    deprecated = {p for p, card in cards if "status" in card.fields and card.status == "deprecated"}
    for row in _rows(store):
        if row.file is None and stands_for_memory(store, row):
            yield _missing(context, row)
        elif row.sole and row.file in deprecated:
            message = f"{row.target} is deprecated. Remove its row."
            fix = partial(_drop, store, row, "deprecated")
            yield Finding(row.source, row.line, message, row.target, fix)


def _missing(context: Context, row: Row) -> Finding:
    store = context.store
    finding = Finding(row.source, row.line, "", row.target)
    moved = renamed_target(context, row.source, row.kind, row.target) if row.kind else None
    if row.kind and moved and store.role(moved) not in (Role.ARCHIVE, None):
        message = f"{row.target} is now {store.name(moved)}. Point the row there."
        fix = partial(repoint, store, row.source, row.kind, row.target, moved)
        return finding._replace(message=message, fix=fix)
    if row.sole and former_target(context, row.source, row.kind, row.target):
        fix = partial(_drop, store, row, "archived" if moved else "deleted")
        return finding._replace(message=f"{row.target} is gone. Remove its row.", fix=fix)
    remedy = "Add the file (`git add` it if it is new), correct the link, or remove the row."
    return finding._replace(message=f"{row.target} does not exist. {remedy}", cause=row.source)


def _drop(store: Store, row: Row, state: str) -> Fix:
    edit = store.document(row.source).remove(entry_of(store, row))
    return Fix(f"dropped the row for {row.target}, which is {state}", (edit,), "removed")


@ORPHAN.in_store
def _orphans(context: Context) -> Iterator[Finding]:
    store = context.store
    for index in store.layout.indexes:
        listing = store.cards.get(store.path(index.path))
        if listing.problem if listing else index.starter is None:
            continue
        for path in unlisted(store, index):
            fix = None if store.cards[path].problem else partial(_add_row, store, index, path)
            message = f"No row in {index.path} leads here, so the agent will not find it. Add one."
            yield Finding(path, 1, message, fix=fix)


def _add_row(store: Store, index: Index, path: str) -> Fix:
    from memgit.rules.new_row import add_row

    return add_row(store, index, path)


@DRIFT.in_store
def _drifted_cells(context: Context) -> Iterator[Finding]:
    store = context.store
    cards = store.cards
    for row in _rows(store):
        card = cards.get(row.file) if row.cells and row.sole and row.file else None
        if card is None or card.status == "deprecated":
            continue
        for key, written in row.cells.items():
            actual = card.fields.get(key, written).replace(",", ", ")
            if written != actual and _differs(key, written, actual):
                message = f"The row gives {key} `{written}`; the file says `{actual}`. Update it."
                fix = partial(_set_cell, store, row, key, actual)
                yield Finding(row.source, row.line, message, f"{row.target} {key}", fix)


def _differs(key: str, written: str, actual: str) -> bool:
    if key == "topics":
        return set(map(column_key, written.split(","))) != set(map(column_key, actual.split(",")))
    # A cell may say more, as in `superseded by DEC-9`, or use the singular.
    return not column_key(written).startswith(column_key(actual).removesuffix("s"))


@DRIFT.in_change
def _outdated_descriptions(context: Context) -> Iterator[Finding]:
    """A row in its author's own words may say anything, but a copy must follow its original."""
    store, before = context.store, context.before
    if before is None:
        return
    changed = (
        store.snapshot.changed_since(before.snapshot) & store.parts.keys() & before.parts.keys()
    )
    edited = {
        path for path in changed if not (store.cards[path].problem or before.cards[path].problem)
    }
    for row in _rows(store) if edited else ():
        if row.sole and row.file in edited and store.role(row.file) is Role.NOTE:
            from memgit.rules.new_row import description_of

            old, new = (description_of(each.document(row.file)) for each in (before, store))
            if old and new and old != new and (edit := _reworded(store, row, old, new)):
                message = f"The row still gives the old description of {row.target}. Update it."
                fix = Fix(f"updated the description in the row for {row.target}", (edit,))
                yield Finding(row.source, row.line, message, f"{row.target} description", fix)


def _reworded(store: Store, row: Row, old: str, new: str) -> Edit | None:
    entry, document = entry_of(store, row), store.document(row.source)
    if entry.table:
        cell = next((cell for cell in entry.cells if cell.text == cell_text(old)), None)
        return cell and document.replace(cell.start, cell.end, cell_text(new))
    line = entry.raw.rstrip()
    lead = line.removesuffix(old)
    if lead == line or not re.search(r"[)\]*] ?(?:[—–:：]|--?) ?$", lead):
        return None
    return document.replace(entry.start + len(lead.encode()), entry.start + len(line.encode()), new)


def _set_cell(store: Store, row: Row, key: str, value: str) -> Fix:
    cell = entry_of(store, row).cell(key)
    document = store.document(row.source)
    edits = (document.replace(cell.start, cell.end, cell_text(value)),) if cell else ()
    return Fix(f"set the {key} in the row for {row.target} to {value}", edits)


@DRIFT.in_store
def _repeated_rows(context: Context) -> Iterator[Finding]:
    store = context.store
    first: dict[tuple[str, str, int], Row] = {}
    files = Counter(map(attrgetter("file"), _rows(store)))
    repeated = {file for file, count in files.items() if count > 1}
    for row in _rows(store) if repeated else ():
        if (
            row.file not in repeated
            or not row.sole
            or not row.file
            or store.parts.get(row.file) is None
        ):
            continue
        earlier = first.setdefault((row.source, row.file, row.group), row)
        if earlier is not row and (row.group or _both_lead_with_link(store, earlier, row)):
            message = f"{row.target} is already listed on line {earlier.line}. Keep one row."
            said = loosely(entry_of(store, row).text) in loosely(entry_of(store, earlier).text)
            fix = partial(_drop, store, row, "listed twice") if said or row.cells else None
            yield Finding(row.source, row.line, message, row.target, fix)


def _both_lead_with_link(store: Store, *rows: Row) -> bool:
    """A fact that cites a file, or a link to one of its headings, is no second listing."""
    texts = {entry_of(store, row).text for row in rows}
    return len(texts) == 1 or all(t.lstrip("*").startswith("[") and ".md#" not in t for t in texts)


@DRIFT.in_store
def _misplaced_rows(context: Context) -> Iterator[Finding]:
    store = context.store
    for index in store.layout.indexes:
        rows = store.derived(index_rows).get(store.path(index.path), ()) if index.closed else ()
        for row in rows:
            card = store.cards.get(row.file or "")
            if card and (heading := _rightful_heading(index, row, card)):
                message = f"{row.target} is {card.status}. Move its row under {heading}."
                yield Finding(row.source, row.line, message, f"{row.target} place")


def _rightful_heading(index: Index, row: Row, card: Card) -> str | None:
    if not index.closed or "status" not in card.fields:
        return None
    headings = (index.section, index.closed[0])
    right, wrong = headings[::-1] if card.status in index.closed[1] else headings
    return right if column_key(row.section) == column_key(wrong) else None
