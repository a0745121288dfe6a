"""`memgit uninstall`."""

from __future__ import annotations

import click

from memgit.cli.session import Session, with_session


@click.command("uninstall")
@with_session()
def command(session: Session) -> int:
    """Undo `memgit init`. Memory and proposals stay.

    \b
    Example:
      memgit uninstall
    """
    return session.show(session.memory.uninstall())
