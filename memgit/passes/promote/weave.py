"""Two memories' bodies as one document: each statement once, beside those of its kind."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from memgit.judge import Scale, TopicIndex, covers, disputed_clauses, extends, topic_key
from memgit.store.blocks import Section
from memgit.store.document import Document
from memgit.store.statements import Block, Statement, blocks, claims, ended
from memgit.text.labels import is_lead_in
from memgit.text.sentences import without_clause
from memgit.text.words import fold

_WORD_OR_SIGN = re.compile(r"\d+(?:[.,:]\d+)*|\w+|[^\w\s.,;:!*_`'’\"。，]")
_Texts = dict[tuple[str, Statement], str]
"""The wording of statements, each after its side: `a` or `b`."""


class Dispute(NamedTuple):
    """Two statements that cannot both hold, and the clause of each that says so."""

    a: Statement
    b: Statement
    a_says: str
    b_says: str
    may_agree: bool = False
    """They differ in so few words that only a reader can tell a rewording from a rival."""


@dataclass
class _Piece:
    """A block of the merged document."""

    block: Block
    prefix: str
    texts: list[str]
    header: str
    """For a row, its table's header; for an item, the words that lead to its list."""

    @property
    def is_bullet(self) -> bool:
        return self.block.entry.kind == "item" and not self.prefix.strip()[:1].isdigit()

    @property
    def is_plain(self) -> bool:
        return self.block.entry.kind == "paragraph" and not self.block.label

    @property
    def introduces(self) -> bool:
        return _introduces(self.texts)

    def continues(self, other: "_Piece") -> bool:
        """Whether it is the next item of the other's list, or the next row of its table."""
        kind = self.block.entry.kind
        alike = (self.header, self.is_bullet) == (other.header, other.is_bullet)
        return kind in ("item", "row") and kind == other.block.entry.kind and alike


@dataclass
class _Chapter:
    heading: str
    pieces: list[_Piece] = field(default_factory=list)


