"""The faults that one write brought into memory."""

from __future__ import annotations

import shlex
from pathlib import Path

from memgit.engine.background import restore_after
from memgit.engine.checking import Comparison
from memgit.engine.instructions import rules_for
from memgit.hooks.claude.event import Event
from memgit.hooks.claude.sources import Source
from memgit.rules.accidents import lines_of
from memgit.rules.check import introduced
from memgit.rules.folding import folded
from memgit.rules.loss import LOSS
from memgit.rules.rule import Finding


def faults_of_write(source: Source, event: Event) -> list[Finding]:
    """Where the event lacks the old text, HEAD stands in."""
    workspace, view, file = source.workspace, source.view, Path(event.file)
    if not file.is_relative_to(workspace.root):
        return []
    path = file.relative_to(workspace.root).as_posix()
    instructions = workspace.instructions(view)
    stores = [store for store in view.stores if path in store.parts]
    if not (stores or path in instructions.sources):
        return []
    head = workspace.repo.resolve("HEAD") if workspace.repo else None
    original = event.original.encode(errors="replace") or None
    committed = workspace.snapshots.commit(head).get(path)
    if original is None and not event.is_new_file:
        original = committed
    comparison = Comparison(workspace, view, view.snapshot.with_files({path: original}), head=head)
    restores = []
    if head and committed and _lost(original, view.snapshot.get(path)) <= _lost(committed, None):
        # Other files may hold removals that were meant, and are not committed either.
        where = [] if workspace.only is None else ["--store", str(workspace.root / workspace.only)]
        restores.append(f"{restore_after(head)} {shlex.join([*where, path])}")
    found: list[Finding] = []
    for store in [*stores, *([instructions] if instructions.checked else [])]:
        context = comparison.context(store)
        context = context._replace(history=context.history._replace(restores=restores))
        found += introduced(context, rules_for(store)).new
    return source.located(map(_in_short, folded(found)))


def _in_short(finding: Finding) -> Finding:
    """The reply is one clipped line, in which a command must stand whole and last."""
    is_loss = finding.rule == LOSS.name
    return finding._replace(message=finding.message.partition("\n")[0]) if is_loss else finding


def _lost(old: bytes | None, new: bytes | None) -> set[bytes]:
    return set(lines_of(old or b"")).difference(lines_of(new or b""))
