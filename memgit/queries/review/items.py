"""From the entry diff to what a reviewer reads."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator, Mapping, Sequence

from memgit.diff.derived import Rows, is_stamp
from memgit.diff.entries import EntryChange
from memgit.diff.kept import Wanted, words_of
from memgit.diff.units import Unit
from memgit.passes.flush.audit_note import cited_line
from memgit.phrasing import clipped
from memgit.queries.review.alignment import Alignment
from memgit.queries.review.model import Item, Shift
from memgit.queries.review.rewording import is_distinctive
from memgit.queries.review.sections import in_order
from memgit.screen.secrets import redact
from memgit.store.layout import Role
from memgit.store.store import Store
from memgit.text.labels import is_lead_in

ALSO_AT = "the same words stand at"
_NOWHERE = "its text is nowhere in the store now"
_NOTED_SOURCE = r"\bfrom `?([^\s`]{1,200}\.md:\d+)"
_LONGEST_HEAD = 80
_FEW_WORDS = 5


def items_of(
    changes: Sequence[EntryChange],
    sides: Alignment,
    old: Store,
    new: Store,
    shifts: Mapping[tuple[Unit, Unit], Shift],
    loaded: Collection[str],
) -> Iterator[Item]:
    sources = _sources(changes, new)
    staying = _staying(changes, sides)
    kept = (c for c in changes if c.old and c.new and c.action != "archived")
    ends = (unit for change in kept for unit in (change.old, change.new) if unit)
    shared = sides.lasting.union(*(sides.under.get(unit, ()) for unit in ends))
    carried = {*sides.new, *sides.same.values()}
    headed = {
        (unit.path, unit.section[:depth])
        for change in changes
        for unit in (change.old, change.new)
        if unit and unit.kind != "heading"
        for depth in range(len(unit.section) + 1)
    }
    tabled = {
        (c.unit.path, c.unit.section, c.unit.columns) for c in changes if c.unit.kind == "row"
    }
    told = (_unless_by_chance(c, carried, new) for c in _with_relisted_rows(changes, old, new))
    for change in [*told, *_holders(changes, sides)]:
        unit, moved_in = change.unit, change.action in ("added", "moved")
        source = change.old.place if change.old and moved_in else ""
        is_title = unit.kind == "heading" and (unit.path, (*unit.section, unit.text)) in headed
        is_label = unit.kind == "setting" and change.derived and unit.path not in old.snapshot
        is_columns = unit.kind == "header" and (unit.path, unit.section, unit.columns) in tabled
        shift = shifts.get((change.old, change.new)) if change.old and change.new else None
        reason = _reason(change, sides, new)
        yield Item(
            change.action,
            unit,
            redact(change.old.text) if change.old and change.action != "added" else "",
            redact(change.new.text) if change.new and change.action != "archived" else "",
            _shifted(unit, shift) if shift and not change.kept_at else reason,
            source or (sources.get(change.new, "") if change.new else ""),
            any(each and each.live and each.path in loaded for each in (change.old, change.new)),
            change.old,
            change.new,
            is_frame=is_label
            or ((is_title or is_columns) and change.action in ("added", "removed")),
            is_copy=_is_copy(change, carried, new),
            order=sides.order.get(unit, 0),
            under=sides.under.get(unit, ()),
            is_whole=is_title and unit not in shared,
            stays=change.action == "moved" and change.old in staying,
            shift=shift,
        )


def _is_copy(change: EntryChange, carried: set[Unit], store: Store) -> bool:
    old, new = change.old, change.new
    if not (old and new and change.action in ("moved", "archived")) or new.path not in store.parts:
        return False
    return new not in carried or new.text != old.text


def _unless_by_chance(change: EntryChange, carried: set[Unit], store: Store) -> EntryChange:
    """A few words stand in many a place, where they may mean something else."""
    old, new = change.old, change.new
    if not (old and new and new.live and old.path in store.parts):
        return change
    if len(words_of(old.text)) > _FEW_WORDS or not _is_copy(change, carried, store):
        return change
    return EntryChange("removed", old, None, kept_at=new.place)


def _staying(changes: Sequence[EntryChange], sides: Alignment) -> set[Unit]:
    """What kept its place among the entries of its file, whichever headings came or went."""
    moved = {c.old: c.new for c in changes if c.old and c.new and c.action == "moved"}
    pairs = {o: n for o, n in (sides.same | moved).items() if o.path == n.path}
    entries = {old: new for old, new in pairs.items() if old.is_body}
    kept = {old for units in sides.earlier.values() for old in in_order(units, entries)}
    kept.update(old for old in sides.same if not old.is_body)
    lasting = set(sides.same.values())
    # One that passed a heading has moved, though it may have passed no entry.
    crossed = {
        old
        for old, new in moved.items()
        if old in kept and old not in sides.same
        if {*sides.under[old][-1:], *sides.under.get(new, ())[-1:]} <= lasting
    }
    return kept - crossed - {old for old, _ in sides.reordered}


def _with_relisted_rows(
    changes: Sequence[EntryChange], old: Store, new: Store
) -> Iterator[EntryChange]:
    """A row that was folded into a line that links several notes is no removal."""
    old_rows, new_rows = Rows(old), Rows(new)
    written = (c.new for c in changes if c.new and c.new.live and c.action != "moved")
    links = {unit: set(new_rows.linked(unit)) for unit in written if unit.role is Role.INDEX}
    listings = {path: unit for unit, paths in links.items() if len(paths) > 1 for path in paths}
    for change in changes:
        target = old_rows.target(change.unit) if change.action == "removed" else None
        if target in listings:
            yield EntryChange("compressed", change.old, None, kept_at=listings[target].place)
        else:
            yield change


def _holders(changes: Sequence[EntryChange], sides: Alignment) -> Iterator[EntryChange]:
    """New lines of a log or an archive that keep an old entry, and say more besides."""
    told = {c.new for c in changes if c.action in ("added", "updated", "compressed")}
    known = {unit.text for unit in sides.old}
    for unit in sides.new:
        if not (unit.live or unit in told or unit.text in known or is_stamp(unit)):
            yield EntryChange("added", None, unit)


def _shifted(unit: Unit, shift: Shift) -> str:
    was, now = (head_name(unit, head) for head in shift)
    return f"now under {now} instead of {was}"


def head_name(unit: Unit, head: Unit | None) -> str:
    """What a unit stands right under. A long label says at its end what follows."""
    if head is None:
        return f"“{redact(unit.heading)}”" if unit.section and unit.is_body else "the top"
    text = redact(head.text)
    if len(text) > _LONGEST_HEAD and is_lead_in(text):
        return f"“…{text[-_LONGEST_HEAD:]}”"
    return f"“{clipped(text, _LONGEST_HEAD)}”"


def also_at(old: Unit, place: str, store: Store) -> str:
    """A few words inside another entry are there by chance, unless they are a whole sentence."""
    if not is_distinctive(old.text):
        path, _, number = place.rpartition(":")
        line = store.snapshot[path].split(b"\n")[int(number) - 1].decode(errors="replace")
        pieces = line, *re.split(r"[.!?] |^\s*\d+\) ", line)
        if words_of(old.text) not in map(words_of, pieces):
            return ""
    return f"{ALSO_AT} {place}"


def _reason(change: EntryChange, sides: Alignment, store: Store) -> str:
    old, new = change.old, change.new
    if change.action == "removed":
        return also_at(change.unit, change.kept_at, store) if change.kept_at else _NOWHERE
    if change.kept_at and not new:
        return f"its note is listed at {change.kept_at}"
    if change.kept_at:
        return (
            f"the {'full' if change.action == 'compressed' else 'old'} text is at {change.kept_at}"
        )
    if not (old and new):
        return ""
    if change.action == "archived":
        return "its file is retired" if old.path == new.path else f"now only at {new.place}"
    if change.action != "moved":
        if change.action != "updated" or not old.is_body:
            return ""
        if old.path != new.path:
            return f"was at {old.place}"
        is_elsewhere = sides.under[old][-1:] != sides.under[new][-1:]
        return f"was under {head_name(old, None)}" * is_elsewhere
    if old.path != new.path:
        return f"from {old.path}"
    if old.section != new.section:
        return f"from under {old.section[-1]}" if old.section else "from the top of the file"
    return "reordered"


def _sources(changes: Sequence[EntryChange], store: Store) -> dict[Unit, str]:
    """Where the audit notes of the same change say that new entries came from."""
    written = [change.new for change in changes if change.new]
    notes = [(u, m[1]) for u in written if not u.live and (m := re.search(_NOTED_SOURCE, u.text))]
    wanted = Wanted(unit for unit in written if unit.live and notes)
    found = {}
    for note, place in notes:
        name, line = place.rsplit(":", 1)
        log = name if name in store.snapshot else store.path(name)
        for unit, _ in wanted.found_in(note.text):
            found[unit] = f"{log}:{cited_line(store, log, note.text) or line}"
    return found
