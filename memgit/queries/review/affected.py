"""The memories that a branch's changes to code may outdate."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence

from memgit.engine.checking import Comparison
from memgit.engine.code.changes import Changed, changed_by
from memgit.git.code import hunks_since
from memgit.queries.review.model import Affected
from memgit.rules.claims import Claim, entry_of
from memgit.rules.references import stale_claims, what_happened
from memgit.screen.secrets import redact
from memgit.store.store import Store


def affected(
    comparison: Comparison, stores: Sequence[Store], edited: Collection[str]
) -> Iterator[Affected]:
    """The surest first. `edited` is what the branch changes of these stores."""
    before, after = comparison.before, comparison.view.snapshot
    if before is None or comparison.base is None:
        return
    changed = after.changed_since(before).difference(edited)
    kept = {path for path in changed if path in before and path in after}
    repo = comparison.workspace.require_repo("a review")
    hunks = hunks_since(repo, comparison.base, comparison.tree, kept)
    for store in stores if changed else ():
        context = comparison.context(store)
        stale = stale_claims(store, context.history.departed)
        reasons = [(claim, f"{what_happened(claim, gone)}.", True) for claim, gone in stale]
        if hunks and (code := comparison.codebase(store)):
            reasons += (
                (one.claim, _reason(one), bool(one.bearing.lost))
                for one in changed_by(code, store, hunks)
                if not _is_rewritten(store, one.claim, before.get(one.claim.source, b""))
            )
        told = set()
        for claim, reason, is_pointed in reasons:
            if (claim.source, claim.entry_start) not in told:
                told.add((claim.source, claim.entry_start))
                text = " ".join(redact(entry_of(store, claim)).split())
                yield Affected(claim.source, claim.line, text, redact(reason), is_pointed)


def _is_rewritten(store: Store, claim: Claim, earlier: bytes) -> bool:
    """An entry that the branch wrote has seen the branch's code."""
    return store.snapshot[claim.source][claim.entry_start : claim.entry_end].strip() not in earlier


def _reason(changed: Changed) -> str:
    if lost := ", ".join(changed.bearing.lost):
        return f"The change to {changed.file} takes out {lost}."
    return f"{changed.file} has changed."
