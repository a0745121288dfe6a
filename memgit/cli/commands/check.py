"""`memgit check`."""

from __future__ import annotations

from pathlib import Path

import click

from memgit.cli.session import Session, with_session


@click.command("check")
@click.argument("paths", nargs=-1, type=click.Path(exists=True, path_type=Path))
@click.option("--fix", is_flag=True, help="Write the safe fixes. Stages nothing.")
@click.option("--redact", is_flag=True, help="With --fix, replace sure secrets with [redacted].")
@click.option("--staged", is_flag=True, help="Report what the staged change introduces.")
@click.option("--since", metavar="REV", help="Report what came since REV, under REV's config.")
@with_session(("text", "json", "github", "sarif"))
def command(
    session: Session,
    paths: tuple[Path, ...],
    fix: bool,
    redact: bool,
    staged: bool,
    since: str | None,
) -> int:
    """Validate memory. Needs no set-up.

    Exits with 1 if there is an error, and with 0 if there are only warnings.

    \b
    Example:
      memgit check --fix
      memgit check --since origin/main --format github
    """
    from memgit.report.text import render_check

    if staged and since:
        raise click.UsageError("Give either --staged or --since.")
    if redact and not fix:
        raise click.UsageError("--redact changes files, so give --fix too.")
    outcome = session.memory.check(*paths, staged=staged, since=since, fix=fix, redact=redact)
    return session.show(outcome, render_check)
