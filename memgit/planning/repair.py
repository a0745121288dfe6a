"""Applying the rules' safe fixes until none is left."""

from __future__ import annotations

from bisect import bisect_left, insort
from collections.abc import Callable, Container, Iterable

from memgit.errors import RefusedError
from memgit.instructions.files import Instructions
from memgit.planning.plan import Plan
from memgit.rules.background import Background
from memgit.rules.budget import MAKE_ROOM
from memgit.rules.check import all_rules, check, introduced
from memgit.rules.counters import COUNTER
from memgit.rules.index_orphans import is_for_the_owner
from memgit.rules.references import STALE
from memgit.rules.rule import Context, Finding, Fix, Rule
from memgit.store.budget import budget_of, overflows
from memgit.store.edits import Change, apply_edits
from memgit.store.layout import Index
from memgit.store.rows import unlisted
from memgit.store.store import Store
from memgit.text.dates import known_date

_MOST_ROUNDS = 100


def repair_all(
    plan: Plan,
    context: Context,
    wanted: Callable[[Finding], bool],
    among: Iterable[Rule] | None = None,
) -> None:
    """Fix every wanted finding, old or new."""
    rules = [rule for rule in among or all_rules().values() if rule.fix]
    _repeat(plan, lambda: filter(wanted, check(context._replace(store=plan.store), rules)))


def repair_new(
    plan: Plan, context: Context, among: Iterable[Rule] | None = None, *, unasked: bool = False
) -> None:
    """Fix the counters, and the faults that `context.before` did not have."""
    rules = [rule for rule in among or all_rules().values() if rule.fix and rule.step == "repair"]

    def due() -> list[Finding]:
        new = introduced(context._replace(store=plan.store), rules, always_new=[COUNTER.name]).new
        return [one for one in new if not (unasked and is_for_the_owner(context, one))]

    _repeat(plan, due)


def follow(plan: Plan, context: Context, kept: Container[str] = ()) -> None:
    """Write the new paths of renamed files, other than in `kept`. One round does it all."""
    store = plan.store
    by_hand = store.always_loaded if store.layout.hand_kept else None
    found = check(context._replace(store=store), [STALE])
    wanted = [one for one in found if one.path != by_hand and one.path not in kept]
    store.prefetch(one.path for one in wanted)
    plan.apply(*_within_limit(plan, _compatible(plan, wanted)))


def settle(plan: Plan) -> None:
    """Bring the indexes, their counters and their stamps into line with what a pass did."""
    files = plan.files
    if not files or isinstance(plan.store, Instructions):
        return
    old, new = plan.base.snapshot, plan.store.snapshot
    added = {new.ids[path]: path for path in files if path not in old}
    renames = {p: added[old.ids[p]] for p in files if p not in new and old.ids[p] in added}
    # What comes back gets no row that it did not have.
    rowless = {path for store in plan.restored_from for path in without_rows(store)}
    history = Background(renames, pruned=rowless)
    repair_new(plan, Context(plan.store, plan.today, plan.config, plan.base, history))
    for index in plan.store.layout.indexes:
        path = plan.store.path(index.path)
        _require_rows(plan, index, rowless)
        if index.stamp and plan.files.get(path):
            front = plan.store.document(path).frontmatter
            if front.node(index.stamp) and known_date(front.get(index.stamp)) != plan.today:
                edit = front.set(index.stamp, plan.today)
                plan.keep_books("updated", f"set `{index.stamp}`", edit)


def without_rows(store: Store) -> set[str]:
    return {path for index in store.layout.indexes for path in unlisted(store, index)}


def _require_rows(plan: Plan, index: Index, rowless: set[str]) -> None:
    """A new memory that a full index cannot list would never be found."""
    store, config = plan.store, plan.config
    new = store.parts.keys() - plan.base.parts.keys() - rowless
    if not new or not store.layout.budget.hard or store.path(index.path) != store.always_loaded:
        return
    for path in sorted(new.intersection(unlisted(store, index))):
        if config.level("index-orphan", path) != "off":
            from memgit.rules.new_row import add_row

            edits = add_row(store, index, path).edits
            data = store.snapshot[store.always_loaded]
            listed = apply_edits(store.snapshot, edits)[store.always_loaded] or b""
            if overflows(data, listed, budget_of(store.layout, config)):
                raise RefusedError(
                    f"the change was refused and nothing was written: a row for {path} would take "
                    f"{index.path} past its load limit (over-budget). {MAKE_ROOM}"
                )


def _repeat(plan: Plan, find: Callable[[], Iterable[Finding]]) -> None:
    """One fix can reveal another fault or overlap another fix, so look again after each round."""
    for _ in range(_MOST_ROUNDS):
        findings = [finding for finding in find() if finding.fix]
        # Rows are written from frontmatter, and counters from both, so frontmatter goes first.
        findings = [f for f in findings if f.rule.startswith("frontmatter")] or findings
        changes = _within_limit(plan, _compatible(plan, findings))
        if not changes:
            return
        plan.apply(*changes)


def _compatible(plan: Plan, findings: list[Finding]) -> list[Change]:
    taken: dict[str, list[tuple[int, int]]] = {}
    closed: set[str] = set()
    changes = []
    for finding in findings:
        fix = finding.fix() if callable(finding.fix) else finding.fix
        if not fix or not fix.edits:
            continue
        path = fix.edits[0].path
        spans = taken.setdefault(path, [])
        if path in closed or (fix.alone and spans):
            continue
        if any(_overlaps(spans, edit.start, edit.end) for edit in fix.edits):
            continue
        for edit in fix.edits:
            insort(spans, (edit.start, edit.end))
        if fix.alone:
            closed.add(path)
        changes.append(_change(plan, finding, fix))
    return changes


def _within_limit(plan: Plan, changes: list[Change]) -> list[Change]:
    """Those that leave the always-loaded file within its load limit."""
    store, path = plan.store, plan.store.always_loaded
    budget = budget_of(store.layout, plan.config)
    growing = [change for change in changes if change.path == path]
    if not path or not budget.hard or not growing:
        return changes

    def fit(chosen: list[Change]) -> bool:
        edits = [edit for change in chosen for edit in change.edits]
        new = apply_edits(store.snapshot, edits).get(path) or b""
        return not overflows(store.snapshot[path], new, budget)

    if fit(growing):
        return changes
    growing = [change for change in growing if change.action == "added" or not fit([change])]
    count = bisect_left(range(len(growing)), True, key=lambda last: not fit(growing[: last + 1]))
    left_out = set(map(id, growing[count:]))
    return [change for change in changes if id(change) not in left_out]


def _overlaps(spans: list[tuple[int, int]], start: int, end: int) -> bool:
    position = bisect_left(spans, (start, end))
    return any(start < e and s < end for s, e in spans[max(0, position - 1) : position + 1])


def _change(plan: Plan, finding: Finding, fix: Fix) -> Change:
    first = fix.edits[0]
    before = plan.store.snapshot.get(first.path, b"")[first.start : first.end]
    return Change(
        fix.action,
        first.path,
        fix.edits,
        fix.reason,
        before.decode().strip(),
        (first.data or b"").decode().strip(),
        f"{finding.path}:{finding.line}",
        derived=True,
    )
