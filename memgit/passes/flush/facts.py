"""What kind of fact a statement is, and which facts an entry holds."""

import re

from memgit.judge.lexicon import log_lines
from memgit.text.labels import split_label
from memgit.text.patterns import lazy
from memgit.text.sentences import clauses

_FIGURE = lazy(r"[$~]?\d\S* [^\W\d]")


def is_generic_key(key: str) -> bool:
    """Whether `key: value` says nothing without the heading above it."""
    return key in log_lines.GENERIC_KEYS


def corrects_assumption(text: str) -> bool:
    return bool(log_lines.CORRECTION().search(text[:2000]))


def can_go_stale(text: str) -> bool:
    """Whether a statement holds a figure or a state of affairs, outside code."""
    return bool(log_lines.PERISHABLE().search(re.sub(r"`[^`]*`", "", text)))


def facts_in(text: str) -> list[str]:
    """The parts of an entry that can change apart: its clauses, and each figure of a list."""
    found: list[str] = []
    for clause in clauses(text):
        pieces = re.split(r", | [/·|] ", clause)
        is_list = all(
            (split_label(piece)[0] or _FIGURE().match(piece))
            and piece.count("(") == piece.count(")")
            for piece in pieces
        )
        found += pieces if is_list else [clause]
    return found
