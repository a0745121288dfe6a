"""The audit note of a run."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from memgit.passes.promote.logs import Insight
from memgit.passes.promote.recurring import frequency
from memgit.phrasing import counted, cut_at_word
from memgit.planning.audit import Item, audit_path, spelt, write_note
from memgit.planning.plan import Plan
from memgit.store.edits import Edit
from memgit.store.marks import PromotionState, promotion_mark
from memgit.store.store import Store

_EXCERPT = 200


def is_native(store: Store) -> bool:
    """Whether the format defines promotion itself, so that its owner expects it unasked."""
    return store.layout.marks_sessions


def excerpt(text: str) -> str:
    """A statement in quotes, without markup that would act in another file."""
    text = re.sub(r"\[\[([^\[\]]{1,200})\]\]|\[([^\[\]]{1,200})\]\([^()]{0,400}\)", r"\1\2", text)
    text = cut_at_word(text, _EXCERPT)
    text = text.replace("`", "") if text.count("`") % 2 else text
    return '"' + re.sub(r"<(?=[!/a-zA-Z])(?![^`]*`)", "&lt;", text).replace("<!--", "&lt;!--") + '"'


def sessions(count: int) -> str:
    return counted(count, "session")


class _Line(NamedTuple):
    text: str
    mark: str
    source: Insight | None
    quotes: tuple[str, ...]

    def item(self, plan: Plan) -> Item:
        cited = ""
        if self.source:
            # Marking the log has moved its lines down.
            path, line = self.source.path, self.source.line
            line += plan.store.snapshot[path].count(b"\n") - plan.base.snapshot[path].count(b"\n")
            cited = f" ({plan.store.name(path)}:{line})"
        replacing = ", in place of:" if self.quotes else ""
        return Item(f"{self.text}{cited}{replacing} {self.mark}", self.quotes)


@dataclass
class AuditNote:
    changes: list[_Line] = field(default_factory=list)
    questions: list[_Line] = field(default_factory=list)
    """Those that this run opened."""
    rare: list[Sequence[Insight]] = field(default_factory=list)
    is_by_writer: bool = False
    """Then memgit cannot tell which insights were passed over."""

    def add(
        self,
        text: str,
        state: PromotionState,
        keys: Iterable[str],
        source: Insight | None = None,
        replaced: Sequence[str] = (),
    ) -> None:
        lines = self.changes if state == "done" else self.questions
        lines.append(
            _Line(text, promotion_mark(state, keys), source, tuple(map(str.rstrip, replaced)))
        )

    def write(self, plan: Plan, logs: Sequence[str]) -> None:
        if is_native(plan.store):
            self._write_run(plan, logs)
        else:
            items = [line.item(plan) for line in (*self.changes, *self.questions)]
            items += (Item(f"Read {plan.store.name(path)}") for path in logs)
            write_note(plan, "promote", items)

    def _write_run(self, plan: Plan, logs: Sequence[str]) -> None:
        rare = (f"{excerpt(same[-1].wording)} — {sessions(frequency(same))}" for same in self.rare)
        skipped = ["Whatever the writer did not promote"] if self.is_by_writer else rare
        sections = {
            "Memory Changes": [line.item(plan) for line in self.changes],
            "Source Sessions": [Item(plan.store.name(path)) for path in logs],
            "Skipped (insufficient frequency)": list(map(Item, skipped)),
        }
        if self.questions:
            sections["Waiting for an Answer"] = [line.item(plan) for line in self.questions]
        lines = [f"## Run {plan.clock}"]
        for title, items in sections.items():
            lines += ["", f"### {title}", *spelt(items or [Item("None")])]
        run, path = "\n".join(lines), audit_path(plan, "recap")
        if path in plan.store.parts:
            edit = plan.store.document(path).append(run)
        else:
            opening = plan.store.layout.audit_starter.format(date=plan.today, slug="recap")
            edit = Edit.create(path, f"{opening}\n# Recap — {plan.today}\n\n{run}\n")
        plan.keep_books("added", "noted this promotion", edit)
