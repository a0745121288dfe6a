"""The frontmatter of a file that a writer starts: its layout's fields, then the writer's own."""

from __future__ import annotations

import posixpath
import re
from collections import Counter
from collections.abc import Mapping
from datetime import date
from typing import Any

from memgit.judge import kind_of
from memgit.passes.apply.refusal import EditError
from memgit.planning.notes import NoteWriter, summary
from memgit.planning.plan import Plan
from memgit.store.document import Document
from memgit.store.frontmatter import Value
from memgit.store.layout import Fields, Role
from memgit.store.links import stem_of
from memgit.text.dates import ISO_DAY, known_date

_NEIGHBOURS = 5
_NOT_THE_WRITERS = ("supersedes", "superseded_by")


def split_text(text: str, given: Mapping[str, Any], names: Fields) -> tuple[dict[str, Value], str]:
    """A writer's fields, with any that it typed as frontmatter, and the body."""
    document = Document("the text", text.strip().replace("\r\n", "\n").encode() + b"\n")
    front = document.frontmatter
    for fault in front.faults:
        raise EditError(f"its frontmatter does not load: {fault.problem}. Give `fields` instead")
    typed = {
        key: front.get_list(key) if node.kind == "list" else node.text
        for key, node in front.fields.items()
        if node.kind != "mapping"
    }
    fields = own_fields({**typed, **given}, names)
    body = document.data[front.end :].decode().strip("\n")
    if not body.strip():
        raise EditError("the text is empty")
    return fields, f"{body}\n"


def own_fields(given: Mapping[str, Any], names: Fields) -> dict[str, Value]:
    """Those that a writer may set."""
    fields: dict[str, Value] = {}
    for key, value in given.items():
        name = key.lower().removeprefix("metadata.")
        if not re.fullmatch(r"[^\W\d][\w-]{0,39}", name):
            raise EditError("a key of `fields` must be one plain word")
        if name not in (*_NOT_THE_WRITERS, names.processed):
            fields[name] = _typed(value)
    return fields


def _typed(value: Any) -> Value:
    if isinstance(value, list):
        return [" ".join(item.split()) for item in value]
    if isinstance(value, int):
        return value
    text = " ".join(str(value).split())
    return (re.fullmatch(ISO_DAY, text) and known_date(text)) or text


def note_fields(plan: Plan, path: str, body: str, given: Mapping[str, Value]) -> dict[str, Value]:
    store, stem = plan.store, stem_of(path)
    part, document = store.part_of(path), Document(path, body.encode())
    assert part
    opening = next((entry.text for entry in document.entries if entry.is_prose), stem)
    fields: dict[str, Value] = {}
    if part.role is Role.NOTE and store.layout.note_fields:
        writer = NoteWriter(store, plan.today)
        label = writer.label([opening])._replace(name=stem)
        fields = writer.named(label, kind_of([opening]), opening, body).fields
    elif kind := _type_of_neighbours(plan, path):
        fields["type"] = kind
    if "category" in fields and (folder := store.name(path).rpartition("/")[0]):
        category = folder.partition("/")[0]
        fields |= {
            "category": category,
            "id": stem if part.naming else f"{category.upper()}-{stem}",
        }
    statuses = part.schema.values("status") or ("active",)
    title = next((section.title for section in document.sections if section.level == 1), None)
    known = {"id": stem, "title": title or summary(opening), "status": statuses[0]}
    fields |= {
        key: known[key] for key in part.schema.required if key in known and key not in fields
    }
    return overlaid(fields, given)


def overlaid(own: Mapping[str, Value], given: Mapping[str, Value]) -> dict[str, Value]:
    """The writer's values count, apart from the dates that memgit stamps."""
    fields = dict(own)
    for name, value in given.items():
        key = f"metadata.{name}" if f"metadata.{name}" in fields else name
        if isinstance(fields.get(key), tuple) and isinstance(value, str):
            value = [item.strip() for item in value.split(",")]
        if not isinstance(fields.get(key), date):
            fields[key] = value
    return fields


def _type_of_neighbours(plan: Plan, path: str) -> str | None:
    store, folder = plan.store, posixpath.dirname(path)
    alike = [p for p, part in store.parts.items() if part is store.part_of(path)]
    paths = [other for other in alike if posixpath.dirname(other) == folder][:_NEIGHBOURS]
    kinds = Counter(store.cards[other].fields.get("type") for other in paths)
    return kinds.most_common(1)[0][0] if kinds else None
