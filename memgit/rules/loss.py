"""A change that drops much of the memory, or writes an old copy over newer work."""

from __future__ import annotations

import shlex
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from memgit.phrasing import clipped
from memgit.rules.history import Version
from memgit.rules.rule import Context, Finding, Rule
from memgit.screen.hidden import find_hidden
from memgit.screen.injection import find_injection
from memgit.screen.secrets import find_secrets, redact
from memgit.store.layout import LIVE, Role
from memgit.store.store import Store

if TYPE_CHECKING:
    from memgit.diff.entries import EntryChange
    from memgit.diff.units import Unit

LOSS = Rule(
    "memory-loss",
    "error",
    finds="A change that drops over 5 entries or files, and over a quarter of them, that are kept "
    "nowhere else; or one that writes an old copy of a file over a later commit's additions.",
    why="An agent that rewrites a file from a stale or cut-off context leaves a valid store that "
    "has forgotten things. Rewording, moving, archiving and superseding lose nothing, and neither "
    "does removing a secret or a planted instruction. The limits are `loss.entries` and "
    "`loss.percent`.",
    example="`MEMORY.md` had 28 entries, and the commit keeps 5.",
)

_FEWEST_OVERWRITTEN = 3  # One or two new lines are as likely to have been deleted on purpose.
_MOST_LISTED = 50


def _lines(data: bytes) -> set[bytes]:
    return {line.strip() for line in data.removeprefix(b"\xef\xbb\xbf").split(b"\n")} - {b""}


def _dropped_lines(before: Store, store: Store) -> dict[str, int]:
    """How many lines each changed file lost: a bound on its lost entries that needs no parse."""
    changed = store.snapshot.changed_since(before.snapshot)
    paths = [path for path in changed if path in before.snapshot and store.part_of(path)]
    before.snapshot.prefetch(paths)
    store.snapshot.prefetch(path for path in paths if path in store.snapshot)
    return {
        path: len(_lines(before.snapshot[path]) - _lines(store.snapshot.get(path, b"")))
        for path in paths
    }


def shrunken_files(before: Store, store: Store) -> set[str]:
    """The files that may have been overwritten with an old copy."""
    dropped = _dropped_lines(before, store).items()
    return {path for path, n in dropped if n >= _FEWEST_OVERWRITTEN and path in store.snapshot}


@LOSS.in_change
def _losses(context: Context) -> Iterator[Finding]:
    before, store = context.before, context.store
    assert before is not None
    copies = {
        path: version
        for path, versions in context.history.versions.items()
        if (version := _copied(before.snapshot[path], store.snapshot.get(path, b""), versions))
    }
    if not copies and sum(_dropped_lines(before, store).values()) <= context.config.loss__entries:
        return
    from memgit.diff.entries import SEARCHED_FILES, entry_diff

    found = list(_judge(context, before, entry_diff(before, store), copies))
    if found and len(store.parts) > SEARCHED_FILES:
        found = list(_judge(context, before, entry_diff(before, store, thorough=True), copies))
    yield from found


def _copied(base: bytes, now: bytes, versions: Sequence[Version]) -> Version | None:
    """The earlier version that the file is now nearest to, if it has nothing that came later."""
    base_lines, lines = _lines(base), _lines(now)
    nearest, distance = None, len(base_lines ^ lines)
    for version in versions:
        old_lines = _lines(version.data)
        if (base_lines - old_lines) & lines:
            break
        if len(old_lines ^ lines) < distance and len(old_lines - lines) * 2 <= len(old_lines):
            nearest, distance = version, len(old_lines ^ lines)
    return nearest


def _judge(
    context: Context, before: Store, changes: Sequence[EntryChange], copies: dict[str, Version]
) -> Iterator[Finding]:
    changes = [change for change in changes if not change.derived]
    lost = [c.old for c in changes if c.action == "removed" and c.old and _counts(c.old, context)]
    for path, version in copies.items():
        old_lines = _lines(version.data)
        base_lines = before.snapshot[path].split(b"\n")
        lines = context.store.snapshot[path].split(b"\n")
        reverted = [
            c.old
            for c in changes
            if c.action == "updated" and c.old and c.new and not c.kept_at
            if c.new.path == path and lines[c.new.line - 1].strip() in old_lines
        ]
        overwritten = [
            unit
            for unit in sorted([*lost, *reverted], key=lambda unit: unit.line)
            if unit.path == path and base_lines[unit.line - 1].strip() not in old_lines
        ]
        if len(overwritten) >= _FEWEST_OVERWRITTEN:
            yield _old_copy(context, path, version, overwritten)
            told = set(overwritten)
            lost = [unit for unit in lost if unit not in told]
    added = Counter(change.unit.path for change in changes if change.action == "added")
    if lost and _is_much(context, before, lost, added):
        yield _mass_loss(context, lost)


