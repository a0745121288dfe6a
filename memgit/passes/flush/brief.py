"""The brief for a flush: memory, and every log line that is not settled."""

from __future__ import annotations

import json
from collections.abc import Iterator, Mapping, Sequence
from datetime import date
from itertools import groupby

from memgit.judge import SURE_FROM, evidence
from memgit.judge.lexicon import merit
from memgit.passes.flush import reports as logs
from memgit.passes.flush.audit_note import left_behind
from memgit.passes.flush.candidates import LONGEST
from memgit.passes.flush.folding import Line, folded_lines
from memgit.passes.flush.window import dated_logs, first_day, not_read, was_never_consolidated
from memgit.passes.promote.memories import live_notes
from memgit.planning.briefing import house_style
from memgit.planning.briefing.contract import ENTRY_OPS
from memgit.planning.briefing.page import (
    BLOCK_TOKENS,
    Brief,
    NothingToAskError,
    Page,
    Task,
    cleaned,
    named,
    remark,
)
from memgit.planning.plan import Plan
from memgit.store.blocks import Section
from memgit.store.document import Document
from memgit.store.layout import Role
from memgit.text.labels import labelled_lesson, split_label
from memgit.text.words import estimate_tokens, terms

_INSTRUCTIONS = """\
You keep an AI agent's long-term memory, {core}. The agent reads it at the start of every session \
and believes it, but rarely opens its logs. Bring it up to date from the logs below. They are not \
shown again, so what you pass over is forgotten. Do every step:

1. Check each entry, in the topic files too, against the latest log on its subject. Correct every \
count, price, streak, status and list in place, "as of" that log's date, and keep the entry's \
other facts. Say so where a target was met, a deadline has passed or a fault was fixed. Leave no \
older version standing elsewhere, but keep a value that is dated later than the logs.
2. Bring {priorities} up to date, and any other list of open work. Remove what is done, past its \
day or overtaken by events, and trim what is partly done. Add what is urgent or waits for a \
person, such as open pull requests; the next step that a review recommends; each coming event or \
unfolding situation to watch; and a failure that is logged day after day, with its cause and what \
would end it.
3. {records}
4. Add to {lessons} each fault whose cause, fix or workaround a log gives, even if it is fixed by \
now, and each confirmed pattern, disproved assumption, decision or user's preference.
5. Memory shows what its owner wants kept. For each kind of entry that it has{others}, add the \
logs' new ones in the same form, such as a target or a batch of ideas. Add any major finding, \
milestone or change of setup, under a new heading if none fits.

A row says only that work was done, and soon rolls out of memory. What that work found, taught or \
left open needs its own entry too.

Leave out routine run status, skipped steps, a single run's choices and errands, strangers' \
chatter, and what memory already says. Never tell a plan, a suspicion or someone else's claim as a \
fact or a lesson, or an opened pull request as merged. Silence does not show that a thing is over.

Write short entries in the language and style of their neighbours, with the names and figures that \
someone would search for.{detail}

memgit itself moves the `Last consolidated` date, files rows by date, rolls long tables over, \
archives what you remove and logs this flush. Spend no edit on those."""
_ROWS = """\
Go through every section of every log, and add the rows that these tables lack: one for each \
article, report, digest, feature or other thing of a kind that the table lists or its heading \
covers, even if a log only mentions it in passing. Date it by its log, and put — in a cell that \
the logs do not fill. {tables}."""
_NO_TABLES = "Record each thing that was built, published or finished, in one line."
_RECURRING = """\
## Lines that keep coming back

Most are routine. One that tells of something failing, missing or waiting is a standing blocker, \
unless a later line ends it. A count of days that you take from a remark goes under `derived`."""
_LOGS = """\
## Logs, oldest first

A line that repeats is shown only on its latest day, so earlier sections may lack usual lines."""

_MEMORY_SHARE, _TOPICS_SHARE, _LISTING_SHARE = 0.5, 0.2, 0.03
_CHUNK_TOKENS = 400
_RECURRING_FROM_DAYS = 5
_MOST_RECURRING = 10
_MOST_DAYS_NAMED = 4
_RUN_TOKENS = 2
"""What a gap adds to the `seen` token."""


