"""The live memories, and what each has to say to a new insight."""

from collections import Counter, defaultdict
from typing import Literal, NamedTuple

from memgit.judge import (
    Scale,
    TopicIndex,
    are_rivals,
    covers,
    disagree,
    disputed_clauses,
    says_only_a_choice,
    terms_of,
)
from memgit.passes.promote.logs import ANECDOTE
from memgit.passes.promote.recurring import Topic
from memgit.planning.plan import Progress
from memgit.store.document import Document
from memgit.store.layout import Role
from memgit.store.limits import UnreadableError
from memgit.store.statements import Statement, claims
from memgit.store.store import Store

_MOST_STATEMENTS = 200
_MOST_FILED = 8  # a topic that more files have singles none of them out


class Encounter(NamedTuple):
    """A memory that speaks to a topic."""

    path: str
    statement: Statement
    relation: Literal["says it", "disagrees", "overlaps"]


def live_notes(store: Store) -> list[str]:
    cards = store.cards
    return [
        path
        for path in store.paths(Role.NOTE)
        if not (cards[path].is_retired or cards[path].problem or cards[path].is_listing)
    ]


def read_statements(store: Store, progress: Progress[str]) -> list[tuple[str, Statement]]:
    """The statements of live memory. Files are parsed and dropped, as there may be thousands."""
    paths = live_notes(store) + store.paths(Role.CORE)
    store.snapshot.prefetch(paths)
    found = []
    for path in progress(paths, "Reading memories"):
        try:
            statements = claims(Document(path, store.snapshot[path]))
        except UnreadableError:  # `check` reports it
            continue
        found += [(path, statement) for statement in statements[:_MOST_STATEMENTS]]
    return found


class Memories:
    def __init__(self, store: Store, statements: list[tuple[str, Statement]], scale: Scale) -> None:
        self._store, self._statements, self._scale = store, statements, scale
        self._index = TopicIndex([statement.text for _, statement in statements], scale)
        self._of_file: dict[str, list[Statement]] = defaultdict(list)
        for path, statement in statements:
            self._of_file[path].append(statement)
        self._filed_under: dict[str, list[str]] = defaultdict(list)
        for path in self._of_file:
            for term in terms_of(self._subject(path)):
                self._filed_under[term].append(path)

    def encounter(self, topic: Topic) -> Encounter | None:
        """The memory that matters most to a topic, if one is on that topic."""
        scores: dict[int, float] = {}
        for text in topic.texts[:3]:
            for score, at in self._index.like(text):
                scores[at] = max(score, scores.get(at, 0))
        ranked = sorted(scores, key=lambda at: -scores[at])
        near = [at for at in ranked if scores[at] >= self._scale.threshold / 2][:5]
        lead = topic.lead

        for at in near:
            path, statement = self._statements[at]
            beside = self._statements[max(0, at - 2) : at + 3]
            passage = " ".join(other.text for where, other in beside if where == path)
            if lead.text in passage or covers(statement.text, lead.wording):
                return Encounter(path, statement, "says it")
        # The always-loaded file is its owner's alone: it may hold an insight, but takes no edit.
        near = [at for at in near if self._store.role(self._statements[at][0]) is Role.NOTE]
        for at in near if lead.standing > ANECDOTE else ():
            if disputed_clauses(self._statements[at][1].text, lead.text):
                return Encounter(*self._statements[at], "disagrees")
        if near and scores[near[0]] >= self._scale.threshold:
            return Encounter(*self._statements[near[0]], "overlaps")
        return self._by_subject(topic)

    def _subject(self, path: str) -> str:
        return ", ".join(self._store.cards[path].get_list(self._store.layout.fields.topics))

    def _by_subject(self, topic: Topic) -> Encounter | None:
        """A memory filed under the topic's words, though its text has other ones."""
        lead = topic.lead.text
        terms = dict.fromkeys(term for text in topic.texts[:3] for term in terms_of(text))
        holders = (self._filed_under.get(term, []) for term in terms)
        filed = (path for paths in holders if len(paths) <= _MOST_FILED for path in paths)
        for path, count in Counter(filed).most_common(5):
            subject, statements = self._subject(path), self._of_file[path]
            is_match = count >= 2 and 2 * count > len(terms_of(subject))
            if not is_match and 2 * count < len(terms_of(subject)):
                continue
            for statement in statements[:5] if topic.lead.standing > ANECDOTE else ():
                text = statement.text
                is_rival = are_rivals(text, lead) and says_only_a_choice(text, lead)
                if is_rival or (is_match and disagree(f"{subject}: {text}", lead)):
                    return Encounter(path, statement, "disagrees")
            if is_match:
                return Encounter(path, statements[0], "overlaps")
        return None
