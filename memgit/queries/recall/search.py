"""Answering a request from the work tree, within its limit and budget."""

from __future__ import annotations

import math
import os
import shlex
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from memgit.engine.cache import DiskMemo
from memgit.engine.code.outdated import code_beside
from memgit.engine.workspace import View, Workspace
from memgit.errors import MemgitError
from memgit.queries.recall.by_path import CitedFile, may_cite
from memgit.queries.recall.index import Index
from memgit.queries.recall.marks import Marker
from memgit.queries.recall.ranking import Result, about_file, ranked
from memgit.store.store import Store
from memgit.text.words import estimate_tokens

_CHEAPEST_RESULT = 6  # tokens


class Request(NamedTuple):
    query: str
    limit: int | None
    budget: int | None
    everything: bool
    file: Path | None = None
    names_unreadable: bool = True
    """If not, only the files that may cite `file` are parsed."""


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


def _cited_file(workspace: Workspace, store: Store, file: Path) -> CitedFile:
    beside = code_beside(workspace)
    root, files = (beside.repo.root, beside.files) if beside else (workspace.root, store.snapshot)
    # A file that is itself a link is cited by its own name.
    place = Path(os.path.normpath(file.parent.resolve() / file.name))
    if place == root or not place.is_relative_to(root):
        raise MemgitError(f"{file} is not inside {root}. Name a file or a folder there.")
    return CitedFile(place.relative_to(root).as_posix(), root.as_posix(), files)


def _unsearched(workspace: Workspace, stores: Sequence[Store]) -> Iterator[str]:
    from memgit.queries.loading.claude_settings import auto_memory

    folder = auto_memory(workspace).folder
    if all(folder != workspace.root / store.root for store in stores) and any(folder.glob("*.md")):
        yield f"To search Claude Code's auto memory, add `--store {shlex.quote(str(folder))}`."


def search(
    workspace: Workspace, request: Request, printed: Callable[[str], str], view: View | None = None
) -> Found:
    """The budget counts each result as `printed` will show it."""
    view = view or workspace.work_tree(to_edit=False)
    stores = workspace.require_stores(workspace.with_instructions(view)).stores
    folder = workspace.memo.folder if isinstance(workspace.memo, DiskMemo) else None
    wanted = min(request.limit or math.inf, (request.budget or math.inf) / _CHEAPEST_RESULT)
    file = _cited_file(workspace, stores[0], request.file) if request.file else None
    needed = may_cite(file) if file and not request.names_unreadable else None
    with closing(Index(stores, folder, needed)) as index:

        def best(wanted: float, everything: bool) -> Iterator[Result]:
            query, today = request.query, workspace.today
            if file:
                return about_file(index, file, query, today, everything=everything)
            return ranked(index, query, today, wanted, everything=everything)

        marked = Marker(workspace, view, stores).marked(best(wanted, request.everything))
        results, notes = _fitting(marked, request, printed)
        if not results and not notes:
            notes = ["Nothing matches.", *_unsearched(workspace, stores)]
            if next(best(1, True), None):
                notes = ["Nothing in live memory matches. With --all, older entries do."]
        notes += (f"Not searched: {problem}" for problem in index.problems())
    return Found(stores, results, notes)
