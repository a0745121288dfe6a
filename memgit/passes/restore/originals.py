"""Bringing originals back from an archive, which keeps its copy."""

from __future__ import annotations

import re
from collections.abc import Collection, Sequence

from memgit.errors import RefusedError
from memgit.passes.apply.archiving import cleansed
from memgit.passes.apply.rows import name_outdated
from memgit.passes.refresh.archiving import all_records
from memgit.passes.refresh.listing import update_index
from memgit.passes.refresh.pointers import ARCHIVED_NOTE
from memgit.passes.restore.versions import Span, present, wordings_of
from memgit.planning.audit import Item, write_note
from memgit.planning.plan import Plan
from memgit.planning.repair import settle
from memgit.store import decisions
from memgit.store.archive import Original, Record, Wording
from memgit.store.blocks import split_cells
from memgit.store.categories import index_of
from memgit.store.document import Document
from memgit.store.edits import Change, Edit, apply_edits
from memgit.store.layout import Role, join
from memgit.store.rows import all_rows, entry_of
from memgit.store.store import Store

_DESTINATION = rb"\]\([^)]*\)|(?<=\[\[)[^\]|]*\|"


def is_named(path: str, names: Sequence[str]) -> bool:
    return any(f"/{name.strip('/')}/" in f"/{path}/" for name in names)


def matching(store: Store, names: Sequence[str]) -> list[tuple[str, Record]]:
    """The records in a named archive, or of a named original or folder; all without names."""
    return [
        (archive, record)
        for archive, record in store.derived(all_records)
        if not names or any(_is_meant(store, archive, record, name) for name in names)
    ]


def _is_meant(store: Store, archive: str, record: Record, name: str) -> bool:
    """By its place, its archive's, or both as they are listed: `PATH:LINE in ARCHIVE:LINE — …`."""
    path = join(store.root, record.original.path)
    places = path, f"{path}:{record.original.line}"
    homes = archive, f"{archive}:{record.line}"
    place, _, home = name.partition(f" in {store.name(archive)}")
    if place != name and home.partition(" — ")[0] in ("", f":{record.line}"):
        return any(is_named(each, [place]) for each in places)
    return any(is_named(each, [name]) for each in (*places, *homes))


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


def _bring_back(
    plan: Plan, archive: str, record: Record, wordings: Collection[Wording] = ()
) -> Change | None:
    store, original = plan.store, sound(archive, record)
    path = join(store.root, original.path)
    if not store.may_write(path):
        raise RefusedError(f"{archive}:{record.line}: {original.path} is not a file of this store.")
    now, data = store.snapshot.get(path), original.data
    reason, source = f"restored from {store.name(archive)}", f"{archive}:{record.line}"
    document = store.readable(path) if now else None
    if document and (span := present(document, original, wordings)):
        if Wording.of(document.data[slice(*span)]) == Wording.of(data):
            return None
        edit = _in_place_of(plan, path, span, data)
        reason += ", in the place of its later wording"
        return Change("updated", path, (edit,), reason, source=source, derived=True)
    if now is not None and data.replace(b"\r", b"").strip() in now.replace(b"\r", b""):
        return None
    if now is not None and not original.line:
        plan.notes.append(f"{original.path} exists with other text, and stays. Use --print.")
        return None
    if now and original.successor:
        plan.notes.append(
            f"{original.path}:{original.line} was reworded, and that wording has since changed or "
            "gone. If both stand now, remove one."
        )
    now = now or b""
    start = _place(now, original)
    if start > 0 and now[start - 1 : start] != b"\n":
        data = b"\n" + data
    if start < len(now) and not data.endswith(b"\n"):
        data += b"\n"
    edit = Edit(path, start, start, data)
    return Change("added", path, (edit,), reason, source=source, derived=True)


def _in_place_of(plan: Plan, path: str, span: Span, data: bytes) -> Edit:
    """The audit note keeps what gives way. From an archive, the next restore would undo this."""
    start, end = span[0], cleansed(plan, path, *span)
    store = plan.store
    later = store.snapshot[path][start:end]
    if store.private and path in store.private.paths:
        raise RefusedError(f"git ignores {path}, so its later wording cannot be kept. Use --print.")
    item = Item(f"Replaced in {store.name(path)}, by its earlier wording", (later.decode(),))
    write_note(plan, "restore", [item])
    text = data.decode().replace("\r\n", "\n").rstrip("\n") + "\n" * later.endswith(b"\n")
    return store.document(path).replace(start, end, text)


