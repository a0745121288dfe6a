"""Which commits are work, and which of them a recap covers already."""

from collections.abc import Sequence
from functools import cached_property

from memgit.engine.proposals.model import digest
from memgit.engine.proposals.shelf import Shelf
from memgit.engine.workspace import View, Workspace
from memgit.git.history import History
from memgit.git.log import Commit
from memgit.passes.recap.job.arrivals import COMMIT_LIMIT
from memgit.passes.recap.spans import recorded_spans
from memgit.passes.recap.work import Work, reverted_merge
from memgit.store.config import CONFIG_FILE
from memgit.store.layout import Role
from memgit.store.marks import passes_in

_UPKEEP = (CONFIG_FILE, ".gitattributes")


def fingerprint(commit: Commit) -> str:
    """The same after a rebase or a cherry-pick."""
    return digest(commit.authored, commit.message.strip().partition("\n")[0], commit.files)


class Coverage:
    def __init__(self, workspace: Workspace, view: View) -> None:
        self.workspace, self.view = workspace, view
        self.shelf = Shelf(workspace)

    def works(self, commits: Sequence[Commit]) -> list[Work]:
        return [
            Work(
                c.sha,
                c.message,
                tuple(p for p in c.files if not self._is_memory(p)),
                c.author,
                self._unmerged(c),
                tuple(filter(self._is_memory, c.files)),
            )
            for c in commits
        ]

    def _unmerged(self, commit: Commit) -> tuple[str, ...]:
        repo, ends = self.shelf.project.repo, reverted_merge(commit.message)
        if not (repo and ends and all(map(repo.resolve, ends))):
            return ()
        return tuple(History(repo).recent(f"{ends[1]}..{ends[0]}", COMMIT_LIMIT))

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
