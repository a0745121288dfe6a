"""Whether a merged file says only what a side said. It is read afresh, as an agent reads it."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import chain, pairwise
from typing import NamedTuple

from memgit.merge import stamps
from memgit.merge.align import Alignment, is_placeholder
from memgit.merge.labels import is_aside, lines_under_labels, remarks, without_figures, wording
from memgit.merge.nodes import Kind, Node, Side
from memgit.merge.order import number_of
from memgit.merge.records import name_of
from memgit.merge.references import refers_to


class Context(NamedTuple):
    above: tuple[str, ...] = ()
    """Headings, labels and parents, outermost first."""
    columns: str = ""
    records: tuple[str, ...] = ()
    among_records: bool = False
    """Whether there is another record that the entry could be taken for a part of."""

    def fits(self, other: Context) -> bool:
        same_record = self.records == other.records or not self.among_records
        return self.above == other.above and self.columns == other.columns and same_record

    def undated(self) -> Context:
        """Without dates and counts, unless a heading has nothing else."""
        return self._replace(above=tuple(without_figures(text) or text for text in self.above))


class Reading:
    """Each entry and paragraph of one version, in its context."""

    def __init__(self, tree: Node, *, log: bool) -> None:
        self.log = log
        """A log's sections are events in any order, and its title says nothing of them."""
        self.contexts: dict[str, list[Context]] = defaultdict(list)
        self.entries: dict[Node, tuple[str, Context]] = {}
        """A childless copy of each entry, with its fact and context."""
        self.lines: dict[str, dict[str, str]] = defaultdict(dict)
        """For each line of a block, the block's fact by the label that the line has in it."""
        self.sequels: list[tuple[str, Node]] = []
        """Each paragraph that follows another, after the fact of that one."""
        self.is_set_apart: dict[str, bool] = {}
        """For each of those, whether that one is a divider."""
        self.remarks: dict[str, set[tuple[str, ...]]] = defaultdict(set)
        """For each remark, the facts that it stands beside."""
        self.numbered: dict[tuple[tuple[str, ...], int], set[str]] = defaultdict(set)
        """The facts by their place and their number in a list."""
        self.listed: dict[tuple[str, ...], set[str]] = defaultdict(set)
        """By their place, the facts of numbered items and of all that these hold."""
        self._read(tree, Context())
        self.contexts = dict(self.contexts)

    def of(self, fact: str) -> list[Context]:
        return self.contexts.get(fact, [])

    def places(self, fact: str) -> Counter[tuple[str, ...]]:
        return Counter(context.above for context in self.of(fact))

    def under(self, above: tuple[str, ...]) -> list[Node]:
        return [node for node, (_, context) in self.entries.items() if context.above == above]

    def is_in_list(self, fact: str, above: tuple[str, ...]) -> bool:
        """Whether it is part of the numbered list in that place, or stands with it."""
        is_there = above in self.places(fact)
        return is_there or not self.listed[above].isdisjoint(
            chain([fact], *self.remarks.get(fact, ()))
        )

    @cached_property
    def every_place(self) -> set[tuple[str, ...]]:
        return {context.above for _, context in self.entries.values()}

    def _read(self, parent: Node, outer: Context) -> None:
        several = sum(node.opens_record for node in parent.children) > 1
        title = ""
        for before, node in pairwise(parent.children):
            if before.kind is node.kind is Kind.PROSE:
                self.sequels.append((stamps.fact(before), node))
                self.is_set_apart[stamps.fact(node)] = before.is_divider
        for remark, *beside in remarks(parent, log=self.log):
            self.remarks[stamps.fact(remark)].add(tuple(map(stamps.fact, beside)))
        for node in parent.children:
            if node.kind in (Kind.TITLE, Kind.SECTION):
                title = wording(node) if node.kind is Kind.TITLE and not self.log else ""
            if node.kind in (Kind.FIELD, Kind.COMMENT, Kind.TITLE):
                continue
            over = tuple(filter(None, (title, node.label)))
            context = outer._replace(above=outer.above + over) if over else outer
            if node.record and not self.log:
                records = (*outer.records, node.record)
                context = context._replace(
                    records=records, among_records=several or outer.among_records
                )
            if node.kind is Kind.TABLE:
                context = context._replace(columns=node.name)
            elif node.kind is not Kind.SECTION:
                self._note(node, context)
            if node.children and node.kind is not Kind.TABLE:
                context = context._replace(above=(*context.above, wording(node)))
            if node.children:
                self._read(node, context)

    def _note(self, node: Node, context: Context) -> None:
        fact = stamps.fact(node)
        if any(map(str.isalnum, fact)):
            self.contexts[fact].append(context)
            self.entries[Node(node.kind, node.head, name=node.name)] = fact, context
            if number := number_of(node):
                self.numbered[context.above, number].add(fact)
                self.listed[context.above].update(map(stamps.fact, node.walk()))
        if node.kind is Kind.PROSE and "\n" in node.key:
            for line, label in lines_under_labels(node):
                self.lines[line][label] = fact


