"""What a file has besides its entries: its stamp, its empty sections, and their order."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from memgit.diff.derived import is_stamp
from memgit.diff.units import Unit, units_of
from memgit.store.blocks import Section
from memgit.store.edits import Edit, apply_edits
from memgit.store.layout import LIVE
from memgit.store.store import Store


def was_overwritten(old: Store, lost: Sequence[Unit]) -> bool:
    """Whether these are most of a file's entries. After less, its shape is its author's choice."""
    entries = sum(unit.is_body and not is_stamp(unit) for unit in units_of(old, lost[0].path))
    return lost[0].role in LIVE and 2 * sum(unit.is_body for unit in lost) > entries


def lost_frame(old: Store, new: Store, now: Store, lost: Sequence[Unit]) -> set[int]:
    """The old file's lines that come back with these entries, and hold none of them."""
    path = lost[0].path
    units, later = units_of(old, path), [s for s in (new, now) if s.readable(path)]
    texts = "\n".join(store.document(path).text for store in later).casefold()
    lines = {unit.line for label, unit in _dated_stamps(units).items() if label not in texts}
    if path not in new.snapshot and old.document(path).frontmatter.end:
        lines.add(1)  # the file may have been started again, without its frontmatter
    if was_overwritten(old, lost):
        filled = {u.section[:n] for u in units if u.is_body for n in range(len(u.section) + 1)}
        filled_tables = {(u.section, u.columns) for u in units if u.kind == "row"}
        standing = {_name(unit) for store in later for unit in units_of(store, path)}
        lines.update(
            unit.line
            for unit in units
            if unit.is_structure and _name(unit) not in standing
            if (*unit.section, unit.text) not in filled
            if (unit.section, unit.columns) not in filled_tables
        )
    return lines


def other_stamps(old: Store, new: Store, now: Store, path: str) -> Iterator[str]:
    """A line for each stamp to which the change gave a value that still stands."""
    was, became, present = (
        _dated_stamps(units_of(s, path) if s.readable(path) else []) for s in (old, new, now)
    )
    for label in sorted(was.keys() & became.keys() & present.keys()):
        before, after = (stamps[label].text.strip("*_> ") for stamps in (was, became))
        if before != after and became[label].text == present[label].text:
            yield f'{path} keeps "{after}" from that change. Before it, that was "{before}".'


def _dated_stamps(units: Sequence[Unit]) -> dict[str, Unit]:
    """By their labels. A counter is left out, since its old value would be wrong."""
    stamps = (unit for unit in units if unit.is_body and is_stamp(unit))
    return {at[0]: u for u in stamps if (at := re.search(r"last [a-z]+", u.text.casefold()))}


def _name(unit: Unit) -> tuple[str, str]:
    return unit.heading if unit.kind == "header" else "", unit.text


def old_order(old: Store, now: Store, path: str) -> tuple[Edit, ...]:
    """The main sections that both have trade places. A new one stays where it is."""
    document, was, present = now.document(path), _main(old, path), _main(now, path)
    titles = [section.title for section in was]
    slots = [section for section in present if section.title in titles]
    is_unique = len(set(titles)) == len(titles) and len({s.title for s in slots}) == len(slots)
    if not is_unique or len({section.parent for section in slots}) > 1:
        return ()

    def text(section: Section) -> bytes:
        return document.data[section.start : section.end].rstrip(b"\r\n")

    wanted = sorted(slots, key=lambda section: titles.index(section.title))
    edits = tuple(
        Edit(path, slot.start, slot.start + len(text(slot)), text(section))
        for slot, section in zip(slots, wanted, strict=True)
        if slot is not section
    )
    # A section that ends in an open code fence would swallow those that came to follow it.
    after = _main(now.with_files(apply_edits({path: document.data}, edits)), path)
    return edits if sorted(s.title for s in after) == sorted(s.title for s in present) else ()


def _main(store: Store, path: str) -> list[Section]:
    return [section for section in store.document(path).sections if section.level == 2]
