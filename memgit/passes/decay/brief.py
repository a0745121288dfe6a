"""The brief for a decay: the always-loaded file, its limit, and what is known of each entry."""

from __future__ import annotations

from collections.abc import Iterator

from memgit.passes.decay.entry_history import EntryHistory
from memgit.passes.decay.finished import finished
from memgit.passes.decay.steps import Step
from memgit.passes.decay.sub_index import sub_index_path
from memgit.passes.decay.survey import Survey
from memgit.passes.promote.memories import live_notes
from memgit.phrasing import clipped, counted
from memgit.planning.briefing import house_style
from memgit.planning.briefing.contract import ENTRY_OPS
from memgit.planning.briefing.page import (
    Brief,
    NothingToAskError,
    Page,
    Task,
    cleaned,
    named,
    remark,
)
from memgit.planning.plan import Plan
from memgit.store.blocks import Entry
from memgit.store.budget import budget_of, usage
from memgit.store.document import Document
from memgit.store.layout import Role
from memgit.text.ids import tickets

_OPENING = """\
An AI agent loads {path} at the start of every session, so each line of it costs attention.\
{size} Make room by value: keep what would change the agent's next actions, and take out what \
would not. The remarks give each entry's age, its last mention in a log and any sign that it is \
over. A sign is a guess by word rules, so read its evidence.
"""
_CURATED = """
- Remove what is over: a priority that is done, a pull request that is merged, a passing status, \
a lesson about a bug that is fixed, an entry that a later one supersedes. Age alone never shows \
that something is over.
- Shorten a long entry that is {days} days old or more and no longer mentioned, to one line. Keep \
what it is about, its outcome, and every condition, limit and "not". A row keeps its cells.
- Merge entries that say the same: replace one, citing the other, and remove the other.{detail}
- Leave recent entries word for word, and so too standing rules, identity, preferences, undated \
tables, whatever a priority refers to, and whatever is marked to keep. A lesson that still holds \
may be shortened, and is never removed.

Stop when only what matters is left, even above the limit: a lost rule costs more than a long \
file. memgit archives what you take out and rolls long dated tables over, so spend no edit on \
those."""
_INDEX = """
Each row points to a note, and the row is all that the agent sees until it opens that note.

- `move` rows of finished work and one-off events to {sub_index}. They stay findable there.
- Shorten an overlong row with `replace`. Keep its link exactly, the words that tell when to open \
the note, and every condition and "not".
- Keep the newest rows loaded, and every rule, lesson and preference of the user.
- Remove no row and no note: memgit would only write a live note's row again.

Aim a tenth below each limit. If the file is there already, change nothing. memgit links the \
sub-index and archives old wordings, so spend no edit on those."""
_EVIDENCE_WIDTH = 200
_LISTING_TOKENS = 800


def decay_brief(plan: Plan, budget: int, past: EntryHistory) -> Brief:
    store, layout, path = plan.store, plan.store.layout, plan.store.always_loaded
    is_curated = path and store.role(path) is Role.CORE and not layout.hand_kept
    document = store.readable(path) if path and (is_curated or layout.budget.hard) else None
    if document is None or not document.entries:
        raise NothingToAskError("This store has no always-loaded entries for a writer to shorten.")
    page = Page(plan, budget, _task(plan, document))
    survey = Survey(plan, document, past, on_commit=False)
    over = {step.line: step for step in finished(survey)}
    remarks = {
        entry.last_line: remark(*map(cleaned, _known_of(survey, entry, over.get(entry.line))))
        for entry in document.entries
        if entry.is_prose
    }
    page.hold_back(page.show_file(document, page.room, remarks), "line")
    if is_curated and not layout.budget.hard and page.room > _LISTING_TOKENS:
        page.list_files(live_notes(store), _LISTING_TOKENS)
    return page.finish()


def _task(plan: Plan, document: Document) -> Task:
    store, limits = plan.store, budget_of(plan.store.layout, plan.config)
    size = " and ".join(f"{u.used:,} of {u.limit:,} {u.unit}" for u in usage(document.data, limits))
    stakes = ", and the agent never sees what lies past a limit" if limits.hard else " to aim at"
    opening = _OPENING.format(path=named(document.path), size=size and f" It is at {size}{stakes}.")
    example = {"op": "replace", "path": document.path, "old": "spent two days on the gauge feed"}
    if store.role(document.path) is Role.INDEX:
        rules = _INDEX.format(sub_index=named(sub_index_path(store)))
        example["text"] = "[Gauge feed](gauge-feed.md) — never poll it in parallel"
        return Task("decay", opening + rules, ("replace", "move"), example)
    topics = house_style.topic_files(store, document.path)
    detail = f"\n- If an entry's detail is still of use, `move` it to {topics}, and `add` one line."
    rules = _CURATED.format(days=plan.config.decay__after_days, detail=topics and detail)
    example["text"] = "The gauge feed bans parallel requests; poll it in turn."
    return Task("decay", opening + rules, ENTRY_OPS, example)


def _known_of(survey: Survey, entry: Entry, over: Step | None) -> Iterator[str]:
    if entry in survey.marked:
        yield "marked to keep"
        return
    days = filter(None, (survey.own_date(entry), survey.past.life(entry.raw).since))
    if day := max((day for day in days if day <= survey.today), default=None):
        yield f"{counted((survey.today - day).days, 'day')} old"
    if survey.purpose(entry.section) != "priorities" and survey.is_wanted(entry):
        yield "a priority refers to it"
    for ticket in sorted(tickets(entry.text)):
        if ticket[1:].isdecimal() and int(ticket[1:]) in survey.past.merged():
            yield f"git shows {ticket} as merged"
    if over:
        sides = over.question.sides[1:] if over.question else ()
        yield f"may be {over.reason}" + "".join(f": {_excerpt(text)}" for _, text in sides)
    elif said := survey.logs.last_mention(entry.text):
        yield f"last mentioned {said.day}: {_excerpt(said.text)}"


def _excerpt(text: str) -> str:
    return f'"{clipped(cleaned(text), _EVIDENCE_WIDTH)}"'
