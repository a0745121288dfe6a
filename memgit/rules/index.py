"""An index that disagrees with the files that it lists."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import chain, compress, repeat
from operator import attrgetter, is_not, or_

from memgit.rules.budget import MAKE_ROOM
from memgit.rules.left_out import (
    left_out_by_habit,
    linked_from_the_listed,
    named_by_instructions,
    unlike_the_listed,
)
from memgit.rules.links import former_target, renamed_target, repoint, stands_for_memory
from memgit.rules.records import is_record, is_signpost, says_several_things
from memgit.rules.rule import Context, Finding, Fix, Rule
from memgit.store.blocks import Entry, column_key
from memgit.store.budget import budget_of, size_in, usage
from memgit.store.document import cell_text
from memgit.store.edits import Edit
from memgit.store.file_metadata import Card
from memgit.store.layout import Index, Role
from memgit.store.links import loosely, stem_of
from memgit.store.rows import (
    FILE_COLUMNS,
    MIRRORED,
    Row,
    all_rows,
    entry_of,
    index_rows,
    lines_beside_rows,
    names_in_rows,
    unlisted,
)
from memgit.store.store import Store

DEAD = Rule(
    "index-dead-link",
    "error",
    finds="An index row for a file that is missing or deprecated.",
    why="The agent takes the row at its word. A row whose file vanished in an earlier commit may "
    "be a fact's last trace, so that one is left for a person.",
    example="- [Deploys](deploys.md) — after deploys.md was deleted",
    fix="Follows a rename or deletion made in the same commit; drops a deprecated file's row.",
    keeps_warnings=True,
)
ORPHAN = Rule(
    "index-orphan",
    "warning",
    finds="A live memory that no row reaches, directly or through a sub-index.",
    why="The agent finds memories through the index. Naming a file there by its stem or by a glob "
    "counts. Switch this rule off to keep an index partial.",
    details=[
        "A guide such as `SCHEMA.md`, named in capitals and with no `name` or `type`, needs no "
        "row.",
        "Nor does a subfolder of three files or more that the index has left out, or an Aeon "
        "store that keeps topics without an index.",
        "Nor, among typed memories, does a document without frontmatter that an instruction file "
        "names by its path.",
        "Some files are reported only until they are committed, unless you set this rule's level: "
        "one that `CLAUDE.md`, `AGENTS.md` or a file in `.claude` names by its path, one whose "
        "row was removed and that a listed file links, and among typed memories one with no "
        "`type`, or with one that neither the format nor a listed file has.",
        "So is a record, named after a day or a ticket, whose row was removed.",
    ],
    example="A new note, committed without its row.",
    fix="Adds the row, from the file's frontmatter, in the index's own style. It never puts "
    "back a row that someone removed, and adds none past a load limit.",
)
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
_ENTRIES_IN_A_PAGE = 5
_ROOM_FOR_ANY_ROW = {"lines": 5, "characters": 2000, "bytes": 4000}


@DEAD.in_store
def _dead_rows(context: Context) -> Iterator[Finding]:
    store = context.store
    deprecated = {path for path, status in store.census.statuses.items() if status == "deprecated"}
    for row in all_rows(store):
        if row.file is None and stands_for_memory(store, row):
            yield _missing(context, row)
        elif row.file in deprecated and row.sole:
            message = f"{row.target} is deprecated. Remove its row."
            fix = partial(_drop, store, row, "deprecated")
            yield Finding(row.source, row.line, message, row.target, fix)


@DEAD.in_change
def _rows_of_private_notes(context: Context) -> Iterator[Finding]:
    private = context.history.made_private
    for row in all_rows(context.store) if private else ():
        if row.file in private:
            message = (
                f"{row.target} is leaving git, but its row stays for every clone to read. "
                "If the row is private too, remove it."
            )
            yield Finding(row.source, row.line, message, row.target, severity="warning")


def _missing(context: Context, row: Row) -> Finding:
    store = context.store
    finding = Finding(row.source, row.line, "", row.target)
    moved = renamed_target(context, row.source, row.kind, row.target) if row.kind else None
    if row.kind and moved and store.role(moved) not in (Role.ARCHIVE, None):
        message = f"{row.target} is now {store.name(moved)}. Point the row there."
        fix = partial(repoint, store, row.source, row.kind, row.target, moved)
        return finding._replace(message=message, fix=fix)
    if former_target(context, row.source, row.kind, row.target):
        if not row.sole:
            message = (
                f"{row.target} is gone. This row also holds other links or items, so memgit "
                "leaves it. Take out this link, or the whole row."
            )
            return finding._replace(message=message)
        state = "archived" if moved and store.role(moved) else "no longer in the store"
        fix = partial(_drop, store, row, state if moved else "deleted")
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
        paths = [
            path
            for path in unlisted(store, index)
            if (store.cards[path].size or store.cards[path].problem)
            and not is_signpost(store, path)
        ]
        if paths and context.before:
            meant = left_out_by_habit(store, context.before, index, paths)
            paths = [p for p in paths if p not in meant or context.config.level(ORPHAN.name, p)]
        if paths:
            yield from _unreached(context, index, paths)


def _unreached(context: Context, index: Index, paths: list[str]) -> Iterator[Finding]:
    store = context.store
    dropped = just_pruned(context)
    pruned = {*context.history.pruned, *dropped}
    doubtful = unlike_the_listed(store, index, paths)
    # A document that the instructions send the agent to was left out of the index on purpose.
    guides = named_by_instructions(store, [p for p in doubtful if not store.cards[p].fields])
    paths = [p for p in paths if p not in guides or context.wants_doubts(ORPHAN.name, p)]
    if before := context.before:
        settled = [p for p in paths if before.snapshot.ids.get(p) == store.snapshot.ids[p]]
        doubtful |= named_by_instructions(store, [p for p in settled if p not in doubtful])
    doubtful |= linked_from_the_listed(store, index, pruned.intersection(paths))
    doubtful |= {p for p in pruned.intersection(paths) if _is_a_record(store, p)}
    doubtful -= dropped
    lines = lines_beside_rows(store, store.path(index.path))
    inert = names_in_rows(line for line in lines if "](" in line)
    where = f"in {index.path} " if store.path(index.path) in store.parts else ""
    is_full = partial(_has_no_room, context, index, _room_left(context, index))
    for path in paths:
        fix, remedy = None, "Add one."
        if loosely(stem_of(path)) in inert:
            remedy = "The line that names it is code, a comment or a broken link: mend that line."
        elif path in pruned:
            remedy = (
                "Its row was removed, and stays out. List it by hand, "
                f"or archive it: move it into {store.path(store.layout.archive or 'archive')}/."
            )
        elif path in context.history.untraced:
            remedy = "Add one, or run `git fetch --unshallow` to learn whether it was removed."
        elif store.cards[path].problem:
            pass
        elif is_full(path):
            remedy = f"The index has no room for one. {MAKE_ROOM}"
        else:
            fix = partial(_add_row, store, index, path)
        message = f"No row {where}leads here, so the agent may not find it. {remedy}"
        files = (path,) if path in doubtful else ()
        yield Finding(path, 1, message, fix=fix, cause=message, only_in_change_to=files)


def is_for_the_owner(context: Context, finding: Finding) -> bool:
    """Whether a new row would start a list that the store has so far done without."""
    store, before = context.store, context.before
    if finding.rule != ORPHAN.name or before is None:
        return False
    return any(
        _would_start_a_list(store, before, index, finding.path)
        for index in store.layout.indexes
        if store.parts.get(finding.path) in index.covers
    )


def _would_start_a_list(store: Store, before: Store, index: Index, note: str) -> bool:
    path = store.path(index.path)
    if path not in store.parts:  # It would leave out the files that are linked some other way.
        return path != store.always_loaded and any(before.census.of_parts(*index.covers))
    if index.columns or store.cards[note].has_frontmatter:
        return False
    # Among notes in prose, a row has neither a place nor a description to copy.
    has_links = any(row.kind != "code" for row in store.derived(index_rows).get(path, ()))
    return not has_links and len(store.outline(path).entries) >= _ENTRIES_IN_A_PAGE


def _is_a_record(store: Store, path: str) -> bool:
    return is_record(store.name(path), store.parts[path], store.cards[path].fields.get)


def just_pruned(context: Context) -> set[str]:
    """The unlisted memories that a row reached before the change under check."""
    before, pruned = context.before, set[str]()
    if before is None:
        return pruned
    old_paths = {new: old for old, new in context.history.renames.items()}
    for index in context.store.layout.indexes:
        live = {
            path: old
            for path in unlisted(context.store, index)
            if before.parts.get(old := old_paths.get(path, path)) in index.covers
            and not before.cards[old].is_retired
        }
        unreached = set(unlisted(before, index)) if live else set()
        pruned.update(path for path, old in live.items() if old not in unreached)
    return pruned


def _room_left(context: Context, index: Index) -> dict[str, int]:
    """What the index can still take of each load limit."""
    store = context.store
    path, budget = store.path(index.path), budget_of(store.layout, context.config)
    if path != store.always_loaded or not budget.hard:
        return {}
    return {each.unit: each.limit - each.used for each in usage(store.snapshot[path], budget)}


def _has_no_room(context: Context, index: Index, room: dict[str, int], path: str) -> bool:
    if any(left <= 0 for left in room.values()):
        return True
    if all(left >= _ROOM_FOR_ANY_ROW[unit] for unit, left in room.items()):
        return False
    row = b"".join(edit.data or b"" for edit in _add_row(context.store, index, path).edits)
    return any(size_in(unit, row) > left for unit, left in room.items())


def _add_row(store: Store, index: Index, path: str) -> Fix:
    from memgit.rules.new_row import add_row

    return add_row(store, index, path)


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
            fix = partial(_drop, store, row, "listed twice") if said else None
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
