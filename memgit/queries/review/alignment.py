"""Each changed file's old and new text in one order, section by section and hunk by hunk."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import accumulate, chain, zip_longest

from memgit.diff.derived import is_stamp
from memgit.diff.sides import Sides, read_into
from memgit.diff.units import Unit
from memgit.queries.review.headings import paired_sections
from memgit.queries.review.recutting import in_source_order, recut
from memgit.queries.review.rewording import (
    carried_over,
    is_distinctive,
    listed_note,
    paired_entries,
    relabelled,
    retouched,
    rewritten_in_place,
)
from memgit.queries.review.sections import (
    Section,
    hunks,
    in_order,
    join,
    sections_of,
    unique,
)
from memgit.store.store import Store


@dataclass
class Alignment(Sides):
    reworded: dict[Unit, Unit] = field(default_factory=dict)
    renames: dict[str, str] = field(default_factory=dict)
    order: dict[Unit, int] = field(default_factory=dict)
    under: dict[Unit, tuple[Unit, ...]] = field(default_factory=dict)
    """The headings over each unit, itself included, as they are now if they stayed."""
    lasting: set[Unit | None] = field(default_factory=set)
    """The headings, old and new, of the sections that stayed and of those around them."""


def aligned(old: Store, new: Store, paths: Sequence[str], renames: Mapping[str, str]) -> Alignment:
    found = Alignment()
    read_into(found, old, new, paths)
    for side, store in ((found.earlier, old), (found.later, new)):
        side.update({p: in_source_order(u, store.document(p)) for p, u in side.items() if u})
    for was, now in renames.items():
        before, after = found.earlier.get(was), found.later.get(now)
        is_whole = not (found.later.get(was) or found.earlier.get(now))
        if before and after and is_whole and before[0].live == after[0].live:
            found.renames[was] = now
    for path, before in found.earlier.items():
        if path not in found.renames.values():
            now = found.renames.get(path, path)
            if before and (after := found.later[now]):
                cut = recut((before, old.document(path)), (after, new.document(now)))
                found.earlier[path], found.later[now] = cut
            before, after = found.earlier[path], found.later[now]
            # A file that was retired or brought back has nothing in common with what it was.
            is_other = bool(before and after) and before[0].live != after[0].live
            for ends in ((before, []), ([], after)) if is_other else ((before, after),):
                _align(*ends, found)
    return found


def _align(before: list[Unit], after: list[Unit], found: Alignment) -> None:
    olds, news = sections_of(before), sections_of(after)
    sections = paired_sections(olds, news)
    pairs = _pairs(before, after, sections, found)
    for old, new in pairs.items():
        if old.text == new.text or old.kind == "heading":
            found.same[old] = new
        else:
            found.reworded[old] = new
    settled = {unit for old in before if old in found.same for unit in (old, found.same[old])}
    found.old += (unit for unit in before if unit not in settled)
    found.new += (unit for unit in after if unit not in settled)
    fixed = in_order(olds, sections)
    anchors = set(fixed.values())
    for was, now in sections.items():
        found.lasting.update(section.heading for section in (*was.lineage, *now.lineage))
        if was.heading and now.heading:
            if was.title != now.title:
                found.retitled.append((was.heading, now.heading))
            elif was not in fixed and (was.parent in fixed or now.parent in anchors):
                found.reordered.append((was.heading, now.heading))
    _lay_out(olds, news, sections, pairs, found)


def _pairs(
    before: list[Unit], after: list[Unit], sections: dict[Section, Section], found: Alignment
) -> dict[Unit, Unit]:
    twins = unique(before, after, lambda unit: unit.text)
    rows = {o: n for o, n in unique(before, after, listed_note).items() if o.text != n.text}
    pairs = dict(rows)
    reserved = {unit for pair in rows.items() for unit in pair}
    travellers = {
        old: new for old, new in twins.items() if is_distinctive(old.text) and not is_stamp(old)
    }
    abroad = {unit for pair in travellers.items() for unit in pair}
    for was, now in sections.items():
        if was.heading and now.heading:
            pairs[was.heading] = now.heading
        here = set(now.body)
        stay = {u for old in was.body if travellers.get(old) in here for u in (old, twins[old])}
        away = {u for u in (*was.body, *here) if u in reserved or (u in abroad and u not in stay)}
        is_same_place = not was.parent or sections.get(was.parent) is now.parent
        own = paired_entries(was.body, now.body, away, is_same_place=is_same_place)
        pairs.update(own)
        same = {old: new for old, new in own.items() if old.text == new.text}
        fixed = in_order(was.body, same)
        found.reordered += (p for p in same.items() if p[0] not in fixed and p[0].is_body)
    for pairing in (relabelled, retouched) if before and before[0].live else (relabelled,):
        taken = {*pairs, *pairs.values(), *abroad}
        pairs |= pairing(*([u for u in side if u not in taken] for side in (before, after)))
    if before and before[0].live:
        join(pairs, carried_over(before, after))
        taken = {*pairs, *pairs.values(), *abroad}
        for was, now in sections.items():
            if not was.parent or sections.get(was.parent) is now.parent:
                pairs |= rewritten_in_place(was.body, now.body, pairs, taken)
    return pairs


def _lay_out(
    olds: list[Section],
    news: list[Section],
    sections: dict[Section, Section],
    pairs: dict[Unit, Unit],
    found: Alignment,
) -> None:
    """What left stands where it stood, just above whatever took its place."""
    for section in (*news, *olds):
        now = sections.get(section, section)
        above = found.under[now.parent.heading] if now.parent and now.parent.heading else ()
        titles = (*above, now.heading) if now.heading else ()
        found.under.update((unit, titles) for unit in _units(section))
    earlier = {now: was for was, now in sections.items()}
    following = {anchor: (gone, come) for anchor, gone, come in hunks(olds, news, sections)}
    for section in filter(earlier.__contains__, news):
        was, here = earlier[section], set(section.body)
        own = {old: pairs[old] for old in was.body if pairs.get(old) in here}
        left = {anchor: gone for anchor, gone, _ in hunks(was.body, section.body, own)}
        anchors = set(in_order(was.body, own).values())
        runs: dict[Unit | None, list[Unit]] = {None: []}
        for unit in section.body:
            if unit in anchors:
                runs[unit] = []
            else:
                runs[next(reversed(runs))].append(unit)
        for anchor, run in runs.items():
            opening = [*filter(None, [anchor or section.heading])]
            _place((section, anchor), opening + _by_depth(left.get(anchor, []), run), found)
        gone, come = following.get(section, ([], []))
        trees = chain.from_iterable(zip_longest(_trees(gone), _trees(come), fillvalue=[]))
        _place(section, [unit for tree in trees for each in tree for unit in _units(each)], found)


def _by_depth(gone: list[Unit], come: list[Unit]) -> list[Unit]:
    """Sub-items that open a hunk belong to the item above it, and come before the next item."""
    levels = {
        unit: level
        for side in (gone, come)
        for unit, level in zip(side, accumulate(map(_depth, side), min), strict=True)
    }
    return sorted(levels, key=levels.__getitem__, reverse=True)


def _depth(unit: Unit) -> int:
    return 1 + _depth(unit.parent) if unit.parent else 0


def _place(slot: object, units: list[Unit], found: Alignment) -> None:
    for unit in units:
        found.slots[unit], found.order[unit] = slot, len(found.order)


def _units(section: Section) -> list[Unit]:
    return [*filter(None, [section.heading]), *section.body]


def _trees(sections: list[Section]) -> Iterator[list[Section]]:
    """Each section with those inside it."""
    tree: list[Section] = []
    for section in sections:
        if tree and tree[0] not in section.lineage:
            yield tree
            tree = []
        tree.append(section)
    yield tree
