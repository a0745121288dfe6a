"""What `Memory` does with a `writer`."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any

from memgit.api.options import WriterOptions, answers_in, landing_in, require_positive
from memgit.briefing.asking import run_with_writer, take_in, writer_named
from memgit.briefing.briefs import Request
from memgit.engine.outcome import Outcome
from memgit.engine.proposals import Shelf
from memgit.engine.workspace import Workspace
from memgit.errors import MemgitError
from memgit.passes.apply.job.answers import Applied
from memgit.passes.recap.job.inputs import notes_from, transcript_from
from memgit.writers import DEFAULT_TIMEOUT, Writer

_OPTIONS = {
    "flush": ("topic", "days"),
    "promote": ("run_now",),
    "recap": ("title", "revisions", "notes", "transcript"),
    "summarize": ("category", "sessions_only"),
}


def request_for(task: str, budget: int | None, options: Mapping[str, Any]) -> Request:
    given = {key: value for key, value in options.items() if value is not None}
    require_positive(budget=budget, days=given.get("days"))
    if foreign := given.keys() - _OPTIONS.get(task, ()):
        raise MemgitError(f"the {task} brief takes no {min(foreign)}. Leave it out.")
    if not isinstance(given.get("notes", ""), str):
        given["notes"] = notes_from(given["notes"])
    if "transcript" in given:
        given["transcript"] = transcript_from(given["transcript"])
    return Request(task, budget, **given)


def written(workspace: Workspace, request: Request, how: WriterOptions) -> Applied:
    """The project's config names the writer, wherever its store is."""
    if answers_in(how, WriterOptions).given:
        raise MemgitError("a writer is asked no questions. Give either answers or a writer.")
    project, landing = Shelf(workspace).project, landing_in(how, WriterOptions)
    command = writer_named(project, how.get("writer"))
    writer = Writer(command, how.get("timeout") or DEFAULT_TIMEOUT, project.cwd)
    return run_with_writer(workspace, request, writer, landing, how.get("waiting"))


def followed_by(applied: Applied, rest: Callable[[], Outcome], how: WriterOptions) -> Applied:
    """The rest of a refresh starts from the writer's summary, so that must be in the store."""
    if applied.refused or (applied.changes and (how.get("dry_run") or how.get("propose"))):
        applied.notes.append("The rest of the refresh waits until the summary is in the store.")
    else:
        take_in(applied, rest())
    return applied
