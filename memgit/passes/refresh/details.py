"""Sub-items that stay and go with their parent, so that no condition is parted from it."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace

from memgit.judge import CLEAR, Passage, Statement, standing

SUB_ITEM = "\n  - "
"""Opens each detail in a passage's text."""


def takes_details(statement: Statement) -> bool:
    is_settled = statement.strength == CLEAR and statement.kind in ("decision", "constraint")
    return is_settled or bool(statement.passage.kind)


def standing_with_details(passages: Iterable[Passage]) -> list[Statement]:
    """What stands, judged without the details. They return to their item's first statement."""
    held: dict[tuple[str, str], dict[str, None]] = defaultdict(dict)

    def bare() -> Iterator[Passage]:
        for passage in passages:
            text, *details = passage.text.split(SUB_ITEM)
            if details:
                held[passage.scope, text].update(dict.fromkeys(details))
            yield passage._replace(text=text)

    statements = standing(bare())
    for place, one in enumerate(statements):
        passage = one.passage
        if takes_details(one) and (own := held.pop((passage.scope, passage.text), None)):
            whole = passage._replace(text=SUB_ITEM.join([passage.text, *own]))
            statements[place] = replace(one, passage=whole)
    return statements


def with_details(text: str, statement: Statement, separator: str = SUB_ITEM) -> str:
    return separator.join([text, *statement.passage.text.split(SUB_ITEM)[1:]])
