"""`memgit hook claude`, without click."""

from __future__ import annotations

import sys
from contextlib import suppress

from memgit.cli.edge import guarded, is_switched_off


def run() -> int:
    """Always 0: Claude Code takes a 2 as a veto, and shows any other code after every tool call."""
    try:
        guarded(_answer)
    except Exception as error:
        with suppress(OSError):
            print(f"memgit: the hook failed with {type(error).__name__}.", file=sys.stderr)
    return 0


def _answer() -> int:
    if is_switched_off():
        return 0
    from memgit.api import Memory

    if reply := Memory(parallel=True).on_claude_event(sys.stdin.buffer.read()):
        from memgit.report.claude import render

        sys.stdout.write(render(reply))
    return 0
