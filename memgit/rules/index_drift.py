"""An index row that disagrees with its file, or repeats another row."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import chain, compress, repeat
from operator import attrgetter, is_not, or_

from memgit.rules.index import drop_row
from memgit.rules.records import says_several_things
from memgit.rules.rule import Context, Finding, Fix, Rule
from memgit.store.blocks import Entry, column_key
from memgit.store.document import cell_text
from memgit.store.edits import Edit
from memgit.store.file_metadata import Card
from memgit.store.layout import Index, Role
from memgit.store.links import loosely
from memgit.store.rows import (
    FILE_COLUMNS,
    MIRRORED,
    Row,
    all_rows,
    entry_of,
    index_rows,
)
from memgit.store.store import Store

DRIFT = Rule(
    "index-drift",
    "warning",
    finds="A row whose type, status or topics differ from its file's, a copied description that "
    "its file has just changed, a figure that a change replaces in a note and leaves in its row or "
    "description, a row that keeps words which a change takes out of its note's description, or a "
    "file listed twice.",
    why="The agent filters by the row and never opens the file that says otherwise. Two full "
    "rows with their own titles may lead to a note of over three entries, and are reported only "
    "until they are committed.",
    example="A row that says `active` for a file marked `needs-review`.",
    fix="Rewrites that part from the file; drops a repeated row that says nothing more. "
    "A cell that the change itself rewrote is left for its author.",
    keeps_warnings=True,
)
_WORDS_IN_A_FACT = 4
_WORDS_IN_A_TOPIC = 8


def _mirroring(store: Store) -> tuple[list[Row], list[tuple[Row, str, str]]]:
    """All rows, and each cell that is not spelt as its file's field: its key, and that field."""
    rows, cards, unlike = list(all_rows(store)), store.cards, list[tuple[Row, str, str]]()
    suspects: Iterable[Row] = rows
    if earlier := store.derived_earlier(_mirroring):  # a repair leaves most rows as they were
        (old_rows, old_unlike), changed = earlier
        again = changed.union(row.file for row, _, _ in old_unlike if row.file)
        is_new = chain(map(is_not, rows, old_rows), repeat(True))
        is_again = map(again.__contains__, map(attrgetter("file"), rows))
        suspects = compress(rows, map(or_, is_new, is_again))
    for row in filter(attrgetter("cells"), suspects):
        if row.sole and row.file in cards:
            fields = cards[row.file].fields
            for key, written in row.cells.items():
                actual = fields.get(key, written)
                if actual != written and (actual := actual.replace(",", ", ")) != written:
                    unlike.append((row, key, actual))
    return rows, unlike


@DRIFT.in_store
def _drifted_cells(context: Context) -> Iterator[Finding]:
    store = context.store
    for row, key, actual in store.derived(_mirroring)[1]:
        written = row.cells[key]
        if store.cards[row.file or ""].status == "deprecated":
            continue
        if _differs(written, actual, key == store.layout.fields.topics):
            message = f"The row gives {key} `{written}`; the file says `{actual}`. Update it."
            fix: Callable[[], Fix] | None = partial(_set_cell, store, row, key, actual)
            if _was_just_written(context, row, key):
                message, fix = message.replace("Update it.", "Update the file too."), None
            yield Finding(row.source, row.line, message, f"{row.target} {key}", fix)


def _was_just_written(context: Context, row: Row, key: str) -> bool:
    """Whether the change under check rewrote this cell, and not the field that it mirrors."""
    before, file = context.before, row.file or ""
    if before is None or file not in before.cards:
        return False
    earlier = before.derived(_mirrored_cells).get((row.source, file), row.cells)
    is_field_same = before.cards[file].fields.get(key) == context.store.cards[file].fields.get(key)
    return is_field_same and earlier.get(key) != row.cells[key]


def _mirrored_cells(store: Store) -> dict[tuple[str, str | None], dict[str, str]]:
    return {(row.source, row.file): row.cells for row in all_rows(store) if row.cells}


def _differs(written: str, actual: str, is_list: bool) -> bool:
    if is_list:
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
    for row in all_rows(store) if edited else ():
        if row.sole and row.file in edited and store.role(row.file) is Role.NOTE:
            from memgit.rules.new_row import description_of

            old, new = (description_of(each.document(row.file)) for each in (before, store))
            if old and new and old != new and (edit := reworded(store, row, old, new)):
                message = f"The row still gives the old description of {row.target}. Update it."
                fix = Fix(f"updated the description in the row for {row.target}", (edit,))
                yield Finding(row.source, row.line, message, f"{row.target} description", fix)


def reworded(store: Store, row: Row, old: str, new: str) -> Edit | None:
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
    files = list(map(attrgetter("file"), all_rows(store)))
    counts = Counter(files if len(set(files)) < len(files) else ())
    repeated = {file for file, count in counts.items() if count > 1}
    for row in all_rows(store) if repeated else ():
        if (
            row.file not in repeated
            or not row.sole
            or not row.file
            or store.parts.get(row.file) is None
        ):
            continue
        earlier = first.setdefault((row.source, row.file, row.group), row)
        if earlier is not row and _both_lead_with_link(store, earlier, row):
            message = f"{row.target} is already listed on line {earlier.line}. Keep one row."
            said = _own_words(entry_of(store, row)) in _own_words(entry_of(store, earlier))
            fix = partial(drop_row, store, row, "listed twice") if said else None
            meant = (row.source,) if _have_own_topics(store, earlier, row) else ()
            yield Finding(row.source, row.line, message, row.target, fix, only_in_change_to=meant)


def _have_own_topics(store: Store, *rows: Row) -> bool:
    """Whether two full rows, each under its own title, lead to a note of several things."""
    texts = [entry_of(store, row).text for row in rows]
    titles = {loosely(text.partition("](")[0]) for text in texts if "](" in text}
    is_full = all(len(text.partition("](")[2].split()) >= _WORDS_IN_A_TOPIC for text in texts)
    return len(titles) > 1 and is_full and says_several_things(store, rows[0].file or "")


def _own_words(entry: Entry) -> str:
    """A row without the cells that only repeat its file's frontmatter."""
    if not entry.table:
        return loosely(entry.text)
    mirrored = {entry.table.column(key) for key in MIRRORED}
    return loosely(" ".join(c.text for at, c in enumerate(entry.cells) if at not in mirrored))


def _both_lead_with_link(store: Store, *rows: Row) -> bool:
    """A fact that cites a file, or a link to one of its headings, is no second listing."""
    entries = [entry_of(store, row) for row in rows]
    return len({entry.text for entry in entries}) == 1 or all(map(_leads_with_link, entries))


def _leads_with_link(entry: Entry) -> bool:
    if ".md#" in entry.text:
        return False
    if not entry.table:
        return entry.text.lstrip("*").startswith("[")
    named = entry.cell(*FILE_COLUMNS) or entry.cells[0]
    links = [link for link in entry.links if link.kind != "code"]
    if links and len(named.text.partition("[")[0].split()) >= _WORDS_IN_A_FACT:
        return False
    return all(named.start <= link.start < named.end for link in links)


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
