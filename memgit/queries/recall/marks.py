"""Marking the results that are not to be trusted, and putting them below those that are."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import combinations, islice

from memgit import judge
from memgit.engine.ages import Ages
from memgit.engine.checking import Comparison, compare_work_tree
from memgit.engine.workspace import View, Workspace
from memgit.queries.recall.ranking import Result
from memgit.rules.claims import claims_in
from memgit.rules.keys import first_sentence, subject_keys
from memgit.rules.references import stale_claims, what_happened
from memgit.screen.secrets import redact
from memgit.store.layout import LIVE
from memgit.store.links import stem_of
from memgit.store.store import Store
from memgit.text.dates import known_date

_AT_ONCE = 30
_DOUBTED = 0.5


class Marker:
    def __init__(self, workspace: Workspace, view: View, stores: Sequence[Store]) -> None:
        self._workspace, self._view, self._stores = workspace, view, stores

    def marked(self, results: Iterator[Result]) -> Iterator[Result]:
        while batch := list(islice(results, _AT_ONCE)):
            for store in self._stores:
                live = {
                    r.path for r in batch if r.path in store.parts and store.role(r.path) in LIVE
                }
                batch = self._stale(store, live, [self._expired(store, live, r) for r in batch])
            yield from self._below_rivals(sorted(batch, key=lambda result: -result.score))

    @cached_property
    def _comparison(self) -> Comparison:
        return compare_work_tree(self._workspace, view=self._view)

    def _expired(self, store: Store, live: set[str], result: Result) -> Result:
        if result.path not in live:
            return result
        last = known_date(store.card(result.path).fields.get(store.layout.fields.expires))
        is_over = last and last < self._workspace.today
        return _doubted(result, "expired", f"it held until {last}") if is_over else result

    def _stale(self, store: Store, live: set[str], batch: list[Result]) -> list[Result]:
        sources = {claim.source for claim in claims_in(store, sorted(live))}
        if not sources:
            return batch
        now = store.at(self._comparison.view.snapshot)
        reasons: dict[tuple[str, int], str] = {}
        for claim, gone in stale_claims(now, self._comparison.outdated_in(now, sources)):
            entry = now.document(claim.source).entry_at(claim.line)
            place = claim.source, entry.line if entry else 1
            reasons.setdefault(place, redact(what_happened(claim, gone)))
        return [
            _doubted(result, "stale", reasons[result.path, result.line])
            if (result.path, result.line) in reasons and not result.mark
            else result
            for result in batch
        ]

    def _below_rivals(self, batch: list[Result]) -> list[Result]:
        repo = self._workspace.repo
        ages = Ages(repo, self._stores) if repo else None
        live = [r for r in batch if any(store.role(r.path) in LIVE for store in self._stores)]
        keys = {result: set(subject_keys(first_sentence(result.text))) for result in live}
        rivals: dict[Result, Result] = {}
        for one, other in combinations(live, 2):
            if ages and keys[one] & keys[other] and _disagree(one, other):
                newer = ages.newer(_place(one), _place(other))
                for old, new in ((one, other), (other, one)):
                    if newer == _place(new) and new.mark != "expired":
                        rivals[old] = new
        scores = {result: result.score for result in batch}
        for _ in rivals:  # once for each link of a chain of values
            for old, new in rivals.items():
                scores[old] = min(scores[old], scores[new] * _DOUBTED)
        return [
            result._replace(
                score=round(scores[result], 3),
                mark="contradicted",
                reason=f"{rivals[result].path}:{rivals[result].line} is newer",
            )
            if result in rivals
            else result
            for result in sorted(batch, key=lambda result: -scores[result])
        ]


def _place(result: Result) -> tuple[str, int]:
    return result.path, result.line


def _disagree(one: Result, other: Result) -> bool:
    here, there = ((stem_of(result.path), result.heading) for result in (one, other))
    return judge.contradict(first_sentence(one.text), first_sentence(other.text), here, there)


def _doubted(result: Result, mark: str, reason: str) -> Result:
    return result._replace(score=round(result.score * _DOUBTED, 3), mark=mark, reason=reason)
