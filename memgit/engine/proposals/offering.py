"""Making a proposal out of a pass."""

import re
from collections.abc import Iterable, Sequence
from typing import Any

from memgit.engine.job import Job
from memgit.engine.outcome import Outcome
from memgit.engine.pipeline import Asker, outcome_of, plan_view
from memgit.engine.proposals.against_head import Planned, basis_of, tree_of
from memgit.engine.proposals.model import Proposal, digest
from memgit.engine.proposals.shelf import Shelf, Shelved
from memgit.git import work_tree
from memgit.phrasing import counted
from memgit.planning.plan import Plan, Progress
from memgit.planning.questions import Answers, Question
from memgit.text.dates import ISO_DAY

_DATE = re.compile(ISO_DAY)


def propose_pass(
    job: Job, answers: Answers, ask: Asker | None = None, progress: Progress[Any] | None = None
) -> Outcome:
    """`--propose`. The proposal, if there is one, is the outcome's only one."""
    view, head = basis_of(job.workspace)
    planned = Planned(plan_view(job, view, answers, ask, progress), head)
    outcome, shelf = outcome_of(planned.plans), Shelf(job.workspace)
    outcome.is_about_proposals = True
    questions = _deciding(planned.plans)
    own = [change for change in outcome.changes if not change.derived]
    # Dates are masked so that tomorrow's run of the same change is known to be the same.
    covers = [
        digest(job.name, _DATE.sub("", f"{c.action} {c.path} {c.before} {c.after or c.reason}"))
        for c in own or outcome.changes
    ] + [digest(question.id) for question in questions]
    rejected = {key for s in shelf.all if s.state == "rejected" for key in s.proposal.covers}
    earlier = [
        shelved
        for shelved in shelf.pending()
        if (shelved.proposal.kind, shelved.proposal.options) == (job.name, job.options)
        and shelf.workspace_of(shelved).only == job.workspace.only
    ]
    is_hook = job.trigger != "hand"
    if not (own or questions or (planned.files and not is_hook)):
        outcome.notes.append("There is nothing to propose.")
    elif rejected.issuperset(covers):
        outcome.changes, outcome.questions = [], []
        outcome.notes = [f"This {job.name} was rejected before. Leave out --propose to apply it."]
    elif not (is_hook and any(s.proposal.covers == covers or s.proposal.edits for s in earlier)):
        counts = ((len(own or outcome.changes), "change"), (len(questions), "question"))
        size = " and ".join(counted(n, noun) for n, noun in counts if n)
        title = f"{job.title.capitalize()}: {size}"
        unedited = [shelved for shelved in earlier if not shelved.proposal.edits]
        proposal = shelve(shelf, job, planned, title, covers, unedited)
        outcome.proposals = [proposal.summary()]
        outcome.notes.append(
            f"Kept as proposal {proposal.id}; nothing was written. "
            f"See `memgit proposal show {proposal.id}`, then accept, edit or reject it."
        )
    if head and not is_hook and _has_uncommitted(job, planned.plans):
        outcome.notes.append("A proposal is made from HEAD: uncommitted memory is not part of it.")
    return outcome


def shelve(
    shelf: Shelf,
    job: Job,
    planned: Planned,
    title: str,
    covers: Sequence[str],
    replacing: Sequence[Shelved] = (),
) -> Proposal:
    workspace, project = job.workspace, shelf.project
    in_git = bool(planned.head) and workspace.root == project.root
    store = workspace.only
    if store is not None and not in_git:
        store = str(workspace.root / store)
    proposal = Proposal(
        # One file shelf serves every project, so there the id depends on the place.
        id=digest(job.name, sorted(covers), store, "" if in_git else str(project.root))[:8],
        kind=job.name,
        title=title,
        created=workspace.today.isoformat(),
        options=dict(job.options),
        branch=project.repo.branch() if project.repo else None,
        store=store,
        project=None if in_git else str(project.root),
        covers=list(covers),
    )
    return save(shelf, proposal, planned, replacing)


def save(
    shelf: Shelf, proposal: Proposal, planned: Planned, replacing: Sequence[Shelved] = ()
) -> Proposal:
    """Store a proposal with the base, answers and open questions of its latest plan."""
    answers = {
        name: list(answer) for p in planned.plans for name, answer in p.answers.given.items()
    }
    proposal = proposal._replace(
        base=planned.head,
        answers=answers,
        yes=proposal.yes or any(plan.answers.yes for plan in planned.plans),
        questions=list(dict.fromkeys(question.id for question in _deciding(planned.plans))),
    )
    shelf.put(proposal, None if proposal.project else tree_of(shelf.project, planned), replacing)
    return proposal


def _deciding(plans: Iterable[Plan]) -> list[Question]:
    """Whether to run before the threshold is no reason to propose anything."""
    asked = (question for plan in plans for question in plan.questions)
    return [
        question for question in asked if not question.optional and question.kind != "threshold"
    ]


def _has_uncommitted(job: Job, plans: Sequence[Plan]) -> bool:
    paths = [path for plan in plans for path in plan.base.watched]
    repo = job.workspace.require_repo("a proposal")
    return work_tree.has_uncommitted(repo, paths)
