"""A writer's recap takes the place of the pending draft, and is a proposal like it."""

from __future__ import annotations

import re
from collections.abc import Sequence

from memgit.engine.job import Job
from memgit.engine.outcome import Outcome
from memgit.engine.pipeline import plan_view
from memgit.engine.proposals.against_head import Planned, basis_of
from memgit.engine.proposals.editing import preview
from memgit.engine.proposals.model import digest
from memgit.engine.proposals.offering import shelve
from memgit.engine.proposals.shelf import Shelf, Shelved
from memgit.git.log import Commit
from memgit.passes.apply.recapping import Facts
from memgit.passes.recap.job.arrivals import branch_of
from memgit.passes.recap.job.coverage import fingerprint

_SHORT_SHA = 7


class Recapper:
    def __init__(self, shelf: Shelf, cited: Sequence[Commit]) -> None:
        self._shelf, self._cited = shelf, sorted(cited, key=lambda commit: commit.authored)
        repo = shelf.project.repo
        self._branch = repo.branch() if repo else None
        self._earlier = self._pending_for_this_work()

    def _pending_for_this_work(self) -> list[Shelved]:
        """Those that cover a cited commit. With no commit cited, the branch's only one."""
        recaps = [one for one in self._shelf.pending() if one.proposal.kind == "recap"]
        if keys := set(map(fingerprint, self._cited)):
            return [one for one in recaps if keys.intersection(one.proposal.covers)]
        ours = [one for one in recaps if one.proposal.branch == self._branch]
        return ours if len(ours) == 1 else []

    @property
    def facts(self) -> Facts:
        ends = dict.fromkeys(c.sha[:_SHORT_SHA] for c in (*self._cited[:1], *self._cited[-1:]))
        repo = self._shelf.project.repo
        # Commits of several branches met in the one that is checked out.
        names = {branch_of(repo, commit.sha) for commit in self._cited if repo} - {""}
        branch = self._branch if len(names) > 1 or not self._cited else next(iter(names), "")
        facts = Facts(self._shelf.project.main_root.name, branch or "", " to ".join(ends))
        for options in (one.proposal.options for one in self._earlier[:1]):
            if "draft" not in options:
                return Facts(*options["recap"])
            lines = (line for lines in options["draft"]["sections"].values() for line in lines)
            spans = (found[1] for line in lines if (found := re.match("Commits: (.+)", line)))
            facts = facts._replace(branch=options["draft"]["branch"], span=next(spans, facts.span))
        return facts

    def propose(self, job: Job, title: str) -> Outcome:
        """A draft that a person has edited stays pending beside it."""
        view, head = basis_of(job.workspace)
        # `edited` keeps memgit's own next draft from taking this one's place.
        job = job._replace(name="recap", options={**job.options, "edited": {}})
        planned = Planned(plan_view(job, view), head)
        proposals = [one.proposal for one in self._earlier]
        edited = [each.id for each in proposals if each.edits or each.options.get("edited")]
        replaced = [one for one in self._earlier if one.proposal.id not in edited]
        covers = [key for one in replaced for key in one.proposal.covers]
        covers = [*dict.fromkeys([*covers, *map(fingerprint, self._cited), *edited])]
        covers = covers or [digest(job.options["edits"])]
        proposal = shelve(self._shelf, job, planned, title, covers, replaced)
        outcome = preview(proposal, planned)
        outcome.notes += (f"It replaces the draft {one.proposal.id}." for one in replaced)
        outcome.notes.append(
            f"Kept as proposal {proposal.id}; nothing was written. "
            f"See `memgit proposal show {proposal.id}`, then accept, edit or reject it."
        )
        return outcome
