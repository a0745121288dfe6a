"""A comment's first lines: only what the files below do not show at a glance."""

from __future__ import annotations

from collections.abc import Iterator

from memgit.phrasing import some_of
from memgit.queries.review.loading import subagent_of
from memgit.queries.review.model import Review
from memgit.report.inert import code, prose
from memgit.report.markdown_rows import OLD_IN_SIGHT
from memgit.report.outline import fullness, headline, is_unsafe, only_adds
from memgit.report.safe import excerpt
from memgit.report.wording import shown

_MOST_NAMES = 8
_HALF_FULL = 0.5
_MANY_LINES = 20


def verdict(review: Review, is_brief: bool) -> str:
    """A brief change needs no count, since all of it is in sight."""
    lines = [] if is_brief else [f"**Memory review:** {headline(review)}"]
    is_calm = not (is_unsafe(review) or any(setting.weakens for setting in review.settings))
    if lines and is_calm and review.only_grows and only_adds(review):
        lines[0] += " ✅ Only additions."
    if review.unmentioned and sum(len(item.before) for item in review.items) > OLD_IN_SIGHT:
        names = [code(excerpt(name)) for name in review.unmentioned]
        lines.append(f"🔴 **No longer spelt out in memory:** {some_of(names, _MOST_NAMES)}.")
    return "  \n".join(lines)


def loading(path: str) -> str:
    whose = f" of the subagent `{name}`" if (name := subagent_of(path)) else ""
    return shown(f"📌 loaded in every session{whose}")


def notable_size(review: Review, path: str) -> str:
    """Only on the way to a limit, or after much growth or loss."""
    is_notable = any(
        (size.limit and size.after >= _HALF_FULL * size.limit)
        or (size.unit == "lines" and abs(size.after - size.before) >= _MANY_LINES)
        for size in review.sizes
        if size.path == path
    )
    return fullness(review, path) * is_notable


def unlisted(review: Review) -> Iterator[str]:
    """The always-loaded files whose changes are only counted."""
    listed = {path for file in review.files for path in (file.path, file.other)}
    for path in [path for path in review.at_start if path not in listed][:_MOST_NAMES]:
        rows = " (index rows)" * any(file.listed_in == path for file in review.files)
        facts = [f"Also changed: {code(shown(path))}{rows}", prose(loading(path))]
        yield " · ".join(filter(None, [*facts, notable_size(review, path)]))
