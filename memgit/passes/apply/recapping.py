"""A writer's recap, in its layout's own kind of record. It never overwrites another."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import NamedTuple

from memgit.passes.apply import new_file
from memgit.passes.apply.desk import Desk, change_for
from memgit.passes.apply.files import claims
from memgit.passes.apply.refusal import EditError
from memgit.passes.recap import draft as names, lasting
from memgit.passes.recap.draft import Draft
from memgit.passes.recap.record import RecapRecord, lessons, place
from memgit.passes.refresh.archiving import created
from memgit.planning.answer import WriterEdit
from memgit.planning.audit import new_log_opening
from memgit.planning.notes import rendered, summary
from memgit.planning.plan import Plan
from memgit.store.document import Document
from memgit.store.edits import Edit
from memgit.store.frontmatter import Value
from memgit.store.layout import Role
from memgit.store.links import stem_of
from memgit.text.dates import known_date

_HEADINGS = ["Recap", names.REQUEST, names.INVESTIGATED, names.REALITY_CHECK, names.LEARNED]
_HEADINGS += [names.COMPLETED, names.NEXT_STEPS, names.REFERENCES]
_STEP_LABEL = re.compile(r"\[(?:ready|maybe)\]|\[blocked:")


class Facts(NamedTuple):
    """What git knows of the work that a recap tells of."""

    project: str = ""
    branch: str = ""
    span: str = ""
    """Its first and last commit, by which a later recap knows what is recorded."""


def write(desk: Desk, edit: WriterEdit, facts: Facts) -> None:
    plan, store = desk.plan, desk.plan.store
    is_entry = store.role(edit.path) is Role.LOG
    if is_entry and desk.task != "recap":
        raise EditError(f"{edit.path} is a log, which is only added to. Use `add`")
    if edit.replaces:
        raise EditError("a recap replaces no file. Leave out `replaces`")
    given, body = new_file.split_text(edit.text, edit.fields, store.layout.fields)
    document = Document(edit.path, body.encode())
    first = document.sections[1] if document.title else None
    is_titled = first and (first.level == 1 or first.title.lower().startswith("recap"))
    title = title_of(edit)
    opening = next((entry.text for entry in document.entries if entry.is_prose), title)
    draft = Draft(title, summary(opening), {}, branch=facts.branch)
    blank = place(plan, draft, facts.project, as_file=True)
    known = [*_HEADINGS, *store.layout.session_headings.values(), *facts]
    said = claims(body, given, given, store.layout.fields)
    said += f"\n\n{given['name']}" if "name" in given else ""
    desk.verify(edit, _STEP_LABEL.sub("", said), known=known)
    span = f"Commits: {facts.span}" if facts.span and "Commits: " not in body else ""
    if is_entry:
        record = blank._replace(text=blank.text + _as_bullets(document, bool(is_titled), span))
    else:
        record = _as_file(plan, edit, blank, given, _referenced(document, span), bool(is_titled))
    change = change_for(edit, "added", "wrote the recap", _edit(plan, record), after=record.text)
    plan.apply(change._replace(path=record.path))


def title_of(edit: WriterEdit) -> str:
    heading = re.search(r"(?im)^(?:# +(?:recap: *)?|#+ +recap: *)(.+)", edit.text)
    name = heading[1] if heading else edit.fields.get("name") or edit.fields.get("title")
    stem = re.sub(r"^[\d-]+", "", stem_of(edit.path)).replace("-", " ").capitalize()
    return " ".join(str(name or stem or "Recap").split())


def offer_lessons(plan: Plan, edit: WriterEdit, facts: Facts) -> None:
    layout = plan.store.layout
    if layout.session and layout.note:
        learned = list(lessons(RecapRecord(edit.path, edit.text, is_whole_file=True), layout))
        told = "\n\n".join([edit.text, *(cite.around for cite in edit.cite)])
        lasting.offer(plan, learned, [facts.project] if facts.project else [], edit.path, told)


def _as_bullets(document: Document, is_titled: bool, span: str) -> str:
    """Flush reads a log bullet by bullet, so each carries its section as a label."""
    unlabelled = document.sections[: 2 if is_titled else 1]
    texts = [
        entry.text if entry.section in unlabelled else f"{entry.section.title}: {entry.text}"
        for entry in document.entries
    ]
    if span:
        texts.append(f"Reference: {span}")
    return "".join(f"- {text}\n" for text in texts)


def _referenced(document: Document, span: str) -> str:
    if not span:
        return document.text
    section = document.section(names.REFERENCES)
    if section is None:
        return f"{document.text}\n## {names.REFERENCES}\n\n- {span}\n"
    edit = document.add_items(section, [span])
    return (document.data[: edit.start] + (edit.data or b"") + document.data[edit.end :]).decode()


def _as_file(
    plan: Plan,
    edit: WriterEdit,
    blank: RecapRecord,
    given: Mapping[str, Value],
    body: str,
    is_titled: bool,
) -> RecapRecord:
    own, heading = new_file.split_text(blank.text, {}, plan.store.layout.fields)
    is_numbered = "{number" in (plan.store.layout.session or "")
    is_taken = edit.path.casefold() in {path.casefold() for path in plan.store.snapshot}
    path = blank.path if is_taken or is_numbered or not known_date(edit.path) else edit.path
    fields = new_file.overlaid(own, given)
    fields |= {key: own[key] for key in ("type", "branch") if key in own}
    if str(own.get("session", "")).isdecimal():
        fields["session"] = int(str(own["session"]))
    return RecapRecord(path, rendered(fields, body if is_titled else f"{heading}\n{body}"), True)


def _edit(plan: Plan, record: RecapRecord) -> Edit:
    if record.is_whole_file:
        return created(plan.store, record.path, record.text)
    if record.path in plan.store.parts:
        return plan.store.document(record.path).append(record.text)
    return Edit.create(record.path, f"{new_log_opening(plan, 'recap', record.path)}\n{record.text}")
