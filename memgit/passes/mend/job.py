"""`memgit mend`: gather each store's doubts."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from datetime import timedelta

from memgit.citations.hunks import bearing
from memgit.engine.ages import Ages, dated
from memgit.engine.checking import Comparison, compare_work_tree, run_check
from memgit.engine.code.changes import changed_since_written, removal
from memgit.engine.code.outdated import code_beside
from memgit.engine.old_rows import outdated_rows
from memgit.engine.outcome import Outcome
from memgit.engine.workspace import View, Workspace
from memgit.passes.mend import doubts
from memgit.passes.mend.answered import answered_keys, key_of
from memgit.passes.mend.brief import NOTHING, waiting_note
from memgit.passes.mend.doubts import Doubt, Doubts
from memgit.passes.mend.pairs import from_likeness
from memgit.phrasing import counted, some_of
from memgit.rules.check import check
from memgit.rules.claims import entry_of
from memgit.rules.contradiction import CONTRADICTION
from memgit.rules.duplicate import DUPLICATE
from memgit.rules.folding import folded
from memgit.rules.links import DEAD
from memgit.rules.references import STALE, stale_claims
from memgit.rules.rule import Finding
from memgit.rules.silencing import Silencer
from memgit.store.store import Store

_MOST_CHANGED = 10
_MOST_PAIRS = 20
_HUNCHES_OF_ONE_AMONG_SEVERAL = 10
_RECENT = timedelta(days=14)
_SHORT_SHA = 7


def view_to_mend(workspace: Workspace) -> View:
    """Where there is no store, the instruction files stand in for one."""
    view = workspace.work_tree()
    return workspace.require_stores(view if view.stores else workspace.with_instructions(view))


def doubts_about(workspace: Workspace, store: Store) -> Doubts:
    return _doubts(workspace, store, run_check(workspace).findings)


def _doubts(workspace: Workspace, store: Store, checked: Sequence[Finding]) -> Doubts:
    """Every kind of doubt is listed here, the surest first."""
    comparison = compare_work_tree(workspace)
    instructions = workspace.instructions(comparison.view)
    stores = comparison.view.stores
    own = [store.at(comparison.view.snapshot)] if stores else []
    if not stores or store.root == stores[0].root:  # one brief is enough for instruction files
        own.append(instructions)
    findings = [one for one in checked if one.rule != STALE.name]
    guesses = _guesses(comparison, store, findings)
    found = Doubts([], [], 0)
    answered = answered_keys(stores)

    def take(kind: Iterable[Doubt], most: int | None = None) -> int:
        """Gives how many are past the limit."""
        fresh: list[Doubt] = []
        for doubt in kind:
            key = key_of(store, doubt)
            (found.answered if key in answered else fresh).append(doubt._replace(key=key))
        most = most if stores else None  # without an audit note, the rest would wait for ever
        found.open.extend(fresh[:most])
        return len(fresh) - len(fresh[:most])

    take(doubt._replace(is_hunch=False) for doubt in doubts.from_findings(store, findings))
    waiting = take(doubts.from_findings(store, guesses), _MOST_PAIRS)
    for each in own:
        take(_about_removed_code(comparison, each))
    if stores:
        rows = _untold(comparison, store, outdated_rows(workspace.repo, store), findings)
        waiting += take(doubts.from_findings(store, rows), _MOST_CHANGED)
        ages, first = Ages(workspace.repo, [store]) if workspace.repo else None, len(found.open)
        alike = from_likeness(store, instructions)
        waiting += take(_recent_first(workspace, ages, alike, findings + guesses), _MOST_PAIRS)
        pairs = found.open[first:]  # dating is slow, so it follows the cut
        told = zip(pairs, dated(ages, (pair.finding for pair in pairs)), strict=True)
        found.open[first:] = (pair._replace(finding=finding) for pair, finding in told)
        take(doubts.from_topics(store))
    for each in own:
        waiting += take(_about_changed_code(comparison, each), _MOST_CHANGED)
    return found._replace(open=sorted(found.open, key=lambda one: one.is_hunch), waiting=waiting)


def _guesses(comparison: Comparison, store: Store, told: Sequence[Finding]) -> list[Finding]:
    """What `check` tells only with the change that causes it."""
    context = comparison.context(store, everything=True)
    rules = [CONTRADICTION, DUPLICATE, DEAD]
    sure = {(one.path, one.line, one.rule) for one in (*told, *check(context, rules))}
    found = check(context._replace(with_doubts=True), rules)
    return folded(one for one in found if (one.path, one.line, one.rule) not in sure)


def _untold(
    comparison: Comparison, store: Store, found: Iterable[Finding], told: Sequence[Finding]
) -> list[Finding]:
    """Those that `check` has not named, and that nobody has switched off."""
    found, level = list(found), comparison.view.config.level
    places = {(one.path, one.line, one.rule) for one in told}
    silencer = Silencer(store, {one.path for one in found}, None, {})
    return [
        one
        for one in found
        if (one.path, one.line, one.rule) not in places
        if level(one.rule, one.path) != "off" and not silencer.silences(one)
    ]


def _about_removed_code(comparison: Comparison, store: Store) -> Iterator[Doubt]:
    """Each with what the commit did to the file."""
    context = comparison.context(store, everything=True)._replace(with_doubts=True)
    stale = stale_claims(context.store, context.history.departed)
    causes = {(claim.source, claim.line, claim.target): (claim, gone) for claim, gone in stale}
    code = code_beside(comparison.workspace) or comparison.codebase(store)
    sure = {(one.path, one.line) for one in check(context._replace(with_doubts=False), [STALE])}
    for finding in check(context, [STALE]):
        claim, gone = causes[finding.path, finding.line, finding.subject]
        if code and not finding.fix:
            new, hunks = removal(code, gone)
            diff = "\n".join(bearing(entry_of(context.store, claim), hunks).hunks)
            evidence = [(path, path) for path in [gone.now_at or new] if path]
            if diff or not gone.now_at:
                file = f"{gone.was_at} was renamed to {new}" if new else gone.was_at
                evidence.append((gone.commit[:_SHORT_SHA], f"{file}\n{diff}"))
            yield Doubt(finding, (), tuple(evidence), (finding.path, finding.line) not in sure)


def _about_changed_code(comparison: Comparison, store: Store) -> Iterator[Doubt]:
    code = comparison.codebase(store)
    for claim, file, close in changed_since_written(code, store) if code else ():
        message = f"{file} has changed since this was written. Check whether it still holds."
        finding = Finding(claim.source, claim.line, message, claim.target, rule=STALE.name)
        yield Doubt(finding, evidence=((file, "\n".join(close.hunks)),))


def _recent_first(
    workspace: Workspace, ages: Ages | None, pairs: Iterable[Doubt], known: Sequence[Finding]
) -> list[Doubt]:
    """Those with a recent side first, and none whose entries `check` has paired already."""
    told = {(one.path, one.line) for one in known if one.rule in ("duplicate", "contradiction")}
    new = [
        pair
        for pair in pairs
        if told.isdisjoint([(pair.finding.path, pair.finding.line), pair.finding.rival])
    ]
    first_day = workspace.today - _RECENT

    def is_old(pair: Doubt) -> bool:
        sides = filter(None, [(pair.finding.path, pair.finding.line), pair.finding.rival])
        return not (ages and any(ages.is_since(side, first_day) for side in sides))

    return sorted(new, key=is_old)


class _Listing(Outcome):
    @property
    def exit_code(self) -> int:
        """Failing is left to `check`."""
        return 0


def list_doubts(workspace: Workspace) -> Outcome:
    stores = view_to_mend(workspace).stores
    checked = run_check(workspace).findings
    each = [_doubts(workspace, store, checked) for store in stores]
    answered = [doubt for own in each for doubt in own.answered]
    found = [doubt for doubt in answered if not doubt.is_hunch]
    at_rest, waiting = len(answered) - len(found), sum(own.waiting for own in each)
    unlisted = 0
    for own in each:
        sure = sum(not doubt.is_hunch for doubt in own.open)
        shown = own.open[: sure + _HUNCHES_OF_ONE_AMONG_SEVERAL] if each[1:] else own.open
        found += shown
        unlisted += len(own.open) - len(shown)
    found.sort(key=lambda doubt: doubt.is_hunch)
    hunches = sum(doubt.is_hunch for doubt in found)
    notes = [
        f"Listed {len(found):,} of {counted(len(found) + unlisted + waiting, 'doubt')}: "
        f"{len(found) - hunches:,} that `memgit check` reports, and {hunches:,} on a hunch, which "
        "may be a false alarm. `memgit mend --with WRITER` asks a writer to settle these."
        if found
        else NOTHING
    ]
    if unlisted:
        notes.append("`memgit mend --store PATH` lists more of one store's hunches.")
    if waiting:
        notes.append(waiting_note(waiting))
    if at_rest:
        notes.append(f"Left out, as a writer saw and kept them: {counted(at_rest, 'doubt')}.")
    listed = {(d.finding.path, d.finding.line, d.finding.rule) for d in found}
    if rest := [one.rule for one in checked if (one.path, one.line, one.rule) not in listed]:
        notes.append(
            f"`memgit check` has {counted(len(rest), 'other finding')}, which no writer is asked "
            f"about: {some_of(sorted(set(rest)), 3)}."
        )
    findings = [
        d.finding._replace(severity="warning", message=d.message) if d.is_hunch else d.finding
        for d in found
    ]
    return _Listing(stores, findings, notes=notes)
