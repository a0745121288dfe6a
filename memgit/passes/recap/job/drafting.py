"""From commits to a recap's proposal, leaving out work that is already dealt with."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

from memgit.engine.job import Job
from memgit.engine.pipeline import Asker, plan_view
from memgit.engine.proposals.against_head import Planned, basis_of
from memgit.engine.proposals.model import Proposal, digest
from memgit.engine.proposals.offering import shelve
from memgit.engine.proposals.shelf import Shelf
from memgit.engine.workspace import Workspace
from memgit.git.log import Commit
from memgit.passes.recap.branch_notes import BranchNote
from memgit.passes.recap.draft import Draft
from memgit.passes.recap.job.branch_notes import added_by, authored
from memgit.passes.recap.record import recorded_spans
from memgit.passes.recap.work import Work
from memgit.planning.questions import Answers
from memgit.screen.secrets import redact
from memgit.store.config import CONFIG_FILE
from memgit.store.layout import Role
from memgit.store.marks import passes_in
from memgit.store.store import Store

_MOST_TOLD = 200_000
"""Characters of commit messages that a proposal keeps, to check a reworded lesson against."""
_UPKEEP = (CONFIG_FILE, ".gitattributes")


def fingerprint(commit: Commit) -> str:
    """The same after a rebase or a cherry-pick."""
    return digest(commit.authored, commit.message.strip().partition("\n")[0], commit.files)


def project_name(project: Workspace) -> str:
    """A linked worktree's folder is often named after its branch."""
    if project.repo and project.repo.common_dir.name == ".git":
        return project.repo.common_dir.parent.name
    return project.root.name


class Drafter:
    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace
        self.shelf = Shelf(workspace)
        self.view, self.head = basis_of(workspace)

    def works(self, commits: Sequence[Commit]) -> list[Work]:
        return [
            Work(c.sha, c.message, tuple(p for p in c.files if not self._is_memory(p)), c.author)
            for c in commits
        ]

    def written(self, commits: Sequence[Commit]) -> list[BranchNote]:
        project = self.shelf.project
        stores = self.view.stores if self.workspace.root == project.root else []
        return authored(project.repo, stores, commits) if project.repo else []

    def added_by(self, commit: Commit) -> dict[str, str]:
        project = self.shelf.project
        stores = self.view.stores if self.workspace.root == project.root else []
        return added_by(project.repo, stores, commit) if project.repo else {}

    def _is_memory(self, path: str) -> bool:
        if path in _UPKEEP:
            return True
        return self.workspace.root == self.shelf.project.root and any(
            store.part_of(path)
            or any(f"{path}/".startswith(f"{store.path(name)}/") for name in store.layout.watched)
            for store in self.view.stores
        )

    @cached_property
    def _spans(self) -> list[tuple[str, str]]:
        return [span for store in self.view.stores for span in recorded_spans(store)]

    def unrecorded(self, commits: Sequence[Commit], *, is_branch: bool) -> list[Commit]:
        """Those that no recap in the store covers."""
        covered: set[int] = set()
        positions = {commit.sha[:7]: number for number, commit in enumerate(commits)}
        for first, last in self._spans:
            if last[:7] in positions:
                covered.update(range(positions.get(first[:7], 0), positions[last[:7]] + 1))
        for number, commit in enumerate(commits):
            # A rebase or a squash gives new ids to the commits that a branch's own recap names.
            if is_branch and self._adds_recap(commit):
                covered.update(range(number + 1))
        return [commit for number, commit in enumerate(commits) if number not in covered]

    def _adds_recap(self, commit: Commit) -> bool:
        return "recap" in passes_in(commit.message) or any(
            store.role(path) is Role.SESSION
            and path in store.parts
            and store.cards[path].fields.get("type") == store.layout.fields.recap_type
            for store in self.view.stores
            for path in commit.files
        )

    def plan(
        self, draft: Draft, works: Sequence[Work], answers: Answers, ask: Asker | None = None
    ) -> tuple[Job, Planned]:
        files = [path for work in works for path in work.files]
        others = [store.root for store in self.view.stores if not is_about(store, files)]
        options = {
            "draft": draft.to_json(),
            "project": project_name(self.shelf.project),
            "told": redact("\n\n".join(work.message for work in works))[-_MOST_TOLD:],
            "not_for": others if len(others) < len(self.view.stores) else [],
        }
        job = Job(self.workspace, "recap", options)
        return job, Planned(plan_view(job, self.view, answers, ask), self.head)

    def keep(self, job: Job, planned: Planned, covers: Sequence[str], **more: object) -> Proposal:
        """A new draft takes the place of a pending one of the same work, unless that was edited."""
        title, keys = job.options["draft"]["title"], set(covers)
        overlapping = [s for s in self.shelf.pending() if keys.intersection(s.proposal.covers)]
        edited = [s.proposal.id for s in overlapping if "edited" in s.proposal.options]
        older = [shelved for shelved in overlapping if shelved.proposal.id not in edited]
        job = replace(job, options={**job.options, **more})
        return shelve(self.shelf, job, planned, title, [*covers, *edited], older)


def is_about(store: Store, files: Sequence[str]) -> bool:
    """In a monorepo, `billing/.claude/memory` hears only of work under `billing/`."""
    owner = store.root.removesuffix(store.layout.default_root)
    if not owner or (owner == store.root and store.layout.default_root):
        return True
    return any(path.startswith(owner.rstrip("/") + "/") for path in files)
