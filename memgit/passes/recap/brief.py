"""The brief for a recap: the commits in order, what they wrote to memory, notes and transcript."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import NamedTuple

from memgit.passes.recap import draft as names
from memgit.passes.recap.compose import Sources
from memgit.passes.recap.excerpts import ChangedFile, excerpts
from memgit.passes.recap.transcript import Session
from memgit.passes.recap.work import Work, is_substantial
from memgit.phrasing import counted, some_of
from memgit.planning.briefing.page import (
    BLOCK_TOKENS,
    Brief,
    NothingToAskError,
    Page,
    Task,
    cleaned,
    cut_alike,
    named,
    remark,
    within,
)
from memgit.planning.plan import Plan
from memgit.store.store import Store
from memgit.text.words import estimate_tokens

_INSTRUCTIONS = """\
Write the recap of the work below{about}, in one `write` to {path}. Its reader is an AI agent or \
a colleague who takes this work up months from now, and can read the diff but not the reasons. A \
short, true recap is better than a full one.

Read to the end before you write. Work changes its mind: where a later commit or message reverts, \
corrects or retracts something, only the end state is true. The earlier belief may appear only as \
an attempt that was abandoned, and never as a finding or a lesson.

Keep what was done apart from what was said. You see at most excerpts of the code, and no \
data. Use them to tell what the work mainly did, also where a message is silent or speaks of a \
detail, and to see what a later commit took out again. Never guess at what is not shown. A \
commit's message, and any note that it wrote, is what the author believed at that moment. So state \
plainly only the outline of what was done, and call a detail complete only if the code or the last \
word on it bears that out. Give every value, count, result and cause, and every claim \
about all of something, as that commit's word, as in "abc1234 reports that the tests pass" or \
"abc1234 blames the cache", or else leave it out. Do so in a lesson too. An expectation from \
before a run or a fix is no finding: if no later source confirms it, call it unchecked and draw no \
lesson from it. Nor is an early commit's plan still open if a later one moves on from it.

Begin with `# ` and a title that names the goal. Then use these sections, as short bullets in the \
sources' language, and leave out any that you have nothing for:

- `## {request}`: what was wanted and why, as a whole and not a detail of it, in its author's \
words.
- `## {investigated}`: what was looked into, and what the sources say that it showed.
- `## {reality}`: reverts, abandoned attempts, skipped or failing tests, and guesses that were \
not checked, where the sources say so.
- `## {learned}`: only what will hold beyond this work, each on one line that stands alone, with \
its reason. Take the lessons that the author labelled, the user's corrections, the notes and rules \
that the work itself wrote, and a root cause that surprised. A change that was made is no lesson.
- `## {completed}`: what changed, by outcome and not commit by commit, with short commit ids, \
files and pull requests.
- `## {steps}`: only work that the sources leave unfinished, each opening with `[ready]`, \
`[blocked: why]` or `[maybe]`.

Add no advice, motive or test result of your own. If the work has unrelated threads, lead with the \
main one. If it is trivial, make no edit. Quote from the first and the last commit, and from every \
other whose id or content you use. To use a name or a value from the code, quote an added line of \
that file; removed lines cannot be quoted.{fields}

