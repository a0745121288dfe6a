"""The entries that are on a text's topic, by their own words or by what their note is called."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Container, Iterator, Sequence
from itertools import islice, pairwise

from memgit.judge import Scale, TopicIndex, denied_terms, disagree, terms_of
from memgit.rules.collisions import Placed, is_pointer, standing
from memgit.rules.records import is_record, is_record_entry
from memgit.store.layout import Role
from memgit.store.rows import index_rows
from memgit.store.store import Store
from memgit.text.words import share, terms

_MOST_ENTRIES = 5000
_FEWEST_WORDS = 5
_LONGEST_TEXT = 600
_WIKILINK = r"\[\[[^\]]*\]\]"
_ROW_LINK = r"\[([^\]]*)\]\([^)]*\)"
_ALIKE = 1.25  # times the likeness that shows a shared topic
_MUCH, _NEARLY_ALL = 0.5, 0.8  # of the shorter text's words
_FEWEST_PHRASES = 2  # of two words each, that a repeat shares
_CATCH_ALL = 2  # a text over so many times as long as another says much else
_WHOLE_TITLE = 0.5  # the likeness of a text that holds every word of a title
_SHORTEST_TITLE = 3
_MOST_OF_A_TITLE = 0.75
_BY_CHANCE = 5  # a text so many times as long as a title holds its words by chance


class Rivals:
    """A note's title, description and index row count for its first entry."""

    def __init__(self, stores: Sequence[Store]) -> None:
        self.placed = list(islice((p for own in stores for p in _entries(own)), _MOST_ENTRIES))
        texts = [(one.entry.text, at) for at, one in enumerate(self.placed)]
        first = {one.path: at for at, one in reversed(list(enumerate(self.placed)))}
        self._titles: dict[str, list[tuple[str, int, int]]] = defaultdict(list)
        self._names: set[str] = set()
        for store in stores:
            for path, title, summaries in _headlines(store, first):
                texts += ((text, first[path]) for text in summaries)
                self._names.add(title)
                if len(words := set(terms(title))) >= _SHORTEST_TITLE:
                    for word in sorted(words):
                        self._titles[word].append((title, first[path], len(words)))
        self._texts = list(
            dict.fromkeys((re.sub(_WIKILINK, "", text[:_LONGEST_TEXT]), at) for text, at in texts)
        )
        self._scale = Scale(text for text, _ in self._texts)
        self._index = TopicIndex((text for text, _ in self._texts), self._scale)

    def of_text(self, text: str) -> list[Placed]:
        """The closest first."""
        found = sorted((-score, at) for score, _, at in self._like(text[:_LONGEST_TEXT]))
        return [self.placed[at] for at in dict.fromkeys(at for _, at in found)]

    def of_files(self, paths: Container[str]) -> Iterator[tuple[float, int, int]]:
        """A likeness, and the places in `placed` of an entry of these files and of its rival."""
        for position, (text, own) in enumerate(self._texts):
            if self.placed[own].path in paths:
                for score, other, at in self._like(text, position):
                    is_elsewhere = self.placed[at].path != self.placed[own].path
                    if is_elsewhere and self._may_collide(text, other):
                        yield score, own, at

    def _may_collide(self, *texts: str) -> bool:
        """Whether two texts on one topic also say much the same, or take opposite sides."""
        shorter, longer = sorted(map(terms, texts), key=len)
        shared = share(set(shorter), set(longer))
        if not self._names.isdisjoint(texts):  # a title names a topic, which others may well share
            return shared == 1 and _take_sides(*texts)
        phrases = set(pairwise(shorter)) & set(pairwise(longer))
        is_of_a_size = len(set(longer)) <= _CATCH_ALL * len(set(shorter))
        is_repeat = is_of_a_size and (shared >= _NEARLY_ALL or len(phrases) >= _FEWEST_PHRASES)
        return disagree(*texts) or (shared >= _MUCH and (is_repeat or _take_sides(*texts)))

    def _like(self, text: str, position: int = -1) -> Iterator[tuple[float, str, int]]:
        """Each likeness, with the text that has it and the place of that text's entry."""
        for score, other in self._index.like(text, position):
            if score >= _ALIKE * self._scale.threshold:
                yield score, *self._texts[other]
        words = dict.fromkeys(terms(text))
        shared = Counter(title for word in words for title in self._titles.get(word, ()))
        for (title, at, length), count in shared.items():
            if count >= _MOST_OF_A_TITLE * length and len(words) <= _BY_CHANCE * length:
                yield _WHOLE_TITLE * count / length, title, at


def _take_sides(one: str, other: str) -> bool:
    """Whether just one of them says no to something that both speak of."""
    disputed = denied_terms(one) ^ denied_terms(other)
    return any(term in terms_of(one) and term in terms_of(other) for term in disputed)


def _entries(store: Store) -> Iterator[Placed]:
    for path in sorted(store.parts, key=lambda path: path != store.always_loaded):
        part, card = store.parts[path], store.cards[path]
        if card.is_retired or is_record(store.name(path), part, card.fields.get):
            continue
        for document in store.documents([path]):
            for entry in standing(document, part.role):
                is_short = entry.text.isascii() and len(entry.text.split()) < _FEWEST_WORDS
                if not (is_short or is_pointer(entry) or is_record_entry(entry, store.layout)):
                    yield Placed(path, entry)


def _headlines(store: Store, paths: Container[str]) -> Iterator[tuple[str, str, list[str]]]:
    """Each note's title, and all the lines that stand for it."""
    rows: dict[str | None, list[str]] = defaultdict(list)
    for index, listed in index_rows(store).items():
        for document in store.documents([index]):
            for row in listed:
                if row.sole and not row.group and (entry := document.entry_at(row.line)):
                    rows[row.file].append(re.sub(_ROW_LINK, "", entry.text).strip(" -–—:"))
    for note in store.documents([path for path in store.paths(Role.NOTE) if path in paths]):
        front = note.frontmatter
        title = re.sub(r"[-_]", " ", front.get("title") or front.get("name") or note.title or "")
        lines = [title, front.get("description") or "", *rows[note.path]]
        yield note.path, title, list(filter(None, lines))
