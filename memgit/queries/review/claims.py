"""The entry diff, held to exact evidence. Whatever lacks it is a removal and an addition.

The check for lost memory gives a change the benefit of the doubt. A review must not.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from itertools import accumulate, chain, pairwise

from memgit.diff.entries import EntryChange, Matcher
from memgit.diff.kept import words_of
from memgit.diff.pairing import POINTING, is_excerpt
from memgit.diff.sides import twins
from memgit.diff.units import Unit
from memgit.queries.review.alignment import Alignment
from memgit.queries.review.rewording import is_distinctive
from memgit.queries.review.sections import in_order, unique, unrivalled

_MOST_EXCERPTS = 50  # new entries in one hunk; comparing is quadratic


class ExactMatcher(Matcher):
    sides: Alignment

    def changes(self) -> Iterator[EntryChange]:
        sides = self.sides
        told = {old for old, _ in (*sides.reordered, *sides.retitled)}
        for old, new in sides.same.items():
            if old.path != new.path and old not in told and old.is_body:
                yield EntryChange("moved", old, new)
        for old, new in sides.reworded.items():
            if old.is_structure:
                yield EntryChange("updated", old, new)
        self._moved: dict[Unit, Unit] = {}
        written = {
            (unit.path, line)
            for unit in sides.new
            for line in range(unit.line, unit.last_line + 1)
            if unit.live
        }
        holders = {unit.place: unit for unit in sides.new}
        for change in super().changes():
            was, now = change.old, change.new
            if change.action == "moved" and was and now and was not in told:
                is_inside_new_text = (now.path, now.line) in written and was not in self._moved
                if is_inside_new_text:
                    change = EntryChange("removed", was, None, kept_at=now.place)
            elif change.action == "compressed" and was and now:
                is_exact = change.kept_at and not _adds_a_word(was, now)
                change.action = "compressed" if is_exact else "updated"
            if change.action == "updated" and not _holds_old(holders.get(change.kept_at), change):
                change.kept_at = ""
            yield change

    def twins(self) -> Iterable[tuple[Unit, Unit]]:
        """A text that occurs once before and once after, or goes with a neighbour that does."""
        sides = self.sides
        before, after = (list(chain(*side.values())) for side in (sides.earlier, sides.later))
        once = unique(before, after, lambda unit: unit.text)
        free = {old: new for old, new in once.items() if old in self.olds and new in self.news}
        found = self._moved
        found.update((old, new) for old, new in free.items() if is_distinctive(old.text))
        reworded = {unit for pair in sides.reworded.items() for unit in pair}
        taken = set(found.values()) | reworded
        olds, news = ([unit for unit in side if unit.is_body] for side in (before, after))
        for step in (1, -1):
            following = dict(pairwise(news[::step]))
            for leader, old in pairwise(olds[::step]):
                led = found.get(leader) or sides.same.get(leader)
                new = led and following.get(led)
                if not (led and new and old in self.olds and new in self.news):
                    continue
                is_block = all(_place(a) == _place(b) for a, b in ((leader, old), (led, new)))
                stays = old.path == leader.path == led.path == new.path and old in free
                is_free = old not in found and old not in reworded and new not in taken
                if is_free and old.text == new.text and (stays or (is_block and leader in found)):
                    found[old] = new
                    taken.add(new)
        for old, new in self._unchanged():
            is_free = old in self.olds and new in self.news and not reworded & {old, new}
            if is_free and old not in found and new not in taken:
                found[old] = new
                taken.add(new)
        # An archive or a log that takes a text in says so itself.
        olds = [unit for unit in self.olds if unit not in found and unit not in reworded]
        news = [unit for unit in self.news if unit not in taken]
        found.update(twins((u for u in olds if u.live), (u for u in news if not u.live)))
        return found.items()

    def _unchanged(self) -> Iterator[tuple[Unit, Unit]]:
        """What a line diff leaves alone: once in its file, and below the same unchanged text."""
        sides = self.sides
        for path, before in sides.earlier.items():
            after = sides.later[sides.renames.get(path, path)]
            fixed = in_order([unit for unit in before if unit.is_body], sides.same)
            was, now = _anchors(before, set(fixed)), _anchors(after, set(fixed.values()))
            once = unique(before, after, lambda unit: unit.text)
            yield from in_order(before, {o: n for o, n in once.items() if was[o] == now[n]}).items()

    def pairs(self, olds: Sequence[Unit], news: Sequence[Unit]) -> Iterator[tuple[Unit, Unit]]:
        slots, reworded = self.sides.slots, self.sides.reworded
        yield from ((o, reworded[o]) for o in olds if reworded.get(o) in self.news)
        written: dict[Hashable, list[Unit]] = defaultdict(list)
        for new in set(news).difference(reworded.values()):
            written[slots[new]].append(new)
        shortened = [
            (old, new)
            for old in olds
            if old in self._moved and old not in reworded
            if len(beside := written[slots[old]]) <= _MOST_EXCERPTS
            for new in beside
            if is_excerpt(old, new)
        ]
        yield from unrivalled(shortened).items()

    def origins(self, found: Sequence[EntryChange]) -> dict[str, str]:
        return {now: was for was, now in self.sides.renames.items()}

    def structure(self, found: Sequence[EntryChange]) -> Iterator[EntryChange]:
        paired = {unit for pair in self.sides.reworded.items() for unit in pair}
        for unit in self.sides.old:
            if unit.is_structure and unit not in paired:
                yield EntryChange("removed", unit, None)
        for unit in self.sides.new:
            if unit.is_structure and unit not in paired:
                yield EntryChange("added", None, unit)


def _anchors(units: list[Unit], fixed: set[Unit]) -> dict[Unit, int]:
    """How many fixed units stand above each."""
    return dict(zip(units, accumulate(int(unit in fixed) for unit in units), strict=True))


def _holds_old(holder: Unit | None, change: EntryChange) -> bool:
    """A log or an archive quotes on purpose. Live text may share words by chance, or be a copy."""
    old, new = change.old, change.new
    if not (holder and old and new and holder.live):
        return True
    is_copy_of_new = new.text in holder.text and new.text not in old.text
    return is_distinctive(old.text) and old.text in holder.text and not is_copy_of_new


def _adds_a_word(old: Unit, new: Unit) -> bool:
    """Besides those that point at a file."""
    known = " ".join([old.text, POINTING, *(link.target for link in new.links)])
    return not set(words_of(new.text)) <= set(words_of(known))


def _place(unit: Unit) -> Hashable:
    return unit.path, unit.section
