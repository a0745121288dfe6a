"""An outcome for people to read."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from memgit.phrasing import counted
from memgit.planning.questions import Question
from memgit.report.lines import change_line, finding_lines, older_line, tally
from memgit.report.safe import excerpt, safe

if TYPE_CHECKING:
    from memgit.engine.outcome import Outcome

_STYLES = {
    "bold": 1,
    "dim": 2,
    "red": 31,
    "green": 32,
    "yellow": 33,
    "blue": 34,
    "magenta": 35,
    "cyan": 36,
}
_MOST_CHANGES = 60
_DIFF_COLOURS = {"+": "green", "-": "red", "@": "cyan"}


def paint(text: str, style: str) -> str:
    return f"\x1b[{_STYLES[style]}m{text}\x1b[0m"


def unpainted(text: str) -> str:
    return re.sub(r"\x1b\[\d+m", "", text)


def render(outcome: Outcome) -> str:
    """The report of a pass."""
    notes = map(safe, dict.fromkeys(outcome.notes))
    lines = [*_body(outcome), *question_lines(outcome.questions), *notes]
    return "\n".join(lines) or "Nothing to do."


def render_check(outcome: Outcome) -> str:
    findings = outcome.findings
    files = counted(sum(len(store.parts) for store in outcome.stores), "file")
    stores = ", ".join(f"{store.layout.title} at {store.root or '.'}" for store in outcome.stores)
    found = tally(findings) or ("no new findings" if outcome.older else "no findings")
    checked = [f"{files} ({stores})"] if stores else []
    if outcome.instructions:
        checked.append(counted(len(outcome.instructions), "instruction file"))
    summary = [safe(f"Checked {' and '.join(checked)}: {found}.")]
    if outcome.changes:
        summary.append(f"Made {counted(len(outcome.changes), 'repair')}; nothing was staged.")
    if fixable := sum(finding.stands_for for finding in findings if finding.fix):
        summary.append(f"`memgit check --fix` mends {fixable:,}.")
    if findings:
        summary.append(f"`memgit rule {findings[0].rule}` explains a rule.")
    older = [older_line(outcome.older)] if outcome.older else []
    return "\n".join([*_body(outcome), *map(safe, outcome.notes), " ".join(summary), *older])


def _body(outcome: Outcome) -> Iterator[str]:
    if outcome.diff:
        yield from diff_lines(outcome.diff)
    else:
        lines = Counter(change_line(change, paint) for change in outcome.changes[:_MOST_CHANGES])
        yield from (line + f" ({count} times)" * (count > 1) for line, count in lines.items())
        if (more := len(outcome.changes) - _MOST_CHANGES) > 0:
            yield f"and {more:,} more; `--format json` lists them all."
    for finding in outcome.findings:
        yield from finding_lines(finding, paint)


def diff_lines(diff: str) -> Iterator[str]:
    for line in safe(diff).removesuffix("\n").split("\n"):
        colour = _DIFF_COLOURS.get(line[:1])
        yield paint(line, colour) if colour else line


def question_lines(questions: Sequence[Question]) -> Iterator[str]:
    questions = [question for question in questions if not question.optional]
    for number, question in enumerate(questions, 1):
        name = paint(question.id, "yellow")
        yield f"\n[{number}/{len(questions)}] {name}: {excerpt(question.text, 600)}"
        yield from (f"    {excerpt(label)}: {excerpt(text, 400)}" for label, text in question.sides)
        options = (
            f"{o} (recommended)" if o == question.recommended else o for o in question.options
        )
        yield f"    options: {safe(', '.join(options))}"
    if questions:
        ways = "or with --answer ID=OPTION"
        if any(question.recommended for question in questions):
            ways = "with --answer ID=OPTION, or with --yes for the recommended options"
        yield f"\n{counted(len(questions), 'question')} open. Run again on a terminal, {ways}."
