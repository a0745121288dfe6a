"""How much of a statement another text says, and which part of it is in dispute."""

import itertools
import re
from collections.abc import Iterable
from itertools import product

from memgit.judge import thresholds
from memgit.judge.topics.agreement import denied_terms, disagree, lacks
from memgit.judge.topics.gist import Gist, gist_of, is_telling, matches
from memgit.text.sentences import clauses, sentences
from memgit.text.words import is_unspaced

_SURVIVES = 0.65
_CLAUSES = 8


def _share_kept(text: str, statement: str) -> float:
    own = gist_of(statement)
    if not own.total:
        return float(statement.strip() in text)
    return sum(own.weights[mine] for mine, _, _ in matches(own, gist_of(text))) / own.total


def _same_sign(text: str, statement: str) -> bool:
    """Whether the two say no to the same things, of those that both mention."""
    shared = matches(gist_of(statement), gist_of(text))
    ours = any(mine in denied_terms(statement) for mine, _, _ in shared)
    return ours == any(theirs in denied_terms(text) for _, theirs, _ in shared)


def _opens(text: Gist, statement: Gist) -> bool:
    terms = list(statement.weights)
    return len(terms) > 1 and list(text.weights)[: len(terms)] == terms


def extends(text: str, statement: str) -> bool:
    """Whether `text` is the statement and more, so that it can stand in the statement's place."""
    return _opens(gist_of(text), gist_of(statement)) and covers(text, statement)


def covers(text: str, statement: str) -> bool:
    """Whether `text` says all that `statement` does, so that the statement need not be kept."""
    if text == statement:
        return True
    own, other = gist_of(statement), gist_of(text)
    # A few words turn up in a much longer text by chance, saying something else.
    is_dwarfed = (
        own.total
        < (thresholds.DWARFED if len(own.weights) > 2 else thresholds.DWARFED_IF_TERSE)
        * other.total
    )
    shared = matches(own, other)
    says_more = any(map(is_telling, other.weights.keys() - {theirs for _, theirs, _ in shared}))
    if is_dwarfed and (says_more or len(shared) < 2) and not _opens(other, own):
        return False
    left_out = own.weights.keys() - {mine for mine, _, _ in shared}
    return (
        not any(map(is_telling, left_out))
        and sum(mine != theirs for mine, theirs, _ in shared) <= len(shared) / 3
        and _share_kept(text, statement) >= thresholds.COVERED
        and not lacks(text, statement)
        and _same_sign(text, statement)
        and not disagree(text, statement)
    )


def lost(wording: str, statements: Iterable[str]) -> list[str]:
    """The statements whose facts a rewording drops or turns round. It may use other words."""
    written = sentences(wording)
    passages = [*written, *(f"{a} {b}" for a, b in itertools.pairwise(written))]

    flat = re.sub(r" ?\n\s*", "\n", re.sub(r"[ \t]+", " ", f"\n{wording}\n"))
    unwrapped = flat.replace("\n", " ")

    def is_verbatim(text: str) -> bool:
        """Word for word, and not as the tail of a sentence that might deny it."""
        text = " ".join(text.split())
        at = unwrapped.find(text)
        if at < 0 or (text[-1].isalnum() and unwrapped[at + len(text)].isalnum()):
            return False
        return not flat[:at].rstrip(" ")[-1].isalnum()

    def survives(clause: str) -> bool:
        if is_verbatim(clause) or not gist_of(clause).total:
            return True
        return not lacks(wording, clause) and any(
            _share_kept(passage, clause) >= _SURVIVES
            and _same_sign(passage, clause)
            and not any(disagree(part, clause) for part in sentences(passage))
            for passage in passages
        )

    return [s for s in statements if not is_verbatim(s) and not all(map(survives, clauses(s)))]


def disputed_clauses(a: str, b: str) -> tuple[str, str] | None:
    """The clause of each statement in which they disagree, if they do."""
    for ours, theirs in product(clauses(a)[:_CLAUSES], clauses(b)[:_CLAUSES]):
        if disagree(ours, theirs) and not covers(a, theirs) and not covers(b, ours):
            return ours, theirs
    return (a, b) if disagree(a, b) else None


def adds_to(text: str, statement: str) -> bool:
    """Whether a statement on the topic of `text` brings a value or a thought of its own."""
    own = gist_of(statement)
    known = {mine for mine, _, _ in matches(own, gist_of(text))}
    new = sum(map(is_telling, own.weights.keys() - known))
    # A word of an unspaced script gives several terms.
    enough = (
        thresholds.NEW_SIGN_PAIRS * len(own.weights)
        if is_unspaced(statement)
        else thresholds.NEW_TERMS
    )
    return bool(lacks(text, statement)) or new >= enough
