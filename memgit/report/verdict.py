"""A comment's first lines: what is lost, what every session will read, and what was checked."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator

from memgit.phrasing import counted, some_of
from memgit.queries.review.model import FileChange, Item, Review
from memgit.report.inert import code, prose
from memgit.report.outline import all_clear, dead_ends, fullness, headline, is_unsafe
from memgit.report.safe import excerpt
from memgit.report.wording import shown

_MOST_FILES = 2
_MOST_NAMES = 8
_TOKEN = re.compile(r"[\u2e80-\ud7af]|\w+(?:[.,:/'-]\w+)*|[^\w\s*`.,;:()]")


def verdict(review: Review, lone: FileChange | None) -> str:
    """`lone` is the only changed file, if it has no line of its own."""
    where = f" in {code(shown(lone.path))}" if lone else ""
    lines = [*_losses(review), *_loading(review, lone)]
    if clear := all_clear(review):
        lines.append(f"✅ {prose(clear)}")
    if missing := dead_ends(review):
        lines.append(f"❔ {prose(missing)}")
    if is_unsafe(review):
        lines = [line for line in lines if not line.startswith("✅")]
    return "  \n".join([f"**Memory review:** {headline(review, where)}", *lines])


def is_sized(review: Review, path: str) -> bool:
    """Whether the verdict gives this file's size."""
    return path in review.at_start and len(review.at_start) <= _MOST_FILES


def _losses(review: Review) -> Iterator[str]:
    items = [item for file in review.files for item in file.items]
    if review.unmentioned:
        names = [code(excerpt(name)) for name in review.unmentioned]
        yield f"🔴 **No longer mentioned in memory:** {some_of(names, _MOST_NAMES)}."
    is_kept = all(item.action in ("added", "updated", "moved") for item in items)
    is_kept &= all(file.fate not in ("deleted", "moved", "retired") for file in review.files)
    if not (items and is_kept) or any(item.is_copy for item in items):
        return
    if any(file.loaded for file in review.others) or any(s.weakens for s in review.settings):
        return  # Their text was not compared entry by entry.
    updates = [item for item in items if item.action == "updated"]
    if review.only_grows and all(item.action == "added" for item in items):
        yield "✅ **Only additions:** no existing line of memory is changed or removed."
    elif not updates:
        yield "✅ **No entry is removed or reworded.**"
    elif not (cut := sum(not _keeps_its_words(item) for item in updates)):
        yield "🟡 **No entry is removed,** and each updated one keeps all its words."
    elif len(review.items) > len(updates) or cut < len(updates):
        yield f"🟡 **No entry is removed.** Words are replaced or cut in {counted(cut, 'update')}."


def _keeps_its_words(item: Item) -> bool:
    later = iter(_TOKEN.findall(item.after))
    return "[redacted]" not in item.before and all(w in later for w in _TOKEN.findall(item.before))


def _loading(review: Review, lone: FileChange | None) -> Iterator[str]:
    is_on_demand = {file.on_demand for file in review.files if file.live} == {True}
    if len(review.at_start) > _MOST_FILES:
        yield f"📌 **Loaded in every session:** {_total(review)}."
    elif review.at_start:
        sizes = [_size(review, path, is_named=not lone) for path in review.at_start]
        yield f"📌 **Loaded in every session:** {'; '.join(sizes)}."
    elif is_on_demand and not any(file.loaded for file in review.others):
        yield "✅ **Read on demand:** no always-loaded file changes."


def _total(review: Review) -> str:
    sizes = {s.path: s for s in review.sizes if s.path in review.at_start and s.unit != "lines"}
    growth: Counter[str] = Counter()
    for size in sizes.values():
        growth[size.unit] += size.after - size.before
    amounts = " and ".join(f"{number:+,} {unit}" for unit, number in growth.items())
    return f"{len(review.at_start):,} of the changed files, {amounts} in all"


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
