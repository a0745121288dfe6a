"""`memgit why`."""

from __future__ import annotations

import click

from memgit.cli.session import Session, with_session


class _TakesBullets(click.Command):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """A pasted list item opens with a dash, but is no option."""
        return super().parse_args(ctx, [arg.removeprefix("- ") for arg in args])


@click.command("why", cls=_TakesBullets)
@click.argument("words", nargs=-1, required=True, metavar="TEXT | PATH:LINE")
@with_session()
def command(session: Session, words: tuple[str, ...]) -> None:
    """Tell one entry's life: its source, commits and earlier values.

    Follows rewording, moves and renames. For an entry that is gone, it says where it went and how
    to bring it back. Exits with 1 if no entry ever held the words.

    \b
    Example:
      memgit why "retry limit"
      memgit why memory/MEMORY.md:14
    """
    from memgit.report.why import as_json, render_life

    session.echo(session.memory.why(" ".join(words)), render_life, as_json)
