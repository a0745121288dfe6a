"""A comment's first lines: what is lost, and what every session will read."""

from __future__ import annotations

import re
from collections.abc import Iterator

from memgit.phrasing import counted, some_of
from memgit.queries.review.loading import subagent_of
from memgit.queries.review.model import FileChange, Item, Review
from memgit.report.inert import code, prose
from memgit.report.outline import dead_ends, fullness, headline, is_unsafe
from memgit.report.safe import excerpt
from memgit.report.wording import shown

_MOST_FILES = 2
_MOST_NAMES = 8
_ONE_LINE = 240
_TOKEN = re.compile(r"[\u2e80-\ud7af]|\w+(?:[.,:/'-]\w+)*|[^\w\s*`.,;:()]")


def verdict(review: Review, lone: FileChange | None) -> str:
    """`lone` is the only changed file, if it has no line of its own."""
    where = f" in {code(shown(lone.path))}" if lone else ""
    lines = [*_losses(review), *_loading(review, lone)]
    if missing := dead_ends(review):
        lines.append(f"❔ {prose(missing)}")
    if is_unsafe(review):
        lines = [line for line in lines if not line.startswith("✅")]
    lines.insert(0, f"**Memory review:** {headline(review, where)}")
    is_calm = not (review.unmentioned or missing)
    return (" " if is_calm and sum(map(len, lines)) <= _ONE_LINE else "  \n").join(lines)


def is_sized(review: Review, path: str) -> bool:
    """Whether the verdict gives this file's size."""
    return path in review.at_start and len(review.at_start) <= _MOST_FILES


def _losses(review: Review) -> Iterator[str]:
    items = [item for file in review.files for item in file.items]
    if review.unmentioned:
        names = [code(excerpt(name)) for name in review.unmentioned]
        yield f"🔴 **No longer spelt out in memory:** {some_of(names, _MOST_NAMES)}."
    is_kept = all(item.action in ("added", "updated", "moved") for item in items)
    is_kept &= all(file.fate not in ("deleted", "moved", "retired") for file in review.files)
    if not (items and is_kept) or any(item.is_copy for item in items):
        return
    if any(file.loaded for file in review.others) or any(s.weakens for s in review.settings):
        return  # Their text was not compared entry by entry.
    updates = [item for item in items if item.action == "updated"]
    if review.only_grows and all(item.action == "added" for item in items):
        yield "✅ Only additions."
    elif not updates:
        yield "✅ No entry is removed or reworded."
    elif not (cut := sum(not _keeps_its_words(item) for item in updates)):
        yield "🟡 No entry is removed, and each updated one keeps all its words."
    elif len(review.items) > len(updates) or cut < len(updates):
        yield f"🟡 No entry is removed. Words are replaced or cut in {counted(cut, 'update')}."


def _keeps_its_words(item: Item) -> bool:
    later = iter(_TOKEN.findall(item.after))
    return "[redacted]" not in item.before and all(w in later for w in _TOKEN.findall(item.before))


def _loading(review: Review, lone: FileChange | None) -> Iterator[str]:
    is_on_demand = {file.on_demand for file in review.files if file.live} == {True}
    readers: dict[str, list[str]] = {}
    for path in review.at_start:
        readers.setdefault(subagent_of(path), []).append(path)
    if len(review.at_start) > _MOST_FILES:  # Each file's own line gives its size.
        if paths := readers.pop("", None):
            names = [code(shown(path)) for path in paths]
            yield f"📌 Loaded in every session: {some_of(names, _MOST_NAMES)}."
        if names := [code(shown(name)) for name in readers]:
            yield f"📌 Loaded by one subagent: the index of {some_of(names, _MOST_NAMES)}."
        return
    for name, paths in readers.items():
        whose = f" of the subagent {code(shown(name))}" if name else ""
        sizes = [_size(review, path, is_named=not (lone or name)) for path in paths]
        yield f"📌 Loaded in every session{whose}: {'; '.join(sizes)}."
    is_loaded = readers or any(file.loaded for file in review.others)
    if is_on_demand and not (is_loaded or is_unsafe(review)):
        yield "Not loaded automatically."


def _size(review: Review, path: str, is_named: bool) -> str:
    is_renamed = any(file.fate == "renamed" and file.other == path for file in review.files)
    is_deleted = any(file.fate == "deleted" and file.path == path for file in review.files)
    gone = "renamed" if is_renamed else "deleted" if is_deleted else "now empty or gone"
    size = fullness(review, path) or gone
    for other in review.sizes:  # One more line may be a long one.
        is_news = other.unit not in size and other.unit != "lines" and other.after != other.before
        if other.path == path and is_news and other.after:
            size = f"{other.after - other.before:+,} {other.unit}, now {size}"
    return f"{code(shown(path))} {size}" if is_named else size
