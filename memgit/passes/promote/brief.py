"""The brief for a promotion: the insights of the waiting logs, and the memories."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from memgit.passes.promote import settings
from memgit.passes.promote.logs import Log, read_log, waiting
from memgit.passes.promote.memories import live_notes
from memgit.phrasing import counted
from memgit.planning.briefing import house_style
from memgit.planning.briefing.page import (
    BLOCK_TOKENS,
    Brief,
    NothingToAskError,
    Page,
    Task,
    cleaned,
    named,
    remark,
)
from memgit.planning.plan import Plan
from memgit.store.layout import Role
from memgit.store.limits import UnreadableError
from memgit.store.store import Store
from memgit.text.words import estimate_tokens, terms

_INSTRUCTIONS = """\
You keep an AI agent's lasting memories, one topic a file. Below are the decisions and lessons of \
its recent sessions, and the memories that it has. Turn what recurs into memories. These logs are \
not shown again, so go through them all.

An insight qualifies if it stands in at least {frequency} different logs, in any wording, and will \
hold beyond those sessions. Several times in one log is once, and a shared word is not a shared \
point. Cite it from each log that has it: memgit counts the logs that you cite, and refuses an \
edit with too few. Where logs disagree, the latest holds. For each insight that qualifies:

- If a memory says it already, do nothing.
- If it adds to a memory, or changes a detail of one, edit that file.
- If it overturns a memory, `write` a new file that `replaces` the old one.
- Otherwise `write` a new file such as {path}, named in two to five words for its point. Give a \
`# Title`, then the rule or fact in a few plain sentences, with its reason and conditions, in the \
logs' language. Tell what holds, and not the story of the sessions.{fields}

Then, if two memories cover one topic, merge them: `write` one coherent file that says each point \
once, cites both and `replaces` both. If two memories contradict each other, leave both alone. \
Only their owner knows which is true.

memgit writes dates, status and confidence, updates the index, retires replaced files and marks \
the logs as read. Spend no edit on those{hand_kept}."""
_OPS = ("write", "add", "amend", "replace")
_MEMORIES_SHARE, _LISTING_SHARE = 0.3, 0.1


def promote_brief(plan: Plan, budget: int, *, run_now: bool) -> Brief:
    store = plan.store
    if not (store.layout.session and store.layout.note):
        raise NothingToAskError("This store keeps no session logs, so there is nothing to promote.")
    limits, logs = settings.thresholds(store, plan.config), _readable(store)
    if not logs:
        raise NothingToAskError("No unrecapped session logs found.")
    if len(logs) < limits.min_frequency:
        raise NothingToAskError(
            f"Only {counted(len(logs), 'session log')} to read, and an insight must appear in "
            f"{limits.min_frequency}."
        )
    if len(logs) < limits.min_sessions and not run_now:
        count = f"{len(logs)}/{limits.min_sessions} sessions"
        raise NothingToAskError(f"{count}: below the threshold. Wait for more, or give --run-now.")

    page = Page(plan, budget, _task(store, limits.min_frequency, logs))
    room, memories = page.room, [*store.paths(Role.CORE), *live_notes(store)]
    needed = sum(store.cards[path].size // 4 + BLOCK_TOKENS for path in memories)
    reserved = min(needed, int(room * (_MEMORIES_SHARE + _LISTING_SHARE)))
    texts = _fitting(store, logs, room - reserved, limits.min_frequency)
    page.say("## Insights, oldest first")
    for path, text in texts.items():
        page.show(path, text)
        page.saw(path)
    page.hold_back(len(logs) - len(texts), "session log")
    page.say("## Memories" if memories else "There are no memories yet.")
    listing = int(room * _LISTING_SHARE) if needed > page.room else 0
    nearest = _nearest_first(store, memories, "\n".join(texts.values()))
    page.list_files(page.show_files(nearest, page.room - listing), page.room)
    return page.finish()


def _readable(store: Store) -> list[Log]:
    paths, logs = waiting(store), []
    store.snapshot.prefetch(paths)
    for path in paths:
        try:
            logs.append(read_log(store, path))
        except UnreadableError as error:
            store.skipped[path] = error
    return logs


def _task(store: Store, frequency: int, logs: Sequence[Log]) -> Task:
    wanted, core = house_style.note_fields(store), store.always_loaded
    asked = "; ".join(f"`{key}`, {field.meaning}" for key, field in wanted.items())
    instructions = _INSTRUCTIONS.format(
        frequency=frequency,
        path=named(house_style.example_note(store)),
        fields=asked and f" In `fields`, give {asked}.",
        hand_kept=f", and never edit {named(core)}" if core else "",
    )
    quotes = ("parallel requests got us banned from the gauge feed", "poll the gauges in turn")
    example: dict[str, Any] = {
        "op": "write",
        "path": store.note_path("poll-gauges-in-turn"),
        "text": "# Poll gauges in turn\n\nThe gauge feed bans parallel requests, so poll in turn.",
        "fields": {key: field.example for key, field in wanted.items()},
        "cite": [{"source": a.path, "quote": b} for a, b in zip(logs, quotes, strict=False)],
    }
    return Task("promote", instructions, _OPS, example)


def _fitting(store: Store, logs: Sequence[Log], room: int, least: int) -> dict[str, str]:
    """Whole logs, since a log is marked as a whole: those with the judge's best insights first."""
    texts: dict[str, str] = {}
    for log in sorted(logs, key=lambda log: -max((i.standing for i in log.insights), default=0)):
        text = _insights_as_written(store, log)
        size = estimate_tokens(text) + BLOCK_TOKENS
        if size <= room or len(texts) < least:
            texts[log.path] = text
            room -= size
    return {log.path: texts[log.path] for log in logs if log.path in texts}


def _insights_as_written(store: Store, log: Log) -> str:
    document = store.document(log.path)
    lines = cleaned(document.text).split("\n")
    numbers: set[int] = set()
    wanted = {insight.line for insight in log.insights}
    for entry in document.entries:
        if wanted.intersection(own := range(entry.line, entry.last_line + 1)):
            numbers.update(own, [entry.section.line] if entry.section.level else [])
    text = "\n".join(lines[number - 1] for number in sorted(numbers))
    if any(insight.is_automatic for insight in log.insights):
        text += "\n" + remark("saved by a machine: it counts, but prefer another log's wording")
    return text or remark("no insights")


def _nearest_first(store: Store, paths: Sequence[str], insights: str) -> list[str]:
    wanted, topics = set(terms(insights)), store.layout.fields.topics

    def nearness(path: str) -> float:
        fields = store.cards[path].fields
        about = " ".join([store.name(path), *(fields.get(k, "") for k in ("description", topics))])
        own = set(terms(about.replace("-", " ")))
        return len(own & wanted) / max(len(own), 1)

    return sorted(paths, key=nearness, reverse=True)
