"""What the edits of one answer share: the plan, the task, and the record of what was done."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

from memgit import verify
from memgit.passes.apply import checks
from memgit.phrasing import some_of
from memgit.planning.answer import WriterEdit
from memgit.planning.audit import Item
from memgit.planning.plan import Plan
from memgit.planning.seen import Seen
from memgit.screen.secrets import redact
from memgit.store.edits import Action, Change, Edit

_MOST_DROPPED = 12


@dataclass
class Desk:
    plan: Plan
    edits: Sequence[WriterEdit]
    task: str | None = None
    seen: Seen | None = None
    is_own_word: bool = False
    """The caller's own word needs no source."""
    items: list[Item] = field(default_factory=list)
    """For the audit note."""
    moved: dict[str, str] = field(default_factory=dict)
    """Where the links to each file that has gone are to lead."""
    successors: dict[str, str] = field(default_factory=dict)
    """The note that took the place of each such file, where one did."""

    @cached_property
    def coming(self) -> set[str]:
        return {edit.to or edit.path for edit in self.edits if edit.op in ("add", "move", "write")}

    @cached_property
    def going(self) -> set[str]:
        removed = {edit.path for edit in self.edits if edit.op == "remove" and edit.old is None}
        return removed.union(*(edit.replaces for edit in self.edits))

    def verify(
        self, edit: WriterEdit, text: str, replaced: Sequence[str] = (), known: Sequence[str] = ()
    ) -> None:
        if not self.is_own_word:
            checks.hold_to_sources(self.plan, edit, text, replaced, known=known, coming=self.coming)

    def report_dropped(self, edit: WriterEdit, old: str, new: str) -> str:
        """Tell the user what a new text leaves out. Gives the same, to end a change's reason."""
        names = verify.dropped(redact(old), new)
        if not names:
            return ""
        listed = some_of([f"`{name}`" for name in names], _MOST_DROPPED)
        self.plan.notes.append(f"Edit {edit.number} drops {listed} from {edit.path}.")
        return f"; drops {listed}"


def change_for(
    edit: WriterEdit,
    action: Action,
    reason: str,
    *edits: Edit,
    before: str = "",
    after: str = "",
    written: str = "",
) -> Change:
    """`written` was held to its quotes already, so it stands as its own evidence for the guard."""
    sources = list(dict.fromkeys(cite.source for cite in edit.cite))
    evidence = "\n".join([written, *((each.data or b"").decode() for each in edits), ""])
    source = next(iter(sources), "")
    return Change(
        action, edit.path, edits, reason, redact(before), after, source, evidence=evidence
    )
