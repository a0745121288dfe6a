"""One flush of one store."""

from __future__ import annotations

from collections.abc import Mapping
from datetime import date

from memgit.judge.words import terms
from memgit.passes.audit import audit_path, marks_in, write_note
from memgit.passes.flush import note
from memgit.passes.flush.candidates import Candidate, candidates, without_stale_readings
from memgit.passes.flush.comparing import is_narration
from memgit.passes.flush.deciding import Decisions
from memgit.passes.flush.past import Past
from memgit.passes.flush.placing import place
from memgit.passes.flush.recorded import Recorded
from memgit.passes.flush.removed_entries import Departed
from memgit.passes.flush.rows import as_item, lists
from memgit.passes.flush.sectioning import section_for
from memgit.passes.flush.window import restamp
from memgit.passes.flush.writing import Written, add_entries, replace_facts, scaffold
from memgit.passes.plan import Plan
from memgit.passes.topics import Topics
from memgit.phrasing import counted
from memgit.store.edits import Edit
from memgit.store.layout import LIVE, Role
from memgit.store.store import Store


def flush_by_hand(
    plan: Plan,
    logs: Mapping[str, date],
    past: Past,
    *,
    topic: str | None = None,
    is_full: bool = True,
    dry_run: bool = False,
) -> None:
    """`is_full` says that `logs` are all that are due, so that the stamp may move."""
    found = candidates(plan.store, logs)
    due = [candidate for candidate in found if _is_on(topic, candidate)] if topic else found
    departed = Departed(plan, past, logs)
    decisions = _decide(plan, logs, found, due, past, departed)
    written = _write(plan, decisions)
    read = f"Read {counted(len(logs), 'log')}"
    skipped = [f"{count} {why}" for why, count in decisions.skipped.items() if count]
    is_idle = not (written or decisions.rejected or plan.questions)
    told = [read, *[f"skipped {', '.join(skipped)}"] * bool(skipped), *["nothing is new"] * is_idle]
    plan.notes.append(f"{'; '.join(told)}.")
    if is_idle:
        if dry_run:
            return
        lines = [] if note.has_note_today(plan) else [note.NOTHING_TO_DO]
        lines += note.likely_recorded(decisions.likely_recorded)
        if lines:
            write_note(plan, "flush", lines)
    if is_full and not topic and not plan.questions and (stamp := restamp(plan.store, plan.today)):
        plan.apply(stamp)


def flush_on_commit(plan: Plan, logs: Mapping[str, date], before: Store | None, past: Past) -> None:
    """Only what the commit adds. `before` is the store as HEAD has it."""
    found = candidates(plan.store, logs)
    old = _keys_before(before, logs) if before else set()
    due = [candidate for candidate in found if candidate.key not in old]
    if not due:
        return
    _write(plan, _decide(plan, logs, due, due, past, None))
    plan.notes += (f"{f.path}:{f.line} holds a secret, and was not flushed." for f in plan.findings)
    if count := sum(question.recommended != "skip" for question in plan.questions):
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
    past: Past,
    departed: Departed | None,
) -> Decisions:
    store = plan.store
    notes = store.documents(p for p in {*logs, audit_path(plan, "flush")} if p in store.parts)
    settled = {key for document in notes for key in marks_in(document.text)}
    due = [candidate for candidate in without_stale_readings(due) if candidate.key not in settled]
    due = [c for c in due if c.kind != "noise" or not is_narration(c)]
    loose = [candidate for candidate in due if not candidate.report]
    recorded = Recorded(loose)
    # Routine lines can only update curated memory, so the ledgers need not be read for them.
    is_routine = all(candidate.kind == "noise" for candidate in loose)
    roles = (Role.CORE, Role.NOTE) if is_routine else tuple(set(LIVE) - {Role.INDEX})
    recorded.read(store, store.paths(*roles) if loose else [])
    decisions = Decisions(plan, recorded, past, departed.holds if departed else lambda *_: False)
    decisions.witness(
        [candidate for candidate in found if not candidate.report] if loose else [], settled
    )
    for candidate in plan.progress(due, "Flushing"):
        if not candidate.report:
            decisions.decide(candidate)
        elif _is_listed(store, decisions, candidate):
            decisions.skipped["already recorded"] += 1
        else:
            decisions.offer(candidate)
    return decisions


def _is_listed(store: Store, decisions: Decisions, candidate: Candidate) -> bool:
    core = store.always_loaded
    section = section_for(store.document(core), candidate.kind) if core else None
    texts = [entry.text for entry in section.entries] if section else []
    texts += (as_item(slot) for slot in decisions.added if slot.sources[0].kind == candidate.kind)
    return any(lists(text, candidate) for text in texts)


def _write(plan: Plan, decisions: Decisions) -> list[Written]:
    written = replace_facts(plan, decisions.updated)
    if decisions.added:
        layout = plan.store.layout
        core = plan.store.path(name := layout.always_loaded or "")
        if core not in plan.store.snapshot:
            scaffold(plan, Edit.create(core, layout.starter[name]), "started the file")
        topics = Topics(plan.store, core)
        written += add_entries(plan, core, topics, place(plan, core, topics, decisions.added))
    if lines := list(note.items(plan, written, decisions.rejected)):
        write_note(plan, "flush", lines + note.likely_recorded(decisions.likely_recorded))
    return written