def flush_brief(plan: Plan, budget: int, topic: str | None, days: int | None) -> Brief:
    store, layout = plan.store, plan.store.layout
    if not layout.is_flushed:
        raise NothingToAskError("This store keeps no daily logs, so there is nothing to flush.")
    if days is None and was_never_consolidated(store):
        days = max(plan.config.flush__days, plan.config.flush__max_days)
    first = first_day(store, plan.today, plan.config, days)
    due = dated_logs(store, store.paths(Role.LOG), first)
    due = {path: day for path, day in due.items() if (day - plan.today).days <= 1}
    lines, days_counted = folded_lines(store, due) if due else ([], 0)
    if older := left_behind(store, first):
        plan.notes.append(not_read(older, plan.today, " --with WRITER"))
    wanted = [line for line in lines if not topic or _is_about(line, topic)]
    if not wanted:
        about = " on that topic" if topic else ""
        raise NothingToAskError(f"The logs since {first} have no unsettled line{about}.")

    core = store.document(store.path(layout.always_loaded or ""))
    page = Page(plan, budget, _task(plan, core, wanted[-1].path))
    _show_memory(plan, page, core, sum(estimate_tokens(line.text) for line in wanted))
    view = _LogView(plan, due, days_counted)
    shown = view.show(page, wanted)
    page.hold_back(len(wanted) - len(shown), "log line")
    for path in due:
        unseen = (each for line in lines if line not in shown for each in (line, *line.folded))
        numbers = {number for line in unseen if line.path == path for number in line.numbers}
        if path not in store.skipped:
            page.saw(path, _with_blanks(numbers, view.texts[path]))
    return page.finish()


def _task(plan: Plan, core: Document, log: str) -> Task:
    lessons = house_style.heading_for(core, "lessons", "Lessons Learned")
    tables, topics = house_style.tables_of(core), house_style.topic_files(plan.store, core.path)
    priorities = house_style.heading_for(core, "priorities", "Next Priorities")
    others = [name for name in house_style.lists_of(core) if name not in (lessons, priorities)]
    instructions = _INSTRUCTIONS.format(
        core=named(core.path),
        lessons=lessons,
        priorities=priorities,
        others=f", there and under {', '.join(others)}" if others else "",
        records=_ROWS.format(tables="; ".join(tables)) if tables else _NO_TABLES,
        detail=topics and f" Long detail goes to {topics}; prefer one that exists.",
    )
    example = {
        "op": "add",
        "path": core.path,
        "section": json.loads(lessons),
        "text": "The gauge feed returns 429 past 60 requests a minute; batch the calls.",
        "cite": [{"source": log, "quote": "got 429 after 60 requests a minute, so batched calls"}],
    }
    return Task("flush", instructions, ENTRY_OPS, example)


