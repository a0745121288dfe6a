"""A note as the judge reads it: plain passages, each with what it stands under."""

from __future__ import annotations

import re
from collections.abc import Iterator

from memgit.judge import Passage, label_kind, leads_in
from memgit.store.blocks import Entry, Section
from memgit.store.document import Document
from memgit.store.markers import is_example, marked
from memgit.store.statements import own_words
from memgit.text.labels import is_lead_in
from memgit.text.sentences import sentences

# `**Decision:** …` on a line of its own starts a new passage, even without a blank line.
_LABELLED_LINE = r"\n(?=[ \t]*(?:\*\*[^*\n]{1,40}(?::\*\*|\*\*:)|[A-Z][\w ]{0,24}: ))"
_NEAR_LINK = r"!?\[([^\[\]\n]{0,300})\]\((?!\.\./|/|\w{1,20}:)[^()\n]{0,300}\)"


def _heading(section: Section) -> str:
    """The nearest heading that says what kind of text follows. A note's title only names it."""
    current: Section | None = section
    while current and current.level > 1:
        if label_kind(current.title):
            return current.title
        current = current.parent
    if current and label_kind(current.title) == "decision" and section is current:
        return current.title
    return section.title if section.level > 1 else ""


def passage_text(entry: Entry) -> str:
    return own_words(entry) if entry.kind == "row" else unlinked(own_words(entry)).strip()


def unlinked(text: str) -> str:
    """A link to a neighbouring file would point nowhere from the summary's folder."""
    return re.sub(_NEAR_LINK, r"\1", text)


def _under(lead: str, heading: str, text: str) -> tuple[str, str]:
    """An item keeps a lead-in that it cannot do without, such as "We must never:"."""
    if lead and leads_in(lead):
        return f"{lead.rstrip(':：')}: {text}", heading
    return text, lead if label_kind(lead) else heading


def _item(path: str, item: Entry, lead: str, heading: str) -> Iterator[Passage]:
    text, heading = _under(lead, heading, passage_text(item))
    introduces = is_lead_in(text) or len(text.split()) <= 3
    if not (item.children and introduces):
        yield Passage(text, heading, path, item.line)
    for child in item.children:
        yield from _item(path, child, text if introduces else "", heading)


def passages(document: Document) -> Iterator[Passage]:
    """The prose of a note, less its examples and what it marks as withdrawn."""
    path = document.path
    withdrawn = [(one.start, one.end) for one in marked(document) if one.sure]
    for section in document.sections:
        if is_example(section):
            continue
        heading = _heading(section)
        entries = [
            entry
            for entry in section.entries
            if entry.is_prose and not any(start <= entry.start < end for start, end in withdrawn)
        ]
        lead = section.title if section.level > 1 else ""
        above = _heading(section.parent) if section.parent else ""
        if label_kind(above) == "decision" and " " in lead and not label_kind(lead):
            yield Passage(lead, above, path, section.line)
            lead = ""
        elif entries and (len(lead.split()) > 3 or re.search(r"[:：] ?\S", lead)):
            yield Passage(lead, "", path, section.line)
            lead = ""
        for entry, following in zip(entries, [*entries[1:], None], strict=False):
            if entry.kind == "item":
                yield from _item(path, entry, lead, heading)
            elif entry.table:
                column = next((name for name in entry.table.columns if label_kind(name)), "")
                decides = label_kind(column) in ("decision", "constraint", "question", "risk")
                yield Passage(passage_text(entry), column if decides else heading, path, entry.line)
            else:
                pieces, lead = re.split(_LABELLED_LINE, passage_text(entry)), ""
                if following and following.kind == "item":
                    lead = _take_lead(pieces)
                yield from (Passage(piece, heading, path, entry.line) for piece in pieces)


def _take_lead(pieces: list[str]) -> str:
    """Take the sentence that introduces a list off the end of a paragraph."""
    *rest, last = sentences(pieces[-1]) or [""]
    if not (is_lead_in(last) or (not rest and label_kind(last))):
        return ""
    pieces[-1] = " ".join(rest)
    return last.replace("**", "")
