"""`memgit decay`."""

from __future__ import annotations

import click

from memgit.api.options import PassOptions
from memgit.cli.passes import as_pass
from memgit.cli.session import Session


@click.command("decay")
@as_pass
def command(session: Session, how: PassOptions) -> int:
    """Take out what is over, and offer to shorten what is old.

    Long tables roll over, finished priorities and closed pull requests leave, finished work moves
    out of a full index, and memories long unverified are marked for review. Shortening an entry
    is a question that --yes leaves open. Every word stays somewhere in the store.

    \b
    Example:
      memgit decay --dry-run
      memgit decay --yes --commit
    """
    return session.show(session.memory.decay(**how))
