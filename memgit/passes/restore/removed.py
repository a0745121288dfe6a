"""Putting back what a change removed, beside all that was written since."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Collection, Iterator
from functools import cache, partial
from itertools import groupby
from typing import NamedTuple

from memgit.diff.derived import Rows, is_stamp
from memgit.diff.entries import EntryChange, entry_diff
from memgit.diff.sides import twins
from memgit.diff.units import Unit, units_of
from memgit.passes.apply.archiving import holds_edits
from memgit.passes.restore.frame import lost_frame, old_order, other_stamps, was_overwritten
from memgit.passes.restore.reworded import REWORDED
from memgit.passes.restore.unsafe import unsafe_lines, unsafe_today
from memgit.phrasing import entries
from memgit.planning.plan import Plan
from memgit.planning.repair import without_rows
from memgit.store.document import Document
from memgit.store.edits import Change, Edit
from memgit.store.frontmatter import BOM, Spelled
from memgit.store.layout import Role
from memgit.store.store import Store

Place = tuple[str, int]


def removed_between(old: Store, new: Store) -> list[Unit]:
    """The units that left, less those that a pass archived or retired where they stand."""
    return [
        c.old
        for c in entry_diff(old, new)
        if c.old and ((_has_left(c, old, new) and not _is_trim(c)) or _is_unset(c, new))
    ]


def _is_unset(change: EntryChange, new: Store) -> bool:
    """A short value that left the frontmatter of a file that stays."""
    unit = change.unit
    return unit.kind == "setting" and not (change.new or change.derived) and unit.path in new.parts


def _has_left(change: EntryChange, before: Store, after: Store) -> bool:
    old, new = change.old, change.new
    if change.action == "archived" and old and new:
        if new.role is Role.ARCHIVE:
            return holds_edits(new.path)  # a writer removed it
        return new.path != old.path  # only a log still has it
    if change.action == "moved" and old and new:
        return _stood_there_too(old, new, before, after)
    return change.action == "removed"


def _stood_there_too(unit: Unit, found: Unit, before: Store, after: Store) -> bool:
    """Whether its words are only found where they already stood, and speak of something else."""
    if found.path not in before.parts or found.path not in after.parts:
        return False
    was, now = (store.derived(_reader)(found.path) for store in (before, after))
    if found.path == unit.path and _in_place(unit) in now.places:
        return False
    holder = now.text_at.get(found.line, "")
    is_itself = found.path == unit.path and holder == unit.text
    return 0 < now.counts[holder] <= was.counts[holder] - is_itself


class _Contents(NamedTuple):
    text_at: dict[int, str]
    counts: Counter[str]
    places: set[tuple[str, ...]]


def _reader(store: Store) -> Callable[[str], _Contents]:
    return cache(partial(_read, store))


def _read(store: Store, path: str) -> _Contents:
    units = units_of(store, path) if store.readable(path) else []
    return _Contents(
        {line: unit.text for unit in units for line in range(unit.line, unit.last_line + 1)},
        Counter(unit.text for unit in units),
        set(map(_in_place, units)),
    )


def _in_place(unit: Unit) -> tuple[str, ...]:
    """Its text under its headings and parent items."""
    return (*(_in_place(unit.parent) if unit.parent else unit.section), unit.text)


def _is_trim(change: EntryChange) -> bool:
    """Headings and headers come back with the entries under them, and never alone."""
    return change.derived and change.unit.is_structure


def put_back(
    plan: Plan, old: Store, new: Store, source: str, wanted: Callable[[str], bool]
) -> None:
    """Add what left between `old` and `new`, and the wanted files lack today."""
    since = [change for change in entry_diff(old, plan.store) if change.old]
    # A later entry that merely resembles a removed one does not stand in for it.
    absent = {
        _place(c.old)
        for c in since
        if c.old and (c.action == "updated" or _has_left(c, old, plan.store))
    }
    successors = {
        _place(c.old): _place(c.new) for c in since if c.old and c.new and c.action in REWORDED
    }
    missing = [unit for unit in removed_between(old, new) if _place(unit) in absent]
    files = {unit.path for unit in missing if wanted(unit.path)}
    rows = Rows(old)
    # What the commit hook counts as lost.
    lost = {
        _place(c.old)
        for c in entry_diff(old, new)
        if c.old and c.action == "removed" and not c.derived and c.old.kind != "html"
    }

    def is_due(unit: Unit) -> bool:
        target = rows.target(unit)
        if target and target not in plan.store.snapshot:
            return target in files  # a row comes back with its file
        return unit.path in files

    changes, overwritten = [], []
    for path, group in groupby(sorted(filter(is_due, missing), key=_place), lambda u: u.path):
        units = list(group)
        unsafe, frame = unsafe_lines(old, path), lost_frame(old, new, plan.store, units)
        edits, count = _restoring(old, plan.store, units, frame, unsafe, successors)
        if more := unsafe_today(old, plan.store, path, edits):
            unsafe |= more
            edits, count = _restoring(old, plan.store, units, frame, unsafe, successors)
        if unsafe_today(old, plan.store, path, edits):
            edits = ()
            unsafe.add(units[0].line)
        if any(unit.line in unsafe for unit in units):
            plan.notes.append(
                f"{path}: what holds a secret, hidden text or a planted instruction stays out."
            )
        if edits:
            reason = f"restored {count} from {source[:12]}"
            safe = [_place(unit) in lost for unit in units if unit.line not in unsafe]
            if any(safe) and not all(safe):
                reason += f", counting the {entries(sum(safe))} kept nowhere else"
            changes.append(Change("added", path, edits, reason, source=source, derived=True))
            if was_overwritten(old, units) and not plan.store.layout.separator:
                overwritten.append(path)
    plan.restored_from.append(old)
    plan.apply(*changes)
    for path in overwritten:
        order = old_order(old, plan.store, path)
        plan.keep_books("updated", "sections back in their old order", *order)
        plan.notes += other_stamps(old, new, plan.store, path)
    back = plan.store.parts.keys() - plan.base.parts.keys()
    plan.notes += (
        f"{path} had no index row, and is back without one. If the commit hook lists it as a "
        "new note, remove that row and it stays out."
        for path in sorted(back & without_rows(old))
    )


def _restoring(
    old: Store,
    now: Store,
    units: list[Unit],
    frame: set[int],
    unsafe: set[int],
    successors: dict[Place, Place],
) -> tuple[tuple[Edit, ...], str]:
    """The edits that bring back one file's safe units, and what they amount to."""
    safe, path = [unit for unit in units if unit.line not in unsafe], units[0].path
    if not safe:
        return (), ""
    if _is_another_log(old, now, path, safe[0]):
        return _before_the_new_log(old, now, path, unsafe), "the log's earlier text"
    edits = _edits(
        old, now, path, {unit.line for unit in safe} | (frame - unsafe), unsafe, successors
    )
    return edits, entries(len(safe))