class Weave:
    """`a` gives the outline; what only `b` says is worked into it."""

    def __init__(self, a: Document, b: Document) -> None:
        self._a, self._b = a, b
        self.disputes: list[Dispute] = []
        self._rewritten: _Texts = {}
        ours = [statement for statement in claims(a) if not _introduces([statement.text])]
        index = TopicIndex([statement.text for statement in ours], Scale(()))
        self._cases = {**_cases(a, "a"), **_cases(b, "b")}
        twins: dict[tuple[str, ...], list[Statement]] = {}
        for statement in (s for block in blocks(a) for s in block.statements):
            twins.setdefault(_wording(statement), []).append(statement)
        said = set(claims(b))
        for statement in (s for block in blocks(b) for s in block.statements):
            if any(
                self._is_one_case(twin, statement) for twin in twins.get(_wording(statement), ())
            ):
                self._rewritten["b", statement] = ""
            elif statement in said and not _introduces([statement.text]):
                like = (ours[at] for _, at in index.like(statement.text))
                self._compare(statement, [s for s in like if _wording(s) != _wording(statement)])

    def _is_one_case(self, ours: Statement, theirs: Statement) -> bool:
        """The same words under "Always:" and "Never:", or Staging and Production, are two facts."""
        (lead, heading), (their_lead, their_heading) = (
            self._cases["a", ours],
            self._cases["b", theirs],
        )
        return lead == their_lead and (heading == their_heading or not (heading and their_heading))

    def _compare(self, theirs: Statement, candidates: list[Statement]) -> None:
        """A statement goes unasked only where the other file has it word for word."""
        beside = [ours for ours in candidates if self._is_one_case(ours, theirs)]
        if any(_opens_with(ours, theirs) for ours in beside):
            self._rewritten["b", theirs] = ""
            return
        disputes = [
            Dispute(ours, theirs, *clauses)
            for ours in candidates
            if (clauses := disputed_clauses(ours.text, theirs.text))
        ]
        twin = next((ours for ours in beside if covers(ours.text, theirs.text)), None)
        if twin and not disputes and not _opens_with(theirs, twin):
            disputes = [Dispute(twin, theirs, twin.text, theirs.text, may_agree=True)]
        self.disputes += disputes
        for ours in () if disputes or not _is_one_sentence(theirs) else beside:
            is_free = ("a", ours) not in self._rewritten and _is_one_sentence(ours)
            if is_free and _opens_with(theirs, ours):
                self._rewritten["a", ours], self._rewritten["b", theirs] = theirs.text, ""
                return

    def _less_losers(self, texts: _Texts, won_by_b: Collection[Dispute]) -> _Texts:
        """`texts`, and what is left of each statement that lost. `a` wins the other disputes."""
        texts = dict(texts)
        for dispute in self.disputes:
            side, loser, clause = (
                ("a", dispute.a, dispute.a_says)
                if dispute in won_by_b
                else ("b", dispute.b, dispute.b_says)
            )
            texts[side, loser] = without_clause(texts.get((side, loser), loser.text), clause)
        return texts

    def surviving(self, won_by_b: Collection[Dispute]) -> list[str]:
        """The statements of both files, less the clauses that lost a contradiction."""
        every = {(side, statement): statement.text for side, statement in self._cases}
        return list(filter(None, self._less_losers(every, won_by_b).values()))

    def body(self, title: str, won_by_b: Collection[Dispute]) -> str:
        """The merged text. It has a title if either file had."""
        texts = self._less_losers(self._rewritten, won_by_b)
        chapters = {"": _Chapter("")}
        for side, document in (("a", self._a), ("b", self._b)):
            previous = None
            for block, header in _with_headers(document):
                kept = [t for s in block.statements if (t := texts.get((side, s), s.text))]
                if block.statements and not kept:
                    previous = None
                    continue
                pieces = _chapter(chapters, document, block.entry.section).pieces
                piece = _Piece(block, block.prefix, kept, header)
                if side == "a":
                    pieces.append(piece)
                else:
                    previous = _work_in(piece, pieces, previous)

        titles = {s.title for d in (self._a, self._b) for s in d.sections if _is_title(d, s)}
        parts = [f"# {titles.pop() if len(titles) == 1 else title}"] if titles else []
        for chapter in chapters.values():
            parts += filter(None, (chapter.heading, _render(chapter.pieces)))
        targets = dict.fromkeys(line for d in (self._a, self._b) for line in _link_targets(d))
        return "\n\n".join(filter(None, [*parts, "\n".join(targets)])) + "\n"


def _wording(statement: Statement) -> tuple[str, ...]:
    """Its words and signs in order, less what only styles them. Code is taken as it stands."""
    if "\n" in statement.text or "`" in statement.text:
        return tuple(statement.text.rstrip(".").split())
    return tuple(_WORD_OR_SIGN.findall(fold(statement.text)))


def _opens_with(longer: Statement, shorter: Statement) -> bool:
    start = _wording(shorter)
    return _wording(longer)[: len(start)] == start and extends(longer.text, shorter.text)


def _cases(document: Document, side: str) -> dict[tuple[str, Statement], tuple[str, str]]:
    """For each statement, the words that lead to it and the heading above it."""
    cases: dict[tuple[str, Statement], tuple[str, str]] = {}
    for block, header in _with_headers(document):
        section = block.entry.section
        heading = "" if _is_title(document, section) else topic_key(section.title)
        cases |= {(side, statement): (header, heading) for statement in block.statements}
    return cases


def _is_one_sentence(statement: Statement) -> bool:
    return "\n" not in statement.text and not statement.text.startswith(("|", ">"))


def _is_title(document: Document, section: Section) -> bool:
    top = [other for other in document.sections if other.level == 1]
    return top == [section] == document.sections[1:2]


