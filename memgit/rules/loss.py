"""A change that takes memory away: told when it is upkeep, blocked when it is an accident."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from memgit.instructions.files import Instructions
from memgit.rules import accidents
from memgit.rules.accidents import entries_of, lines_of
from memgit.rules.background import ACCEPTED, Version
from memgit.rules.loss_messages import mass_loss, notice, old_copy
from memgit.rules.lost_instructions import gross_loss
from memgit.rules.rule import Context, Finding, Rule
from memgit.store.config import CONFIG_FILE
from memgit.store.layout import Role
from memgit.store.store import Store

if TYPE_CHECKING:
    from memgit.diff.entries import EntryChange
    from memgit.diff.units import Unit

LOSS = Rule(
    "memory-loss",
    "error",
    finds="A change that writes an old copy of a file over five later entries or more, or leaves "
    "next to nothing in place of most of a store or of its always-loaded file. Other removals, "
    "an overwritten or doubled daily log, and a recent wipe that has landed are warnings.",
    why="An agent that rewrites a file from a stale or cut-off context leaves a valid store that "
    "has forgotten things. Rewording, moving, archiving and superseding lose nothing, and neither "
    "does removing a secret or a planted instruction.",
    details=[
        "To block deliberate removals too, set `loss.entries` or `loss.percent`, or name this "
        "rule as an error or under `block_on`.",
        "It is then an error to undo three entries with an old copy, or to drop over five entries "
        "and over a quarter of a file, of one kind of file or of the store.",
    ],
    example="`MEMORY.md` had 28 entries, and the commit keeps 5.",
    keeps_warnings=True,
)

_ENTRIES = 5
_PERCENT = 25
_FEWEST_OVERWRITTEN = 3  # One or two new lines are as likely to have been deleted on purpose.
_WRITING = ("added", "updated")


def is_strict(context: Context, path: str) -> bool:
    """Whether the config asks that deliberate removals from this file be blocked too."""
    config = context.config
    return (
        bool(config.loss__entries or config.loss__percent)
        or LOSS.name in (config.block_on or ())
        or config.level(LOSS.name, path) == "error"
    )


def _dropped_lines(before: Store, store: Store) -> dict[str, int]:
    """How many lines each changed file lost: a bound on its lost entries that needs no parse."""
    changed = store.snapshot.changed_since(before.snapshot)
    paths = [path for path in changed if path in before.snapshot and store.part_of(path)]
    before.snapshot.prefetch(paths)
    store.snapshot.prefetch(path for path in paths if path in store.snapshot)
    return {p: _lines_lost(before.snapshot[p], store.snapshot.get(p, b"")) for p in paths}


def _lines_lost(old: bytes, new: bytes) -> int:
    return len(set(lines_of(old)).difference(lines_of(new)))


def shrunken_files(before: Store, store: Store) -> set[str]:
    """The files that may have been overwritten with an old copy."""
    dropped = _dropped_lines(before, store).items()
    return {path for path, n in dropped if n >= _FEWEST_OVERWRITTEN and path in store.snapshot}


@LOSS.in_change
def _losses(context: Context) -> Iterator[Finding]:
    before, store, history = context.before, context.store, context.history
    assert before is not None
    if isinstance(store, Instructions):
        yield from _in_instructions(context, before)
        return
    if history.renames and not store.parts:
        from memgit.diff.relocation import moved_to

        # What it lost on the way is judged where it now stands.
        if (root := moved_to(before, history.renames)) is not None:
            yield from _stale_pin(context, before, root)
            return
    copies = {
        path: version
        for path, versions in history.versions.items()
        if (
            version := accidents.nearest_version(
                before.snapshot[path], store.snapshot.get(path, b""), versions
            )
        )
    }
    if not copies and not _may_be_worth_telling(context, before):
        return
    from memgit.diff.entries import SEARCHED_FILES, entry_diff

    found = list(_judge(context, before, entry_diff(before, store), copies))
    if len(store.parts) > SEARCHED_FILES and any(f.severity != "warning" for f in found):
        found = list(_judge(context, before, entry_diff(before, store, thorough=True), copies))
    yield from found


def _in_instructions(context: Context, before: Store) -> Iterator[Finding]:
    assert isinstance(before, Instructions)
    store = context.store
    for path in sorted(store.snapshot.changed_since(before.snapshot) & before.parts.keys()):
        if _is_gone(before, path):
            continue
        is_gone = _is_gone(store, path)
        if is_gone and store.snapshot.ids.get(path):
            message = "This change leaves the file empty. Put its text back, or delete it."
            yield Finding(path, 1, message, "emptied")
        elif is_gone and is_strict(context, path) and _is_deleted(context, path):
            yield Finding(path, 1, "This change deletes the file. Put it back.", "deleted")
        elif path in before.for_agents_alone:
            yield from gross_loss(context, before, path)


def _is_deleted(context: Context, path: str) -> bool:
    return path not in context.store.snapshot and path not in context.history.renames


@LOSS.in_store
def _left_wiped(context: Context) -> Iterator[Finding]:
    """A wipe may land, past the hook or by the config's leave, and the agent then knows nothing."""
    for wipe in context.history.wipes:
        commit, path = wipe.commit[:12], wipe.path
        where = "this file" if wipe.files == 1 else f"{wipe.files:,} files"
        message = (
            f"Commit {commit} wiped {wipe.entries:,} entries from {where}. "
            f"If that was meant, run `git commit --allow-empty -m '{ACCEPTED} {commit}'`. "
            f"To bring them back: memgit restore --removed-by {commit}"
        )
        is_asked_for = context.config.level(LOSS.name, path) == "error"
        yield Finding(path, 1, message, "wiped", severity="error" if is_asked_for else "warning")