def _counts(unit: Unit, context: Context) -> bool:
    text = unit.text
    if unit.kind == "html" or find_secrets(text) or find_hidden(text) or find_injection(text):
        return False
    # What a merged branch dropped was judged when that branch was committed.
    return not any(
        _holds(fork, unit) and not _holds(tip, unit) for fork, tip in context.history.incoming
    )


def _holds(store: Store, unit: Unit) -> bool:
    known = store.derived(_texts_by_path)
    if unit.path not in known:
        known[unit.path] = {entry.text for entry in _entries(store, unit.path)}
    return unit.text in known[unit.path]


def _texts_by_path(store: Store) -> dict[str, set[str]]:
    return {}


def _entries(store: Store, path: str) -> list[Unit]:
    from memgit.diff.units import units_of

    readable = path in store.parts and any(store.documents([path]))
    units = units_of(store, path) if readable else []
    return [unit for unit in units if not unit.is_structure and unit.kind != "setting"]


def _is_much(context: Context, before: Store, lost: list[Unit], added: Counter[str]) -> bool:
    config, store = context.config, context.store

    def exceeds(dropped: int, whole: int) -> bool:
        return dropped > config.loss__entries and dropped * 100 > whole * config.loss__percent

    by_path = Counter(unit.path for unit in lost)
    deleted = Counter(before.parts[path].role for path in by_path if path not in store.snapshot)
    if any(exceeds(count, len(before.paths(role))) for role, count in deleted.items()):
        return True
    for path, count in by_path.items():
        if path in store.snapshot or path == before.always_loaded:
            # A note may be written afresh. The always-loaded file is the memory itself.
            dropped = count if path == before.always_loaded else count - added[path]
            if dropped > config.loss__entries and exceeds(dropped, len(_entries(before, path))):
                return True
    # Then the store as a whole, of which only as much is parsed as settles the question.
    believed, whole = sum(unit.live for unit in lost), 0
    for path in before.paths(*(role for role in LIVE if role is not Role.INDEX)):
        if not exceeds(believed, whole):
            return False
        whole += len(_entries(before, path))
    return exceeds(believed, whole)


def _mass_loss(context: Context, lost: list[Unit]) -> Finding:
    store, base = context.store, context.history.base
    paths = list(dict.fromkeys(unit.path for unit in lost))
    deleted = [path for path in paths if path not in store.snapshot]
    files = f", {len(deleted)} whole file{'s' * (len(deleted) > 1)} among them" * bool(deleted)
    named = (
        paths
        if len(paths) <= _MOST_LISTED
        else [store.path(n) or "." for n in store.layout.watched]
    )
    message = [
        f"This change drops {len(lost)} entries that are kept nowhere else{files}. "
        "Put them back, or move them to an archive folder in the store.",
        *_listed(lost, store, with_paths=len(paths) > 1),
        f"Restore these files, undoing your other edits to them: "
        f"git checkout {base} -- {shlex.join(named)}",
    ]
    return Finding(paths[0], 1, "\n".join(message), "entries")


def _old_copy(context: Context, path: str, version: Version, lost: list[Unit]) -> Finding:
    commit, name = version.commit[:12], shlex.quote(path)
    message = [
        f"This is an old copy of the file, written over commit {commit}. "
        f"It undoes {len(lost)} entries that were written since:",
        *_listed(lost, context.store, with_paths=False),
        f"Keep both: git add -- {name} && "
        f"git diff-tree -p {commit}^ {context.history.base} -- {name} | git apply --3way",
    ]
    return Finding(path, 1, "\n".join(message), "old copy")


def _listed(lost: list[Unit], store: Store, *, with_paths: bool) -> Iterator[str]:
    # One line for each file comes first, so that a cut list still names them all.
    firsts = {unit.path: unit for unit in reversed(lost)}
    shown = set(sorted(lost, key=lambda unit: firsts[unit.path] is not unit)[:_MOST_LISTED])
    for unit in (unit for unit in lost if unit in shown):
        text = " ".join(redact(unit.text).split())
        place = f"{store.name(unit.path)}: " * with_paths
        yield f"- {place}{clipped(text, 120)}"
    if len(lost) > _MOST_LISTED:
        yield f"and {len(lost) - _MOST_LISTED} more"
