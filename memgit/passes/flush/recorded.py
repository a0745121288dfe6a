"""What memory holds already, as slots that a flush can find, compare and fill anew."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from memgit.passes.flush.candidates import Candidate
from memgit.passes.flush.facts import facts_in
from memgit.store.blocks import Entry, Section
from memgit.store.document import Document
from memgit.store.layout import Role
from memgit.store.statements import own_text
from memgit.store.store import Store
from memgit.text.dates import known_date
from memgit.text.index import CandidateIndex
from memgit.text.labels import is_label, is_lessons_label, split_label
from memgit.text.words import fold, terms

_MOST_NEEDLES = 500
_FEW = 200


@dataclass(slots=True, eq=False)
class Slot:
    """A recorded entry, or one that this run adds."""

    text: str
    entry: Entry | None = None
    path: str = ""
    start: int = 0
    raw: str = ""
    """The text as it is written, from byte `start` on."""
    open: bool = True
    """False for what is never rewritten: dated records and the agent's ledgers."""
    sources: list[Candidate] = field(default_factory=list)
    """The candidates that made the text what it is, oldest first."""
    witnesses: list[Candidate] = field(default_factory=list)
    """The candidates that say what the recorded entry says."""
    worded: bool = False
    """Whether the text comes from an answer, and so is written as it is."""
    parents: tuple[str, ...] = ()
    """The label and the bullets that a recorded entry stands under."""

    @property
    def nested(self) -> str:
        """The lines to write under a new entry's opening."""
        return "" if self.worded else self.sources[-1].nested

    @property
    def is_setting(self) -> bool:
        """A row of a key and its value, which skills may parse. `raw` is the value alone."""
        return bool(self.entry and self.entry.kind == "row")

    @property
    def headings(self) -> tuple[str, ...]:
        return self.entry.section.titles if self.entry else (self.sources[-1].heading,)


class Recorded:
    """Slots by likeness. For a few candidates, only entries that share words with one are read."""

    def __init__(self, wanted: Sequence[Candidate]) -> None:
        self._index: CandidateIndex[Slot] = CandidateIndex()
        self._wanted = [n for c in wanted for n in _needles(c)] if len(wanted) <= _FEW else None
        if self._wanted and any(len(needles) > _MOST_NEEDLES for needles, _ in self._wanted):
            self._wanted = None  # searching each entry for them would cost more than reading all

    def read(self, store: Store, paths: Sequence[str]) -> None:
        store.snapshot.prefetch(paths)
        texts = ((path, store.snapshot[path].decode(errors="replace")) for path in paths)
        for document in store.documents([path for path, text in texts if self._matters(text)]):
            is_open = store.role(document.path) in (Role.CORE, Role.NOTE)
            labels: dict[Section, tuple[str, ...]] = {}
            for entry in document.entries:
                if entry.is_prose and self._matters(entry.raw):
                    for slot in _slots(document, entry):
                        opening = " ".join([*entry.section.titles, slot.text.lstrip("*")[:10]])
                        slot.open &= is_open and not known_date(opening)
                        slot.parents = (*labels.get(entry.section, ()), *slot.parents)
                        self.put(slot)
                if entry.kind == "paragraph":
                    last = entry.raw.strip().rpartition("\n")[2]
                    is_scope = is_label(last) and not is_lessons_label(last)
                    labels[entry.section] = (last,) if is_scope else ()

    def put(self, slot: Slot) -> None:
        self._index.add(slot, slot.text)

    def like(self, text: str, limit: int = 6) -> list[Slot]:
        return self._index.candidates(text, limit) if len(self._index) else []

    def _matters(self, text: str) -> bool:
        if self._wanted is None:
            return True
        folded = fold(text)
        return any(
            sum(needle in folded for needle in needles) >= enough
            for needles, enough in self._wanted
        )


def _needles(candidate: Candidate) -> Iterator[tuple[set[str], int]]:
    """Sets of stems to look for, each with how many of them a related entry has."""
    for text in {candidate.text, *facts_in(candidate.text)[:8]}:
        label = split_label(text)[0] if candidate.kind == "noise" else ""
        needles = {term.removesuffix("i") for term in terms(label or text)}
        yield needles, max(1, len(needles) if label else min(3, len(needles) // 2))


def _slots(document: Document, entry: Entry) -> Iterator[Slot]:
    if len(cells := entry.cells) == 2 and not known_date(entry.text):
        key, value = cells
        yield Slot(f"{key.text}: {value.text}", entry, document.path, value.start, value.text)
        return
    if entry.kind in ("row", "quote"):
        yield Slot(entry.text, entry, document.path, open=False)
        return
    own, start = own_text(entry), entry.start + len(entry.marker.encode())
    lines = re.findall(r"[^\n]*\n|[^\n]+", own)
    one_a_line = entry.kind == "paragraph" and all(split_label(line)[0] for line in lines)
    for raw in lines if one_a_line else [own]:
        yield Slot(" ".join(raw.split()), entry, document.path, start, raw.rstrip())
        start += len(raw.encode())
    if entry.text != " ".join(own.split()):
        yield Slot(entry.text, entry, document.path, open=False)
    for child in entry.children:
        for slot in _slots(document, child):
            slot.parents = (own, *slot.parents)
            yield slot
