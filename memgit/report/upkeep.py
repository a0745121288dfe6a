"""What a round of upkeep did."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from memgit.briefing.upkept import Upkept
from memgit.phrasing import counted
from memgit.report.applied import applied_json, render_applied
from memgit.report.safe import safe


def render_upkeep(upkept: Upkept) -> str:
    """Empty if nothing was due. Questions are only counted, since upkeep takes no answers."""
    notes = list(upkept.notes)
    for name, count in upkept.open_questions.items():
        notes.append(f"{counted(count, 'question')} left open for `memgit {name}`.")
    if not (notes or upkept.changes or upkept.findings or upkept.refused):
        return ""
    return render_applied(replace(upkept, questions=[], notes=notes))


def failure_lines(upkept: Upkept) -> list[str]:
    return [safe(f"{name} failed: {error}") for name, error in upkept.failures]


def upkeep_json(upkept: Upkept) -> dict[str, Any]:
    failures = [{"pass": name, "error": str(error)} for name, error in upkept.failures]
    return applied_json(upkept) | {"passes": upkept.passes, "failures": failures}
