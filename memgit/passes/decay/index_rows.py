"""Which rows of a full index are shortened, and which move to a sub-index."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import replace
from datetime import date
from functools import cached_property

from memgit.judge.headings import purpose_under
from memgit.judge.shortening import shorten, width
from memgit.judge.status_marks import is_rule
from memgit.passes.audit import Item
from memgit.passes.decay.marks import marked_to_keep
from memgit.passes.decay.past import Past
from memgit.passes.decay.steps import Ledger, Step, line_ending
from memgit.passes.decay.sub_index import POINTER_SIZE, sub_index_path, sub_index_shelf, write_rows
from memgit.passes.decay.writing import without_secrets
from memgit.passes.questions import Question
from memgit.store.blocks import Entry, LinkKind
from memgit.store.budget import budget_of
from memgit.store.dates import known_date
from memgit.store.document import Document
from memgit.store.layout import Role

_AIM = 0.9
_LONG_ROW = 150
_NEWEST = 10
_MOST_WEIGHED_ON_COMMIT = 400
_OWN_RULES = ("user", "feedback")


class Trimmer:
    """Counts down the lines and bytes by which the index exceeds its aim."""

    def __init__(self, ledger: Ledger, document: Document, past: Past) -> None:
        self._ledger, self._document, self._past = ledger, document, past
        self._plan, self._store = ledger.plan, ledger.plan.store
        budget, data = budget_of(self._store.layout, self._plan.config), document.data.rstrip()
        lines, size = data.count(b"\n") + 1, len(data)
        self._limits = budget.lines or 2 * lines, budget.size or 2 * size
        self._lines, self._size = lines, size
        marked = marked_to_keep(document)
        self._rows = [e for e in document.entries if e.kind in ("item", "row") and e not in marked]
        self._steps: dict[Entry, Step] = {}

    def _over(self, share: float, *, in_lines: bool = True) -> bool:
        too_long = in_lines and self._lines > self._limits[0] * share
        return too_long or self._size > self._limits[1] * share

    def run(self) -> None:
        longest = sorted(self._rows, key=lambda row: -len(row.raw.encode()))
        # A commit has few entries to spend, and moving a row frees more than shortening it.
        if not (self._ledger.on_commit and self._lines > self._limits[0]):
            self._shorten(longest, bare=False)
        self._move((row for row in self._oldest if self._type(row) == "project"), None)
        if self._over(1) and not self._ledger.on_commit:
            self._move(self._oldest, self._question())
            self._shorten(longest if self._over(1) and not self._plan.questions else [], bare=True)
        steps = {self._steps[row]: self._note(row) for row in self._rows if row in self._steps}
        write_rows(self._plan, self._document, steps)
        self._ledger.items += map(self._item, steps)
        if self._over(1):
            self._plan.notes.append(self._obstacle())

    def _obstacle(self) -> str:
        start = f"{self._document.path} is still past its load limit."
        if self._ledger.on_commit:
            return f"{start} `memgit decay` does the rest."
        if self._plan.questions:
            return f"{start} No old project row is left to move."
        return f"{start} Only prose, the newest rows and the user's own rules are left: merge some."

    def _item(self, step: Step) -> Item:
        if step.after:
            return Item("Shortened an index row:", (step.raw,))
        label = re.sub(r"[`*\[\]<>]", "", step.raw.partition("](")[0].strip("-*+| \r\n"))[:60]
        return Item(f"Moved to {self._store.name(sub_index_path(self._store))}: {label}")

    def _take(self, row: Entry, step: Step) -> None:
        earlier = self._steps.get(row)
        for approved in self._ledger.approved(without_secrets(self._plan, self._document, [step])):
            if earlier or self._ledger.admit(1):
                if not approved.after and all(each.after for each in self._steps.values()):
                    self._lines, self._size = self._lines + 2, self._size + POINTER_SIZE
                now = earlier.after if earlier else row.raw
                self._lines -= now.count("\n") - approved.after.count("\n")
                self._size -= len(now.encode()) - len(approved.after.encode())
                self._steps[row] = approved

    def _step(self, row: Entry, reason: str) -> Step:
        return Step("moved", row.start, row.end, row.line, row.raw, reason, date.min)

    def _shorten(self, rows: list[Entry], *, bare: bool) -> None:
        """With `bare`, the last resort, a row keeps only its link."""
        for row in rows:
            if not self._over(_AIM, in_lines=False) or self._ledger.room == 0:
                return
            is_moved = row in self._steps and not self._steps[row].after
            is_plain = not row.children and not row.table and width(row.text) > _LONG_ROW
            if is_moved or not is_plain or not self._note(row):
                continue
            if self._ledger.on_commit and self._past.life(row.raw).since == self._plan.today:
                continue
            cut = len(row.raw.encode()[: row.links[0].end - row.start].decode())
            joint = re.match(r"[*_]*(\s*(?:[—–:：]|--?)?\s*)", row.raw[cut:])
            assert joint
            head, hook = row.raw[: cut + joint.end()], row.raw[cut + joint.end() :]
            gist = None if bare else shorten(hook, max(60, _LONG_ROW - width(head)))
            if gist or (bare and hook.strip()):
                text = head + gist.text if gist else row.raw[: cut + joint.start(1)]
                after = text + line_ending(row.raw)
                step = self._step(row, "one of the longest rows of a full index")
                self._take(row, replace(step, action="compressed", after=after))

    def _move(self, rows: Iterable[Entry], question: Question | None) -> None:
        for row in rows:
            if not self._over(_AIM) or self._ledger.room == 0:
                return
            if row not in self._steps or self._steps[row].after:
                step = self._step(row, "one of the oldest rows of a full index")
                shelf = sub_index_shelf(self._store, self._document, row)
                self._take(row, replace(step, question=question, shelf=shelf))

    def _question(self) -> Question:
        rest = [row for row in self._oldest if row not in self._steps or self._steps[row].after]
        return Question(
            "roll-over",
            self._document.path,
            f"{self._document.path} is past its load limit, and has no old project row left. "
            "Move its oldest other rows to a sub-index? The user's own rules stay.",
            ("move", "keep"),
            "move",
            tuple(("among the oldest", row.text) for row in rest[:2]),
        )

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
        if "always" in fields.get("relevance", ""):
            return _OWN_RULES[0]
        return (fields.get("type") or re.split("[_/-]", self._store.name(path))[0]).lower()

    @cached_property
    def _oldest(self) -> list[Entry]:
        """The rows that may move, oldest first. Rows of one age go by their place."""
        if not self._over(_AIM) or self._ledger.room == 0:
            return []
        rows = self._rows[:-_NEWEST]
        rows = [
            row
            for row in (rows[:_MOST_WEIGHED_ON_COMMIT] if self._ledger.on_commit else rows)
            if self._type(row) not in _OWN_RULES
            and not is_rule(row.text)
            and (self._type(row) == "project" or not _holds_rules(row))
            and not any(self._is_listing(link.kind, link.target) for link in row.links)
        ]
        notes = {row: self._note(row) for row in rows}
        self._store.snapshot.prefetch(filter(None, notes.values()))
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
        keys = ("modified", "updated", "date", "created") if front else ()
        days = [known_date(front.get(key)) for key in keys if front]
        return max(filter(None, [date.min, None if life.original else life.since, *days]))


def _holds_rules(row: Entry) -> bool:
    return purpose_under(row.section.titles) in ("rules", "identity")
