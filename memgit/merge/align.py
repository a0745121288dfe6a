"""Which node of one side is which node of the base: kept, edited or new."""

from __future__ import annotations

import re
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Collection, Iterable, Sequence
from itertools import product, zip_longest

from memgit.merge.nodes import Kind, Node, runs_after
from memgit.text.dates import ISO_DAY

# The share of words that an edit leaves in common, where it stays in place and where it also moves.
IN_PLACE = 0.4
MOVED = 0.6
FEW = 3
"""Where more siblings than this went at once, the list was turned over: their place says little."""

_WORD = re.compile(r"[぀-ヿ㐀-鿿฀-๿]|\w+(?:[-./:]\w+)*")
_DATE = re.compile(ISO_DAY)
_PLACEHOLDER = re.compile(
    r"[\W_]*(?:(?:none|nothing|empty|n/a|tbd|no \w+(?: \w+)? yet)(?: yet)?[\W_]*)?", re.IGNORECASE
)


class Alignment:
    """Pairs siblings by the best evidence first: same text, same name, shared words, same place."""

    def __init__(
        self,
        base: Sequence[Node],
        side: Sequence[Node],
        shared: Collection[str],
        *,
        stands: bool = False,
    ) -> None:
        """`shared` holds the texts that the other side has too, which are the likeliest edits.

        With `stands`, the list is of standing rules, and no queue that turns over at its ends.
        """
        self._base, self._side, self._shared, self._stands = base, side, shared, stands
        self.version: dict[Node, Node] = {}
        """From each base node to what this side has made of it."""
        self.origin: dict[Node, Node] = {}
        self.doubtful: set[Node] = set()
        """Base nodes whose place was taken by text that may be a new entry rather than an edit."""

        # Dividers are all alike, so each is known by what it stands over.
        under = {
            node: f"{node.record}\0{node.key}\0{after.key if after else ''}"
            for nodes in (base, side)
            for node, after in zip_longest(nodes, nodes[1:])
            if node.is_divider
        }
        self._pair_equal(lambda node: under.get(node, ""))
        self._pair_equal(lambda node: _in_context(node, node.whole))
        self._pair_equal(lambda node: node.record and _in_context(node, node.key))
        self._pair_equal(lambda node: node.whole)
        self._pair_equal(lambda node: node.key)
        self._pair_equal(lambda node: node.name)
        echoes = self._echoes() if len(self.version) < min(len(base), len(side)) else []
        self._pair_best([pair for pair in echoes if not _is_event(pair[0])], MOVED)
        self.traced = set(self.version)
        """Base nodes recognised by their own text, with no help from their place."""
        partners = {new: old for old, new in echoes}
        for old, new in self._gaps():
            self._pair_best(_candidates(old, new, partners), IN_PLACE)
        self.alike = set(self.version)
        """Base nodes that share words with what they became, and not just a place."""
        self._pair_by_place(partners)

    def drop(self, old: Node) -> None:
        """Read a pair as a removal and an addition after all."""
        del self.origin[self.version.pop(old)]

    def novelties(self) -> dict[str, Node | None]:
        """Each text that the base lacks, with the base node that it seems to be an edit of."""
        known = {node.whole for node in self._base}
        return {new.whole: self.origin.get(new) for new in self._side if new.whole not in known}

    def _pair(self, old: Node, new: Node) -> None:
        self.version[old] = new
        self.origin[new] = old

    def _pair_equal(self, identify: Callable[[Node], str]) -> None:
        waiting: dict[tuple[Kind, str], deque[Node]] = defaultdict(deque)
        for old in self._base:
            if old not in self.version and (identity := identify(old)):
                waiting[old.kind, identity].append(old)
        for new in self._side:
            if new not in self.origin and (queue := waiting.get((new.kind, identify(new)))):
                self._pair(queue.popleft(), new)

    def _echoes(self) -> list[tuple[Node, Node]]:
        """Changed nodes that share a word which no third text has, each with its best partner.

        Rows made from one template share most of their words, but none of this kind.
        """
        texts = {node.whole for node in (*self._base, *self._side)}
        uses = Counter(word for text in texts for word in _words(text))
        olds = [old for old in self._base if old not in self.version]
        owner = {word: old for old in olds for word in _words(old.whole)}
        found = []
        for new in (node for node in self._side if node not in self.origin):
            rare = (word for word in sorted(_words(new.whole)) if uses[word] == 2)
            votes = Counter(owner[word] for word in rare if word in owner)
            found += [(old, new) for old, _ in votes.most_common(1)]
        return found

    def _pair_best(self, pairs: list[tuple[Node, Node]], least: float) -> None:
        scored = [
            (score, old, new)
            for old, new in pairs
            if old not in self.version
            and _may_be_edit(old, new)
            and (score := _likeness(old, new)) >= least
        ]
        scored.sort(key=lambda found: (-found[0], found[2].whole not in self._shared))
        for _, old, new in scored:
            if old not in self.version and new not in self.origin:
                self._pair(old, new)

    def _pair_by_place(self, partners: dict[Node, Node]) -> None:
        # Lists grow and are trimmed at their ends; a swap in the middle of one is a rewrite.
        triples = zip(self._base, self._base[1:], self._base[2:], strict=False)
        inner = {node for before, node, after in triples if before.is_entry and after.is_entry}
        for old, new in self._gaps():
            new.sort(key=lambda node: node.whole not in self._shared)
            for kind in {node.kind for node in old}:
                olds = [node for node in old if node.kind is kind]
                news = [node for node in new if node.kind is kind]
                for was, now in _facing(olds, news, partners):
                    if not _may_be_edit(was, now) or kind in (Kind.SECTION, Kind.TABLE):
                        continue
                    if len(old) > FEW and _is_event(was):
                        continue  # a rollover
                    self._pair(was, now)
                    is_swap = len(old) == len(new) == 1 and not _is_event(was)
                    if was.is_entry and not (is_swap and (was in inner or self._stands)):
                        self.doubtful.add(was)

    def _gaps(self) -> list[tuple[list[Node], list[Node]]]:
        """The runs of unpaired nodes that follow the same paired node, in the base and the side."""
        went = runs_after(self._base, {old: old for old in self.version})
        came = runs_after(self._side, self.origin)
        return [(old, came[anchor]) for anchor, old in went.items() if anchor in came]


