"""`memgit proposal`."""

from __future__ import annotations

from typing import IO

import click

from memgit.cli.answers import read_answers, with_answers
from memgit.cli.session import Session, with_session

_named = click.argument("name", metavar="[ID]", required=False)


@click.group("proposal")
def command() -> None:
    """Review the changes that wait for a yes.

    An ID may be a prefix, or left out when one proposal is pending.

    \b
    Example:
      memgit proposal show
      memgit proposal accept
    """


@command.command("list")
@with_session()
def list_(session: Session) -> int:
    """List the pending proposals.

    \b
    Example:
      memgit proposal list --format json
    """
    from memgit.report.proposals import render_list

    return session.show(session.memory.proposals(), render_list)


@command.command()
@_named
@with_session()
def show(session: Session, name: str | None) -> int:
    """Show a proposal as it would land now, and its questions.

    \b
    Example:
      memgit proposal show 3f2a
    """
    from memgit.report.proposals import render_proposal

    return session.show(session.memory.show_proposal(name), render_proposal)


@command.command()
@_named
@click.option("--branch", metavar="NAME", help="Commit on this new branch, for a pull request.")
@with_answers
@with_session()
def accept(
    session: Session,
    name: str | None,
    branch: str | None,
    answer: tuple[str, ...],
    answers: IO[bytes] | None,
    yes: bool,
) -> int:
    """Plan a proposal again against HEAD, and commit it alone.

    \b
    Example:
      memgit proposal accept 3f2a --answer lesson-9c41d07e=promote
    """
    from memgit.cli import deciding

    how = read_answers(answer, answers, yes)
    how["ask"] = session.asker
    return deciding.accept(session, name, how, branch)


@command.command()
@_named
@with_session()
def edit(session: Session, name: str | None) -> int:
    """Change a proposal in your editor. The result is validated, and stays a proposal.

    The editor is the first of GIT_EDITOR, core.editor, VISUAL and EDITOR. Your edit is laid over
    the new plan when you accept. A figure or name that no source holds is kept on your word.

    \b
    Example:
      EDITOR=nano memgit proposal edit
    """
    from memgit.cli import deciding

    return deciding.edit(session, name)


@command.command()
@_named
@with_session()
def reject(session: Session, name: str | None) -> int:
    """Drop a proposal, and remember not to make it again.

    \b
    Example:
      memgit proposal reject 3f2a
    """
    return session.show(session.memory.reject_proposal(name))
