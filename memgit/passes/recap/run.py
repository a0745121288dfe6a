"""The recap pass: put a draft in the store, then offer what it learned."""

from memgit.passes.recap import lasting
from memgit.passes.recap.draft import Draft
from memgit.passes.recap.record import RecapRecord, lessons, place, scope
from memgit.planning.audit import new_log_opening
from memgit.planning.plan import Plan
from memgit.store.edits import Change, Edit


def recap(
    plan: Plan,
    draft: Draft,
    project: str,
    edited: tuple[str, bool] | None = None,
    *,
    recorded: bool = False,
    told: str = "",
) -> None:
    """`edited` is the user's text and whether it is a file of its own. `recorded` writes none."""
    layout = plan.store.layout
    if not (layout.session or layout.daily_log):
        plan.notes.append("This layout has no place for a recap.")
        return
    if recorded:
        record = place(Plan(plan.store, plan.today), draft, project)
    else:
        record = place(plan, draft, project, as_file=edited[1] if edited else None)
    record = record._replace(text=edited[0]) if edited else record
    if not recorded:
        plan.apply(_write(plan, record, draft))
    learned = list(lessons(record, layout))
    if layout.session and layout.note:
        source = draft.source if recorded else record.path
        lasting.offer(plan, learned, scope(draft, project), source, f"{record.text}\n\n{told}")
    elif learned and layout.always_loaded:
        plan.notes.append(f"`memgit flush` takes its Learned lines to {layout.always_loaded}.")


def _write(plan: Plan, record: RecapRecord, draft: Draft) -> Change:
    path, text = record.path, record.text
    if path in plan.store.parts:
        edit, reason = plan.store.document(path).append(text), "appended the recap"
    else:
        text = text if record.is_whole_file else f"{new_log_opening(plan, 'recap', path)}\n{text}"
        edit, reason = Edit.create(path, text), "wrote the recap"
    # A draft is put together from its sources' own sentences, and an edit is its author's own.
    return Change("added", path, (edit,), reason, "", record.text, draft.source, evidence=text)
