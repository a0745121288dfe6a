"""One flush of one store."""

from __future__ import annotations

from collections.abc import Mapping
from datetime import date

from memgit.passes.flush import audit_note as note
from memgit.passes.flush.candidates import Candidate, candidates, unsettled
from memgit.passes.flush.comparing import is_narration
from memgit.passes.flush.deciding import Decisions
from memgit.passes.flush.line_history import LineHistory
from memgit.passes.flush.placing import place
from memgit.passes.flush.recorded import Recorded, Slot
from memgit.passes.flush.removed_entries import Departed
from memgit.passes.flush.rows import as_item, lists
from memgit.passes.flush.sectioning import section_for
from memgit.passes.flush.window import dated_logs, not_read, restamp, unread_logs
from memgit.passes.flush.writing import WrittenEntry, add_entries, replace_facts
from memgit.phrasing import counted
from memgit.planning.audit import audit_path, write_note
from memgit.planning.plan import Plan
from memgit.planning.topics import Topics
from memgit.rules.check import deciding_rules, introduced
from memgit.rules.rule import Context
from memgit.store.edits import Edit
from memgit.store.layout import LIVE, Role
from memgit.store.store import Store
from memgit.text.dates import dates_in
from memgit.text.labels import split_label
from memgit.text.words import terms

_MOST_LOOKED_INTO = 30  # logs before the window; more are named unseen


def flush_by_hand(
    plan: Plan,
    logs: Mapping[str, date],
    past: LineHistory,
    *,
    topic: str | None = None,
    first: date | None = None,
    dry_run: bool = False,
) -> None:
    """`first` is the day that a full run read from. Only a full run may move the stamp."""
    found = candidates(plan.store, logs)
    due = [candidate for candidate in found if _is_on(topic, candidate)] if topic else found
    decisions = _decide(plan, logs, found, due, past)
    written = _write(plan, decisions)
    told = [f"Read {counted(len(logs), 'log')}"]
    skipped = [f"{count} {why}" for why, count in decisions.skipped.items() if count]
    is_idle = not (written or decisions.rejected or plan.questions)
    if skipped:
        told.append(f"skipped {', '.join(skipped)}")
    if is_idle:
        told.append("nothing is new")
    plan.notes.append(f"{'; '.join(told)}.")
    is_full = first is not None and not topic
    if first and is_full and (older := _left_behind(plan, first)):
        plan.notes.append(not_read(older, plan.today))
        is_full = False
    if first and (ignored := dated_logs(plan.store, list(plan.store.ignored), first)):
        plan.notes.append(
            f"Not read: {counted(len(ignored), 'log')} that git ignores. "
            "To keep a line from there, use `memgit remember`."
        )
        is_full = False
    if is_idle:
        if dry_run:
            return
        if not (note.has_note_today(plan) or audit_path(plan, "flush") in plan.store.ignored):
            write_note(plan, "flush", [note.NOTHING_TO_DO])
    if is_full and not plan.questions and (stamp := restamp(plan.store, plan.today)):
        plan.apply(stamp)


def _left_behind(plan: Plan, first: date) -> dict[str, date]:
    """The logs that the window has passed by, unless a flush of them would do and ask nothing."""
    logs = unread_logs(plan.store, first)
    if not logs or len(logs) > _MOST_LOOKED_INTO:
        return logs
    trial = Plan(plan.store, plan.today, plan.config)
    found = candidates(trial.store, logs)
    decisions = _decide(trial, logs, found, found, LineHistory())
    return logs if trial.questions or decisions.added or decisions.updated else {}


def flush_on_commit(
    plan: Plan, logs: Mapping[str, date], before: Store | None, past: LineHistory
) -> None:
    """Only what the commit adds. `before` is the store as HEAD has it."""
    found = candidates(plan.store, logs)
    old = _keys_before(before, logs) if before else set()
    due = [candidate for candidate in found if candidate.key not in old]
    if not due:
        return
    _write(plan, _decide(plan, logs, found, due, past, before))
    plan.notes += (f"{f.path}:{f.line} holds a secret, and was not flushed." for f in plan.findings)
    # Most logs hold some line that might be worth keeping. Only a label is worth an interruption.
    marked = {c.key for c in due if c.labelled or (c.cites and not c.report)}
    keyed = {c.key for c in due if c.is_asserted and c.kind == "noise" and split_label(c.text)[0]}
    if count := sum(question.key.split()[0] in marked | keyed for question in plan.questions):
        lines = "log line needs" if count == 1 else "log lines need"
        plan.notes.append(f"{count} {lines} a decision. Run `memgit flush`.")


