"""Where proposals are kept: under refs/memgit/, or as files for a store that git does not hold."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from memgit.engine.journal import replace_file
from memgit.engine.proposals.model import Proposal, State
from memgit.engine.workspace import Workspace
from memgit.errors import MemgitError, RefusedError
from memgit.git.objects import write_blob
from memgit.git.refs import Move, move_refs, read_refs, side_commit

_FOLDERS: dict[State, str] = {
    "pending": "proposals",
    "accepted": "accepted",
    "rejected": "rejected",
}
_TRAILER = "Memgit-Proposal: "


class Shelved(NamedTuple):
    proposal: Proposal
    state: State
    object_id: str | None
    """What its ref points at; None for a file."""

    @property
    def ref(self) -> str:
        return _ref(self.state, self.proposal.id)


class Shelf:
    """The proposals of the project in the workspace's folder, and those of the store in use."""

    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace
        self.problems: list[str] = []

    @cached_property
    def project(self) -> Workspace:
        if self.workspace.repo and self.workspace.cwd.is_relative_to(self.workspace.root):
            return self.workspace
        return Workspace.open(self.workspace.cwd, needs_git=False)

    @cached_property
    def all(self) -> list[Shelved]:
        found = sorted([*self._in_refs(), *self._in_files()], key=lambda s: s.proposal.created)
        return [shelved for shelved in found if self._is_for_our_store(shelved.proposal)]

    def pending(self) -> list[Shelved]:
        return [shelved for shelved in self.all if shelved.state == "pending"]

    def find(self, prefix: str | None) -> Shelved:
        """The one pending proposal that `prefix` names, else a closed one."""
        named = [s for s in self.all if s.proposal.id.startswith((prefix or "").lower())]
        matches = [s for s in named if s.state == "pending"] or (named if prefix else [])
        if len(matches) > 1:
            ids = ", ".join(f"{s.proposal.id} ({s.proposal.kind})" for s in matches)
            raise MemgitError(f"several proposals match: {ids}. Name one.")
        if not matches:
            cause = f"no proposal's id starts with {prefix}" if prefix else "no proposal is pending"
            remedy = "See `memgit proposal list`" if prefix else "`memgit recap` drafts one"
            raise MemgitError(" ".join([f"{cause}. {remedy}.", *self.problems]))
        return matches[0]

    def workspace_of(self, shelved: Shelved) -> Workspace:
        """Only a file, which no fetch can bring, may name a store outside the repository."""
        store, ours = shelved.proposal.store, self.workspace
        if shelved.object_id is None:
            return Workspace.open(
                Path(shelved.proposal.project or ours.cwd),
                Path(store) if store else None,
                needs_git=False,
            )
        if store and (Path(store).is_absolute() or ".." in Path(store).parts):
            raise MemgitError(f"{shelved.ref} names a store outside the repository. Reject it.")
        if ours.root == self.project.root and ours.only == store:
            return ours
        return Workspace(self.project.root, self.project.repo, store, ours.cwd)

    def put(self, proposal: Proposal, tree: str | None, replacing: Sequence[Shelved]) -> None:
        """With `tree`, the proposal is a commit on its base that `git show` can display."""
        stale = {s.ref: s for s in (*replacing, *self._with_id(proposal.id))}
        moves = {ref: Move(ref, s.object_id, None) for ref, s in stale.items() if s.object_id}
        repo, ref = self.project.repo, _ref("pending", proposal.id)
        if repo and tree and proposal.base:
            message = f"memgit proposal: {proposal.title}\n\n{_TRAILER}{proposal.dumps()}\n"
            commit = side_commit(repo, tree, proposal.base, message)
            moves[ref] = Move(ref, moves[ref].old if ref in moves else None, commit)
        if repo and moves:
            try:
                move_refs(repo, list(moves.values()), "memgit proposal")
            except RefusedError:
                # Another worktree may just have made the very same proposal.
                if ref in stale or not repo.resolve(ref):
                    raise
        for shelved in stale.values():
            if shelved.object_id is None:
                self._file(shelved.state, shelved.proposal.id).unlink(missing_ok=True)
        if not tree:
            replace_file(self._file("pending", proposal.id), proposal.dumps().encode())
        vars(self).pop("all", None)

    def close(self, shelved: Shelved, state: State, along: Sequence[Move] = ()) -> None:
        """Record the decision and make the moves `along`, in the store's repository, in one step.

        A closed proposal is a blob, which keeps no history alive and stays out of `git log --all`.
        """
        proposal, moves = shelved.proposal._replace(edits={}), list(along)
        repo = self.workspace_of(shelved).repo
        if repo and shelved.object_id and shelved.state != state:
            blob = write_blob(repo, proposal.dumps().encode())
            moves += [Move(shelved.ref, shelved.object_id, None)]
            moves += [Move(_ref(state, proposal.id), None, blob)]
        if repo and moves:
            move_refs(repo, moves, f"memgit {proposal.kind}: {state}")
        if shelved.object_id is None:
            closed = self._file(state, proposal.id)
            closed.parent.mkdir(exist_ok=True)
            self._file(shelved.state, proposal.id).replace(closed)
        vars(self).pop("all", None)

    def _with_id(self, name: str) -> list[Shelved]:
        return [shelved for shelved in self.all if shelved.proposal.id == name]

    def _in_refs(self) -> Iterator[Shelved]:
        refs = read_refs(self.project.repo, "refs/memgit/") if self.project.repo else {}
        states = {folder: state for state, folder in _FOLDERS.items()}
        for ref, (object_id, content) in refs.items():
            if state := states.get(ref.split("/")[2]):
                text = content.rpartition(f"\n{_TRAILER}".encode())[2]
                if proposal := self._load(ref, text):
                    yield Shelved(proposal, state, object_id)

    def _in_files(self) -> Iterator[Shelved]:
        for state in _FOLDERS:
            for path in sorted(self._file(state, "").parent.glob("*.json")):
                proposal = self._load(str(path), path.read_bytes())
                if proposal and (
                    proposal.project == str(self.project.root) or proposal.store == self._named
                ):
                    yield Shelved(proposal, state, None)

    def _load(self, place: str, text: bytes) -> Proposal | None:
        try:
            return Proposal.loads(text)
        except MemgitError as error:
            self.problems.append(f"{place} {error}.")
            return None

    @property
    def _named(self) -> str:
        return str(self.workspace.root / (self.workspace.only or ""))

    def _is_for_our_store(self, proposal: Proposal) -> bool:
        if self.workspace.only is None:
            return True
        if proposal.store is None:
            return self.workspace.root == self.project.root
        return str(self.project.root / proposal.store) == self._named

    def _file(self, state: State, name: str) -> Path:
        # Beside the state of workspaces without git, so that --store finds it from any folder.
        home = Workspace(self.workspace.root, None).state_folder.parent
        return home / _FOLDERS[state] / f"{name}.json"


def _ref(state: State, name: str) -> str:
    return f"refs/memgit/{_FOLDERS[state]}/{name}"
