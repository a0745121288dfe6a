"""`check`: of the work tree, of what is staged, or of what came since a commit."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from memgit.diff.relocation import earlier_state
from memgit.engine import snapshots
from memgit.engine.background import gather_history, search_of_code
from memgit.engine.instructions import instruction_context, rules_for, unapplied_levels
from memgit.engine.scope import is_within, scope_of
from memgit.engine.workspace import View, Workspace
from memgit.git.objects import STAGED, Blob, differences, renames_in
from memgit.instructions.files import Instructions
from memgit.planning.plan import Plan
from memgit.rules.background import Background, Departures
from memgit.rules.check import all_rules, check, facts_for, introduced, lasting
from memgit.rules.folding import folded
from memgit.rules.rule import Context, Finding
from memgit.store.config import CONFIG_FILE
from memgit.store.snapshot import Snapshot
from memgit.store.store import Store

if TYPE_CHECKING:
    from memgit.engine.code.codebase import Codebase
    from memgit.engine.outcome import Outcome
    from memgit.engine.reuse import Reuse


class Comparison(NamedTuple):
    """The stores now, and the snapshot that they are compared with."""

    workspace: Workspace
    view: View
    before: Snapshot | None = None
    renames: Mapping[str, str] = {}
    base: str | None = None
    head: str | None = None
    other_parents: Sequence[Snapshot] = ()
    tree: tuple[str, ...] = ()
    """Where the stores' files are: in a commit, `STAGED`, or else on disk."""
    before_merge: str | None = None
    """For what is staged on top of a merge commit, the first parent of that."""

    def context(self, store: Store, *, everything: bool = False) -> Context:
        if everything:  # one parse of each file serves all that follows
            store.tables.prepare(facts_for(all_rules().values()))
        if isinstance(store, Instructions):
            context = instruction_context(
                self.workspace,
                self.view.config,
                store,
                self.before,
                self.renames,
                base=self.base,
                head=self.head,
                everything=everything,
            )
        else:
            context = self._memory_context(store, everything)
        is_in_code = search_of_code(self.workspace.repo, self.tree or STAGED)
        context = context._replace(history=context.history._replace(is_in_code=is_in_code))
        if self.tree == STAGED and not everything and not _may_be_outdated(context):
            return context
        return context._replace(history=self._with_outdated(context, everything))

    def reuse(self, *, is_on: bool = True) -> Reuse:
        from memgit.engine.reuse import Reuse

        is_plain = is_on and not self.tree and self.base == self.head
        return Reuse(self.workspace, self.view.snapshot, self.head if is_plain else None)

    def all_findings(self, store: Store) -> list[Finding]:
        store.prefetch(filter(None, [store.always_loaded]))  # read with every work tree
        return check(self.context(store, everything=True), rules_for(store))

    def _with_outdated(self, context: Context, everything: bool) -> Background:
        # Most commits to memory cite no code, and so load none of this.
        from memgit.engine.code.outdated import all_outdated, newly_outdated

        store, before = context.store, context.before
        code = self.codebase(store, before)
        if code and before and not everything:
            departed = newly_outdated(code, store, before)
            taken = {gone.was_at for gone in departed.values()}
        else:
            departed = all_outdated(self.workspace, code, store, before)
            taken = {gone.was_at for gone in departed.values() if not gone.commit}
        return context.history._replace(departed=self._less_rewritten(departed), taken=taken)

    def _less_rewritten(self, departed: Departures) -> Departures:
        """A line that was written anew mostly tells of what went. Only the config can doubt it."""
        level = partial(self.view.config.level, "stale-reference")
        return {k: gone for k, gone in departed.items() if not gone.is_rewritten or level(k[0])}

    def outdated_in(self, store: Store, sources: Collection[str]) -> Departures:
        """Every citation in these files that the code has outdated."""
        from memgit.engine.code.outdated import all_outdated

        before = None if self.before is None else store.at(self.before)
        found = all_outdated(self.workspace, self.codebase(store), store, before, sources)
        return self._less_rewritten(found)

    def unchecked(self, stores: Sequence[Store]) -> list[str]:
        """A note, if a shallow or damaged clone may hide what became of something that is cited."""
        repo, config = self.workspace.repo, self.view.config
        if not repo or config.rules.get("stale-reference") == "off":
            return []
        if repo.was_cut_short:
            return [
                "Git could not read all of the history, so a cited name that is gone may have "
                "been missed. Run `git fsck`, or clone afresh."
            ]
        if not repo.is_shallow:
            return []
        from memgit.engine.code.outdated import cites_the_unknown

        if not any((code := self.codebase(s)) and cites_the_unknown(code, s) for s in stores):
            return []
        return [
            "This clone is shallow, so citations of missing code were not held against history. "
            "Run `git fetch --unshallow`."
        ]

    def codebase(self, store: Store, before: Store | None = None) -> Codebase | None:
        from memgit.engine.code.codebase import Codebase

        repo, memo = self.workspace.repo, self.workspace.memo
        if repo is None or self.head is None:
            return None
        files, earlier = store.snapshot, before.snapshot if before else self.before
        listing = None if self.tree else self.workspace.snapshots.last_listing
        edited = listing.edited if listing else ()
        return Codebase(
            repo, memo, files, self.head, self.tree, earlier, self.base, self.renames, edited
        )

    def _memory_context(self, store: Store, everything: bool) -> Context:
        before = None if self.before is None else earlier_state(store, self.before, self.renames)
        history = gather_history(
            self.workspace,
            store,
            before,
            self.renames,
            base=self.base,
            head=self.head,
            everything=everything,
        )
        return Context(store, self.workspace.today, self.view.config, before, history)


