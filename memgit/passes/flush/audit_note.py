"""The audit note of a flush. Its marks keep a settled log line from being promoted again."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Iterator
from datetime import date

from memgit.judge import is_upkeep
from memgit.passes.flush.candidates import Candidate, candidates
from memgit.passes.flush.window import dated_logs, unread_logs
from memgit.passes.flush.writing import WrittenEntry
from memgit.planning.audit import Item, audit_path, noted
from memgit.planning.plan import Plan
from memgit.planning.seen import settled_lines
from memgit.store.layout import Role
from memgit.store.marks import marks_in
from memgit.store.store import Store

NOTHING_TO_DO = Item("MEMORY_FLUSH_OK")


def items(plan: Plan, written: list[WrittenEntry], rejected: list[Candidate]) -> Iterator[Item]:
    name = plan.store.name
    for slot, change in written:
        marks = tuple(source.key for source in slot.sources)
        place, source = name(change.path), name(change.source)
        if slot.entry:
            line = f"Replaced in {place}, from {source}: {change.before} → {change.after}"
            first, last = slot.start - slot.entry.start, len(slot.raw.encode())
            raw = slot.entry.raw.encode()
            start, end = raw.rfind(b"\n", 0, first) + 1, raw.find(b"\n", first + last) + 1
            yield Item(line, (raw[start : end or None].decode(),), marks)
        else:
            text = change.after.strip("| ").replace(" | ", " · ")
            yield Item(f"Promoted to {place}, from {source}: {text}", marks=marks)
    if rejected:
        sources = ", ".join(name(candidate.source) for candidate in rejected)
        yield Item(f"Skipped as answered: {sources}", marks=tuple(c.key for c in rejected))


def withdrawn(store: Store, notes: Collection[str], found: Collection[Candidate]) -> list[str]:
    """The entries that were promoted from lines which these logs no longer have."""
    keys, logs = {each.key for each in found}, {store.name(each.path) for each in found}
    return [
        told[2]
        for path in sorted(notes)
        for entry in noted(store, path, "flush")
        if (told := re.match(r"Promoted to .+?, from (.+?):\d+: (.+)", entry.text))
        and told[1] in logs
        and keys.isdisjoint(marks_in(entry.raw))
    ]


def cited_line(store: Store, log: str, note: str) -> int | None:
    """The line of `log` that a bullet of a note rests on, wherever merges have moved it.

    A mark is a digest of that line's words. The number in the bullet is only where it once stood.
    """
    marks = marks_in(note)
    offered = candidates(store, dated_logs(store, [log])) if marks and log in store.parts else []
    return next((each.line for each in reversed(offered) if each.key in marks), None)


def has_note_today(plan: Plan) -> bool:
    path = audit_path(plan, "flush")
    if not (log := plan.store.readable(path)):
        return False
    is_noted = any(noted(plan.store, path, "flush")) or NOTHING_TO_DO.line in log.text
    return is_noted or any(is_upkeep(section.titles) for section in log.sections)


def settled_keys(store: Store, notes: Collection[str], found: Iterable[Candidate]) -> set[str]:
    """What these audit files mark as settled, and the candidates that a writer has seen."""
    store.snapshot.prefetch(notes)
    texts = [store.snapshot[path].decode("latin-1") for path in notes]
    lines = settled_lines(store, texts)
    seen = {each.key for each in found if each.line in lines.get(each.path, ())}
    return seen.union(*map(marks_in, texts))


def left_behind(store: Store, first: date) -> dict[str, date]:
    """The logs from the stamp up to `first` that have an unsettled line."""
    older = unread_logs(store, first)
    if not older:
        return {}
    found = candidates(store, older)
    notes = dated_logs(store, store.paths(Role.LOG), min(older.values()))
    settled = settled_keys(store, notes, found)
    return {each.path: each.day for each in found if each.key not in settled}
