"""`memgit init`."""

from __future__ import annotations

from pathlib import Path

import click

from memgit.cli.session import Session, with_session
from memgit.layouts import LAYOUTS


@click.command("init")
@click.option(
    "--layout",
    type=click.Choice(sorted(LAYOUTS), case_sensitive=False),
    help="Create a store of this layout, or read the one at --path as such.",
)
@click.option(
    "--path",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="Where the store is, or is to be.",
)
@click.option(
    "--agent",
    type=click.Choice(["claude", "codex"], case_sensitive=False),
    help="Also put memgit inside this agent. For Claude Code, copy its auto memory here.",
)
@click.option(
    "--no-store",
    is_flag=True,
    help="Create no store. The hooks then guard instruction files, such as AGENTS.md.",
)
@click.option("--dry-run", is_flag=True, help="Show what would change, and write nothing.")
@with_session()
def command(
    session: Session,
    layout: str | None,
    path: Path | None,
    agent: str | None,
    no_store: bool,
    dry_run: bool,
) -> int:
    """Adopt this repository's memory and install the hooks.

    Writes .gitattributes, lists any stores in .memgit.yml, and changes no memory. Where there is
    no store, it creates one, unless you give --no-store. Safe to repeat; `memgit uninstall`
    undoes it.

    \b
    Example:
      memgit init
      memgit init --agent claude
      memgit init --no-store
      memgit init --layout aeon --path memory
    """
    return session.show(
        session.memory.init(
            layout=layout, path=path, agent=agent, no_store=no_store, dry_run=dry_run
        )
    )
