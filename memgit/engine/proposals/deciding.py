"""Listing, showing, editing and rejecting proposals."""

from collections.abc import Callable, Mapping

from memgit.engine.outcome import Outcome
from memgit.engine.proposals.accepting import require_pending
from memgit.engine.proposals.against_head import replan
from memgit.engine.proposals.editing import editable, preview, revise
from memgit.engine.proposals.shelf import Shelf, Shelved
from memgit.errors import MemgitError


def pending(shelf: Shelf) -> Outcome:
    listed = [shelved.proposal.summary() for shelved in shelf.pending()]
    stores = shelf.workspace.work_tree(to_edit=False).stores
    return Outcome(stores, notes=shelf.problems, proposals=listed, is_about_proposals=True)


def show(shelf: Shelf, shelved: Shelved) -> Outcome:
    require_pending(shelved)
    return preview(shelved.proposal, replan(shelf.workspace_of(shelved), shelved.proposal))


def rewrite(
    shelf: Shelf, shelved: Shelved, edit: Callable[[Mapping[str, str]], Mapping[str, str]]
) -> Outcome:
    require_pending(shelved)
    planned = replan(shelf.workspace_of(shelved), shelved.proposal)
    proposed = editable(shelved.proposal, planned)
    if not proposed:
        raise MemgitError("this proposal has no text to edit yet. Answer its questions instead.")
    texts = edit(dict(proposed))
    if others := texts.keys() - proposed.keys():
        raise MemgitError(f"{min(others)} is not in this proposal. Edit {', '.join(proposed)}.")
    changed = {path: text for path, text in texts.items() if text != proposed[path]}
    return revise(shelf, shelved, planned, changed)


def reject(shelf: Shelf, shelved: Shelved) -> Outcome:
    require_pending(shelved)
    shelf.close(shelved, "rejected")
    note = f"Rejected {shelved.proposal.id}. The store is as it was, and no hook proposes it again."
    return Outcome(notes=[note], proposals=[shelved.proposal.summary()])
