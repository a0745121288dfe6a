"""A promotion's rules and bookkeeping round a writer's edits: frequency, marks, the ledger."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import combinations

from memgit.passes.apply.desk import Desk
from memgit.passes.apply.locating import lines_quoted
from memgit.passes.apply.refusal import EditError, shown
from memgit.passes.promote import settings
from memgit.passes.promote.audit_note import AuditNote, sessions
from memgit.passes.promote.ledger import key_of
from memgit.passes.promote.logs import Insight, read_log, waiting
from memgit.passes.promote.run import mark_recapped
from memgit.passes.promote.weave import Weave
from memgit.phrasing import counted
from memgit.planning.answer import Cite, WriterEdit
from memgit.store.layout import Role
from memgit.store.store import Store
from memgit.text.words import terms


def check(desk: Desk, edit: WriterEdit) -> None:
    store = desk.plan.base
    logs = {cite.source for cite in edit.cite if store.role(cite.source) is Role.SESSION}
    merged = [path for path in dict.fromkeys([edit.path, *edit.replaces]) if path in store.parts]
    is_merge = edit.op == "write" and len(merged) > 1
    if is_merge:
        _require_agreement(store, merged)
    elif logs or (edit.op == "write" and not merged):
        needed = settings.thresholds(store, desk.plan.config).min_frequency
        found = len({insight.path for insight in _bearing_on(edit, _insights(store, edit.cite))})
        if found < needed:
            raise EditError(
                f"it quotes the insights of {counted(found, 'session log')}, and a memory needs "
                f"{needed} different ones that bear on it. Cite each log that has it, or drop the "
                "edit. Only decisions, learnings and what worked count; open questions never do"
            )


def _bearing_on(edit: WriterEdit, insights: Sequence[Insight]) -> list[Insight]:
    """Those that share a word with the edit, or with another quoted insight that does."""
    said = set(terms(" ".join([edit.text, edit.new, edit.old or "", edit.reason])))
    words = [set(terms(insight.text)) for insight in insights]
    said = said.union(*(own for own in words if own & said))
    return [insight for insight, own in zip(insights, words, strict=True) if own & said]


def _require_agreement(store: Store, paths: Sequence[str]) -> None:
    for a, b in combinations(store.documents(paths), 2):
        for dispute in Weave(a, b).disputes:
            raise EditError(
                f"{a.path} says {shown(dispute.a_says)} and {b.path} says {shown(dispute.b_says)}. "
                "A person settles a contradiction, with `memgit promote`. Drop this merge"
            )


def _insights(store: Store, cites: Sequence[Cite]) -> list[Insight]:
    found: list[Insight] = []
    for cite in cites:
        if cite.source in store.parts and store.role(cite.source) is Role.SESSION:
            lines = lines_quoted(store.document(cite.source), cite.quote)
            found += (each for each in read_log(store, cite.source).insights if each.line in lines)
    return found


def close(desk: Desk, dropped: Sequence[Cite]) -> None:
    """Marks each waiting log that the brief showed whole; without a token, every one."""
    plan, store, seen = desk.plan, desk.plan.base, desk.seen
    if not (store.layout.session and store.layout.note):
        return
    owed = {cite.source for cite in dropped}
    logs = [p for p in waiting(store) if p not in owed and (not seen or seen.is_whole(p))]
    logs = [path for path in logs if path in plan.store.parts]
    record = AuditNote(is_by_writer=True)
    for edit in (edit for edit in desk.edits if edit.path in plan.files):
        insights = _insights(store, edit.cite)
        keys = [*(insight.key for insight in insights), key_of(edit.path)]
        line = f"**{'updated' if edit.path in store.parts else 'created'}** {store.name(edit.path)}"
        if insights:
            line += f" — {sessions(len({insight.path for insight in insights}))}"
        record.add(line, "done", keys)
    if logs or record.changes:
        marked = mark_recapped(plan, logs)
        record.write(plan, marked)
        plan.notes.append(f"{counted(len(marked), 'session log')} marked recapped.")