@LOSS.in_change
def _doubled_logs(context: Context) -> Iterator[Finding]:
    before, store = context.before, context.store
    assert before is not None
    changed = store.snapshot.changed_since(before.snapshot)
    logs = sorted(path for path in changed if path in store.parts and store.role(path) is Role.LOG)
    store.snapshot.prefetch(logs)
    for path in logs:
        if accidents.is_doubled(before.snapshot.get(path, b""), store.snapshot[path]):
            message = "This log is doubled: its earlier text stands in it twice. Delete one copy."
            yield Finding(path, 1, message, "doubled", severity="warning")


def _may_be_worth_telling(context: Context, before: Store) -> bool:
    store, dropped = context.store, _dropped_lines(before, context.store)
    return sum(dropped.values()) > (context.config.loss__entries or _ENTRIES) or any(
        count > 1 if store.role(path) is Role.LOG else _is_gone(store, path)
        for path, count in dropped.items()
    )


def _judge(
    context: Context, before: Store, changes: Sequence[EntryChange], copies: dict[str, Version]
) -> Iterator[Finding]:
    store = context.store
    changes = [change for change in changes if not change.derived]
    lost = [c.old for c in changes if c.action == "removed" and c.old and _counts(c.old, context)]
    is_near_copy = False
    for path, version in copies.items():
        undone = _undone(context, before, path, version, lost, changes)
        if len(undone) < _FEWEST_OVERWRITTEN:
            continue
        is_accident = (
            accidents.is_copy(before.snapshot[path], store.snapshot[path], version)
            and len(accidents.unexplained(before, store, undone)) >= accidents.FEWEST_UNDONE
            and not context.history.is_taken_back(path, version)
        )
        if is_accident or is_strict(context, path):
            yield old_copy(
                context, path, version, undone, lands=not context.config.may_block(LOSS.name)
            )
            lost = _without(lost, undone)
        else:
            is_near_copy = True
    added = Counter(change.unit.path for change in changes if change.action == "added")
    guarded = [unit for unit in lost if is_strict(context, unit.path)]
    if guarded and _is_much(context, before, guarded, added):
        yield mass_loss(context, lost)
        return
    gone = [u for u in _without(lost, guarded) if u.path not in context.history.made_private]
    if accidents.is_wiped(before, store, gone, changes):
        yield mass_loss(context, lost)
        return
    for path in accidents.overwritten_logs(before, store, lost, changes):
        cut = [unit for unit in lost if unit.path == path]
        yield notice(context, "A log only grows, but this one was overwritten: ", cut)
        lost = _without(lost, cut)
    # A config with limits of its own has said what may leave unremarked.
    if (lost := _without(lost, guarded)) and (
        is_near_copy
        or any(unit.live and _is_gone(store, unit.path) for unit in lost)
        or (Counter(unit.path for unit in lost if unit.live) - added).total() > _ENTRIES
        or _is_much(context, before, lost, added)
    ):
        written = [c.old or c.unit for c in changes if c.action in _WRITING and c.unit.live]
        yield notice(context, "", lost, written)


