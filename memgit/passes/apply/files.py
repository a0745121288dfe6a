"""The edits of a whole file: writing one, and retiring one in its layout's way."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import date

from memgit.passes.apply import description, new_file
from memgit.passes.apply.archiving import cleansed, take_out_file
from memgit.passes.apply.desk import Desk, change_for
from memgit.passes.apply.refusal import EditError
from memgit.passes.promote.editing import reference_to, retirement, verification
from memgit.passes.refresh.archiving import created
from memgit.planning.answer import WriterEdit
from memgit.planning.notes import rendered, summary
from memgit.planning.plan import Plan
from memgit.screen.secrets import redact
from memgit.store.document import Document
from memgit.store.edits import Change, Edit, apply_edits
from memgit.store.frontmatter import Value
from memgit.store.layout import CONFIDENCE, Fields, Role
from memgit.store.links import stem_of
from memgit.store.store import Store
from memgit.text.dates import ISO_DAY
from memgit.verify.capitals import without_title_case

_WRITTEN_WHOLE = (Role.NOTE, Role.RECORD, Role.SUMMARY)
# These file a note. Any other field says something, and is held to the sources.
_FILING = {"name", "id", "type", "kind", "status", "source", "category"}
_FILING |= {"tags", "scope", "severity", "level", "branch"}
_INNER_FIGURE = re.compile(r"[a-z][-_][a-z]+[-_](\d+)(?=[-_][a-z])")


def write(desk: Desk, edit: WriterEdit) -> None:
    plan, path, own = desk.plan, edit.path, desk.plan.store.layout.fields
    if plan.store.role(path) not in _WRITTEN_WHOLE:
        raise EditError(f"{path} is not written whole. Use `add`, `replace` or `amend`")
    if edit.fields and not (edit.text or edit.replaces):
        _set_fields(desk, edit)
        return
    given, body = new_file.split_text(edit.text, edit.fields, own)
    others = [other for other in dict.fromkeys(edit.replaces) if other != path]
    for other in others:
        _require_retirable(plan.store, other)
    exists = path in plan.store.snapshot
    earlier = [plan.store.document(other) for other in ([path, *others] if exists else others)]
    if exists and not others and _says_the_same(earlier[0], given, body):
        plan.notes.append(f"Edit {edit.number} changes nothing.")
        return
    if not exists and (kind := _shared_type(plan.store, path, earlier)):
        given.setdefault("type", kind)
    fields = given if exists else new_file.note_fields(plan, path, body, given)
    said = claims(body, given, fields, own)
    said = "\n\n".join([said, *_claims_in_name("" if exists else path, str(given.get("name", "")))])
    desk.verify(edit, said, [f"{each.path}\n{redact(each.text)}" for each in earlier])
    old_bodies = "\n".join(each.data[each.frontmatter.end :].decode() for each in earlier)
    dropped = desk.report_dropped(edit, old_bodies, said) if earlier else ""
    if in_place := [other for other in others if _retired_status(plan.store, other)]:
        names = [reference_to(plan.store, other) for other in in_place]
        fields["supersedes"] = names if names[1:] else names[0]
    if len(earlier) > 1:
        fields |= _cautious(earlier, own)
    if exists:
        _rewrite(desk, edit, fields, body, dropped)
    else:
        start = created(plan.store, path, rendered(fields, body))
        reason = "the caller's own word" if desk.is_own_word else f"a writer wrote it{dropped}"
        plan.apply(change_for(edit, "added", reason, start, after=body.strip()))
    for other in others:
        _retire(desk, replace(edit, path=other), f"replaced by {plan.store.name(path)}", path)


def _set_fields(desk: Desk, edit: WriterEdit) -> None:
    store, names = desk.plan.store, desk.plan.store.layout.fields
    if edit.path not in store.parts:
        raise EditError(f"{edit.path} does not exist. Give its `text` too")
    document = store.document(edit.path)
    given = {
        key: value
        for key, value in new_file.own_fields(edit.fields, names).items()
        if store.layout.note_fields.get(key) != "{date}" and not _has(document, key, value)
    }
    said = [claims("", given, given, names), *_claims_in_name("", str(given.get("name", "")))]
    if text := "\n\n".join(said).strip():
        desk.verify(edit, text, [f"{edit.path}\n{redact(document.text)}"])
    for key, value in given.items():
        description.set_field(desk, edit, key, value, f"a writer set its {key}")
    if not given:
        desk.plan.notes.append(f"Edit {edit.number} changes nothing.")


def claims(
    body: str, given: Mapping[str, Value], fields: Mapping[str, Value], names: Fields
) -> str:
    """All that a file says in its writer's words."""
    filing = {*_FILING, names.confidence, names.relevance, names.topics}
    said = (value for key, value in given.items() if key not in filing and fields.get(key) == value)
    return "\n\n".join([body, *(", ".join(v) if isinstance(v, list) else str(v) for v in said)])


def _shared_type(store: Store, path: str, replaced: Sequence[Document]) -> str | None:
    """The type of all these notes, if a note at `path` may have it too."""
    kinds, part = {each.frontmatter.get("type") for each in replaced}, store.part_of(path)
    kind = kinds.pop() if len(kinds) == 1 else None
    return kind if part and kind in part.schema.values("type") else None


