"""An index row that repeats a note's words follows an amendment of them, or is named."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from memgit import verify
from memgit.passes.apply.desk import Desk
from memgit.passes.apply.locating import occurrences
from memgit.planning.plan import Plan
from memgit.screen.secrets import redact
from memgit.store.blocks import split_cells
from memgit.store.document import cell_text
from memgit.store.edits import Change, Edit
from memgit.store.layout import Role
from memgit.store.rows import all_rows
from memgit.store.store import Store

_AFTER_LINK = re.compile(r"(?:\]\]|\]\([^)]*\))[\s*_:—–-]*(.*\S)")


class _Hook(NamedTuple):
    """What a row says of its file: its last cell, or the words after its link."""

    path: str
    line: int
    start: int
    text: str
    is_cell: bool


def follow_amendments(desk: Desk) -> None:
    plan = desk.plan
    for edit in (edit for edit in desk.edits if edit.op == "amend" and edit.path in plan.files):
        piece, new = edit.old or "", " ".join(edit.new.split())
        for hook in list(_hooks(plan.store, edit.path)):
            spans = occurrences(hook.text, piece)
            if len(spans) != 1 or not new or _says(plan.store, edit.path, hook.text):
                continue
            words = cell_text(new) if hook.is_cell else new
            text = hook.text[: spans[0][0]] + words + hook.text[spans[0][1] :]
            if _says(plan.base, edit.path, hook.text) and _says(plan.store, edit.path, text):
                end = hook.start + len(hook.text.encode())
                rewrite = Edit(hook.path, hook.start, end, text.encode())
                reason = f"its row follows {plan.store.name(edit.path)}"
                plan.apply(
                    Change("updated", hook.path, (rewrite,), reason, hook.text, text, derived=True)
                )


def name_outdated(plan: Plan, edited: Iterable[str]) -> None:
    for path in dict.fromkeys(path for path in edited if path in plan.files):
        old, new = (set(s.snapshot.get(path, b"").splitlines()) for s in (plan.base, plan.store))
        for hook in _hooks(plan.store, path) if path in plan.base.parts and old - new else ():
            was, now = (
                set(verify.dropped(hook.text, store.document(path).text))
                for store in (plan.base, plan.store)
            )
            is_copy = _says(plan.base, path, hook.text) and not _says(plan.store, path, hook.text)
            if is_copy or now - was:
                plan.notes.append(
                    f'{hook.path}:{hook.line} still says "{redact(hook.text)}", which '
                    f"{plan.store.name(path)} no longer does. Amend that row too."
                )


def _hooks(store: Store, path: str) -> Iterator[_Hook]:
    if path not in store.parts or store.role(path) is not Role.NOTE:
        return
    for row in (row for row in all_rows(store) if row.file == path and row.sole):
        document = store.document(row.source)
        start = document.line_starts[row.line - 1]
        line = document.data[start:].partition(b"\n")[0]
        if row.group:
            for cell in split_cells(line, start)[1:][-1:]:
                yield _Hook(row.source, row.line, cell.start, cell.text, True)
        elif found := _AFTER_LINK.search(line.decode()):
            start += len(found.string[: found.start(1)].encode())
            yield _Hook(row.source, row.line, start, found[1], False)


def _says(store: Store, path: str, words: str) -> bool:
    text = store.document(path).text.casefold() if path in store.parts else ""
    return bool(occurrences(text, words.casefold().rstrip(".")))
