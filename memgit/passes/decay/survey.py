"""The always-loaded file as decay sees it: what each entry is, how old, and what protects it."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections import Counter
from datetime import date, timedelta
from functools import cache, cached_property
from typing import Any

from memgit.judge import is_rule, purpose_under
from memgit.judge.lexicon.titles import Purpose
from memgit.passes.decay.entry_history import EntryHistory
from memgit.passes.decay.evidence import Backlinks, Logs
from memgit.passes.decay.keep_marks import marked_to_keep
from memgit.passes.decay.steps import Step
from memgit.planning.plan import Plan
from memgit.planning.topics import Topics
from memgit.store.blocks import Entry, Section, Table
from memgit.store.document import Document
from memgit.store.edits import Action
from memgit.text.dates import dates_in, known_date
from memgit.text.mentions import Lines, names, subject

_DATE_COLUMNS = ("date", "day", "when", "built", "added", "published", "日期", "时间", "日付")


class Survey:
    def __init__(
        self, plan: Plan, document: Document, past: EntryHistory, *, on_commit: bool
    ) -> None:
        self.plan, self.document, self.past, self.on_commit = plan, document, past, on_commit
        self.store, self.today = plan.store, plan.today
        self.cutoff = plan.today - timedelta(plan.config.decay__after_days)
        self.logs = Logs(self.store, self.today, past.days)
        self._recent = self.logs
        if past.days != plan.config.decay__after_days:
            self._recent = Logs(self.store, self.today, plan.config.decay__after_days)
        self._backlinks = Backlinks(self.store)
        self.claimed: set[Entry] = set()
        """The entries that an earlier part of the pass has dealt with."""
        self.date_column = cache(self._date_column)
        self.pointer = cache(lambda path: self.topics.pointer(path))
        self._repeated = cache(self._repeated_names)

    @staticmethod
    def purpose(section: Section) -> Purpose:
        return purpose_under(section.titles)

    def free(self, entries: list[Entry]) -> list[Entry]:
        """Those that are memory, are still there, and carry no mark to keep them."""
        return [e for e in entries if e.is_prose and e not in self.claimed and e not in self.marked]

    @cached_property
    def topics(self) -> Topics:
        return Topics(self.store, self.document.path)

    def within(self, start: int, end: int) -> list[Entry]:
        entries = self.document.entries
        first, last = (bisect_left(entries, at, key=lambda e: e.start) for at in (start, end))
        return entries[first:last]

    def raw(self, part: Entry | Section) -> str:
        return self.document.data[part.start : part.end].decode()

    def step(
        self,
        action: Action,
        part: Entry | Section,
        reason: str,
        day: date | None = None,
        **more: Any,
    ) -> Step:
        day = day or (self.own_date(part) if isinstance(part, Entry) else None) or self.cutoff
        return Step(action, part.start, part.end, part.line, self.raw(part), reason, day, **more)

    @cached_property
    def marked(self) -> set[Entry]:
        return marked_to_keep(self.document)

    def _date_column(self, table: Table) -> int | None:
        """The column that dates the rows. A table without one is configuration."""
        if (named := table.column(*_DATE_COLUMNS)) is not None:
            return named
        dated = Counter(
            position
            for row in table.rows
            for position, cell in enumerate(row.cells)
            if len(cell.text) < 26 and known_date(cell.text)
        )
        return next((at for at, count in dated.most_common(1) if count * 2 > len(table.rows)), None)

    def own_date(self, entry: Entry) -> date | None:
        if not entry.table:
            return max(dates_in(f"{entry.section.title}\n{entry.raw}"), default=None)
        column, cells = self.date_column(entry.table), entry.cells
        if column is None or column >= len(cells):
            return None
        text = cells[column].text
        if day := known_date(text):
            return day
        # "Apr 20" and "04-20" mean the last such day.
        spelling = "{1}-{0}" if re.fullmatch(r"\d\d-\d\d", text) else "{0} {1}"
        days = (known_date(spelling.format(text, self.today.year - back)) for back in (0, 1))
        return next((day for day in days if day and day <= self.today), None)

    def name_column(self, table: Table) -> int:
        return int(self.date_column(table) == 0)

    def _repeated_names(self, table: Table) -> set[str]:
        column = self.name_column(table)
        counts = Counter(cell.text for row in table.rows for cell in row.cells[column : column + 1])
        return {name for name, count in counts.items() if count > 1}

    def _known_as(self, entry: Entry) -> tuple[str, str]:
        """An entry's text and, for a row, its name. A name that rows share is only their kind."""
        if not entry.table:
            return entry.text, ""
        name, *rest = [c.text for c in entry.cells[self.name_column(entry.table) :]] or [""]
        text = " ".join(cell for cell in rest if len(cell) > 25 or not known_date(cell))
        return text, "" if name in self._repeated(entry.table) else name

    @cached_property
    def priorities(self) -> Lines:
        entries = (e for e in self.document.entries if self.purpose(e.section) == "priorities")
        return Lines([entry.text for entry in entries if entry not in self.claimed])

    def is_wanted(self, entry: Entry) -> bool:
        """Whether a goal or a priority refers to it."""
        return self.priorities.mention(*self._known_as(entry))

    def is_protected(self, entry: Entry) -> bool:
        """Whether it stays word for word whatever its age."""
        if self.purpose(entry.section) in ("identity", "rules", "priorities"):
            return True
        if entry.table:
            return self.date_column(entry.table) is None
        # Prose beside an undated table is that configuration's manual.
        is_manual = entry.kind == "paragraph" and entry.section in self._configured
        return is_manual or is_rule(entry.text)

    @cached_property
    def _configured(self) -> set[Section]:
        return {t.section for t in self.document.tables if self.date_column(t) is None}

    def is_old(self, raw: str, own_date: date | None) -> bool:
        """By its own date and by git. Where neither can tell, it is recent."""
        if own_date and own_date > self.cutoff:
            return False
        day = self.past.life(raw).since or own_date
        return day is not None and day <= self.cutoff

    def is_idle(self, entry: Entry) -> bool:
        """Whether it is old and nothing refers to it. The cheap questions come first."""
        if self.is_protected(entry) or not self.is_old(entry.raw, self.own_date(entry)):
            return False
        text, name = self._known_as(entry)
        return not (
            self.is_wanted(entry)
            or self._recent.lines.mention(text, name)
            or any(self._backlinks.several_link(k.target) for k in entry.links if k.kind != "code")
            or any(map(self._backlinks.several_name, [name] if name else names(subject(text))))
        )
