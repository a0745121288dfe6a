"""`memgit apply`."""

from __future__ import annotations

from typing import IO

import click

from memgit.api.options import LandingOptions
from memgit.cli.passes import as_change
from memgit.cli.session import Session


@click.command("apply")
@click.argument("answer", type=click.File("rb"), metavar="FILE|-")
@click.option("--notes", type=click.File("rb"), metavar="FILE", help="What `notes` cites.")
@click.option(
    "--transcript", type=click.File("rb"), metavar="FILE", help="What `transcript` cites."
)
@click.option("--partial", is_flag=True, help="Land the edits that are not refused.")
@as_change
def command(
    session: Session,
    how: LandingOptions,
    *,
    answer: IO[bytes],
    notes: IO[bytes] | None,
    transcript: IO[bytes] | None,
    partial: bool,
) -> int:
    """Verify a writer's edits against their sources, and file them.

    The answer is JSON, fenced or not: {"task": …, "edits": […]}. If any edit is refused, nothing
    is written and the exit code is 1. What an edit takes out of a store is kept for
    `memgit restore`. What leaves an instruction file is kept only by git.

    \b
    Example:
      memgit apply answer.json --dry-run
      memgit apply recap.json --notes notes.md
    """
    from memgit.report.applied import applied_json, render_applied

    memory = session.memory
    applied = memory.apply(answer, notes=notes, transcript=transcript, partial=partial, **how)
    session.echo(applied, render_applied, applied_json)
    return applied.exit_code