memgit adds the date, the branch and the range of commits. The recap is a proposal that a person \
accepts, and they are then offered each lesson as a lasting memory, so write no other file."""
_SHORT_SHA = 7
_MOST_FILES = 15
_LEAST_COMMIT_TOKENS = 60
_WRITTEN_TOKENS = 800
_TURN_TOKENS = 600
_CODE_TOKENS = 14_000
_MOST_COMMITS_WITH_CODE = 30


class Told(NamedTuple):
    """One commit."""

    work: Work
    wrote: Mapping[str, str]
    """What it added to each note or file of rules."""
    code: Callable[[], Sequence[ChangedFile]]
    unarrived: Collection[str]
    """The files that the branch changed, and its merge did not."""


def recap_brief(plan: Plan, budget: int, commits: Sequence[Told], given: Sources) -> Brief:
    layout, works = plan.store.layout, [told.work for told in commits]
    if not (layout.session or layout.daily_log):
        raise NothingToAskError("This layout has no place for a recap.")
    is_given = given.notes.strip() or given.session.turns
    if not (is_given or is_substantial(works) or any(told.wrote for told in commits)):
        raise NothingToAskError(
            "Nothing substantial to recap. Give --range, --notes or --transcript."
        )
    first = works[0].sha[:_SHORT_SHA] if works else "notes" if given.notes else "transcript"
    page = Page(plan, budget, _task(plan, given, first))
    if given.notes.strip():
        page.say("## The author's notes")
        page.show(
            "notes", within(cleaned(given.notes), page.room // 3 if works else page.room // 2)
        )
    if commits:
        _show_commits(page, commits, page.room // 2 if given.session.turns else page.room)
    if given.session.turns:
        page.say("## The conversation, without its tool calls")
        page.show("transcript", _conversation(given.session, page.room - BLOCK_TOKENS))
    return page.finish()


def _path(plan: Plan) -> str:
    layout = plan.store.layout
    form = layout.session or layout.daily_log or ""
    return plan.store.path(form.format(date=plan.today, slug="short-goal-name", number=1))


def _task(plan: Plan, given: Sources, source: str) -> Task:
    store = plan.store
    own = store.layout.session_headings
    is_described = "{description}" in store.layout.session_fields.values()
    about = f" on the branch {named(given.branch)}" if given.branch else ""
    about += f", which its author calls {named(given.title)}" if given.title else ""
    request, learned = (own.get(name, name) for name in (names.REQUEST, names.LEARNED))
    instructions = _INSTRUCTIONS.format(
        about=about,
        path=named(_path(plan)) + _about_the_path(store),
        request=request,
        investigated=own.get(names.INVESTIGATED, names.INVESTIGATED),
        reality=own.get(names.REALITY_CHECK, names.REALITY_CHECK),
        learned=learned,
        completed=own.get(names.COMPLETED, names.COMPLETED),
        steps=own.get(names.NEXT_STEPS, names.NEXT_STEPS),
        fields=" In `fields`, give a one-line `description`." if is_described else "",
    )
    example = {
        "op": "write",
        "path": _path(plan).replace("short-goal-name", "stuck-gauges"),
        "text": f"# Detect stuck gauges\n\n## {request}\n- Notice when a float jams.\n\n"
        f"## {learned}\n- A jammed float repeats its last level instead of going offline.",
        "cite": [{"source": source, "quote": "a jammed float repeats its last level"}],
    }
    return Task("recap", instructions, ("write",), example)


def _about_the_path(store: Store) -> str:
    if not store.layout.session:
        return ", which memgit appends it to"
    return ", with a name that fits" if "{slug}" in store.layout.session else ""


def _show_commits(page: Page, commits: Sequence[Told], room: int) -> None:
    """Every commit is cut alike before any is left out. The latest have the last word."""
    most = max(1, room // (_LEAST_COMMIT_TOKENS + BLOCK_TOKENS))
    texts = {told.work.sha[:_SHORT_SHA]: _spelt(told) for told in commits[-most:]}
    room -= BLOCK_TOKENS * len(texts)
    page.say("## Commits, oldest first")
    if earlier := len(commits) - len(texts):
        page.say(f"The budget left out the first {counted(earlier, 'commit')}.")
        page.tell_user(
            f"{counted(earlier, 'commit')} did not fit. Raise --budget, or give --range."
        )
    texts = cut_alike(texts, room, _LEAST_COMMIT_TOKENS)
    room -= sum(map(estimate_tokens, texts.values()))
    latest = commits[-min(most, _MOST_COMMITS_WITH_CODE) :]
    changed = {told.work.sha[:_SHORT_SHA]: told.code() for told in latest}
    code = excerpts(changed, min(room, _CODE_TOKENS))
    for sha, text in texts.items():
        page.show(sha, "\n".join([text, *code.get(sha, ())]))


def _spelt(told: Told) -> str:
    files = told.work.files
    parts = [cleaned(told.work.message).strip()]
    for path, text in told.wrote.items():
        added = within(cleaned(text), _WRITTEN_TOKENS)
        parts.append(f"{remark(f'it wrote in {cleaned(path)}').strip()}\n{added}")
    if files:
        parts.append(remark(f"files: {cleaned(some_of(files, _MOST_FILES))}").strip())
    if idle := [path for path in files if path in told.unarrived]:
        named_files = cleaned(some_of(idle, _MOST_FILES))
        parts.insert(0, remark(f"the merge brought in no change to {named_files}").strip())
    return "\n".join(parts)


def _conversation(session: Session, room: int) -> str:
    """The request goes first into the room, then what else the user said, then the replies."""
    turns = [
        f"{remark(speaker).strip()} {within(cleaned(text).strip(), _TURN_TOKENS)}"
        for speaker, text in session.turns
    ]
    open_tasks = (each.text for each in session.remarks if each.kind == "next")
    ending = [f"{remark('left to do').strip()} {cleaned(text)}" for text in open_tasks]
    if session.failing_tests:
        ending.append(
            f"{remark('the last test run failed').strip()} {cleaned(session.failing_tests)}"
        )
    room -= estimate_tokens("\n".join(ending))
    kept = set()
    latest_first = range(len(turns) - 1, 0, -1)
    for at in [0, *sorted(latest_first, key=lambda at: session.turns[at][0] != "user")]:
        size = estimate_tokens(turns[at]) + 1
        if size <= room or not at:
            kept.add(at)
            room -= size
    if missing := len(turns) - len(kept):
        ending.append(remark(f"the budget left out {counted(missing, 'message')}").strip())
    return "\n".join([*(turns[at] for at in sorted(kept)), *ending])
