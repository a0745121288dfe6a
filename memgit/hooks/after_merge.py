"""After a merge: recheck derived data, and propose a recap and whatever else is due.

It writes proposals and a note of any drift: never the work tree, the index or a branch.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import islice

from memgit.engine.job import Job
from memgit.engine.proposal_summary import ProposalSummary
from memgit.engine.proposals.offering import propose_pass
from memgit.engine.workspace import Workspace
from memgit.errors import MemgitError
from memgit.git.history import History
from memgit.git.repo import Repo
from memgit.hooks.after_merge_events import Merged
from memgit.hooks.clashes import contradictions_in
from memgit.hooks.drift import drift_in, grave_faults_in
from memgit.hooks.watching import watch
from memgit.passes.recap.compose import Sources, compose
from memgit.passes.recap.job.arrivals import Arrival, arrivals, work_between
from memgit.passes.recap.job.coverage import fingerprint
from memgit.passes.recap.job.drafting import Drafter
from memgit.passes.recap.threads import is_trunk, threads
from memgit.passes.recap.work import is_substantial
from memgit.planning.questions import Answers
from memgit.rules.rule import Finding

MOST_PROPOSALS = 3
_MOST_ARRIVALS = 20
_LONGEST_LOOSE_RUN = 15
_DUE = ("promote", "refresh")


@dataclass
class Aftermath:
    proposals: list[ProposalSummary] = field(default_factory=list)
    drift: list[Finding] = field(default_factory=list)
    markers: list[Finding] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)
    contradictions: list[Finding] = field(default_factory=list)


def after_merge(workspace: Workspace, repo: Repo, merged: Merged) -> Aftermath:
    """`workspace` holds the stores, which may lie outside `repo`."""
    result = Aftermath()
    head = workspace.commit("HEAD")
    if workspace.root == repo.root:
        watch(repo, head.stores, workspace.instructions(head))
        result.markers = grave_faults_in(workspace, head, merged.old)
        result.contradictions = contradictions_in(workspace, head, merged)
    if workspace.only is None and not (head.stores or workspace.work_tree(to_edit=False).stores):
        return result
    drafter = Drafter(workspace)
    if workspace.root == repo.root:
        if not drafter.head:  # its stores are on disk alone
            watch(repo, drafter.view.stores, workspace.instructions(drafter.view))
        result.drift = drift_in(workspace, drafter.view, merged.old)
    due: list[ProposalSummary] = []
    for name in _DUE:
        try:
            outcome = propose_pass(Job(workspace, name, trigger="merge"), Answers())
            due += outcome.proposals
        except MemgitError as error:
            result.problems.append(f"no {name} was proposed: {error}")
    recaps = _recaps(drafter, repo, merged, result.problems)
    result.proposals = [*islice(recaps, MOST_PROPOSALS - len(due)), *due]
    return result


def _recaps(
    drafter: Drafter, repo: Repo, merged: Merged, problems: list[str]
) -> Iterator[ProposalSummary]:
    known = {key for shelved in drafter.shelf.all for key in shelved.proposal.covers}
    for arrival in islice(_arrivals(drafter, repo, merged), _MOST_ARRIVALS):
        fresh = drafter.unrecorded(arrival.commits, is_branch=not arrival.is_loose)
        fresh = [commit for commit in fresh if fingerprint(commit) not in known]
        works, squash = drafter.works(fresh), arrival.squashed_as
        if squash:  # The branch's own commits never reach this history.
            works = [replace(work, sha=squash.sha) for work in works]
        draft = compose(
            Sources(
                works,
                branch=arrival.branch,
                pull_request=arrival.pull_request,
                account=arrival.account,
                merged=True,
                written=drafter.written(fresh, merged.squashed_as or merged.new)
                if is_substantial(works)
                else [],
            )
        )
        if draft is None or not draft.sections.keys() & {"Request", "Learned"}:
            continue
        covers = [fingerprint(commit) for commit in (*fresh, *filter(None, [squash]))]
        known.update(covers)
        try:
            yield drafter.keep(*drafter.plan(draft, works, Answers()), covers).summary()
        except MemgitError as error:
            problems.append(f"no recap was proposed: {error}")
            return


def _arrivals(drafter: Drafter, repo: Repo, merged: Merged) -> Iterator[Arrival]:
    if merged.squashed_as:
        squash = History(repo).commit(merged.squashed_as)
        brought = work_between(repo, merged.new, f"^{merged.old}")
        # The squash may have been thrown away, and something else committed.
        if any(set(commit.files).intersection(squash.files) for commit in brought):
            own = squash.message.partition("Squashed commit of the following:")[0]
            yield Arrival(brought, merged.branch, account=own, squashed_as=squash)
        return
    branch = "" if is_trunk(merged.branch) else merged.branch
    for arrival in arrivals(repo, merged.old, merged.new, branch):
        if not arrival.is_loose or len(arrival.commits) <= _LONGEST_LOOSE_RUN:
            yield arrival
            continue
        for thread in threads(drafter.works(arrival.commits), at_least=2):
            shas = {work.sha for work in thread}
            yield Arrival([commit for commit in arrival.commits if commit.sha in shas])
