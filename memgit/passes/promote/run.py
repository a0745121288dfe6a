"""The promotion, from the waiting logs to their marks."""

import posixpath
from collections.abc import Sequence

from memgit.judge import Scale, topics_of
from memgit.passes.promote import settings
from memgit.passes.promote.audit_note import AuditNote
from memgit.passes.promote.insights import Promoter
from memgit.passes.promote.ledger import Ledger
from memgit.passes.promote.logs import (
    PASSING,
    BrokenFrontmatterError,
    Insight,
    Log,
    read_log,
    waiting,
)
from memgit.passes.promote.memories import Memories, read_statements
from memgit.passes.promote.merging import NoteMerger
from memgit.passes.promote.recurring import as_topic, frequency, grouped
from memgit.phrasing import counted
from memgit.planning.notes import NoteWriter
from memgit.planning.plan import Plan
from memgit.planning.questions import Question
from memgit.rules.rule import Finding
from memgit.store.edits import Change
from memgit.store.frontmatter import Frontmatter, Value
from memgit.store.limits import UnreadableError

_NAMED = 12


def promote(plan: Plan, *, run_now: bool = False, erased: bytes = b"") -> None:
    """`erased` is the audit text that git shows as reverted or deleted."""
    store = plan.store
    limits = settings.thresholds(store, plan.config)
    ledger, paths = Ledger(store, erased), waiting(store)
    logs = _read(plan, paths)
    held = [log for log in logs if any(ledger.is_open(i.key) for i in log.insights)]
    # Questions that an earlier run left open come back, however few logs wait.
    is_full = (len(held) < len(logs) or not held) and _is_due(plan, paths, logs, limits, run_now)
    logs = logs if is_full else held

    insights = [
        insight
        for log in logs
        for insight in log.insights
        if insight.standing > PASSING
        and (ledger.state(insight.key) != "done" if is_full else ledger.is_open(insight.key))
    ]
    statements = read_statements(store, plan.progress) if insights else []
    scale = Scale([*(i.text for i in insights), *(statement.text for _, statement in statements)])
    record, writer = AuditNote(), NoteWriter(store, plan.today, scale)
    was_held = {log.path for log in held}
    topics = []
    for same in grouped(insights, scale, ledger.question_of, plan.progress):
        if frequency(same) >= limits.min_frequency or any(ledger.is_open(i.key) for i in same):
            topics.append(as_topic(same, scale))
        elif not was_held.issuperset(insight.path for insight in same):
            record.rare.append(same)

    promoter = Promoter(plan, ledger, record, writer)
    promoter.settle(topics, Memories(store, statements, scale))
    NoteMerger(plan, ledger, record, writer).offer(
        anew=is_full or bool(plan.steps),
        busy=promoter.disputed,
        created=promoter.created,
        apart=promoter.kept_apart,
    )
    done = [log for log in logs if log.path not in promoter.held_logs]
    if not (done or record.changes or record.questions):
        return
    leading = {insight for topic in topics for insight in topic.insights}
    marks = [
        _mark(plan, log, leading, scale, writer) for log in plan.progress(done, "Marking logs")
    ]
    plan.apply(*marks, *settings.stamp(plan.store, plan.today))
    record.write(plan, [log.path for log in logs])
    _sum_up(plan, logs, sorted(promoter.created), len(done))


def _read(plan: Plan, paths: Sequence[str]) -> list[Log]:
    plan.store.snapshot.prefetch(paths)
    logs = []
    for path in plan.progress(paths, "Reading logs"):
        try:
            logs.append(read_log(plan.store, path))
        except UnreadableError as error:
            message = f"Not read: {error.problem} The next promotion will try again."
            rule = (
                "frontmatter-invalid" if isinstance(error, BrokenFrontmatterError) else "unreadable"
            )
            plan.findings.append(Finding(path, error.line, message, severity="error", rule=rule))
    return logs


def _is_due(
    plan: Plan,
    paths: Sequence[str],
    logs: Sequence[Log],
    limits: settings.PromotionLimits,
    now: bool,
) -> bool:
    if not paths:
        plan.notes.append("No unrecapped session logs found.")
        return False
    if len(logs) < limits.min_frequency:
        plan.notes.append(
            f"Only {counted(len(logs), 'session log')} to read. An insight must appear in at least "
            f"{limits.min_frequency} different logs, so nothing can be promoted yet."
        )
        return False
    if now or len(paths) >= limits.min_sessions:
        return True
    count = f"{len(paths)}/{limits.min_sessions} sessions"
    text = f"{count}: below the threshold. Run now, or wait for more?"
    answer = plan.ask(Question("threshold", plan.store.root, text, ("run-now", "wait"), "wait"))
    if answer and answer.option == "run-now":
        return True
    plan.notes.append(f"{count}: waiting for more. `memgit promote --run-now` does not wait.")
    return False


def _mark(plan: Plan, log: Log, leading: set[Insight], scale: Scale, writer: NoteWriter) -> Change:
    front = Frontmatter(log.path, plan.store.snapshot[log.path])
    names = plan.store.layout.fields
    values: dict[str, Value] = {names.processed: plan.today}
    if len(own := front.get_list(names.topics)) < 2:
        lasting = [insight for insight in log.insights if insight.standing > PASSING]
        texts = [insight.text for insight in sorted(lasting, key=lambda i: i not in leading)[:6]]
        texts += log.other_text[: 1 if texts else None]
        found = topics_of(texts, scale, writer.topics_in_use)
        topics = list(dict.fromkeys([*own, *found]))[:4]
        values[names.topics] = (
            topics if topics[1:] else [*dict.fromkeys([*topics, "session", "log"])][:2]
        )
    return Change(
        "updated", log.path, front.update(values), f"marked as {names.processed}", derived=True
    )


def _sum_up(plan: Plan, logs: Sequence[Log], promoted: Sequence[str], marked: int) -> None:
    for log in logs:
        for line, danger in log.withheld:
            plan.notes.append(f"{log.path}:{line} holds {danger}, so it was left where it is.")
    names = ", ".join(map(posixpath.basename, promoted[:_NAMED])) + (
        ", …" if len(promoted) > _NAMED else ""
    )
    told = f"Promoted {counted(len(promoted), 'insight')}"
    plan.notes.append(f"{told}: {names}." if names else f"{told}.")
    plan.notes.append(f"{counted(marked, 'session log')} marked recapped.")
    if marked < len(logs):
        plan.notes.append(
            f"Unmarked until there is an answer: {counted(len(logs) - marked, 'log')}."
        )


def mark_recapped(plan: Plan, paths: Sequence[str]) -> list[str]:
    """Mark logs that a writer has read, and stamp the run. Gives those that took the mark."""
    logs = _read(plan, paths)
    scale = Scale([insight.text for log in logs for insight in log.insights])
    writer = NoteWriter(plan.store, plan.today, scale)
    marks = [_mark(plan, log, set(), scale, writer) for log in logs]
    plan.apply(*marks, *settings.stamp(plan.store, plan.today))
    return [log.path for log in logs]
