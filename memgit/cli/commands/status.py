"""`memgit status`."""

from __future__ import annotations

import click

from memgit.cli.session import Session, with_session


@click.command("status")
@with_session()
def command(session: Session) -> None:
    """Show each store's health and size, what each agent loads, and what is due or waiting.

    Needs no set-up and changes nothing. Exits with 0 even if there are errors; `memgit check` is
    the command for scripts that should fail.

    \b
    Example:
      memgit status
      memgit status --format json
    """
    from memgit.report.status import as_json, as_text

    session.echo(session.memory.status(), as_text, as_json)
