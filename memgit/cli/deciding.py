"""Accepting, editing and rejecting a proposal, for `memgit proposal` and `memgit recap` alike."""

import os
import subprocess
import sys
import tempfile
from collections.abc import Mapping
from pathlib import Path, PurePosixPath

import click

from memgit.cli.answers import prompt_for
from memgit.cli.session import Session
from memgit.engine.outcome import Outcome
from memgit.engine.proposals import accepting, editing
from memgit.engine.proposals.planning import replan
from memgit.engine.proposals.refs import Shelf, Shelved
from memgit.engine.recap.closing import shipping_offer
from memgit.engine.workspace import Workspace
from memgit.errors import MemgitError, RefusedError
from memgit.git.repo import NoGitError
from memgit.passes.questions import Answers
from memgit.passes.recap.draft import Draft
from memgit.report.proposals import render_accepted, render_proposal
from memgit.report.safe import safe
from memgit.store.limits import decode


def shelf_of(session: Session) -> Shelf:
    """A recap is written even where git is not installed."""
    try:
        return Shelf(session.workspace)
    except NoGitError:
        return Shelf(Workspace.open(Path.cwd(), needs_git=False))


def accept(
    session: Session, shelf: Shelf, shelved: Shelved, answers: Answers, branch: str | None = None
) -> int:
    ask = prompt_for if session.is_interactive else None
    outcome = accepting.accept(shelf, shelved, answers, ask, branch)
    options = shelved.proposal.options
    if "draft" in options and not options.get("under_wrap") and shelved.state == "pending":
        offer = shipping_offer(shelf.project.root, Draft.from_json(options["draft"]))
        outcome.notes += filter(None, [offer])
    return session.show(outcome, render_accepted)


def reject(session: Session, shelf: Shelf, shelved: Shelved) -> int:
    accepting.require_pending(shelved)
    shelf.close(shelved, "rejected")
    note = f"Rejected {shelved.proposal.id}. The store is as it was, and no hook proposes it again."
    return session.show(Outcome(notes=[note], extra={"proposals": [shelved.proposal.summary()]}))


def edit(session: Session, shelf: Shelf, shelved: Shelved) -> int:
    accepting.require_pending(shelved)
    planned = replan(shelf.workspace_of(shelved), shelved.proposal)
    proposed = texts = editing.editable(shelved.proposal, planned)
    if not proposed:
        raise MemgitError("this proposal has no text to edit yet. Answer its questions instead.")
    while True:
        texts = _in_editor(shelf, texts)
        changed = {path: text for path, text in texts.items() if text != proposed[path]}
        try:
            return session.show(editing.revise(shelf, shelved, planned, changed), render_proposal)
        except RefusedError as error:
            if not session.is_interactive:
                raise
            click.echo(safe(f"memgit: {error}"), err=True)
            if not click.confirm("Go back to your edit?", default=True):
                return 1


def decide(session: Session, name: str) -> int:
    """Ask until the proposal is accepted, rejected or left for later."""
    choices = click.Choice(["accept", "edit", "reject", "later"], case_sensitive=False)
    while True:
        shelf = shelf_of(session)
        shelved = shelf.find(name)
        question = safe(f'\nRecap "{shelved.proposal.title}"')
        match click.prompt(question, type=choices, default="later"):
            case "accept":
                return accept(session, shelf, shelved, Answers())
            case "edit":
                edit(session, shelf, shelved)
            case "reject":
                return reject(session, shelf, shelved)
            case _:
                return 0


def _in_editor(shelf: Shelf, texts: Mapping[str, str]) -> dict[str, str]:
    editor = _editor(shelf)
    with tempfile.TemporaryDirectory(prefix="memgit-") as folder:
        files = {
            path: Path(folder, str(number), PurePosixPath(path).name)
            for number, path in enumerate(texts)
        }
        for path, file in files.items():
            file.parent.mkdir()
            file.write_bytes(texts[path].encode())
        for file in files.values():
            # As git runs it: the setting is a shell command, and the path only an argument.
            command = ["sh", "-c", f'{editor} "$@"', editor, str(file)]
            # Stdout may be promised to JSON.
            if subprocess.run(command, stdout=sys.stderr, check=False).returncode:
                raise RefusedError(f"the editor ({editor}) failed, so the proposal is unchanged.")
        edited = {path: decode(path, file.read_bytes()) for path, file in files.items()}
    # An editor may change the line endings, and decoding drops a byte order mark.
    return {path: _spelt_like(texts[path], text) for path, text in edited.items()}


def _spelt_like(original: str, text: str) -> str:
    mark = "\ufeff" * original.startswith("\ufeff")
    return mark + (text if "\r\n" in original else text.replace("\r\n", "\n"))


def _editor(shelf: Shelf) -> str:
    """Git's order. Agents set `GIT_EDITOR=true` to keep git from waiting, which names no editor."""
    repo, variable = shelf.project.repo, os.environ.get
    configured = repo.setting("core.editor") if repo else None
    named = [variable("GIT_EDITOR"), configured, variable("VISUAL"), variable("EDITOR")]
    editors = sorted(filter(None, named), key=lambda editor: editor in ("true", ":"))
    if not editors and not sys.stdin.isatty():
        raise MemgitError("there is no terminal and no editor. Set EDITOR to a command.")
    return editors[0] if editors else "vi"