def _place(unit: Unit) -> Place:
    return unit.path, unit.line


def _is_another_log(old: Store, now: Store, path: str, first: Unit) -> bool:
    """Whether none of a log's sections is left. Runs log alike, so its lines may seem to be."""
    was, present = (
        {s.title for s in each.document(path).sections if s.level > 1} for each in (old, now)
    )
    is_all_in_sections = first.text in was or not was.isdisjoint(first.section)
    return first.role is Role.LOG and is_all_in_sections and bool(present) and not was & present


def _before_the_new_log(old: Store, now: Store, path: str, unsafe: set[int]) -> tuple[Edit, ...]:
    then, document = old.document(path), now.document(path)
    start, place = (next(s for s in d.sections if s.level > 1) for d in (then, document))
    text = _safe_text(then, unsafe, start.line).decode().replace("\r\n", "\n")
    return (document.insert(place.start, f"{text.rstrip()}\n\n"),)


def _safe_text(then: Document, unsafe: set[int], first: int = 1) -> bytes:
    lines = enumerate(re.split(rb"(?<=\n)", then.data), 1)
    return b"".join(line for n, line in lines if n >= first and n not in unsafe)


def _edits(
    old: Store,
    now: Store,
    path: str,
    lines: set[int],
    unsafe: set[int],
    successors: dict[Place, Place],
) -> tuple[Edit, ...]:
    then, document = old.document(path), now.document(path)
    units = units_of(old, path)
    if not document.text.strip():
        return (Edit(path, 0, len(document.data), _safe_text(then, unsafe)),)
    present = units_of(now, path)
    by_place = {_place(unit): unit for unit in present}
    counterparts = {
        unit: by_place[place]
        for unit in units
        if unit.line not in lines and (place := successors.get(_place(unit))) in by_place
    }
    staying = [unit for unit in units if unit.line not in lines]
    counterparts |= twins(staying, present, "section", "kind")
    if (title := _title(then, units)) and (new_title := _title(document, present)):
        counterparts[title] = new_title
    elif title and not counterparts and _was_wiped(staying) and not document.frontmatter.end:
        # What was added since belongs below the old title and its stamp.
        text = _safe_text(then, unsafe).decode("utf-8-sig").rstrip()
        return (document.insert(_top(document), f"{text}\n\n"),)
    # Under a heading that was reworded, entries have other sections and are still in their place.
    renamed = {
        (*was.section, was.text): (*new.section, new.text)
        for was, new in counterparts.items()
        if was.kind == "heading" and was.text != new.text
    }
    shifted = [u for u in staying if u not in counterparts and _is_under(u.section, renamed)]
    new_headings = set(renamed.values())
    counterparts |= twins(shifted, [u for u in present if _is_under(u.section, new_headings)])
    front = then.line_at(then.frontmatter.end - 1) if then.frontmatter.end else 0
    body = [unit for unit in units if unit.line > front]
    due = {u for u in _with_their_frames(body, lines, counterparts) if u.line not in unsafe}
    separator = now.layout.separator if now.role(path) is Role.CORE else None
    edits = list(
        _between_separators(then, document, body, due, counterparts, separator)
        if separator
        else _insertions(then, document, body, due, counterparts, _top(document))
    )
    if min(lines) <= front and not document.frontmatter.end:
        block = then.data[: then.frontmatter.end].decode("utf-8-sig")
        if (
            re.match(rb"\r?\n", then.data[then.frontmatter.end :])
            and _lines_of(document)[0].strip()
        ):
            block += "\n"
        if unsafe.isdisjoint(range(front + 1)):
            edits.insert(0, document.insert(_top(document), block))
    elif min(lines) <= front:
        edits[:0] = _fields(then, document, lines)
    return tuple(edits)


