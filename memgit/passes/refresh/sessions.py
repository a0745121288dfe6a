"""Ephemeral notes become one summary, and go whole into the archive."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from datetime import date

from memgit.judge import Passage
from memgit.passes.refresh import pointers, summary
from memgit.passes.refresh.archiving import Leaving, archived, created, was_restored
from memgit.passes.refresh.digest import digest
from memgit.passes.refresh.holds import is_held
from memgit.passes.refresh.passages import passages
from memgit.passes.refresh.summary import Header
from memgit.passes.refresh.wording import settled_text
from memgit.planning.plan import Plan
from memgit.screen.hidden import find_hidden
from memgit.store.categories import Category
from memgit.store.document import Document
from memgit.store.edits import Change, Edit
from memgit.store.store import Store
from memgit.text.dates import known_date
from memgit.text.words import estimate_tokens


def waiting(plan: Plan, category: Category) -> list[str]:
    """The notes that count towards a summary: all but those that a person restored."""
    plan.store.snapshot.prefetch(category.files)
    return [
        path
        for path in category.files
        if not was_restored(plan, Leaving.whole(plan.store, path).original)
    ]


def oldest_first(store: Store, paths: Sequence[str]) -> list[str]:
    def age(path: str) -> tuple[date, str]:
        fields = store.cards[path].fields
        stated = fields.get("date") or fields.get(store.layout.fields.created[0])
        day = store.date_of(path) or known_date(stated)
        return day or date.min, re.sub(r"\d+", lambda digits: digits[0].zfill(12), path[:-3])

    return sorted(paths, key=age)


def _is_usable(plan: Plan, path: str) -> bool:
    store = plan.store
    if not store.cards[path].size and store.snapshot[path]:
        plan.notes.append(f"{store.name(path)} stays: {store.cards[path].problem}")
        return False
    text = store.snapshot[path].decode("utf-8-sig")
    if find_hidden(text):
        plan.notes.append(
            f"{store.name(path)} stays: it hides text. `memgit check` names the line."
        )
        return False
    return not is_held(plan, path, text)


def _read(plan: Plan, earlier: Document | None, paths: Sequence[str]) -> Iterator[Passage]:
    if earlier:
        yield from summary.carried(earlier)
    for path in plan.progress(paths, "Summarizing"):
        # Parsed outside the store, which would keep every document in memory.
        yield from passages(Document(path, plan.store.snapshot[path]))


def summarize_sessions(
    plan: Plan, category: str, files: Sequence[str], target: str, *, show_draft: bool
) -> None:
    store = plan.store
    paths = oldest_first(store, [path for path in files if _is_usable(plan, path)])
    earlier = store.readable(target)
    if target in store.parts and not earlier:
        plan.notes.append(f"{category} stays as it is: {store.name(target)} cannot be read.")
        return
    if not files:
        plan.notes.append(f"{category} has no notes to summarize.")
    if not paths or (earlier and is_held(plan, target, earlier.text)):
        return
    tokens = sum(estimate_tokens(store.snapshot[path].decode("utf-8-sig")) for path in paths)
    header = Header(category, len(paths), tokens, plan.today, store.layout.fields.updated[0])
    header = header.continuing(earlier) if earlier else header
    sources = [*paths, target] if earlier else paths
    draft = digest(header, _read(plan, earlier, paths))
    text = settled_text(plan, header, draft, sources, show_draft=show_draft)
    if text is None:
        return
    size, data = estimate_tokens(text), created(store, target, text).data or b""
    # The earlier summary goes too: someone may have written in it.
    moves = archived(plan, category, [Leaving.whole(store, path) for path in sources])
    plan.apply(*moves)
    plan.apply(
        Change(
            "compressed",
            target,
            (Edit.create(target, data),),
            f"summarized {header.files} files, ~{header.tokens} → ~{size} tokens "
            f"({size / header.tokens:.0%})",
            source=sources[0],
            cites=tuple(sources[1:]),
            stamps=header.opening(size) + "\n".join(summary.HEADINGS.values()),
        )
    )
    archives = {move.path: move.edits[-1].path for move in moves if move.path != target}
    pointers.follow(plan, store, archives)
