"""`memgit decay`."""

from __future__ import annotations

import click

from memgit.api.options import WriterOptions
from memgit.cli.passes import as_pass
from memgit.cli.session import Session
from memgit.cli.writers import show_written, with_writer


@click.command("decay")
@as_pass
@with_writer
def command(session: Session, how: WriterOptions) -> int:
    """Take out what is over, and offer to shorten what is old.

    Long tables roll over, finished priorities and closed pull requests leave, finished work moves
    out of a full index, and memories long unverified are marked for review. Shortening an entry
    is a question that --yes leaves open. Every word stays somewhere in the store.

    An entry's age runs from the latest of its own date, its last change in git and its last mention
    in a log, so nothing is old just after a store is imported. An answer of `keep` holds for 90
    days.

    \b
    Example:
      memgit decay --dry-run
      memgit decay --yes --commit
    """
    return show_written(session, session.memory.decay(**how))
