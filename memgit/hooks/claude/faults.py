"""The faults that one write brought into memory."""

from __future__ import annotations

from pathlib import Path

from memgit.engine.checking import Comparison
from memgit.engine.instructions import rules_for
from memgit.hooks.claude.event import Event
from memgit.hooks.claude.sources import Source
from memgit.rules.check import introduced
from memgit.rules.folding import folded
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
    if original is None and not event.is_new_file:
        original = workspace.snapshots.commit(head).get(path)
    comparison = Comparison(workspace, view, view.snapshot.with_files({path: original}), head=head)
    found = (
        finding
        for store in [*stores, *([instructions] if instructions.checked else [])]
        for finding in introduced(comparison.context(store), rules_for(store)).new
    )
    return source.located(folded(found))
