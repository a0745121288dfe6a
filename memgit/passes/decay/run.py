"""The decay pass: which kinds of decay a store has the parts for, and in what order."""

from __future__ import annotations

from memgit.passes.decay.due import expiring, is_curated, reviewable_parts
from memgit.passes.decay.entry_history import EntryHistory
from memgit.passes.decay.steps import AuditNote
from memgit.passes.decay.unverified import mark_stale
from memgit.planning.plan import Plan


def decay(plan: Plan, past: EntryHistory, *, on_commit: bool = False) -> bool:
    """Plan a store's decay. False if it has nothing of a kind that decays.

    The heavier kinds are imported only where they apply, since this runs on every commit.
    """
    store, ledger = plan.store, AuditNote(plan, on_commit=on_commit)
    layout, path = store.layout, store.always_loaded
    if path and layout.budget.hard:
        from memgit.passes.decay.load_limit import fit_index

        fit_index(ledger, path, past)
    elif path and is_curated(store):
        from memgit.passes.decay.curated import decay_curated

        for document in store.documents([path]):
            decay_curated(ledger, document, past)
    elif not reviewable_parts(layout) and not expiring(store):
        return False
    mark_stale(ledger, past)
    ledger.close()
    return True
