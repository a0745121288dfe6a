"""Amending a note's `description`, which is no entry. A row that copies it follows."""

from __future__ import annotations

from memgit.passes.apply import checks
from memgit.passes.apply.archiving import take_out
from memgit.passes.apply.desk import Desk, change_for
from memgit.passes.apply.locating import occurrences, piece_of
from memgit.passes.apply.refusal import EditError
from memgit.planning.answer import WriterEdit
from memgit.screen.secrets import redact
from memgit.store.edits import Edit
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
    document = desk.plan.store.document(edit.path)
    rewrite = document.frontmatter.set(_KEY, after)
    # The archive keeps whole lines.
    start = document.line_starts[document.line_at(rewrite.start) - 1]
    key = document.data[start : rewrite.start]
    comment = document.data[rewrite.end : document.data.index(b"\n", rewrite.end) + 1]
    line = key + (rewrite.data or b"") + comment
    reason = "a writer amended its description"
    change = change_for(edit, "updated", reason, before=before, after=after, written=line.decode())
    span = (start, rewrite.end + len(comment))
    take_out(desk.plan, change, span, lambda _, stop: Edit(edit.path, start, stop, line))
