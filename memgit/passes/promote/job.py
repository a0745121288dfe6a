"""Promote. History tells it what was promoted before and then reverted."""

import posixpath

from memgit.engine.job import Job
from memgit.git.history import History
from memgit.planning.plan import Plan
from memgit.store.layout import Role, join
from memgit.store.marks import PROMOTION_TAG


def run(job: Job, plan: Plan) -> None:
    store, repo, layout = plan.store, job.workspace.repo, plan.store.layout
    if not (layout.session and layout.note and layout.audit_log):
        if job.trigger == "hand":
            plan.notes.append(f"{layout.title} stores keep no session logs to promote from.")
        return
    # Without logs, the questions of an audit note or an earlier pass's change, nothing is due.
    is_wanted = job.trigger == "hand" or store.paths(Role.AUDIT, Role.ARCHIVE) or plan.steps
    if not (is_wanted or store.paths(Role.SESSION)):
        return
    from memgit.passes.promote.logs import waiting

    if not (is_wanted or waiting(store)):
        return
    from memgit.passes.promote.run import promote

    notes = join(store.root, posixpath.dirname(layout.audit_log.partition("{")[0]))
    erased = b""
    if repo and waiting(store):
        erased = History(repo).erased_lines(PROMOTION_TAG, notes or ".")
    promote(plan, run_now=bool(job.options.get("run_now")), erased=erased)
