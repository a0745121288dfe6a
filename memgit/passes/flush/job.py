"""Flush: choose the logs, and ask git what was written, and taken out, when."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Mapping
from datetime import date, timedelta

from memgit.engine.job import Job
from memgit.git.history import History
from memgit.passes.flush.line_history import LineHistory, Moment
from memgit.passes.flush.window import dated_logs, first_day
from memgit.planning.plan import Plan
from memgit.store.layout import Role

_REMOVALS_LAST = timedelta(days=365)


def run(job: Job, plan: Plan) -> None:
    if not plan.store.layout.is_flushed:
        if job.trigger == "hand":
            plan.notes.append("This store keeps no daily logs, so there is nothing to flush.")
    elif job.trigger == "commit":
        _on_commit(job, plan)
    else:
        _by_hand(job, plan)


def _by_hand(job: Job, plan: Plan) -> None:
    from memgit.passes.flush.run import flush_by_hand

    store = plan.store
    first = first_day(store, plan.today, plan.config, job.options.get("days"))
    logs = _up_to_tomorrow(plan, dated_logs(store, store.paths(Role.LOG), first))
    is_full = job.trigger == "hand" and first <= first_day(store, plan.today, plan.config)
    flush_by_hand(
        plan,
        logs,
        _past(job, plan, logs),
        topic=job.options.get("topic"),
        first=first if is_full else None,
        dry_run=job.dry_run or job.trigger != "hand",
    )


def _on_commit(job: Job, plan: Plan) -> None:
    store, before = plan.store, job.before
    changed = store.snapshot.changed_since(before.snapshot) if before else set(store.parts)
    gone = {before.snapshot.ids[p] for p in changed if p in before.snapshot} if before else set()
    # A log that only moved adds no line.
    edited = [p for p in changed if p in store.parts and store.snapshot.ids[p] not in gone]
    logs = _up_to_tomorrow(plan, dated_logs(store, edited))
    if not logs:
        return
    from memgit.passes.flush.run import flush_on_commit

    # A commit that brings in years of logs is an import: only its newest are news.
    first = max(logs.values()) - timedelta(days=plan.config.flush__max_days - 1)
    logs = {path: day for path, day in logs.items() if day >= first}
    is_late = min(logs.values()) < plan.today
    past = (
        _past(job, plan, logs) if is_late else LineHistory(ever_removed=lambda: _removed(job, plan))
    )
    flush_on_commit(plan, logs, before, past)


def _up_to_tomorrow(plan: Plan, logs: Mapping[str, date]) -> dict[str, date]:
    """An agent in another time zone may be a day ahead."""
    return {path: day for path, day in logs.items() if (day - plan.today).days <= 1}


def _past(job: Job, plan: Plan, logs: Mapping[str, date]) -> LineHistory:
    repo, store = job.workspace.repo, plan.store
    if repo is None or not logs:
        return LineHistory()
    paths = [*_curated(plan), *logs]
    since = min(plan.today, date.today()) - (plan.today - min(logs.values())) - timedelta(days=1)
    history = History(repo).line_changes(paths, since, staged=job.trigger == "commit")
    written: dict[tuple[str, str], Moment] = {}
    removed: list[tuple[str, Moment]] = []
    for order, revision in enumerate(history):
        moment = Moment(order, revision.day)
        for file in revision.files:
            is_log = file.path in logs
            # When a curated file was first committed says nothing about the age of its facts.
            if is_log or not file.is_new:
                written |= {(file.path, line.strip()): moment for line in file.added}
            if not is_log:
                removed += ((text, moment) for text in _entries(file.removed))
    for path in logs:  # A log that git does not track yet is the newest work of all.
        if history and not any(file.path == path for r in history for file in r.files):
            lines = store.snapshot[path].decode(errors="replace").split("\n")
            written |= {(path, line.strip()): Moment(len(history) - 1, None) for line in lines}
    return LineHistory(written, removed, lambda: _removed(job, plan))


def _removed(job: Job, plan: Plan) -> list[str]:
    """What left the always-loaded file, this commit's removals included."""
    if job.workspace.repo is None:
        return []
    since = min(plan.today, date.today()) - _REMOVALS_LAST
    history = History(job.workspace.repo).line_changes(
        _curated(plan)[:1], since, staged=job.trigger == "commit"
    )
    return [text for each in history for file in each.files for text in _entries(file.removed)]


def _curated(plan: Plan) -> list[str]:
    """The always-loaded file, and the folder of topic files."""
    layout = plan.store.layout
    names = [layout.always_loaded or "", posixpath.dirname(layout.note or "")]
    return [plan.store.path(name) for name in names if name]


def _entries(lines: list[str]) -> list[str]:
    """Lines of a patch, with those that only wrap joined, and again with all nested ones."""
    ends = (r"\n(?! +[^\s*+-])", r"\n(?=\S)")
    texts = dict.fromkeys(text for end in ends for text in re.split(end, "\n".join(lines)))
    return [" ".join(text.split()) for text in texts if text.strip()]
