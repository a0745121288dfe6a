"""The paragraph that stands over a list or a table, and says what its entries are."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import zip_longest

from memgit.merge import stamps
from memgit.merge.align import is_placeholder
from memgit.merge.nodes import FRAME, Kind, Node, cells
from memgit.text.dates import MONTH
from memgit.text.words import spelt_words

_LONGEST = 200
"""A longer paragraph is a text of its own, unless it ends in a colon."""
_ANNOUNCES = re.compile(r"[:：][*_]{0,3}\Z|\A(\*\*|__)[^*_\n]+\1\Z")
_BOLD_TITLE = re.compile(r"(\*\*|__)[^*_\n\d.]+\1")
_TAG_OR_HEADING = re.compile(r"<\w[^<>]*>\Z|#+ ")
_NO_PARAGRAPH = re.compile(r"```|~~~|<!--| {4}|\t")
_COUNT = r"\d+(?:/\d+)?(?: \w+)?"
_TALLY = re.compile(
    rf"\A#+ \d\d?[.)] |[(\[]{_COUNT}(?:, {_COUNT})*[)\]]"
    rf"|\((?:[\w:]+ ){{1,2}}{stamps.DATE}\)|as of {stamps.DATE}"
)
# A date or a count. A number that goes on from a word is part of a name: Postgres 14, PR #7.
_FIGURE = re.compile(rf"(?i){stamps.DATE}|\b(?:{MONTH}) \d\d?\b|(?<![\w#.-])(?<!\w )\d{{1,3}}\b")
_FIGURE_MARK = "№"
_WORD = re.compile(rf"{_FIGURE_MARK}?[^\W_]+|[^\x00-\x7f\s]")


def wording(node: Node) -> str:
    """What a heading, label or parent says, less its markup, letter case, stamps and tally."""
    text = _TALLY.sub("", stamps.fact(node)).casefold()
    text = _FIGURE.sub(lambda figure: _FIGURE_MARK + "".join(spelt_words(figure[0])), text)
    return " ".join(_WORD.findall(text))


def without_figures(worded: str) -> str:
    """A `wording` less its dates and counts."""
    return " ".join(word for word in worded.split() if not word.startswith(_FIGURE_MARK))


def mark_labels(tree: Node, *, log: bool) -> None:
    for section in (node for node in tree.walk() if node.kind in (Kind.FILE, Kind.SECTION)):
        label, bullet, announced = "", "", False
        banner = ""  # Outside a log, a bold title stands over its paragraphs and its list.
        nodes = section.children
        for before, node, following in zip_longest([None, *nodes][:-1], nodes, nodes[1:]):
            if _is_label_bullet(node, following):
                node.label, bullet, announced = label, wording(node), False
            elif node.is_entry or node.kind is Kind.TABLE:
                node.label, announced = f"{label} {bullet}".strip(), False
                banner = ""
                if node.kind is Kind.TABLE:
                    _mark_rows(node)
            elif node.kind is Kind.PROSE:
                announces = bool(_ANNOUNCES.search(node.key) or stamps.TIMED.match(node.key))
                node.label = "" if announces else label if announced else banner
                if not _NO_PARAGRAPH.match(node.key) and not stamps.is_stamp(node):
                    closes_a_run = log and before and before.kind is Kind.ITEM
                    own = (
                        wording(node) if announces else "" if closes_a_run else _introduction(node)
                    )
                    banner = "" if announces else banner
                    label, bullet, announced = f"{banner} {own}".strip(), "", announces
                    banner = own if _BOLD_TITLE.fullmatch(node.key) and not log else banner


def _mark_rows(table: Node) -> None:
    """A row such as `| **Keep** | |` stands over the rows that follow."""
    label = ""
    for row in table.children:
        first, *rest = cells(row.head) if "**" in row.head or ":" in row.head else [""]
        if rest and not any(rest) and _ANNOUNCES.search(first):
            label = wording(row)
        else:
            row.label = label


def lines_under_labels(block: Node) -> Iterator[tuple[str, str]]:
    """Each line of a quote or of HTML, with the label that it has within that block."""
    label = ""
    for line in () if _NO_PARAGRAPH.match(block.key) else block.key.split("\n"):
        text = line.strip("> \t\r")
        if _ANNOUNCES.search(text) or _TAG_OR_HEADING.match(line.lstrip("> \t").rstrip()):
            label = text
        elif any(map(str.isalnum, text)) and not text.startswith("</"):
            yield text, label


def remarks(parent: Node, *, log: bool) -> Iterator[tuple[Node, ...]]:
    """Each block that may speak of its neighbours, with them.

    That is a quote or a comment, and outside a log any text after a list that opens nothing new.
    """
    nodes = parent.children
    for before, node, after in zip_longest([None, *nodes][:-1], nodes, nodes[1:]):
        if node.kind is not Kind.PROSE or node.record or stamps.is_stamp(node):
            continue
        listed = after if after and (after.is_entry or after.kind is Kind.TABLE) else None
        if is_aside(node.key):
            last = [*before.walk()][-1] if before and before.kind not in FRAME else None
            beside = [last, listed if listed and not listed.gap else None]
        else:
            opens = _ANNOUNCES.search(node.key) or stamps.TIMED.match(node.key)
            beside = [before] if before and before.is_entry and not (log or opens) else []
        if any(beside):
            yield node, *filter(None, beside)


def is_aside(text: str) -> bool:
    """Whether it is a quote or a comment."""
    return text.lstrip().startswith((">", "<!--"))


def _is_label_bullet(node: Node, following: Node | None) -> bool:
    """`- Safe to wipe:` over bullets of its own depth. Among fields, it is just an empty one."""
    if node.kind is not Kind.ITEM or node.children or not node.key.rstrip("*_").endswith(":"):
        return False
    return following is not None and following.kind is Kind.ITEM and ":" not in following.key


def _introduction(node: Node) -> str:
    """What a plain paragraph says of the entries under it. Its figures may count them."""
    if len(node.key) > _LONGEST or node.key.startswith(">") or is_placeholder(node):
        return ""
    return " ".join(word for word in without_figures(wording(node)).split() if not word.isdigit())
