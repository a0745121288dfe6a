"""Turning decisions into edits."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from memgit.passes.flush.placing import Placed
from memgit.passes.flush.recorded import Slot
from memgit.passes.flush.rows import as_item, cells_for, is_newest_first, place_among_newest_first
from memgit.passes.flush.sectioning import new_heading, section_for
from memgit.planning.plan import Plan
from memgit.planning.topics import SHELVES, Topics
from memgit.store.blocks import Section
from memgit.store.document import Document, cell_text
from memgit.store.edits import Action, Change, Edit
from memgit.store.links import stem_of
from memgit.text.labels import split_label


class WrittenEntry(NamedTuple):
    slot: Slot
    change: Change


def replace_facts(plan: Plan, slots: Iterable[Slot]) -> list[WrittenEntry]:
    """Rewrite only the words that differ, so a wrapped entry keeps its other lines."""
    written = []
    for slot in slots:
        old, new = list(re.finditer(r"\S+", slot.raw)), slot.text.split()
        before = " ".join(slot.raw.split())
        if slot.entry and slot.is_setting:
            new = cell_text(split_label(slot.text)[1]).split()
            before = f"{slot.entry.cells[0].text}: {before}"
        if before == slot.text or not (old and new):
            continue
        head, tail, most = 0, 0, min(len(old), len(new)) - 1
        while head < most and old[head][0] == new[head]:
            head += 1
        while tail < most - head and old[-1 - tail][0] == new[-1 - tail]:
            tail += 1
        start, end = (
            slot.start + len(slot.raw[:at].encode())
            for at in (old[head].start(), old[-1 - tail].end())
        )
        edit = Edit(slot.path, start, end, " ".join(new[head : len(new) - tail]).encode())
        change = _change("updated", slot, edit, "a later log changed it", slot.text, before)
        written.append(WrittenEntry(slot, change))
    plan.apply(*(each.change for each in written))
    return written


def add_entries(plan: Plan, core: str, topics: Topics, lines: list[Placed]) -> list[WrittenEntry]:
    groups: dict[tuple[str, str], list[Placed]] = {}
    for line in lines:
        groups.setdefault((line.path, line.home), []).append(line)
    written: list[WrittenEntry] = []
    for (path, home), group in groups.items():
        section = _ensure_section(plan, topics, path, home)
        added = list(_added(plan.store.document(path), section, group))
        plan.apply(*(each.change for each in added))
        written += added
    for path, home in groups:
        if path == topics.path(home):
            _point_at(plan, core, topics, path, home)
    return written


def _added(document: Document, section: Section, group: list[Placed]) -> Iterator[WrittenEntry]:
    if section.tables and not section.items and not any(line.slot.nested for line in group):
        table = section.tables[0]
        top = is_newest_first(table)
        group = group[::-1] if top else group
        texts = [document.spell_row(table, cells_for(table, line.slot)) for line in group]
        days = (line.slot.sources[-1].day for line in group)
        offsets = (place_among_newest_first(table, day) if top else table.end for day in days)
        pieces = list(map(document.insert, offsets, texts))
    else:
        texts = [line.text or as_item(line.slot) for line in group]
        openings = _slices(document.add_items(section, [t.partition("\n")[0] for t in texts]))
        pieces = [_nest(document, *pair) for pair in zip(openings, texts, strict=True)]
        texts = [" ".join(text.split()) for text in texts]
    for line, text, piece in zip(group, texts, pieces, strict=True):
        # A numbered list's next number is memgit's own.
        marker = re.match(rb"\s*(\d*)", piece.data or b"")
        stamps = marker[1].decode() if marker else ""
        change = _change("added", line.slot, piece, line.slot.sources[-1].why, text, "", stamps)
        yield WrittenEntry(line.slot, change)


def _slices(edit: Edit) -> list[Edit]:
    """One insertion, cut after each line of text, so that each entry is a change of its own."""
    data = edit.data or b""
    pieces = re.findall(rb"\s*\S[^\n]*\n?", data)
    pieces[-1] += data[sum(map(len, pieces)) :]
    return [edit._replace(data=piece) for piece in pieces]


def _nest(document: Document, item: Edit, text: str) -> Edit:
    """Put the lines of `text` after its first under the item that holds the first."""
    data = item.data or b""
    opening = data.rstrip()
    marker = re.split(rb"(?<=\S\s)", opening.rpartition(b"\n")[2], maxsplit=1)[0]
    indent = " " * len(marker.decode().expandtabs(4))
    nested = "".join(f"\n{line and indent}{line}" for line in text.split("\n")[1:])
    return item._replace(data=opening + document.encode(nested) + data[len(opening) :])


def _change(
    action: Action, slot: Slot, edit: Edit, reason: str, after: str, before: str, stamps: str = ""
) -> Change:
    source = slot.sources[-1]
    cites = [cite for each in slot.sources for cite in (each.source, *each.cites)][::-1]
    cites += [f"{slot.path}:{slot.entry.line}"] if slot.entry else []
    stamps += f" {source.day} PR"
    others = tuple(cite for cite in dict.fromkeys(cites) if cite != source.source)
    return Change(
        action, edit.path, (edit,), reason, before, after, source.source, others, stamps=stamps
    )


def _ensure_section(plan: Plan, topics: Topics, path: str, home: str) -> Section:
    if path not in plan.store.snapshot:
        plan.keep_books(
            "added", "started a topic file", Edit.create(path, topics.opening(SHELVES[home]))
        )
    document = plan.store.document(path)
    if section := section_for(document, home):
        return section
    plan.keep_books("added", "added a heading", document.append(new_heading(document, home)))
    return plan.store.document(path).sections[-1]


def _point_at(plan: Plan, core: str, topics: Topics, path: str, home: str) -> None:
    document = plan.store.document(core)
    if any(stem_of(link.target) == stem_of(path) for link in document.links):
        return
    section = section_for(document, home) or document.section("Active Topics", "Topics")
    text = f"More {home}: {topics.pointer(path)}"
    # In a numbered list a pointer would read as one more step.
    if section is None or any(entry.marker.strip()[:1].isdigit() for entry in section.entries):
        heading = new_heading(document, home).partition(" ")[0]
        edit = document.append(f"{heading} Topics\n- {text}")
    else:
        edit = document.add_items(section, [text])
    plan.keep_books("added", f"pointed at {path}", edit)
