"""Faults that a merge brought in. The next commit that touches memory repairs the indexes."""

from __future__ import annotations

import os
import zlib
from pathlib import Path

from memgit.engine.background import search_of_code
from memgit.engine.journal import make_final
from memgit.engine.workspace import View, Workspace
from memgit.git.objects import differences, renames_in
from memgit.git.repo import Repo
from memgit.hooks.mentions import Mentions
from memgit.rules.background import Background
from memgit.rules.check import all_rules, introduced
from memgit.rules.index_orphans import just_pruned
from memgit.rules.rule import Context, Finding, Rule
from memgit.rules.text import CONFLICT, SECRET
from memgit.store.store import Store


def index_rules() -> list[Rule]:
    return [rule for name, rule in all_rules().items() if name.startswith("index-")]


def drift_in(workspace: Workspace, view: View, before_merge: str) -> list[Finding]:
    """What a merge left wrong in the indexes. Two added notes merge cleanly into a wrong count."""
    repo, found = workspace.require_repo("a merge"), []
    before = workspace.snapshots.commit(before_merge)
    for store in view.stores:
        if any(map(store.part_of, store.snapshot.changed_since(before))):
            context = Context(store, workspace.today, view.config, store.at(before))
            new, old = introduced(context, index_rules())
            found += [*new, *(finding for finding in old if finding.rule == "index-counter")]
            if new and not (note := _note(repo, store)).exists():
                note.parent.mkdir(exist_ok=True)
                note.write_text(before_merge)
    # The merge commit's own hook may just have named what only a person can mend.
    untold = Mentions(repo, {}).first_findings(found)
    return [finding for finding in found if finding.fix or finding in untold]


def grave_faults_in(workspace: Workspace, view: View, before_merge: str) -> list[Finding]:
    """Conflict markers and sure secrets that came in by commits which no hook may have seen."""
    before, instructions = workspace.snapshots.commit(before_merge), workspace.instructions(view)
    changed = view.snapshot.changed_since(before)
    stores = [store for store in view.stores if any(map(store.part_of, changed))]
    stores += [] if changed.isdisjoint(instructions.checked) else [instructions]
    history = Background(is_in_code=search_of_code(workspace.repo, ["HEAD"]))
    contexts = (Context(s, workspace.today, view.config, s.at(before), history) for s in stores)
    found = (f for context in contexts for f in introduced(context, [CONFLICT, SECRET]).new)
    return [f for f in found if f.rule == CONFLICT.name or f.severity == "error"]


def since_merge(
    repo: Repo, context: Context, workspace: Workspace, before_merge: str | None
) -> Context | None:
    """The staged store against the commit before a recent merge. No hook need have seen it."""
    note = _note(repo, context.store)
    base = (repo.resolve(note.read_text()) if note.exists() else None) or before_merge
    if base is None:
        return None
    from memgit.engine.pruned_notes import pruned_notes

    renames = renames_in(differences(repo, "--cached", base))
    pruned = pruned_notes(repo, context.store, "HEAD", renames) | just_pruned(context)
    history = Background(renames, pruned=pruned)
    return context._replace(
        before=context.store.at(workspace.snapshots.commit(base)), history=history
    )


def forget_drift(workspace: Workspace, store: Store) -> None:
    if (note := _note(workspace.require_repo("the commit hook"), store)).exists():
        make_final(workspace)  # without the note, the repair could not be worked out again
        note.unlink()


def _note(repo: Repo, store: Store) -> Path:
    """Holds the commit before the first merge whose drift is still unrepaired."""
    return repo.git_dir / "memgit" / f"drift-{zlib.crc32(os.fsencode(store.root)):08x}"
