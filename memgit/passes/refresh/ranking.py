"""Which statements come first when a summary has no room for all."""

from memgit.judge import CLEAR, LIKELY, POSSIBLE, Statement
from memgit.text.words import estimate_tokens

# What a note says in so many words, in the order in which it gets room.
_STATED = ("constraint", "decision", "question", "priority", "risk", "outcome")
# Guesses share one scale: their evidence, plus these points.
_GUESSED = {
    ("constraint", LIKELY): 4,
    ("decision", LIKELY): 3,
    ("question", LIKELY): 2,
    ("decision", POSSIBLE): 2,
    ("constraint", POSSIBLE): 1,
}
# A longer sentence takes the room of two, and a much shorter one is a fragment.
_USUAL, _TOKENS_TO_A_POINT = 12, 5
_FIRM = 6


def is_probable_rule(statement: Statement) -> bool:
    """Whether it is so like a constraint that someone should be asked before it is left out."""
    is_likely = statement.kind == "constraint" and statement.strength >= LIKELY
    return is_likely and (statement.strength == CLEAR or statement.evidence >= _FIRM)


def claim(statement: Statement) -> tuple[int, int, float] | None:
    """Greater for a better claim to room. What is clearly marked comes before any guess."""
    kind, strength = statement.kind, statement.strength
    worth = statement.evidence - abs(estimate_tokens(statement.text) - _USUAL) / _TOKENS_TO_A_POINT
    # "Risk" and "confirmed" turn up in any story, so those kinds need a heading or a label.
    if strength == CLEAR and kind in (_STATED if statement.marked else _STATED[:4]):
        # What an earlier summary holds has no other place in live memory.
        return 3, -2 * _STATED.index(kind) + bool(statement.passage.kind), worth
    if (kind, strength) in _GUESSED:
        return 2, is_probable_rule(statement), worth + _GUESSED[kind, strength]
    if strength == CLEAR:
        return 2, False, min(worth, 0) + 2
    return (1, 0, worth) if strength == LIKELY else None
