"""Findings and changes as lines of text. The hooks use these without loading click."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator, Sequence

from memgit.phrasing import clipped, counted
from memgit.report.safe import excerpt, safe
from memgit.rules.folding import folded
from memgit.rules.rule import Finding
from memgit.store.edits import Change

Paint = Callable[[str, str], str]
"""Gives text a colour."""
_SIDE_WIDTH = 70
_LEAD_WIDTH = 25
_COLOURS = {"added": "green", "removed": "red", "error": "red", "warning": "yellow"}


def unpainted(text: str, colour: str) -> str:
    return text


def finding_lines(finding: Finding, paint: Paint = unpainted) -> Iterator[str]:
    place = f"{finding.path}:{finding.line}" + (f":{finding.column}" if finding.column else "")
    severity = finding.severity or "error"
    first, *details = safe(finding.message).split("\n")
    fixable = paint(" [fixable]", "cyan") if finding.fix else ""
    label = paint(f"{severity} {finding.rule}", _COLOURS[severity])
    yield f"{excerpt(place, 500)}: {label}: {first}{fixable}"
    yield from (f"    {detail}" for detail in details)


def change_line(change: Change, paint: Paint = unpainted) -> str:
    if change.derived or not (change.before or change.after):
        what = excerpt(change.reason, 200)
    elif change.action == "updated" and change.before and change.after:
        what = " → ".join(_where_they_differ(change.before, change.after))
    else:
        what = excerpt(change.after or change.before)
    action = paint(f"{change.action:<10}", _COLOURS.get(change.action, "cyan"))
    return f"{action} {excerpt(change.path, 500)}: {what}"


def _where_they_differ(before: str, after: str) -> list[str]:
    """An excerpt of each. A long opening that they share is left out."""
    sides = [" ".join(safe(text).split()) for text in (before, after)]
    shared = os.path.commonprefix(sides)  # noqa: RUF071
    if len(shared) > 2 * _LEAD_WIDTH and max(map(len, sides)) > _SIDE_WIDTH:
        start = len(shared) - _LEAD_WIDTH
        start = shared.find(" ", start) + 1 or start
        sides = [f"…{side[start:]}" for side in sides]
    return [clipped(side, _SIDE_WIDTH) for side in sides]


def tally(findings: Sequence[Finding], age: str = "") -> str:
    """Such as `2 errors and 1 warning`."""
    errors = sum(finding.severity == "error" for finding in findings)
    counts = ((errors, "error"), (len(findings) - errors, "warning"))
    return " and ".join(counted(number, f"{age}{noun}") for number, noun in counts if number)


def older_line(older: Sequence[Finding]) -> str:
    """Warnings get no count: `check` reads history too, and so hides or groups some of them."""
    errors = folded(finding for finding in older if finding.severity == "error")
    kinds = [counted(len(errors), "older error")] if errors else []
    if any(finding.severity != "error" for finding in older):
        kinds.append("some warnings" if errors else "older warnings")
    rules = sorted({finding.rule for finding in older})
    names = ", ".join(rules[:3]) + (", …" if len(rules) > 3 else "")
    return f"{' and '.join(kinds).capitalize()} ({names}) left as before; see `memgit check`."
