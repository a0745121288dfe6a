"""The edits of one entry: add, replace, amend, remove and move."""

from __future__ import annotations

import re
from dataclasses import replace

from memgit.passes.apply import checks, description, framing, headings, placing, vocabulary
from memgit.passes.apply.archiving import take_out
from memgit.passes.apply.desk import Desk, change_for
from memgit.passes.apply.locating import copies_of, entry_holding, piece_of
from memgit.passes.apply.refusal import EditError
from memgit.passes.decay.keep_marks import marked_to_keep
from memgit.phrasing import counted
from memgit.planning.answer import WriterEdit
from memgit.screen.secrets import redact
from memgit.store.blocks import Entry
from memgit.store.document import Document, cell_text
from memgit.store.edits import Change, Edit
from memgit.store.layout import Role
from memgit.store.links import link_destination, relative_path
from memgit.store.rows import all_rows
from memgit.text.words import signed_wording

_CHECKBOX = re.compile(r"\[.\] ")


def add(desk: Desk, edit: WriterEdit) -> None:
    plan, entry = desk.plan, placing.one_entry(edit.text)
    document = plan.store.document(edit.path)
    if signed_wording(entry.text) in (signed_wording(each.text) for each in document.entries):
        plan.notes.append(f"Edit {edit.number} adds nothing: {edit.path} has that entry.")
        return
    section = document.section(edit.section) if edit.section else None
    # A heading is a label in the writer's own words, but a figure or a date in it is a claim.
    labels = " ".join([edit.section, *(entry.table.columns if entry.table else ())])
    figures = [] if section else re.findall(r"\S*\d\S*", labels)
    known = [*section.titles, *vocabulary.lent(section, entry, edit.cite)] if section else []
    desk.verify(edit, "\n\n".join([entry.text, *figures]), known=known)
    if not desk.is_own_word:
        checks.hold_labels(plan, edit, labels, entry.text)
    insertion = placing.insertion(plan, edit.path, edit.section, entry)
    reason = "the caller's own word" if desk.is_own_word else "a writer added it"
    plan.apply(change_for(edit, "added", reason, insertion, after=entry.text))


def replace_entry(desk: Desk, edit: WriterEdit) -> None:
    document, old = _found(desk, edit)
    new = placing.one_entry(edit.text)
    if old.table:
        raw = placing.spelt_row(document, old.table, new)
    elif old.kind == "item" or new.kind == "item":
        box = _CHECKBOX.match(old.text) if not _CHECKBOX.match(new.text) else None
        raw = old.marker + (box[0] if box else "") + placing.unbulleted(new, len(old.marker))
    else:
        raw = new.raw.rstrip()
    desk.verify(edit, new.text, [redact(old.text)], _labels(old))
    dropped = desk.report_dropped(edit, old.text, new.text)
    if old.children and not new.children:
        items = counted(len(old.children), "item")
        desk.plan.notes.append(f"Edit {edit.number} also replaces the {items} under its entry.")
    _rewrite(desk, edit, old, raw, f"a writer replaced it{dropped}")


def amend(desk: Desk, edit: WriterEdit) -> None:
    if description.is_meant(desk, edit):
        description.amend(desk, edit)
        return
    if section := headings.meant(_document(desk, edit), edit):
        headings.amend(desk, edit, section)
        return
    _, old = _found(desk, edit)
    piece = edit.old or ""
    raw = (redact(old.raw) if "[redacted]" in piece else old.raw).rstrip("\r\n")
    start, end = piece_of(raw, piece)
    new = " ".join(edit.new.split())
    if old.table and "|" not in piece:
        new = cell_text(new)
    if not new and raw[start - 1 : start] == " " and not raw[end : end + 1].isalnum():
        start -= 1
    raw = raw[:start] + new + raw[end:]
    amended = placing.one_entry(raw)
    if old.table:
        # A row that was too wide already may stay so.
        if placing.width_of(amended) != placing.width_of(old):
            placing.spelt_row(desk.plan.store.document(edit.path), old.table, amended)
    elif amended.kind != old.kind or not amended.text:
        raise EditError("`old` reaches into the bullet, or is the whole entry. Use `replace`")
    checks.screen(raw, "the amended entry")
    desk.verify(edit, amended.text, [redact(old.text)], _labels(old))
    _rewrite(desk, edit, old, raw, "a writer amended it")
    # A single word or number may stand in the description by chance.
    if len(piece.split()) > 1 and new and description.is_meant(desk, edit):
        description.amend(desk, edit)


def remove(desk: Desk, edit: WriterEdit) -> None:
    document, old = _found(desk, edit)
    _require_no_orphan(desk, edit, old)
    change = change_for(edit, "archived", " ".join(edit.reason.split()), before=old.text)
    span = _span(desk, document, old)
    take_out(desk.plan, change, span, lambda now, end: _cut(now, span[0], end))


