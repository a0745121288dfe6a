"""Edits to memories: a new file, an insight worked into an old one, a file retired."""

import posixpath
import re
from collections.abc import Iterable, Iterator, Sequence
from datetime import date

from memgit.errors import RefusedError
from memgit.judge import adds_to, denied_terms, disputed_clauses, extends, lost, terms_of
from memgit.passes.promote.logs import Insight
from memgit.passes.promote.memories import Encounter
from memgit.passes.promote.recurring import Topic
from memgit.planning.notes import Note, summary
from memgit.store.document import Document, cell_text
from memgit.store.edits import Change, Edit
from memgit.store.frontmatter import Value, render_frontmatter
from memgit.store.links import relative_path
from memgit.store.rows import all_rows, entry_of
from memgit.store.statements import blocks, claims, ended
from memgit.store.store import Store
from memgit.text.markers import as_item_text
from memgit.text.sentences import without_clause

_RELATIVE_LINK = re.compile(r"(?<=\]\()(?![a-zA-Z][\w+.-]*:|[/#<])[^()\s]{1,400}(?=\))")
_SIGNS = {"worked": "✅ ", "failed": "❌ "}
_OWN_WORDS = "Worked Didn't work Also noted"


def moved(insight: Insight, path: str, text: str = "") -> str:
    """An insight's wording as a paragraph of the file at `path`, where its links still work."""

    def repoint(link: re.Match[str]) -> str:
        target = posixpath.normpath(posixpath.join(posixpath.dirname(insight.path), link[0]))
        return link[0] if target.startswith("..") else relative_path(path, target)

    text = _RELATIVE_LINK.sub(repoint, text or insight.wording)
    return as_item_text(text)


def body_for(topic: Topic, path: str) -> str:
    details = "".join(
        f"- {_SIGNS.get(i.kind, '')}{moved(i, path, i.text)}\n" for i in topic.details
    )
    return f"{moved(topic.lead, path)}\n" + (f"\nAlso noted:\n\n{details}" if details else "")


def own_words(topic: Topic, path: str) -> str:
    """What memgit adds to a topic's wording."""
    texts = (moved(insight, path) for insight in (topic.lead, *topic.details))
    return " ".join(
        [_OWN_WORDS, *(link for text in texts for link in _RELATIVE_LINK.findall(text))]
    )


def checked(wording: str, statements: Iterable[str], question: str) -> str:
    """An answer's wording as a body, if every statement survives in it."""
    body = Document("answer", wording.encode(errors="replace"))
    text = body.data[body.frontmatter.end :].decode().replace("\r\n", "\n").strip()
    if missing := lost(text, statements):
        listed = "".join(f"\n  {statement}" for statement in missing[:10])
        raise RefusedError(
            f"The wording for {question} drops or changes what follows. "
            f"Put it back, or answer without wording.{listed}"
        )
    return text + "\n"


def creation(note: Note, reason: str, sources: Sequence[str], stamps: str) -> Change:
    return Change(
        "added",
        note.path,
        (Edit.create(note.path, note.text),),
        reason,
        after=note.body.strip(),
        source=sources[0],
        cites=tuple(sources[1:]),
        stamps=f"{render_frontmatter(note.fields)} {stamps}",
    )


def _dates(store: Store, today: date, *keys: str) -> dict[str, Value]:
    return {key: today for key in keys if key in store.layout.note_fields}


def reference_to(store: Store, path: str) -> str:
    """How `supersedes` and `superseded_by` name a file: a decision record goes by its id."""
    name, part = posixpath.basename(path), store.part_of(path)
    is_known_by_id = part and part.naming and "id" in part.schema.required
    return name.removesuffix(".md") if is_known_by_id else name


def retirement(store: Store, path: str, successors: Sequence[str], today: date) -> Change:
    front, schema = store.document(path).frontmatter, store.parts[path].schema
    statuses = schema.values("status")
    values = _dates(store, today, *store.layout.fields.updated)
    if statuses or front.node("status"):
        values["status"] = "superseded" if "superseded" in statuses else "deprecated"
    names = [reference_to(store, successor) for successor in successors]
    values["superseded_by"] = names if names[1:] else names[0]
    reason = f"deprecated, superseded by {', '.join(names)}"
    return Change("updated", path, front.update(values), reason, derived=True)


def verification(store: Store, path: str, today: date) -> Change:
    values = _dates(store, today, store.layout.fields.verified, *store.layout.fields.updated)
    edits = store.document(path).frontmatter.update(values) if values else ()
    return Change("updated", path, edits, "verified today", derived=True)


