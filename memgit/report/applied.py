"""What became of a writer's edits, or of a text to remember."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from memgit.engine.outcome import Outcome
from memgit.passes.apply.job.answers import Applied, Remembered
from memgit.planning.briefing.page import Brief
from memgit.report import text
from memgit.report.json import outcome_json
from memgit.report.safe import safe


def render_applied(applied: Applied, rest: Callable[[Outcome], str] | None = None) -> str:
    label = text.paint("refused", "red")
    lines = [f"{label} edit {edit}: {safe(reason)}" for edit, reason in applied.refused]
    return "\n".join([*lines, (rest or text.render)(applied)])


def applied_json(applied: Applied) -> dict[str, Any]:
    return outcome_json(applied) | {"refused": [each._asdict() for each in applied.refused]}


def brief_json(brief: Brief) -> dict[str, Any]:
    contract = {"task": brief.task, "prompt": brief.prompt, "schema": brief.schema}
    return contract | {"seen": brief.seen, "empty": brief.is_empty, "notes": brief.notes}


def remembered_json(remembered: Remembered) -> dict[str, Any]:
    return outcome_json(remembered) | {
        "recorded": [each._asdict() for each in remembered.recorded],
        "contradicts": [each._asdict() for each in remembered.contradicts],
    }
