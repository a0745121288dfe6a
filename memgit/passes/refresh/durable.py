"""A durable category's summary: an index to its files, which all stay."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

from memgit.passes.refresh import summary
from memgit.passes.refresh.archiving import created
from memgit.passes.refresh.details import SUB_ITEM, standing_with_details, with_details
from memgit.passes.refresh.digest import is_required
from memgit.passes.refresh.passages import passages, unlinked
from memgit.passes.refresh.summary import MOST_PERCENT, Header
from memgit.planning.plan import Plan
from memgit.screen.danger import danger_in
from memgit.store import decisions
from memgit.store.categories import Category
from memgit.store.decisions import Decision
from memgit.store.document import Document
from memgit.store.edits import Action, Change, Edit
from memgit.store.facts import Fact, File
from memgit.store.links import stem_of
from memgit.store.store import Store
from memgit.text.words import estimate_tokens

# What tells a generated bullet from one that a person added.
_GENERATED = rf"{decisions.ID}(?:$|: )|`[^`]+\.md`|.*\((?:`[^`]+\.md`|{decisions.ID})\)$"

_Gist = tuple[str, tuple[tuple[str, str], ...]]


def quotable(text: str) -> str:
    return "" if danger_in(text) else unlinked(text)


def tokens_in(store: Store, paths: Iterable[str]) -> int:
    return sum(estimate_tokens(store.snapshot[path].decode(errors="replace")) for path in paths)


def active_decisions(store: Store) -> list[Decision]:
    gone = store.derived(decisions.archived)
    return [
        decision
        for key, decision in store.derived(decisions.live).items()
        if not decision.superseded_by
        and not (decision.form == "file" and store.cards[decision.path].is_retired)
        and (decision.form == "file" or key not in gone)
    ]


def decision_line(decision: Decision) -> str:
    return f"{decision.id}: {quotable(decision.title)}".removesuffix(": ")


def _gist(file: File) -> _Gist:
    """A file's title, where it says more than the file's name, and what it binds or decides."""
    document = file.document
    title = quotable(document.frontmatter.get("title") or document.title or "")
    quotes = (
        ("constraint" if one.binding else "decision", quotable(with_details(one.text, one, " — ")))
        for one in filter(is_required, standing_with_details(passages(document)))
    )
    says_more = summary.slug_of(title) not in summary.slug_of(stem_of(file.name))
    return title if says_more else "", tuple(quote for quote in quotes if quote[1])


_GIST: Fact[_Gist] = Fact("gist", _gist, lambda error: ("", ()))


def _bullets(store: Store, category: Category) -> Iterator[tuple[str, str]]:
    files = {path for path in category.files if not store.cards[path].is_retired}
    active = [decision for decision in active_decisions(store) if decision.path in files]
    yield from (("decision", decision_line(decision)) for decision in active)
    records = {decision.path: decision.id for decision in active if decision.form == "file"}
    # A log is listed by its decisions, some of which no longer hold.
    files -= {decision.path for decision in store.derived(decisions.mentions)} - records.keys()
    for path, (title, quotes) in store.facts(_GIST, sorted(files)).items():
        name = records.get(path, f"`{store.name(path)}`")
        if path not in records:
            yield "file", f"{name}: {title}" if title else name
        for kind, text in quotes:
            if kind == "constraint":
                yield kind, f"{text} ({name})"
            elif path not in records:  # A record is listed by its title.
                yield "quoted decision", f"{text} ({name})"


def _added_by_hand(earlier: Document) -> Iterator[tuple[str, str]]:
    for passage in summary.carried(earlier):
        own, *details = passage.text.split(SUB_ITEM)
        for text in details if re.match(_GENERATED, own) else [passage.text]:
            yield passage.kind or "noted", text


def extended(earlier: Document, lines: list[str], heading: str) -> list[Edit]:
    """The edit that adds bullets to a summary and leaves its own text alone."""
    if not lines:
        return []
    if section := earlier.section(heading):
        if section.tables and len(section.tables[0].columns) > 1:
            return [earlier.add_rows(section.tables[0], [line.split(": ", 1) for line in lines])]
        return [earlier.add_items(section, lines)]
    return [earlier.append(f"## {heading}\n\n" + "".join(map(summary.bullet, lines)))]


def _unmentioned(earlier: Document, bullets: list[tuple[str, str]], kind: str) -> list[str]:
    named = {decisions.key_of(one) for one in decisions.ids_in(earlier.text)}
    named |= {decisions.key_of(f"`{link.target}`") for link in earlier.links}
    lines = (text for its_kind, text in bullets if its_kind == kind)
    return [line for line in lines if decisions.key_of(line.partition(": ")[0]) not in named]


def index_durable(plan: Plan, category: Category, target: str, *, asked: bool = False) -> bool:
    """Write or update the summary, and say whether there is one. `asked` waives its size."""
    store = plan.store
    earlier = store.readable(target)
    if not category.files or (target in store.parts and not earlier):
        return False
    bullets = list(dict.fromkeys(_bullets(store, category)))
    if earlier and not summary.is_generated(earlier):
        for kind in ("decision", "file"):
            earlier = plan.store.document(target)
            edits = extended(earlier, _unmentioned(earlier, bullets, kind), summary.HEADINGS[kind])
            plan.keep_books("updated", "listed what is new", *edits)
        return True
    tokens = tokens_in(store, category.files)
    header = Header(
        category.name, len(category.files), tokens, plan.today, store.layout.fields.updated[0]
    )
    by_hand = list(_added_by_hand(earlier)) if earlier else []
    body = summary.body((kind.removeprefix("quoted "), text) for kind, text in bullets + by_hand)
    if estimate_tokens(header.over(body)) > header.allowance:
        # The quotes stay in their files. Some of them here would pass for all.
        bullets = [(kind, text) for kind, text in bullets if kind in ("decision", "file")]
        body = summary.body(bullets + by_hand)
    standard = store.layout.categories
    is_of_decisions = standard and category.name.lower() == standard.decisions
    if not (earlier or is_of_decisions) and all(kind == "file" for kind, _ in bullets):
        plan.notes.append(f"{category.name} gets no summary: it would hold only titles.")
        return False
    text = header.over(body)
    size = estimate_tokens(text)
    if size > header.allowance and not (asked or earlier):
        plan.notes.append(
            f"{category.name} stays as it is. An index to its files takes ~{size} tokens, "
            f"over {MOST_PERCENT}% of its ~{tokens}."
        )
        return False
    if not (earlier and earlier.text.replace("\r", "").endswith(f"%)\n{body}")):
        reason = f"indexed {len(category.files)} durable files, which all stay"
        action: Action = "updated" if earlier else "added"
        edit = created(store, target, text)
        plan.apply(Change(action, target, (edit,), reason, after=text, derived=True))
    return True
