"""`memgit rule`."""

from __future__ import annotations

import click

from memgit.api import Memory
from memgit.cli.session import Session, with_session


def _names(ctx: click.Context, parameter: click.Parameter, typed: str) -> list[str]:
    return [rule.name for rule in Memory.rules() if rule.name.startswith(typed)]


@click.command("rule")
@click.argument("name", required=False, shell_complete=_names)
@click.option("--details", is_flag=True, help="Also list the rule's limits and exceptions.")
@with_session()
def command(session: Session, name: str | None, details: bool) -> None:
    """List the rules, or explain one.

    \b
    Example:
      memgit rule index-orphan
    """
    from memgit.report import rules as pages
    from memgit.report.json import dumps

    chosen = Memory.rules(name)
    if session.format == "json":
        click.echo(dumps({"rules": list(map(pages.rule_json, chosen))}))
    else:
        click.echo(pages.page(chosen[0], in_full=details) if name else pages.listing(chosen))
