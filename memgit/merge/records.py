"""Records that no heading encloses: `## Decision`, `## Rationale`, `## Decision`, `## Rationale`.

They are known by their shape: names that follow each other more than once. The names may be
headings, or the labels that open bullets and paragraphs.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain, pairwise

from memgit.merge import stamps
from memgit.merge.nodes import Kind, Node
from memgit.store.blocks import column_key

_LABEL = re.compile(r"[*_]{0,2}([^\W\d][\w /-]{0,30})[*_]{0,2}[:：](?!//)")
_TIME = "[time]"
_FEWEST_LABELS = 3
"""Two sides that each add so many labels in one order have each added a record."""


class Forms:
    """The names that open a record in a file, and those that continue one."""

    def __init__(self, base: Node, ours: Node, theirs: Node, *, first_of_each: bool) -> None:
        """With `first_of_each`, a run of names that both sides bring in counts as repeated."""
        self._known = {name_of(node) for node in base.walk()}
        self._openers: set[str] = set()
        self._followers: set[str] = set()
        self._repeated: set[str] = set()
        if any(map(is_timed_paragraph, chain(base.walk(), ours.walk(), theirs.walk()))):
            self._openers.add(_TIME)
        for tree in (base, ours, theirs):
            pairs = Counter((name_of(a), name_of(b)) for a, b in _neighbours(tree))
            self._learn([pair for pair, count in pairs.items() if count > 1])
            for parent in tree.walk():
                headings = Counter(n.name for n in parent.children if n.kind is Kind.SECTION)
                self._repeated |= {name for name, count in headings.items() if count > 1}
        if first_of_each:
            self._learn(self._brought_by_both(ours, theirs))
            mine, yours = _headed_forms(ours), _headed_forms(theirs)
            self._repeated |= {heading for heading, _ in mine & yours} - self._known
        self._namesakes: set[str] = set()
        if self._openers or self._repeated:
            self._namesakes = _namesakes(*(self._records(tree) for tree in (base, ours, theirs)))

    def mark(self, tree: Node) -> None:
        """Tell each node which record it belongs to."""
        if not (self._openers or self._repeated):
            return
        for record in self._records(tree):
            subject = record[0].record
            if subject in self._namesakes:
                subject = "\n".join(_facts(record))
            for node in record:
                node.record = subject
        for parent in tree.walk():
            for rule, node in pairwise(parent.children):
                if node.opens_record and not node.level and rule.is_divider:
                    rule.record, rule.opens_record, node.opens_record = node.record, True, False

    def _records(self, tree: Node) -> list[list[Node]]:
        """The nodes of each record, the first of which is marked with its subject."""
        records: list[list[Node]] = []
        for parent in tree.walk():
            current: list[Node] = []
            between: list[Node] = []
            for node in parent.children:
                name = name_of(node)
                if current and node.kind is Kind.SECTION and node.level != current[0].level:
                    current = []
                if name in self._openers:
                    current, between = [node], []
                    records.append(current)
                    node.record, node.opens_record = _subject(node), True
                elif current and name and (name in self._followers or name not in self._known):
                    current += (*between, node)
                    between = []
                elif name in self._repeated:
                    records.append([node])
                    node.record, node.opens_record = _subject(node), True
                else:
                    between.append(node)
        return records

    def _learn(self, pairs: list[tuple[str, str]]) -> None:
        for first, second in pairs:
            if first not in self._followers:
                self._openers.add(first)
            if second not in self._openers:
                self._followers.add(second)

    def _brought_by_both(self, ours: Node, theirs: Node) -> list[tuple[str, str]]:
        mine, yours = (
            {
                (name_of(a), name_of(b)): a
                for a, b in _neighbours(tree)
                if name_of(a) not in self._known
            }
            for tree in (ours, theirs)
        )
        shared = [pair for pair in mine if pair in yours and pair[1] not in self._known]
        if not shared:
            return []
        openers = mine[shared[0]], yours[shared[0]]
        if openers[0].kind is not Kind.SECTION:
            return shared if len(shared) + 1 >= _FEWEST_LABELS else []
        # A heading over several entries, a table or an index row names a list.
        single = all(len(n.children) == 1 and not n.children[0].name for n in openers)
        return shared if single else []


def _namesakes(base: list[list[Node]], *sides: list[list[Node]]) -> set[str]:
    """Opening lines, such as a date, under which each side added a record of its own."""
    known = {_facts(record) for record in base}
    was = Counter(record[0].record for record in base)
    ours, theirs = (
        {record[0].record: record for record in side if _facts(record) not in known}
        for side in sides
    )
    added = [Counter(record[0].record for record in side) - was for side in sides]
    return {
        subject
        for subject in ours.keys() & theirs.keys() & added[0].keys() & added[1].keys()
        if _differ(ours[subject], theirs[subject])
    }


def _differ(ours: list[Node], theirs: list[Node]) -> bool:
    """Whether each fills one field in its own way, so that neither is just the other, extended."""
    mine, yours = (
        {name_of(n): {*_facts([n])} for n in nodes if name_of(n)} for nodes in (ours, theirs)
    )
    shared = mine.keys() & yours.keys()
    return any(mine[name] - yours[name] and yours[name] - mine[name] for name in shared)


def _facts(record: list[Node]) -> tuple[str, ...]:
    nodes = (each for node in record for each in (node.walk() if node.level else [node]))
    return tuple(stamps.fact(node) for node in nodes if not node.is_divider)


def is_timed_paragraph(node: Node) -> bool:
    return node.kind is Kind.PROSE and bool(stamps.TIMED.match(node.key))


def name_of(node: Node) -> str:
    """The heading, or the label that opens a bullet or a paragraph."""
    if is_timed_paragraph(node):
        return _TIME
    if node.kind is Kind.SECTION:
        return node.name
    label = _LABEL.match(node.key) if node.kind in (Kind.ITEM, Kind.PROSE) else None
    return column_key(label[1]) if label else ""


def _neighbours(tree: Node) -> Iterator[tuple[Node, Node]]:
    for parent in tree.walk():
        named = (
            node for node in parent.children if parent.kind is not Kind.FIELD and name_of(node)
        )
        for first, second in pairwise(named):
            if name_of(first) != name_of(second) and first.level == second.level:
                yield first, second


def _headed_forms(tree: Node) -> set[tuple[str, tuple[str, str]]]:
    """Each heading, with each two labels that follow each other under it."""
    return {
        (section.name, labels)
        for section in tree.walk()
        if section.kind is Kind.SECTION
        for labels in pairwise(filter(None, (name_of(n) for n in section.children if not n.level)))
        if labels[0] != labels[1]
    }


def _subject(opener: Node) -> str:
    """What a record is about: its first words."""
    first = opener.children[:1] if opener.kind is Kind.SECTION else []
    return "\n".join(stamps.fact(node) for node in (opener, *first))
