"""Amending a heading, which is no entry."""

from __future__ import annotations

import re
from dataclasses import replace

from memgit.passes.apply import checks
from memgit.passes.apply.archiving import take_out
from memgit.passes.apply.desk import Desk, change_for
from memgit.passes.apply.locating import occurrences, piece_of
from memgit.passes.apply.refusal import EditError
from memgit.planning.answer import Cite, WriterEdit
from memgit.screen.secrets import redact
from memgit.store.blocks import Section
from memgit.store.document import Document
from memgit.store.marks import says_keep

_MARKS = re.compile(r"\s*#{1,6} +")


def meant(document: Document, edit: WriterEdit) -> Section | None:
    """The heading that holds `old`, unless an entry does. Its `#` marks settle that."""
    old = edit.old or ""
    piece = _unmarked(old)
    holders = [s for s in document.sections[1:] if piece and occurrences(_line(document, s), piece)]
    if not holders or any(occurrences(entry.raw, old) for entry in document.entries):
        return None
    holders = [section for section in holders if section.title == piece] or holders
    holders = [section for section in holders if edit.section in section.titles] or holders
    if len({section.titles for section in holders}) > 1:
        raise EditError(
            f"`old` fits {len(holders)} headings of {document.path}. "
            "Give a longer piece, or the heading above it as its `section`"
        )
    return holders[-1]


def amend(desk: Desk, edit: WriterEdit, section: Section) -> None:
    document = desk.plan.store.document(edit.path)
    line = _line(document, section)
    start, end = piece_of(line, _unmarked(edit.old or ""))
    raw = " ".join(f"{line[:start]}{_unmarked(edit.new)}{line[end:]}".split())
    rest = document.data[section.start : section.body].decode()[len(line) :]
    amended = Document(edit.path, f"{raw}{rest}".encode()).sections[-1]
    if amended.level != section.level or not amended.title or says_keep(line) > says_keep(raw):
        raise EditError("that would take away the heading or its mark. Change only its words")
    if amended.title == section.title:
        desk.plan.notes.append(f"Edit {edit.number} changes nothing.")
        return
    if any(s.title == amended.title and s.parent is section.parent for s in document.sections):
        raise EditError("the file has that heading already. `move` the entries there")
    checks.screen(raw, "the amended heading")
    # A heading has too few words to share some with a quote, so it counts among the quotes.
    title = redact(section.title)
    cite = edit.cite and (*edit.cite, Cite(edit.path, title))
    desk.verify(replace(edit, cite=cite), amended.title, [title], section.titles[:-1])
    reason = "a writer amended the heading"
    change = change_for(edit, "updated", reason, before=line, after=raw, written=raw)
    text, span = raw + rest.replace("\r\n", "\n"), (section.start, section.body)
    take_out(desk.plan, change, span, lambda now, stop: now.replace(section.start, stop, text))


def _line(document: Document, section: Section) -> str:
    return document.data[section.start : section.body].decode().partition("\n")[0].rstrip()


def _unmarked(text: str) -> str:
    marks = _MARKS.match(text)
    return text[marks.end() if marks else 0 :].strip()
