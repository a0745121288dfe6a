"""`memgit refresh`."""

from __future__ import annotations

import click

from memgit.api.options import WriterOptions
from memgit.cli.passes import as_pass
from memgit.cli.session import Session
from memgit.cli.writers import show_written, with_writer


@click.command("refresh")
@as_pass
@with_writer
def command(session: Session, how: WriterOptions) -> int:
    """Summarize and archive what is due, in a GAAI store.

    Session notes become a summary and go whole into an archive. A durable entry leaves only if it
    is marked SUPERSEDED, RETRACTED or OBSOLETE. Oversized files are split along their headings,
    and decision summaries are extended.

    The categories are the folders that index.md names, with sessions/ and decisions/. If one of
    those folders is missing and should hold files, nothing changes and the exit code is 1. A note
    that holds a secret or an unresolved merge stays where it is.

    \b
    Example:
      memgit refresh --dry-run
      memgit refresh --commit
    """
    return show_written(session, session.memory.refresh(**how))