def _claims_in_name(path: str, name: str) -> list[str]:
    """A row takes its title from these. A slug is a label, but a figure inside it is a claim."""
    slugs = (re.sub(ISO_DAY, "", slug) for slug in (stem_of(path), name))
    figures = [figure for slug in slugs for figure in _INNER_FIGURE.findall(slug)]
    return [*figures, without_title_case(name)] if " " in name else figures


def remove(desk: Desk, edit: WriterEdit) -> None:
    _require_retirable(desk.plan.store, edit.path)
    _retire(desk, edit, " ".join(edit.reason.split()))


def _says_the_same(document: Document, given: Mapping[str, Value], body: str) -> bool:
    same = document.data[document.frontmatter.end :].decode().split() == body.split()
    return same and all(_has(document, key, value) for key, value in given.items())


def _has(document: Document, key: str, value: Value) -> bool:
    front = document.frontmatter
    return front.get_list(key) == value if isinstance(value, list) else front.get(key) == str(value)


def _rewrite(
    desk: Desk, edit: WriterEdit, fields: dict[str, Value], body: str, dropped: str
) -> None:
    """The user's frontmatter stays as it is, apart from the values that change."""
    plan, path = desk.plan, edit.path
    cleansed(plan, path, 0, len(plan.store.snapshot[path]))
    document = plan.store.document(path)
    front, before = document.frontmatter, document.data[document.frontmatter.end :].decode()
    stamps = plan.store.layout.note_fields
    fields = {key: value for key, value in fields.items() if stamps.get(key) != "{date}"}
    openings = [
        next((summary(entry.text) for entry in each.entries if entry.is_prose), "")
        for each in (document, Document(path, body.encode()))
    ]
    if front.get("description") == openings[0]:
        fields.setdefault("description", openings[1])
    gap = "\n" if front.present else ""
    edits = [*(front.update(fields) if fields else ())]
    edits.append(document.replace(front.end, len(document.data), gap + body))
    data = apply_edits(plan.store.snapshot, edits)[path] or b""
    reason, texts = (
        f"a writer rewrote it{dropped}",
        {"before": before.strip(), "after": body.strip()},
    )
    take_out_file(plan, change_for(edit, "updated", reason, written=data.decode(), **texts), data)
    restamp(plan, path)


def restamp(plan: Plan, path: str) -> None:
    """A note that a writer has brought up to date says so, in the fields that it has."""
    store = plan.store
    if store.role(path) is Role.NOTE and store.document(path).frontmatter.present:
        change = verification(store, path, plan.today)
        if apply_edits(store.snapshot, change.edits).get(path) != store.snapshot[path]:
            plan.apply(change)


def _cautious(merged: Sequence[Document], names: Fields) -> dict[str, Value]:
    """A merge is no surer than the weakest of its parts."""
    fronts = [document.frontmatter for document in merged]
    levels = [(front.get(names.confidence) or "").lower() for front in fronts]
    values: dict[str, Value] = {}
    if lowest := next((level for level in CONFIDENCE if level in levels), None):
        values[names.confidence] = lowest
    if any((front.get("status") or "").lower() == names.stale_status for front in fronts):
        values["status"] = names.stale_status
    return values


def _require_retirable(store: Store, path: str) -> None:
    if path not in store.parts:
        raise EditError(f"{path} does not exist. Name a file of the store")
    if store.role(path) not in (*_WRITTEN_WHOLE, Role.SESSION) or path == store.always_loaded:
        raise EditError(f"{path} cannot be retired as a whole. Name one entry with `old`")


def _retired_status(store: Store, path: str) -> str | None:
    schema = store.parts[path].schema
    return schema.retired_status if store.cards[path].has_frontmatter else None


def _retire(desk: Desk, edit: WriterEdit, why: str, successor: str = "") -> None:
    plan, path = desk.plan, edit.path
    store, status = plan.store, _retired_status(plan.store, path)
    if status and successor:
        plan.apply(retirement(store, path, [successor], plan.today))
    elif status == "deprecated":
        _deprecate(plan, edit, why, plan.today)
    else:
        if store.layout.categories and store.role(path) is Role.NOTE:
            _mark_obsolete(plan, path, why)
        archive = take_out_file(plan, change_for(edit, "archived", why))
        desk.moved[path] = archive
        if successor:
            desk.successors[path] = successor


def _deprecate(plan: Plan, edit: WriterEdit, why: str, today: date) -> None:
    front = plan.store.document(edit.path).frontmatter
    values: dict[str, Value] = {"status": "deprecated"}
    if front.node("updated"):
        values["updated"] = today
    plan.apply(
        Change("archived", edit.path, front.update(values), f"deprecated: {why}", derived=True)
    )


def _mark_obsolete(plan: Plan, path: str, why: str) -> None:
    """Durable memory leaves only under a marker."""
    document = plan.store.document(path)
    is_titled = bool(document.title) and not document.sections[0].entries
    is_titled = is_titled and document.sections[1].end == len(document.data)
    place = document.sections[1].body if is_titled else document.frontmatter.end
    marker: Edit = document.insert(place, f"\n> OBSOLETE — {why or 'retired'}\n\n")
    plan.apply(Change("updated", path, (marker,), "marked it obsolete", derived=True))
