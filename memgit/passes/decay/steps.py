"""One thing that decay would do, and the choice of which are done in this run."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from datetime import date, timedelta
from functools import cached_property
from typing import NamedTuple

from memgit.planning.audit import Item, audit_path, is_own_line, noted, write_note
from memgit.planning.plan import Plan
from memgit.planning.questions import Question
from memgit.store.edits import Action

_KEPT = "Kept as it is"
_REMEMBERED_DAYS = 90


class Destination(NamedTuple):
    """Where text that leaves the always-loaded file is put."""

    path: str
    heading: str
    header: str = ""
    """The first two lines of a table, for rows."""
    newest_first: bool = False
    title: str = ""
    """The title of a new file, where it differs from `heading`."""


@dataclass(frozen=True)
class Step:
    """Whole lines of the always-loaded file, and what becomes of them."""

    action: Action
    start: int
    end: int
    line: int
    raw: str
    reason: str
    day: date
    """Its age, by which the hook takes the oldest first."""
    after: str = ""
    """The lines that take its place."""
    shelf: Destination | None = None
    """Without one, the audit note keeps the text."""
    question: Question | None = None
    """Steps may share one. Its first option takes the step."""
    reword: Callable[[str], str] | None = None
    """Makes `after` from an answer's wording."""
    source: str = ""


def line_ending(raw: str) -> str:
    return raw[len(raw.rstrip("\r\n")) :]


class AuditNote:
    """The audit note: what this run did, what was done earlier today, and what was declined."""

    def __init__(self, plan: Plan, *, on_commit: bool) -> None:
        self.plan = plan
        self.on_commit = on_commit
        self.items: list[Item] = []
        self.postponed = 0
        self._taken = 0

    @cached_property
    def _done_today(self) -> int:
        """Counted from the committed note, so that every clone agrees."""
        plan, path = self.plan, audit_path(self.plan, "decay")
        if b"memgit decay" not in plan.base.snapshot.get(path, b""):
            return 0
        return sum(
            entry.section.title.partition(", ")[2] in ("", plan.today.isoformat())
            for entry in noted(plan.base, path, "decay")
            if is_own_line(entry) and not entry.text.startswith(_KEPT)
        )

    @property
    def room(self) -> int | None:
        """How many more entries may decay today; None by hand, where there is no limit."""
        if not self.on_commit:
            return None
        return max(0, self.plan.config.decay__per_day - self._done_today - self._taken)

    def admit(self, count: int) -> int:
        """How many of these entries may decay now. The others are counted as waiting."""
        room = self.room if count else None
        admitted = count if room is None else min(count, room)
        self._taken += admitted
        self.postponed += count - admitted
        return admitted

    @cached_property
    def _declined(self) -> bytes:
        plan, store = self.plan, self.plan.base
        days = (plan.today - timedelta(back) for back in range(_REMEMBERED_DAYS))
        names = {(store.layout.audit_log or "").format(date=day, slug="decay") for day in days}
        paths = [path for path in map(store.path, names) if path in store.parts]
        store.snapshot.prefetch(paths)
        lines = (line for path in paths for line in store.snapshot[path].split(b"\n"))
        return b"\n".join(line for line in lines if _KEPT.encode() in line)

    def declined(self, question: Question) -> bool:
        """Whether an earlier run was told to keep this. A new answer overrules that."""
        return question.id not in self.plan.answers.given and question.id.encode() in self._declined

    def approved(self, steps: Iterable[Step]) -> list[Step]:
        """The sure steps, and those that an answer allows, in its wording."""
        approved = []
        for step in steps:
            question = step.question
            if question is None:
                approved.append(step)
            elif not self.on_commit and not self.declined(question):
                is_new = question.id not in self.plan.asked
                answer = self.plan.ask(question)
                if answer and answer.option == question.options[0]:
                    if answer.text and answer.text.strip() and step.reword:
                        step = replace(step, after=step.reword(" ".join(answer.text.split())))
                    approved.append(step)
                elif answer and is_new and self._is_news(question):
                    self.items.append(Item(f"{_KEPT}, by the answer to {question.id}"))
        return approved

    def _is_news(self, question: Question) -> bool:
        """`--yes` decides nothing for good, and a repeated answer is noted once."""
        return question.id in self.plan.answers.given and question.id.encode() not in self._declined

    def close(self) -> None:
        if self.items:
            write_note(self.plan, "decay", self.items)
        if self.postponed and self._taken:
            self.plan.notes.append(
                f"{self.postponed:,} more can decay. A commit takes "
                f"{self.plan.config.decay__per_day} a day; `memgit decay` does the rest."
            )
