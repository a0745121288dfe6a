"""`memgit recall`."""

from __future__ import annotations

import click

from memgit.api.memory import USUAL_RECALL_LIMIT
from memgit.cli.session import Session, with_session


@click.command("recall")
@click.argument("query", nargs=-1)
@click.option(
    "--path", metavar="FILE", help="Give only entries that cite FILE, or a folder that holds it."
)
@click.option(
    "--limit",
    type=click.IntRange(min=1),
    metavar="N",
    help=f"Give at most N entries. Default: {USUAL_RECALL_LIMIT}, or as many as fit --budget.",
)
@click.option(
    "--budget", type=click.IntRange(min=1), metavar="TOKENS", help="Give only what fits in TOKENS."
)
@click.option(
    "--all", "everything", is_flag=True, help="Include deprecated, archived and old entries."
)
@with_session()
def command(
    session: Session,
    query: tuple[str, ...],
    path: str | None,
    limit: int | None,
    budget: int | None,
    everything: bool,
) -> int:
    """Find the entries that bear on QUERY, best first.

    Ranks by keywords, the heading or topic that holds an entry, links and recency.

    \b
    Example:
      memgit recall why do deploys fail
      memgit recall --path src/net/pool.py
      memgit recall "rate limit" --budget 500 --format json
    """
    from memgit.report.json import dumps
    from memgit.report.recall import as_json
    from memgit.report.safe import safe

    asked = " ".join(query)
    if not (asked.strip() or path):
        raise click.UsageError("QUERY is empty. Give a few words to look for, or --path FILE.")
    found = session.memory.recall(
        asked, path=path, limit=limit, budget=budget, everything=everything
    )
    if session.format == "json":
        click.echo(dumps(as_json(found)))
        return 0
    for result in found.results:
        click.echo(safe(str(result)))
    # Stdout holds the results alone, so that it can be pasted into a prompt.
    for note in found.notes:
        click.echo(safe(note), err=True)
    return 0
