"""`memgit promote`."""

from __future__ import annotations

import click

from memgit.api.options import WriterOptions
from memgit.cli.passes import as_pass
from memgit.cli.session import Session
from memgit.cli.writers import show_written, with_writer


@click.command("promote")
@click.option("--run-now", is_flag=True, help="Do not wait for `min_sessions` logs.")
@as_pass
@with_writer
def command(session: Session, how: WriterOptions, run_now: bool) -> int:
    """Turn insights that recur across session logs into memories.

    Asks where an insight meets a memory on its topic, and where two memories could be one.

    A log with broken frontmatter is named and left unmarked. The others are processed, and the exit
    code is 1.

    \b
    Example:
      memgit promote --run-now --dry-run
      memgit promote --answer conflict-1a2b3c4d=supersede --commit
    """
    return show_written(session, session.memory.promote(run_now=run_now, **how))
