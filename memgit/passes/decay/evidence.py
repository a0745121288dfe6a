"""What the rest of the store says: recent logs, and the topic files."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from datetime import date, timedelta
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from memgit.judge import is_upkeep
from memgit.planning.audit import is_note_title, is_own_text
from memgit.store.layout import Role
from memgit.store.links import loosely, stem_of
from memgit.store.store import Store
from memgit.text.mentions import Lines
from memgit.text.sentences import sentences
from memgit.text.words import terms

_LONGEST_LINE = 2000
_MOST_REPORTS = 30
_MOST_TOPICS_READ = 100
_OPENING_WORDS, _SHARE_OF_OPENING = 6, 0.66


class Said(NamedTuple):
    day: date
    source: str
    text: str


class Logs:
    """The lines of the last days' logs, oldest first. They are searched, never parsed."""

    def __init__(self, store: Store, today: date, days: int) -> None:
        self._store, self._today, self._days = store, today, days

    @cached_property
    def _logs(self) -> list[tuple[date, str, list[str]]]:
        store, first = self._store, self._today - timedelta(self._days - 1)
        # Most names can be ruled out by their month, which is cheaper than reading their date.
        days = (first + timedelta(step) for step in range(self._days + 1))
        months = re.compile("|".join({f"{day.year}.0?{day.month}\\D" for day in days}))
        paths = filter(months.search, store.paths(Role.LOG, Role.SESSION))
        logs = sorted((day, p) for p in paths if (day := store.date_of(p)) and day >= first)
        store.snapshot.prefetch(path for _, path in logs)
        return [(day, path, _lines(store.snapshot[path])) for day, path in logs]

    @cached_property
    def lines(self) -> Lines:
        return Lines([line for _, _, lines in self._logs for line in lines])

    def said(self, position: int) -> Said:
        for day, path, lines in self._logs:
            if position < len(lines):
                text = lines[position].strip().lstrip("-*+•# ")[:_LONGEST_LINE]
                return Said(day, f"{path}:{position + 1}", text)
            position -= len(lines)
        raise IndexError(position)

    def sharing(self, wanted: set[str], share: float) -> Iterator[Said]:
        """The newest lines that hold this share of the terms, newest first."""
        found = self.lines.sharing(wanted, share) if wanted else iter(())
        return map(self.said, islice(found, _MOST_REPORTS))

    def last_mention(self, text: str) -> Said | None:
        """The newest sentence that holds most of the words that an entry opens with."""
        wanted = set([word for word in terms(text) if not word[0].isdigit()][:_OPENING_WORDS])
        for said in self.sharing(wanted, _SHARE_OF_OPENING):
            for sentence in sentences(said.text):
                if len(wanted.intersection(terms(sentence))) >= _SHARE_OF_OPENING * len(wanted):
                    return said._replace(text=sentence)
        return None


def _is_appended(line: str) -> bool:
    """Whether a line under one of memgit's headings was added there by the log's author."""
    return not (re.match("#| +>", line) or is_own_text(line.removeprefix("- ")))


def _lines(log: bytes) -> list[str]:
    """Code is blanked, and so are notes of upkeep, which only retell what memory holds."""
    text = log.decode(errors="replace")
    lines, in_note, in_upkeep, in_code = text.split("\n"), False, False, False
    for number, line in enumerate(lines):
        if line.lstrip().startswith("```"):
            in_code = not in_code
        elif line.startswith("#") and not in_code:
            in_note = is_note_title(title := line.strip("# \r"))
            in_upkeep = not in_note and is_upkeep([title])
        if in_code or in_upkeep or (in_note and not _is_appended(line)):
            lines[number] = ""
    return lines


class Backlinks:
    """The topic files, as far as they point at entries of the always-loaded file."""

    def __init__(self, store: Store) -> None:
        self._store = store

    @cached_property
    def _linked(self) -> Counter[str]:
        cards = self._store.cards
        return Counter(
            target
            for path in self._store.paths(Role.NOTE)
            for target in {loosely(stem_of(link[1])) for link in cards[path].links}
        )

    @cached_property
    def _texts(self) -> Lines:
        """In a large store, those that link the always-loaded file stand for the rest."""
        store = self._store
        core = stem_of(store.always_loaded or "")
        paths = store.paths(Role.NOTE)
        if len(paths) > _MOST_TOPICS_READ:
            paths = [p for p in paths if any(stem_of(k[1]) == core for k in store.cards[p].links)]
        store.snapshot.prefetch(paths := paths[:_MOST_TOPICS_READ])
        return Lines([store.snapshot[path].decode(errors="replace") for path in paths])

    def several_link(self, target: str) -> bool:
        return self._linked[loosely(stem_of(target))] > 1

    def several_name(self, name: str) -> bool:
        return self.several_link(name) or len(list(self._texts.naming(name))) > 1
