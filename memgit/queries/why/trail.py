"""Following an entry through history, back to its start or on to its end."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from memgit.diff.entries import EntryChange
from memgit.queries.why.earlier_stores import WORK_TREE, EarlierStores, Sighting


@dataclass(frozen=True)
class Step:
    """What one commit did to the entry, as against its parent."""

    commit: str
    parent: str | None
    change: EntryChange


def steps_back(past: EarlierStores, seen: Sighting) -> Iterator[Step]:
    """The changes that led to the entry as it was seen, newest first."""
    while True:
        seen = _last_change(past, seen)
        unit, parents = seen.unit, past.parents(seen.commit)
        # A merge that took the entry as it was from one side did not write it.
        same = (Sighting(p, found) for p in parents if (found := past.find(p, unit)))
        if earlier := next((s for s in same if s.unit.section == unit.section), None):
            seen = earlier
            continue
        steps = [Step(seen.commit, parent, past.arrival(parent, seen)) for parent in parents]
        if step := next((step for step in steps if step.change.old), None):
            yield step
        elif parents and (old := past.find(parents[0], unit)):  # its heading was reworded
            seen = Sighting(parents[0], old)
            continue
        else:
            yield Step(seen.commit, next(iter(parents), None), EntryChange("added", None, unit))
            if not parents or not (step := _earlier_removal(past, seen, parents[0])):
                return
            yield step
        assert step.parent and step.change.old
        seen = Sighting(step.parent, step.change.old)


def _last_change(past: EarlierStores, seen: Sighting) -> Sighting:
    """Skip the commits that left the entry alone. Each guess is checked; the last always holds."""
    if seen.commit == WORK_TREE:
        return seen
    history, unit = past.history, seen.unit

    def guesses() -> Iterator[str]:
        writers = history.last_to_write(seen.commit, unit.path, unit.line, unit.last_line)
        yield from writers
        if any(unit.path not in past.snapshot(commit) for commit in writers):
            yield from history.last_to_touch(seen.commit, unit.path, creating=True)
        yield from history.last_to_touch(seen.commit, unit.path)

    return next((Sighting(c, found) for c in guesses() if (found := past.find(c, unit))), seen)


def _earlier_removal(past: EarlierStores, seen: Sighting, parent: str) -> Step | None:
    """Where the same text left this file before, as it has when a removal is reverted."""
    for commit in past.history.changing_text(parent, seen.unit.path, past.lines(seen)):
        if len(past.parents(commit)) == 1 and (step := _leaving(past, seen, commit)):
            return step if step.change.action in ("removed", "archived") else None
    return None


def _leaving(past: EarlierStores, seen: Sighting, commit: str) -> Step | None:
    """What a commit did to the entry, if it is the one that changed it."""
    if past.find(commit, seen.unit):
        return None
    for parent in past.parents(commit):
        if old := past.find(parent, seen.unit):
            return Step(commit, parent, past.departure(Sighting(parent, old), commit))
    return None


def follow(past: EarlierStores, seen: Sighting) -> Sighting | Step:
    """The entry in the work tree, however it has changed; or the step in which it left."""
    while not (now := past.find(WORK_TREE, seen.unit)):
        step = _next_change(past, seen)
        change = step.change
        # An entry of a deprecated file is archived too, but still where it was.
        if not change.new or (change.action == "archived" and change.new.path != seen.unit.path):
            return step
        # It may have become a part of a longer entry.
        holder = past.holder(step.commit, change.new.path, change.new.line)
        if holder is None:
            return step
        seen = Sighting(step.commit, holder)
    return Sighting(WORK_TREE, now)


def _next_change(past: EarlierStores, seen: Sighting) -> Step:
    history, path, head = past.history, seen.unit.path, past.head or ""
    if unit := past.find(head, seen.unit):
        return Step(WORK_TREE, head, past.departure(Sighting(head, unit), WORK_TREE))
    since = f"{seen.commit}..{head}"
    # Lines can stay as they are while the entry changes: another joins them, or the file retires.
    for text in (past.lines(seen), None):
        for commit in reversed(history.changing_text(since, path, text)):
            if step := _leaving(past, seen, commit):
                return step
    return Step(head, seen.commit, past.departure(seen, head))