def reconcile(ours: Alignment, theirs: Alignment) -> None:
    """Drop the pairs that the other side shows to be a removal beside an unrelated addition."""
    our_news, their_news = ours.novelties(), theirs.novelties()
    for text in our_news.keys() & their_news.keys():
        if our_news[text] is not their_news[text]:
            for side, old in ((ours, our_news[text]), (theirs, their_news[text])):
                if old:
                    side.drop(old)
    for side, other in ((ours, theirs), (theirs, ours)):
        for old in (side.doubtful & side.version.keys()) - other.version.keys():
            side.drop(old)


def _in_context(node: Node, text: str) -> str:
    return f"{node.record}\0{node.label}\0{text}"


def _candidates(
    old: list[Node], new: list[Node], partners: dict[Node, Node]
) -> list[tuple[Node, Node]]:
    """Of the nodes that went from one place and came to it, the pairs that may be edits."""
    if len(old) <= FEW:
        pairs = product(old, new)
        return [(was, now) for was, now in pairs if not _is_event(was) or partners.get(now) is was]
    facing, here = dict(zip(new, old, strict=False)), set(old)
    echoes = ((partners[node], node) for node in new if partners.get(node) in here)
    return [(was, now) for was, now in echoes if not _is_event(was) or facing.get(now) is was]


def _facing(
    old: list[Node], new: list[Node], partners: dict[Node, Node]
) -> Iterable[tuple[Node, Node]]:
    """What took whose place. Where more entries went than came, only a shared word tells."""
    if len(old) <= len(new) or not old[0].is_entry:
        return zip(old, new, strict=False)
    here = set(old)
    return {partners[now]: now for now in new if partners.get(now) in here}.items()


def _is_event(node: Node) -> bool:
    """A dated row, or an item that opens with a date. These roll over, and change only in place."""
    dated = _DATE.search(node.key if node.kind is Kind.ROW else node.key[:14])
    return node.is_entry and not node.name and bool(dated)


def is_placeholder(node: Node) -> bool:
    return len(node.key) < 80 and bool(_PLACEHOLDER.fullmatch(node.key))


def _may_be_edit(old: Node, new: Node) -> bool:
    if old.kind is not new.kind or old.kind is Kind.FIELD:
        return False
    if old.is_entry and is_placeholder(old):
        return False
    if old.is_entry and old.name and new.name:
        # Rows for two files are two entries, unless the file was only renamed.
        return old.key.replace(old.name, "") == new.key.replace(new.name, "")
    return True


def _words(text: str) -> set[str]:
    return set(_WORD.findall(text.lower()))


def _likeness(old: Node, new: Node) -> float:
    ours, theirs = _words(old.whole), _words(new.whole)
    return 2 * len(ours & theirs) / (len(ours) + len(theirs) or 1)
