"""`memgit review`."""

from __future__ import annotations

from functools import partial

import click

from memgit.cli.session import FORMATS, Session, with_session


@click.command("review")
@click.argument("span", metavar="[BASE[...HEAD]]", required=False)
@click.option("--all", "unfold", is_flag=True, help="List moves and new log entries too.")
@click.option("--thorough", is_flag=True, help="In a large store, compare with every other file.")
@with_session(FORMATS)
def command(session: Session, span: str | None, unfold: bool, thorough: bool) -> int:
    """Show what a branch changes in memory, entry by entry.

    Compares HEAD with the commit where it left BASE, which defaults to the default branch. Exits
    with 1 if the branch introduces an error.

    \b
    Example:
      memgit review
      memgit review origin/main...agent/notes --format markdown
    """
    from memgit.report.outline import as_json
    from memgit.report.review import render

    review = session.memory.review(span, thorough=thorough)
    if session.format not in ("text", "json"):
        return session.show(review)
    session.echo(review, partial(render, unfold=unfold), as_json)
    return review.exit_code
