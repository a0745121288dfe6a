"""Editing a note's `description` or another field, which is no entry."""

from __future__ import annotations

from memgit.passes.apply import checks
from memgit.passes.apply.archiving import take_out
from memgit.passes.apply.desk import Desk, change_for
from memgit.passes.apply.locating import occurrences, piece_of
from memgit.passes.apply.refusal import EditError
from memgit.planning.answer import WriterEdit
from memgit.screen.secrets import redact
from memgit.store.edits import Edit
from memgit.store.frontmatter import Value
from memgit.store.layout import Role

_KEY = "description"


def is_meant(desk: Desk, edit: WriterEdit) -> bool:
    """Whether `old` stands in the description, and not in the text beneath."""
    store, piece = desk.plan.store, " ".join((edit.old or "").split())
    if not piece or edit.path not in store.parts or store.role(edit.path) is not Role.NOTE:
        return False
    document = store.document(edit.path)
    body = " ".join(document.data[document.frontmatter.end :].decode().split())
    return len(occurrences(document.frontmatter.get(_KEY) or "", piece)) == 1 and piece not in body


def amend(desk: Desk, edit: WriterEdit) -> None:
    before = desk.plan.store.document(edit.path).frontmatter.get(_KEY) or ""
    start, end = piece_of(before, edit.old or "")
    after = " ".join(f"{before[:start]}{edit.new}{before[end:]}".split())
    if not after:
        raise EditError("that would leave the description empty. Give its new wording")
    checks.screen(after, "the amended description")
    desk.verify(edit, after, [redact(before)])
    set_field(desk, edit, _KEY, after, "a writer amended its description")


def set_field(desk: Desk, edit: WriterEdit, key: str, value: Value, reason: str) -> None:
    document = desk.plan.store.document(edit.path)
    front = document.frontmatter
    rewrite = front.set(key, value)
    after = ", ".join(value) if isinstance(value, list) else str(value)
    if not front.node(key):
        desk.plan.apply(change_for(edit, "added", reason, rewrite, after=f"{key}: {after}"))
        return
    # The archive keeps whole lines.
    start = document.line_starts[document.line_at(rewrite.start) - 1]
    comment = document.data[rewrite.end : document.data.index(b"\n", rewrite.end) + 1]
    line = document.data[start : rewrite.start] + (rewrite.data or b"") + comment
    before = front.get(key) or ", ".join(front.get_list(key))
    change = change_for(edit, "updated", reason, before=before, after=after, written=line.decode())
    span = (start, rewrite.end + len(comment))
    take_out(desk.plan, change, span, lambda _, stop: Edit(edit.path, start, stop, line))
