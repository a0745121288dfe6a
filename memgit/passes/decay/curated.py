"""Decay of a curated always-loaded file."""

from __future__ import annotations

from collections import Counter

from memgit.passes.decay.compress import compressions
from memgit.passes.decay.entry_history import EntryHistory
from memgit.passes.decay.episodes import episodes
from memgit.passes.decay.finished import finished
from memgit.passes.decay.pull_requests import closed_pull_requests
from memgit.passes.decay.rollover import rollovers
from memgit.passes.decay.steps import AuditNote, Step
from memgit.passes.decay.survey import Survey
from memgit.passes.decay.writing import without_secrets, write
from memgit.rules.budget import SHORTEN
from memgit.store.blocks import Entry
from memgit.store.budget import budget_of, usage
from memgit.store.document import Document

# What leaves goes first: a finished priority protects nothing, and a moved row needs no trim.
_BY_HAND = closed_pull_requests, finished, episodes, rollovers, compressions
_ON_COMMIT = closed_pull_requests, finished, rollovers


def decay_curated(ledger: AuditNote, document: Document, past: EntryHistory) -> None:
    plan = ledger.plan
    if ledger.room == 0:
        return
    survey = Survey(plan, document, past, on_commit=ledger.on_commit)
    steps: list[Step] = []
    for find in _ON_COMMIT if ledger.on_commit else _BY_HAND:
        approved = ledger.approved(without_secrets(ledger, document, list(find(survey))))
        survey.claimed.update(e for step in approved for e in survey.within(step.start, step.end))
        steps += approved
    steps.sort(key=lambda step: step.day)
    if steps := steps[: ledger.admit(len(steps))]:
        write(ledger, document, steps)
    if not ledger.on_commit:
        _explain_size(survey)


def _explain_size(survey: Survey) -> None:
    """Say what keeps the file above its target."""
    plan, path = survey.plan, survey.document.path
    budget = budget_of(plan.store.layout, plan.config)
    over = next((u for u in usage(plan.store.snapshot[path], budget) if u.used > u.limit), None)
    if over is None:
        return
    lines: Counter[str] = Counter()
    for entry in survey.document.entries:
        if entry not in survey.claimed:
            lines[_obstacle(survey, entry)] += entry.last_line - entry.line + 1
    reasons = ", ".join(f"{count:,} {reason}" for reason, count in lines.most_common())
    key = "lines" if over.unit == "lines" else "bytes"
    plan.notes.append(
        f"{path} has {over.used:,} {over.unit}, and the aim is {over.limit:,}. "
        f"Apart from headings, its lines are: {reasons}. Decay leaves those; "
        f"{SHORTEN}, or raise the aim with `budget: {{{key}: N}}` in .memgit.yml."
    )


def _obstacle(survey: Survey, entry: Entry) -> str:
    if entry in survey.marked:
        return "marked to keep"
    if survey.purpose(entry.section) == "priorities":
        return "of open priorities"
    if not entry.is_prose or survey.is_protected(entry):
        return "of identity, rules and configuration"
    if not survey.is_old(entry.raw, survey.own_date(entry)):
        return "recent or of unknown age"
    return "old, but short, still referred to, or waiting for an answer"