def _may_be_outdated(context: Context) -> bool:
    """Whether a staged change removes a file, or edits a memory that cites something."""
    from memgit.rules.claims import claims_in

    store, before = context.store, context.before
    if before is None:
        return True
    edited = store.snapshot.changed_since(before.snapshot)
    if any(path not in store.snapshot for path in edited):
        return True
    return any(claims_in(store, sorted(edited & store.parts.keys())))


def compare_staged(workspace: Workspace, blobs: dict[str, Blob] | None = None) -> Comparison:
    """What is being committed, against HEAD and against whatever is being merged."""
    repo = workspace.require_repo("a check of staged files")
    staged = workspace.snapshots.of_blobs(blobs or workspace.snapshots.staged_blobs())
    changes = differences(repo, "--cached")
    # A config that `init` wrote counts before it is added.
    config = None if CONFIG_FILE in staged else workspace.disk_config()
    head, parents = repo.head_and_parents()
    view = workspace.with_ignored(workspace.view(staged, config))
    return Comparison(
        workspace,
        view,
        snapshots.before(view.snapshot, changes),
        renames_in(changes),
        head,
        head,
        [workspace.snapshots.commit(parent) for parent in repo.merging],
        STAGED,
        parents[0] if len(parents) > 1 else None,
    )


def compare_work_tree(
    workspace: Workspace,
    since: str | None = None,
    *,
    to_edit: bool = False,
    view: View | None = None,
    head: str | None = None,
) -> Comparison:
    """The work tree against HEAD, or against the commit where it forked from `since`.

    `view` is the work tree and `head` its commit, if the caller has read them already.
    """
    repo = workspace.require_repo("--since") if since else workspace.repo
    head = base = head or (repo.resolve("HEAD") if repo else None)
    if repo is None or (head is None and not since):
        return Comparison(workspace, view or workspace.work_tree(to_edit=to_edit))
    if since:
        from memgit.git.history import History

        start = repo.commit_id(since)
        base = History(repo).merge_base(start, "HEAD") or start
    before = workspace.snapshots.commit(base)
    # A branch cannot excuse itself, so a check since a base uses the base's config.
    config = workspace.config_in(before) if since else None
    view = view or workspace.work_tree(config, to_edit=to_edit)
    if not since and workspace.why_blobs_mislead(view.stores):
        return Comparison(workspace, view)
    renames = {}
    if gone := before.ids.keys() - view.snapshot.ids.keys():
        # Git sees no rename to a file that is not yet added, but equal content shows it.
        added = {
            view.snapshot.ids[path]: path for path in view.snapshot.ids.keys() - before.ids.keys()
        }
        renames = {path: added[i] for path in gone if (i := before.ids[path]) and i in added}
        renames |= renames_in(differences(repo, str(base)))
    return Comparison(workspace, view, before, renames, base, head)