def _keys_before(before: Store, logs: Mapping[str, date]) -> set[str]:
    old = {path: day for path, day in logs.items() if path in before.parts}
    return {candidate.key for candidate in candidates(before, old)}


def _is_on(topic: str, candidate: Candidate) -> bool:
    text = f"{candidate.heading} {candidate.text}"
    wanted = set(terms(topic))
    return topic.casefold() in text.casefold() or bool(wanted and wanted <= set(terms(text)))


def _decide(
    plan: Plan,
    logs: Mapping[str, date],
    found: list[Candidate],
    due: list[Candidate],
    past: LineHistory,
    head: Store | None = None,
) -> Decisions:
    store = plan.store
    first = min(logs.values(), default=plan.today)
    later = dated_logs(store, store.paths(Role.LOG), first) if head is None else {}
    # An answer is noted on the day that it is given, which may be any day since.
    notes = {*logs, *later, audit_path(plan, "flush")} & store.parts.keys()
    withdrawn = note.withdrawn(store, notes, found) if any(c.labelled for c in due) else []
    found = due if head else found
    settled = note.settled_keys(store, notes, found)
    due = unsettled(due, settled)
    due = [c for c in due if c.kind != "noise" or not is_narration(c)]
    loose = [candidate for candidate in due if not candidate.report]
    recorded = Recorded(loose)
    # Routine lines can only update curated memory, so the ledgers need not be read for them.
    is_routine = all(candidate.kind == "noise" for candidate in loose)
    roles = (Role.CORE, Role.NOTE) if is_routine else tuple(set(LIVE) - {Role.INDEX})
    recorded.read(store, store.paths(*roles) if loose else [])
    decisions = Decisions(plan, recorded, past, Departed(plan, past, logs), head)
    decisions.withdrawn = withdrawn
    decisions.witness(
        [candidate for candidate in found if not candidate.report] if loose else [], settled
    )
    for candidate in plan.progress(due, "Flushing"):
        if not candidate.report:
            decisions.decide(candidate)
        elif _is_listed(store, decisions, candidate):
            decisions.skipped["already recorded"] += 1
        elif not (head and _author_adds_row(store, head, candidate)):
            decisions.offer(candidate)
    return decisions


def _author_adds_row(store: Store, head: Store, candidate: Candidate) -> bool:
    """Whether the commit itself lists work of that kind and day, perhaps under another name."""
    core = store.always_loaded
    if not core or not (section := section_for(store.document(core), candidate.kind)):
        return False
    old = head.snapshot.get(core) or b""
    new = (entry for entry in section.entries if entry.raw.strip().encode() not in old)
    return any(candidate.day in dates_in(entry.text) for entry in new)


def _is_listed(store: Store, decisions: Decisions, candidate: Candidate) -> bool:
    core = store.always_loaded
    section = section_for(store.document(core), candidate.kind) if core else None
    texts = [entry.text for entry in section.entries] if section else []
    texts += (as_item(slot) for slot in decisions.added if slot.sources[0].kind == candidate.kind)
    return any(lists(text, candidate) for text in texts)


def _write(plan: Plan, decisions: Decisions) -> list[WrittenEntry]:
    for slot, fault in _faults(plan, decisions).items():
        decisions.reconsider(slot, fault)
    written = _write_entries(plan, decisions)
    if lines := list(note.items(plan, written, decisions.rejected)):
        write_note(plan, "flush", lines)
    return written


def _faults(plan: Plan, decisions: Decisions) -> dict[Slot, str]:
    """The entries for which the guard would refuse the whole flush, each with its error."""
    trial = Plan(plan.store, plan.today, plan.config)
    if not (written := _write_entries(trial, decisions)):
        return {}
    context = Context(trial.store, plan.today, plan.config, trial.base, is_plan=True)
    rules = [rule for rule in deciding_rules(context) if rule.name != "memory-loss"]
    return {
        slot: f"{error.rule}: {error.message.split('. ')[0].rstrip('.')}"
        for error in introduced(context, rules).new
        if error.severity == "error" and error.path in trial.files
        if (entry := trial.store.document(error.path).entry_at(error.line))
        for slot, change in written
        if change.after in entry.text and not slot.worded
    }


def _write_entries(plan: Plan, decisions: Decisions) -> list[WrittenEntry]:
    written = replace_facts(plan, decisions.updated)
    if decisions.added:
        layout = plan.store.layout
        core = plan.store.path(name := layout.always_loaded or "")
        if core not in plan.store.snapshot:
            plan.keep_books("added", "started the file", Edit.create(core, layout.starter[name]))
        topics = Topics(plan.store, core)
        written += add_entries(plan, core, topics, place(plan, core, topics, decisions.added))
    return written
