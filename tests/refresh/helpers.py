"""Running refresh on a store in memory, through the engine's settling and guard."""

from memgit.engine.guard import guard
from memgit.passes.refresh.run import refresh
from memgit.planning.plan import Plan
from memgit.planning.repair import settle
from tests.stores import DAY, store_of


def planned(files, run=refresh, answers=None, config=None):
    plan = Plan(store_of(files), DAY, config, answers)
    run(plan)
    settle(plan)
    guard(plan)
    return plan


def after(files, run=refresh, **options):
    return dict(planned(files, run, **options).store.snapshot)


def text_of(files, name):
    """A file of the store, by its path from the store's root."""
    [data] = [data for path, data in files.items() if path.endswith(f"memory/{name}")]
    return data.decode()


def names(files):
    return {path.partition("memory/")[2] for path in files}
