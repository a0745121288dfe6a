"""Whether a sentence undoes an earlier decision, and how surely."""

import re
from collections.abc import Iterator, Sequence
from functools import cache, cached_property

from memgit.judge.lexicon import endings
from memgit.judge.lexicon.statements import CUES
from memgit.judge.statements.reading import CLEAR, LIKELY, Statement, plain
from memgit.judge.thresholds import HINTS_AT_IT, NAMES_IT, VAGUE_DECISION
from memgit.text.patterns import Lazy, lazy
from memgit.text.specifics import specifics
from memgit.text.words import fold, terms

Terms = frozenset[str]

_ENOUGH = 5
_HIRAGANA = lazy("[ぁ-ん]")
_BARE_PLURAL = lazy(r"[^aeiouy]{2,}s$")


@cache
def _filler() -> Terms:
    return frozenset(terms(endings.FILLER))


def _singular(term: str) -> str:
    return term[:-1] if term[-1] == "s" and _BARE_PLURAL().match(term) else term


def topic(text: str) -> Terms:
    """The terms that say what a text is about. Hiragana spell grammar; "JWTs" has no stem."""
    found = (term for term in terms(text) if term.isascii() or not _HIRAGANA().search(term))
    return frozenset(map(_singular, found)) - _filler()


def weight(shared: Terms) -> float:
    """Two pairs of Han signs say about as much as one English word."""
    return sum(1 if term.isascii() else 0.5 for term in shared)


def _asserted(pattern: Lazy, text: str) -> Iterator[re.Match[str]]:
    """The matches, except those after "not" or "considered"."""
    for found in pattern().finditer(text):
        if not endings.HOLDS_BACK().search(text[max(0, found.start() - 30) : found.start()]):
            yield found


def _spans(pattern: Lazy, text: str) -> list[Terms]:
    """The topics that a pattern captures."""
    groups = (span for found in _asserted(pattern, fold(text)) for span in found.groups())
    return [topic(span) for span in groups if span]


class Reading:
    """A sentence taken apart: what it chooses, for what job, and what it turns from."""

    def __init__(self, statement: Statement) -> None:
        self.statement = statement
        self.words = plain(statement.text)
        self.chooses = statement.kind == "decision" and statement.strength >= LIKELY

    @cached_property
    def topic(self) -> Terms:
        return topic(self.statement.text)

    @cached_property
    def _core(self) -> str:
        """The clause that decides, without the story before it and the reasons after it."""
        parts = endings.ASIDE().split(self.statement.text)
        for tier in CUES["decision"][:2] if self.chooses else ():
            for part in reversed(parts) if ", so " in self.statement.text else parts:
                if tier().search(plain(part)) and topic(part):
                    return part
        return endings.REASON().split(self.statement.text)[0]

    @cached_property
    def given_up(self) -> list[Terms]:
        spans = _spans(endings.GIVEN_UP, self.statement.text)
        if not self.words.isascii():
            spans += _spans(endings.GIVEN_UP_UNSPACED, self.statement.text)
        return [span for span in spans if span]

    @cached_property
    def subject(self) -> Terms:
        """What it chooses or asks, without the options that it rejects."""
        whole = self.topic if self._core == self.statement.text else topic(self._core)
        return whole.difference(*self.given_up)

    @cached_property
    def purpose(self) -> Terms:
        return frozenset().union(*_spans(endings.PURPOSE, self._core))

    @cached_property
    def names(self) -> Terms:
        """The names and figures among what it chooses. Any word has a capital at the start."""
        text = self._core.strip()
        text = text.partition(" ")[2] if text.isascii() else text
        return topic(" ".join(specifics(text))) & self.subject - self.purpose

    @cached_property
    def choice(self) -> Terms:
        """What was picked, as against the matter that it was picked for."""
        return self.names or frozenset().union(*_spans(endings.CHOSEN, self._core)) & self.subject

    @cached_property
    def measures(self) -> Terms:
        """The units of its figures. "Weekly" and "every Tuesday" measure how often."""
        units = topic(" ".join(endings.UNIT().findall(self.words)))
        return units | {"often"} if endings.HOW_OFTEN().search(self.words) else units

    def sets_again(self, old: "Reading") -> bool:
        """Whether both give a value, in one unit, to the same thing."""
        units = old.measures & self.measures
        thing = frozenset(term for term in old.subject - old.choice - units if term.isalpha())
        # "Audit logs" are not "debug logs": the word that opens the old one must come again.
        first = next((term for term in terms(old.words) if term in thing), "")
        return bool(units) and first in self.topic and _share(thing, self.topic) > NAMES_IT

    def only_refigures(self, old: "Reading") -> bool:
        """Whether it is the old statement again, with one other amount."""
        missing = old.subject - self.topic
        return len(missing) == 1 and _is_figure(missing) and self.sets_again(old)

    @cached_property
    def reverses(self) -> bool:
        return any(_asserted(endings.REVERSES, self.words))

    @cached_property
    def faults(self) -> bool:
        return any(_asserted(endings.FAULTS, self.words))

    @cached_property
    def is_deliberate(self) -> bool:
        """Whether someone decides here, as against a remark on how things are."""
        return self.statement.strength == CLEAR or bool(endings.WE().search(self.words))

    @cached_property
    def changes(self) -> bool:
        return self.chooses and bool(self.given_up or any(_asserted(endings.CHANGES, self.words)))