def replaced(statement: str, topic: Topic, memory: Encounter) -> str:
    """The part of a memory's statement that the topic contradicts or says more fully."""
    if clauses := disputed_clauses(statement, topic.lead.text):
        return clauses[0]
    is_outdone = memory.relation == "disagrees" or extends(topic.lead.text, statement)
    return statement if statement == memory.statement.text and is_outdone else ""


def worked_in(document: Document, topic: Topic, memory: Encounter) -> tuple[list[Edit], list[str]]:
    """Edits that add a topic beside the statement that it met, and the entries that they overwrite.

    The insight takes the place of whatever it contradicts, so the two never stand side by side.
    """
    lead, near = topic.lead, memory.statement.text
    new = [lead, *(i for i in topic.details if adds_to(document.text, i.text))]
    text = " ".join(ended(moved(insight, document.path)) for insight in new)
    edits, overwritten = [], []
    anchor = None
    for block in blocks(document):
        for statement in block.statements if block.entry.is_prose else ():
            if statement.text == near:
                anchor = block, statement
            if not (clause := replaced(statement.text, topic, memory)):
                continue
            overwritten.append(block.entry.raw)
            rest = without_clause(statement.text, clause)
            if block.entry.kind == "row":
                edits.append(document.remove(block.entry))
            elif rest or text or len(block.statements) > 1:
                spelt = " ".join(filter(None, [rest and ended(rest), text]))
                edits.append(document.replace(statement.start, statement.end, spelt))
                text = ""
            elif block.entry.kind == "item":
                edits.append(document.remove(block.entry))
            else:
                edits.append(document.replace(statement.start, statement.end, ""))
    if text and anchor and anchor[0].entry.kind == "item":
        edits.append(document.insert(anchor[0].entry.end, anchor[0].prefix + text))
    elif text and anchor and anchor[0].is_sentences and ended(near) == near:
        edits.append(document.replace(anchor[1].end, anchor[1].end, f" {text}"))
    elif text:
        edits.append(document.append(text))
    return edits, list(dict.fromkeys(overwritten))


def _outdated_terms(document: Document, topic: Topic, memory: Encounter) -> set[str]:
    """What a memory says only where the topic replaces it: the figures, if there are any."""
    gone: set[str] = set()
    stays = terms_of(topic.lead.text).keys() - denied_terms(topic.lead.text)
    for statement in claims(document):
        clause = replaced(statement.text, topic, memory)
        gone.update(terms_of(clause))
        stays.update(terms_of(without_clause(statement.text, clause) if clause else statement.text))
    return {term for term in gone - stays if term[0].isdigit()} or gone - stays


def redescribed(
    store: Store, before: Store, updates: dict[str, tuple[Topic, Encounter]]
) -> Iterator[Change]:
    """Bring descriptions into line, where they repeat what an update just replaced."""
    outdated = {path: _outdated_terms(before.document(path), *met) for path, met in updates.items()}

    def anew(path: str, old: str) -> str:
        """The parts that still hold, then the insight. Empty if no part is out of date."""
        parts = re.split(r"[,;] ", old)
        kept = [part for part in parts if outdated[path].isdisjoint(terms_of(part))]
        lead = summary(updates[path][0].lead.text)
        if kept == parts:
            return lead if replaced(old, *updates[path]) else ""
        return f"{ended(', '.join(kept))} {lead}" if kept else lead

    def change(edit: Edit, before: str, after: str) -> Change:
        reason = "described the memory anew"
        return Change("updated", edit.path, (edit,), reason, before, after, derived=True)

    for path in updates:
        front = store.document(path).frontmatter
        if (old := front.get("description")) and (new := anew(path, old)):
            yield change(front.set("description", new), old, new)
    for row in all_rows(store):
        if row.file not in updates or not row.sole or store.role(row.source) is None:
            continue
        entry, index = entry_of(store, row), store.document(row.source)
        if cell := entry.cell("description", "summary"):
            old, start, end = cell.text, cell.start, cell.end
        elif entry.kind == "item" and entry.links:
            start, end = entry.links[0].end, entry.start + len(entry.raw.rstrip().encode())
            old = index.data[start:end].decode().lstrip(" —–-:")
        else:
            continue
        if new := anew(row.file, old):
            yield change(
                index.replace(start, end, cell_text(new) if cell else f" — {new}"), old, new
            )
