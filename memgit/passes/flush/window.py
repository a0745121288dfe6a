"""Which logs a flush reads, and the `Last consolidated` stamp that decides it."""

from __future__ import annotations

import re
from collections.abc import Mapping
from datetime import date, timedelta

from memgit.phrasing import counted
from memgit.store.config import Config
from memgit.store.edits import Change, Edit
from memgit.store.layout import Role
from memgit.store.store import Store
from memgit.text.dates import known_date

_STAMP = (
    rb"(?im)^(?:\xef\xbb\xbf)?[>*_ \t-]*last[ _-]consolidated[*_]*:[*_ \t]*"
    rb"(never|[^\r\n*_(]{0,24}\d)"
)


def _stamp(store: Store) -> re.Match[bytes] | None:
    path = store.always_loaded
    return re.search(_STAMP, store.snapshot[path]) if path else None


def last_consolidated(store: Store) -> date | None:
    stamp = _stamp(store)
    return known_date(stamp[1].decode(errors="replace")) if stamp else None


def was_never_consolidated(store: Store) -> bool:
    return _stamp(store) is not None and last_consolidated(store) is None


def first_day(store: Store, today: date, config: Config, days: int | None = None) -> date:
    """The day that a run by hand starts at. The stamp's own day may have gained lines since."""
    if days is None:
        last = last_consolidated(store)
        since = (today - last).days + 1 if last else 0
        days = max(config.flush__days, min(since, config.flush__max_days))
    return today - timedelta(days=min(days, today.toordinal()) - 1)


def dated_logs(store: Store, paths: list[str], first: date = date.min) -> dict[str, date]:
    """The daily logs among `paths` from `first` on, oldest first, each with its day."""
    days = ((store.date_of(path), path) for path in paths if store.role(path) is Role.LOG)
    found = sorted((day, path.removesuffix(".md"), path) for day, path in days if day)
    return {path: day for day, _, path in found if day >= first}


def unread_logs(store: Store, first: date) -> dict[str, date]:
    """Those since the stamp, or all if there is none, that are older than `first`."""
    last = last_consolidated(store) or date.min
    logs = dated_logs(store, store.paths(Role.LOG), last) if last < first else {}
    return {path: day for path, day in logs.items() if day < first}


def not_read(older: Mapping[str, date], today: date, options: str = "") -> str:
    oldest = min(older.values())
    return (
        f"Not read: {counted(len(older), 'older log')}, from {oldest} on. "
        f"Run `memgit flush --days {(today - oldest).days + 1}{options}`."
    )


def restamp(store: Store, today: date) -> Change | None:
    """Move the stamp to today, in a file that has one, but not past a log that was unreadable."""
    stamp, path = _stamp(store), store.always_loaded
    last = last_consolidated(store) or date.min
    day = min([today, *dated_logs(store, list(store.skipped), last).values()])
    if not stamp or not path or last >= day:
        return None
    edit = Edit(path, *stamp.span(1), str(day).encode())
    before = stamp[1].decode(errors="replace")
    return Change("updated", path, (edit,), "Last consolidated", before, str(day), derived=True)
