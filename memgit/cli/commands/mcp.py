"""`memgit mcp`."""

from __future__ import annotations

import os
from pathlib import Path

import click

from memgit.api import Memory
from memgit.cli.session import Session, with_session
from memgit.errors import MemgitError

_NO_SDK = (
    "the MCP server needs the extra `mcp`, on Python 3.11 or later. In a clone of memgit, run "
    "`pipx install --force '.[mcp]'` or `uv tool install --force '.[mcp]'`. The distribution, "
    "memgit-hooks, is not on PyPI, and `memgit` there is another project."
)


@click.command("mcp")
@with_session(("text",))
def command(session: Session) -> None:
    """Serve memory to an agent over MCP, on stdin and stdout.

    It serves the folder given to -C, else CLAUDE_PROJECT_DIR, else the current one. It needs the
    extra `mcp`.

    \b
    Example:
      claude mcp add memgit -- memgit mcp
      codex mcp add memgit -- memgit mcp
    """
    try:
        from memgit.server.serving import Server
    except ImportError as error:
        if (error.name or "").partition(".")[0] not in ("mcp", "pydantic"):
            raise
        raise MemgitError(_NO_SDK) from None
    Server(Memory(_project(), store=session.store)).run()


def _project() -> Path:
    """The variable stays put when Claude Code works in a worktree, which it makes inside it."""
    here, named = Path.cwd(), os.environ.get("CLAUDE_PROJECT_DIR")
    if not named or click.get_current_context().find_root().params["folder"]:
        return here
    return here if here.is_relative_to(Path(named).resolve()) else Path(named)
