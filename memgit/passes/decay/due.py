"""What the dates and sizes of a store say is due. Where nothing is, a commit loads no more."""

from __future__ import annotations

from datetime import date, timedelta
from itertools import takewhile

from memgit.store.budget import NEARLY_FULL, budget_of, fullness
from memgit.store.config import Config
from memgit.store.layout import Layout, Part, Role
from memgit.store.rows import index_rows
from memgit.store.snapshot import content_id
from memgit.store.store import Store
from memgit.text.dates import known_date

_HEAD_LINES = 1000


def is_due_on_commit(store: Store, today: date, config: Config) -> bool:
    path, budget = store.always_loaded, budget_of(store.layout, config)
    is_over = path and store.layout.budget.hard and fullness(store.snapshot[path], budget) > 1
    if path and is_over and may_shed_rows(store, path):
        return True
    return _may_age(store, today, config)


def may_be_due(store: Store, today: date, config: Config) -> bool:
    path, budget = store.always_loaded, budget_of(store.layout, config)
    is_near = path and fullness(store.snapshot[path], budget) > NEARLY_FULL
    return bool(is_near) or _may_age(store, today, config)


def _may_age(store: Store, today: date, config: Config) -> bool:
    return is_curated(store) or bool(expired(store, today) or unverified(store, today, config))


def may_shed_rows(store: Store, path: str) -> bool:
    """Whether a commit may find finished work in an index. One that stays full is weighed once."""
    rows = store.derived(index_rows).get(path)
    if rows is None or store.role(path) is not Role.INDEX:
        return True
    head = store.snapshot[path].split(b"\n", _HEAD_LINES)[:_HEAD_LINES]
    files = [row.file or "" for row in takewhile(lambda row: row.line <= _HEAD_LINES, rows)]

    def weigh() -> bool:
        from memgit.passes.decay.weighed_rows import WeighedRows

        if (document := store.readable(path)) is None:
            return False
        weighed = WeighedRows(store, document)
        return weighed.last_line_on_commit() > _HEAD_LINES or any(
            map(weighed.is_finished, weighed.movable(on_commit=True))
        )

    also = [path, content_id(b"\n".join(head)), *files, *sorted(store.census.listings)]
    notes = (file for file in files if file in store.parts)
    return store.tables.remembered("finished rows", weigh, also, notes)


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
        for path, card in store.census.having(key).items()
        if (day := known_date(card.fields[key]))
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
    cutoff = today - timedelta(config.decay__stale_days)
    stamps = store.census.field(store.layout.fields.verified) if parts else {}
    old = {text: day for text in set(stamps.values()) if (day := known_date(text)) and day < cutoff}
    return {
        path: old[text]
        for path, text in (stamps.items() if old else ())
        if text in old
        and store.cards[path].fields.get("status", "").lower() == "active"
        and store.parts[path] in parts
    }