def _was_wiped(staying: list[Unit]) -> bool:
    """Whether every entry is due, so that the old text may come back whole."""
    return all(unit.is_structure or is_stamp(unit) for unit in staying)


def _fields(then: Document, document: Document, lines: set[int]) -> Iterator[Edit]:
    """The values on these lines, for a frontmatter block that is still there and lacks them."""
    was, front = then.frontmatter, document.frontmatter
    for key, node in was.fields.items():
        if node.key and was.line(node) in lines and not front.node(node.key.text):
            parent = key.rpartition(".")[0]
            name = f"{parent}.{node.key.text}" if parent in front.fields else node.key.text
            if node.kind == "list":
                yield front.set(name, was.get_list(key))
            elif node.kind == "scalar":
                yield front.set(name, node.text if node.loads_as == "str" else Spelled(node.text))


def _title(document: Document, units: list[Unit]) -> Unit | None:
    """The one first-level heading, which is the same title whatever it says."""
    lines = [section.line for section in document.sections if section.level == 1]
    return next((unit for unit in units if [unit.line] == lines), None)


def _is_under(section: tuple[str, ...], headings: Collection[tuple[str, ...]]) -> bool:
    return any(section[:depth] in headings for depth in range(1, len(section) + 1))


def _with_their_frames(
    units: list[Unit], lines: set[int], counterparts: dict[Unit, Unit]
) -> set[Unit]:
    """The units on these lines, with the headings, headers and parent items that they lack."""
    due: set[Unit] = set()
    headings: dict[tuple[str, ...], Unit] = {}
    holder = None
    for unit in units:
        is_held = unit.is_sub_item or unit.kind == "row"
        if unit.kind == "heading":
            section = (*unit.section, unit.text)
            headings[section] = unit
        elif not is_held:
            holder = unit
        if unit.line in lines:
            depths = range(1, len(unit.section) + 1)
            frames = [headings.get(unit.section[:depth]) for depth in depths]
            frames.append(holder if is_held else None)
            due.update([unit, *(f for f in frames if f and f not in counterparts)])
    return due


