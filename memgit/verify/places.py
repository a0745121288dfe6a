"""Where each figure and name of a text stands, told by what it is tied to."""

import re
from collections.abc import Iterator, Set
from itertools import takewhile
from typing import NamedTuple

from memgit.judge.lexicon.topics import root
from memgit.text.words import STOPWORDS, tokens
from memgit.verify.figures import Figure, clocks_in, days_as_figures, figures_in, glued_figures

_BULLET = re.compile(r"\n(?=[-*+#|]|\d+[.)]\s|\s*\n)")
# `mugs / bowls: 9 / 4` gives each word its figure by their order.
_PARALLEL = re.compile(
    r"\b([^\W\d]+) ?/ ?([^\W\d]+)(?: \(?\w+\)?)?[:* ]+([$€£]?\d[\w.,%]*) ?/ ?(?=[$€£]?\d)"
)
_BREAK = re.compile(
    r"([;|—·，；。、()]|[,.](?![^\s*])|:(?=\** [^\W\d])|\s[-–/+]\s"
    r"|\b(?:and|but|vs|while|then)\b|\s(?=\w+=))"
)
_UNIT = re.compile("[a-z]*")
_MARK = re.compile(r"(?:#|\b[A-Z]+-)$")
_HUMP = re.compile("(?<=[a-z])(?=[A-Z][a-z])")
_NAME = re.compile(r"(?<=`)\w+(?=`)|(?<![\w-])(?:[A-Z][A-Za-z\d]+|[a-z]+\d\w*)(?![\w-])")
_ARROW = re.compile("→|->")
# The kind of pair that a word puts the next figure in, and at which end.
_ORDER = {"from": ("→", -1), "was": ("→", -1), "to": ("→", 1), "of": ("/", 1)}
# The share of its strength that a tie keeps through each thing that stands in between.
_THROUGH_UNSHARED, _THROUGH_WORD, _THROUGH_BRACKET, _THROUGH_BREAK = 0.9, 0.8, 0.6, 0.2
# How many items away a word of order, and any other tie, may stand.
_LEAD, _REACH = 3, 30

Ties = dict[str, float]


class Item(NamedTuple):
    key: str
    """Empty for a break between clauses."""
    figure: Figure | None = None
    name: str = ""
    kind: str = ""
    """Of a figure, with the `#` or `ISS-` of one that numbers a thing."""
    lets_through: float = _THROUGH_UNSHARED


class Place(NamedTuple):
    entry: str
    items: list[Item]
    at: int

    @property
    def item(self) -> Item:
        return self.items[self.at]

    def ties(self, shared: Set[str]) -> Ties:
        """Its unit, its end of a pair, and its neighbours among the words that both texts have."""
        ties: Ties = {}
        before = self.items[max(0, self.at - _REACH) : self.at][::-1]
        if figure := self.item.figure:
            ties[f"<{figure.kind}>"] = 1
        lead = takewhile(lambda item: item.key and not item.figure, before[:_LEAD])
        ties |= dict(_ORDER[item.key] for item in reversed([*lead]) if item.key in _ORDER)
        for side in (before, self.items[self.at + 1 : self.at + _REACH]):
            strength = 1.0
            for item in side:
                if item.key in _ORDER:
                    opens_phrase = _ORDER[item.key][0] == "→" and item is not side[0]
                    strength *= _THROUGH_BRACKET if opens_phrase else _THROUGH_UNSHARED
                elif item.key in shared:
                    ties[item.key] = max(ties.get(item.key, 0), strength)
                    is_peer = figure and item.figure and item.kind == self.item.kind
                    strength *= _THROUGH_BREAK if is_peer else _THROUGH_WORD
                else:
                    strength *= item.lets_through
        return ties


def places_in(text: str) -> Iterator[Place]:
    """Of every word and figure."""
    for written in _BULLET.split(text):
        entry = _PARALLEL.sub(r"\1 \3, \2 ", " ".join(written.split()).removeprefix("- "))
        items = list(_items(entry))
        yield from (Place(entry, items, at) for at, item in enumerate(items) if item.key)


def _items(entry: str) -> Iterator[Item]:
    figures = [figure for figure in figures_in(entry) if not figure.is_plain_word]
    figures += (*clocks_in(entry), *glued_figures(entry), *days_as_figures(entry))
    end = 0
    for figure in sorted(figures, key=lambda figure: (figure.start, -figure.end)):
        if figure.start >= end:
            yield from _words(entry, end, figure.start)
            mark = "".join(_MARK.findall(entry, max(0, figure.start - 12), figure.start))
            yield Item(f"={figure.number.normalize()}", figure, kind=mark + figure.kind)
            end = figure.end + len(_UNIT.findall(entry, figure.end, figure.end + 4)[0])
    yield from _words(entry, end, len(entry))


def _words(entry: str, start: int, end: int) -> Iterator[Item]:
    text, depth = entry[start:end], entry.count("(", 0, start) - entry.count(")", 0, start)
    names = {name.lower(): name for name in _NAME.findall(text)}
    plain = "of" if text == "/" else _HUMP.sub(" ", _ARROW.sub(" to ", text))
    for position, part in enumerate(_BREAK.split(plain)):
        if position % 2:
            # What a bracket holds, or a colon opens, still belongs to the word before it.
            depth += part == "("
            share = _THROUGH_BRACKET if depth > 0 or part == ":" else _THROUGH_BREAK
            yield Item("", lets_through=share**2 if part in ";.|；。" else share)
            depth -= part == ")"
            continue
        for word in tokens(part):
            if word in _ORDER or word not in STOPWORDS:
                yield Item(word if word in _ORDER else root(word), name=names.get(word, ""))
