"""A note as the judge reads it: plain passages, each with what it stands under."""

from __future__ import annotations

import re
from collections.abc import Iterator

from memgit.judge import (
    Passage,
    label_kind,
    leads_in,
    names_a_subject,
    standing,
    without_times,
)
from memgit.passes.refresh.details import SUB_ITEM, takes_details
from memgit.store.blocks import Entry, Section
from memgit.store.document import Document
from memgit.store.markers import is_example, marked
from memgit.store.statements import own_words
from memgit.text.labels import is_lead_in
from memgit.text.sentences import sentences

# `**Decision:** …` on a line of its own starts a new passage, even without a blank line.
_LABELLED_LINE = r"\n(?=[ \t]*(?:\*\*[^*\n]{1,40}(?::\*\*|\*\*:)|[A-Z][\w ]{0,24}: ))"
_UNTICKED = "[ ] "
_WHILE_OPEN = {"": "priority", "decision": "question", "outcome": "priority", "aside": "noted"}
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


def _within(place: Passage, frame: str, *, is_passage: bool = False) -> Passage:
    """`place` under one more heading or bullet."""
    name = without_times(frame).replace("**", "").strip(" *_:：—–-")
    if leads_in(name) or not names_a_subject(name):
        return place
    if is_passage:
        return place._replace(parents=f"{place.parents} {name}")
    return place._replace(scope=", ".join(filter(None, (place.scope, name))))


def _item(place: Passage, item: Entry, lead: str, heading: str) -> Iterator[Passage]:
    own = passage_text(item)
    text, heading = _under(lead, heading, own)
    introduces = is_lead_in(text) or len(text.split()) <= 3
    passage, children = place._replace(text=text, heading=heading, line=item.line), item.children
    if own.startswith(_UNTICKED):
        # Taken as filed, it decides and undoes nothing.
        kind = _WHILE_OPEN.get(label_kind(heading), label_kind(heading))
        passage, introduces = passage._replace(kind=kind), False
    settles = bool(children) and not introduces and any(map(takes_details, standing([passage])))
    if settles:
        details = [c for c in children if passage.kind or _is_detail(c, heading)]
        children = [child for child in children if child not in details]
        passage = passage._replace(text=SUB_ITEM.join([passage.text, *map(_on_one_line, details)]))
    if not (children and introduces):
        yield passage
    if children and not (introduces and leads_in(text)):
        place = _within(place, own.rstrip(".。"), is_passage=not (introduces or settles))
    for child in children:
        yield from _item(place, child, text if introduces else "", heading)


def _is_detail(item: Entry, heading: str) -> bool:
    """Whether it may go when its parent is reversed. A rule or an open point has its own life."""
    text = passage_text(item)
    read = standing([Passage(text, heading)])
    is_own = text.startswith(_UNTICKED) or any(s.binding or s.kind == "question" for s in read)
    return not is_own and all(_is_detail(child, heading) for child in item.children)


def _on_one_line(item: Entry) -> str:
    text, inner = " ".join(passage_text(item).split()), "; ".join(map(_on_one_line, item.children))
    return f"{text} ({inner})" if inner else text


def passages(document: Document) -> Iterator[Passage]:
    """The prose of a note, less its examples and what it marks as withdrawn."""
    path = document.path
    withdrawn = [(one.start, one.end) for one in marked(document) if one.sure]
    places: dict[Section | None, Passage] = {}
    for section in document.sections:
        outer = places[section] = places.get(section.parent, Passage("", path=path))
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
            yield outer._replace(text=lead, heading=above, line=section.line)
            lead = ""
        elif entries and (len(lead.split()) > 3 or re.search(r"[:：] ?\S", lead)):
            yield outer._replace(text=lead, line=section.line)
            lead = ""
        if section.level > 1:
            # A short title says too little to stand for itself.
            is_passage = not lead and len(section.title.split()) > 3
            places[section] = _within(outer, section.title, is_passage=is_passage)
        place = of_list = places[section]
        for entry, following in zip(entries, [*entries[1:], None], strict=False):
            if entry.kind == "item":
                yield from _item(of_list, entry, lead, heading)
            elif entry.table:
                column = next((name for name in entry.table.columns if label_kind(name)), "")
                decides = label_kind(column) in ("decision", "constraint", "question", "risk")
                yield place._replace(
                    text=passage_text(entry),
                    heading=column if decides else heading,
                    line=entry.line,
                )
            else:
                pieces, lead = re.split(_LABELLED_LINE, passage_text(entry)), ""
                if following and following.kind == "item":
                    lead = _take_lead(pieces)
                of_list = _within(place, lead)
                for piece in pieces:
                    yield place._replace(text=piece, heading=heading, line=entry.line)


def _take_lead(pieces: list[str]) -> str:
    """Take the sentence that introduces a list off the end of a paragraph."""
    *rest, last = sentences(pieces[-1]) or [""]
    if not (is_lead_in(last) or (not rest and label_kind(last))):
        return ""
    pieces[-1] = " ".join(rest)
    return last.replace("**", "")