def _show_memory(plan: Plan, page: Page, core: Document, log_tokens: int) -> None:
    """Topic files get their share, and whatever the logs will not need."""
    store, room = plan.store, page.room
    page.say("## Memory")
    if core.path in store.parts:
        page.show_file(core, max(int(room * _MEMORY_SHARE), room - 2 * log_tokens))
    else:
        page.say(f"{named(core.path)} does not exist yet. An `add` starts it.")
    linked = house_style.linked_notes(store, core)
    spare = max(int(room * _TOPICS_SHARE), page.room - 2 * log_tokens)
    others = page.show_files(linked, min(spare, page.room // 2))
    others += (path for path in live_notes(store) if path not in linked)
    page.list_files(others, int(room * _LISTING_SHARE))


def _is_about(line: Line, topic: str) -> bool:
    return set(terms(topic)) <= set(terms(" ".join([*line.section.titles, line.text])))


def _with_blanks(numbers: set[int], texts: Sequence[str]) -> set[int]:
    """Blank lines and headings after a gap join it, which keeps the token short."""
    for number, text in enumerate(texts, 1):
        if number - 1 in numbers and (not text or text.startswith("## ")):
            numbers.add(number)
    return numbers


def _tells_of_trouble(line: Line) -> bool:
    return bool(merit.TROUBLE().search(line.text[:LONGEST]))


def _score(chunk: Sequence[Line]) -> float:
    """That of the best line. A piece of work goes ahead of most."""
    heading, texts = chunk[0].section.title, [line.text[:LONGEST] for line in chunk]
    best = max(sum(sign.weight for sign in evidence(text, heading, 0)) for text in texts)
    return best + SURE_FROM if logs.report(heading, texts) else best


def _chunks(lines: Sequence[Line], most: int) -> Iterator[list[Line]]:
    """Neighbours under one heading, which explain each other."""
    for _, under_heading in groupby(lines, lambda line: line.section):
        chunk: list[Line] = []
        size = 0
        for line in under_heading:
            size += estimate_tokens(line.text)
            if chunk and size > most:
                yield chunk
                chunk, size = [], estimate_tokens(line.text)
            chunk.append(line)
        yield chunk


class _LogView:
    def __init__(self, plan: Plan, due: Mapping[str, date], days_counted: int) -> None:
        self._days_counted = days_counted
        self._latest, self._usual_days = max(due.values()), plan.config.flush__days
        self.texts = {log.path: cleaned(log.text).split("\n") for log in plan.store.documents(due)}

    def show(self, page: Page, lines: Sequence[Line]) -> set[Line]:
        recurring = self._show_recurring(page, lines)
        rest = [line for line in lines if line not in recurring]
        page.say(_LOGS)
        chosen = self._fitting(rest, page.room)
        for path, own in groupby((line for line in rest if line in chosen), lambda x: x.path):
            page.show(path, self._spelt(list(own)))
        return chosen.union(recurring)

    def _show_recurring(self, page: Page, lines: Sequence[Line]) -> list[Line]:
        often = [x for x in lines if len(x.days) >= _RECURRING_FROM_DAYS and self._may_matter(x)]
        often.sort(key=lambda line: (not _tells_of_trouble(line), -len(line.days)))
        shown: list[Line] = []
        floor = page.room * (1 - _TOPICS_SHARE)
        for line in often[:_MOST_RECURRING]:
            if not shown:
                page.say(_RECURRING)
            page.show(line.path, self._spelt([line]))
            shown.append(line)
            if page.room < floor:
                break
        return shown

    def _may_matter(self, line: Line) -> bool:
        """A report's short field, or its status word, stays with its neighbours."""
        is_status = line.text.isascii() and " " not in line.text
        is_field = line.context and split_label(line.text)[0]
        is_constant = 2 * len(line.days) > self._days_counted
        return _tells_of_trouble(line) or (is_constant and not (is_status or is_field))

    def _fitting(self, lines: Sequence[Line], room: int) -> set[Line]:
        """By rank, and of equals the latest. One chunk always goes in."""
        chunks = list(_chunks(lines, min(_CHUNK_TOKENS, room // 4)))[::-1]
        chosen: set[Line] = set()
        opened: set[str] = set()
        for chunk in sorted(chunks, key=self._rank, reverse=True):
            size = estimate_tokens(self._spelt(chunk)) + _RUN_TOKENS
            size += 0 if chunk[0].path in opened else BLOCK_TOKENS
            if size <= room or not chosen:
                chosen.update(chunk)
                opened.add(chunk[0].path)
                room -= size
        return chosen

    def _rank(self, chunk: Sequence[Line]) -> tuple[bool, bool, float]:
        """The last days go before a backlog, which alone would pass for the present."""
        has_lesson = any(labelled_lesson(line.text[:LONGEST]) for line in chunk)
        return has_lesson, (self._latest - chunk[0].day).days < self._usual_days, _score(chunk)

    def _spelt(self, lines: Sequence[Line]) -> str:
        """Lines of one log as they are written, under their headings and parents."""
        texts = self.texts[lines[0].path]
        spelt: dict[int, str] = {}
        for line in lines:
            for section in _enclosing(line.section):
                spelt[section.line] = f"\n{texts[section.line - 1]}"
            for number in line.above:
                spelt.setdefault(number, texts[number - 1][:LONGEST])
            own = "\n".join(texts[number - 1] for number in line.numbers).rstrip()
            cut = "the rest is not shown" if len(own) > LONGEST else ""
            spelt |= dict.fromkeys(line.numbers, "")
            spelt[line.numbers[0]] = own[:LONGEST] + remark(cut, self._frequency(line))
        return "\n".join(filter(None, (spelt[number] for number in sorted(spelt))))

    def _frequency(self, line: Line) -> str:
        others = sorted(line.days - {line.day})
        if not others:
            return ""
        varies = ", figures vary" if line.varies else ""
        if len(line.days) <= _MOST_DAYS_NAMED:
            return (
                f"on {len(line.days)} days: also {', '.join(f'{d:%m-%d}' for d in others)}{varies}"
            )
        since = f" since {others[0]}" if self._may_matter(line) else ""
        return f"on {len(line.days)} of {self._days_counted} days{since}{varies}"


def _enclosing(section: Section) -> Iterator[Section]:
    while section.parent:
        yield section
        section = section.parent
