"""What a command did or found, for any report to show."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field

from memgit.engine.proposal_summary import ProposalSummary
from memgit.instructions.files import Instructions
from memgit.phrasing import counted
from memgit.planning.questions import Question
from memgit.rules.rule import Finding
from memgit.store.edits import Change
from memgit.store.store import Store

_MOST_LISTED = 50
_REVIEW_IT = ": see `git diff --cached`, then commit."


@dataclass
class Outcome:
    stores: list[Store] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)
    changes: list[Change] = field(default_factory=list)
    questions: list[Question] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    older: list[Finding] = field(default_factory=list)
    """Findings from before the change under check, which get one line together."""
    diff: str = ""
    """Set by a dry run."""
    proposals: list[ProposalSummary] = field(default_factory=list)
    """Those that the command made, listed or decided on."""
    is_about_proposals: bool = False
    """Whether having none is worth reporting."""
    commit: str | None = None
    """The commit that accepting a proposal made."""
    instructions: list[str] = field(default_factory=list)
    """The instruction files that were read."""
    staged: list[str] = field(default_factory=list)
    """The files that the command staged."""

    def __post_init__(self) -> None:
        self.read(self.stores)

    def read(self, stores: Sequence[Store]) -> None:
        """Note what the command read, memory and instruction files apart."""
        self.stores = [store for store in stores if not isinstance(store, Instructions)]
        for store in stores:
            if isinstance(store, Instructions):
                self.instructions = list(store.parts)

    def note_staged(self, paths: Sequence[str]) -> None:
        """One note counts all that is staged, however many stores and passes had a part."""
        self.staged = list(dict.fromkeys([*self.staged, *paths]))
        # A change is listed under one path, though it may write an archive too.
        listed = {change.path for change in self.changes}
        unlisted = [path for path in self.staged if path not in listed]
        also = f", including {', '.join(unlisted[:_MOST_LISTED])}" if unlisted else ""
        self.notes[:] = [note for note in self.notes if not note.endswith(_REVIEW_IT)]
        self.notes.append(f"Staged {counted(len(self.staged), 'file')}{also}{_REVIEW_IT}")

    @property
    def exit_code(self) -> int:
        return int(any(finding.severity == "error" for finding in self.findings))
