"""An entry's life, for people and as JSON."""

from __future__ import annotations

from collections.abc import Iterator
from datetime import datetime, timezone
from typing import Any

import click

from memgit.diff.units import Unit
from memgit.engine.outcome import Outcome
from memgit.git.log import Commit
from memgit.planning.provenance import Provenance
from memgit.queries.why.life import Event, Life
from memgit.report.json import outcome_json
from memgit.report.safe import excerpt, safe
from memgit.store.marks import passes_in

_WIDTH = 400
_COLOURS = {"added": "green", "updated": "yellow", "removed": "red"}


def render_life(life: Life) -> str:
    unit = life.unit
    where = f"was at {_place(unit)}" if life.gone else _place(unit)
    lines = [click.style(excerpt(unit.text, 2000), bold=True), f"  {where}", ""]
    lines += [line for event in life.events for line in _event_lines(event)]
    if closing := list(_closing(life)):
        lines += ["", *closing]
    if life.others:
        lines += ["", "These fit too; ask for one by its place:"]
        lines += [f"  {excerpt(o.place, 200)}  {excerpt(o.text, 70)}" for o in life.others]
    return "\n".join(lines)


def _place(unit: Unit) -> str:
    section = f", under “{excerpt(unit.section[-1], 60)}”" if unit.section else ""
    return excerpt(unit.place, 200) + section


def _event_lines(event: Event) -> Iterator[str]:
    commit, change = event.commit, event.change
    action = click.style(change.action, fg=_COLOURS.get(change.action, "cyan"))
    if commit:
        by = f"{excerpt(commit.author, 40)}: {excerpt(_subject(commit), 70)}"
        yield f"{_when(commit).date()}  {action} in {commit.sha[:7]} by {by}"
    else:
        yield f"{action} in the work tree, not committed yet"
    old, new = change.old, change.new
    if new and (not old or (old.path, old.section) != (new.path, new.section)):
        yield f"    {'to' if old else 'at'}:     {_place(new)}"
    if old and new and old.text != new.text and change.action != "archived":
        yield f"    was:    {excerpt(old.text, _WIDTH)}"
        yield f"    now:    {excerpt(new.text, _WIDTH)}"
    if change.kept_at:
        yield f"    kept:   {excerpt(change.kept_at, 200)}"
    if source := event.source:
        doubt = "" if source.recorded else " (probably: it says the same, but nothing cites it)"
        yield f"    source: {excerpt(source.unit.place, 200)}{doubt}"
        yield f"            {excerpt(source.unit.text, _WIDTH)}"
    quotes, derived = event.provenance or Provenance()
    for name, quote in quotes:
        yield f"    quote:  “{excerpt(quote, _WIDTH)}” ({excerpt(name, 200)})"
    for value, how in derived:
        yield f"    derived: {excerpt(value, 40)}, computed by its writer: {excerpt(how, _WIDTH)}"


def _closing(life: Life) -> Iterator[str]:
    if life.shallow:
        yield "This clone is shallow, so the entry may be older. Run `git fetch --unshallow`."
    if life.kept_at:
        yield f"It is gone from there, but its text stands at {excerpt(life.kept_at, 200)}."
    elif life.gone:
        yield "Its text is now nowhere in the store."
    elif life.restore:
        yield "It is no longer live memory."
    if life.restores_file:
        yield "To bring back its whole file as it was (the next commit restores its index row):"
    elif life.restore:
        yield "To bring it back, put the output of this where it was:"
    if life.restore:
        yield f"  {safe(life.restore)}"


def as_json(life: Life) -> dict[str, Any]:
    state = "live" if life.unit.live else "inactive"
    if life.gone:
        state = "archived" if life.kept_at else "removed"
    return outcome_json(Outcome(life.stores)) | {
        "entry": {
            **_unit_json(life.unit),
            "section": life.unit.section,
            "state": state,
            "kept_at": life.kept_at or None,
            "restore": life.restore or None,
        },
        "history": [_event_json(event) for event in life.events],
        "shallow": life.shallow,
        "others": [_unit_json(unit) for unit in life.others],
    }


def _unit_json(unit: Unit) -> dict[str, Any]:
    return {"text": unit.text, "path": unit.path, "line": unit.line}


def _event_json(event: Event) -> dict[str, Any]:
    commit, change, source = event.commit, event.change, event.source
    unit = change.new or change.unit
    quotes, derived = event.provenance or Provenance()
    passes = passes_in(commit.message) if commit else []
    return {
        "action": change.action,
        "commit": commit and commit.sha,
        "author": commit and commit.author,
        "date": commit and _when(commit).isoformat(),
        "subject": commit and _subject(commit),
        "pass": passes[0] if passes else None,
        "path": unit.path,
        "line": unit.line,
        "before": change.old and change.old.text,
        "after": change.new and change.new.text,
        "kept_at": change.kept_at or None,
        "source": source and {**_unit_json(source.unit), "recorded": source.recorded},
        "quotes": [{"source": name, "quote": quote} for name, quote in quotes],
        "derived": [{"value": value, "how": how} for value, how in derived],
    }


def _subject(commit: Commit) -> str:
    return commit.message.strip().partition("\n")[0]


def _when(commit: Commit) -> datetime:
    return datetime.fromtimestamp(commit.authored, timezone.utc).astimezone()
