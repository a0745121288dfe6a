"""A memory that nobody has verified for long is marked for review."""

from __future__ import annotations

from datetime import timedelta
from functools import cache

from memgit.passes.decay.entry_history import EntryHistory
from memgit.passes.decay.steps import AuditNote
from memgit.planning.audit import Item
from memgit.store.edits import Change
from memgit.store.layout import Layout, Part
from memgit.store.marks import says_keep
from memgit.text.dates import known_date

_MOST_CHECKED = 100


def reviewable_parts(layout: Layout) -> list[Part]:
    mark = layout.fields.stale_status
    return [part for part in layout.parts if mark in part.schema.choices.get("status", ())]


def mark_stale(ledger: AuditNote, past: EntryHistory) -> None:
    plan = ledger.plan
    store, parts = plan.store, reviewable_parts(plan.store.layout)
    verified, mark = store.layout.fields.verified, store.layout.fields.stale_status
    cutoff, day_of = plan.today - timedelta(plan.config.decay__stale_days), cache(known_date)
    stale = sorted(
        (day, path)
        for path, card in store.cards.items()
        if (day := day_of(card.fields.get(verified)))
        and day < cutoff
        and card.fields.get("status", "").lower() == "active"
        and store.parts[path] in parts
    )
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
        reason = f"marked {mark}, last verified {days[path]}"
        changes.append(Change("updated", path, (edit,), reason, "active", mark, path, derived=True))
        ledger.items.append(Item(f"Marked for review: {store.name(path)}, verified {days[path]}"))
    plan.apply(*changes)
