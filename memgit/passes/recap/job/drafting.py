"""From commits to a recap's proposal, leaving out work that is already dealt with."""

from collections.abc import Sequence
from contextlib import suppress

from memgit.citations.names import is_source
from memgit.engine.job import Job
from memgit.engine.pipeline import Asker, plan_view
from memgit.engine.proposals.against_head import Planned, basis_of
from memgit.engine.proposals.model import Proposal
from memgit.engine.proposals.offering import shelve
from memgit.engine.workspace import Workspace
from memgit.git.history import History
from memgit.git.log import Commit
from memgit.git.objects import differences
from memgit.git.repo import GitError
from memgit.passes.recap.branch_notes import BranchNote
from memgit.passes.recap.draft import Draft
from memgit.passes.recap.excerpts import ChangedFile
from memgit.passes.recap.job.branch_notes import added_by, authored
from memgit.passes.recap.job.coverage import Coverage
from memgit.passes.recap.work import Work
from memgit.planning.questions import Answers
from memgit.screen.secrets import redact
from memgit.store.store import Store

_MOST_FILES = 200
_MOST_TOLD = 200_000
"""Characters of commit messages that a proposal keeps, to check a reworded lesson against."""


class Drafter(Coverage):
    def __init__(self, workspace: Workspace) -> None:
        view, self.head = basis_of(workspace)
        super().__init__(workspace, view)

    def written(self, commits: Sequence[Commit], merged_as: str | None = None) -> list[BranchNote]:
        project = self.shelf.project
        stores = self.view.stores if self.workspace.root == project.root else []
        return authored(project.repo, stores, commits, merged_as) if project.repo else []

    def added_by(self, commit: Commit) -> dict[str, str]:
        project = self.shelf.project
        stores = self.view.stores if self.workspace.root == project.root else []
        return added_by(project.repo, stores, commit) if project.repo else {}

    def code_of(self, work: Work) -> list[ChangedFile]:
        """Source files only, since settings and data are where secrets are kept."""
        repo, paths = self.shelf.project.repo, list(filter(is_source, work.files))[:_MOST_FILES]
        with suppress(GitError):  # a partial clone may lack them
            files = History(repo).changed_lines(work.sha, paths) if repo and paths else []
            return [(file.path, file.added, file.removed) for file in files]
        return []

    def unarrived(self, works: Sequence[Work], merge: Commit | None) -> set[str]:
        """The work's files that its merge left as they were."""
        repo = self.shelf.project.repo
        if not (repo and merge):
            return set()
        changes = differences(repo, "--no-renames", merge.parents[0], merge.sha)
        return {path for work in works for path in work.files} - {one.path for one in changes}

    def plan(
        self, draft: Draft, works: Sequence[Work], answers: Answers, ask: Asker | None = None
    ) -> tuple[Job, Planned]:
        concerned = concerned_by(self.view.stores, works)
        options = {
            "draft": draft.to_json(),
            "project": self.shelf.project.main_root.name,
            "told": redact("\n\n".join(work.message for work in works))[-_MOST_TOLD:],
            "not_for": [store.root for store in self.view.stores if store.root not in concerned],
        }
        job = Job(self.workspace, "recap", options)
        return job, Planned(plan_view(job, self.view, answers, ask), self.head)

    def keep(self, job: Job, planned: Planned, covers: Sequence[str], **more: object) -> Proposal:
        """A new draft takes the place of a pending one of the same work, unless that was edited."""
        title, keys = job.options["draft"]["title"], set(covers)
        overlapping = [s for s in self.shelf.pending() if keys.intersection(s.proposal.covers)]
        edited = [s.proposal.id for s in overlapping if "edited" in s.proposal.options]
        older = [shelved for shelved in overlapping if shelved.proposal.id not in edited]
        job = job._replace(options={**job.options, **more})
        return shelve(self.shelf, job, planned, title, [*covers, *edited], older)


def concerned_by(stores: Sequence[Store], works: Sequence[Work]) -> list[str]:
    """The roots of the stores that keep a recap of this work. There is always one."""
    shared = [store.root for store in stores if not store.subagents_folder]
    about = [store.root for store in stores if any(_is_about(store, work) for work in works)]
    return about or shared or [store.root for store in stores[:1]]


def _is_about(store: Store, work: Work) -> bool:
    """In a monorepo, `billing/.claude/memory` hears only of work under `billing/`."""
    if store.subagents_folder:
        return any(map(store.part_of, work.memory_files))
    owner = store.root.removesuffix(store.layout.default_root)
    if not owner or (owner == store.root and store.layout.default_root):
        return True
    return any(path.startswith(owner.rstrip("/") + "/") for path in work.files)
