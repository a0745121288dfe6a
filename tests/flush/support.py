"""Stores and runs for the flush tests."""

from datetime import date

from memgit.engine.guard import guard
from memgit.passes.flush.line_history import LineHistory
from memgit.passes.flush.run import flush_by_hand
from memgit.passes.flush.window import dated_logs, first_day
from memgit.planning.plan import Plan
from memgit.planning.questions import Answers
from memgit.planning.repair import settle
from memgit.store.layout import Role
from tests.repos import TODAY
from tests.stores import store_of

CORE = "memory/MEMORY.md"
LOG = f"memory/logs/{TODAY}.md"
MEMORY = """\
# Long-term Memory
*Last consolidated: 2026-03-19*

## About This Repo
- **Harbours served**: 41
- Feed length: 60 days; cache size: 200 MB; backups run nightly.

## Recent Articles
| Date | Title | Topic |
|------|-------|-------|
| 2026-03-12 | Neaps for Beginners | Small tides |
| 2026-03-05 | What Chart Datum Is | Depths |

## Recent Digests
| Date | Type | Key Topics |
|------|------|------------|

## Skills Built
| Skill | Date | Notes |
|-------|------|-------|

## Lessons Learned
- Tag a release before announcing it.

## Next Priorities
- Survey the north quay
"""


def store(log, memory=MEMORY, **earlier):
    """`d18="…"` is the log of the 18th."""
    logs = {f"memory/logs/2026-03-{day[1:]}.md": text for day, text in earlier.items()}
    return {CORE: memory, LOG: log, **logs}


def flushed(files, yes=False, given=None, config=None, **options):
    """The guarded plan, with `after`: the files as it leaves them."""
    answers = Answers(given or {}, yes)
    plan = Plan(store_of(files, config), date.fromisoformat(TODAY), config, answers)
    first = first_day(plan.store, plan.today, plan.config)
    flush_by_hand(
        plan,
        dated_logs(plan.store, plan.store.paths(Role.LOG), first),
        LineHistory(),
        first=first,
        **options,
    )
    settle(plan)
    guard(plan)
    plan.after = {**files, **{path: data.decode() for path, data in plan.files.items()}}
    return plan
