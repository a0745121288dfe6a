"""`memgit remember`."""

from __future__ import annotations

import click

from memgit.api.options import LandingOptions
from memgit.cli.passes import as_change
from memgit.cli.session import Session


@click.command("remember")
@click.argument("text", nargs=-1, required=True)
@as_change
def command(session: Session, how: LandingOptions, text: tuple[str, ...]) -> int:
    """File your own word where this store keeps such things.

    It needs no source. Nothing is added if memory says it already, and an entry that it
    contradicts is named.

    \b
    Example:
      memgit remember "Run the migrations before the seed script."
    """
    from memgit.report.applied import remembered_json
    from memgit.report.text import render

    remembered = session.memory.remember(" ".join(text), **how)
    session.echo(remembered, render, remembered_json)
    return remembered.exit_code
