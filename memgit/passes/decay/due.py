"""What the dates and sizes of a store say is due. Where nothing is, a commit loads no more."""

from __future__ import annotations

from datetime import date, timedelta
from functools import cache

from memgit.store.budget import budget_of, fullness
from memgit.store.config import Config
from memgit.store.layout import Layout, Part, Role
from memgit.store.store import Store
from memgit.text.dates import known_date


def is_due_on_commit(store: Store, today: date, config: Config) -> bool:
    path, budget = store.always_loaded, budget_of(store.layout, config)
    if path and store.layout.budget.hard and fullness(store.snapshot[path], budget) > 1:
        return True
    return is_curated(store) or bool(expired(store, today) or unverified(store, today, config))


def is_curated(store: Store) -> bool:
    """Whether the entries of its always-loaded file decay one by one."""
    path, layout = store.always_loaded, store.layout
    is_kept = layout.budget.hard or layout.hand_kept or layout.keeps_entries
    return bool(path and store.role(path) is Role.CORE and not is_kept)


def expired(store: Store, today: date) -> dict[str, date]:
    return {path: day for path, day in expiring(store).items() if day < today}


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


def unverified(store: Store, today: date, config: Config) -> dict[str, date]:
    parts = reviewable_parts(store.layout)
    cutoff, day_of = today - timedelta(config.decay__stale_days), cache(known_date)
    return {
        path: day
        for path, card in (store.cards.items() if parts else ())
        if (day := day_of(card.fields.get(store.layout.fields.verified)))
        and day < cutoff
        and card.fields.get("status", "").lower() == "active"
        and store.parts[path] in parts
    }
