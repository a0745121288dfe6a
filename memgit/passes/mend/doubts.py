"""What a writer is asked to settle. A new kind of doubt is one more function that yields them."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from memgit.passes.promote.memories import live_notes
from memgit.passes.promote.overlaps import overlaps
from memgit.rules.rule import Finding
from memgit.store.layout import LIVE
from memgit.store.store import Store

# No edit of an entry mends these, or another pass does.
_NOT_FOR_A_WRITER = {"conflict-marker", "filename", "frontmatter-invalid", "over-budget"}
_NOT_FOR_A_WRITER |= {"stale", "unreadable"}


class Doubt(NamedTuple):
    finding: Finding
    others: tuple[str, ...] = ()
    """The other files of the store that a writer must read to settle it."""
    evidence: tuple[tuple[str, str], ...] = ()
    """Passages from outside the store, each after its source: a path, a commit or none."""
    is_hunch: bool = True
    """Whether `check` would not report it."""
    key: str = ""

    @property
    def message(self) -> str:
        return "Hunch: " * self.is_hunch + self.finding.message


class Doubts(NamedTuple):
    open: list[Doubt]
    answered: list[Doubt]
    """Those that a writer has seen as they are now."""
    waiting: int
    """How many weaker hunches are in neither list."""


def entry_text(store: Store, path: str, line: int) -> str:
    entries = (document.entry_at(line) for document in store.documents([path]))
    return next((entry.text for entry in entries if entry), "")


def from_findings(store: Store, findings: Iterable[Finding]) -> Iterator[Doubt]:
    """Those in live memory that `check --fix` leaves."""
    closed = store.always_loaded if store.layout.hand_kept else None
    for finding in findings:
        is_open = finding.path in store.parts and store.role(finding.path) in LIVE
        is_open = is_open and finding.path != closed
        if is_open and not finding.fix and finding.rule not in _NOT_FOR_A_WRITER:
            names = re.findall(r"[^\s`\"(]+\.md", finding.message)
            paths = (name if name in store.parts else store.path(name) for name in names)
            others = dict.fromkeys(p for p in paths if p in store.parts and p != finding.path)
            yield Doubt(finding, tuple(others))


def from_topics(store: Store) -> Iterator[Doubt]:
    """Pairs of notes that are filed under the same topics."""
    key = store.layout.fields.topics
    topics = {path: store.cards[path].get_list(key) for path in live_notes(store)}
    for a, b, shared in overlaps(topics, lambda pair: 0):
        message = f"It may repeat or contradict {b}: both are about {', '.join(shared)}."
        yield Doubt(Finding(a, 1, message, b, severity="warning", rule="duplicate"), (b,))
