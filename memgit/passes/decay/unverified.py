"""A memory that nobody has verified for long, or that has expired, is marked for review."""

from __future__ import annotations

from datetime import date, timedelta
from functools import cache

from memgit.passes.decay.entry_history import EntryHistory
from memgit.passes.decay.steps import AuditNote
from memgit.planning.audit import Item
from memgit.planning.plan import Plan
from memgit.store.edits import Change
from memgit.store.layout import Layout, Part, Role
from memgit.store.marks import says_keep
from memgit.store.store import Store
from memgit.text.dates import known_date

_MOST_CHECKED = 100


def reviewable_parts(layout: Layout) -> list[Part]:
    mark = layout.fields.stale_status
    return [part for part in layout.parts if mark in part.schema.choices.get("status", ())]


def expiring(store: Store) -> dict[str, date]:
    """The last day of each active note that names one, and whose format can take the mark."""
    key = store.layout.fields.expires
    return {
        path: day
        for path, card in store.cards.items()
        if key in card.fields
        and (day := known_date(card.fields[key]))
        and card.status == "active"
        and not card.is_retired
        and _takes_mark(store, store.parts[path])
    }


def _takes_mark(store: Store, part: Part) -> bool:
    statuses = {**part.schema.customary, **part.schema.choices}.get("status")
    is_open = statuses is None and not part.schema.allowed
    return part.role is Role.NOTE and (
        is_open or store.layout.fields.stale_status in (statuses or ())
    )


def _unverified(plan: Plan) -> dict[str, date]:
    store, parts = plan.store, reviewable_parts(plan.store.layout)
    cutoff, day_of = plan.today - timedelta(plan.config.decay__stale_days), cache(known_date)
    return {
        path: day
        for path, card in (store.cards.items() if parts else ())
        if (day := day_of(card.fields.get(store.layout.fields.verified)))
        and day < cutoff
        and card.fields.get("status", "").lower() == "active"
        and store.parts[path] in parts
    }


def mark_stale(ledger: AuditNote, past: EntryHistory) -> None:
    plan = ledger.plan
    store, mark = plan.store, plan.store.layout.fields.stale_status
    expired = {path: day for path, day in expiring(store).items() if day < plan.today}
    stale = sorted((day, path) for path, day in (_unverified(plan) | expired).items())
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
        why = f"{'expired' if path in expired else 'verified'} {days[path]}"
        reason = f"marked {mark}, {why if path in expired else f'last {why}'}"
        changes.append(Change("updated", path, (edit,), reason, "active", mark, path, derived=True))
        ledger.items.append(Item(f"Marked for review: {store.name(path)}, {why}"))
    plan.apply(*changes)
