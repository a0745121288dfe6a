"""What every command shares: `--store`, `--format`, the memory, and printing an outcome."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import wraps
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

from memgit.api import Memory
from memgit.errors import MemgitError

if TYPE_CHECKING:
    from memgit.api.types import Asker, Outcome

FORMATS = ("text", "json", "github", "sarif", "markdown")
T = TypeVar("T")
_WORTH_A_BAR = 200
Body = Callable[..., int | None]


@dataclass
class Session:
    store: Path | None
    format: str

    @property
    def memory(self) -> Memory:
        return Memory(store=self.store, parallel=True, progress=progress_bar)

    @property
    def is_interactive(self) -> bool:
        return self.format == "text" and sys.stdin.isatty() and sys.stdout.isatty()

    @property
    def asker(self) -> Asker | None:
        from memgit.cli.answers import prompt_for

        return prompt_for if self.is_interactive else None

    def show(self, outcome: Outcome, as_text: Callable[[Outcome], str] | None = None) -> int:
        """Print an outcome in the chosen format, and give its exit code."""
        render = as_text if self.format == "text" else None
        click.echo((render or import_module(f"memgit.report.{self.format}").render)(outcome))
        return outcome.exit_code

    def echo(
        self, result: T, as_text: Callable[[T], str], as_json: Callable[[T], Mapping[str, Any]]
    ) -> None:
        """Print a result that has JSON of its own."""
        from memgit.report.json import dumps

        click.echo(dumps(as_json(result)) if self.format == "json" else as_text(result))


def with_session(formats: Sequence[str] = ("text", "json")) -> Callable[[Body], Body]:
    """Add `--store` and `--format`, and pass the session first. The body returns the exit code."""

    def decorate(body: Body) -> Body:
        @click.option("--store", type=click.Path(path_type=Path), help="Work on this store alone.")
        @click.option("--format", "format_", type=click.Choice(formats), help="Default: text.")
        @wraps(body)
        def command(store: Path | None, format_: str | None, **options: Any) -> int:
            outer = click.get_current_context().find_object(Session) or Session(None, "text")
            session = Session(store or outer.store, format_ or outer.format)
            if session.format not in formats:
                raise click.UsageError(f"--format is one of {', '.join(formats)} here.")
            try:
                return body(session, **options) or 0
            except MemgitError as error:
                if session.format == "json":
                    from memgit.report.json import dumps

                    click.echo(dumps({"error": str(error)}))
                raise

        return command

    return decorate


def progress_bar(items: Sequence[T], label: str) -> Iterator[T]:
    hidden = len(items) < _WORTH_A_BAR or not sys.stderr.isatty()
    steps = max(1, len(items) // 100)
    with click.progressbar(
        items, label=label, file=sys.stderr, hidden=hidden, update_min_steps=steps
    ) as bar:
        yield from bar
