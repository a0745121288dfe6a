"""The `memgit` command. Each subcommand is imported only when it is called."""

from __future__ import annotations

import os
import sys
from importlib import import_module
from itertools import pairwise
from pathlib import Path

import click

from memgit import __version__
from memgit.cli.session import FORMATS, Session

_PLUMBING = ("github", "hook", "merge-driver")


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        names = (file.name for file in Path(__file__).with_name("commands").iterdir())
        modules = (name for name in names if name.endswith(".py") and name[0].isalpha())
        return sorted(module.removesuffix(".py").replace("_", "-") for module in modules)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        command: click.Command = import_module(
            f"memgit.cli.commands.{cmd_name.replace('-', '_')}"
        ).command
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        commands = {name: self.get_command(ctx, name) for name in self.list_commands(ctx)}
        rows = [(name, c.get_short_help_str(200)) for name, c in commands.items() if c]
        with formatter.section("Commands"):
            formatter.write_dl([row for row in rows if row[0] not in _PLUMBING])
        with formatter.section("Called by git and CI"):
            formatter.write_dl([row for row in rows if row[0] in _PLUMBING])

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        names = self.list_commands(ctx)
        if args[0] not in names and not args[0].startswith("-") and not ctx.resilient_parsing:
            from memgit.store.config import nearest

            ctx.fail(f"No such command {args[0]!r}. Did you mean {nearest(args[0], names)!r}?")
        return super().resolve_command(ctx, args)


@click.group(
    cls=_Commands,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.option(
    "-C",
    "folder",
    type=click.Path(exists=True, file_okay=False),
    metavar="DIR",
    help="Run as if started in DIR.",
)
@click.option("--store", type=click.Path(path_type=Path), help="Work on this store alone.")
@click.option("--format", "format_", type=click.Choice(FORMATS), hidden=True)
@click.version_option(__version__, prog_name="memgit")
@click.pass_context
def cli(ctx: click.Context, folder: str | None, store: Path | None, format_: str | None) -> None:
    """Keep an AI agent's markdown memory valid, small and reviewable.

    \b
    Example:
      memgit status    # what memory this repository has, and how it is doing
      memgit init      # check, repair, flush and decay it on every commit
    """
    if folder:
        os.chdir(folder)
    ctx.obj = Session(store, format_ or "text")


def main() -> int:
    colour = False if os.environ.get("NO_COLOR") else None
    try:
        return int(cli.main(prog_name="memgit", standalone_mode=False, color=colour) or 0)
    except click.ClickException as error:
        if {("--format", "json"), ("--format=json",)} & {*pairwise(sys.argv), *zip(sys.argv)}:
            from memgit.report.json import dumps

            click.echo(dumps({"error": error.format_message()}))
        error.show()
        return error.exit_code
    except click.Abort:
        click.echo("Stopped.", err=True)
        return 130
