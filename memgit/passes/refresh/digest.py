"""Choose the sentences that stand for a category's notes, within a fifth of their size.

Every clear constraint and headed decision is kept. The room that is left goes first to what a
heading or a cue marks, and then to guesses, likeliest first. A shortened sentence loses the story
around its point, but no condition.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from memgit.judge import CLEAR, LIKELY, POSSIBLE, Passage, Statement, shortened
from memgit.passes.refresh import summary
from memgit.passes.refresh.details import standing_with_details, with_details
from memgit.passes.refresh.ranking import claim
from memgit.passes.refresh.summary import Header
from memgit.text.words import estimate_tokens


class Digest(NamedTuple):
    text: str
    """The summary file. It holds all that is required, even if that makes it too long."""
    fits: bool
    kept: list[Statement]
    left_out: list[Statement]
    """Clear and likely statements that found no room."""

    @property
    def required(self) -> list[Statement]:
        return list(filter(is_required, self.kept))


def is_required(statement: Statement) -> bool:
    return statement.binding or statement.is_recorded_decision


def clear_decisions(statements: Iterable[Statement]) -> int:
    return sum(one.kind == "decision" and one.strength == CLEAR for one in statements)


def _filed(statement: Statement) -> str:
    return "noted" if statement.strength == POSSIBLE else statement.kind


def _text(statement: Statement) -> str:
    return with_details(statement.scoped, statement)


def _written(header: Header, statements: Iterable[Statement]) -> str:
    bullets = ((_filed(statement), _text(statement)) for statement in statements)
    return header.over(summary.body(bullets, always=summary.STANDARD_KINDS))


def _chosen(header: Header, statements: Sequence[Statement]) -> Digest:
    taken = {place for place, statement in enumerate(statements) if is_required(statement)}
    used: float = estimate_tokens(_written(header, (statements[place] for place in taken)))
    headings = {*summary.STANDARD_KINDS, *(_filed(statements[place]) for place in taken)}
    # Of two equal claims, the later one is the more likely to hold.
    claims = sorted(
        (rank, place)
        for place, one in enumerate(statements)
        if place not in taken and (rank := claim(one))
    )
    for _, place in reversed(claims):
        statement = statements[place]
        kind = _filed(statement)
        heading = "" if kind in headings else f"\n## {summary.HEADINGS[kind]}\n"
        # In quarters of a token: rounding each bullet up would waste the room of a whole one.
        cost = estimate_tokens(4 * (heading + summary.bullet(_text(statement)))) / 4
        # The header's own figures grow by a token or two.
        if used + cost + 2 <= header.allowance:
            used += cost
            taken.add(place)
            headings.add(kind)
    kept = [statements[place] for place in sorted(taken)]
    left_out = [
        statement
        for place, statement in enumerate(statements)
        if place not in taken and statement.strength >= LIKELY
    ]
    text = _written(header, kept)
    return Digest(text, estimate_tokens(text) <= header.allowance, kept, left_out)


def digest(header: Header, passages: Iterable[Passage]) -> Digest:
    """Whole sentences where they fit, else their deciding clauses. Passages come oldest first."""
    statements = standing_with_details(passages)
    whole = _chosen(header, statements)
    if whole.fits and all(one.kind not in summary.STANDARD_KINDS for one in whole.left_out):
        return whole
    return _chosen(header, [one if one.passage.kind else shortened(one) for one in statements])