def move(desk: Desk, edit: WriterEdit) -> None:
    plan = desk.plan
    document, old = _found(desk, replace(edit, section=""))
    both = framing.with_its_block(document, old)
    old = both or old
    checks.screen(old.raw, "the entry")
    checks.hold_labels(plan, edit, edit.section, old.text)
    raw = _relinked(desk, document, old, edit.to)
    if old.table:
        raw = document.data[old.table.start : old.table.body].decode() + raw
    entry = Entry(old.kind, 0, len(raw), 1, raw, old.section) if both else placing.one_entry(raw)
    is_verbatim, label = entry.text == old.text, ""
    # Without a `section`, it takes along what says what it is. A row's link says that itself.
    if not edit.section and old.kind == "item" and plan.store.role(edit.path) is not Role.INDEX:
        entry = placing.one_entry(framing.with_parents(document, old, raw))
        label = framing.label_of(old)
    titled = old.section.title if old.section.level > 1 and edit.to != edit.path else ""
    title = edit.section or (titled if not old.table or edit.to not in plan.store.parts else "")
    where = plan.store.name(edit.to) + (f", under {title}" if title else "")
    change = change_for(edit, "moved", f"a writer moved it to {where}", before=old.text)
    span = _span(desk, document, old)
    if is_verbatim:
        plan.apply(change._replace(edits=(_cut(document, *span),)))
    else:  # its links are spelt anew, so the archive keeps it as it was
        take_out(plan, change, span, lambda now, end: _cut(now, span[0], end))
    insertion = placing.insertion(plan, edit.to, title, entry, as_is=True, label=label)
    plan.apply(Change("added", edit.to, (insertion,), "took in the moved entry", derived=True))


def _found(desk: Desk, edit: WriterEdit) -> tuple[Document, Entry]:
    document = _document(desk, edit)
    entry = entry_holding(document, edit.old or "", edit.section)
    if desk.task == "decay" and document.entry_at(entry.line) in marked_to_keep(document):
        raise EditError("its owner marked that entry to keep. Make room elsewhere")
    if copies := copies_of(document, entry):
        left = counted(len(copies), "identical line")
        desk.plan.notes.append(f"Edit {edit.number} leaves {left} in {edit.path}.")
    return document, entry


def _document(desk: Desk, edit: WriterEdit) -> Document:
    store = desk.plan.store
    if edit.path not in store.parts:
        raise EditError(f"{edit.path} does not exist. Name a file of the store")
    if store.role(edit.path) in (Role.ARCHIVE, Role.AUDIT) and edit.op != "move":
        raise EditError(f"{edit.path} is a record of the past, which is only added to")
    return store.document(edit.path)


def _labels(entry: Entry) -> list[str]:
    return [*entry.section.titles, *(entry.table.columns if entry.table else ())]


def _rewrite(desk: Desk, edit: WriterEdit, old: Entry, raw: str, reason: str) -> None:
    after = placing.one_entry(raw).text
    if after == old.text:
        desk.plan.notes.append(f"Edit {edit.number} changes nothing.")
        return
    ended = raw + ("\n" if old.raw.endswith("\n") else "")
    change = change_for(edit, "updated", reason, before=old.text, after=after, written=raw)
    span = (old.start, old.end)
    take_out(desk.plan, change, span, lambda now, end: now.replace(old.start, end, ended))


def _span(desk: Desk, document: Document, entry: Entry) -> tuple[int, int]:
    """What leaves with an entry: one of its separators too, if it stands alone between them."""
    if separator := placing.separator_of(desk.plan.store, document.path):
        line = separator.encode() + document.newline
        data, start, end = document.data, entry.start, entry.end
        has_one_above = data.endswith(b"\n" + line, 0, start)
        if data.startswith(line, end) and (has_one_above or entry.line == 1):
            return start, end + len(line)
        if has_one_above and not data[end:].strip():
            return start - len(line), end
    return entry.start, entry.end


def _cut(document: Document, start: int, end: int) -> Edit:
    """Taking lines out leaves no doubled blank line, and none at the end."""
    data = document.data
    if data.endswith((b"\n\n", b"\n\r\n"), 0, start):
        if data.startswith(document.newline, end):
            end += len(document.newline)
        elif end == len(data):
            start -= len(document.newline)
    return Edit(document.path, start, end, b"")


def _relinked(desk: Desk, document: Document, entry: Entry, target: str) -> str:
    """The entry with its relative links spelt from the file that it moves to."""
    data = entry.raw.encode()
    for link in reversed(entry.links):
        file = desk.plan.store.resolver.resolve(document.path, link.kind, link.target)
        if file and link.kind == "markdown":
            old, new = (link_destination(relative_path(at, file)) for at in (document.path, target))
            start, end = link.start - entry.start, link.end - entry.start
            spelt = data[start:end].replace(f"]({old}".encode(), f"]({new}".encode())
            data = data[:start] + spelt + data[end:]
    return data.decode()


def _require_no_orphan(desk: Desk, edit: WriterEdit, entry: Entry) -> None:
    """memgit would only write the row again."""
    store = desk.plan.store
    if store.role(edit.path) is not Role.INDEX:
        return
    rows = list(all_rows(store))
    files = [row.file for row in rows]
    for row in rows:
        is_it = (row.source, row.line) == (edit.path, entry.line) and row.sole
        if is_it and row.file in store.parts and row.file not in desk.going:
            is_live = store.role(row.file) is Role.NOTE and not store.cards[row.file].is_retired
            if is_live and files.count(row.file) == 1:
                raise EditError(
                    f"that is the only row for {row.file}. `remove` that file, without `old`, "
                    "or `move` the row to a sub-index"
                )
