"""`<!-- memgit-keep -->`, with which a person puts text beyond decay's reach."""

from __future__ import annotations

from memgit.store.blocks import Entry
from memgit.store.document import Document
from memgit.store.marks import says_keep


def marked_to_keep(document: Document) -> set[Entry]:
    """A mark keeps its entry; on its own line, the next entry or table; at a heading, all."""
    if not says_keep(document.text):
        return set()
    marked: set[Entry] = set()
    whole = {section for section in document.sections if says_keep(section.title)}
    for entry, following in zip(document.entries, [*document.entries[1:], None], strict=False):
        if entry.kind == "code" or not says_keep(entry.raw):
            continue
        marked.add(entry)
        if entry.kind == "html" and entry is entry.section.entries[0]:
            whole.add(entry.section)
        elif entry.kind == "html" and following and following.section is entry.section:
            marked.update(following.table.rows if following.table else [following])
        elif entry.kind == "html" and following:
            whole.add(following.section)
    spans = [(section.start, section.end) for section in whole]
    return marked | {e for e in document.entries if any(a <= e.start < b for a, b in spans)}
