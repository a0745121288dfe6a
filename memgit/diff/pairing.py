"""Which new entry is an old one reworded."""

from __future__ import annotations

import re
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise

from rapidfuzz import fuzz

from memgit.diff.units import Unit
from memgit.judge import relate
from memgit.store.layout import Role
from memgit.text.index import CandidateIndex
from memgit.text.labels import is_lead_in, split_label
from memgit.text.words import terms, tokens

POINTING = "see details more full text md"
_COMPARED = 600  # tokens; comparing is quadratic, and an entry's opening identifies it
_NEARLY_SAME = 75
_ALIKE = 60
_ALIKE_IN_PLACE = 40
_FEW = 4
_MANY = 8  # terms, which two entries do not share by chance
_SOME_PHRASING = 0.4
_MOST_PHRASING = 0.6


def pairs(
    olds: Sequence[Unit], news: Sequence[Unit], slots: Mapping[Unit, Hashable]
) -> Iterator[tuple[Unit, Unit]]:
    """Each unit in one pair at most. Units of one slot lie between the same unchanged ones."""
    words = {unit: tokens(unit.text)[:_COMPARED] for unit in (*olds, *news)}
    taken: set[Unit] = set()
    for old, new in _namesakes(olds, news, slots):
        taken.update((old, new))
        yield old, new
    scored = []
    for old, new, opposite in _candidates(olds, news, slots):
        if old.live == new.live and (old.live or old.path == new.path):
            likeness = fuzz.ratio(words[old], words[new])
            in_place = slots[old] == slots[new]
            rank = likeness + 20 * (old.path == new.path) + 5 * in_place + 5 * opposite
            grew = in_place and _opens(words[old], words[new])
            scored.append((rank + 50 * grew, likeness, in_place, opposite, grew, old, new))
    for _, likeness, in_place, opposite, grew, old, new in sorted(scored, key=lambda row: -row[0]):
        free = old not in taken and new not in taken
        if free and (grew or _is_rewording(old, new, likeness, in_place, opposite)):
            taken.update((old, new))
            yield old, new


def is_excerpt(old: Unit, new: Unit) -> bool:
    """Whether the new text only repeats a part of the old, besides pointing at a file."""
    pointers = {term for link in new.links for term in terms(link.target.replace("-", " "))}
    said = set(terms(new.text)) - pointers - set(terms(POINTING))
    return bool(said) and said < set(terms(old.text)) - pointers


def digests(
    families: Sequence[list[Unit]], news: Sequence[Unit]
) -> Iterator[tuple[int, Unit, Unit]]:
    """The lines that sum up an item with its sub-items: its position, the item whole, the line."""
    wholes = [replace(f[0], text=" ".join(unit.text for unit in f)) for f in families]
    index = CandidateIndex(enumerate(whole.text[:4000] for whole in wholes))
    for new in news if families else ():
        for position in index.candidates(new.text[:4000]):
            if wholes[position].path == new.path and is_excerpt(wholes[position], new):
                index.remove(position)
                yield position, wholes[position], new
                break


def _namesakes(
    olds: Sequence[Unit], news: Sequence[Unit], slots: Mapping[Unit, Hashable]
) -> Iterator[tuple[Unit, Unit]]:
    sides: dict[Hashable, tuple[list[Unit], list[Unit]]] = {}
    for side, units in enumerate((olds, news)):
        for unit in units:
            if name := _name(unit, slots[unit]):
                key = (unit.path, unit.section, unit.repeats, unit.live, unit.kind, name)
                sides.setdefault(key, ([], []))[side].append(unit)
    return ((was[0], now[0]) for was, now in sides.values() if len(was) == len(now) == 1)


def _name(unit: Unit, slot: Hashable) -> Hashable:
    """A field goes by its key, an index row by its link, and other text by a label in bold."""
    if unit.role is Role.INDEX and unit.kind in ("item", "row"):
        return next((link.target for link in unit.links if link.kind != "code"), "")
    label, rest = split_label(unit.text)
    if unit.kind != "field" and not (label and rest and unit.text[:2] == "**"):
        return ""
    # Every record of a list may have the same labels.
    return (label, slot, unit.parent and unit.parent.text) if unit.kind == "item" else label


def _opens(old: Sequence[str], new: Sequence[str]) -> bool:
    """Whether an entry was only continued."""
    return len(old) >= _FEW and new[: len(old)] == old


