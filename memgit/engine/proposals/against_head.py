"""Planning a proposal against HEAD, so that it holds nothing of the user's unfinished work."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from memgit.engine.guard import guard
from memgit.engine.job import Job
from memgit.engine.landing import transplant
from memgit.engine.pipeline import Asker, plan_view
from memgit.engine.proposals.model import Proposal
from memgit.engine.workspace import View, Workspace
from memgit.errors import RefusedError
from memgit.git import work_tree
from memgit.git.objects import REGULAR, Blob, list_tree, write_blob, write_tree
from memgit.git.repo import Repo
from memgit.planning.plan import Plan
from memgit.planning.questions import Answers
from memgit.planning.repair import settle
from memgit.store.edits import Change, Edit
from memgit.store.layout import Role


class Basis(NamedTuple):
    """`head` is None for a store that is in no commit, which is read from disk instead."""

    view: View
    head: str | None


class Planned(NamedTuple):
    plans: list[Plan]
    head: str | None

    @property
    def files(self) -> dict[str, bytes | None]:
        return {path: data for plan in self.plans for path, data in plan.files.items()}


def basis_of(workspace: Workspace) -> Basis:
    repo = workspace.repo
    head = repo.resolve("HEAD") if repo else None
    view = workspace.commit(head) if head else None
    if not (repo and view and any(store.parts for store in view.stores)):
        on_disk_only = workspace.work_tree()
        if on_disk_only.stores or not (view and workspace.instructions(view).parts):
            return Basis(workspace.require_stores(on_disk_only), None)
        return Basis(view, head)
    workspace.require_plain_blobs(view.stores)
    view = workspace.with_ignored(view)
    # A new file must not take the name of one that is only on disk so far.
    watched = [path for store in view.stores for path in store.watched]
    on_disk = work_tree.files_under(repo, watched, with_ignored=True)
    taken = {
        path: ""
        for path in on_disk
        if path not in view.snapshot
        and any(store.role(path) in (Role.SESSION, Role.NOTE) for store in view.stores)
    }
    snapshot = view.snapshot.with_ids(taken)
    return Basis(view.at(snapshot), head)


def replan(
    workspace: Workspace,
    proposal: Proposal,
    answers: Answers | None = None,
    ask: Asker | None = None,
    options: Mapping[str, Any] | None = None,
) -> Planned:
    view, head = basis_of(workspace)
    job = Job(workspace, proposal.kind, {**proposal.options, **(options or {})})
    plans = plan_view(job, view, proposal.answered(answers or Answers()), ask)
    _apply_edits(plans, proposal.edits)
    return Planned(plans, head)


def _apply_edits(plans: Sequence[Plan], edits: Mapping[str, Sequence[str]]) -> None:
    """Lay the user's edits over the new plan, and put the result through the guard again."""
    for path, (proposed, edited) in edits.items():
        plan = next((plan for plan in plans if plan.files.get(path) is not None), None)
        now = plan.store.snapshot[path] if plan else b""
        merged = transplant(proposed.encode(), edited.encode(), now) if plan else None
        if plan is None or merged is None:
            raise RefusedError(
                f"{path} has changed where you edited this proposal, so nothing was written. "
                "Reject it, and propose it again."
            )
        edit = Edit(path, 0, len(now), merged)
        plan.apply(Change("updated", path, (edit,), "edited by hand", evidence=merged.decode()))
    for plan in plans:
        if edits.keys() & plan.files.keys():
            settle(plan)
            guard(plan)


def blobs_of(repo: Repo, head: str, files: Mapping[str, bytes | None]) -> dict[str, Blob | None]:
    modes = {path: blob.mode for path, blob in list_tree(repo, head).items()}
    return {
        path: None if data is None else Blob(modes.get(path, REGULAR), write_blob(repo, data))
        for path, data in files.items()
    }


def tree_of(workspace: Workspace, planned: Planned) -> str | None:
    repo, head = workspace.repo, planned.head
    return write_tree(repo, head, blobs_of(repo, head, planned.files)) if repo and head else None
