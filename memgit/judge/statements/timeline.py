"""Which statements still stand once every later note has been read.

A decision falls to a reversal, a constraint to a sentence that lifts it, a question to its answer
and a priority to its completion. In doubt a statement stands.
"""

from collections import defaultdict, deque
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from memgit.judge.lexicon import endings
from memgit.judge.lexicon.context import HEDGE
from memgit.judge.relation import relate
from memgit.judge.statements.reading import CLEAR, LIKELY, Passage, Statement, binds, plain, read
from memgit.judge.statements.reversal import Reading, Terms, Turn, topic, weight
from memgit.judge.thresholds import ANSWERS, KEEPS_A_CONSTRAINT, LIFTS, SETTLES
from memgit.text.specifics import specifics
from memgit.text.words import terms

# A term points at no more than this many of the latest statements, which keeps the work linear.
_REACH = 12


@dataclass(eq=False, slots=True)
class _Held:
    reading: Reading
    order: int


def _is_outside(statement: Statement, other: Statement) -> bool:
    """Whether the other stands under a subject that this one neither stands under nor names."""
    own, theirs = statement.passage, other.passage
    known = topic(f"{own.scope} {own.parents} {statement.text}")
    return not topic(f"{theirs.scope} {theirs.parents}") <= known


def _are_apart(one: Statement, other: Statement) -> bool:
    return _is_outside(one, other) and _is_outside(other, one)


class _Timeline:
    def __init__(self) -> None:
        self.standing: dict[int, Statement] = {}
        self._count = 0
        # Only these hold a reading, which is large, so it is freed once it is out of reach.
        self._by_term: dict[tuple[str, str], deque[_Held]] = defaultdict(
            lambda: deque(maxlen=_REACH)
        )
        self._by_wording: dict[str, int] = {}

    def _earlier(self, kind: str, about: Terms) -> list[_Held]:
        found = {held for term in about for held in self._by_term.get((kind, term), ())}
        standing = (held for held in found if held.order in self.standing)
        return sorted(standing, key=lambda held: -held.order)

    def add(self, statement: Statement, reading: Reading) -> None:
        # Terms leave out negations, and the signs that tell `< 5` from `> 5`.
        marks = endings.DENIES().findall(reading.words), endings.SIGNS().findall(statement.text)
        parents = statement.passage.parents if statement.is_recorded_decision else ""
        wording = " ".join((*terms(parents), *terms(statement.scoped), *marks[0], *marks[1]))
        if same := self.standing.pop(self._by_wording.get(wording, 0), None):
            statement = max(
                statement, same, key=lambda one: (one.binding, one.strength, one.marked)
            )
        elif statement.kind == "decision" and statement.strength == CLEAR:
            self._restate(reading)
        self._count += 1
        self._by_wording[wording], self.standing[self._count] = self._count, statement
        held = _Held(reading, self._count)
        for term in reading.subject:
            self._by_term[statement.kind, term].append(held)

    def _restate(self, new: Reading) -> None:
        """Drop a decision that the new one makes again with another amount."""
        for old in self._earlier("decision", new.subject)[:_REACH]:
            statement, said = self.standing[old.order], old.reading
            if _is_outside(statement, new.statement) or _is_outside(new.statement, statement):
                continue
            if statement.passage.kind:  # an earlier summary wrote the scope into the text
                if statement.passage.path == new.statement.passage.path:
                    continue
                text = statement.text.removeprefix(f"{new.statement.passage.scope}: ")
                said = Reading(replace(statement, text=text))
            if new.only_refigures(said) and not statement.binding:
                verdict = relate(said.statement.text, new.statement.text)
                if verdict.kind == "update" and verdict.sure:
                    del self.standing[old.order]

    def reverse(self, turn: Turn) -> bool:
        """Drop the decision that fits best, and other mentions of the same choice."""
        earlier = [
            held
            for held in self._earlier("decision", turn.topic)
            if not self.standing[held.order].is_recorded_decision
            or (
                turn.plainly_undoes(held.reading)
                and not _are_apart(held.reading.statement, turn.own.statement)
            )
        ]
        fits = {held: fit for held in earlier if (fit := turn.undoes(held.reading))}
        if not fits:
            return False
        is_likely = {held: self.standing[held.order].strength >= LIKELY for held in fits}
        best = max(fits, key=lambda held: (is_likely[held], fits[held]))
        for held, fit in fits.items():
            subjects = held.reading.subject, best.reading.subject
            alike = 2 * len(subjects[0] & subjects[1]) > min(map(len, subjects))
            retold = endings.RETOLD().search(held.reading.words)
            if held is best or (alike and fit >= fits[best] / 2) or retold:
                self._withdraw(held)
        return is_likely[best]

    def _withdraw(self, held: _Held) -> None:
        """A constraint that was the reason for a decision outlives the decision."""
        statement = self.standing[held.order]
        if statement.kind != "decision":
            return
        reason = endings.REASON().split(statement.text, maxsplit=1)[1:]
        if statement.binding and reason and binds(reason[0]):
            self.standing[held.order] = replace(statement, text=reason[0], kind="constraint")
        else:
            del self.standing[held.order]

    def close(self, kind: str, about: Terms, share: float) -> bool:
        """Drop the statements of a kind whose subject these terms cover by `share` or more."""
        closed = False
        for held in self._earlier(kind, about):
            shared, whole = weight(held.reading.subject & about), weight(held.reading.subject)
            protected = self.standing[held.order].binding and kind != "constraint"
            if shared >= min(2, whole) and shared >= share * whole and not protected:
                del self.standing[held.order]
                closed = True
        return closed

    def answer(self, about: Terms) -> bool:
        """Drop the question that a sentence which says it answers one has most in common with."""
        earlier = self._earlier("question", about)
        asked = [held for held in earlier if not self.standing[held.order].binding]
        if asked:
            best = max(asked, key=lambda held: weight(held.reading.subject & about))
            del self.standing[best.order]
        return bool(asked)


