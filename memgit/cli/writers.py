"""`--with WRITER`: its options, its progress, and printing what came of it."""

from __future__ import annotations

import sys
from collections.abc import Callable
from functools import partial, wraps
from typing import TYPE_CHECKING, Any, cast

import click

from memgit.cli.session import Body, Session

if TYPE_CHECKING:
    from memgit.api.types import Applied, Outcome

_BARE = "\0"  # No argument can hold it.
_QUIET_SECONDS = 30

budget_option = click.option(
    "--budget",
    type=click.IntRange(min=1),
    metavar="TOKENS",
    help="The size of a brief. Default: 30,000.",
)


def with_writer(body: Body) -> Body:
    """Add the options, and put their values into the `how` that follows the session."""

    @click.option(
        "--with",
        "writer",
        is_flag=False,
        flag_value=_BARE,
        metavar="[WRITER]",
        help="Have `claude`, `codex` or a command write it. Bare: `git config memgit.writer`.",
    )
    @click.option(
        "--timeout",
        type=click.FloatRange(min=0, min_open=True),
        metavar="SECONDS",
        help="How long a writer may take. Default: 600.",
    )
    @budget_option
    @wraps(body)
    def command(session: Session, how: dict[str, Any] | None = None, **options: Any) -> int | None:
        writer, limits = options.pop("writer"), {k: options.pop(k) for k in ("timeout", "budget")}
        if writer is None and any(limits.values()):
            raise click.UsageError("--timeout and --budget are for a writer. Add --with.")
        how = how or {}
        if writer is not None:
            how |= {"writer": writer == _BARE or writer, "waiting": _show_waiting, **limits}
        return body(session, how, **options)

    return command


def _show_waiting(what: str, seconds: float) -> None:
    """A terminal gets a counter, which the next output overwrites."""
    from memgit.report.safe import safe

    passed = int(seconds)
    if not passed:
        click.echo(f"memgit: {safe(what)}…", err=True)
    elif sys.stderr.isatty():
        click.echo(f"{passed} s\r", err=True, nl=False)
    elif passed % _QUIET_SECONDS == 0:
        click.echo(f"memgit: still waiting, after {passed} s", err=True)


def show_written(
    session: Session, outcome: Outcome, as_text: Callable[[Outcome], str] | None = None
) -> int:
    """Print the outcome of a pass that may have had a writer, and give its exit code."""
    if not hasattr(outcome, "refused"):  # Importing `Applied` would slow every plain pass.
        return session.show(outcome, as_text)
    from memgit.report.applied import applied_json, render_applied

    applied = cast("Applied", outcome)
    session.echo(applied, partial(render_applied, rest=as_text), applied_json)
    return applied.exit_code
