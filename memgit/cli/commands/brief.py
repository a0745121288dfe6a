"""`memgit brief`."""

from __future__ import annotations

from typing import Any

import click

from memgit.cli.session import Session, with_session
from memgit.cli.writers import budget_option

_TASKS = ("flush", "decay", "promote", "recap", "summarize", "mend")


@click.command("brief")
@click.argument("task", type=click.Choice(_TASKS), metavar="TASK")
@click.argument("subject", required=False, metavar="[CATEGORY|TITLE]")
@budget_option
@click.option("--topic", metavar="WORDS", help="flush: only the lines on this topic.")
@click.option("--days", type=click.IntRange(min=1), help="flush: days of logs to read.")
@click.option("--range", "revisions", metavar="A..B", help="recap: the commits.")
@click.option("--notes", type=click.File("rb"), metavar="FILE", help="recap: notes.")
@click.option("--transcript", type=click.File("rb"), metavar="FILE", help="recap: a session.")
@with_session()
def command(session: Session, task: str, subject: str | None, **options: Any) -> None:
    """Print a prompt that asks an agent or a model for a pass's edits.

    TASK is flush, decay, promote, recap, summarize or mend. The prompt holds the rules, the sources
    and the answer's format, and `memgit apply` takes the answer. Nothing is written.

    \b
    Example:
      memgit brief flush
      memgit brief summarize sessions --budget 8000 --format json
    """
    from memgit.report.applied import brief_json
    from memgit.report.safe import safe

    options["title" if task == "recap" else "category"] = subject
    brief = session.memory.brief(task, **options)
    session.echo(brief, lambda brief: brief.prompt, brief_json)
    for note in brief.notes if session.format == "text" else ():
        click.echo(f"memgit: {safe(note)}", err=True)