def _follow(timeline: _Timeline, sentences: list[Statement]) -> None:
    readings = [Reading(sentence) for sentence in sentences]
    decides = any(one.chooses for one in readings)
    for position, reading in enumerate(readings):
        statement, after = reading.statement, readings[position + 1 : position + 3]
        if statement.kind == "question" and not statement.passage.kind:
            if after and not statement.binding and _answers(after[0], statement):
                continue
        elif not statement.passage.kind and (
            statement.strength == CLEAR or not HEDGE().match(reading.words)
        ):
            statement = _settle(timeline, reading)
            turns = reading.chooses or reading.reverses or (decides and reading.given_up)
            before = readings[max(0, position - 2) : position]
            if turns and timeline.reverse(Turn(reading, before, after)):
                statement = replace(statement, kind="decision", strength=CLEAR)
        if statement.kind:
            timeline.add(statement, reading)


def _answers(reply: Reading, question: Statement) -> bool:
    if reply.statement.kind == "question":
        return False
    decides = reply.chooses and reply.statement.strength == CLEAR
    asked = question.text.endswith(("?", "？"))
    return bool(endings.REPLIES().search(reply.words)) or (asked and decides)


def _settle(timeline: _Timeline, reading: Reading) -> Statement:
    """Close what a sentence lifts, answers or finishes. One that does so is worth keeping."""
    statement, words, kind = reading.statement, reading.words, ""
    lifts = endings.LIFTS().search(words)
    if lifts and not endings.DENIES().search(words[: lifts.start()]):
        kind = "decision" if timeline.close("constraint", reading.topic, LIFTS) else ""
    if (answers := endings.ANSWERS().search(words)) and not endings.DENIES().search(
        words[: answers.start()]
    ):
        is_named = bool(endings.A_QUESTION().search(words))
        if timeline.close("question", reading.topic, ANSWERS) or (
            is_named and timeline.answer(reading.topic)
        ):
            kind = kind or ("decision" if reading.chooses else "outcome")
    elif statement.kind in ("decision", "constraint", "outcome") and statement.strength == CLEAR:
        timeline.close("question", reading.topic, SETTLES)
    finishes = endings.FINISHES().search(words) and not endings.DENIES().search(words)
    if finishes and statement.kind in ("outcome", ""):
        timeline.close("priority", reading.topic, SETTLES)
    if kind and statement.strength < CLEAR:
        return replace(statement, kind=kind, strength=CLEAR)
    return statement


def standing(passages: Iterable[Passage]) -> list[Statement]:
    """The statements of the passages, given oldest first, that no later one repeats or ends."""
    timeline = _Timeline()
    for sentences in read(passages):
        _follow(timeline, sentences)
    return list(timeline.standing.values())


def _rule(constraint: str) -> str:
    return next(filter(binds, endings.REASON().split(constraint)), constraint)


def _figures(text: str) -> set[str]:
    return {one for one in specifics(text) if not one.isalpha()}


def is_kept(constraint: str, bullets: Sequence[str]) -> bool:
    """Whether some bullet still says a constraint: its figures, its subject and its negation."""
    rule = _rule(constraint)
    subject = topic(rule)
    return any(
        len(subject & topic(bullet)) >= KEEPS_A_CONSTRAINT * len(subject)
        and _figures(rule) <= specifics(bullet)
        and _forbids(bullet) == _forbids(rule)
        for bullet in bullets
    ) or any(plain(constraint).rstrip(".。") in plain(bullet) for bullet in bullets)


def is_altered(constraint: str, bullet: str) -> bool:
    """Whether a bullet has all of a constraint's words, but another figure or not its negation."""
    rule = _rule(constraint)
    words = [{term for term in topic(text) if term.isalpha()} for text in (rule, bullet)]
    has_other_figure = _figures(rule) - _figures(bullet) and _figures(bullet) - _figures(rule)
    return words[0] == words[1] and bool(has_other_figure or _forbids(rule) > _forbids(bullet))


def _forbids(text: str) -> bool:
    return bool(endings.FORBIDS().search(plain(text)))
