"""The memories that a branch's changes to code may outdate."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Sequence
from pathlib import Path

from memgit.engine.checking import Comparison
from memgit.engine.code.changes import Changed, changed_by
from memgit.engine.code.moves import Moves
from memgit.engine.code.names import departed_names, removed_names
from memgit.engine.code.paths import departed_paths, missing
from memgit.git.code import hunks_since
from memgit.queries.review.model import Affected
from memgit.rules.background import Departures
from memgit.rules.claims import Claim, claims_in, entry_of
from memgit.rules.references import stale_claims, what_happened
from memgit.screen.secrets import redact
from memgit.store.store import Store


def affected(
    comparison: Comparison, stores: Sequence[Store], edited: Collection[str]
) -> Iterator[Affected]:
    """The surest first. `edited` is what the branch changes of these stores."""
    before, hunks = comparison.before, _hunks(comparison, edited)
    if before is None or hunks is None:
        return
    for store in stores:
        code = comparison.codebase(store) if hunks else None
        changed = (
            one
            for one in (changed_by(code, store, hunks) if code else ())
            if not _is_rewritten(store, one.claim, before.get(one.claim.source, b""))
        )
        yield from _entries(store, comparison.context(store).history.departed, changed)


def affected_outside(
    comparison: Comparison, root: Path, stores: Sequence[Store], edited: Collection[str]
) -> Iterator[Affected]:
    """The same for stores under `root` that no commit holds, by their full paths."""
    hunks = _hunks(comparison, edited)
    if hunks is None:
        return
    for store in stores:
        code = comparison.codebase(store.at(comparison.view.snapshot))
        assert code is not None
        claims, commits = list(claims_in(store)), code.commits_of_change
        cited = missing(code, store, claims, inside=False)
        gone = [
            *departed_paths(code, store, cited, Moves(code, commits), None),
            *departed_names(code, claims, removed_names(code, commits), None),
        ]
        departed = {claim.key: departure for claim, departure in gone}
        for one in _entries(store, departed, changed_by(code, store, hunks)):
            yield one._replace(path=(root / one.path).as_posix())


def _hunks(comparison: Comparison, edited: Collection[str]) -> dict[str, list[str]] | None:
    """None if the branch changes nothing but memory."""
    before, after = comparison.before, comparison.view.snapshot
    if before is None or comparison.base is None:
        return None
    changed = after.changed_since(before).difference(edited)
    kept = {path for path in changed if path in before and path in after}
    repo = comparison.workspace.require_repo("a review")
    return hunks_since(repo, comparison.base, comparison.tree, kept) if changed else None


def _entries(store: Store, departed: Departures, changed: Iterable[Changed]) -> Iterator[Affected]:
    stale = list(stale_claims(store, departed))
    reasons = [(claim, f"{what_happened(claim, gone)}.", True) for claim, gone in stale]
    reasons += ((one.claim, _reason(one), bool(one.bearing.lost)) for one in changed)
    told, gone = set(), {claim.key for claim, _ in stale}
    for claim, reason, is_pointed in reasons:
        if (claim.source, claim.entry_start) not in told:
            told.add((claim.source, claim.entry_start))
            text = " ".join(redact(entry_of(store, claim)).split())
            yield Affected(
                claim.source, claim.line, text, redact(reason), is_pointed, claim.key in gone
            )


def _is_rewritten(store: Store, claim: Claim, earlier: bytes) -> bool:
    """An entry that the branch wrote has seen the branch's code."""
    return store.snapshot[claim.source][claim.entry_start : claim.entry_end].strip() not in earlier


def _reason(changed: Changed) -> str:
    if lost := ", ".join(changed.bearing.lost):
        return f"The change to {changed.file} takes out a use of {lost}."
    return f"{changed.file} has changed."
