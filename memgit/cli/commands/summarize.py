"""`memgit summarize`."""

from __future__ import annotations

import click

from memgit.api.options import WriterOptions
from memgit.cli.passes import as_pass
from memgit.cli.session import Session
from memgit.cli.writers import show_written, with_writer


@click.command("summarize")
@click.argument("category", required=False)
@as_pass
@with_writer
def command(session: Session, how: WriterOptions, category: str | None) -> int:
    """Summarize one category of a GAAI store, or those that are due.

    A summary is made of the notes' own sentences, keeps every active constraint and is at most a
    fifth of their size. A durable category's summary is an index, and replaces no file.

    \b
    Example:
      memgit summarize sessions
      memgit summarize --dry-run --format json
    """
    return show_written(session, session.memory.summarize(category, **how))
