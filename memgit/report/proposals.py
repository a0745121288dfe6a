"""Proposals for people to read."""

from collections.abc import Iterator

from memgit.engine.outcome import Outcome
from memgit.phrasing import counted
from memgit.report.lines import change_line, finding_lines
from memgit.report.safe import excerpt, safe
from memgit.report.text import diff_lines, paint, question_lines
from memgit.store.edits import Change


def render_list(outcome: Outcome) -> str:
    lines = [
        f"{paint(excerpt(p.id), 'yellow')}  "
        + excerpt(f"{p.kind} {p.created} {p.title}", 140)
        + (f" ({counted(p.open_questions, 'question')})" if p.open_questions else "")
        for p in outcome.proposals
    ]
    return "\n".join([*(lines or ["No proposal is pending."]), *map(safe, outcome.notes)])


def render_proposal(outcome: Outcome) -> str:
    """A recap as its path and whole text; any other pass as its diff."""
    proposals = outcome.proposals
    lines = [paint(excerpt(f"Proposal {p.id}: {p.title}", 140), "yellow") for p in proposals]
    if all(proposal.kind == "recap" for proposal in proposals):
        for change in outcome.changes:
            if _is_the_recap(change):
                lines += [
                    "",
                    paint(excerpt(change.path, 500), "cyan"),
                    "",
                    safe(change.after).rstrip(),
                ]
            else:
                lines.append(change_line(change, paint))
    elif outcome.diff:
        lines += diff_lines(outcome.diff)
    lines += (line for finding in outcome.findings for line in finding_lines(finding, paint))
    lines += _questions(outcome)
    if lines:
        lines.append("")
    lines += map(safe, outcome.notes)
    for name in (excerpt(proposal.id) for proposal in proposals):
        lines.append(f"Nothing is written until `memgit proposal accept {name}` (or edit, reject).")
    return "\n".join(lines)


def render_accepted(outcome: Outcome) -> str:
    lines = [
        f"{paint(f'{change.action:<10}', 'green')} {excerpt(change.path, 500)}: the recap"
        if _is_the_recap(change)
        else change_line(change, paint)
        for change in outcome.changes
    ]
    lines += (line for finding in outcome.findings for line in finding_lines(finding, paint))
    lines += map(safe, outcome.notes)
    if count := sum(not question.optional for question in outcome.questions):
        lines.append(
            f"\nThe proposal is accepted. That leaves {counted(count, 'question')}, which you may "
            "answer or ignore. Nothing more is written unless you answer."
        )
    return "\n".join([*lines, *_questions(outcome, is_accepted=True)])


def _is_the_recap(change: Change) -> bool:
    return change.reason.endswith(" the recap") and not change.reason.startswith("promoted")


def _questions(outcome: Outcome, *, is_accepted: bool = False) -> Iterator[str]:
    yield from list(question_lines(outcome.questions))[:-1]
    kinds = {question.kind for question in outcome.questions if not question.optional}
    if "threads" in kinds:
        yield "\nChoose a thread with `memgit recap --answer ID=OPTION`."
    for proposal in outcome.proposals if kinds - {"threads"} else ():
        if proposal.kind == "recap" or not is_accepted:
            command = f"memgit proposal accept {excerpt(proposal.id)} --answer ID=OPTION"
            yield f"\nAnswer with `{command}`."
        else:
            yield f"\nAnswer with `memgit {excerpt(proposal.kind)} --answer ID=OPTION`."
