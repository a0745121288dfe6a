"""An always-loaded index near its load limit is brought back under it."""

from __future__ import annotations

from memgit.passes.decay.due import may_shed_rows
from memgit.passes.decay.entry_history import EntryHistory
from memgit.passes.decay.steps import AuditNote
from memgit.rules.budget import SHORTEN
from memgit.store.budget import NEARLY_FULL, budget_of, fullness, usage


def fit_index(ledger: AuditNote, path: str, past: EntryHistory) -> None:
    """A commit waits until the limit is passed; by hand, being near it is enough."""
    plan = ledger.plan
    data, budget = plan.store.snapshot[path], budget_of(plan.store.layout, plan.config)
    is_due = fullness(data, budget) > (1 if ledger.on_commit else NEARLY_FULL)
    if is_due and ledger.room != 0 and (not ledger.on_commit or may_shed_rows(plan.store, path)):
        from memgit.passes.decay.index_rows import Trimmer

        for document in plan.store.documents([path]):
            Trimmer(ledger, document, past).run()
    if ledger.on_commit:  # The `over-budget` finding says it, to the commit that passes the limit.
        return
    data = plan.store.snapshot[path]
    sizes = " and ".join(f"{u.used:,} of {u.limit:,} {u.unit}" for u in usage(data, budget))
    if fullness(data, budget) <= 1:
        plan.notes.append(f"{path} is within its load limit, at {sizes}.")
    else:
        plan.notes.append(
            f"{path} is still past its load limit, at {sizes}. Decay cuts no row, and leaves the "
            f"newest rows, lessons and the user's own rules loaded: {SHORTEN}."
        )
