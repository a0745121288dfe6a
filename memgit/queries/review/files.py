"""What became of each changed file, as its entries show it."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence

from memgit.diff.derived import is_stamp
from memgit.diff.units import Unit
from memgit.queries.review.alignment import Alignment
from memgit.queries.review.loading import is_read_on_demand
from memgit.queries.review.model import Fate, FileChange, Item
from memgit.screen.secrets import redact
from memgit.store.store import Store

_FEWEST_REWRITTEN = 4


def files_of(
    items: Sequence[Item],
    sides: Alignment,
    old: Store,
    new: Store,
    git_renames: Mapping[str, str],
    loaded: Collection[str],
) -> Iterator[FileChange]:
    now = {path: units if path in new.parts else [] for path, units in sides.later.items()}
    gone = {path for path in now if path not in new.parts}
    renames = sides.renames
    origins = {to: source for source, to in renames.items()}
    by_file: dict[str, list[Item]] = defaultdict(list)
    for item in items:
        ends: list[Unit | None] = [item.old] if item.is_copy else [item.unit]
        if item.action == "moved":
            ends.append(item.old)
        for path in dict.fromkeys(renames.get(unit.path, unit.path) for unit in ends if unit):
            by_file[path].append(item)
    for path, after in now.items():
        if path in renames:
            continue
        before, own, other = sides.earlier[origins.get(path, path)], by_file[path], ""
        fate: Fate
        if path in origins:
            fate, other = "renamed", origins[path]
        elif path in gone:
            fate, other, own = _departure(before, own)
            if fate == "deleted" and git_renames.get(path, path) not in now:
                other = git_renames[path]
        else:
            fate = _fate(before, after, own) if path in old.parts else "added"
        if own or fate in ("added", "deleted", "renamed"):
            live = any(unit.live for unit in (*before, *after))
            is_loaded = live and path in loaded
            headings = frozenset((*u.section, u.text) for u in after if u.kind == "heading")
            description = _description(
                after or before, is_edit=path in old.parts and path not in gone
            )
            file = FileChange(path, fate, other, description, live, is_loaded, own, headings)
            yield file._replace(on_demand=live and not is_loaded and is_read_on_demand(new, path))


def _departure(before: list[Unit], items: list[Item]) -> tuple[Fate, str, list[Item]]:
    """A file whose whole text stands elsewhere has moved, and only its labels are gone."""
    homes = [i.new.path for i in items if i.new and i.action in ("moved", "archived")]
    has_moved = homes and not any(i.action == "removed" and i.unit.is_body for i in items)
    labels = [
        Item("removed", unit, redact(unit.text), "", "", "", False, unit, is_frame=True)
        for unit in before
        if unit.kind == "setting" and not is_stamp(unit)
    ]
    items = [item for item in items if item.unit.kind != "setting"]
    if not has_moved:
        return "deleted", "", [*labels, *items]
    items = [item._replace(is_frame=True) if item.action == "removed" else item for item in items]
    return "moved", ", ".join(dict.fromkeys(homes)), [*labels, *items]


def _fate(before: list[Unit], after: list[Unit], items: list[Item]) -> Fate:
    if after and any(unit.live for unit in before) and not any(unit.live for unit in after):
        return "retired"
    if all(item.action == "added" and not item.unit.live for item in items):
        return "grown"
    undone = sum(i.action in ("removed", "updated") and i.unit.is_body for i in items)
    is_mostly_undone = undone >= _FEWEST_REWRITTEN and 2 * undone > sum(u.is_body for u in before)
    is_written = any(item.action in ("added", "updated") for item in items)
    return "rewritten" if is_mostly_undone and is_written else "edited"


def _description(units: list[Unit], *, is_edit: bool) -> str:
    """The file's own description, or else its title, or else how a whole file begins."""
    fields = dict(u.text.partition(": ")[::2] for u in units if u.kind in ("field", "setting"))
    shown = (unit for unit in units if not unit.text.startswith("<!--"))
    first = next((unit for unit in shown if unit.kind == "heading" or unit.is_body), None)
    opening = first.text if first else ""
    if first and first.kind == "heading":
        # The first of several records does not name them all.
        opening *= sum(unit.kind == "heading" and not unit.section for unit in units) == 1
    elif is_edit:
        opening = ""
    return redact(fields.get("description") or fields.get("title") or opening)