class Turn:
    """A sentence that may undo a decision, with the sentences on either side of it."""

    def __init__(self, own: Reading, before: Sequence[Reading], after: Sequence[Reading]) -> None:
        self.own, self._before, self._after = own, before, after[:1] if own.reverses else ()
        self.topic = self._topic(None)

    def _topic(self, without: Reading | None) -> Terms:
        near = (one.topic for one in (*self._before, *self._after) if one is not without)
        return self.own.topic.union(topic(self.own.statement.passage.heading), *near)

    def undoes(self, old: Reading) -> float:
        """The points of evidence; 0 where the old decision stands."""
        own, near = self.own, self._topic(old)
        gives_up = any(_share(span, old.subject) >= NAMES_IT for span in own.given_up)
        # "Slate is too dear, so that resolution is rescinded" names the old choice and no more.
        recalls = own.reverses and not own.chooses and bool(own.topic & old.subject)
        if self._spares(old, near, is_named=gives_up or recalls):
            return 0
        matter = old.subject - old.choice
        # Only a turn that is already plain may lean on the sentences around it for its matter.
        of_choice = _share(old.choice, near)
        of_matter = _share(matter, near if own.is_deliberate or own.reverses else own.topic)
        points = 2 * (of_choice >= NAMES_IT) + (of_matter >= HINTS_AT_IT) + (of_matter >= NAMES_IT)
        points += (of_choice >= NAMES_IT and weight(matter) < 2) or (
            of_matter >= NAMES_IT and not old.choice
        )
        if own.given_up and not gives_up and not of_choice and not own.reverses:
            return 0  # It names what it gives up, and that is something else.
        resets = own.changes and own.sets_again(old)
        points += 3 * resets
        rival = bool(old.names and own.names) and _is_figure(old.names) == _is_figure(own.names)
        same_job = (
            rival and not _is_figure(old.names) and old.purpose and old.purpose == own.purpose
        )
        context = [one for one in (*self._before, own) if one is not old]
        reverses = any(one.reverses for one in context)
        faults = any(one.faults for one in context) or (own.changes and ", so " in own.words)
        signs = 3 * reverses + 2 * own.changes + faults + 2 * bool(same_job)
        is_backed = reverses or faults or gives_up or rival or resets
        if not is_backed and not endings.CHANGES().search(own.words.replace(" now", "")):
            return 0  # "Now" alone may add to a decision as well as change it.
        if recalls or (gives_up and (own.reverses or own.chooses)):
            points = max(points, 2)  # It names the old choice, so it need not name the matter.
        if points < 1 or signs + gives_up == 0:
            return 0
        points += min(signs, 3) + 2 * gives_up + rival
        # A vague statement on either side needs more.
        needed = _ENOUGH + (not old.is_deliberate) + (weight(old.subject) > VAGUE_DECISION)
        needed += not (own.is_deliberate or reverses or (faults and of_choice >= NAMES_IT))
        return points + of_choice + of_matter if points >= needed else 0

    def plainly_undoes(self, old: Reading) -> bool:
        """Whether it speaks of the old decision's own matter, and says that it is a change.

        "Move search to Q2" after "Move billing to Q1" shares a frame with it and no more.
        """
        own, near = self.own, self._topic(old)
        matter = old.subject - old.choice
        only_its_value_is_new = len(old.subject - near) <= 1
        if any(span <= old.subject for span in own.given_up):
            return (
                _share(matter, near) > NAMES_IT
                or not matter
                or not own.purpose | own.subject - own.choice
            )
        if any(one.reverses for one in (*self._before, own) if one is not old):
            return only_its_value_is_new or bool(old.choice and old.choice <= near)
        signs = [set(endings.CHANGES().findall(one.words)) for one in (own, old)]
        return bool(signs[0] - signs[1]) and only_its_value_is_new and matter <= near

    def _spares(self, old: Reading, near: Terms, *, is_named: bool) -> bool:
        own = self.own
        if old in self._before and not endings.RETOLD().search(old.words):
            return True
        if old.purpose and own.purpose and not old.purpose & near:
            return True  # The same tool, chosen for another job.
        if not is_named and weight(old.subject & near) < min(2, weight(old.subject) / 3):
            return True
        denies = own.reverses or endings.DENIES().search(own.words)
        if own.chooses and not denies and (old.choice or old.subject) <= own.subject:
            return True  # It is chosen again.
        # "The Kafka client" is a part of what was chosen.
        return any(
            topic(whole) & old.subject and topic(part) - old.subject
            for whole, part in endings.PART_OF().findall(own.words)
        )


def _share(part: Terms, whole: Terms) -> float:
    return weight(part & whole) / weight(part) if part else 0


def _is_figure(names: Terms) -> bool:
    return any(name[0].isdigit() for name in names)
