"""Showing a proposal as it would land now, and taking in the user's edits of it."""

from collections.abc import Iterator, Mapping

from memgit import verify
from memgit.engine.guard import cited_text
from memgit.engine.landing import as_diff
from memgit.engine.outcome import Outcome
from memgit.engine.pipeline import outcome_of
from memgit.engine.proposals.against_head import Planned, replan
from memgit.engine.proposals.model import Proposal
from memgit.engine.proposals.offering import save
from memgit.engine.proposals.shelf import Shelf, Shelved
from memgit.errors import RefusedError
from memgit.rules.check import introduced
from memgit.rules.rule import Context


def preview(proposal: Proposal, planned: Planned) -> Outcome:
    outcome = outcome_of(planned.plans)
    outcome.questions = list({question.id: question for question in outcome.questions}.values())
    outcome.diff = as_diff(planned.plans)
    outcome.proposals = [proposal.summary()]
    if proposal.base != planned.head:
        outcome.notes.append("HEAD has moved since it was proposed; this is how it would land now.")
    return outcome


def editable(proposal: Proposal, planned: Planned) -> dict[str, str]:
    """By path: a recap's own text, or each whole file that another pass would write."""
    changes = [change for plan in planned.plans for change in plan.changes if not change.derived]
    if "draft" in proposal.options:
        firsts = (plan.changes[0] for plan in planned.plans if plan.changes)
        return {change.path: change.after for change in firsts}
    files = planned.files
    return {c.path: data.decode() for c in changes if (data := files.get(c.path)) is not None}


def revise(shelf: Shelf, shelved: Shelved, planned: Planned, texts: Mapping[str, str]) -> Outcome:
    """Keep the edited texts if they pass the guard. If not, the proposal stays as it was."""
    proposal, workspace = shelved.proposal, shelf.workspace_of(shelved)
    overruled = list(_unsourced(proposal, planned, texts))
    for path, text in texts.items():
        if not text.strip():
            raise RefusedError(f"{path} was left empty. To drop the proposal, reject it.")
    if "draft" in proposal.options:
        edited = {
            plan.base.root: [texts[path], path not in plan.base.parts]
            for plan in planned.plans
            if plan.changes and (path := plan.changes[0].path) in texts
        }
        options = {**proposal.options, "edited": proposal.options.get("edited", {}) | edited}
        proposal = proposal._replace(options=options)
    else:
        plain = replan(workspace, proposal._replace(edits={})).files if proposal.edits else {}
        proposed = {**planned.files, **plain}
        edits = {path: [(proposed[path] or b"").decode(), text] for path, text in texts.items()}
        proposal = proposal._replace(edits={**proposal.edits, **edits})
    planned = replan(workspace, proposal)
    outcome = preview(save(shelf, proposal, planned, [shelved]), planned)
    for plan in planned.plans:
        outcome.findings += introduced(Context(plan.store, plan.today, plan.config, plan.base)).new
    outcome.notes += overruled
    return outcome


def _unsourced(proposal: Proposal, planned: Planned, texts: Mapping[str, str]) -> Iterator[str]:
    """An editor's word stands, but they are told what a writer would have been refused."""
    proposed = editable(proposal, planned)
    for path, text in texts.items():
        plan = next(plan for plan in planned.plans if path in plan.files)
        cited = [
            cited_text(plan, plan.store, source)
            for change in plan.changes
            for source in (change.source, *change.cites)
        ]
        evidence = verify.Evidence([proposed[path]], [*cited, *(c.evidence for c in plan.changes)])
        unchanged = set(proposed[path].splitlines())
        for line in text.splitlines():
            if line.strip() and line not in unchanged:
                new = verify.inventions(line, [*evidence.quotes, *evidence.context], plan.today)
                names = ", ".join(f"`{name}`" for name in new)
                faults = [f"no source holds {names}"] if new else verify.slips(line, evidence)
                for fault in faults[:1]:
                    yield f"{path}: kept on your word, though {fault.partition('. ')[0]}."