class Witness:
    """Holds a result to the three versions that it was made from."""

    def __init__(self, base: Reading, ours: Reading, theirs: Reading) -> None:
        self._base = base
        self._sides: dict[Side, Reading] = {"ours": ours, "theirs": theirs}

    def doubts(self, merged: Reading, taken: Side | None = None) -> set[str]:
        """The facts that the result misstates. `taken` is the side chosen in every conflict."""
        return {
            *self._misplaced(merged),
            *self._orphaned(merged, taken),
            *self._miscounted(merged, taken),
            *self._displaced(merged, taken),
            *self._disputed(merged, taken),
            *self._detached(merged),
            *self._undivided(merged),
            *(() if merged.log else (*self._poured(merged), *self._relabelled(merged))),
            *(() if merged.log else (*self._renumbered(merged), *self._thinned_out(merged))),
        }

    def _misplaced(self, merged: Reading) -> Iterator[str]:
        """Entries in a context that they had on neither side."""
        for fact, contexts in merged.contexts.items():
            had = {context for side in self._sides.values() for context in side.of(fact)}
            for context in set(contexts) - had if had else ():
                if not any(map(context.fits, had)) and not self._is_refigured(fact, had, merged):
                    yield fact

    def _is_refigured(self, fact: str, had: Iterable[Context], merged: Reading) -> bool:
        """Whether an edited entry stayed in place, under words that got another date or count."""
        left = [own.undated() for own in had if own.above not in merged.every_place]
        is_in_place = all(any(map(now.undated().fits, left)) for now in merged.of(fact))
        return is_in_place and fact in self._edits

    def _relabelled(self, merged: Reading) -> Iterator[str]:
        """Blocks whose lines merged, so that a new one stands under the other side's label."""
        for line, labels in merged.lines.items():
            had = [side.lines[line] for side in self._sides.values() if line in side.lines]
            if had and any(all(label not in own for own in had) for label in labels):
                yield from (fact for own in had for fact in own.values())

    def _orphaned(self, merged: Reading, taken: Side | None) -> Iterator[str]:
        """The losing side's paragraphs that stay, though the one that they go on from does not."""
        for name, side in self._sides.items() if taken else ():
            for first, node in side.sequels if name != taken else ():
                second = stamps.fact(node)
                is_lost = side.of(first) and not (self._base.of(first) or merged.of(first))
                is_own = not (self._base.of(second) or (taken and self._sides[taken].of(second)))
                is_bound = first not in self._edits or name_of(node)
                if is_lost and is_own and is_bound and merged.of(second):
                    yield from (first, second)

    def _detached(self, merged: Reading) -> Iterator[str]:
        """New remarks that no longer stand beside what they were written about."""
        for side in self._sides.values():
            for fact, had in side.remarks.items():
                now = merged.remarks.get(fact, set())
                is_new = len(side.of(fact)) > len(self._base.of(fact))
                missed = had - self._base.remarks.get(fact, set()) - now
                missed = missed and missed - self._vacated(side, fact)
                is_there = len(merged.of(fact)) >= len(side.of(fact))
                if missed and is_new and is_there and fact not in self._edits:
                    yield from (fact, *chain(*missed, *now))

    def _vacated(self, side: Reading, remark: str) -> set[tuple[str, ...]]:
        """The places from which a side removed a remark of the same form as this one."""
        return {
            beside
            for old, had in self._base.remarks.items()
            if is_aside(old) == is_aside(remark) and len(side.of(old)) < len(self._base.of(old))
            for beside in had - side.remarks.get(old, set())
        }

    def _renumbered(self, merged: Reading) -> Iterator[str]:
        """Items that lost their number, while a side's new text may refer to them by it."""
        for side in self._sides.values():
            for (above, number), facts in side.numbered.items():
                now = merged.numbered.get(
                    (above, number), set() if above in merged.every_place else facts
                )
                if facts <= now or (now <= self._edits and not any(map(merged.of, facts))):
                    continue  # it is still there, edited, or gone with no other in its place
                new = side.contexts.keys() - self._base.contexts.keys() - facts
                for text in filter(merged.of, new):
                    in_list = side.is_in_list(text, above)
                    if refers_to(text, number, heading=" ".join(above), in_list=in_list):
                        yield from (text, *facts, *now)

    def _thinned_out(self, merged: Reading) -> Iterator[str]:
        """Repeated entries of which each side removed another copy, so that none is left."""
        for old, (fact, context) in self._base.entries.items():
            is_lost = not merged.of(fact) and all(side.of(fact) for side in self._sides.values())
            if is_lost and not (context.records or is_placeholder(old)):
                was = self._base.under(context.above)
                sides = (side.under(context.above) for side in self._sides.values())
                if any(old not in Alignment(was, now, ()).alike for now in sides):
                    yield fact

    def _miscounted(self, merged: Reading, taken: Side | None) -> Iterator[str]:
        """Entries that are doubled, came back, or are lost though both sides have them."""
        ours, theirs = self._sides.values()
        for fact in ours.contexts.keys() | theirs.contexts.keys():
            was, our, their, now = (len(r.of(fact)) for r in (self._base, ours, theirs, merged))
            most = min(our, their) if max(our, their) < was else our + their - was
            most = max(most, len(self._sides[taken].of(fact))) if taken else most
            if not min(our, their, our + their - was) <= now <= most:
                yield fact

    def _displaced(self, merged: Reading, taken: Side | None) -> Iterator[str]:
        """Entries that are not where a side put them."""
        for side in [self._sides[taken]] if taken else self._sides.values():
            rows = {fact for node, (fact, _) in side.entries.items() if node.name}
            for fact, contexts in side.contexts.items():
                if merged.of(fact) in ([], contexts) or (fact in rows and not self._base.of(fact)):
                    continue  # one heading will do for a new row of an index
                missed = side.places(fact) - self._base.places(fact) - merged.places(fact)
                if missed and not self._is_refigured(fact, contexts, merged):
                    yield fact

    def _disputed(self, merged: Reading, taken: Side | None) -> Iterator[str]:
        """Entries that one side moved and edited, while the other removed or edited them."""
        ours, theirs = self._sides.values()
        for old, (fact, context) in self._base.entries.items():
            if not old.is_entry or ours.of(fact) or theirs.of(fact):
                continue
            heirs = {
                name: self._sides[name].entries[alignment.version[old]]
                for name, alignment in self._alignments.items()
                if old in alignment.traced
            }
            facts = {new for new, _ in heirs.values()}
            if any(ours.of(new) and theirs.of(new) for new in facts):
                continue
            moved = any(now.above != context.above for _, now in heirs.values())
            if moved and any(merged.of(new) for name, (new, _) in heirs.items() if name != taken):
                yield from (fact, *facts)

    def _undivided(self, merged: Reading) -> Iterator[str]:
        """A paragraph that a `---` set apart, and that now goes on from another."""
        for before, node in merged.sequels:
            fact = stamps.fact(node)
            was = {side.is_set_apart.get(fact) for side in self._sides.values()} - {None}
            if was == {True} and not (node.is_divider or merged.is_set_apart[fact]):
                yield from (before, fact)

    def _poured(self, merged: Reading) -> Iterator[str]:
        """Two records spread over standing headings: a timed entry, and its reasons in the next."""
        added: dict[tuple[tuple[str, ...], ...], dict[Side, list[str]]] = defaultdict(dict)
        for fact, context in merged.entries.values():
            under = added[context.above, context.records]
            holders = [name for name, side in self._sides.items() if side.of(fact)]
            if len(holders) == 1 and not self._base.of(fact):
                under.setdefault(holders[0], []).append(fact)
        for first, second in pairwise(added.values()):
            if len(first) == len(second) == len(self._sides):
                events, reasons = ([*chain(*under.values())] for under in (first, second))
                is_timed = stamps.TIMED.match
                if all(map(is_timed, events)) and not any(map(is_timed, reasons)):
                    yield from events + reasons

    @cached_property
    def _alignments(self) -> dict[Side, Alignment]:
        old = list(self._base.entries)
        return {name: Alignment(old, list(side.entries), ()) for name, side in self._sides.items()}

    @cached_property
    def _edits(self) -> set[str]:
        """The facts that a side made by editing one of the base's."""
        pairs = (
            (self._base.entries[old][0], self._sides[name].entries[new][0])
            for name, alignment in self._alignments.items()
            for old, new in alignment.version.items()
            if old in alignment.alike
        )
        return {now for was, now in pairs if was != now}
