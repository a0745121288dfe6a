"""Recap. Its options hold the finished draft, so rewritten history cannot change it."""

from memgit.engine.job import Job
from memgit.planning.plan import Plan


def run(job: Job, plan: Plan) -> None:
    # Not above, since asking what a recap covers needs none of this.
    from memgit.passes.recap.draft import Draft
    from memgit.passes.recap.job.after_accepting import nudge
    from memgit.passes.recap.run import recap

    options, root = job.options, plan.store.root
    if root in options.get("not_for", ()):
        return
    if "draft" in options:
        edited = options.get("edited", {}).get(root)
        draft, recorded = Draft.from_json(options["draft"]), bool(options.get("recorded"))
        edited, told = edited and tuple(edited), options.get("told", "")
        recap(plan, draft, options["project"], edited, recorded=recorded, told=told)
    else:  # a writer's
        job._replace(name="apply").fill(plan)
    if options.get("accepting"):
        plan.notes += nudge(job.workspace, plan)