def _candidates(
    olds: Sequence[Unit], news: Sequence[Unit], slots: Mapping[Unit, Hashable]
) -> Iterator[tuple[Unit, Unit, bool]]:
    """Pairs worth scoring, and whether the two stand opposite each other in a line diff."""
    index: CandidateIndex[Unit] = CandidateIndex()
    sides: dict[Hashable, tuple[list[Unit], list[Unit]]] = {}
    for new in news:
        index.add(new, new.text[:4000])
        sides.setdefault(slots[new], ([], []))[1].append(new)
    for old in olds:
        sides.setdefault(slots[old], ([], []))[0].append(old)
    for slot_olds, slot_news in sides.values():
        one_for_one = len(slot_olds) == len(slot_news)
        for position, old in enumerate(slot_olds):
            facing = slot_news[position] if one_for_one else None
            nearby = slot_news if len(slot_news) <= _FEW else [facing] if facing else []
            for new in dict.fromkeys([*nearby, *index.candidates(old.text[:4000], _FEW)]):
                yield old, new, new is facing


def _is_rewording(old: Unit, new: Unit, likeness: float, in_place: bool, opposite: bool) -> bool:
    if "field" in (old.kind, new.kind) and old.path == new.path:
        return old.text.partition(":")[0] == new.text.partition(":")[0]
    if (old.kind == "code") != (new.kind == "code"):
        return False
    if _is_retagged(old, new):
        return True
    before, after = (set(terms(unit.text[:4000])) for unit in (old, new))
    common, own = len(before & after), min(len(before - after), len(after - before))
    if likeness >= _NEARLY_SAME and (opposite or (in_place and common >= _MANY * own > 0)):
        return True
    is_named_alike = split_label(old.text)[0] == split_label(new.text)[0] != ""
    shares_little = common < _MANY and not is_named_alike
    if shares_little and is_lead_in(old.text) != is_lead_in(new.text):
        return False
    may_be_frame = shares_little and own > 0
    # "Always use pnpm for packages" did not become "Always use vitest for tests".
    if may_be_frame and own >= max(2, common):
        return False
    shared = _shared_phrasing(old, new)
    is_level = (old.parent is None) == (new.parent is None)
    is_beside = old.path == new.path and old.section == new.section
    if old.path == new.path and is_excerpt(old, new):
        # A word or two stand in many an entry by chance.
        return is_beside or bool(new.links) or len(terms(new.text)) > _FEW
    if likeness < _NEARLY_SAME and _lead_apart(old, new):
        return False
    if not (is_beside and is_level) and (likeness < _ALIKE or shared < _SOME_PHRASING):
        return False
    if old.path == new.path and not (is_beside or in_place) and likeness < _NEARLY_SAME:
        return False
    if may_be_frame and likeness < _ALIKE_IN_PLACE and shared < _SOME_PHRASING and not opposite:
        return False
    verdict = relate(old.text[:4000], new.text[:4000])
    if verdict.kind != "distinct":
        return True
    has_its_place = opposite or (common > 2 * own and (in_place or old.path != new.path))
    if verdict.sure or (may_be_frame and not has_its_place):
        return False
    if is_beside and shared >= _MOST_PHRASING and likeness >= _ALIKE_IN_PLACE:
        return True
    needed = _ALIKE_IN_PLACE if opposite else _ALIKE if in_place else _NEARLY_SAME
    return likeness >= needed and (shared > 0 or likeness >= _ALIKE)


def _is_retagged(old: Unit, new: Unit) -> bool:
    """Whether they differ only in a tag that opens them, such as `[2026-03-01]` or `[done]`."""
    before, after = (re.sub(r"^\[[^\]]{1,20}\] ", "", unit.text) for unit in (old, new))
    return old.path == new.path and before == after and len(terms(before)) > _FEW


def _shared_phrasing(old: Unit, new: Unit) -> float:
    """How many of the shorter text's pairs of neighbouring words the longer one has, 0 to 1."""
    before, after = (set(pairwise(tokens(unit.text)[:_COMPARED])) for unit in (old, new))
    return len(before & after) / max(1, min(len(before), len(after)))


def _lead_apart(old: Unit, new: Unit) -> bool:
    """Whether they are index rows of different files."""
    before, after = ({link.target for link in unit.links} for unit in (old, new))
    return old.role is Role.INDEX and bool(before and after) and before.isdisjoint(after)
