"""What only instruction files can have wrong: their imports, and text past an agent's cut-off."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Iterator

from memgit.instructions.agents import CLAUDE, CODEX, CODEX_SETTINGS, Loaded, Session
from memgit.instructions.files import Instructions
from memgit.instructions.imports import Import, imports_in
from memgit.rules.budget import OVER
from memgit.rules.links import DEAD
from memgit.rules.rule import Context, Finding, Fix
from memgit.rules.text import CONFLICT, HIDDEN, SECRET, hidden_in, markers_in, secrets_in_code
from memgit.store.edits import Edit
from memgit.store.limits import MAX_FILE_BYTES, loose_text
from memgit.store.links import relative_path

# `@types/node`, `@alice` and `@app.route` are no files.
_FILE = r"(?i)[\w.][^{}<>$\[]*\.mdc?|\.\.?/[^{}<>$\[]*\.\w+"
_UNGUARDED = "Text that you move to a linked file is neither loaded nor checked by memgit."


def missing_imports(store: Instructions) -> Iterator[tuple[str, Import, str]]:
    """Each import of a file that the repository lacks: its source, itself, and the path meant."""
    for file in store.importing:
        source = store.tree.real(file.path)
        for each in imports_in(file.data) if source.lower().endswith(".md") else ():
            path = each.seen_from(source)
            is_file = re.fullmatch(_FILE, each.target)
            if is_file and not path.startswith("..") and not _may_exist(store, path):
                yield source, each, path


def _may_exist(store: Instructions, path: str) -> bool:
    """Git lists nothing inside a submodule or a linked folder."""
    while path and path not in store.snapshot:
        path = posixpath.dirname(path)
    return bool(path)


@DEAD.in_store
def _dead_imports(context: Context) -> Iterator[Finding]:
    store = context.store
    if not isinstance(store, Instructions):
        return
    for source, each, path in missing_imports(store):
        remedy, fix = "There is no such file. Correct the path, or remove it.", None
        if moved := context.history.renames.get(path):
            new = relative_path(source, moved).replace(" ", "\\ ")
            remedy = f"It is now {moved}."
            end = each.start + len(each.target.replace(" ", "\\ ").encode())
            edit = Edit(source, each.start, end, new.encode())
            fix = Fix(f"followed the rename of {path} to {moved}", (edit,))
        elif (from_root := posixpath.normpath(each.target)) in store.snapshot:
            if _is_a_mention(store, source, each, from_root):
                continue
            remedy = (
                "An import starts from its own file's folder. "
                f"Write @{relative_path(source, from_root)}."
            )
        message = f"@{each.target} imports nothing. {remedy}"
        yield Finding(source, each.line, message, f"@{each.target}", fix, cause=source)


def _is_a_mention(store: Instructions, source: str, each: Import, meant: str) -> bool:
    """A sentence may name, from the root, a file that another import has already loaded."""
    before = store.snapshot[source][: each.start].rpartition(b"\n")[2].decode(errors="replace")
    is_loaded = store.is_loaded_at_start(meant) and any(f.path == meant for f in store.importing)
    return is_loaded and any(map(str.isalpha, before))


def _plain_texts(context: Context) -> Iterator[tuple[str, bytes]]:
    """Of a change, only those that it edits or first imports: nothing about them is cached."""
    store, before, focus = context.store, context.before, context.focus
    for path in store.plain_texts if isinstance(store, Instructions) else ():
        is_due = focus is None or path in focus
        if is_due or (isinstance(before, Instructions) and path not in before.plain_texts):
            yield path, store.snapshot[path][:MAX_FILE_BYTES]


@SECRET.in_store
def _imported_secrets(context: Context) -> Iterator[Finding]:
    for path, data in _plain_texts(context):
        yield from secrets_in_code(path, loose_text(data))


@HIDDEN.in_store
def _imported_hidden_text(context: Context) -> Iterator[Finding]:
    for path, data in _plain_texts(context):
        yield from hidden_in(path, loose_text(data))


@CONFLICT.in_store
def _imported_markers(context: Context) -> Iterator[Finding]:
    for path, data in _plain_texts(context):
        yield from markers_in(path, data)


@OVER.in_store
def _cut_off(context: Context) -> Iterator[Finding]:
    store, told = context.store, set()
    if not isinstance(store, Instructions):
        return
    for session in store.sessions:
        for file in session.files:
            if file.limit and (line := file.limit.first_line_past) and file.path not in told:
                told.add(file.path)
                path = store.tree.real(file.path)
                yield Finding(path, line, _what_is_lost(store, session, file), session.agent)
            if file.limit and file.limit.first_line_past and session.agent == CODEX:
                break  # the files below it have no fault of their own


def _what_is_lost(store: Instructions, session: Session, file: Loaded) -> str:
    assert file.limit
    unit, used, limit, line = file.limit
    if session.agent == CODEX:
        whose = "the file has" if used == len(file.data) else "with those above it, the file has"
        codex = (each for each in store.sessions if each.agent == CODEX)
        most = max(sum(len(one.data) for one in each.files) for each in codex)
        enough = 1 << most.bit_length()
        return (
            f"Codex never loads line {line} and all after it: {whose} {used:,} {unit}, and Codex "
            f"stops at {limit:,}. Shorten it, or put `project_doc_max_bytes = {enough}` at the "
            f"top of {CODEX_SETTINGS} and commit that, even if git ignores it; Codex reads it "
            f"once it trusts the project. {_UNGUARDED}"
        )
    if session.agent == CLAUDE:
        return f"It has {used:,} {unit}, and Claude Code skips a file over {limit:,}. Split it."
    return (
        f"It has {used:,} {unit}, and {session.agent} cuts it down to {limit:,}. "
        "Shorten it, or move detail to a memory file."
    )
