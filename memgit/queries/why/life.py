"""The answer to `memgit why`."""

from __future__ import annotations

import shlex
from dataclasses import dataclass, field, replace
from datetime import date
from itertools import chain
from pathlib import Path

from memgit.diff.entries import EntryChange
from memgit.diff.kept import Wanted
from memgit.diff.units import Unit
from memgit.engine.workspace import Workspace
from memgit.errors import RefusedError
from memgit.git.log import Commit
from memgit.planning.audit import is_note_title
from memgit.planning.provenance import Provenance
from memgit.queries.why import lookup
from memgit.queries.why.earlier_stores import WORK_TREE, EarlierStores, Sighting
from memgit.queries.why.sources import Source, quotes_of, source_of
from memgit.queries.why.trail import Step, follow, steps_back
from memgit.store.store import Store

_MOST_OTHERS = 5


@dataclass(frozen=True)
class Event:
    commit: Commit | None
    """None for a change that is not committed yet."""
    change: EntryChange
    source: Source | None
    provenance: Provenance | None = None
    """What a writer quoted for it."""


@dataclass
class Life:
    stores: list[Store]
    unit: Unit
    """The entry as it is now, or as it last was."""
    events: list[Event]
    """Oldest first."""
    gone: bool = False
    kept_at: str = ""
    """`path:line` of a gone entry's text, if it still stands anywhere in the store."""
    restore: str = ""
    """The command that gives back an entry that is gone, or its file from before it retired."""
    restores_file: bool = False
    """Whether that command writes the file. Otherwise it prints the entry."""
    others: list[Unit] = field(default_factory=list)
    """Further entries that the words fit."""
    shallow: bool = False
    """Whether the clone's history ends before the entry's does."""


def life_of(workspace: Workspace, query: str, cwd: Path) -> Life:
    view = workspace.with_instructions(workspace.work_tree(to_edit=False))
    past = EarlierStores(workspace, workspace.require_stores(view))
    if unit := lookup.at_line(past, query, cwd):
        return _life(past, Sighting(WORK_TREE, unit))

    phrase = lookup.Phrase(query)
    exact, scattered = lookup.in_work_tree(past, phrase)
    seen = _meant(past, phrase, exact, scattered)
    is_unknown = seen is None or any(map(is_note_title, seen.unit.section))
    if is_unknown and query.lower().endswith((".md", ".mdc")):
        for _, path in lookup.files_named(past, query, cwd):
            raise RefusedError(
                f"`why` tells of one entry, and {path} is a file. Give {path}:LINE or some of the "
                f"entry's words. For the file, run `git log -- {shlex.quote(f':/{path}')}`."
            )
    if seen is None:
        remedy = "Run `git fetch --unshallow`" if past.repo.is_shallow else "Try fewer words"
        raise RefusedError(
            f"no entry holds those words, now or in this branch's history. {remedy}, "
            "or search with `memgit recall`."
        )
    life = _life(past, seen)
    others = (unit for unit in exact or scattered if unit.live and unit.place != life.unit.place)
    life.others = list(others)[:_MOST_OTHERS]
    return life


def _meant(
    past: EarlierStores, phrase: lookup.Phrase, exact: list[Unit], scattered: list[Unit]
) -> Sighting | None:
    """What the agent believes or once believed goes before a log's mention of it."""
    logged = [Sighting(WORK_TREE, unit) for unit in (*exact, *scattered)][:1]
    for present, in_order in ((exact, True), (scattered, False)):
        now = (Sighting(WORK_TREE, unit) for unit in present)
        for seen in chain(now, lookup.in_history(past, phrase, in_order=in_order)):
            if seen.unit.live:
                return seen
            logged = logged or [seen]
    return next(iter(logged), None)


def _life(past: EarlierStores, seen: Sighting) -> Life:
    end = seen if seen.commit == WORK_TREE else follow(past, seen)
    if isinstance(end, Step):
        assert end.parent and end.change.old
        last = Sighting(end.parent, end.change.old)
        steps = [end, *steps_back(past, last)]
    else:
        last, steps = end, list(steps_back(past, end))
    events = [_event(past, step) for step in reversed(steps)]
    life = Life(past.now.stores, last.unit, events, gone=isinstance(end, Step))
    life.shallow = past.repo.is_shallow and steps[-1].parent is None
    if life.gone:
        life.kept_at = _kept_at(past, last.unit)
    if life.gone or (not last.unit.live and steps[0].change.action == "archived"):
        _add_restore(life, past, steps[0])
    return life


def _event(past: EarlierStores, step: Step) -> Event:
    quoted = quotes_of(past, step)
    change, source = step.change, source_of(past, step, quoted)
    # The reader opens today's files, in which merges and later edits have moved these lines.
    if source and (unit := past.find(WORK_TREE, source.unit)):
        source = source._replace(unit=unit)
    path, _, line = change.kept_at.rpartition(":")
    if line.isdigit() and (today := past.line_today(step.commit, path, int(line))):
        change = replace(change, kept_at=f"{path}:{today}")
    return Event(past.commit(step.commit), change, source, quoted)


def _kept_at(past: EarlierStores, unit: Unit) -> str:
    """Where the text stands now. Logs come last, and the latest first: that is the audit note."""
    wanted = Wanted([unit])
    for store in past.now.stores:
        for path in sorted(store.parts, key=lambda p: store.date_of(p) or date.max, reverse=True):
            for _, line in wanted.found_in(store.snapshot[path].decode(errors="replace")):
                return f"{path}:{line}"
    return ""


def _add_restore(life: Life, past: EarlierStores, step: Step) -> None:
    old, new = step.change.old, step.change.new
    assert old and step.parent
    commit = step.parent[:10]
    retired = new is not None and new.path == old.path
    life.restores_file = retired or old.path not in past.now.snapshot
    if life.restores_file:
        life.restore = f"git restore --source={commit} -- {shlex.quote(f':/{old.path}')}"
    else:
        lines = f"{old.line},{old.last_line}p"
        life.restore = f"git show {shlex.quote(f'{commit}:{old.path}')} | sed -n {lines}"
