"""`memgit recap`."""

from __future__ import annotations

from typing import IO

import click

from memgit.api.options import RecapOptions
from memgit.cli.answers import read_answers, with_answers
from memgit.cli.session import Session, with_session
from memgit.cli.writers import show_written, with_writer


@click.command("recap")
@click.argument("title", required=False)
@click.option("--range", "revisions", metavar="A..B", help="Default: this branch, or today's work.")
@click.option("--notes", type=click.File("rb"), metavar="FILE", help="Notes; - reads stdin.")
@click.option("--transcript", type=click.File("rb"), metavar="FILE", help="A Claude Code session.")
@click.option("--under-wrap", is_flag=True, help="Leave out the close-out and changelog offers.")
@click.option("--dry-run", is_flag=True, help="Print the draft and keep no proposal.")
@click.option("--propose", is_flag=True, help="Only keep the proposal, even on a terminal.")
@with_answers
@with_session()
@with_writer
def command(
    session: Session,
    how: RecapOptions,
    *,
    title: str | None,
    revisions: str | None,
    notes: IO[bytes] | None,
    transcript: IO[bytes] | None,
    under_wrap: bool,
    dry_run: bool,
    propose: bool,
    answer: tuple[str, ...],
    answers: IO[bytes] | None,
    yes: bool,
) -> int:
    """Draft a recap of finished work, as a proposal.

    When the commits are about unrelated things, it asks which is primary, or offers one recap each.
    It never overwrites a recap of the same day and goal. For shipped work, accepting prints a
    changelog line, or the /close-out command if .claude/specs/ or .claude/plans/ has a match.

    \b
    Example:
      memgit recap "Webhook retries" --range main..HEAD
    """
    from memgit.cli.deciding import decide
    from memgit.report.proposals import render_proposal

    asks = session.is_interactive and not (dry_run or propose)
    how = {**how, **read_answers(answer, answers, yes)}
    how["ask"] = session.asker if asks else None
    outcome = session.memory.recap(
        title,
        revisions=revisions,
        notes=notes,
        transcript=transcript,
        under_wrap=under_wrap,
        dry_run=dry_run,
        **how,
    )
    if asks:
        outcome.questions = []  # They are put after an accept.
    code = show_written(session, outcome, render_proposal)
    for proposal in outcome.proposals if asks else ():
        code = max(code, decide(session, proposal))
    return code
