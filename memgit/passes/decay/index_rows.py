"""Which rows of a full index move, whole, to a sub-index."""

from __future__ import annotations

import re
from collections.abc import Iterable
from datetime import date

from memgit.judge import gives_advice, is_done_status, purpose, purpose_under
from memgit.passes.decay import status_marks
from memgit.passes.decay.entry_history import EntryHistory
from memgit.passes.decay.keep_marks import marked_to_keep
from memgit.passes.decay.steps import AuditNote, Step
from memgit.passes.decay.sub_index import overhead, sub_index_path, sub_index_shelf, write_rows
from memgit.passes.decay.writing import without_secrets
from memgit.planning.audit import Item
from memgit.planning.questions import Question
from memgit.screen.secrets import redact
from memgit.store.blocks import Entry, LinkKind
from memgit.store.budget import budget_of, size_in, usage
from memgit.store.document import Document
from memgit.store.layout import Role
from memgit.store.links import stem_of
from memgit.text.dates import ISO_DAY, known_date

_AIM = 0.9
_NEWEST = 10
_MOST_WEIGHED_ON_COMMIT = 400
_LABEL_WIDTH = 60
_OWN_RULES = ("user", "feedback")
_LASTING = ("rules", "lessons", "identity")


class Trimmer:
    """Counts down what the index takes of each limit, as rows are chosen to leave."""

    def __init__(self, ledger: AuditNote, document: Document, past: EntryHistory) -> None:
        self._ledger, self._document, self._past = ledger, document, past
        self._plan, self._store = ledger.plan, ledger.plan.store
        self._limits = usage(document.data, budget_of(self._store.layout, self._plan.config))
        self._used = {limit.unit: limit.used for limit in self._limits}
        self._steps: dict[Entry, Step] = {}

    def run(self) -> None:
        oldest = self._oldest()
        finished = self._enough(filter(self._is_finished, oldest), _AIM)
        self._take(finished[: self._ledger.admit(len(finished))], "finished work in a full index")
        if not self._ledger.on_commit:
            others = [row for row in oldest if row not in self._steps]
            self._offer(self._enough(sorted(others, key=self._doubt), 1))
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

    def _summaries(self, row: Entry) -> list[str]:
        """What the row and its note's description say, piece by piece, without link targets."""
        texts = [cell.text for cell in row.cells] or [row.raw[len(row.marker) :]]
        pieces = [part for text in texts for part in re.split(r"\]\([^()]*\)", text)]
        if note := self._note(row):
            pieces.append(self._store.document(note).frontmatter.get("description") or "")
        return [piece.strip("[ —–:\r\n-") for piece in pieces]

    def _is_finished(self, row: Entry) -> bool:
        """Whether its author says that the work is over, and says nothing else that matters."""
        if self._is_diary(row):
            return True
        note, said = self._note(row), self._summaries(row)
        if self._type(row) == "reference" or any(map(status_marks.still_matters, said)):
            return False
        status = self._store.cards[note].fields.get("status") if note else None
        if status:
            return is_done_status(status)
        if _is_filed_as_finished(row) or status_marks.marked_done(row.text):
            return True
        # A fact that only cites a note says what holds now, whatever the note's work came to.
        is_pointer = bool(row.table) or row.text.lstrip("*_").startswith("[")
        return bool(note) and is_pointer and any(map(status_marks.reports_finished, said))

    def _is_diary(self, row: Entry) -> bool:
        """Whether it only points at the record of one day or session."""
        links = [link for link in row.links if link.kind != "code"]
        if len(links) != 1 or row.children:
            return False
        path = self._store.resolver.resolve(self._document.path, links[0].kind, links[0].target)
        is_day = re.fullmatch(ISO_DAY, stem_of(path or ""))
        return bool(path and (is_day or self._store.role(path) is Role.SESSION))

    def _doubt(self, row: Entry) -> int:
        """0 for a plain pointer, 1 for what may be a lesson or open work, 2 for the fact itself."""
        if not self._note(row):
            return 2
        return int(any(map(status_marks.still_matters, self._summaries(row))))

    def _note(self, row: Entry) -> str | None:
        """The one memory that a row stands for."""
        links = [link for link in row.links if link.kind != "code"]
        if len(links) != 1:
            return None
        path = self._store.resolver.resolve(self._document.path, links[0].kind, links[0].target)
        card = self._store.cards.get(path or "")
        is_note = card and not card.problem and self._store.role(path or "") is Role.NOTE
        return path if is_note else None

    def _type(self, row: Entry) -> str:
        path = self._note(row)
        if path is None:
            return ""
        fields = self._store.cards[path].fields
        if "always" in fields.get(self._store.layout.fields.relevance, ""):
            return _OWN_RULES[0]
        return (fields.get("type") or re.split("[_/-]", self._store.name(path))[0]).lower()

    def _is_lasting(self, row: Entry) -> bool:
        """A rule, a lesson or a preference, by its type, its heading or its words."""
        return (
            self._type(row) in _OWN_RULES
            or purpose_under([self._type(row)]) in _LASTING
            or (purpose_under(row.section.titles) in _LASTING and not _is_filed_as_finished(row))
            or any(map(gives_advice, self._summaries(row)))
        )

    def _oldest(self) -> list[Entry]:
        """The rows that may move, oldest first. Rows of one age go by their place."""
        marked = marked_to_keep(self._document)
        rows = [entry for entry in self._document.entries if entry.kind in ("item", "row")]
        rows = rows[:-_NEWEST][: _MOST_WEIGHED_ON_COMMIT if self._ledger.on_commit else None]
        notes = {row: self._note(row) for row in rows}
        self._store.snapshot.prefetch(filter(None, notes.values()))
        rows = [
            row
            for row in rows
            if row not in marked
            and not self._is_lasting(row)
            and not any(self._is_listing(link.kind, link.target) for link in row.links)
        ]
        ages = {row: age for row in rows if (age := self._age(row, notes[row]))}
        return sorted(ages, key=ages.__getitem__)

    def _is_listing(self, kind: LinkKind, target: str) -> bool:
        path = self._store.resolver.resolve(self._document.path, kind, target)
        return path in self._store.cards and self._store.cards[path].is_listing

    def _age(self, row: Entry, note: str | None) -> date | None:
        """None for a row that has to stay: one put back by hand, or added in this very commit."""
        life = self._past.life(f"({row.links[0].target})" if note and "](" in row.raw else row.raw)
        is_new = life.since == self._plan.today and not life.original
        if self._ledger.on_commit and (life.restored or is_new):
            return None
        front = self._store.document(note).frontmatter if note else None
        names = self._store.layout.fields
        keys = (names.saved, *names.updated, "date", *names.created) if front else ()
        days = [known_date(front.get(key)) for key in keys if front]
        return max(filter(None, [date.min, None if life.original else life.since, *days]))


def _is_filed_as_finished(row: Entry) -> bool:
    """By the innermost heading that says anything of its rows."""
    for title in reversed(row.section.titles):
        if purpose(title) in (*_LASTING, "priorities"):
            return False
        if status_marks.is_finished_heading(title):
            return True
    return False
