"""The few lines that the commit hook prints."""

from __future__ import annotations

from collections.abc import Iterator

from memgit.hooks.pre_commit import GateResult
from memgit.report.lines import change_line, finding_lines, older_line, tally
from memgit.report.safe import safe
from memgit.rules.folding import FOLD
from memgit.rules.rule import Finding

_MOST_CHANGES = 12
_MOST_WARNINGS = 5


def verdict_lines(verdict: GateResult) -> Iterator[str]:
    if verdict.blocking:
        yield f"memgit: blocked by {tally(verdict.blocking)}; nothing was changed."
        yield from (f"  {line}" for finding in verdict.blocking for line in finding_lines(finding))
        rules = ",".join(sorted({finding.rule for finding in verdict.blocking}))
        fix = (
            " (`memgit check --fix` mends those marked)"
            if any(f.fix for f in verdict.blocking)
            else ""
        )
        yield f"Mend this{fix}, `git add` the files and commit again."
        if any(finding.rule == "secret" for finding in verdict.blocking):
            yield "`memgit check --fix --redact` replaces each sure secret with [redacted]."
        # An agent pastes what it is offered, and a pushed secret cannot be taken back.
        when = "Only if it is no real secret" if "secret" in rules else "If it is meant"
        yield f"{when}, let this one commit through: MEMGIT_ALLOW={rules} git commit …"
        if "secret" in rules:
            yield "To allow such a line for good, end it with <!-- memgit-ignore: secret -->."
        return
    if verdict.changes:
        yield "memgit: staged into this commit"
        # Where not all fit, what happened to facts matters more than the bookkeeping.
        fitting = sorted(verdict.changes, key=lambda change: change.derived)[:_MOST_CHANGES]
        yield from (f"  {change_line(change)}" for change in fitting)
        if (more := len(verdict.changes) - _MOST_CHANGES) > 0:
            yield f"  and {more} more; see `git show`."
    passing = _most_telling_first(verdict.passing)
    for finding in passing[:_MOST_WARNINGS]:
        first, *details = finding_lines(finding)
        yield f"memgit: {first}"
        yield from (line for line in details[-1:] if line.lstrip().startswith(FOLD))
    if len(passing) > _MOST_WARNINGS:
        # A plain `check` leaves out what is told only with the change that causes it.
        command = f"memgit check --since {verdict.base}" if verdict.base else "memgit check"
        yield f"memgit: and {tally(passing[_MOST_WARNINGS:])} more; `{command}` lists them."
    if any(finding.fix for finding in passing):
        yield "memgit: `memgit check --fix` mends what is fixable."
    yield from (f"memgit: {safe(note)}" for note in verdict.notes)
    if verdict.older:
        yield f"memgit: {older_line(verdict.older)}"


def _most_telling_first(findings: list[Finding]) -> list[Finding]:
    """Errors lead. Where not all fit, each file that went is named before any is named again."""
    first = {finding.about: finding for finding in reversed(findings)}
    crowded = len(findings) > _MOST_WARNINGS

    def rank(finding: Finding) -> tuple[bool, bool]:
        is_repeat = crowded and bool(finding.about) and first[finding.about] is not finding
        return finding.severity != "error", is_repeat

    return sorted(findings, key=rank)
