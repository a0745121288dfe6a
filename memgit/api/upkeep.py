"""`memgit upkeep`: which passes to run, on which store, and which of them a writer does."""

from __future__ import annotations

import os
import sys
import zlib
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import cast

from memgit.api.options import (
    UpkeepOptions,
    WriterOptions,
    has_writer,
    landing_in,
    require_positive,
    without_writer,
)
from memgit.briefing.asking import take_in, writer_named
from memgit.briefing.upkept import Upkept
from memgit.engine.outcome import Outcome
from memgit.engine.proposals import Shelf
from memgit.engine.workspace import Workspace
from memgit.errors import MemgitError
from memgit.passes.apply.job.answers import Applied
from memgit.planning.briefing.page import LEFT_OUT
from memgit.planning.questions import Question
from memgit.queries.status import PASSES, due_in
from memgit.store.budget import budget_of, usage
from memgit.writers.process import WriterError

RunPass = Callable[[str, Path | None, WriterOptions], Outcome]
"""Runs the pass of this name, on this store or on all."""
READS_LOGS = ("flush", "promote")
MOST_BRIEFS = 5
"""For one pass over one store. It bounds what a run can cost."""


def upkeep(workspace: Workspace, run: RunPass, options: UpkeepOptions) -> Upkept:
    landing_in(options, UpkeepOptions)
    require_positive(budget=options.get("budget"))
    how, shelf = cast("WriterOptions", dict(options)), Shelf(workspace)
    if how.get("writer") is None and shelf.project.repo:
        how["writer"] = shelf.project.repo.setting("memgit.writer") or None
    elif has_writer(how):
        how["writer"] = writer_named(shelf.project, how["writer"])
    stores = workspace.require_stores(workspace.work_tree(to_edit=False)).stores
    this_round = _Round(workspace, run, how, Upkept(stores))
    if how.get("propose") and has_writer(how):
        for waiting in (each.proposal for each in shelf.pending() if each.proposal.kind == "apply"):
            this_round.may_ask = False
            this_round.result.notes.append(
                f"The writer is not asked while proposal {waiting.id} waits."
            )
    for root in dict.fromkeys(store.root for store in stores):
        for name in PASSES:
            try:
                this_round.do(name, root)
            except MemgitError as error:
                this_round.result.failures.append((name, error))
                this_round.may_ask &= not isinstance(error, WriterError)
    return this_round.result


@dataclass
class _Round:
    workspace: Workspace
    run: RunPass
    how: WriterOptions
    result: Upkept
    may_ask: bool = True

    def do(self, name: str, root: str) -> None:
        is_written = has_writer(self.how)
        if is_written and name in READS_LOGS:
            # The brief decides what is due, since word rules miss most of what a writer would keep.
            # Nor do they stand in for a writer that failed: they would settle its lines.
            self._catch_up(name, root)
            return
        # Only GitHub knows of a pull request that was closed, or merged elsewhere.
        due = due_in(self.workspace, root, name, online=name == "decay")
        if due and due.changes:
            self._run(name, root, asking=is_written and name == "refresh")
        elif due:
            self._leave_open(name, due.questions)
        if is_written and name == "decay" and self.may_ask and self._is_full(root):
            self._make_room(root)

    def _catch_up(self, name: str, root: str) -> None:
        """Brief after brief, while each one lands and leaves less waiting than the last."""
        waiting, notes, told = sys.maxsize, self.result.notes, len(self.result.notes)
        for _ in range(MOST_BRIEFS):
            outdated = [note for note in notes[told:] if note.startswith(LEFT_OUT)]
            outcome = self._run(name, root, asking=True)
            if not isinstance(outcome, Applied):
                return
            notes[told:] = [n for n in notes[told:] if n not in outdated or n in outcome.notes]
            has_landed = outcome.changes and not (outcome.diff or outcome.proposals)
            if not (has_landed and 0 < outcome.held_back < waiting):
                return
            waiting = outcome.held_back

    def _make_room(self, root: str) -> None:
        """Once a day. Many files stay past their aim, and each run would pay to wear them down."""
        stamp = self.workspace.state_folder / f"room-{zlib.crc32(os.fsencode(root)):08x}"
        today = self.workspace.today.isoformat().encode()
        if stamp.is_file() and stamp.read_bytes() == today:
            return
        self._run("decay", root, asking=True)
        if not self.how.get("dry_run"):
            stamp.parent.mkdir(parents=True, exist_ok=True)
            stamp.write_bytes(today)

    def _leave_open(self, name: str, questions: list[Question]) -> None:
        self.result.questions += questions
        if count := sum(not question.optional for question in questions):
            self.result.open_questions[name] += count

    def _run(self, name: str, root: str, *, asking: bool) -> Outcome | None:
        if asking and not self.may_ask:
            return None
        result = self.result
        store = self.workspace.root / root if len(result.stores) > 1 else None
        how = self.how if asking else cast("WriterOptions", without_writer(self.how))
        outcome = self.run(name, store, how)
        if outcome.changes and name not in result.passes:
            result.passes.append(name)
        if outcome.changes or outcome.findings or getattr(outcome, "refused", None):
            take_in(result, replace(outcome, questions=[]))
        self._leave_open(name, outcome.questions)
        return outcome

    def _is_full(self, root: str) -> bool:
        view = self.workspace.work_tree()
        return any(
            size.used > size.limit
            for store in view.stores
            if store.root == root and (path := store.always_loaded)
            for size in usage(store.snapshot[path], budget_of(store.layout, view.config))
        )
