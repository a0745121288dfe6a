"""The options that every pass takes."""

from __future__ import annotations

from functools import wraps
from typing import Any

import click

from memgit.cli.answers import read_answers, with_answers
from memgit.cli.session import Body, Session, with_session


def as_change(body: Body) -> Body:
    """Add the ways to land a change, and pass the session and `LandingOptions` first."""

    @with_session()
    @click.option("--dry-run", is_flag=True, help="Print the diff and write nothing.")
    @click.option("--commit", is_flag=True, help="Commit the change alone instead of staging it.")
    @click.option("--propose", is_flag=True, help="Keep the change as a proposal.")
    @wraps(body)
    def command(session: Session, **options: Any) -> int | None:
        landing = {name: options.pop(name) for name in ("dry_run", "commit", "propose")}
        if sum(landing.values()) > 1:
            raise click.UsageError("Give only one of --dry-run, --commit and --propose.")
        return body(session, landing, **options)

    return command


def as_pass(body: Body) -> Body:
    """Add the options of a pass, and pass the session and their values, as `PassOptions`, first."""

    @as_change
    @with_answers
    @wraps(body)
    def command(session: Session, landing: dict[str, bool], **options: Any) -> int | None:
        answers = read_answers(options.pop("answer"), options.pop("answers"), options.pop("yes"))
        ask = None if landing["dry_run"] else session.asker
        return body(session, {**landing, **answers, "ask": ask}, **options)

    return command
