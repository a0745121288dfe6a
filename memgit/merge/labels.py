"""The paragraph that stands over a list or a table, and says what its entries are."""

from __future__ import annotations

import re

from memgit.merge import stamps
from memgit.merge.nodes import Kind, Node

_LONGEST = 200
"""A longer paragraph is a text of its own, unless it ends in a colon."""
_ANNOUNCES = re.compile(r"[:：][*_]{0,3}\Z|\A(\*\*|__)[^*_\n]+\1\Z")
_NO_PARAGRAPH = re.compile(r"```|~~~|<!--| {4}|\t")
_TALLY = re.compile(rf"\(\d+(?: \w+)?\)|\((?:[\w:]+ ){{1,2}}{stamps.DATE}\)")
_WORD = re.compile(r"[^\W_]+|[^\x00-\x7f\s]")


def wording(node: Node) -> str:
    """What a heading, label or parent says, less its markup, letter case, stamps and tally."""
    return " ".join(_WORD.findall(_TALLY.sub("", stamps.fact(node)).casefold()))


def mark_labels(tree: Node) -> None:
    for section in (node for node in tree.walk() if node.kind in (Kind.FILE, Kind.SECTION)):
        label, announced = "", False
        for node in section.children:
            if node.is_entry or node.kind is Kind.TABLE:
                node.label, announced = label, False
            elif node.kind is Kind.PROSE:
                announces = bool(_ANNOUNCES.search(node.key))
                node.label = label if announced and not announces else ""
                if not _NO_PARAGRAPH.match(node.key) and not stamps.is_stamp(node):
                    is_short = len(node.key) <= _LONGEST and not node.key.startswith(">")
                    label = wording(node) if announces or is_short else ""
                    announced = announces
