"""`memgit hook`."""

from __future__ import annotations

from importlib import import_module

import click

_BEFORE_COMMIT = ("pre-commit", "pre-merge-commit")
_AFTER = ("post-merge", "post-rewrite", "post-commit", "recap")


@click.command("hook")
@click.argument("event", type=click.Choice([*_BEFORE_COMMIT, *_AFTER, "claude"]))
@click.argument("arguments", nargs=-1)
@click.option("--check-only", is_flag=True, help="Validate the commit and write nothing.")
def command(event: str, arguments: tuple[str, ...], check_only: bool) -> int:
    """Handle a git event. Git and hook managers call this.

    `claude` reads one of Claude Code's hook events on stdin, and always exits 0.

    \b
    Example, as a line in husky or lefthook:
      memgit hook pre-commit
    """
    if event == "claude":
        return int(import_module("memgit.cli.claude_hook").run())
    if event in _AFTER:
        return int(import_module("memgit.cli.post_merge").run(event, arguments))
    from memgit.cli.pre_commit import run

    # What a pre-merge-commit hook stages would miss the merge commit.
    merging = event == "pre-merge-commit"
    return run(check_only=check_only or merging, merging=merging)
