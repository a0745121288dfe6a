"""A writer's edits. The options hold them with their sources, so that they can be planned again."""

from __future__ import annotations

from memgit.engine.job import Job
from memgit.instructions.files import Instructions
from memgit.passes.apply import recapping
from memgit.passes.apply.desk import Desk
from memgit.passes.apply.run import apply_edits
from memgit.passes.mend.answered import note_of
from memgit.planning.answer import Cite, WriterEdit
from memgit.planning.plan import Plan
from memgit.planning.seen import Seen


def run(job: Job, plan: Plan) -> None:
    options, store = job.options, plan.store
    is_instructions = isinstance(store, Instructions)
    given = options.get("instructions") if is_instructions else options["edits"].get(store.root)
    if given is None:
        return
    edits = [WriterEdit.from_json(edit) for edit in given]
    if is_instructions:  # no task keeps books there
        apply_edits(Desk(plan, edits), (), recapping.Facts())
        return
    facts = recapping.Facts(*options.get("recap", ()))
    if options.get("recorded"):
        recapping.offer_lessons(plan, edits[0], facts)
        return
    seen = None if options.get("seen") is None else Seen(store, options["seen"])
    desk = Desk(plan, edits, options.get("task"), seen, bool(options.get("own_word")))
    if seen and desk.task == "mend":
        desk.items += note_of(store, seen.doubts, options.get("owed", ()))
    apply_edits(desk, [Cite(*cite) for cite in options.get("dropped", ())], facts)
