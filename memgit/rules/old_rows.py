"""A row in its author's own words, left as it was by a change to its note's description."""

from collections.abc import Iterator

from memgit.rules.index_drift import DRIFT, reworded
from memgit.rules.rule import Context, Finding
from memgit.store.document import Document
from memgit.store.layout import Role
from memgit.store.rows import Row, all_rows, entry_of
from memgit.store.store import Store

_FEWEST_WORDS = 2


@DRIFT.in_change
def _left_as_it_was(context: Context) -> Iterator[Finding]:
    store, before = context.store, context.before
    assert before is not None
    changed = store.snapshot.changed_since(before.snapshot) & before.parts.keys()
    notes = (p for p in sorted(changed) if p in store.parts and store.role(p) is Role.NOTE)
    olds = {
        old.path: old
        for note in store.documents(notes)
        for old in before.documents([note.path])
        if _description(old) != _description(note)
    }
    if not olds:
        return
    from memgit.rules.new_row import description_of

    had = {(row.file, entry_of(before, row).text) for row in rows_of(before) if row.file in olds}
    for row in rows_of(store):
        old = olds.get(row.file or "")
        is_left = old and (row.file, entry_of(store, row).text) in had
        if old and is_left and not reworded(store, row, description_of(old), ""):  # else a copy
            yield from outdated_row(store, row, old)


def rows_of(store: Store) -> Iterator[Row]:
    return (row for row in all_rows(store) if row.sole and row.file in store.parts)


def outdated_row(store: Store, row: Row, old: Document) -> Iterator[Finding]:
    """If it has words that the description has lost since `old`, and they matter.

    Most descriptions only grow, or are put otherwise. So one of those words must have left the
    whole note, or they must be half of the row.
    """
    from memgit.text.words import terms

    note, entry = store.document(old.path), entry_of(store, row)
    was, now = _description(old), _description(note)
    if not (was and now) or store.cards[note.path].is_retired:
        return
    said = set(terms(entry.text.replace(row.target, "")))
    lost = said.intersection(terms(was)).difference(terms(now))
    if len(lost) >= _FEWEST_WORDS and (2 * len(lost) >= len(said) or lost - set(terms(note.text))):
        message = (
            f"The description of {row.target} has changed, but its row has not. "
            "Check whether the row still holds."
        )
        yield Finding(row.source, row.line, message, f"{row.target} words", severity="warning")


def _description(note: Document) -> str:
    return note.frontmatter.get("description") or ""
