"""A statement cut back to the clauses that decide, bind or ask, for when room is short.

What is left is one unbroken stretch of the note's words. A condition is never cut off.
"""

from dataclasses import replace

from memgit.judge.lexicon import cuts
from memgit.judge.lexicon.context import HEDGE
from memgit.judge.statements.reading import CLEAR, LIKELY, Statement, cued, plain
from memgit.judge.statements.voice import is_narrated
from memgit.text.sentences import is_balanced
from memgit.text.specifics import specifics
from memgit.text.words import terms

_LONGEST = 1000  # Each cut is judged afresh, so the work grows with the square of the length.


def _strength(words: str, *kinds: str) -> int:
    strengths = cued(words)[0]
    return max(strengths.get(kind, 0) for kind in kinds)


def _stands_alone(text: str, statement: Statement) -> bool:
    if not is_balanced(text):
        return False
    words, whole = plain(text), plain(statement.text)
    kinds = {statement.kind, "constraint"} if statement.binding else {statement.kind}
    return len(terms(text)) >= 3 and all(
        _strength(words, kind) >= _strength(whole, kind) for kind in kinds
    )


def _without_tail(statement: Statement) -> str:
    """Reasons, stories and personal remarks go. A clause that says what else holds stays."""
    text = statement.text
    for cut in cuts.TAIL().finditer(text):
        head, tail = text[: cut.start()], plain(text[cut.end() :])
        is_reason = cut["reason"] and not (statement.binding and specifics(text[cut.end() :]))
        if not (is_reason or is_narrated(tail) or cuts.PERSONAL().search(tail)):
            continue
        if statement.is_recorded_decision and not cut["reason"]:
            continue  # Its deciding part may be told in the past.
        if "which" in cut[0] and ", " in tail:
            continue  # The sentence goes on after the aside.
        least = CLEAR if is_reason or (statement.binding and is_narrated(tail)) else LIKELY
        matters = _strength(tail, "constraint", "decision", "question") >= least
        if not (matters or cuts.PROVISO().search(tail)) and _stands_alone(head, statement):
            return head
    return text


def _without_lead(statement: Statement) -> str:
    """The story before the point goes. A topic or a scope ("On Android: …") stays."""
    text = statement.text
    for cut in reversed(list(cuts.LEAD().finditer(text))):
        lead, rest = plain(text[: cut.start()]), text[cut.end() :]
        is_story = len(lead.split()) > 3 and (is_narrated(lead) or cuts.VERB().search(lead))
        if not is_story or cuts.SCOPE().search(lead) or HEDGE().search(lead):
            continue
        if _strength(lead, "constraint", "decision", "question") == CLEAR:
            continue
        is_cued = _strength(plain(rest), statement.kind) >= (CLEAR if cut["reason"] else LIKELY)
        names_its_subject = len(terms(rest)) > 4 and not cuts.POINTS_BACK().search(plain(rest))
        if is_cued and names_its_subject and _stands_alone(rest, statement):
            return rest
    return text


def shortened(statement: Statement) -> Statement:
    """The statement without the story that leads up to it and the remarks that follow it."""
    if len(statement.text) > _LONGEST:
        return statement
    statement = replace(statement, text=_without_tail(statement))
    return statement if statement.marked else replace(statement, text=_without_lead(statement))
