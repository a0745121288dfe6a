"""`memgit mend`: gather each store's doubts."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from datetime import timedelta
from itertools import islice

from memgit.citations.hunks import bearing
from memgit.engine.ages import Ages, dated
from memgit.engine.checking import Comparison, compare_work_tree, run_check
from memgit.engine.code.changes import changed_since_written, removal
from memgit.engine.code.outdated import code_beside
from memgit.engine.outcome import Outcome
from memgit.engine.workspace import View, Workspace
from memgit.passes.mend import doubts
from memgit.passes.mend.brief import NOTHING
from memgit.passes.mend.doubts import Doubt
from memgit.passes.mend.pairs import from_likeness
from memgit.rules.check import check
from memgit.rules.claims import entry_of
from memgit.rules.contradiction import CONTRADICTION
from memgit.rules.duplicate import DUPLICATE
from memgit.rules.folding import folded
from memgit.rules.links import DEAD
from memgit.rules.references import STALE, stale_claims
from memgit.rules.rule import Finding
from memgit.store.store import Store

_MOST_CHANGED = 10
_MOST_PAIRS = 20
_RECENT = timedelta(days=14)
_SHORT_SHA = 7


def view_to_mend(workspace: Workspace) -> View:
    """Where there is no store, the instruction files stand in for one."""
    view = workspace.work_tree()
    return workspace.require_stores(view if view.stores else workspace.with_instructions(view))


def doubts_about(workspace: Workspace, store: Store) -> list[Doubt]:
    """Every kind of doubt is listed here, the surest first."""
    comparison = compare_work_tree(workspace)
    instructions = workspace.instructions(comparison.view)
    stores = comparison.view.stores
    own = [store.at(comparison.view.snapshot)] if stores else []
    if not stores or store.root == stores[0].root:  # one brief is enough for instruction files
        own.append(instructions)
    findings = [one for one in run_check(workspace).findings if one.rule != STALE.name]
    findings += _guesses(comparison, store, findings)
    found = list(doubts.from_findings(store, findings))
    for each in own:
        found += _about_removed_code(comparison, each)
    if stores:
        found += _each_dated(workspace, store, from_likeness(store, instructions), findings)
        found += doubts.from_topics(store)
    for each in own:
        found += islice(_about_changed_code(comparison, each), _MOST_CHANGED)
    return found


def _guesses(comparison: Comparison, store: Store, told: Sequence[Finding]) -> list[Finding]:
    """What `check` tells only with the change that causes it."""
    context = comparison.context(store, everything=True)
    rules = [CONTRADICTION, DUPLICATE, DEAD]
    sure = {(one.path, one.line, one.rule) for one in (*told, *check(context, rules))}
    found = check(context._replace(with_doubts=True), rules)
    return folded(one for one in found if (one.path, one.line, one.rule) not in sure)[:_MOST_PAIRS]


def _about_removed_code(comparison: Comparison, store: Store) -> Iterator[Doubt]:
    """Each with what the commit did to the file."""
    context = comparison.context(store, everything=True)._replace(with_doubts=True)
    stale = stale_claims(context.store, context.history.departed)
    causes = {(claim.source, claim.line, claim.target): (claim, gone) for claim, gone in stale}
    code = code_beside(comparison.workspace) or comparison.codebase(store)
    for finding in check(context, [STALE]):
        claim, gone = causes[finding.path, finding.line, finding.subject]
        if code and not finding.fix:
            hunks = [] if gone.now_at else removal(code, gone)
            diff = "\n".join(bearing(entry_of(context.store, claim), hunks).hunks)
            source = gone.commit[:_SHORT_SHA] or gone.was_at
            yield Doubt(finding, evidence=((source, f"{gone.was_at}\n{diff}"),) if diff else ())


def _about_changed_code(comparison: Comparison, store: Store) -> Iterator[Doubt]:
    code = comparison.codebase(store)
    for claim, file, close in changed_since_written(code, store) if code else ():
        message = f"{file} has changed since this was written. Check whether it still holds."
        finding = Finding(claim.source, claim.line, message, claim.target, rule=STALE.name)
        yield Doubt(finding, evidence=((file, "\n".join(close.hunks)),))


def _each_dated(
    workspace: Workspace, store: Store, pairs: Iterable[Doubt], known: Sequence[Finding]
) -> Iterator[Doubt]:
    """Those with a recent side first, and none whose entries `check` has paired already."""
    told = {(one.path, one.line) for one in known if one.rule in ("duplicate", "contradiction")}
    new = [
        pair
        for pair in pairs
        if told.isdisjoint([(pair.finding.path, pair.finding.line), pair.finding.rival])
    ]
    ages = Ages(workspace.repo, [store]) if workspace.repo else None
    first_day = workspace.today - _RECENT

    def is_old(pair: Doubt) -> bool:
        sides = filter(None, [(pair.finding.path, pair.finding.line), pair.finding.rival])
        return not (ages and any(ages.is_since(side, first_day) for side in sides))

    new = sorted(new, key=is_old)[:_MOST_PAIRS]
    for pair, finding in zip(new, dated(ages, (p.finding for p in new)), strict=True):
        yield pair._replace(finding=finding)


def list_doubts(workspace: Workspace) -> Outcome:
    """They are questions and no verdicts, so none is an error here."""
    stores = view_to_mend(workspace).stores
    found = [doubt.finding for store in stores for doubt in doubts_about(workspace, store)]
    note = "`memgit mend --with WRITER` asks a writer to settle these." if found else NOTHING
    return Outcome(stores, [each._replace(severity="warning") for each in found], notes=[note])
