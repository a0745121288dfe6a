"""Which rows of a full index move, whole, to a sub-index."""

from __future__ import annotations

import re
from collections.abc import Iterable
from datetime import date

from memgit.passes.decay.entry_history import EntryHistory
from memgit.passes.decay.steps import AuditNote, Step
from memgit.passes.decay.sub_index import overhead, sub_index_path, sub_index_shelf, write_rows
from memgit.passes.decay.weighed_rows import WeighedRows
from memgit.passes.decay.writing import without_secrets
from memgit.planning.audit import Item
from memgit.planning.questions import Question
from memgit.screen.secrets import redact
from memgit.store.blocks import Entry
from memgit.store.budget import budget_of, size_in, usage
from memgit.store.document import Document
from memgit.text.dates import known_date

_AIM = 0.9
_LABEL_WIDTH = 60


class Trimmer:
    """Counts down what the index takes of each limit, as rows are chosen to leave."""

    def __init__(self, ledger: AuditNote, document: Document, past: EntryHistory) -> None:
        self._ledger, self._document, self._past = ledger, document, past
        self._plan, self._store = ledger.plan, ledger.plan.store
        self._rows = WeighedRows(self._store, document)
        self._limits = usage(document.data, budget_of(self._store.layout, self._plan.config))
        self._used = {limit.unit: limit.used for limit in self._limits}
        self._steps: dict[Entry, Step] = {}

    def run(self) -> None:
        oldest = self._oldest()
        finished = self._enough(filter(self._rows.is_finished, oldest), _AIM)
        self._take(finished[: self._ledger.admit(len(finished))], "finished work in a full index")
        if not self._ledger.on_commit:
            others = [row for row in oldest if row not in self._steps]
            self._offer(self._enough(sorted(others, key=self._rows.doubt), 1))
        steps = sorted(self._steps.values(), key=lambda step: step.start)
        if steps:
            write_rows(self._plan, self._document, steps)
            self._ledger.items += map(self._item, steps)

    def _enough(self, rows: Iterable[Entry], share: float) -> list[Entry]:
        """The first of these rows, as many as bring the index down to this share of its limits."""
        used, chosen = dict(self._used), list[Entry]()
        for row in rows:
            if all(used[limit.unit] <= limit.limit * share for limit in self._limits):
                break
            self._count(used, row, is_first=not (chosen or self._steps))
            chosen.append(row)
        # The link to the sub-index can cost more than a few rows free.
        tight = max(self._limits, key=lambda limit: self._used[limit.unit] / limit.limit).unit
        return chosen if used[tight] < self._used[tight] else []

    def _count(self, used: dict[str, int], row: Entry, *, is_first: bool) -> None:
        added = overhead(self._document, row) if is_first else b""
        for unit in used:
            used[unit] += size_in(unit, added) - size_in(unit, row.raw.encode())

    def _take(self, rows: list[Entry], reason: str, question: Question | None = None) -> None:
        for row in rows:
            shelf = sub_index_shelf(self._store, self._document, row)
            span = row.start, row.end, row.line, row.raw
            step = Step("moved", *span, reason, date.min, shelf=shelf, question=question)
            if self._ledger.approved(without_secrets(self._ledger, self._document, [step])):
                self._count(self._used, row, is_first=not self._steps)
                self._steps[row] = step

    def _offer(self, rows: list[Entry]) -> None:
        """Nothing is recommended: the oldest rows are as often a project's foundations."""
        question = Question(
            "roll-over",
            self._document.path,
            f"{self._document.path} is past its load limit, so its newest rows are never read, "
            f"and no finished work is left to move. Move {len(rows)} of the oldest to a sub-index?",
            ("move", "keep"),
            None,
            tuple(("would move", redact(row.text)) for row in rows),
        )
        self._take(rows, "one of the oldest rows of a full index", question)

    def _item(self, step: Step) -> Item:
        label = re.sub(r"[`*\[\]<>]", "", step.raw.partition("](")[0].strip("-*+| \r\n"))
        where = self._store.name(sub_index_path(self._store))
        return Item(f"Moved to {where}: {label[:_LABEL_WIDTH]}")

    def _oldest(self) -> list[Entry]:
        """The rows that may move, oldest first. Rows of one age go by their place."""
        rows = self._rows.movable(on_commit=self._ledger.on_commit)
        ages = {row: age for row in rows if (age := self._age(row, self._rows.note(row)))}
        return sorted(ages, key=ages.__getitem__)

    def _age(self, row: Entry, note: str | None) -> date | None:
        """None for a row that has to stay: one put back by hand, or added in this very commit."""
        life = self._past.life(f"({row.links[0].target})" if note and "](" in row.raw else row.raw)
        if self._ledger.on_commit and (life.restored or life.is_new):
            return None
        front = self._store.document(note).frontmatter if note else None
        names = self._store.layout.fields
        keys = (names.saved, *names.updated, "date", *names.created) if front else ()
        days = [known_date(front.get(key)) for key in keys if front]
        return max(filter(None, [date.min, None if life.original else life.since, *days]))
