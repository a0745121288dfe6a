"""Whatever a writer's edit takes out goes into the archive, where `memgit restore` finds it."""

from __future__ import annotations

import re
from collections.abc import Callable

from memgit.instructions.files import Instructions
from memgit.passes.refresh.archiving import Leaving, archived
from memgit.planning.plan import Plan
from memgit.screen.hidden import visible
from memgit.screen.secrets import find_secrets
from memgit.store.archive import Original, Wording
from memgit.store.document import Document
from memgit.store.edits import Change, Edit
from memgit.store.rows import all_rows, entry_of, own_links
from memgit.store.store import Store

_CATEGORY = "edits"
_NEXT_LINE = re.compile(rb"\S[^\r\n]{0,200}")


def holds_edits(archive: str) -> bool:
    return archive.rpartition("/")[2].startswith(f"{_CATEGORY}-")


def cleansed(plan: Plan, path: str, start: int, end: int) -> int:
    """Blank out the secrets in a range that is about to leave. Gives where the range ends now."""
    document = plan.store.document(path)
    mark = len(document.data) - len(document.text.encode())
    # Some secrets show only in their file, as under a table's `Password` heading.
    spans = _secret_spans(document)
    for first, last in spans:
        if first < end < last:  # A key with a blank line in it leaves whole.
            end = document.data.find(b"\n", last) + 1 or len(document.data)
    data = document.data[:end]
    for first, last in reversed(spans):
        if start < last and first < end:
            data = data[: max(first, start)] + b"[redacted]" + data[last:]
    start = max(start, mark)
    clean = visible(data[start:].decode()).encode()
    if clean != document.data[start:end]:
        edit = Edit(path, start, end, clean)
        reason = "kept no copy of a secret or of hidden text"
        plan.apply(Change("updated", path, (edit,), reason, derived=True))
    return start + len(clean)


def take_out(
    plan: Plan, change: Change, span: tuple[int, int], edit_for: Callable[[Document, int], Edit]
) -> None:
    """Apply `change` with the edit that takes a range's place, given the range's end."""
    path, start = change.path, span[0]
    end = cleansed(plan, path, *span)
    document, name = plan.store.document(path), plan.store.name(path)
    before = _line_after(document, end)
    edit = edit_for(document, end)
    successor = Wording.of(edit.data) if edit.data else None
    original = Original(name, document.data[start:end], document.line_at(start), before, successor)
    _apply(plan, change, Leaving(original, edit))


def take_out_file(plan: Plan, change: Change, new: bytes | None = None) -> str:
    """Delete a file, or give it new content. Gives the archive that keeps the old."""
    path = change.path
    end = cleansed(plan, path, 0, len(plan.store.snapshot[path]))
    successor = Wording.of(new) if new else None
    row = _row_of(plan.store, path) if new is None else None
    original = Original(
        plan.store.name(path), plan.store.snapshot[path], successor=successor, row=row
    )
    return _apply(plan, change, Leaving(original, Edit(path, 0, end, new)))


def _row_of(store: Store, path: str) -> Original | None:
    """A row may be in its author's own words, which the note could not give back."""
    rows = [row for row in all_rows(store) if row.file == path]
    parents = (row for row in rows if len(own_links(entry_of(store, row))) == 1)
    row = next((row for row in rows if row.sole), None) or next(parents, None)
    if row is None:
        return None
    document, entry = store.document(row.source), entry_of(store, row)
    end = entry.children[0].start if entry.children else entry.end
    text = f"{document.data[entry.start : end].decode().rstrip()}\n"
    is_secret = any(a < entry.end and entry.start < b for a, b in _secret_spans(document))
    if is_secret or visible(text) != text:
        return None
    before = visible(_line_after(document, entry.end))
    return Original(store.name(row.source), text.encode(), row.line, before)


def _line_after(document: Document, end: int) -> str:
    following = _NEXT_LINE.search(document.data, end)
    spans = _secret_spans(document)
    if not following or any(a < following.end() and following.start() < b for a, b in spans):
        return ""
    return following[0].decode(errors="ignore")


def _secret_spans(document: Document) -> list[tuple[int, int]]:
    """In bytes."""
    mark = len(document.data) - len(document.text.encode())
    return [
        (mark + len(document.text[:start].encode()), mark + len(document.text[:end].encode()))
        for start, end, _ in find_secrets(document.text)
    ]


def _apply(plan: Plan, change: Change, leaving: Leaving) -> str:
    if isinstance(plan.store, Instructions):  # git keeps the old text
        action = "removed" if change.action == "archived" else change.action
        plan.apply(change._replace(action=action, edits=(*change.edits, leaving.removal)))
        if action == "removed":  # and no audit note keeps the reason
            plan.notes.append(f"The writer's reason to cut from {change.path}: {change.reason}")
        return ""
    (kept,) = archived(plan, _CATEGORY, [leaving])
    archive = kept.edits[-1].path
    plan.apply(
        change._replace(
            edits=(*change.edits, *kept.edits),
            reason=f"{change.reason.rstrip('.')}; the old text is in {plan.store.name(archive)}",
            stamps=f"{change.stamps}\n{kept.stamps}",
        )
    )
    return archive
