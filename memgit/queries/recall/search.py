"""Answering a request from the work tree, within its limit and budget."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable
from contextlib import closing
from typing import NamedTuple

from memgit.engine.cache import DiskMemo
from memgit.engine.workspace import Workspace
from memgit.queries.recall.index import Index
from memgit.queries.recall.ranking import Result, ranked
from memgit.store.store import Store
from memgit.text.words import estimate_tokens

_CHEAPEST_RESULT = 6  # tokens


class Request(NamedTuple):
    query: str
    limit: int | None
    budget: int | None
    everything: bool


class Found(NamedTuple):
    stores: list[Store]
    results: list[Result]
    notes: list[str]


def _fitting(
    results: Iterable[Result], request: Request, printed: Callable[[str], str]
) -> tuple[list[Result], list[str]]:
    """Whole entries only: a cut one could lose its exception. A note names the best left out."""
    kept: list[Result] = []
    notes: list[str] = []
    room = request.budget or math.inf
    for result in results:
        cost = estimate_tokens(printed(f"{result}\n")) if request.budget else 0
        if cost <= room:
            kept.append(result)
            room -= cost
        elif not notes:
            notes.append(f"Left out for the budget: {result.path}:{result.line} ({cost} tokens).")
        if len(kept) == request.limit or room < _CHEAPEST_RESULT:
            break
    return kept, notes


def search(workspace: Workspace, request: Request, printed: Callable[[str], str]) -> Found:
    """The budget counts each result as `printed` will show it."""
    stores = workspace.require_stores(workspace.work_tree(to_edit=False)).stores
    folder = workspace.memo.folder if isinstance(workspace.memo, DiskMemo) else None
    wanted = min(request.limit or math.inf, (request.budget or math.inf) / _CHEAPEST_RESULT)
    with closing(Index(stores, folder)) as index:
        best = ranked(index, request.query, workspace.today, wanted, everything=request.everything)
        results, notes = _fitting(best, request, printed)
        if not results and not notes:
            notes = ["Nothing matches."]
            if next(ranked(index, request.query, workspace.today, 1, everything=True), None):
                notes = ["Nothing in live memory matches. With --all, older entries do."]
        notes += (f"Not searched: {problem}" for problem in index.problems())
    return Found(stores, results, notes)
