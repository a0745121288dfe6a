"""Common English words that are not also names. scripts/dictionary.py writes the list.

A writer's vocabulary is wider than `text.everyday`, which is all that the commit hook reads.
"""

from collections.abc import Collection
from functools import cache
from pathlib import Path

from memgit.text.everyday import PREFIXES, is_everyday
from memgit.text.words import stem

_SHORTEST_ROOT = 4


@cache
def _stems() -> frozenset[str]:
    return frozenset(Path(__file__).with_suffix(".txt").read_text("ascii").split())


def is_common(forms: Collection[str]) -> bool:
    """Whether one of a word's forms is listed, or is derived from a listed word."""
    roots = {form.removeprefix(prefix) for form in forms for prefix in PREFIXES}
    roots = {*forms, *(root for root in roots if len(root) >= _SHORTEST_ROOT)}
    return is_everyday(forms) or not _stems().isdisjoint(map(stem, roots))
