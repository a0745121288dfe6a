"""Where each figure and name of a text stands, told by the words around it."""

import re
from collections.abc import Iterator, Set
from typing import NamedTuple

from memgit.judge.lexicon.topics import root
from memgit.text.words import STOPWORDS, tokens
from memgit.verify.figures import Figure, clocks_in, days_as_figures, figures_in, glued_figures

_BULLET = re.compile(r"\n(?=[-*+#|]|\d+[.)]\s|\s*\n)")
_BREAK = re.compile(
    r"[;|—·，；。、()]|[,.](?![^\s*])|\s[-–/+]\s|\b(?:and|but|vs|while|with|then)\b|\s(?=\w+=)"
)
_ARROW = re.compile("→|->")
_UNIT = re.compile("[a-z]*")
_HUMP = re.compile("(?<=[a-z])(?=[A-Z][a-z])")
_NAME = re.compile(r"(?<=`)\w+(?=`)|(?<![\w-])[A-Z][A-Za-z\d]+(?![\w-])")
_DIRECTIONS = ("from", "to", "of", "was")
# The share of its weight that a word keeps behind each thing that stands in between.
_BEHIND_WORD, _BEHIND_FIGURE, _BEHIND_BREAK, _BEHIND_UNSHARED = 0.7, 0.5, 0.5, 0.85
_DIRECTION = 1.2
_FAINT = 0.03

# The weight of each neighbour, by its key and its side. Side 0 is either.
Nearness = dict[tuple[str, int], float]


class Item(NamedTuple):
    key: str
    """Empty for a break between clauses."""
    figure: Figure | None = None
    name: str = ""


class Place(NamedTuple):
    entry: str
    items: list[Item]
    at: int

    @property
    def item(self) -> Item:
        return self.items[self.at]

    def nearness(self, shared: Set[str]) -> Nearness:
        """What only one of two texts says hardly parts a figure from its subject."""
        near: Nearness = {}
        for side in (-1, 1):
            weight, is_next, in_clause = 1.0, True, True
            for at in range(self.at + side, len(self.items) if side > 0 else -1, side):
                key, figure, _ = self.items[at]
                if not key:
                    weight, in_clause = weight * _BEHIND_BREAK, False
                elif key in _DIRECTIONS:
                    near |= {(key, side): weight * _DIRECTION} if is_next else {}
                elif key in shared:
                    near.setdefault((key, side), weight * (1 if in_clause else _BEHIND_BREAK))
                    near[key, 0] = max(near.get((key, 0), 0), weight)
                    weight, is_next = weight * (_BEHIND_FIGURE if figure else _BEHIND_WORD), False
                else:
                    weight, is_next = weight * _BEHIND_UNSHARED, False
                if weight < _FAINT:
                    break
        return near


def places_in(text: str) -> Iterator[Place]:
    """Of every word and figure."""
    for written in _BULLET.split(text):
        entry = " ".join(written.split()).removeprefix("- ")
        items = list(_items(entry))
        yield from (Place(entry, items, at) for at, item in enumerate(items) if item.key)


def _items(entry: str) -> Iterator[Item]:
    figures = [figure for figure in figures_in(entry) if not figure.is_plain_word]
    figures += (*clocks_in(entry), *glued_figures(entry), *days_as_figures(entry))
    end = 0
    for figure in sorted(figures, key=lambda figure: (figure.start, -figure.end)):
        if figure.start >= end:
            yield from _words(entry[end : figure.start])
            yield Item(f"={figure.number.normalize()}", figure)
            end = figure.end + len(_UNIT.findall(entry, figure.end, figure.end + 4)[0])
    yield from _words(entry[end:])


def _words(text: str) -> Iterator[Item]:
    names = {name.lower(): name for name in _NAME.findall(text)}
    plain = "of" if text == "/" else _HUMP.sub(" ", _ARROW.sub(" to ", text))
    for position, clause in enumerate(_BREAK.split(plain)):
        if position:
            # A label belongs to what follows it, and so is further from what went before.
            yield from [Item("")] * (1 + clause.rstrip().endswith(":"))
        for word in tokens(clause):
            if word in _DIRECTIONS or word not in STOPWORDS:
                yield Item(word if word in _DIRECTIONS else root(word), name=names.get(word, ""))
