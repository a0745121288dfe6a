"""The commit gate: validate, repair, flush, decay, and stage the result into the commit."""

from __future__ import annotations

import os
from collections.abc import Collection, Iterable, Mapping

from memgit.engine.checking import Comparison, compare_staged, run_check, with_vanished_stores
from memgit.engine.instructions import concerns, rules_for
from memgit.engine.journal import exclusive, take_back
from memgit.engine.snapshots import read_file
from memgit.engine.workspace import Workspace
from memgit.errors import MemgitError
from memgit.hooks.drift import forget_drift, index_rules, since_merge
from memgit.hooks.inherited_config import is_inherited
from memgit.hooks.large_files import large_among, over_size, require_screenable, too_large_for
from memgit.hooks.mentions import Mentions
from memgit.hooks.staging import Stager, index_name
from memgit.hooks.stash import Stash
from memgit.hooks.watching import watch
from memgit.passes.decay.due import is_due_on_commit
from memgit.planning.plan import Plan
from memgit.planning.repair import follow, repair_new
from memgit.rules.check import all_rules, check, introduced, lasting
from memgit.rules.collisions import COMPARED
from memgit.rules.folding import folded, still_cited
from memgit.rules.references import STALE, is_read_first
from memgit.rules.rule import Context, Finding
from memgit.rules.text import SECRET
from memgit.screen.secrets import find_secrets
from memgit.store.config import CONFIG_FILE, Config, ConfigError, nearest
from memgit.store.edits import Change
from memgit.store.marks import is_generated
from memgit.store.store import Store


class GateResult:
    def __init__(self, notes: Iterable[str] = ()) -> None:
        self.blocking: list[Finding] = []
        self.passing: list[Finding] = []
        """New findings that do not stop the commit."""
        self.older: list[Finding] = []
        self.changes: list[Change] = []
        self.notes = list(notes)
        self.base = ""
        """The commit that the change was compared with, if there is one."""

    def weigh(self, findings: list[Finding], config: Config) -> None:
        allowed = _allowed()
        for finding in findings:
            blocks = config.may_block(finding.rule)
            if finding.rule == "over-budget" and config.block_on is None:
                # The agent reads the same file whether or not the commit is made.
                blocks = config.level(finding.rule, finding.path) == "error"
            stops = finding.severity == "error" and blocks and finding.rule not in allowed
            (self.blocking if stops else self.passing).append(finding)


def on_commit(
    workspace: Workspace, *, check_only: bool = False, merging: bool = False
) -> GateResult:
    """With `merging`, git is making a merge commit, and the next commit mends what can be."""
    if "GIT_INDEX_FILE" not in os.environ and not merging:  # git sets it inside `git commit`
        return _outside_a_commit(workspace, check_only)
    try:
        return _inside_a_commit(workspace, check_only, merging)
    except ConfigError as error:
        if not is_inherited(workspace, error):
            raise
        remedy = "Upgrade memgit, or mend the config"
        return GateResult(notes=[f"this commit is unchecked. {remedy}: {error}"])
    except (MemgitError, OSError):
        raise
    except Exception as error:  # the journal has undone whatever was written
        remedy = "Reinstall memgit; if that does not help, report it."
        return GateResult(
            notes=[f"this commit is unchecked, as memgit failed: {error!r}. {remedy}"]
        )


def _inside_a_commit(workspace: Workspace, check_only: bool, merging: bool) -> GateResult:
    if check_only:
        return _Gate(workspace, GateResult()).validate(merging)
    repo = workspace.require_repo("the commit hook")

    def set_aside() -> set[str]:
        return Stash(repo).paths

    with exclusive(workspace, set_aside) as notes:
        # Git throws a temporary index away if this try fails too, and half of the undoing with it.
        undone = [] if merging or index_name() != "index" else take_back(workspace, set_aside)
        verdict = _Gate(workspace, GateResult(notes=notes)).run()
    if dropped := sorted(set(undone).difference(change.path for change in verdict.changes)):
        verdict.notes.append(
            f"What memgit staged in {', '.join(dropped)} for an aborted commit is no longer "
            "called for, and was undone."
        )
    return verdict


