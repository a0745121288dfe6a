"""A flush's bookkeeping after a writer's edits: settled lines, the stamp, long tables."""

from __future__ import annotations

from collections.abc import Sequence

from memgit.passes.apply.desk import Desk
from memgit.passes.apply.locating import lines_quoted
from memgit.passes.decay.entry_history import EntryHistory
from memgit.passes.decay.rollover import rollovers
from memgit.passes.decay.steps import AuditNote
from memgit.passes.decay.survey import Survey
from memgit.passes.decay.writing import without_secrets, write
from memgit.passes.flush import audit_note as note
from memgit.passes.flush.candidates import Candidate, candidates, unsettled
from memgit.passes.flush.window import dated_logs, first_day, not_read, restamp
from memgit.phrasing import counted
from memgit.planning.answer import Cite
from memgit.planning.audit import Item
from memgit.planning.plan import Plan
from memgit.store.layout import Role
from memgit.store.store import Store


def close(desk: Desk, dropped: Sequence[Cite]) -> None:
    """Settles the lines that were cited, and those that the brief showed. No others."""
    plan, store, seen = desk.plan, desk.plan.base, desk.seen
    if not store.layout.daily_log:
        return
    cites = [cite for edit in desk.edits for cite in edit.cite]
    # With `--days`, a brief shows logs from before the usual window.
    reached = dated_logs(store, list(seen.lines) if seen else []).values()
    first = min([first_day(store, plan.today, plan.config), *reached])
    logs = dated_logs(store, store.paths(Role.LOG), first)
    found = candidates(store, logs)
    settled = note.settled_keys(store, logs, found)
    due = [candidate for candidate in found if candidate.key not in settled]
    owed = _quoted(store, due, dropped)
    used = [candidate for candidate in _quoted(store, due, cites) if candidate not in owed]
    if seen:
        for candidate in owed:
            seen.lines.get(candidate.path, set()).discard(candidate.line)
    shown = [c for c in due if seen and c.line in seen.lines.get(c.path, ())]
    if not (desk.items or dropped or note.has_note_today(plan)):
        desk.items.append(note.NOTHING_TO_DO)
    if used or shown:
        mark = seen.mark(dict.fromkeys(c.path for c in shown)) if seen else ""
        line = f"Skipped as settled by a writer: {counted(len({*used, *shown}), 'log line')} {mark}"
        desk.items.append(Item(line, marks=tuple(candidate.key for candidate in used)))
    # The next flush starts at the stamp, so it must not pass a line that no writer has seen.
    settled.update(candidate.key for candidate in (*used, *shown))
    unseen = unsettled(found, settled) if seen else owed
    is_through = all(candidate.day >= plan.today for candidate in unseen)
    if is_through and (stamp := restamp(plan.store, plan.today)):
        if older := note.left_behind(store, first):
            plan.notes.append(not_read(older, plan.today, " --with WRITER"))
        else:
            plan.apply(stamp)


def _quoted(store: Store, due: Sequence[Candidate], cites: Sequence[Cite]) -> list[Candidate]:
    logs = {candidate.path for candidate in due}
    lines = {
        (cite.source, line)
        for cite in cites
        if cite.source in logs
        for line in lines_quoted(store.document(cite.source), cite.quote)
    }
    return [candidate for candidate in due if (candidate.path, candidate.line) in lines]


def roll_tables_over(plan: Plan) -> None:
    store, path = plan.store, plan.store.always_loaded
    if not path or store.role(path) is not Role.CORE or store.layout.hand_kept:
        return
    for document in store.documents([path]):
        past = EntryHistory(plan.today, plan.config.decay__after_days)
        survey = Survey(plan, document, past, on_commit=False)
        sure = [step for step in rollovers(survey) if step.question is None]
        ledger = AuditNote(plan, on_commit=False)
        if steps := without_secrets(ledger, document, sure):
            write(ledger, document, steps)
            ledger.close()
