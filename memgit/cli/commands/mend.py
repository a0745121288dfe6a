"""`memgit mend`."""

from __future__ import annotations

import click

from memgit.api.options import WriterOptions
from memgit.cli.passes import as_change
from memgit.cli.session import Session
from memgit.cli.writers import show_written, with_writer


@click.command("mend")
@as_change
@with_writer
def command(session: Session, how: WriterOptions) -> int:
    """Have a writer settle what may be wrong in memory.

    That is what `check --fix` leaves, and notes that may repeat or contradict each other. Without
    --with, it lists them and changes nothing. What `check` would not report is marked "Hunch".

    \b
    Example:
      memgit mend
      memgit mend --with claude --propose
    """
    return show_written(session, session.memory.mend(**how))
