"""Counters are never merged: both sides' 11 may mean 12. They are worked out again from the rows.

The driver sees one file at a time, so rows stand in for the files that they list. Where the two
differ, the next commit recounts from the files.
"""

from __future__ import annotations

import re
from dataclasses import dataclass

from memgit.layouts import counters
from memgit.merge.nodes import Kind, Node, cells

_TOTAL_VALUE = re.compile(r"""(^[^:]+:\s*["']?)\d+""")
_WIKILINK = re.compile(r"\[\[[^][]*]]")
_SCOREBOARD = re.compile(r"<!--\s*BUDGET:[^>]{0,500}-->")
_SCORE = re.compile(r"(memories|always-on|always-bytes|last-audit)=(\d[\d-]{0,17})")


@dataclass(frozen=True)
class _Version:
    rows: set[str]
    scores: dict[str, str]


def level_counters(base: Node, ours: Node, theirs: Node) -> None:
    """Give all three trees the same counters, so that these cannot conflict."""
    trees = (base, ours, theirs)
    scores = _merged_scores(*(_version(tree) for tree in trees))
    for tree in trees:
        for node in tree.walk():
            if node.kind is Kind.FIELD and node.name in counters():
                node.head = _TOTAL_VALUE.sub(r"\g<1>0", node.head)
            elif node.kind is Kind.PROSE and (board := _scoreboard(node)):
                scored = _SCORE.sub(lambda s: f"{s[1]}={scores.get(s[1], s[2])}", board)
                node.head = node.head.replace(board, scored, 1)


def recount(merged: Node, listing: Node) -> None:
    """`listing` is the same file with no conflict in it."""
    totals = [n for n in merged.walk() if n.kind is Kind.FIELD and n.name in counters()]
    statuses = _statuses(listing) if totals else []
    for node in totals:
        count = statuses.count(counters()[node.name])
        node.head = _TOTAL_VALUE.sub(rf"\g<1>{count}", node.head)


def _statuses(tree: Node) -> list[str]:
    """The status of each listed file."""
    found: dict[str, str] = {}
    for table in (node for node in tree.walk() if node.kind is Kind.TABLE):
        header = [cell.strip("*_").lower() for cell in cells(table.key)]
        for row in table.children:
            if not row.name:
                continue
            # An alias, [[file|label]], holds a pipe that divides no cells.
            values = dict(zip(header, cells(_WIKILINK.sub("link", row.head)), strict=False))
            status = values.get("status", "active").strip("*_`").lower()
            found.setdefault(row.name, status)
    return list(found.values())


def _scoreboard(node: Node) -> str:
    board = _SCOREBOARD.match(node.head.lstrip())
    return board[0] if board else ""


def _version(tree: Node) -> _Version:
    boards = (_scoreboard(node) for node in tree.walk() if node.kind is Kind.PROSE)
    scores = dict(_SCORE.findall(next(filter(None, boards), "")))
    return _Version({node.name for node in tree.walk() if node.is_entry and node.name}, scores)


def _merged_scores(base: _Version, ours: _Version, theirs: _Version) -> dict[str, str]:
    scores = {}
    for name in ours.scores.keys() & theirs.scores.keys():
        values = [version.scores.get(name, "") for version in (base, ours, theirs)]
        if name == "last-audit":
            scores[name] = max(values[1:])
        elif not (values[1].isdigit() and values[2].isdigit()):
            continue
        elif name == "memories":
            scores[name] = str(_memories(base, ours, theirs))
        else:
            was = int(values[0]) if values[0].isdigit() else 0
            our_step, their_step = int(values[1]) - was, int(values[2]) - was
            # Equal growth in bytes, to the byte, is one file that reached both sides.
            once = ours.scores.get("always-bytes") == theirs.scores.get("always-bytes") and (
                (ours.rows ^ base.rows) & (theirs.rows ^ base.rows) or ours.rows == theirs.rows
            )
            scores[name] = str(max(0, was + our_step + (0 if once else their_step)))
    return scores


def _memories(base: _Version, ours: _Version, theirs: _Version) -> int:
    """Both sides' changes to the number of files, less those that they made alike."""
    counted = base.scores.get("memories", "")
    was = int(counted) if counted.isdigit() else len(base.rows)
    sides = [(int(side.scores["memories"]), side.rows - base.rows) for side in (ours, theirs)]
    # A row can also leave for a sub-index while its file stays.
    deleted = min(max(0, was + len(added) - count) for count, added in sides)
    deleted_alike = min(deleted, len(base.rows - ours.rows - theirs.rows))
    added_alike = len(sides[0][1] & sides[1][1])
    return max(0, sides[0][0] + sides[1][0] - was - added_alike + deleted_alike)
