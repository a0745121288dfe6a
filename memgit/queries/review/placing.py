"""Where a changed entry stands. The last heading above it may not be its own."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import takewhile

from memgit.diff.sides import Sides
from memgit.diff.units import Unit, opens_own_line
from memgit.queries.review.model import Item, Spot
from memgit.queries.review.nesting import heads
from memgit.screen.secrets import redact
from memgit.store.store import Store
from memgit.text.labels import is_label


def with_spots(items: list[Item], sides: Sides, old: Store, new: Store) -> list[Item]:
    tails = {item.unit: tail for item in items if (tail := _new_lines(item))}
    added = {item.unit for item in items if item.action == "added"}.union(tails)
    spots = {
        unit: spot
        for store, side in ((old, sides.earlier), (new, sides.later))
        for path, units in side.items()
        if units
        for unit, spot in _spots(units, _lines(store, path), _appended(units, added))
    }

    def placed(item: Item) -> Item:
        above = item.unit.parent  # In `- - text` it has no words.
        parent = sides.same.get(above, above) if above and above.text else None
        item = item._replace(spot=spots.get(item.unit, Spot())._replace(parent=parent))
        if tail := tails.get(item.unit):
            after = redact(tail.text)
            return item._replace(
                action="added", unit=tail, before="", after=after, old=None, new=tail
            )
        return item

    return list(map(placed, items))


def _new_lines(item: Item) -> Unit | None:
    """Records that were written right below a paragraph, which markdown takes for part of it."""
    old, new = item.old, item.new
    if not (old and new and item.action == "updated" and new.kind == "paragraph") or item.reason:
        return None
    lines, count = new.written.split("\n"), old.last_line - old.line + 1
    kept, tail = (" ".join(" ".join(part).split()) for part in (lines[:count], lines[count:]))
    if kept != old.text or old.section != new.section or not (tail and opens_own_line(tail)):
        return None
    return replace(new, line=new.line + count, text=tail, written="\n".join(lines[count:]))


def reformatted(sides: Sides, old: Store, new: Store) -> int:
    """How many entries kept their words, and are spaced, wrapped or bulleted in another way."""
    before, after = (
        {path: _lines(store, path) for path in {unit.path for unit in units}}
        for store, units in ((old, sides.same.keys()), (new, sides.same.values()))
    )
    return sum(
        before[was.path][was.line - 1 : was.last_line]
        != after[now.path][now.line - 1 : now.last_line]
        for was, now in sides.same.items()
        if was.is_body and was.text == now.text
    )


def _lines(store: Store, path: str) -> list[str]:
    return store.document(path).text.split("\n")


def _spots(units: list[Unit], lines: list[str], appended: set[Unit]) -> Iterator[tuple[Unit, Spot]]:
    rules, reached, over = 0, 0, dict(heads(units))
    for unit in units:
        if unit.kind == "heading" or not (unit.is_body or unit.is_structure):
            rules, reached = 0, unit.last_line if unit.kind == "heading" else 0
        else:
            # Every line with a word is in some unit, so whatever else lies between two divides.
            rules += bool(reached and "".join(lines[reached : unit.line - 1]).strip())
            reached = max(reached, unit.last_line)
        head = over[unit] if unit.kind == "item" and not unit.parent else None
        label = head if head and head.kind == "paragraph" and is_label(head.text) else None
        yield unit, Spot(rules, unit in appended, label)


def _appended(units: Sequence[Unit], added: set[Unit]) -> set[Unit]:
    """What was added at a file's end with no heading of its own, unless it continues a list."""
    start = len(units) - sum(1 for _ in takewhile(added.__contains__, reversed(units)))
    run = list(takewhile(lambda unit: unit.kind != "heading", units[start:]))
    if not (start and run) or run[0].parent or not units[start - 1].is_body:
        return set()
    last, first = units[start - 1], run[0]
    is_alike = first.kind == last.kind != "paragraph"
    continues = (is_alike or is_label(last.text)) and first.line == last.last_line + 1
    # In a log, the next bullet may well be another record.
    return set() if continues and first.live else set(run)