class _Gate:
    def __init__(self, workspace: Workspace, verdict: GateResult) -> None:
        self._workspace, self._verdict = workspace, verdict
        self._repo = workspace.require_repo("the commit hook")
        blobs = workspace.snapshots.staged_blobs()
        self._comparison = compare_staged(workspace, blobs)
        self._config = self._comparison.view.config
        self._stager = Stager(workspace, blobs, self._comparison.view.snapshot)
        self._mentions = Mentions(self._repo, self._comparison.renames)
        if not self._repo.operation:  # a merge cannot be committed in parts
            edited = set(_changed(self._comparison)).difference(self._comparison.renames.values())
            require_screenable(self._comparison.view.stores, edited)
        self._contexts = []
        for store in _touched(self._comparison):
            if problem := workspace.why_blobs_mislead([store]):
                verdict.notes.append(f"this commit is unchecked: {problem}")
            else:
                self._contexts.append(self._comparison.context(store))
        self._citing = self._outdated_by_code()
        self._stale: dict[Finding, bool] = {}
        """Each stale citation, and whether its file is loaded unasked."""
        self._instructions = workspace.instructions(self._comparison.view)

    def validate(self, merging: bool) -> GateResult:
        for context in self._contexts:
            self._judge(context, context.store, spare_fixable=merging)
        for context in self._citing:
            self._warn_of_stale(context)
        self._judge_instructions({})
        return self._concluded()

    def run(self) -> GateResult:
        verdict, staged = self._verdict, self._comparison.view.snapshot
        watch(self._repo, self._comparison.view.stores, self._instructions)
        files: dict[str, bytes | None] = {}
        changed = _changed(self._comparison)
        plans: list[Plan] = []
        for context in self._contexts:
            # Where only the config changed, there is no upkeep.
            own = self._upkeep(context) if any(map(context.store.may_write, changed)) else []
            store = own[-1].store if own else context.store
            plans += [*own, self._follow(context, store)]
            # A new path makes no fault, so the files that gained one need no second parse.
            self._judge(_less_followed(context, plans[-1]), store)
        for context in self._citing:
            plans.append(self._follow(context, context.store))
            self._warn_of_stale(_less_followed(context, plans[-1]))
        for plan in plans:
            files |= plan.files
            verdict.changes += plan.changes
        files = {path: data for path, data in files.items() if data != staged.get(path)}
        self._judge_instructions(files)
        if files and not verdict.blocking:
            self._stager.land(files, self._repair_copy, self._comparison.head)
            verdict.notes += self._stager.notes
            before, may_undo = self._comparison.before, files.keys() >= set(changed)
            if (
                may_undo
                and before is not None
                and not staged.with_files(files).changed_since(before)
            ):
                verdict.notes.append("The repair undid your only change, so this commit is empty.")
        for context in () if verdict.blocking else self._contexts:
            if any(map(context.store.may_write, changed)):
                forget_drift(self._workspace, context.store)
        return self._concluded()

    def _concluded(self) -> GateResult:
        verdict = self._verdict
        verdict.base = (self._comparison.head or "")[:12]
        if self._stale:
            loaded = {finding.path for finding, is_first in self._stale.items() if is_first}
            verdict.passing.sort(key=lambda one: (bool(one.about), one.path not in loaded))
            verdict.notes[:0] = still_cited(self._stale, loaded)
        self._mentions.first_findings(verdict.passing)
        verdict.older = self._mentions.first_findings(verdict.older)
        verdict.blocking = [self._if_only_staged(finding) for finding in verdict.blocking]
        if not verdict.blocking:  # a block shows nothing else
            self._mentions.save()
        return verdict

    def _if_only_staged(self, finding: Finding) -> Finding:
        """Whoever has deleted a secret would look for it in vain."""
        if finding.rule != SECRET.name:
            return finding
        on_disk = read_file(self._repo.root / finding.path) or b""
        if find_secrets(on_disk.decode(errors="replace")):
            return finding
        remedy = "It is only in the staged copy: the file on disk is clean, so `git add` it."
        return finding._replace(message=f"{finding.message} {remedy}")

    def _outdated_by_code(self) -> list[Context]:
        """The stores that the commit leaves alone, while it takes away a file that they cite."""
        comparison, workspace = self._comparison, self._workspace
        if all(path in comparison.view.snapshot for path in _changed(comparison)):
            return []
        touched = _touched(comparison)
        contexts = (
            comparison.context(store)
            for store in comparison.view.stores
            if store not in touched and not workspace.why_blobs_mislead([store])
        )
        return [context for context in contexts if context.history.departed]

    def _warn_of_stale(self, context: Context) -> None:
        self._weigh(context.store, check(context, [STALE]))

    def _weigh(self, store: Store, findings: list[Finding]) -> None:
        stale = {f: is_read_first(store, f.path) for f in findings if f.rule == STALE.name}
        if stale:  # the first of a kind leads its fold
            findings = sorted(findings, key=lambda finding: not stale.get(finding))
        self._stale |= stale
        self._verdict.weigh(folded(findings), self._config)

    def _upkeep(self, context: Context) -> list[Plan]:
        plans = [self._repair(context, context.store)]
        for step in () if context.store.is_advisory else ("flush", "decay"):
            if self._is_due(step, plans[-1].store) and (
                plan := self._pass(step, context, plans[-1].store)
            ):
                plans.append(plan)
        return plans

    def _follow(self, context: Context, store: Store) -> Plan:
        plan = Plan(store, context.today, self._config)
        if STALE.step in self._config.on_commit and context.history.departed:
            follow(plan, context, self._stager.set_aside)
        return plan

    def _repair(self, context: Context, store: Store) -> Plan:
        plan = Plan(store, context.today, self._config)
        if "repair" in self._config.on_commit:
            repair_new(plan, context, unasked=True)
            before_merge = self._comparison.before_merge
            if merged := since_merge(self._repo, context, self._workspace, before_merge):
                repair_new(plan, merged, index_rules(), unasked=True)
        return plan

    def _repair_copy(self, path: str, data: bytes) -> bytes | None:
        context = next(c for c in (*self._contexts, *self._citing) if c.store.may_write(path))
        repaired = self._repair(context, context.store.with_files({path: data}))
        return (repaired.files | self._follow(context, repaired.store).files).get(path)

    def _is_due(self, step: str, store: Store) -> bool:
        repo = self._repo
        if step not in self._config.on_commit or repo.operation:
            return False
        if step == "flush":
            return store.layout.is_flushed
        if not is_due_on_commit(store, self._workspace.today, self._config):
            return False
        branch = repo.branch()
        return branch is not None and branch == (
            self._config.default_branch or repo.default_branch()
        )

    def _pass(self, name: str, context: Context, store: Store) -> Plan | None:
        """A pass's sure edits. Upkeep that cannot be done now never stops a commit."""
        from memgit.engine.job import Job
        from memgit.engine.pipeline import plan_store

        notes = self._verdict.notes
        job = Job(self._workspace, name, trigger="commit", before=context.before)
        if large := too_large_for(name, store, _changed(self._comparison)):
            said = [f"{name} was skipped, since {over_size(large[0])}. Run `memgit {name}`."]
            # A flush that is skipped leaves this commit's own lines behind.
            notes += said if name == "flush" else self._mentions.first_notes(said)
            return None
        try:
            plan = plan_store(job, store, self._config)
        except MemgitError as error:
            notes += self._mentions.first_notes([f"{name} was skipped: {error}"])
            return None
        except Exception as error:  # a fault in upkeep must not switch off the checks
            notes.append(f"{name} was skipped, as memgit failed: {error!r}.")
            return None
        if unread := sorted(store.ignored.intersection(plan.files)):
            said = [f"{name} waits, since git ignores {unread[0]}. Run `memgit {name}`."]
            notes += self._mentions.first_notes(said)
            return None
        if made := [path for path in plan.files if is_generated(store.snapshot.get(path, b""))]:
            said = [f"{name} was skipped, since {made[0]} is marked as generated."]
            notes += self._mentions.first_notes(said)
            return None
        if busy := self._stager.unstaged(plan.files):
            notes.append(
                f"{name} waits, since {', '.join(busy)} has unstaged changes. "
                f"Run `memgit {name}` when you have dealt with them."
            )
            return None
        # Flush speaks of this commit's lines, decay of the store as it stands.
        notes += self._mentions.first_notes(plan.notes) if name == "decay" else plan.notes
        return plan

    def _judge_instructions(self, written: Mapping[str, bytes | None]) -> None:
        """They are kept by hand, so the hook only reads them, beside memory as it will land."""
        files = self._instructions
        is_due = concerns(files, _changed(self._comparison))
        if is_due and not self._workspace.why_blobs_mislead([files]):
            context = self._comparison.context(files.with_files(written) if written else files)
            told = len(self._verdict.passing)
            self._judge(context, context.store)
            if any(finding.fix for finding in self._verdict.passing[told:]):
                self._verdict.notes.append("The hook itself never edits an instruction file.")

    def _judge(self, context: Context, store: Store, *, spare_fixable: bool = False) -> None:
        others = [store.at(parent) for parent in self._comparison.other_parents]
        changed = _changed(self._comparison)
        if large := [path for own in (store, *store.beside) for path in large_among(own, changed)]:
            context = context._replace(uncompared=frozenset(large))
            self._verdict.notes += self._mentions.first_notes(
                f"{over_size(path)}, so only `memgit check` compares its entries with others."
                for path in large
                if store.role(path) in COMPARED
            )
        new, old = introduced(context._replace(store=store), rules_for(store), other_parents=others)
        self._verdict.older += lasting(old, context)
        if spare_fixable:
            self._verdict.passing += (finding for finding in new if finding.fix)
            new = [finding for finding in new if not finding.fix]
        self._weigh(store, new)


