"""`memgit github`."""

from __future__ import annotations

from pathlib import Path

import click

from memgit.cli.session import Session, with_session


@click.group("github")
def command() -> None:
    """The steps of the GitHub action. They read the job's GITHUB_ variables.

    \b
    Example:
      memgit github review
    """


@command.command()
@click.option(
    "--comment/--no-comment",
    default=True,
    envvar="MEMGIT_COMMENT",
    help="Keep the review as one comment on the pull request. Default: do.",
)
@click.option(
    "--sarif-file",
    type=click.Path(dir_okay=False, path_type=Path),
    envvar="MEMGIT_SARIF_FILE",
    help="Also write the findings to this file.",
)
@with_session(("text",))
def review(session: Session, comment: bool, sarif_file: Path | None) -> int:
    """Review the job's pull request: a summary, annotations and one comment.

    \b
    Example:
      memgit github review --sarif-file memory.sarif
    """
    review = session.memory.on_pull_request(click.echo, comment=comment, sarif_file=sarif_file)
    return review.exit_code if review else 0


@command.command()
@with_session(("text",))
def recap(session: Session) -> None:
    """Open a pull request with the recap of what the job's push merged.

    \b
    Example:
      memgit github recap
    """
    session.memory.on_push(click.echo)


@command.command()
@click.option(
    "--with",
    "writer",
    envvar="MEMGIT_ACTION_WRITER",
    metavar="WRITER",
    help="Have `claude`, `codex` or a command write it.",
)
@with_session(("text",))
def upkeep(session: Session, writer: str | None) -> int:
    """Run the passes that are due, and open or update one pull request with them.

    \b
    Example:
      memgit github upkeep --with claude
    """
    return session.memory.on_schedule(click.echo, writer=writer).exit_code
