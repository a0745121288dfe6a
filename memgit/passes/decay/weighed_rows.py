"""What the rows of an index stand for: finished work, or something that must stay loaded."""

from __future__ import annotations

import re

from memgit.judge import gives_advice, is_done_status, purpose, purpose_under
from memgit.passes.decay import status_marks
from memgit.passes.decay.keep_marks import marked_to_keep
from memgit.store.blocks import Entry, Link
from memgit.store.document import Document
from memgit.store.layout import Role
from memgit.store.links import stem_of
from memgit.store.store import Store
from memgit.text.dates import ISO_DAY

_NEWEST = 10
_MOST_WEIGHED_ON_COMMIT = 400
_OWN_RULES = ("user", "feedback")
_LASTING = ("rules", "lessons", "identity")


class WeighedRows:
    """It reads the index and the files that its rows lead to, and neither history nor the date."""

    def __init__(self, store: Store, document: Document) -> None:
        self._store, self._document = store, document
        self._rows = [entry for entry in document.entries if entry.kind in ("item", "row")]

    def movable(self, *, on_commit: bool) -> list[Entry]:
        marked = marked_to_keep(self._document)
        rows = self._rows[:-_NEWEST][: _MOST_WEIGHED_ON_COMMIT if on_commit else None]
        self._store.prefetch(filter(None, map(self.note, rows)))
        return [
            row
            for row in rows
            if row not in marked
            and not self._is_lasting(row)
            and not any(map(self._is_listing, row.links))
        ]

    def last_line_on_commit(self) -> int:
        """The last line that bears on which rows a commit can move."""
        following = self._rows[_MOST_WEIGHED_ON_COMMIT + _NEWEST :]
        return following[0].line if following else len(self._document.line_starts)

    def _summaries(self, row: Entry) -> list[str]:
        """What the row and its note's description say, piece by piece, without link targets."""
        texts = [cell.text for cell in row.cells] or [row.raw[len(row.marker) :]]
        pieces = [part for text in texts for part in re.split(r"\]\([^()]*\)", text)]
        if note := self.note(row):
            pieces.append(self._store.document(note).frontmatter.get("description") or "")
        return [piece.strip("[ —–:\r\n-") for piece in pieces]

    def is_finished(self, row: Entry) -> bool:
        """Whether its author says that the work is over, and says nothing else that matters."""
        if self._is_diary(row):
            return True
        note, said = self.note(row), self._summaries(row)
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
        path = None if row.children else self._target(row)
        is_day = re.fullmatch(ISO_DAY, stem_of(path or ""))
        return bool(path and (is_day or self._store.role(path) is Role.SESSION))

    def doubt(self, row: Entry) -> int:
        """0 for a plain pointer, 1 for what may be a lesson or open work, 2 for the fact itself."""
        if not self.note(row):
            return 2
        return int(any(map(status_marks.still_matters, self._summaries(row))))

    def _target(self, row: Entry) -> str | None:
        """Where the row's only link leads."""
        links = [link for link in row.links if link.kind != "code"]
        return self._resolve(links[0]) if len(links) == 1 else None

    def _resolve(self, link: Link) -> str | None:
        return self._store.resolver.resolve(self._document.path, link.kind, link.target)

    def note(self, row: Entry) -> str | None:
        """The one memory that a row stands for."""
        path = self._target(row)
        card = self._store.cards.get(path or "")
        is_note = card and not card.problem and self._store.role(path or "") is Role.NOTE
        return path if is_note else None

    def _type(self, row: Entry) -> str:
        path = self.note(row)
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

    def _is_listing(self, link: Link) -> bool:
        path = self._resolve(link)
        return path in self._store.cards and self._store.cards[path].is_listing


def _is_filed_as_finished(row: Entry) -> bool:
    """By the innermost heading that says anything of its rows."""
    for title in reversed(row.section.titles):
        if purpose(title) in (*_LASTING, "priorities"):
            return False
        if status_marks.is_finished_heading(title):
            return True
    return False
