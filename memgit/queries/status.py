"""How each store is doing: its health, its size and the trend of it, and what is due."""

from collections.abc import Callable, Sequence
from datetime import date
from functools import cache, partial
from typing import TYPE_CHECKING, Any, NamedTuple

from memgit.engine.job import Job
from memgit.engine.proposal_summary import ProposalSummary
from memgit.engine.proposals import Shelf
from memgit.engine.reuse import Reuse
from memgit.engine.workspace import View, Workspace
from memgit.errors import MemgitError
from memgit.git.objects import read_blobs
from memgit.planning.plan import Plan
from memgit.planning.questions import Question
from memgit.rules.budget import importer_of
from memgit.rules.counters import always_on
from memgit.rules.folding import folded
from memgit.rules.rule import Finding
from memgit.store.budget import Usage, budget_of, usage
from memgit.store.config import Config
from memgit.store.layout import Budget, Role
from memgit.store.store import Store
from memgit.text.words import estimate_tokens

if TYPE_CHECKING:
    from memgit.engine.checking import Comparison
    from memgit.queries.loading.wiring import Loading

PASSES = ("flush", "decay", "promote", "refresh")
_CHART_POINTS = 24


class Point(NamedTuple):
    day: date
    size: int


class Loaded(NamedTuple):
    """The always-loaded file. `trend` is in the `unit` of the limit that is nearest."""

    path: str
    tokens: int
    limits: list[Usage]
    is_hard: bool
    unit: str
    trend: list[Point]


class Due(NamedTuple):
    """What a pass would do if it ran now."""

    name: str
    changes: int
    questions: list[Question]


class Backlog(NamedTuple):
    """The logs that are newer than `Last consolidated`. They make no pass due."""

    logs: int
    days: int | None
    """How far back a flush must be told to read, if further than it does unasked."""


class StoreStatus(NamedTuple):
    store: Store
    findings: list[Finding]
    loaded: Loaded | None
    always_on: list[Usage]
    sessions: tuple[int, int] | None
    """The sessions that wait for promotion, and how many it takes to start one."""
    due: list[Due]
    notes: list[str]
    backlog: Backlog | None = None


class Setup(NamedTuple):
    """What this clone lacks."""

    missing_hooks: list[str]
    has_merge_driver: bool
    has_outdated_hooks: bool = False


class Status(NamedTuple):
    stores: list[StoreStatus]
    proposals: list[ProposalSummary]
    notes: list[str]
    setup: Setup | None
    """None outside git."""
    instructions: list[str]
    instruction_findings: list[Finding]
    loading: "Loading | None"
    """None where the user named a store, which need not be any project's."""
    unchecked: Sequence[str] = ()
    """What this clone has too little history to check."""


def status(workspace: Workspace, view: View | None = None, *, in_full: bool = True) -> Status:
    """Reads the work tree and local history. It writes nothing and uses no network.

    Unless it is `in_full`, sizes and what each agent loads are left out.
    """
    head = workspace.repo.resolve("HEAD") if workspace.repo else None
    view = view or workspace.work_tree(to_edit=False)
    instructions = workspace.instructions(view)
    reuse = Reuse(
        workspace, view.snapshot, None if workspace.why_blobs_mislead(view.stores) else head
    )

    @cache
    def comparison() -> "Comparison":
        from memgit.engine.checking import compare_work_tree

        return compare_work_tree(workspace, view=view, head=head)

    def findings_in(store: Store) -> list[Finding]:
        return folded(reuse.findings_in(store, lambda: comparison().all_findings(store)))

    loads = None
    if in_full and workspace.only is None:
        from memgit.queries.loading.wiring import loading_here

        loads = loading_here(workspace, view)
    if not (instructions.checked or (loads and loads.agents)):
        workspace.require_stores(view)
    found = []
    for store, whole in zip(view.stores, workspace.with_private_sessions(view).stores, strict=True):
        findings = findings_in(store)
        loaded = _loaded(workspace, store, view.config, reuse) if in_full else None
        private = whole.private and (whole.private.archive, whole.snapshot.ids)
        sessions, plain, notes = reuse.value(
            f"due {store.layout.name} {store.root} {private}",
            partial(_all_due, workspace, store, whole, view.config),
        )
        due = [Due(name, count, [*map(Question._make, asked)]) for name, count, asked in plain]
        always = _always_on(store, view.config)
        backlog = _backlog(store, workspace.today, view.config) if in_full else None
        found.append(
            StoreStatus(store, findings, loaded, always, sessions, due, list(notes), backlog)
        )
    shelf = Shelf(workspace)
    pending = [each.proposal.summary() for each in shelf.pending()]
    faults = findings_in(instructions) if instructions.checked else []
    has_gaps = workspace.repo and (workspace.repo.is_shallow or workspace.repo.was_cut_short)
    unchecked = comparison().unchecked([*view.stores, instructions]) if has_gaps else []
    checked = instructions.checked
    return Status(found, pending, shelf.problems, None, checked, faults, loads, unchecked)


