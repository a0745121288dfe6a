"""A `---` that a side added with its entry is part of that entry, however like another it is."""

from __future__ import annotations

from dataclasses import replace
from itertools import pairwise, permutations, takewhile

from memgit.merge import stamps
from memgit.merge.align import Alignment
from memgit.merge.nodes import Kind, Node, runs_after


def join_to_headings(base: list[Node], side: list[Node]) -> list[Node]:
    """The side's nodes, with each such divider in the head of the new section that it opens."""
    if not any(node.level and _closing(before) for before, node in pairwise(side)):
        return side
    origin = Alignment(base, side, ()).origin
    joined, in_run = side[:1], False
    for before, node in pairwise(side):
        dividers = _closing(before)
        if before in origin or not before.level:
            in_run = len(dividers) > len(_closing(origin[before]) if before in origin else [])
        if in_run and dividers and node.level and node not in origin:
            divider = dividers[0]
            joined[-1:] = _without(joined[-1], divider)
            joined.append(replace(node, gap=divider.gap, head=divider.head + node.gap + node.head))
        else:
            joined.append(node)
    return joined


def mark_records(ours: list[Node], theirs: list[Node], origin: dict[Node, Node]) -> None:
    """Where both sides add text that a divider sets apart, each has added a record."""
    mine, yours = _divided(ours, origin), _divided(theirs, origin)
    for place in mine.keys() & yours.keys():
        records = mine[place] + yours[place]
        facts = [[stamps.fact(n) for n in record if not n.is_divider] for record in records]
        if not all(facts) or any(set(a) <= set(b) for a, b in permutations(facts, 2)):
            continue  # one record, which both sides have
        for record, text in zip(records, facts, strict=True):
            for node in record:
                node.record, node.opens_record = "\n".join(text), node is record[0]


def _divided(nodes: list[Node], origin: dict[Node, Node]) -> dict[Node | None, list[list[Node]]]:
    """New text that dividers open or close, by the base node that it follows."""
    runs = runs_after(takewhile(lambda node: not node.level, nodes), origin)
    found = {}
    for place, run in runs.items():
        cuts = [at for at, node in enumerate(run) if node.is_divider]
        if run[0].is_divider:
            found[place] = [run[a:b] for a, b in pairwise([*cuts, len(run)])]
        elif run[-1].is_divider and run[0].gap:
            found[place] = [run[a + 1 : b + 1] for a, b in pairwise([-1, *cuts])]
    return found


def _closing(node: Node) -> list[Node]:
    """The dividers that a node ends in, last first."""
    nodes = [*node.walk()] if node.kind is Kind.SECTION else [node]
    return [*takewhile(lambda each: each.is_divider, reversed(nodes))]


def _without(node: Node, last: Node) -> list[Node]:
    if node is last:
        return []
    return [replace(node, children=node.children[:-1] + _without(node.children[-1], last))]
