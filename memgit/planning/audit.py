"""The note in which a pass records what it did, and keeps the text that it took out."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from memgit.planning.plan import Plan
from memgit.planning.topics import typed_like
from memgit.store.blocks import Entry, Section
from memgit.store.edits import Edit
from memgit.store.layout import Role
from memgit.store.marks import marks_in, settled_mark
from memgit.store.store import Store

_HEADING = "memgit {name}"
# People append to the log right under a note, so only these openings make a bullet memgit's.
_OWN_OPENINGS = (
    *("Promoted ", "Replaced in ", "Compressed ", "Skipped as ", "MEMORY_FLUSH_OK"),
    *("Shortened an", "Moved to ", "Removed, ", "Trimmed, ", "Kept as it is", "Marked for review:"),
)


class Item(NamedTuple):
    """One bullet of a note, with texts quoted under it word for word."""

    line: str
    quotes: tuple[str, ...] = ()
    marks: tuple[str, ...] = ()
    """Hex keys of what the bullet settles, for a later run to find with `marks_in`."""


def audit_path(plan: Plan, name: str) -> str:
    """Today's audit file for a pass: the daily log, where the layout has one."""
    template = plan.store.layout.audit_log or "archive/memgit-{date:%Y-%m}.md"
    return plan.store.path(template.format(date=plan.today, slug=name))


def write_note(plan: Plan, name: str, items: Sequence[Item]) -> None:
    """Append a note for the pass `name`. Quoted text counts as kept."""
    store, path = plan.store, audit_path(plan, name)
    title = _HEADING.format(name=name)
    if plan.today.isoformat() not in path:
        title += f", {plan.today}"
    lines = list(spelt(items))
    if path in store.parts:
        document = store.document(path)
        levels = [section.level for section in document.sections if section.level > 1]
        last = document.sections[-1]
        if last.title == title:
            edit = document.insert(len(document.data), "\n".join(lines))
        else:
            edit = document.append("\n".join([f"{'#' * min(levels, default=2)} {title}", *lines]))
    elif path in store.ignored:  # landing puts it after the text on disk
        edit = Edit.create(path, "\n".join([f"## {title}", *lines, ""]))
    else:
        starter = new_log_opening(plan, name, path)
        edit = Edit.create(path, "\n".join([starter, f"## {title}", *lines, ""]))
    plan.keep_books("added", f"noted this {name}", edit)


def spelt(items: Sequence[Item]) -> Iterator[str]:
    """The lines of these bullets."""
    for item in items:
        mark = f" {settled_mark(item.marks)}" if item.marks else ""
        yield f"- {' '.join(item.line.split())}{mark}"
        for quote in item.quotes:
            yield from (f"  > {line}".rstrip() for line in quote.strip("\r\n").split("\n"))


def new_log_opening(plan: Plan, name: str, path: str) -> str:
    """A new file's opening; a daily log takes its neighbours' `type:` frontmatter."""
    store = plan.store
    starter = store.layout.audit_starter.format(date=plan.today, slug=name)
    logs = store.paths(Role.LOG)[-1:] if store.role(path) is Role.LOG else []
    return typed_like(store, logs) + starter


def is_note_title(title: str) -> bool:
    return bool(re.match(r"(?i)memgit \w+(?:,|$)", title))


def opens_with_note(data: bytes) -> bool:
    return data.startswith(b"## ") and is_note_title(data[3:].partition(b"\n")[0].decode())


def is_audit_note(section: Section) -> bool:
    """Whether memgit wrote this section. What an agent appends may nest under it, but is not."""
    return is_note_title(section.title)


def is_own_text(text: str) -> bool:
    """Whether memgit wrote this bullet of a note, and not someone who appended to the log."""
    return text.startswith(_OWN_OPENINGS) or bool(marks_in(text))


def is_own_line(entry: Entry) -> bool:
    return is_own_text(entry.text) or bool(marks_in(entry.raw) or quoted_in(entry))


def quoted_in(entry: Entry) -> list[str]:
    """The lines quoted under one bullet of a note."""
    return [match[1] for match in re.finditer(r"(?m)^ {2}> ?(.*?)\r?$", entry.raw)]


def noted(store: Store, path: str, name: str) -> Iterator[Entry]:
    """The bullets of a pass's notes in one file."""
    if document := store.readable(path):
        for section in document.sections:
            if section.title.partition(",")[0] == _HEADING.format(name=name):
                yield from section.entries