def _less_followed(context: Context, plan: Plan) -> Context:
    mended = {change.path for change in plan.changes}
    departed = {
        key: departure
        for key, departure in context.history.departed.items()
        if not (departure.spelling and key[0] in mended)
    }
    return context._replace(history=context.history._replace(departed=departed))


def _changed(comparison: Comparison) -> Collection[str]:
    staged = comparison.view.snapshot
    return staged.changed_since(comparison.before or staged.of({}))


def _touched(comparison: Comparison) -> list[Store]:
    changed = _changed(comparison)
    return [
        store
        for store in with_vanished_stores(comparison)
        if CONFIG_FILE in changed or any(map(store.may_write, changed))
    ]


def _outside_a_commit(workspace: Workspace, check_only: bool) -> GateResult:
    """`pre-commit run` passes a hook that stages its fix, so here a needed repair is a failure."""
    since = os.environ.get("PRE_COMMIT_FROM_REF")
    comparison = compare_staged(workspace)
    verdict = GateResult()
    verdict.base = since or ""
    instructions = workspace.instructions(comparison.view)
    if comparison.view.stores or instructions.checked:
        is_staged = _touched(comparison) or set(instructions.checked) & {*_changed(comparison)}
        outcome = run_check(workspace, staged=not since and bool(is_staged), since=since)
        config = comparison.view.config
        repairs = not check_only and "repair" in config.on_commit
        for finding in outcome.findings:
            is_repair = finding.rule != STALE.name and finding.path not in instructions.sources
            if repairs and finding.fix and is_repair:
                verdict.blocking.append(finding)
            else:
                verdict.weigh([finding], config)
        verdict.older = outcome.older
    return verdict


def _allowed() -> list[str]:
    names = os.environ.get("MEMGIT_ALLOW", "").lower().replace(",", " ").split()
    for name in names:
        if name not in all_rules():
            suggestion = nearest(name, all_rules())
            raise MemgitError(f"MEMGIT_ALLOW names no rule `{name}`. Did you mean `{suggestion}`?")
    return names
