"""The paragraph that stands over a list or a table, and says what its entries are."""

from __future__ import annotations

import re
from itertools import zip_longest

from memgit.merge import stamps
from memgit.merge.align import is_placeholder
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
        label, bullet, announced = "", "", False
        for node, following in zip_longest(section.children, section.children[1:]):
            if _is_label_bullet(node, following):
                node.label, bullet, announced = label, wording(node), False
            elif node.is_entry or node.kind is Kind.TABLE:
                node.label, announced = f"{label} {bullet}".strip(), False
            elif node.kind is Kind.PROSE:
                announces = bool(_ANNOUNCES.search(node.key) or stamps.TIMED.match(node.key))
                node.label = label if announced and not announces else ""
                if not _NO_PARAGRAPH.match(node.key) and not stamps.is_stamp(node):
                    label = wording(node) if announces else _introduction(node)
                    bullet, announced = "", announces


def _is_label_bullet(node: Node, following: Node | None) -> bool:
    """`- Safe to wipe:` over bullets of its own depth. Among fields, it is just an empty one."""
    if node.kind is not Kind.ITEM or node.children or not node.key.rstrip("*_").endswith(":"):
        return False
    return following is not None and following.kind is Kind.ITEM and ":" not in following.key


def _introduction(node: Node) -> str:
    """What a plain paragraph says of the entries under it. Its figures may count them."""
    if len(node.key) > _LONGEST or node.key.startswith(">") or is_placeholder(node):
        return ""
    return " ".join(word for word in wording(node).split() if not word.isdigit())
