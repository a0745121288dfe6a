"""The brief for a summary: a category's files, and its earlier summary."""

from __future__ import annotations

from collections.abc import Sequence

from memgit.passes.refresh import summary
from memgit.passes.refresh.digest import digest
from memgit.passes.refresh.holds import is_held
from memgit.passes.refresh.passages import passages
from memgit.passes.refresh.run import Wanted, wanted_summaries
from memgit.passes.refresh.sessions import oldest_first
from memgit.passes.refresh.summary import MOST_PERCENT, Header
from memgit.planning.briefing.page import (
    BLOCK_TOKENS,
    Brief,
    NothingToAskError,
    Page,
    Task,
    named,
    remark,
)
from memgit.planning.plan import Plan
from memgit.store.document import Document
from memgit.text.words import estimate_tokens

_INSTRUCTIONS = """\
Summarize the {category} files of an AI agent's memory, in one `write` to {target}. {stakes}

Write short bullets in the sources' language, under these headings, leaving out any that would be \
empty: {headings}.

- Keep every constraint that still holds, in its own words and with its figures, conditions and \
"not". A lost constraint is the worst fault. Those with a remark are checked, and there may be \
others.
- Keep each decision that stands, with its reason if there is room, then priorities, open \
questions, validated assumptions, outcomes and risks.
- The files are in order of time. Where a later one reverses a decision, lifts a constraint or \
answers a question, keep only the end state.
- Drop brainstorming, abandoned ideas and the story of the work. An idea that was only floated is \
no decision.
- Carry over what still holds of an earlier summary, since yours takes its place.

{citing} memgit writes the title, frontmatter and counts{archiving} and updates the index, so \
leave those out."""
_EPHEMERAL = "They are then archived, so the agent knows only what you keep."
_DURABLE = "They stay as they are. The agent reads your summary first, to know which file to open."
_LIMIT = (
    "The summary may take {percent}% of its sources: at most {tokens:,} tokens, which is about "
    "{words:,} English words. If the constraints alone need more, make no edit."
)
_LEAST_TOKENS = 10
_TOKENS_A_WORD = 1.7


def summary_brief(plan: Plan, budget: int, name: str | None, *, sessions_only: bool) -> Brief:
    store = plan.store
    if not store.layout.categories:
        raise NothingToAskError(
            f"Nothing to summarize: {store.layout.title} stores have no categories."
        )
    due = [one for one in wanted_summaries(plan, name) if one.is_ephemeral or not sessions_only]
    if not due:
        raise NothingToAskError("No summary is due that a writer could write.")
    wanted, *others = due
    plan.notes += (f"{one.category} is due too: name it, or run this again." for one in others)
    earlier = list(store.documents([wanted.target] if wanted.target in store.parts else []))
    files = list(store.documents(oldest_first(store, wanted.files)))
    free = [f for f in files if not (wanted.is_ephemeral and is_held(plan, f.path, f.text))]
    if not free:
        raise NothingToAskError(f"{wanted.category} has no notes to summarize.")

    page = Page(plan, budget, _task(wanted, free[0].path))
    chosen = _fitting(free, page.room - sum(map(_size, earlier)))
    sources = chosen if wanted.is_ephemeral else files
    tokens = sum(estimate_tokens(document.text) for document in sources)
    stamp = store.layout.fields.updated[0]
    header = Header(wanted.category, len(sources), tokens, plan.today, stamp)
    header = header.continuing(earlier[0]) if earlier and wanted.is_ephemeral else header
    allowed = header.allowance - estimate_tokens(header.over("\n")) - 1
    if allowed < _LEAST_TOKENS:
        remedy = " Raise --budget." if len(chosen) < len(free) else ""
        raise NothingToAskError(
            f"{wanted.category} is too small for a summary of {MOST_PERCENT}% of it.{remedy}"
        )
    read = [passage for document in earlier for passage in summary.carried(document)]
    read += (passage for document in chosen for passage in passages(document))
    required = digest(header, read).required
    marked = [one.passage for one in required if one.marked and one.kind == "constraint"]
    for document in (*earlier, *chosen):
        lines = (passage.line for passage in marked if passage.path == document.path)
        entries = filter(None, map(document.entry_at, lines))
        page.show_file(document, None, {e.last_line: remark("constraint") for e in entries})
    page.hold_back(len(free) - len(chosen), "later file")
    words = int(allowed / _TOKENS_A_WORD)
    page.say(_LIMIT.format(percent=MOST_PERCENT, tokens=allowed, words=words))
    return page.finish()


def _task(wanted: Wanted, source: str) -> Task:
    headings = (f"`## {title}`" for kind, title in summary.HEADINGS.items() if kind != "file")
    instructions = _INSTRUCTIONS.format(
        category=named(wanted.category),
        target=named(wanted.target),
        stakes=_EPHEMERAL if wanted.is_ephemeral else _DURABLE,
        headings=", ".join(headings),
        citing="All the files count as your sources, so a few quotes are enough."
        if wanted.is_ephemeral
        else "Quote from each section that you draw on.",
        archiving=", archives the files" if wanted.is_ephemeral else "",
    )
    example = {
        "op": "write",
        "path": wanted.target,
        "text": "## Decisions\n- Poll gauges in turn.\n\n## Constraints\n- Never text at night.",
        "cite": [{"source": source, "quote": "we will poll the gauges in turn"}],
    }
    return Task("summarize", instructions, ("write",), example)


def _size(document: Document) -> int:
    return estimate_tokens(document.text) + BLOCK_TOKENS


def _fitting(files: Sequence[Document], room: int) -> list[Document]:
    """The oldest, with no gap, so that a later summary can still reverse what they say."""
    chosen: list[Document] = []
    for document in files:
        room -= _size(document)
        if chosen and room < 0:
            break
        chosen.append(document)
    return chosen
