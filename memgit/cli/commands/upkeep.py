"""`memgit upkeep`."""

from __future__ import annotations

import click

from memgit.api.options import UpkeepOptions
from memgit.cli.passes import as_change
from memgit.cli.session import Session
from memgit.cli.writers import with_writer


@click.command("upkeep")
@as_change
@with_writer
def command(session: Session, how: UpkeepOptions) -> int:
    """Run whichever of flush, decay, promote and refresh are due.

    It never prompts, and only a dry run says that nothing is due. The writer is `git config
    memgit.writer` unless --with names one. A pass that fails changes nothing, and the others run.
    Logs that do not fit one brief go into further ones, five at most.

    \b
    Example:
      memgit upkeep --dry-run
      memgit upkeep --with claude --commit
    """
    from memgit.report.upkeep import failure_lines, render_upkeep, upkeep_json

    upkept = session.memory.upkeep(**how)
    if session.format == "json" or render_upkeep(upkept):
        session.echo(upkept, render_upkeep, upkeep_json)
    elif how.get("dry_run") and not upkept.exit_code:
        click.echo("Nothing is due.", err=True)
    for line in failure_lines(upkept):
        click.echo(f"memgit: {line}", err=True)
    return upkept.exit_code
