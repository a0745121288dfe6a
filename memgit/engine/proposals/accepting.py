"""Accepting a proposal: one commit that holds it alone, or no change at all."""

from collections.abc import Mapping

from memgit.engine.job import title_of
from memgit.engine.journal import Write, exclusive, writing
from memgit.engine.landing import commit_message, stage, transplant
from memgit.engine.local_files import not_to_stage
from memgit.engine.outcome import Outcome
from memgit.engine.pipeline import Asker, outcome_of
from memgit.engine.proposals.against_head import Planned, blobs_of, replan
from memgit.engine.proposals.model import Proposal
from memgit.engine.proposals.shelf import Shelf, Shelved
from memgit.engine.snapshots import read_file
from memgit.engine.workspace import Workspace
from memgit.errors import MemgitError, RefusedError
from memgit.git import objects
from memgit.git.objects import Blob
from memgit.git.refs import Move, is_branch_name
from memgit.git.repo import Repo
from memgit.planning.questions import Answers
from memgit.store.document import Document
from memgit.store.marks import trailer


def require_pending(shelved: Shelved) -> None:
    if shelved.state != "pending":
        raise MemgitError(
            f"proposal {shelved.proposal.id} was {shelved.state}. See `memgit proposal list`."
        )


def accept(
    shelf: Shelf,
    shelved: Shelved,
    answers: Answers,
    ask: Asker | None = None,
    branch: str | None = None,
) -> Outcome:
    proposal, workspace = shelved.proposal, shelf.workspace_of(shelved)
    # What a recap learned can still be promoted once the recap itself is in the store.
    is_late = shelved.state == "accepted" and proposal.kind == "recap"
    if not (is_late and (answers.given or answers.yes)):
        require_pending(shelved)
    if workspace.repo and (operation := workspace.repo.operation):
        raise RefusedError(f"a {operation} is under way. Finish it, then accept the proposal.")
    ref = _new_branch(workspace, branch) if branch is not None else None
    with exclusive(workspace) as recovered:
        pass
    planned = replan(workspace, proposal, answers, ask, {"accepting": True, "recorded": is_late})
    outcome = outcome_of(planned.plans)
    outcome.notes[:0] = recovered
    outcome.questions = list({question.id: question for question in outcome.questions}.values())
    outcome.proposals = [proposal.summary()]
    if not planned.files and not is_late and any(not q.optional for q in outcome.questions):
        ids = ", ".join(question.id for question in outcome.questions)
        raise RefusedError(
            f"proposal {proposal.id} changes nothing until its questions are answered ({ids}). "
            "`memgit proposal show` lists them; give --answer ID=OPTION or --yes."
        )
    with exclusive(workspace):
        if not planned.files:
            shelf.close(shelved, "accepted")
            outcome.notes.append("The store needs no change any more, so nothing was committed.")
        elif planned.head:
            outcome.commit = new = _commit(shelf, shelved, planned, planned.head, ref)
            outcome.notes.append(
                f"Committed {new[:7]} on the new branch {branch}. Push it for a pull request."
                if ref
                else f"Committed as {new[:7]}. `git revert {new[:7]}` undoes it."
            )
        elif ref:
            raise RefusedError("the store is in no commit. Commit it, or leave out --branch.")
        else:
            stage(workspace, planned.plans, outcome)
            shelf.close(shelved, "accepted")
    return outcome


def _new_branch(workspace: Workspace, name: str) -> str:
    repo, ref = workspace.require_repo("--branch"), f"refs/heads/{name}"
    if not is_branch_name(repo, name):
        raise MemgitError(f"`{name}` is not a valid branch name. Give another.")
    if repo.resolve(ref):
        raise RefusedError(f"the branch {name} exists. Give a new name.")
    return ref


def _commit(shelf: Shelf, shelved: Shelved, planned: Planned, head: str, ref: str | None) -> str:
    workspace = shelf.workspace_of(shelved)
    repo = workspace.require_repo("a commit")
    blobs = blobs_of(repo, head, planned.files)
    message = _message(shelved.proposal, planned)
    committed, index = objects.list_tree(repo, head), objects.list_index(repo)
    ignored = not_to_stage(repo, blobs, committed)
    shared = {path: blob for path, blob in blobs.items() if path not in ignored}
    if ignored and (ref or not shared):
        raise RefusedError(
            f"git ignores {ignored[0]}, so it cannot be committed. "
            f"Run `memgit {shelved.proposal.kind}`, which writes it without staging it."
        )
    new = objects.write_commit(repo, objects.write_tree(repo, head, shared), head, message)
    if ref:
        shelf.close(shelved, "accepted", [Move(ref, None, new)])
        return new
    staged = {p: _in_index(repo, p, committed.get(p), b, index.get(p)) for p, b in shared.items()}
    unread = {path for plan in planned.plans for path in plan.base.ignored}
    writes = [
        _noted(repo, path, data) if path in unread else _on_disk(repo, path, committed, blobs[path])
        for path, data in planned.files.items()
    ]
    with writing(workspace, writes) as journal:
        journal.stage(index, staged)
        shelf.close(shelved, "accepted", [Move("HEAD", head, new)])
    return new


def _message(proposal: Proposal, planned: Planned) -> str:
    if proposal.kind != "recap":
        return commit_message(title_of(proposal.kind, proposal.options), planned.plans)
    changes = (change for plan in planned.plans for change in plan.changes)
    lines = "".join(f"- {change.path}: {change.reason}\n" for change in changes)
    # "Fixes #1" in a title would close the issue, and "[skip ci]" would be obeyed.
    title = proposal.title.replace("#", "").replace("[", "(").replace("]", ")")
    return f'memory: recap "{title}"\n\n{lines}\n{trailer("recap")}\n'


def _in_index(
    repo: Repo, path: str, old: Blob | None, new: Blob | None, staged: Blob | None
) -> Blob | None:
    """What the user staged stays staged, on top of the new commit."""
    if staged in (old, new):
        return new
    if not (old and new and staged):
        raise _in_the_way(path)
    merged = _merged(path, *objects.read_blobs(repo, [old.id, new.id, staged.id]))
    return Blob(staged.mode, objects.write_blob(repo, merged))


def _on_disk(repo: Repo, path: str, committed: Mapping[str, Blob], new: Blob | None) -> Write:
    old, found = committed.get(path), read_file(repo.root / path)
    wanted = objects.checked_out(repo, path, new.id) if new else None
    found_id = None if found is None else objects.hash_files(repo, [path])[0]
    if found_id == (old.id if old else None):
        return Write(path, found, wanted)
    if old is None or found is None or wanted is None:
        raise _in_the_way(path)
    return Write(path, found, _merged(path, objects.checked_out(repo, path, old.id), wanted, found))


def _noted(repo: Repo, path: str, note: bytes | None) -> Write:
    """A log that git ignores is never read, so its audit note goes after whatever it holds."""
    log = read_file(repo.root / path)
    text = (log or b"").decode(errors="replace")
    added = Document(path, text.encode()).append((note or b"").decode())
    return Write(path, log, (log or b"") + (added.data or b""))


def _merged(path: str, *versions: bytes) -> bytes:
    merged = transplant(*versions)
    if merged is None:
        raise _in_the_way(path)
    return merged


def _in_the_way(path: str) -> RefusedError:
    return RefusedError(
        f"{path} has uncommitted changes where the proposal falls, so nothing was changed. "
        "Commit or stash them, or accept with --branch NAME."
    )
