"""Turning steps into changes: out of the always-loaded file, onto a shelf, into the audit note."""

from __future__ import annotations

import re
from collections.abc import Sequence

from memgit.passes.decay.destinations import make_room
from memgit.passes.decay.steps import AuditNote, Destination, Step
from memgit.planning.audit import Item
from memgit.planning.plan import Plan
from memgit.planning.topics import Topics
from memgit.screen.secrets import find_secrets
from memgit.store.document import Document
from memgit.store.edits import Change, Edit
from memgit.store.links import stem_of
from memgit.text.markers import is_item, unmarked

_OLDER = "Older entries:"
_LABEL_WIDTH = 60


def without_secrets(ledger: AuditNote, document: Document, steps: Sequence[Step]) -> list[Step]:
    """Moving a secret would only spread it."""
    held = [step for step in steps if find_secrets(step.raw)]
    ledger.plan.notes += (
        f"{document.path}:{step.line} holds a secret, so it stays where it is. Take the secret out."
        for step in held
        if not ledger.on_commit  # It would be said on every commit.
    )
    starts = {step.start for step in held}
    return [step for step in steps if step.start not in starts]


def write(ledger: AuditNote, document: Document, steps: Sequence[Step]) -> None:
    plan = ledger.plan
    steps = sorted(steps, key=lambda step: step.start)
    carry_out(plan, document, steps, set_apart=True)
    ledger.items += (_item(plan, step) for step in steps)
    for shelf in dict.fromkeys(step.shelf for step in steps if step.shelf and not step.after):
        _point_at(plan, document.path, shelf)


def carry_out(plan: Plan, document: Document, steps: Sequence[Step], *, set_apart: bool) -> None:
    """The steps come in the file's order. With `set_apart`, no list runs on from a paragraph."""
    places = make_room(plan, (step.shelf for step in steps if step.shelf), document.newline)
    firsts = {step.shelf: step for step in reversed(steps)}
    changes = []
    for step, edit in zip(steps, _line_edits(document, steps), strict=True):
        edits = [edit]
        if step.shelf:
            target, is_first = plan.store.document(step.shelf.path), step is firsts[step.shelf]
            edits.append(_shelve(target, places[step.shelf], step, is_first=set_apart and is_first))
        # The audit note keeps what is taken out, so nothing is `removed` from the store.
        action = "archived" if step.action == "removed" else step.action
        texts = _bare(step.raw), _bare(step.after), step.source or f"{document.path}:{step.line}"
        changes.append(
            Change(action, document.path, tuple(edits), step.reason, *texts, stamps="more")
        )
    plan.apply(*changes)


def _bare(raw: str) -> str:
    return unmarked(" ".join(raw.split()))


def _line_edits(document: Document, steps: Sequence[Step]) -> list[Edit]:
    """Taking lines out leaves no doubled blank line, and the file ends as it did."""
    data, edits = document.data, []
    is_spaced, previous_end = False, -1
    for step in steps:
        end = step.end
        if not step.after:
            if step.start != previous_end:
                is_spaced = data.endswith((b"\n\n", b"\n\r\n"), 0, step.start)
            if is_spaced and data.startswith(document.newline, end):
                end += len(document.newline)
            previous_end = end
        edits.append(Edit(document.path, step.start, end, step.after.encode()))
    first, end = len(edits), len(data)
    while first and not edits[first - 1].data and not data[edits[first - 1].end : end].strip():
        first -= 1
        edits[first] = edits[first]._replace(end=end)
        end = edits[first].start
    if first < len(edits):
        ending = data[len(data.rstrip(b"\r\n")) :]
        stop = len(data[:end].rstrip(b"\r\n"))
        if first and edits[first - 1].end > stop:  # The line before is edited too.
            last = edits[first - 1]
            edits[first - 1] = last._replace(end=end, data=(last.data or b"").rstrip() + ending)
        else:
            edits[first] = edits[first]._replace(start=min(end, stop + len(ending)))
    return edits


def _shelve(shelf: Document, place: int, step: Step, *, is_first: bool) -> Edit:
    text = step.raw.rstrip("\r\n")
    if text.startswith("#"):
        return shelf.insert(len(shelf.data), f"\n{text}")
    above = shelf.entry_at(shelf.line_at(place - 1))
    after_prose = is_first and above is not None and above.kind != "item"
    is_row = bool(step.shelf and step.shelf.header)
    return shelf.insert(
        place, text if is_row or (is_item(text) and not after_prose) else f"\n{text}"
    )


def _item(plan: Plan, step: Step) -> Item:
    if not step.shelf:
        return Item(f"{'Trimmed' if step.after else 'Removed'}, {step.reason}:", (step.raw,))
    label = re.sub(r"[`*\[\]<>#]", "", _bare(step.raw.partition("\n")[0])).strip("| ")
    if len(label) > _LABEL_WIDTH:
        label = f"{label[:_LABEL_WIDTH].rsplit(' ', 1)[0].rstrip('| ')} …"
    where = plan.store.name(step.shelf.path)
    verb = f"Shortened and kept its full text in {where}" if step.after else f"Moved to {where}"
    return Item(f"{verb}: {label}")


def _point_at(plan: Plan, path: str, shelf: Destination) -> None:
    """A section that has lost entries says where they are."""
    store = plan.store
    document = store.document(path)
    section = document.section(shelf.heading) or document.sections[-1]
    if stem_of(shelf.path).encode() in document.data[section.start : section.end]:
        return
    place = section.own_end
    follows = "\n" if document.data[place : place + 1].strip() else ""
    line = f"\n{_OLDER} {Topics(store, path).pointer(shelf.path)}\n{follows}"
    change = Change(
        "added", path, (document.insert(place, line),), f"linked {store.name(shelf.path)}"
    )
    plan.apply(change._replace(stamps=_OLDER))
