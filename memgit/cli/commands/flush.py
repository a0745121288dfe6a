"""`memgit flush`."""

from __future__ import annotations

import click

from memgit.api.options import WriterOptions
from memgit.cli.passes import as_pass
from memgit.cli.session import Session
from memgit.cli.writers import show_written, with_writer


@click.command("flush")
@click.option("--topic", metavar="WORDS", help="Take only the entries on this topic.")
@click.option("--days", type=click.IntRange(min=1), help="Days of logs to read, today included.")
@as_pass
@with_writer
def command(session: Session, how: WriterOptions, topic: str | None, days: int | None) -> int:
    """Promote what lasts from the daily logs into long-term memory.

    Reads the last 3 days, or back to `Last consolidated` (14 days at most). New lessons, articles,
    digests and things built are added, changed facts are replaced in place, and anything less
    than sure becomes a question.

    `Last consolidated` moves only after a full run that leaves no question open. Unread logs that
    are older than the window are named, with the --days that reaches them.

    \b
    Example:
      memgit flush --dry-run
      memgit flush --with claude
      memgit flush --topic deploys --days 7
    """
    return show_written(session, session.memory.flush(topic=topic, days=days, **how))