def _chapter(chapters: dict[str, _Chapter], document: Document, section: Section) -> _Chapter:
    """The chapter for a section. Headings that differ only in spelling share one."""
    if section.parent is None or _is_title(document, section):
        return chapters[""]
    parent = _chapter(chapters, document, section.parent)
    above = next(key for key, chapter in chapters.items() if chapter is parent)
    key = f"{above}/{topic_key(section.title)}"
    if key not in chapters:
        chapters[key] = _Chapter(f"{'#' * min(6, key.count('/') + 1)} {section.title}")
        # A new subsection goes under its parent, not at the end.
        keys = list(chapters)
        last = max(at for at, other in enumerate(keys[:-1]) if f"{other}/".startswith(f"{above}/"))
        for later in keys[last + 1 : -1]:
            chapters[later] = chapters.pop(later)
    return chapters[key]


def _introduces(texts: list[str]) -> bool:
    return not texts or is_lead_in(texts[-1])


def _with_headers(document: Document) -> Iterator[tuple[Block, str]]:
    """An item under "Never:" must not join a list under "Always:", nor a row another table."""
    lead, section = "", None
    for block in blocks(document):
        texts = [statement.text for statement in block.statements]
        if block.entry.section is not section:
            lead, section = "", block.entry.section
        if table := block.entry.table:
            yield block, f"| {' | '.join(table.columns)} |\n|{'---|' * len(table.columns)}\n"
        elif block.entry.kind == "item":
            yield block, lead
        else:
            lead = (texts[-1] if texts else block.label) if _introduces(texts) else ""
            yield block, ""


def _link_targets(document: Document) -> list[str]:
    """The `[name]: target` lines, which belong to no entry."""
    lines = enumerate(document.text.split("\n"), 1)
    return [
        line.rstrip()
        for number, line in lines
        if re.match(r"\[[^\]]+\]: ", line) and not document.entry_at(number)
    ]


def _work_in(piece: _Piece, pieces: list[_Piece], previous: _Piece | None) -> _Piece | None:
    """Put a piece where it belongs. Gives the piece that what follows it should stay with."""
    label = piece.block.label
    twin = next((other for other in pieces if label and other.block.label == label), None)
    if twin and not (twin.texts and twin.introduces and piece.texts and piece.introduces):
        first, last = (piece, twin) if twin.introduces else (twin, piece)
        twin.texts = [*first.texts[:-1], *map(ended, first.texts[-1:]), *last.texts]
        return twin if piece.introduces else None
    at = _place(piece, pieces, previous)
    if at and piece.is_bullet and piece.block.is_sentences and piece.continues(pieces[at - 1]):
        piece.prefix = pieces[at - 1].prefix
    pieces.insert(at, piece)
    return piece


def _place(piece: _Piece, pieces: list[_Piece], previous: _Piece | None) -> int:
    kind = piece.block.entry.kind
    after_previous = next((n for n, other in enumerate(pieces, 1) if other is previous), 0)
    if previous and after_previous and piece.continues(previous):
        return after_previous
    if piece.is_bullet or kind == "row":  # numbered steps keep their own list
        for at in range(len(pieces), 0, -1):
            if piece.continues(pieces[at - 1]):
                return at
    if previous and after_previous and (previous.introduces or piece.header or kind == "code"):
        return after_previous
    if piece.block.label:
        return len(pieces)
    # Statements come first, then lists and code, then the labelled reasons.
    is_statement = piece.is_plain and not piece.introduces
    for at, other in enumerate(pieces):
        leads_on = other.introduces or [p.block.entry.kind for p in pieces[at + 1 : at + 2]] == [
            "code"
        ]
        if other.block.label or (leads_on and not piece.introduces):
            return at
        if is_statement and not other.is_plain:
            return at
    return len(pieces)


def _render(pieces: list[_Piece]) -> str:
    text = ""
    for before, piece in zip([None, *pieces], pieces, strict=False):
        if before and piece.continues(before):
            text += "\n"
        else:
            text += ("\n\n" if before else "") + (piece.header if piece.block.entry.table else "")
        text += re.sub("([。！？]) ", r"\1", piece.prefix + " ".join(piece.texts)).rstrip()
    return text
