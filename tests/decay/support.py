"""Stores with a past, for decay: real repositories, and the pure pass on made-up history."""

from datetime import date, timedelta

from memgit.engine.guard import guard
from memgit.passes.decay.entry_history import DatedVersion, EntryHistory
from memgit.passes.decay.run import decay
from memgit.planning.plan import Plan
from memgit.planning.questions import Answer, Answers
from memgit.planning.repair import settle
from tests.stores import DAY, store_of

CORE = "memory/MEMORY.md"
LOG = "memory/logs/2026-03-19.md"
AUDIT = "memory/logs/2026-03-20.md"
STORY = (
    "Most of a wet afternoon went on reading the old dashboards and comparing one week against "
    "another. Several other explanations were considered along the way and put aside"
)
LESSON = f"- The `berth-feed` API drops rows under load. {STORY}. Always page it by hundreds.\n"
SHORT_LESSON = "- The `berth-feed` API drops rows under load. Always page it by hundreds. (more: "
TABLE = "| Skill | Date | Notes |\n|---|---|---|\n"


def ago(days):
    return DAY - timedelta(days)


def on(day):
    """The environment of a commit made that day."""
    moment = f"{day}T12:00:00"
    return {"GIT_AUTHOR_DATE": moment, "GIT_COMMITTER_DATE": moment, "MEMGIT_TODAY": str(day)}


def rows(count, notes="made"):
    return [
        f"| skill-{n:02} | {date(2026, 1, 1) + timedelta(n)} | {notes} |\n" for n in range(count)
    ]


def aeon(body, log="- HEARTBEAT_OK\n", **topics):
    files = {f"memory/topics/{name}.md": text for name, text in topics.items()}
    head = "# Long-term Memory\n*Last consolidated: never*\n\n"
    return {CORE: head + body, LOG: f"# 2026-03-19\n\n## work\n{log}", **files}


def planned(files, *, yes=False, given=None, on_commit=False, **facts):
    """The guarded plan for a store whose always-loaded file has not changed for two months."""
    store = store_of(files)
    plan = Plan(store, DAY, answers=Answers(given or {}, yes))
    facts.setdefault(
        "versions", lambda: [DatedVersion(ago(60), store.snapshot[store.always_loaded])]
    )
    decay(plan, EntryHistory(DAY, 14 if on_commit else 90, **facts), on_commit=on_commit)
    settle(plan)
    guard(plan)
    return plan


def agreeing(files, **options):
    """The first option as the answer to every question."""
    return {each.id: Answer(each.options[0]) for each in planned(files, **options).questions}


def shortened(files):
    return decayed(files, given=agreeing(files))


def decayed(files, **options):
    """Every file after a decay, as text."""
    snapshot = planned(files, **options).store.snapshot
    return {path: snapshot[path].decode() for path in snapshot}
