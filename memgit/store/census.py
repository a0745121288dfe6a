"""The few files that a rule across files is after, found without a look at each card."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping
from functools import cached_property
from itertools import compress, repeat
from operator import attrgetter, contains, itemgetter

from memgit.store.file_metadata import Card
from memgit.store.layout import Part


class Census:
    """Each answer is computed once, and lists files in the order of their paths."""

    def __init__(self, parts: Mapping[str, Part], cards: Mapping[str, Card]) -> None:
        self._parts, self._cards = parts, cards
        self._fields = list(map(attrgetter("fields"), cards.values()))
        self._keys = set[str]().union(*self._fields)
        self._values: dict[str, dict[str, str]] = {}
        self._covered: dict[tuple[Part, ...], list[str]] = {}

    def carried_to(self, cards: Mapping[str, Card], changed: Iterable[str]) -> Census:
        """For the same files after an edit. Its answers stand if no field has changed."""
        pairs = [(self._cards[path], cards[path]) for path in changed if path in cards]
        if any((a.fields, a.is_listing) != (b.fields, b.is_listing) for a, b in pairs):
            return Census(self._parts, cards)
        other = object.__new__(Census)
        vars(other).update(vars(self), _cards=cards)
        return other

    def field(self, key: str) -> Mapping[str, str]:
        """The value in each file that has this field."""
        if key not in self._values:
            has = list(map(contains, self._fields, repeat(key))) if key in self._keys else []
            values = map(itemgetter(key), compress(self._fields, has))
            self._values[key] = dict(zip(compress(self._cards, has), values, strict=True))
        return self._values[key]

    def having(self, *keys: str) -> dict[str, Card]:
        """The cards with any of these fields."""
        paths = set[str]().union(*map(self.field, keys))
        return {path: self._cards[path] for path in sorted(paths)}

    def unlike(self, key: str, usual: Collection[str]) -> dict[str, str]:
        """The values of a field other than the usual ones."""
        values = self.field(key)
        odd = set(values.values()).difference(usual)
        return {path: value for path, value in values.items() if value in odd} if odd else {}

    def of_parts(self, *parts: Part) -> list[str]:
        if parts not in self._covered:
            is_in = map(parts.__contains__, self._parts.values())
            self._covered[parts] = list(compress(self._parts, is_in))
        return self._covered[parts]

    @cached_property
    def statuses(self) -> dict[str, str]:
        """`Card.status` of each file that does not plainly say, or leave unsaid, `active`."""
        return {path: self._cards[path].status for path in self.unlike("status", ["active"])}

    @cached_property
    def retired(self) -> set[str]:
        marked = (*self.statuses, *self.field("superseded_by"))
        return {path for path in marked if self._cards[path].is_retired}

    @cached_property
    def listings(self) -> set[str]:
        return set(compress(self._cards, map(attrgetter("is_listing"), self._cards.values())))
