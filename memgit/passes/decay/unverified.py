"""A memory that nobody has verified for long, or that has expired, is marked for review."""

from __future__ import annotations

from memgit.passes.decay.due import expired, unverified
from memgit.passes.decay.entry_history import EntryHistory
from memgit.passes.decay.steps import AuditNote
from memgit.planning.audit import Item
from memgit.store.edits import Change
from memgit.store.marks import says_keep

_MOST_CHECKED = 100


def mark_stale(ledger: AuditNote, past: EntryHistory) -> None:
    plan = ledger.plan
    store, mark = plan.store, plan.store.layout.fields.stale_status
    ended = expired(store, plan.today)
    dated = unverified(store, plan.today, plan.config) | ended
    stale = sorted((day, path) for path, day in dated.items())
    if not stale or ledger.room == 0:
        return
    days = {path: day for day, path in (stale[:_MOST_CHECKED] if ledger.on_commit else stale)}
    spared = past.reactivated(list(days)) if ledger.on_commit else ()
    store.snapshot.prefetch(days)
    due = [
        path
        for path in days
        if path not in spared and not says_keep(store.snapshot[path].decode(errors="replace"))
    ]
    ledger.postponed += len(stale) - len(days)
    changes = []
    for path in plan.progress(due[: ledger.admit(len(due))], "Marking for review"):
        edit = store.document(path).frontmatter.set("status", mark)
        why = f"{'expired' if path in ended else 'verified'} {days[path]}"
        reason = f"marked {mark}, {why if path in ended else f'last {why}'}"
        changes.append(Change("updated", path, (edit,), reason, "active", mark, path, derived=True))
        ledger.items.append(Item(f"Marked for review: {store.name(path)}, {why}"))
    plan.apply(*changes)
