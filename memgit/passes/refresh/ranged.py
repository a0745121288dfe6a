"""Summaries named for a range of decisions, and the notes that ask for a wider one.

`summaries/decisions-90-145.summary.md` gains a bullet for each later decision, and takes the wider
name. Its own text is kept, so the limit of a fifth does not apply.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from memgit.passes.refresh import pointers
from memgit.passes.refresh.archiving import Leaving, archived, was_restored
from memgit.passes.refresh.durable import active_decisions, decision_line, extended
from memgit.passes.refresh.holds import is_held
from memgit.passes.refresh.listing import dated
from memgit.planning.plan import Plan
from memgit.store import decisions
from memgit.store.categories import index_of
from memgit.store.document import Document
from memgit.store.edits import Change, Edit, apply_edits
from memgit.store.layout import Categories, Role
from memgit.store.store import Store


class Ranged(NamedTuple):
    high: int
    low: int
    path: str


def ranged_summaries(store: Store, standard: Categories) -> list[Ranged]:
    """Those that can be read, the latest last."""
    pattern = rf"(?i)/{re.escape(standard.decisions)}-(\d{{1,9}})-(\d{{1,9}})\.summary\.md$"
    found = (re.search(pattern, path) for path in store.paths(Role.SUMMARY))
    ranges = [Ranged(int(m[2]), int(m[1]), m.string) for m in found if m]
    ranges = [one for one in ranges if one.low <= one.high and not store.cards[one.path].problem]
    return sorted(ranges, key=lambda one: (one.high, -one.low, one.path))


def pending_notes(store: Store, standard: Categories) -> list[re.Match[bytes]]:
    if not (log := store.readable(store.path(standard.decision_log))):
        return []
    notes = re.finditer(decisions.PENDING_NOTE, log.data)
    return [note for note in notes if not log.in_code(note.start(1))]


def _range_edits(document: Document, old: Ranged, new: Ranged, end: int) -> Iterator[Edit]:
    """Widen `90-145`, `DEC-90 to DEC-145` and the like, up to byte `end`."""
    between = rb"[ ]?(?:-|\xe2\x80[\x93\x94]|\xe2\x86\x92|\.\.+|to|through|thru),?[ ]?(?:DEC-)?"
    pattern = rb"(?i)(?<![\d])(?<!\d-)(0*%d)%b(0*%d)(?!-?\d)" % (old.low, between, old.high)
    for found in re.compile(pattern).finditer(document.data, 0, end):
        line = document.data[document.data.rfind(b"\n", 0, found.start()) + 1 : found.start()]
        if not re.search(rb"archive/\S*$", line):  # an archive keeps its name
            for group, number in ((1, new.low), (2, new.high)):
                width = len(found[group]) if found[group].startswith(b"0") else 0
                yield document.replace(*found.span(group), str(number).zfill(width))


def _replace_narrower(plan: Plan, standard: Categories) -> None:
    store, ranges = plan.store, ranged_summaries(plan.store, standard)
    for old in ranges:
        widest = max(
            (one for one in ranges if one.low <= old.low and one.high >= old.high),
            key=lambda one: one.high - one.low,
        )
        leaving = Leaving.whole(store, old.path, f"replaced by {store.name(widest.path)}")
        if widest[:2] == old[:2] or was_restored(plan, leaving.original):
            continue
        if not is_held(plan, old.path, store.document(old.path).text):
            before = plan.store
            plan.apply(*archived(plan, standard.summaries, [leaving]))
            _repoint(plan, before, old, widest)


def _repoint(plan: Plan, before: Store, old: Ranged, new: Ranged) -> None:
    """The old summary's row becomes the new one's, unless that has a row already."""
    store, index = plan.store, index_of(plan.store)
    if index:
        document = store.document(index)
        old_name, new_name = (one.path.rpartition("/")[2] for one in (old, new))
        rows = [e for e in document.entries if e.kind in ("row", "item") and old_name in e.raw]
        if new_name in document.text:
            edits = [
                document.remove(row) for row in rows if len(row.links) == 1 and not row.cell("Path")
            ]
        else:
            every = list(_range_edits(document, old, new, len(document.data)))
            edits = [e for e in every if any(row.start <= e.start < row.end for row in rows)]
        reason = f"pointed the index at {store.name(new.path)}"
        plan.keep_books("updated", reason, *edits)
    pointers.follow(plan, before, {old.path: new.path})


def _widen(plan: Plan, old: Ranged, high: int) -> None:
    store = plan.store
    document = store.document(old.path)
    width = len(re.findall(r"\d+", old.path)[-1])
    path = re.sub(r"\d+(?=\D*$)", str(high).zfill(width), old.path)
    if path in store.parts or is_held(plan, old.path, document.text):
        return
    new = Ranged(high, old.low, path)
    named = {decisions.key_of(one) for one in decisions.ids_in(document.text)}
    lines = [
        decision_line(decision)
        for decision in active_decisions(store)
        if old.high < (decisions.number_of(decision.id) or 0) and decision.key not in named
    ]
    listed = (e.start for e in document.entries if e.kind in ("row", "item"))
    edits = [
        *_range_edits(document, old, new, next(listed, len(document.data))),
        *dated(document, store.layout.fields.updated[0], plan.today),
        *extended(document, lines, "Decisions"),
    ]
    data = apply_edits({old.path: document.data}, edits).get(old.path) or document.data
    plan.apply(
        Change(
            "updated",
            path,
            (Edit.delete(old.path), Edit.create(path, data)),
            f"extended {store.name(old.path)} by {len(lines)} decisions",
            after="\n".join(lines),
            source=old.path,
            derived=True,
        )
    )
    _repoint(plan, store, old, new)


def highest_number(store: Store) -> int:
    keys = [*store.derived(decisions.live), *store.derived(decisions.archived)]
    return max((decisions.number_of(key) or 0 for key in keys), default=0)


def keep_ranges(plan: Plan, standard: Categories, *, extend: bool) -> None:
    """Leave only the widest summaries; with `extend`, take the latest up to the last decision."""
    _replace_narrower(plan, standard)
    ranges, high = ranged_summaries(plan.store, standard), highest_number(plan.store)
    if extend and ranges and high > ranges[-1].high:
        _widen(plan, ranges[-1], high)


def remove_pending_notes(plan: Plan, standard: Categories, covered: int) -> None:
    """Remove the notes that ask for no more than decision number `covered`."""
    log, changes = plan.store.path(standard.decision_log), []
    for note in pending_notes(plan.store, standard):
        text, start = note[0].decode().strip(), note.start()
        wanted = max((decisions.number_of(one) or 0 for one in decisions.ids_in(text)), default=0)
        if wanted > covered:
            plan.notes.append(f"A pending note stays: there is no decision {wanted} to summarize.")
            continue
        # The blank line that set the note apart goes with it.
        blank = re.search(rb"\n(\r?\n)\Z", note.string[max(0, start - 3) : start])
        if blank and not note.string[note.end() : note.end() + 1].strip():
            start -= len(blank[1])
        edit = Edit(log, start, note.end(), b"")
        changes.append(Change("removed", log, (edit,), "carried out", before=text, derived=True))
    plan.apply(*changes)