def _all_due(
    workspace: Workspace, store: Store, whole: Store, config: Config
) -> tuple[tuple[int, int] | None, list[tuple[str, int, list[Any]]], list[str]]:
    """A status's `sessions`, `due` and `notes`, as plain values. `whole` has private sessions."""
    from memgit.passes.decay.due import may_be_due

    sessions, found, notes = None, [], []
    for name in PASSES:
        if name == "flush" and not store.layout.is_flushed:
            continue
        job = Job(workspace, name, trigger="merge", dry_run=True)
        try:
            if name == "decay" and not may_be_due(store, workspace.today, config):
                continue
            if name == store.layout.session_pass == "promote" and store.paths(Role.SESSION):
                sessions = _sessions(store, config)
            if due := _due(whole if job.reads_private_sessions else store, job, config):
                found.append((name, due.changes, [(*question,) for question in due.questions]))
        except MemgitError as error:
            notes.append(f"{name} cannot run: {error}")
    return sessions, found, notes


def due_in(workspace: Workspace, root: str, name: str, *, online: bool = False) -> Due | None:
    """What is due of one pass in the store at `root`. Unless `online`, it is what `status` says."""
    job = Job(workspace, name, trigger="hand" if online else "merge", dry_run=True)
    view = workspace.work_tree()
    if job.reads_private_sessions:
        view = workspace.with_private_sessions(view)
    found = (_due(store, job, view.config) for store in view.stores if store.root == root)
    return next(filter(None, found), None)


def _due(store: Store, job: Job, config: Config) -> Due | None:
    plan = Plan(store, job.workspace.today, config)
    job.fill(plan)
    # Bookkeeping is not counted, but where a pass changes only status fields, they are its work.
    changes = [c for c in plan.changes if c.before or c.after]
    changes = [change for change in changes if not change.derived] or changes
    questions = [q for q in plan.questions if not q.optional and q.kind != "threshold"]
    return Due(job.name, len(changes), questions) if changes or questions else None


def _sessions(store: Store, config: Config) -> tuple[int, int] | None:
    from memgit.passes.promote.logs import waiting
    from memgit.passes.promote.settings import thresholds

    logs = waiting(store)
    return (len(logs), thresholds(store, config).min_sessions) if logs else None


def _backlog(store: Store, today: date, config: Config) -> Backlog | None:
    """From file names alone."""
    if not store.layout.is_flushed:
        return None
    from memgit.passes.flush import window

    last = window.last_consolidated(store)
    if not (last or window.was_never_consolidated(store)):
        return None
    logs = window.dated_logs(store, store.paths(Role.LOG), last or date.min)
    days = [day for day in logs.values() if last != day <= today]
    if not days:
        return None
    # A flush reads the stamp's own day again, and does not move the stamp without it.
    oldest = min(logs.values())
    is_in_reach = oldest >= window.first_day(store, today, config)
    return Backlog(len(days), None if is_in_reach else (today - oldest).days + 1)


def _always_on(store: Store, config: Config) -> list[Usage]:
    sizes = always_on(store)
    files = Usage("files", len(sizes), config.budget__always_on_files, None)
    size = Usage("bytes", sum(sizes.values()), config.budget__always_on_bytes, None)
    return [files, size] if sizes else []


def _loaded(workspace: Workspace, store: Store, config: Config, reuse: Reuse) -> Loaded | None:
    path = store.always_loaded
    if path is None:
        return None
    data, budget = store.snapshot[path], budget_of(store.layout, config)
    limits = usage(data, budget)
    unit = max(limits, key=lambda u: u.used / u.limit).unit if limits else "lines"
    tokens = estimate_tokens(data.decode(errors="replace"))
    measure = budget._replace(lines=1, size=1, characters=1)
    size = partial(_size, measure, unit)
    points = reuse.value(
        f"trend {path} {store.layout.name}",
        lambda: [(day.toordinal(), used) for day, used in _trend(workspace, path, data, size)],
    )
    trend = [Point(date.fromordinal(day), used) for day, used in points]
    return Loaded(path, tokens, limits, budget.hard and not importer_of(store, path), unit, trend)


def _size(measure: Budget, unit: str, data: bytes) -> int:
    return next(size.used for size in usage(data, measure) if size.unit == unit)


def _trend(
    workspace: Workspace, path: str, now: bytes, size: Callable[[bytes], int]
) -> list[Point]:
    """Evenly spaced among the commits that changed the file, then the file as it is now."""
    from memgit.git.history import History

    repo = workspace.repo
    versions = History(repo).versions(path) if repo else []
    changes = [(each.day, each.after) for each in reversed(versions) if each.after]
    if not repo or not changes:
        return []
    count = min(len(changes), _CHART_POINTS)
    picked = [changes[step * (len(changes) - 1) // max(1, count - 1)] for step in range(count)]
    contents = read_blobs(repo, [blob for _, blob in picked])
    points = [Point(day, size(data)) for (day, _), data in zip(picked, contents, strict=True)]
    if size(now) != points[-1].size:
        points.append(Point(workspace.today, size(now)))
    return points
