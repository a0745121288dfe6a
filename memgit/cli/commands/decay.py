"""`memgit decay`."""

from __future__ import annotations

import click

from memgit.cli.passes import PassRun, as_pass


@click.command("decay")
@as_pass
def command(run: PassRun) -> int:
    """Take out what is over, and offer to shorten what is old.

    Long tables roll over, finished priorities and closed pull requests leave, finished work moves
    out of a full index, and memories long unverified are marked for review. Shortening an entry
    is a question that --yes leaves open. Every word stays somewhere in the store.

    \b
    Example:
      memgit decay --dry-run
      memgit decay --yes --commit
    """
    return run("decay")
