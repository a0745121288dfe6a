"""Running a pass: plan, ask, settle, guard, land."""

from __future__ import annotations

import time
from collections.abc import Callable, Mapping, Sequence
from typing import Any, Literal

from memgit.engine.guard import guard
from memgit.engine.job import Job
from memgit.engine.journal import StaleError, exclusive
from memgit.engine.landing import as_diff, commit, stage
from memgit.engine.outcome import Outcome
from memgit.engine.workspace import View, Workspace
from memgit.errors import MemgitError
from memgit.planning.plan import Plan, Progress
from memgit.planning.questions import Answer, Answers, Question
from memgit.planning.repair import settle
from memgit.rules.rule import Finding
from memgit.store.config import Config
from memgit.store.store import Store

Landing = Literal["stage", "dry-run", "commit"]
Asker = Callable[[Sequence[Question]], Mapping[str, Answer]]
_ATTEMPTS = 3


def plan_store(
    job: Job,
    store: Store,
    config: Config,
    answers: Answers | None = None,
    progress: Progress[Any] | None = None,
) -> Plan:
    """A pass's whole changeset for one store, its index brought along, and guarded."""
    clock = time.strftime("%H:%M")
    plan = Plan(store, job.workspace.today, config, answers, clock=clock, progress=progress)
    job.fill(plan)
    settle(plan)
    guard(plan)
    return plan


def plan_view(
    job: Job,
    view: View,
    answers: Answers | None = None,
    ask: Asker | None = None,
    progress: Progress[Any] | None = None,
) -> list[Plan]:
    """Plans for every store. With `ask`, open questions are put and the pass is planned again."""
    answers = answers or Answers()
    if "instructions" in job.options:  # only a writer's answer reaches an instruction file
        view = job.workspace.with_instructions(view)
    job.workspace.require_stores(view)
    put: set[str] = set()
    while True:
        plans = [plan_store(job, store, view.config, answers, progress) for store in view.stores]
        fresh = [
            question
            for plan in plans
            for question in plan.questions
            if question.id not in put and not question.optional
        ]
        put.update(question.id for question in fresh)
        if not (ask and fresh and (given := ask(fresh))):
            return plans
        answers = answers._replace(given={**answers.given, **given})


def run_pass(
    job: Job,
    landing: Landing = "stage",
    answers: Answers | None = None,
    ask: Asker | None = None,
    progress: Progress[Any] | None = None,
) -> Outcome:
    """Run a pass by hand, on the work tree."""
    workspace = job.workspace
    if landing != "dry-run":
        require_reviewable(workspace)
    job, notes = job._replace(dry_run=landing == "dry-run"), []
    if not job.dry_run:
        with exclusive(workspace) as notes:
            pass
    for attempt in range(1, _ATTEMPTS + 1):
        # The lock is not held while someone thinks about a question; landing notices any change.
        view = workspace.work_tree()
        if job.reads_private_sessions:
            view = workspace.with_private_sessions(view)
        plans = plan_view(job, view, answers, ask, progress)
        outcome = outcome_of(plans)
        outcome.notes[:0] = notes
        try:
            _land(job, landing, plans, outcome)
            break
        except StaleError:
            if attempt == _ATTEMPTS:
                raise
            answers = plans[0].answers
    return outcome


def require_reviewable(workspace: Workspace) -> None:
    if workspace.repo is None and workspace.only is None:
        raise MemgitError(
            f"{workspace.root} is not in a git repository, so the change could not be reviewed. "
            "Run `git init` there, or name the store with --store to change it without git."
        )


def _land(job: Job, landing: Landing, plans: list[Plan], outcome: Outcome) -> None:
    if landing == "dry-run":
        outcome.diff = as_diff(plans)
        if outcome.diff:
            outcome.notes.append("This was a dry run: nothing was written.")
        return
    with exclusive(job.workspace):
        if landing == "commit":
            outcome.notes += commit(job.workspace, plans, job.title)
        else:
            stage(job.workspace, plans, outcome)


def outcome_of(plans: Sequence[Plan]) -> Outcome:
    outcome = Outcome([plan.base for plan in plans])
    for plan in plans:
        prefix = f"{plan.base.root or '.'} ({plan.base.layout.title}): " if len(plans) > 1 else ""
        outcome.changes += plan.changes
        outcome.questions += plan.questions
        outcome.findings += plan.findings
        outcome.findings += (
            Finding(
                error.path,
                error.line,
                f"Not read: {error.problem}",
                severity="error",
                rule="unreadable",
            )
            for error in plan.base.skipped.values()
        )
        outcome.notes += (prefix + note for note in plan.notes)
    asked = {name for plan in plans for name in plan.asked}
    for name in sorted(plans[0].answers.given.keys() - asked) if plans else ():
        outcome.notes.append(f"No open question has the id {name}, so that answer was not used.")
    return outcome
