"""Memories past the end date that their author gave them."""

from __future__ import annotations

from collections.abc import Iterator

from memgit.rules.rule import Context, Finding, Rule
from memgit.store.layout import LIVE
from memgit.text.dates import DateError, parse_date

EXPIRED = Rule(
    "expired",
    "warning",
    finds="A memory whose `expires` date has passed, or cannot be read.",
    why="The agent takes a deploy freeze or a workaround as true until someone removes it. A "
    "memory holds through the day that it names. `memgit decay` marks it for review.",
    example="expires: 2019-05-01",
)


@EXPIRED.in_store
def _expired(context: Context) -> Iterator[Finding]:
    store, key = context.store, context.store.layout.fields.expires
    for path, card in store.census.having(key).items():
        if card.is_retired or store.parts[path].role not in LIVE:
            continue
        try:
            day = parse_date(card.fields[key])
            if day is None or day >= context.today:
                continue
            message = f"It expired on {day}. Remove it, or move `{key}` if it still holds."
        except DateError as error:
            message = f"`{key}`: {error}. Write it as YYYY-MM-DD."
        front = store.document(path).frontmatter
        node = front.node(key)
        yield Finding(path, front.line(node) if node else 1, message, key)
