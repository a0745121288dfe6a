"""Bringing originals back from an archive, which keeps its copy."""

from __future__ import annotations

import re
from collections.abc import Sequence

from memgit.errors import RefusedError
from memgit.passes.refresh.archiving import all_records
from memgit.passes.refresh.listing import update_index
from memgit.passes.refresh.pointers import ARCHIVED_NOTE
from memgit.planning.plan import Plan
from memgit.store import decisions
from memgit.store.archive import Original, Record
from memgit.store.categories import index_of
from memgit.store.edits import Change, Edit
from memgit.store.layout import Role, join
from memgit.store.store import Store


def is_named(path: str, names: Sequence[str]) -> bool:
    return any(f"/{name.strip('/')}/" in f"/{path}/" for name in names)


def matching(store: Store, names: Sequence[str]) -> list[tuple[str, Record]]:
    """The records in a named archive, or of a named original or folder; all without names."""
    return [
        (archive, record)
        for archive, record in store.derived(all_records)
        if not names
        or is_named(join(store.root, record.original.path), names)
        or is_named(archive, names)
    ]


def _place(data: bytes, original: Original) -> int:
    """Before the line that followed the part, nearest to where it stood; else at the end."""
    if not original.before:
        return len(data)
    found = list(re.finditer(rb"(?m)^[ \t]*" + re.escape(original.before.encode()), data))
    if not found:
        return len(data)
    start = min(found, key=lambda at: abs(data.count(b"\n", 0, at.start()) - original.line)).start()
    # A list item leaves the blank lines after it behind.
    while not original.data.endswith((b"\n\n", b"\n\r\n")) and (
        blank := re.search(rb"\n(\r?\n)\Z", data[max(0, start - 3) : start])
    ):
        start -= len(blank[1])
    return start


def sound(archive: str, record: Record) -> Original:
    """The record's original, if it is exactly what was archived."""
    original = record.original
    if record.fault:
        raise RefusedError(
            f"{archive}:{record.line}: {original.path or 'a record'} {record.fault}. "
            f"`git log -p -- {archive}` shows the archive as it was."
        )
    return original


def _change(plan: Plan, archive: str, record: Record) -> Change | None:
    store, original = plan.store, sound(archive, record)
    path = join(store.root, original.path)
    if not store.may_write(path):
        raise RefusedError(f"{archive}:{record.line}: {original.path} is not a file of this store.")
    now, data = store.snapshot.get(path), original.data
    if now is not None and data.replace(b"\r", b"").strip() in now.replace(b"\r", b""):
        return None
    if now is not None and not original.line:
        plan.notes.append(f"{original.path} exists with other text, and stays. Use --print.")
        return None
    now = now or b""
    start = _place(now, original)
    if start > 0 and now[start - 1 : start] != b"\n":
        data = b"\n" + data
    if start < len(now) and not data.endswith(b"\n"):
        data += b"\n"
    return Change(
        "added",
        path,
        (Edit(path, start, start, data),),
        f"restored from {store.name(archive)}",
        source=f"{archive}:{record.line}",
        derived=True,
    )


def restore(plan: Plan, names: Sequence[str]) -> None:
    """Restore whole files, the latest of each, then parts, the last to leave first."""
    found = matching(plan.store, names)
    whole = {one[1].original.path: one for one in found if not one[1].original.line}
    plan.apply(*filter(None, [_change(plan, *one) for one in whole.values()]))
    for archive, record in reversed(found):
        if record.original.line:
            plan.apply(*filter(None, [_change(plan, archive, record)]))
    if plan.changes and index_of(plan.store):
        _unmark_rows(plan)
        update_index(plan)


def _unmark_rows(plan: Plan) -> None:
    store = plan.store
    back = {one.key for one in store.derived(decisions.mentions) if one.form != "row"}
    back -= {one.key for one in plan.base.derived(decisions.mentions) if one.form != "row"}
    for document in store.documents(store.paths(Role.INDEX, Role.SUMMARY) if back else ()):
        edits = tuple(
            Edit(document.path, entry.start + note.start(), entry.start + note.end(), b"")
            for entry in document.entries
            if (named := decisions.leading_id(entry.text)) and decisions.key_of(named[0]) in back
            for note in re.finditer(ARCHIVED_NOTE.encode(), entry.raw.encode())
        )
        plan.keep_books("updated", "no longer archived", *edits)
