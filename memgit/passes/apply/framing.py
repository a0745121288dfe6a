"""The label or parent that says what an entry is, such as `Safe to wipe:`."""

from __future__ import annotations

from itertools import pairwise

from memgit.store.blocks import Entry, Section
from memgit.store.document import Document
from memgit.text.labels import is_label
from memgit.text.words import wording


def lists_in(section: Section) -> list[tuple[str, list[Entry]]]:
    """Each list, after its label as it is written, or after "" if it has none."""
    found: list[tuple[str, list[Entry]]] = []
    before = None
    for entry in section.entries:
        if entry.kind == "item" and before and before.kind == "item":
            found[-1][1].append(entry)
        elif entry.kind == "item":
            line = before.raw.strip().rpartition("\n")[2] if before and before.is_prose else ""
            found.append((line if is_label(line) else "", [entry]))
        before = entry
    return found


def label_of(entry: Entry) -> str:
    lists = lists_in(entry.section)
    return next((label for label, items in lists if any(_holds(e, entry) for e in items)), "")


def list_under(sections: list[Section], label: str) -> list[Entry]:
    lists = (each for section in sections for each in lists_in(section))
    return next((items for own, items in lists if own and wording(own) == wording(label)), [])


def with_parents(document: Document, entry: Entry, raw: str) -> str:
    """A sub-item's text under the opening lines of its parents."""
    heads, holder = [], document.entry_at(entry.line)
    while holder and holder.start < entry.start:
        heads.append(holder.head.decode())
        holder = next((child for child in holder.children if _holds(child, entry)), None)
    return "".join([*heads, raw])


def with_its_block(document: Document, entry: Entry) -> Entry | None:
    """A label and the code or quotation that it leads in to as one entry, given either."""
    for lead, block in pairwise(entry.section.entries):
        if entry in (lead, block) and block.kind in ("code", "quote") and is_label(lead.text):
            raw = document.data[lead.start : block.end].decode()
            both = Entry("paragraph", lead.start, block.end, lead.line, raw, entry.section)
            both.links = lead.links + block.links
            return both
    return None


def _holds(outer: Entry, entry: Entry) -> bool:
    return outer.start <= entry.start < outer.end