def _is_gone(store: Store, path: str) -> bool:
    """Deleted, or left empty."""
    return not store.snapshot.get(path, b"").strip()


def _without(units: list[Unit], others: list[Unit]) -> list[Unit]:
    unwanted = set(others)
    return [unit for unit in units if unit not in unwanted]


def _undone(
    context: Context,
    before: Store,
    path: str,
    version: Version,
    lost: list[Unit],
    changes: Sequence[EntryChange],
) -> list[Unit]:
    """The entries written since an earlier version of a file that the change drops or reverts."""
    old_lines = set(lines_of(version.data))
    base_lines = before.snapshot[path].split(b"\n")
    lines = context.store.snapshot[path].split(b"\n")
    reverted = [
        c.old
        for c in changes
        if c.action == "updated" and c.old and c.new and not c.kept_at
        if c.new.path == path and lines[c.new.line - 1].strip() in old_lines
    ]
    return [
        unit
        for unit in sorted([*lost, *reverted], key=lambda unit: unit.line)
        if unit.path == path and base_lines[unit.line - 1].strip() not in old_lines
    ]


def _counts(unit: Unit, context: Context) -> bool:
    if not accidents.is_worth_keeping(unit):
        return False
    # What a merged branch dropped was judged when that branch was committed.
    return not any(
        _holds(fork, unit) and not _holds(tip, unit) for fork, tip in context.history.incoming
    )


def _holds(store: Store, unit: Unit) -> bool:
    known = store.derived(_texts_by_path)
    if unit.path not in known:
        known[unit.path] = {entry.text for entry in entries_of(store, unit.path)}
    return unit.text in known[unit.path]


def _texts_by_path(store: Store) -> dict[str, set[str]]:
    return {}


def _is_much(context: Context, before: Store, lost: list[Unit], added: Counter[str]) -> bool:
    config, store = context.config, context.store
    entries, percent = config.loss__entries or _ENTRIES, config.loss__percent or _PERCENT

    def exceeds(dropped: int, whole: int) -> bool:
        return dropped > entries and dropped * 100 > whole * percent

    by_path = Counter(unit.path for unit in lost)
    deleted = Counter(before.parts[path].role for path in by_path if path not in store.snapshot)
    if any(exceeds(count, len(before.paths(role))) for role, count in deleted.items()):
        return True
    for path, count in by_path.items():
        if path in store.snapshot or path == before.always_loaded:
            # A note may be written afresh. The always-loaded file is the memory itself.
            dropped = count if path == before.always_loaded else count - added[path]
            if dropped > entries and exceeds(dropped, len(entries_of(before, path))):
                return True
    believed = sum(unit.live for unit in lost)
    return believed > entries and not accidents.holds_over(before, (believed * 100 - 1) / percent)


def _stale_pin(context: Context, before: Store, root: str) -> Iterator[Finding]:
    store = context.store
    is_pinned = any(pinned.path == store.root for pinned in context.config.stores)
    if is_pinned and before.snapshot.ids.get(CONFIG_FILE) == store.snapshot.ids.get(CONFIG_FILE):
        message = (
            f"The store at {store.root or '.'} has moved. Change its `path` in {CONFIG_FILE} "
            f"to {root or '.'}, and run `memgit init`."
        )
        yield Finding(CONFIG_FILE, 1, message, "moved", severity="warning")
