"""Refresh, and summarize: of the categories that are due, or the one in the option `category`."""

from __future__ import annotations

from memgit.engine.job import Job
from memgit.planning.plan import Plan


def run(job: Job, plan: Plan) -> None:
    if job.name != "summarize" and job.trigger != "hand" and not plan.store.layout.categories:
        return
    from memgit.passes.refresh.run import refresh, summarize

    if job.name == "summarize":
        summarize(plan, job.options.get("category"), show_draft=job.dry_run)
    else:
        refresh(plan, show_draft=job.dry_run)
