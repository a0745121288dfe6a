"""The options that every pass takes, and running one from the command line."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from functools import wraps
from typing import TYPE_CHECKING, Any

import click

from memgit.cli.answers import prompt_for, read_answers, with_answers
from memgit.cli.session import Body, Session, progress_bar, with_session

if TYPE_CHECKING:
    from memgit.engine.pipeline import Landing
    from memgit.passes.questions import Answers


@dataclass(frozen=True)
class PassRun:
    session: Session
    landing: Landing
    answers: Answers

    def __call__(self, name: str, options: Mapping[str, Any] | None = None) -> int:
        from memgit.engine.jobs import Job
        from memgit.engine.pipeline import run_pass

        session = self.session
        ask = prompt_for if session.is_interactive and self.landing != "dry-run" else None
        job = Job(session.workspace, name, options or {})
        return session.show(run_pass(job, self.landing, self.answers, ask, progress_bar))


def as_pass(body: Body) -> Body:
    """Add the options of a pass, and pass a `PassRun` first."""

    @with_session()
    @click.option("--dry-run", is_flag=True, help="Print the diff and write nothing.")
    @click.option("--commit", is_flag=True, help="Commit the change alone instead of staging it.")
    @click.option("--propose", is_flag=True, help="Keep the change as a proposal.")
    @with_answers
    @wraps(body)
    def command(session: Session, **options: Any) -> int | None:
        landings: tuple[Landing, ...] = ("dry-run", "commit", "propose")
        chosen = [landing for landing in landings if options.pop(landing.replace("-", "_"))]
        if len(chosen) > 1:
            raise click.UsageError("Give only one of --dry-run, --commit and --propose.")
        answers = read_answers(options.pop("answer"), options.pop("answers"), options.pop("yes"))
        return body(PassRun(session, chosen[0] if chosen else "stage", answers), **options)

    return command
