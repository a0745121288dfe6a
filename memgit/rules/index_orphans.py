"""A memory that no index row reaches."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from memgit.rules.budget import MAKE_ROOM
from memgit.rules.left_out import (
    left_out_by_habit,
    linked_from_the_listed,
    named_by_instructions,
    unlike_the_listed,
)
from memgit.rules.records import is_record, is_signpost
from memgit.rules.rule import Context, Finding, Fix, Rule
from memgit.store.budget import budget_of, size_in, usage
from memgit.store.layout import Index
from memgit.store.links import loosely, stem_of
from memgit.store.rows import (
    index_rows,
    lines_beside_rows,
    names_in_rows,
    unlisted,
)
from memgit.store.store import Store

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
_ENTRIES_IN_A_PAGE = 5
_ROOM_FOR_ANY_ROW = {"lines": 5, "characters": 2000, "bytes": 4000}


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
