"""Common English words that are not also names. scripts/dictionary.py writes the list.

A writer's vocabulary is wider than `text.everyday`, which is all that the commit hook reads.
"""

from collections.abc import Collection
from functools import cache
from pathlib import Path

from memgit.judge.lexicon.claims import SORTING_LABELS
from memgit.judge.lexicon.topics import EMPTY
from memgit.text.everyday import PREFIXES, is_everyday
from memgit.text.patterns import vocabulary
from memgit.text.words import stem

# Too new for the list, or left out of it for sharing a stem with a little-known name.
_OF_THE_TRADE = vocabulary(
    """await backend backfill bearish breakout bullish changelog checklist cleanup codebase dataset
    dedup downtime followup frontend hotfix metadata offline onboard online persistent postprocess
    prioritize rerun roadmap rollout runtime takeaway timestamp tradeoff treasury triage uptime
    username watchlist wire"""
)
_SHORTEST_ROOT = 4


@cache
def _stems() -> frozenset[str]:
    listed = Path(__file__).with_suffix(".txt").read_text("ascii").split()
    return frozenset([*listed, *map(stem, _OF_THE_TRADE | SORTING_LABELS | EMPTY)])


def is_common(forms: Collection[str]) -> bool:
    """Whether one of a word's forms is listed, or is derived from a listed word."""
    roots = {form.removeprefix(prefix) for form in forms for prefix in PREFIXES}
    roots = {*forms, *(root for root in roots if len(root) >= _SHORTEST_ROOT)}
    return is_everyday(forms) or not _stems().isdisjoint(map(stem, roots))
