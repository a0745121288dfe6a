"""How a loss of memory is told: what left, and how to bring it back."""

from __future__ import annotations

import shlex
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from memgit.phrasing import clipped, counted, entries
from memgit.rules.background import Version
from memgit.rules.rule import Context, Finding
from memgit.screen.secrets import redact
from memgit.store.store import Store

if TYPE_CHECKING:
    from memgit.diff.units import Unit

_MOST_LISTED = 50
REMEDY = "To bring back what left: "
_MOST_NAMED = 10


def notice(context: Context, lead: str, lost: list[Unit], written: Sequence[Unit] = ()) -> Finding:
    """One line that says what left, and how to bring it back."""
    store = context.store
    paths = list(dict.fromkeys(unit.path for unit in lost))
    names = [store.name(p) if p in store.snapshot else f"{store.name(p)} (deleted)" for p in paths]
    if len(names) > _MOST_NAMED:
        names[_MOST_NAMED:] = [f"and {counted(len(names) - _MOST_NAMED, 'more file')}"]
    count = entries(len(lost))
    command = context.history.way_back(paths[0] if lead else "")
    # Beside new text, an entry may live on in other words.
    busy = {(unit.path, unit.section) for unit in written}
    surest = min(lost, key=lambda unit: (unit.kind == "field", (unit.path, unit.section) in busy))
    may_live_on = not {path for path, _ in busy}.isdisjoint(paths)
    doubt = f" or {'was' if len(lost) == 1 else 'were'} rewritten" if may_live_on else ""
    message = (
        f'{lead}{count} left {", ".join(names)}{doubt}, such as "{_excerpt(surest, 60)}". '
        f"{REMEDY}{command}"
    )
    return Finding(paths[0], 1, message, "overwritten" if lead else "upkeep", severity="warning")


def mass_loss(context: Context, lost: list[Unit]) -> Finding:
    store, base = context.store, context.history.base
    paths = list(dict.fromkeys(unit.path for unit in lost))
    deleted = [path for path in paths if path not in store.snapshot]
    files = f", {counted(len(deleted), 'whole file')} among them" if deleted else ""
    named = (
        paths
        if len(paths) <= _MOST_LISTED
        else [store.path(n) or "." for n in store.layout.watched]
    )
    message = [
        f"This change drops {len(lost)} entries that are kept nowhere else{files}. "
        f"To bring them back: {context.history.way_back()}",
        *_listed(lost, store, with_paths=len(paths) > 1),
        "Or move them to an archive folder in the store.",
        f"Or restore these files, undoing your other edits to them: "
        f"git checkout {base} -- {shlex.join(named)}",
    ]
    return Finding(paths[0], 1, "\n".join(message), "entries")


def old_copy(
    context: Context, path: str, version: Version, lost: list[Unit], *, lands: bool
) -> Finding:
    """Where the config lets a loss land, the hook prints one line, which must hold the way back."""
    commit, name = version.commit[:12], shlex.quote(path)
    message = [
        f"This is an old copy of the file, written over commit {commit}. "
        f"It undoes {len(lost)} entries that were written since"
        + (f". To bring them back: {context.history.way_back()}" if lands else ":"),
        *_listed(lost, context.store, with_paths=False),
        f"Keep both: git add -- {name} && "
        f"git diff-tree -p {commit}^ {context.history.base} -- {name} | git apply --3way",
    ]
    return Finding(path, 1, "\n".join(message), "old copy")


def _listed(lost: list[Unit], store: Store, *, with_paths: bool) -> Iterator[str]:
    # One line for each file comes first, so that a cut list still names them all.
    firsts = {unit.path: unit for unit in reversed(lost)}
    # A list that cannot be whole is only a sample, and must not push the remedy off the screen.
    most = min(max(len(firsts), _MOST_NAMED) if lost[_MOST_LISTED:] else len(lost), _MOST_LISTED)
    shown = set(sorted(lost, key=lambda unit: firsts[unit.path] is not unit)[:most])
    for unit in (unit for unit in lost if unit in shown):
        place = f"{store.name(unit.path)}: " if with_paths else ""
        yield f"- {place}{_excerpt(unit, 120)}"
    if len(lost) > most:
        yield f"and {len(lost) - most} more"


def _excerpt(unit: Unit, width: int) -> str:
    return clipped(" ".join(redact(unit.text).split()), width)
