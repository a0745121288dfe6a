"""An index row for a file that is missing or deprecated."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from memgit.rules.links import former_target, renamed_target, repoint, stands_for_memory
from memgit.rules.rule import Context, Finding, Fix, Rule
from memgit.store.layout import Role
from memgit.store.rows import (
    Row,
    all_rows,
    entry_of,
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


@DEAD.in_store
def _dead_rows(context: Context) -> Iterator[Finding]:
    store = context.store
    deprecated = {path for path, status in store.census.statuses.items() if status == "deprecated"}
    for row in all_rows(store):
        if row.file is None and stands_for_memory(store, row):
            yield _missing(context, row)
        elif row.file in deprecated and row.sole:
            message = f"{row.target} is deprecated. Remove its row."
            fix = partial(drop_row, store, row, "deprecated")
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
        fix = partial(drop_row, store, row, state if moved else "deleted")
        return finding._replace(message=f"{row.target} is gone. Remove its row.", fix=fix)
    remedy = "Add the file (`git add` it if it is new), correct the link, or remove the row."
    return finding._replace(message=f"{row.target} does not exist. {remedy}", cause=row.source)


def drop_row(store: Store, row: Row, state: str) -> Fix:
    edit = store.document(row.source).remove(entry_of(store, row))
    return Fix(f"dropped the row for {row.target}, which is {state}", (edit,), "removed")
