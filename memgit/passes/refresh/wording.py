"""Whether a drafted summary may land, and the checks on wording that an answer supplies."""

from __future__ import annotations

from collections.abc import Sequence

from memgit.errors import RefusedError
from memgit.judge import is_altered, is_kept
from memgit.passes.refresh.details import SUB_ITEM
from memgit.passes.refresh.digest import Digest, clear_decisions
from memgit.passes.refresh.passages import passages
from memgit.passes.refresh.ranking import is_probable_rule
from memgit.passes.refresh.summary import HEADINGS, MOST_PERCENT, Header
from memgit.planning.plan import Plan
from memgit.planning.questions import Question
from memgit.store.document import Document
from memgit.text.specifics import invented
from memgit.text.words import estimate_tokens, terms

_DECISIONS_WANTED = 0.9
_SHOWN = 10
_FEWEST_IN_A_RULE = 3  # terms


def settled_text(
    plan: Plan, header: Header, draft: Digest, sources: Sequence[str], *, show_draft: bool
) -> str | None:
    """The summary to write, or None where the notes stay."""
    kept, lost = clear_decisions(draft.kept), clear_decisions(draft.left_out)
    doubts = [one.text for one in draft.left_out if is_probable_rule(one)]
    complete = kept >= _DECISIONS_WANTED * (kept + lost) and not doubts
    room = f"{MOST_PERCENT}% of its ~{header.tokens} tokens"
    if not draft.fits:
        needed, count = estimate_tokens(draft.text), len(draft.required)
        what = "constraint" if all(one.binding for one in draft.required) else "rule and decision"
        least = f"A summary with every active {what} ({count})" if count else "An empty summary"
        text = f"{least} takes ~{needed} tokens, over {room}."
    elif kept < _DECISIONS_WANTED * (kept + lost):
        text = f"{lost} of its {kept + lost} decisions do not fit in {room}."
    elif doubts:
        text = f"Sentences that may be constraints ({len(doubts)}) do not fit in {room}."
    else:
        text = f"This summary fits in {room}."
    missed = [one for one in draft.left_out if one.kind in ("constraint", "decision")]
    question = Question(
        "summary",
        plan.store.path(header.category),
        f"{header.category}: {text} You may supply wording of your own.",
        ("summarize", "keep"),
        "keep" if not draft.fits else "summarize" if complete else None,
        sides=(("draft", draft.text), *(("left out", one.text) for one in missed[:_SHOWN])),
        takes_wording=("summarize",),
        optional=complete or not draft.fits,
    )
    # Once a sure summary has landed there is nothing left to ask, so only a preview offers it.
    is_open = show_draft or not (draft.fits and complete) or question.id in plan.answers.given
    answer = plan.ask(question) if is_open else None
    if answer and answer.option == "summarize" and answer.text:
        return _checked(plan, header, draft, answer.text, sources)
    if not draft.fits or (not answer and not complete):
        plan.notes.append(f"{header.category} stays as it is. {text}")
        return None
    if answer and answer.option == "keep":
        return None
    if draft.left_out:
        plan.notes.append(
            f"{header.category}: {len(draft.left_out)} further statements found no room in the "
            "summary. They are in the archive."
        )
    return draft.text


def _checked(
    plan: Plan, header: Header, draft: Digest, wording: str, sources: Sequence[str]
) -> str:
    """The answer's headings and bullets, under memgit's own title and counts."""
    wording = "\n" + wording.replace("\r\n", "\n").strip()
    if wording.startswith(("\n---", "\n# ")) and "\n## " in wording:
        wording = wording[wording.index("\n## ") :]
    text = header.over(f"{wording}\n")
    faults = []
    if (size := estimate_tokens(text)) > header.allowance:
        faults.append(f"it takes ~{size} tokens; {MOST_PERCENT}% is ~{header.allowance}")
    faults += omissions(plan, draft, wording)
    known = [*HEADINGS.values(), *(plan.store.snapshot[path].decode() for path in sources)]
    if unknown := invented(wording, known):
        faults.append(f"the notes do not hold {', '.join(unknown)}")
    if faults:
        listed = "".join(f"\n  - {fault}" for fault in faults)
        raise RefusedError(f"The wording for {header.category} was refused:{listed}")
    return text


def omissions(plan: Plan, draft: Digest, wording: str) -> list[str]:
    """The marked constraints that a wording drops or changes. A guessed one is only noted."""
    faults = []
    read = passages(Document("the answer", wording.encode()))
    bullets = [text for passage in read for text in passage.text.split(SUB_ITEM)]
    for one in draft.required:
        if is_kept(one.text, bullets):
            continue
        where = f"{one.passage.path}:{one.passage.line}: {one.text}"
        if one.marked and one.kind == "constraint":
            faults.append(f"it drops the constraint at {where}")
        elif one.binding and any(is_altered(one.text, bullet) for bullet in bullets):
            faults.append(f"it changes the constraint at {where}")
        elif one.is_recorded_decision or not any(_is_part_of(one.text, b) for b in bullets):
            # Only a guess says that this binds, or that no later note reversed it.
            what = "the decision" if one.is_recorded_decision else "what may be a constraint"
            plan.notes.append(f"warning: the summary leaves out {what}, at {where}")
    return faults


def _is_part_of(sentence: str, bullet: str) -> bool:
    """A writer keeps the rule of a long sentence, and drops the story round it."""
    return len(terms(bullet)) >= _FEWEST_IN_A_RULE and is_kept(bullet, [sentence])
