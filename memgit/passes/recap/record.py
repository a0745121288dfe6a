"""A draft in its layout's own kind of record: a session file, or an entry in the daily log."""

from collections.abc import Iterator
from datetime import date
from itertools import count
from typing import NamedTuple

from memgit.passes.recap import draft as names
from memgit.passes.recap.draft import Draft
from memgit.passes.recap.inert_text import code, inline, slug
from memgit.passes.recap.threads import same_goal
from memgit.planning.notes import rendered
from memgit.planning.plan import Plan
from memgit.planning.questions import Question
from memgit.store.blocks import column_key
from memgit.store.document import Document
from memgit.store.frontmatter import Value
from memgit.store.layout import Layout, Role
from memgit.store.store import Store
from memgit.text.labels import labelled_lesson

_LOG_LABELS = {names.NEXT_STEPS: "Next step", names.REFERENCES: "Reference"}


class RecapRecord(NamedTuple):
    """`text` is the whole of a new session file, or a block to append to `path`."""

    path: str
    text: str
    is_whole_file: bool


def place(plan: Plan, draft: Draft, project: str, as_file: bool | None = None) -> RecapRecord:
    """`as_file` settles, for text that the user has edited, what would else be asked."""
    store, today = plan.store, plan.today
    if not store.layout.session:
        path = store.path((store.layout.daily_log or "").format(date=today))
        return RecapRecord(path, _log_entry(draft, store.document(path)), is_whole_file=False)
    if not as_file and (earlier := _same_day_and_goal(store, today, draft.title)):
        text = f"{earlier} already covers this goal today. Append to it, or start a new file?"
        answer = plan.ask(Question("same-day", draft.title, text, ("append", "new"), "new"))
        if answer and answer.option == "append":
            block = f"## Later: {inline(draft.title)}\n{_sections(draft, store.layout, '###')}"
            return RecapRecord(earlier, block, is_whole_file=False)
    path, values = _free_path(store, today, slug(draft.title) or "recap")
    values |= {
        "title": draft.title,
        "description": draft.description,
        "branch": draft.branch,
        "scope": scope(draft, project),
    }
    fields: dict[str, Value] = {}
    for key, form in store.layout.session_fields.items():
        named = form if isinstance(form, tuple) else values.get(form[1:-1])
        if value := str(form).format(**values) if named is None else named:
            fields[key] = value
    title = store.layout.session_title.format(**values | {"title": inline(draft.title)})
    text = rendered(fields, f"# {title}\n{_sections(draft, store.layout, '##')}")
    return RecapRecord(path, text, is_whole_file=True)


def scope(draft: Draft, project: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(None, (slug(project), *draft.themes))))


def _free_path(store: Store, today: date, name: str) -> tuple[str, dict[str, Value]]:
    taken = {path.casefold() for path in store.snapshot}
    for number in count(1):
        numbered = name if number == 1 else f"{name}-{number}"
        values: dict[str, Value] = {"date": today, "slug": numbered, "number": number}
        path = store.path((store.layout.session or "").format(**values))
        if path.casefold() not in taken:
            break
    return path, values


def _same_day_and_goal(store: Store, today: date, title: str) -> str | None:
    """A session that a pass has already read is closed: what is added to it would be missed."""
    todays = [path for path in store.paths(Role.SESSION) if store.date_of(path) == today]
    for document in store.documents(reversed(todays)):
        opening = [entry.text.partition(". ")[0] for entry in document.entries[:1]]
        goals = filter(None, (document.frontmatter.get("name"), document.title, *opening))
        closed = store.layout.is_processed(store.cards[document.path].fields)
        if not closed and any(same_goal(goal, title) for goal in goals):
            return document.path
    return None


def _sections(draft: Draft, layout: Layout, marker: str) -> str:
    headed: dict[str, list[str]] = {}
    for name, lines in draft.sections.items():
        for line in lines:
            # Stock lines recur, and under the layout's heading would pass for insights.
            heading = name if line.startswith(names.OBSERVED) else layout.session_headings.get(name)
            headed.setdefault(heading or name, []).append(
                line if name == names.REQUEST else f"- {line}"
            )
    return "".join(f"\n{marker} {name}\n\n" + "\n".join(v) + "\n" for name, v in headed.items())


def _log_entry(draft: Draft, log: Document) -> str:
    """Flush reads a log bullet by bullet, so each carries its section as a label."""
    level = min((section.level for section in log.sections if section.level > 1), default=2)
    lines = [f"{'#' * level} Recap: {inline(draft.title)}"]
    lines += [f"- Branch: {code(draft.branch)}"] if draft.branch else []
    for name, texts in draft.sections.items():
        label = f"{_LOG_LABELS.get(name, name)}: "
        lines += (f"- {'' if text.startswith(names.CORRECTION) else label}{text}" for text in texts)
    return "\n".join([*lines, ""])


def lessons(record: RecapRecord, layout: Layout) -> Iterator[str]:
    """The Learned items as they stand in the record, which its author may have edited."""
    headings = {names.LEARNED, layout.session_headings.get(names.LEARNED, names.LEARNED)}
    for entry in Document(record.path, record.text.encode()).entries:
        if entry.kind == "item" and column_key(entry.section.title) in map(column_key, headings):
            yield entry.text
        elif lesson := labelled_lesson(entry.text):
            yield lesson