def _between_separators(
    then: Document,
    document: Document,
    units: list[Unit],
    due: set[Unit],
    counterparts: dict[Unit, Unit],
    separator: str,
) -> Iterator[Edit]:
    """A whole entry comes back with a separator, and a part of one rejoins the rest."""
    old_lines = _lines_of(then)
    old_cuts, cuts = (
        [number for number, line in enumerate(lines, 1) if line == separator]
        for lines in (old_lines, _lines_of(document))
    )
    starts = [_top(document), *(_start_of(document, line + 1) for line in cuts)]
    ends = [*(_start_of(document, line) for line in cuts), len(document.data)]
    end = None
    for _, group in groupby(units, lambda unit: bisect_right(old_cuts, unit.line)):
        entry = list(group)
        if left := [bisect_right(cuts, counterparts[u].line) for u in entry if u in counterparts]:
            start, end = starts[left[0]], ends[left[-1]]
            yield from _insertions(then, document, entry, due, counterparts, start, end)
        elif back := [unit for unit in entry if unit in due]:
            lines: list[str] = []
            for unit in back:
                if lines and not old_lines[unit.line - 2].strip():
                    lines.append("")
                lines += old_lines[unit.line - 1 : unit.last_line]
            text = "\n".join(lines)
            if end is None:
                yield document.insert(starts[0], f"{text}\n{separator}")
            else:
                yield document.insert(end, f"{separator}\n{text}")


def _lines_of(document: Document) -> list[str]:
    return document.text.removeprefix("\ufeff").replace("\r\n", "\n").split("\n")


def _insertions(
    then: Document,
    document: Document,
    units: list[Unit],
    due: set[Unit],
    counterparts: dict[Unit, Unit],
    top: int,
    end: int | None = None,
) -> Iterator[Edit]:
    """Each unit goes after the last one before it that the file still has."""
    old_lines, end = _lines_of(then), end or len(document.data)
    levels = {section.line: section.level for section in then.sections[1:]}
    runs: dict[int, list[Unit]] = {}
    offset = after_entry = top
    for unit in units:
        if twin := counterparts.get(unit):
            offset = after_entry = _start_of(document, twin.last_line + 1)
            if not twin.is_structure and (entry := document.entry_at(twin.line)):
                after_entry = entry.end
        elif unit in due:
            if unit.kind == "heading":
                place = _before_heading(document, after_entry, levels[unit.line])
                offset = after_entry = min(place, end)
            elif not unit.is_sub_item:
                offset = after_entry
            runs.setdefault(offset, []).append(unit)
    for place, run in runs.items():
        offset = _head_of_list(document, place) if run[-1].kind == "item" else place
        head = document.data[max(0, offset - 3) : offset]
        lines: list[str] = []
        is_spaced = offset == top or head.endswith((b"\n\n", b"\n\r\n"))
        for unit in run:
            stood_apart = unit.line > 1 and not old_lines[unit.line - 2].strip()
            above = lines[-1] if lines else _line_before(document, offset)
            is_as_it_was = unit.line - 1 in levels and above == old_lines[unit.line - 2]
            may_follow = is_as_it_was or unit.kind in ("item", "row")
            if (lines or not is_spaced) and (stood_apart or not may_follow):
                lines.append("")
            lines += old_lines[unit.line - 1 : unit.last_line]
        following = document.entry_at(document.line_at(offset))
        continues = following and following.kind == run[-1].kind in ("item", "row")
        if not continues and re.match(rb"[ \t]*\S", document.data[offset : min(offset + 200, end)]):
            lines.append("")
        yield document.insert(offset, "\n".join(lines) + "\n")


def _line_before(document: Document, offset: int) -> str:
    start = _start_of(document, document.line_at(max(0, offset - 1)))
    return document.data[start:offset].decode("utf-8-sig").rstrip("\r\n")


def _head_of_list(document: Document, offset: int) -> int:
    """Past the blank lines to a list that starts next, so that its first items rejoin it."""
    text = re.compile(rb"\S").search(document.data, offset)
    previous = document.entry_at(document.line_at(offset) - 1)
    following = document.entry_at(document.line_at(text.start())) if text else None
    starts_list = following and following.kind == "item" and following.start >= offset
    continues_list = previous and previous.kind == "item"
    return following.start if following and starts_list and not continues_list else offset


def _top(document: Document) -> int:
    return document.frontmatter.end or (len(BOM) if document.data.startswith(BOM) else 0)


def _start_of(document: Document, line: int) -> int:
    starts = document.line_starts
    return starts[line - 1] if line <= len(starts) else len(document.data)


def _before_heading(document: Document, offset: int, level: int) -> int:
    """Where a heading can stand without taking what follows `offset` under it."""
    starts = (s.start for s in document.sections[1:] if s.start >= offset and s.level <= level)
    return next(starts, len(document.data))
