"""`memgit brief`: gather what history knows, and have the task's pass word its brief."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial

from memgit.engine.job import Job
from memgit.engine.workspace import Workspace
from memgit.errors import MemgitError
from memgit.passes.decay.brief import decay_brief
from memgit.passes.decay.job import past_for
from memgit.passes.flush.brief import flush_brief
from memgit.passes.mend.brief import mend_brief
from memgit.passes.mend.job import doubts_about, view_to_mend
from memgit.passes.promote.brief import promote_brief
from memgit.passes.recap.brief import Told, recap_brief
from memgit.passes.recap.compose import Sources
from memgit.passes.recap.job.by_hand import chosen_work
from memgit.passes.recap.job.drafting import Drafter, concerned_by
from memgit.passes.recap.job.inputs import Transcript
from memgit.passes.refresh.brief import summary_brief
from memgit.planning.briefing.page import Brief, NothingToAskError
from memgit.planning.plan import Plan

USUAL_BUDGET = 30_000


@dataclass(frozen=True)
class Request:
    """A task, and the options of its pass."""

    task: str
    budget: int | None = None
    topic: str | None = None
    days: int | None = None
    category: str | None = None
    sessions_only: bool = False
    run_now: bool = True
    title: str | None = None
    revisions: str | None = None
    notes: str | None = None
    transcript: Transcript | None = None
    must_advance: bool = False
    """Nobody will try another writer, so settle the rest even if every edit is dropped."""

    @property
    def tokens(self) -> int:
        return self.budget or USUAL_BUDGET


def _flush(workspace: Workspace, plan: Plan, request: Request) -> Brief:
    return flush_brief(plan, request.tokens, request.topic, request.days)


def _decay(workspace: Workspace, plan: Plan, request: Request) -> Brief:
    return decay_brief(plan, request.tokens, past_for(Job(workspace, "decay"), plan))


def _promote(workspace: Workspace, plan: Plan, request: Request) -> Brief:
    return promote_brief(plan, request.tokens, run_now=request.run_now)


def _recap(workspace: Workspace, plan: Plan, request: Request) -> Brief:
    drafter = Drafter(workspace)
    if all(store.root != plan.store.root for store in drafter.view.stores):
        raise NothingToAskError(
            f"Commit the store {plan.store.root or '.'} before its first recap."
        )
    arrival = chosen_work(drafter, request.revisions)
    works = drafter.works(arrival.commits)
    if plan.store.root not in concerned_by(drafter.view.stores, works):
        raise NothingToAskError("This work is not about that store's part of the repository.")
    unarrived = drafter.unarrived(works, arrival.merge)
    commits = [
        Told(work, drafter.added_by(commit), partial(drafter.code_of, work), unarrived)
        for work, commit in zip(works, arrival.commits, strict=True)
    ]
    given = Sources(branch=arrival.branch, title=request.title or "", notes=request.notes or "")
    if request.transcript:
        given = replace(given, session=request.transcript.session)
    return recap_brief(plan, request.tokens, commits, given)


def _summarize(workspace: Workspace, plan: Plan, request: Request) -> Brief:
    only = request.sessions_only
    return summary_brief(plan, request.tokens, request.category, sessions_only=only)


def _mend(workspace: Workspace, plan: Plan, request: Request) -> Brief:
    return mend_brief(plan, request.tokens, doubts_about(workspace, plan.store))


_TASKS: dict[str, Callable[[Workspace, Plan, Request], Brief]] = {
    "flush": _flush,
    "decay": _decay,
    "promote": _promote,
    "recap": _recap,
    "summarize": _summarize,
    "mend": _mend,
}


def briefs(workspace: Workspace, request: Request) -> Iterator[tuple[str, Brief]]:
    """Each store's root and brief. A store is read only when its turn comes."""
    if request.task not in _TASKS:
        raise MemgitError(f"there is no task `{request.task}`. Give one of {', '.join(_TASKS)}.")
    is_mend = request.task == "mend"
    view = view_to_mend(workspace) if is_mend else workspace.require_stores(workspace.work_tree())
    roots = [store.root for store in view.stores]
    for turn, root in enumerate(roots):
        view = workspace.work_tree() if turn else view
        if request.task == "summarize":
            view = workspace.with_private_sessions(view)
        for store in (store for store in view.stores if store.root == root):
            plan = Plan(store, workspace.today, view.config)
            try:
                found = _TASKS[request.task](workspace, plan, request)
            except NothingToAskError as why:
                found = replace(Brief.empty(request.task, str(why)), notes=plan.notes)
            if len(roots) > 1:
                found.notes[:] = [f"{note} (Store: {root or '.'})" for note in found.notes]
            found.notes.extend(f"Not read: {error}" for error in store.skipped.values())
            yield root, found


def brief(workspace: Workspace, request: Request) -> Brief:
    """That of the first store with work to do."""
    found = list(briefs(workspace, request))
    if all(each.is_empty for _, each in found):
        why = " ".join(dict.fromkeys(each.prompt for _, each in found))
        notes = [note for _, each in found for note in each.notes]
        return replace(Brief.empty(request.task, why), notes=notes)
    (_, first), *others = (pair for pair in found if not pair[1].is_empty)
    first.notes.extend(f"`--store {root or '.'}` has a brief of its own." for root, _ in others)
    for name, given in (("notes", request.notes), ("transcript", request.transcript)):
        if given:
            first.notes.append(f"Give `memgit apply` the same --{name}, which the answer may cite.")
    return first
