"""The figures that open a generated summary, which both sides change whenever they add to it."""

from __future__ import annotations

import re

from memgit.merge.nodes import Kind, Node
from memgit.store.summary_figures import PATTERN, spell_figures

_FIGURES = re.compile(PATTERN)


def level_figures(base: Node, ours: Node, theirs: Node) -> None:
    """Give all three trees the figures of both sides' sources together."""
    was, mine, yours = (_find(tree) for tree in (base, ours, theirs))
    if not (mine and yours):
        return
    old, our, their = ((int(f[1][1]), int(f[1][3])) if f else (0, 0) for f in (was, mine, yours))
    # Equal figures mean that both summarised the same files.
    files, tokens = our if our == their else (our[i] + their[i] - old[i] for i in (0, 1))
    head = spell_figures(max(0, files), max(mine[1][2], yours[1][2]), max(0, tokens), 0)
    for node, _ in filter(None, (was, mine, yours)):
        node.head = head


def measure(merged: Node) -> None:
    """State the merged summary's own size."""
    if found := _find(merged):
        from memgit.text.words import estimate_tokens

        node, figures = found
        for _ in range(2):  # the figure is a part of what it measures
            size = estimate_tokens(merged.text())
            node.head = spell_figures(int(figures[1]), figures[2], int(figures[3]), size)


def is_summary(tree: Node) -> bool:
    return bool(_find(tree))


def _find(tree: Node) -> tuple[Node, re.Match[str]] | None:
    quotes = (node for node in tree.children if node.kind is Kind.PROSE)
    return next(((node, m) for node in quotes if (m := _FIGURES.fullmatch(node.head))), None)
