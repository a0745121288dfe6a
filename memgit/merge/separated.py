"""Files whose entries are free text between lines that hold only `§`, as Hermes writes them."""

from __future__ import annotations

import re

from memgit.merge.hunks import conflict
from memgit.merge.nodes import Kind, Node

_SEPARATOR = "§\n"
_SEPARATORS = re.compile(r"^§\r?\n", re.MULTILINE)


def is_separated(data: bytes) -> bool:
    return bool(re.search("\n§\r?\n".encode(), data))


def read_separated(text: str) -> Node:
    entries = (entry for entry in _SEPARATORS.split(text) if entry.strip())
    return Node(Kind.FILE, children=[Node(Kind.ITEM, _SEPARATOR + entry) for entry in entries])


def separate(merged: Node) -> Node:
    """Leave a separator between each two entries and nowhere else, whichever side is taken."""
    nodes = [Node(node.kind, node.head, sides=node.sides) for node in merged.children]
    first = next((i for i, node in enumerate(nodes) if not node.sides), len(nodes))
    opening = Node(Kind.FILE, children=nodes[:first])
    rest = nodes[first:]
    if rest:
        rest[0].head = rest[0].head.removeprefix(_SEPARATOR)
    if not opening.children:
        return Node(Kind.FILE, children=rest)
    ours, theirs = (
        (text + _SEPARATOR if text and rest else text).removeprefix(_SEPARATOR)
        for text in (opening.text("ours"), opening.text("theirs"))
    )
    return Node(Kind.FILE, children=[conflict(nodes[0], ours, theirs), *rest])