def with_vanished_stores(comparison: Comparison) -> list[Store]:
    """The stores now, and those whose very signs the change deletes."""
    view, before = comparison.view, comparison.before
    if before is None or before.ids.keys() <= view.snapshot.ids.keys():
        return view.stores
    roots = {store.root for store in view.stores}
    earlier = comparison.workspace.view(before, view.config).stores
    return view.stores + [
        store.at(view.snapshot)
        for store in earlier
        if store.root not in roots and comparison.renames.keys().isdisjoint(store.parts)
    ]


def run_check(
    workspace: Workspace,
    paths: Sequence[Path] = (),
    *,
    staged: bool = False,
    since: str | None = None,
    fix: bool = False,
    redact: bool = False,
    keep_result: bool = True,
) -> Outcome:
    from memgit.engine.outcome import Outcome

    notes = _fix(workspace, paths, staged, since, redact) if fix else Outcome()
    comparison = (
        compare_staged(workspace) if staged and not fix else compare_work_tree(workspace, since)
    )
    stores = with_vanished_stores(comparison)
    instructions = workspace.instructions(comparison.view)
    if not (stores or instructions.checked):
        workspace.require_stores(comparison.view)
    outcome = Outcome(stores, [], notes.changes, notes=notes.notes)
    if staged or since:
        workspace.require_plain_blobs(stores)
    if instructions.checked and not (staged and workspace.why_blobs_mislead([instructions])):
        outcome.instructions, stores = instructions.checked, [*stores, instructions]
    reuse = comparison.reuse(is_on=keep_result)
    for store in stores:
        if staged or since:
            rules = rules_for(store)
            context = comparison.context(store)
            others = [store.at(parent) for parent in comparison.other_parents]
            new, old = introduced(
                context, rules, other_parents=others, trusted=context.before if since else None
            )
            outcome.findings += new
            outcome.older += lasting(old, context)
        else:
            outcome.findings += reuse.findings_in(store, partial(comparison.all_findings, store))
    scope = scope_of(workspace, paths, stores)
    outcome.findings = folded(finding for finding in outcome.findings if is_within(finding, scope))
    outcome.notes += unapplied_levels(outcome.findings, stores, comparison.view.config)
    if not (staged or since):
        outcome.notes += comparison.unchecked(stores)
    # Git dates the lines of the work tree.
    if not staged and any(finding.rival for finding in outcome.findings):
        from memgit.engine.ages import Ages, dated

        found, ages = outcome.findings, Ages(workspace.repo, stores) if workspace.repo else None
        name = f"dated {bool(since)} {scope}"
        outcome.findings = reuse.findings(name, lambda: list(dated(ages, found)))
    return outcome


def _fix(
    workspace: Workspace, paths: Sequence[Path], staged: bool, since: str | None, redact: bool
) -> Outcome:
    from memgit.engine.journal import exclusive
    from memgit.engine.landing import write_only
    from memgit.engine.outcome import Outcome
    from memgit.planning.redaction import redact_all
    from memgit.planning.repair import repair_all

    with exclusive(workspace) as notes:
        comparison = compare_work_tree(workspace, since, to_edit=True)
        view, plans = comparison.view, []
        instructions = workspace.instructions(view)
        if instructions.checked:
            stores = [*view.stores, instructions]
        else:
            stores = workspace.require_stores(view).stores
        scope = scope_of(workspace, paths, stores)
        for store in stores:
            context, rules = comparison.context(store, everything=True), rules_for(store)
            earlier = introduced(context, rules).old if staged or since else []
            wanted = partial(_is_wanted, scope, set(map(_identity, earlier)))
            plans.append(plan := Plan(context.store, workspace.today, view.config))
            if redact:  # first, so that no repair copies a secret into an index
                redact_all(plan, context, wanted)
            repair_all(plan, context, wanted, rules)
        write_only(workspace, plans)
    return Outcome(changes=[change for plan in plans for change in plan.changes], notes=notes)


def _is_wanted(scope: Sequence[str], old: set[tuple[str, str, str]], finding: Finding) -> bool:
    return is_within(finding, scope) and _identity(finding) not in old


def _identity(finding: Finding) -> tuple[str, str, str]:
    return finding.rule, finding.path, finding.subject
