"""Entries that a merge brought together, and that disagree. Git ran no commit hook for them."""

from memgit.engine.instructions import concerns
from memgit.engine.workspace import View, Workspace
from memgit.git.objects import differences, renames_in
from memgit.hooks.after_merge_events import Merged
from memgit.hooks.large_files import large_among
from memgit.hooks.mentions import Mentions
from memgit.rules.background import Background
from memgit.rules.check import introduced
from memgit.rules.contradiction import CONTRADICTION
from memgit.rules.rule import Context, Finding


def contradictions_in(workspace: Workspace, view: View, merged: Merged) -> list[Finding]:
    """Those that neither side had, and that no hook has yet told this clone of."""
    repo, instructions = workspace.require_repo("a merge"), workspace.instructions(view)
    before = workspace.snapshots.commit(merged.old)
    changed = view.snapshot.changed_since(before)
    stores = [store for store in view.stores if any(map(store.part_of, changed))]
    stores += [instructions] * concerns(instructions, changed)
    if not stores or workspace.why_blobs_mislead(stores):
        return []
    head, parents = repo.head_and_parents()
    # After a rebase or a squash, the other side is no parent. A fast-forward has none.
    theirs = [merged.new] if merged.new != head else parents[1:] * (parents[:1] == [merged.old])
    sides = [workspace.snapshots.commit(side) for side in theirs]
    history = Background(renames_in(differences(repo, merged.old, "HEAD")))
    found: list[Finding] = []
    for store in stores:
        large = frozenset(p for own in (store, *store.beside) for p in large_among(own, changed))
        context = Context(
            store, workspace.today, view.config, store.at(before), history, uncompared=large
        )
        new = introduced(context, [CONTRADICTION], other_parents=[*map(store.at, sides)]).new
        # A fast-forward may bring a merge made on a server. A mere guess was its author's to weigh.
        found += (finding for finding in new if sides or not finding.only_in_change_to)
    mentions = Mentions(repo, history.renames)
    found = mentions.first_findings(found)
    mentions.save()
    return found
