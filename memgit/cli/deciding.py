"""Accepting, editing and rejecting a proposal, for `memgit proposal` and `memgit recap` alike."""

from __future__ import annotations

from typing import TYPE_CHECKING

import click

from memgit.cli.editor import Editor, EditorError
from memgit.cli.session import Session
from memgit.errors import RefusedError
from memgit.report.proposals import render_accepted, render_proposal
from memgit.report.safe import safe

if TYPE_CHECKING:
    from memgit.api.options import Answering
    from memgit.api.types import ProposalSummary


def accept(session: Session, name: str | None, how: Answering, branch: str | None = None) -> int:
    outcome = session.memory.accept_proposal(name, branch=branch, **how)
    return session.show(outcome, render_accepted)


def edit(session: Session, name: str | None) -> int:
    editor = Editor()
    while True:
        try:
            return session.show(session.memory.edit_proposal(name, edit=editor), render_proposal)
        except RefusedError as error:
            if isinstance(error, EditorError) or not (session.is_interactive and editor.was_used):
                raise
            click.echo(safe(f"memgit: {error}"), err=True)
            if not click.confirm("Go back to your edit?", default=True):
                return 1


def decide(session: Session, proposal: ProposalSummary) -> int:
    """Ask until the proposal is accepted, rejected or left for later."""
    choices = click.Choice(["accept", "edit", "reject", "later"], case_sensitive=False)
    while True:
        match click.prompt(safe(f'\nRecap "{proposal.title}"'), type=choices, default="later"):
            case "accept":
                return accept(session, proposal.id, {"ask": session.asker})
            case "edit":
                edit(session, proposal.id)
            case "reject":
                return session.show(session.memory.reject_proposal(proposal.id))
            case _:
                return 0