def restore(plan: Plan, names: Sequence[str]) -> None:
    """Restore whole files, the latest of each, then parts, the last to leave first.

    Of the wordings of one entry, the earliest comes back.
    """
    found = matching(plan.store, names)
    whole = {one[1].original.path: one for one in found if not one[1].original.line}
    plan.apply(*filter(None, [_bring_back(plan, *one) for one in whole.values()]))
    back = {change.path for change in plan.changes if change.action == "added"}
    rowless = [
        (path, row)
        for archive, record in reversed(whole.values())
        if (path := join(plan.store.root, record.original.path)) in back
        if (row := record.original.row) and not _pointed_back(plan, archive, row)
    ]
    for path, row in rowless:
        _own_row(plan, path, row)
    archived = [record.original for _, record in plan.base.derived(all_records)]
    earliest: dict[tuple[str, frozenset[Wording]], tuple[str, Record]] = {}
    for archive, record in found:
        if record.original.line:
            part = sound(archive, record)
            wordings = frozenset(wordings_of(part, archived))
            earliest.setdefault((part.path, wordings), (archive, record))
    for (_, wordings), one in reversed(earliest.items()):
        plan.apply(*filter(None, [_bring_back(plan, *one, wordings)]))
    if reworded := [change.path for change in plan.changes if change.action == "updated"]:
        settle(plan)
        name_outdated(plan, reworded)
    if plan.changes and index_of(plan.store):
        _unmark_rows(plan)
        update_index(plan)


def _pointed_back(plan: Plan, archive: str, old: Original) -> bool:
    """A row above or below another stayed in its index, and has led to the archive since."""
    store, line = plan.store, old.data.partition(b"\n")[0].rstrip()
    for row in all_rows(store):
        if row.file == archive and store.name(row.source) == old.path:
            entry = entry_of(store, row)
            now = entry.raw.encode().partition(b"\n")[0].rstrip()
            if re.sub(_DESTINATION, b"", now) == re.sub(_DESTINATION, b"", line):
                edit = Edit(row.source, entry.start, entry.start + len(now), line)
                plan.keep_books("updated", "pointed a row back at its note", edit)
                return True
    return False


def _own_row(plan: Plan, path: str, old: Original) -> None:
    """Give the row that a returning note gets its earlier words and, if that is known, place."""
    settle(plan)
    store = plan.store
    row = next((row for row in all_rows(store) if row.file == path and row.sole), None)
    if row is None or store.name(row.source) != old.path:
        return
    document, entry, text = store.document(row.source), entry_of(store, row), old.data.decode()
    is_same_form = len(split_cells(old.data.strip())) == len(entry.cells) or not entry.table
    was_listed = any(each.target == row.target for each in all_rows(plan.base))
    marks = {re.sub(r"^\d+", "", each.lstrip())[:1] for each in (text, entry.raw)}
    if was_listed or not is_same_form or len(marks) > 1:
        return
    start = _place_of_row(document, old)
    start = entry.start if start is None else start
    text = text.replace("\r\n", "\n")
    if entry.start <= start <= entry.end:
        edits = [
            document.replace(
                entry.start, entry.start + len(entry.raw.rstrip().encode()), text.rstrip()
            )
        ]
    else:
        edits = [document.remove(entry), document.insert(start, text)]
    if apply_edits(store.snapshot, edits).get(row.source) != document.data:
        plan.keep_books("updated", f"put the row for {row.target} back as it was", *edits)


def _place_of_row(index: Document, old: Original) -> int | None:
    if not old.before:
        return len(index.data) if len(index.data.splitlines()) == old.line else None
    for entry in index.entries:
        if entry.kind in ("item", "row") and entry.raw.startswith(old.before):
            return entry.start
    return _place(index.data, old) if old.before.encode() in index.data else None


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
