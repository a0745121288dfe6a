"""What lasts in working notes: decisions, constraints, priorities, outcomes, risks, questions.

A statement is made of the note's own sentences. Whether a later note undoes it is decided in
`timeline`.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from itertools import groupby
from typing import NamedTuple

from memgit.judge.lexicon import context, grammar, log_lines
from memgit.judge.lexicon.statements import CUES
from memgit.judge.statements.voice import NARRATED, PLAIN, SETTLED, is_narrated, voice
from memgit.text.patterns import lazy
from memgit.text.sentences import sentences
from memgit.text.specifics import specifics
from memgit.text.words import fold, terms, tokens

CLEAR, LIKELY, POSSIBLE = 3, 2, 1
# Where a sentence does several things equally clearly, the earliest of these names it.
KINDS = ("question", "decision", "constraint", "priority", "risk", "outcome")

_LONGEST_JOINED = 800
_FULL_QUESTION = 3
_LABELLED = lazy(r"([^:.,]{1,32}):(?=\s|[^\x00-\x7f]|$)")
_EMPHASIS = lazy(r"\*+|(?<![a-z0-9])_+|_+(?![a-z0-9])")
_QUOTED_CODE = lazy(r"`[^`]{1,400}`|~~[^~]{1,400}~~")
_OPENING_SYMBOLS = lazy(r"^[\W_]+")
_CHECKBOX = lazy(r"\[([ xX])\]\s+")
_ASKS = lazy(r"(?:\?|[吗呢か]。)[\"')\]]*$")


class Passage(NamedTuple):
    """A paragraph, list item or table row, with the heading or lead-in that it stands under."""

    text: str
    heading: str = ""
    path: str = ""
    line: int = 0
    kind: str = ""  # Set for a bullet of an earlier summary, which is taken whole and as filed.
    scope: str = ""  # The headings and parent bullets that give its subject.
    parents: str = ""  # Those of them that are passages themselves, and so are not repeated.


@dataclass(frozen=True, slots=True)
class Statement:
    """One or two sentences of a passage. `kind` is empty where they only narrate."""

    text: str
    passage: Passage
    kind: str = ""
    strength: int = 0
    binding: bool = False  # It clearly holds a constraint, whatever else it does.
    evidence: int = 0  # How many cues and signs of voice agree; orders statements of one strength.
    marked: bool = False  # A heading, a label or an earlier summary gives its kind.

    @property
    def is_recorded_decision(self) -> bool:
        """Whether its author filed it as a decision, so that no guess may drop it."""
        return self.marked and self.kind == "decision"

    @property
    def scoped(self) -> str:
        """Its text, behind whatever gives its subject, unless it names that itself."""
        scope = self.passage.scope
        is_needed = self.strength == CLEAR and not set(terms(scope)) <= set(terms(self.text))
        return f"{scope}: {self.text}" if scope and is_needed else self.text


def plain(text: str) -> str:
    """The text as cues expect it: folded, on one line, without emphasis, code or struck words."""
    bare = _EMPHASIS().sub("", _QUOTED_CODE().sub("code", fold(text)))
    return _OPENING_SYMBOLS().sub("", " ".join(bare.split()))


@lru_cache(maxsize=4096)
def label_kind(label: str) -> str:
    """The kind that a heading or label announces, `aside` for brainstorming, else nothing."""
    label = plain(label).rstrip(": ")
    for kind, names in context.LABELS.items():
        rest, found = names().subn(" ", label)
        # "Security requirements" announces rules; "Rate limits in the gateway" names a subject.
        if found and len(terms(context.LABEL_FILLER().sub(" ", rest))) <= 1 + (kind == "aside"):
            return kind
    return ""


def names_a_subject(label: str) -> bool:
    """True for "Staging" and "Staging decisions", but not for "Key decisions" or "Notes"."""
    words = plain(label)
    if kind := label_kind(label):
        words = context.LABEL_FILLER().sub(" ", context.LABELS[kind]().sub(" ", words))
    return not _of_any_note().issuperset(terms(words))


@cache
def _of_any_note() -> frozenset[str]:
    return frozenset(terms(" ".join(log_lines.OF_A_RUN)))


def binds(text: str) -> bool:
    """Whether a text has the clear wording of a constraint."""
    return bool(CUES["constraint"][0].found_in(context.IDIOM().sub("~", plain(text))))


def cued(words: str) -> tuple[dict[str, int], int]:
    """The strength of each kind that the wording suggests, and the number of cues."""
    words = context.IDIOM().sub("~", words)
    strengths: dict[str, int] = {}
    evidence = 0
    for kind, tiers in CUES.items():
        for strength, tier in zip((CLEAR, LIKELY, POSSIBLE), tiers, strict=False):
            if found := tier.found_in(words):
                strengths.setdefault(kind, strength)
                evidence += found * strength
    return strengths, evidence


def _judged(sentence: str, words: str, passage: Passage, announced: str, tone: int) -> Statement:
    labelled = _LABELLED().match(words)
    announced = (label_kind(labelled[1]) if labelled else "") or announced
    if not words or log_lines.BLANK().fullmatch(
        words[labelled.end() :].lstrip() if labelled else words
    ):
        return Statement(sentence, passage)
    strengths, cues = cued(words)
    asks = bool(_ASKS().search(words))
    hedged = bool(context.HEDGE.found_in(words))
    if asks:
        clear = strengths.get("question") == CLEAR or announced == "question"
        musing = hedged or announced == "aside"
        strengths = {"question": CLEAR if clear else POSSIBLE if musing else LIKELY}
    elif hedged or announced == "aside":
        # A rule or a choice can still be stated in the middle of a brainstorm.
        firm = _firm_kinds(words)
        opens_hedged = bool(context.HEDGE().search(" ".join(words.split()[:2])))
        if not opens_hedged and announced != "aside":
            firm.add("constraint")  # "Whatever might hold a name must be encrypted."
        strengths = {
            kind: strength
            if kind in firm
            else strength - 1 - (opens_hedged or announced == "aside")
            for kind, strength in strengths.items()
        }
    else:
        _weigh_voice(words, tone, strengths)
    if announced == "outcome" and strengths.get("decision") == CLEAR:
        announced = "decision"
    if announced in KINDS and not asks:
        kind, strengths[announced] = announced, CLEAR
    else:
        kind = max(KINDS, key=lambda kind: strengths.get(kind, 0))
    if strengths.get(kind, 0) <= 0:
        return Statement(sentence, passage)
    binding = strengths.get("constraint") == CLEAR and (kind != "question" or ";" in words)
    is_ours = bool(grammar.OURS().search(words))
    # Deciding is told in the past, so "we dropped it" loses nothing by its tense.
    reports = kind == "decision" and is_ours and cues >= LIKELY
    evidence = cues + 2 * is_ours + (max(tone, 1) if reports else tone)
    if asks:
        # Voice says nothing of a question, but a fragment ("An app?") is only an idea.
        evidence = _FULL_QUESTION * (len(tokens(words)) > 4)
    was_cued = kind in ("decision", "constraint") and cues >= LIKELY
    if strengths[kind] == POSSIBLE and tone < 0 and not was_cued:
        return Statement(sentence, passage)
    return Statement(sentence, passage, kind, strengths[kind], binding, evidence, kind == announced)


def _weigh_voice(words: str, tone: int, strengths: dict[str, int]) -> None:
    """Weak cues count for less in a story or an opinion. A settled voice needs no cue."""
    if tone < 0:
        is_ours = bool(grammar.OURS().search(words)) and tone >= 2 * NARRATED
        is_current = tone > NARRATED or not (
            is_narrated(words) or grammar.OWN_STORY().search(words)
        )
        for kind, strength in strengths.items():
            spared = {"decision": is_ours, "constraint": is_current, "question": False}
            if strength < CLEAR and not (strength == LIKELY and spared.get(kind, True)):
                strengths[kind] -= 1
    elif strengths.get("constraint") == LIKELY:
        strengths.pop("outcome", None)  # "Legal confirmed that..." reports a rule.
    if tone <= NARRATED and "risk" in strengths:
        strengths["risk"] -= 1
    is_claimed = any(
        strength == CLEAR or (strength == LIKELY and (kind in KINDS[:3] or tone < SETTLED))
        for kind, strength in strengths.items()
    )
    if tone >= PLAIN and not is_claimed:
        strengths["decision"] = LIKELY if tone >= SETTLED else POSSIBLE
    elif tone >= 0 and context.SWEEPING().search(words):
        strengths.setdefault("constraint", POSSIBLE)


def _firm_kinds(words: str) -> set[str]:
    """The kinds whose clear cue stands outside the reach of any hedge."""
    parts = grammar.TURN().split(words)
    return {
        kind
        for part in parts
        for kind, strength in cued(context.HEDGE().split(part)[0])[0].items()
        if strength == CLEAR
    }


def _joined(first: Statement, second: Statement) -> Statement:
    lead = max(second, first, key=lambda statement: statement.strength)
    lead = first if _is_stub(first) else lead
    gap = " " if first.text[-1] not in "。！？" else ""
    text = first.text + gap + second.text
    return replace(lead, text=text, binding=first.binding or second.binding)


def _needs_previous(statement: Statement, previous: Statement) -> bool:
    words = plain(statement.text)
    if _is_stub(statement) and not grammar.CONFIRMS().match(words):
        return False
    if context.QUALIFIES().search(words):
        return bool(previous.kind or statement.kind)
    if statement.strength < LIKELY:
        return False
    size = len(terms(words))
    is_bare = size <= 2 and not specifics(f"a {statement.text[1:]}")
    return is_bare or (size <= 9 and bool(context.LEANS_BACK().search(words)))


def _read(passage: Passage, before: list[str]) -> list[Statement]:
    text, announced = " ".join(passage.text.split()), label_kind(passage.heading)
    if passage.kind:
        binding = passage.kind == "constraint" or (passage.kind != "question" and binds(text))
        return [Statement(text, passage, passage.kind, CLEAR, binding, marked=True)]
    if box := _CHECKBOX().match(text):
        text = text[box.end() :]
        if announced in ("", "priority", "question"):
            announced = (announced or "priority") if box[1] == " " else "done"
    found: list[Statement] = []
    written = sentences(text)
    for position, sentence in enumerate(written):
        # A heading speaks for the opening sentence; the rest is its explanation.
        words = plain(sentence)
        rules_on = announced in ("constraint", "decision") and not context.PAST().search(words)
        inherits = position == 0 or announced == "aside" or rules_on
        closes = position == len(written) - 1
        tone = voice(sentence, words, before, opens=position == 0, closes=closes)
        before[:] = [*before[-3:], words]
        statement = _judged(sentence, words, passage, announced if inherits else "", tone)
        if announced == "done" and not statement.binding and statement.kind != "decision":
            statement = replace(statement, kind="outcome", strength=POSSIBLE, marked=False)
        if found and _is_asked(found[-1]) and context.PUTS_OFF().search(words):
            found[-1] = replace(found[-1], evidence=2 * found[-1].evidence)
        has_room = found and len(found[-1].text) < _LONGEST_JOINED
        if has_room and announced == "decision" and _is_one_decision(found[-1], statement):
            whole = _joined(found.pop(), statement)
            statement = replace(whole, kind="decision", strength=CLEAR, marked=True)
        elif has_room and (_needs_previous(statement, found[-1]) or _is_stub(found[-1])):
            statement = _joined(found.pop(), statement)
        found.append(statement)
    # A rhetorical question is followed by its answer. One that ends its passage is left open.
    if found and (found[-1].kind, found[-1].strength) == ("question", LIKELY):
        found[-1] = replace(found[-1], strength=CLEAR if text.endswith(("?", "？")) else LIKELY)
    return found


def _is_one_decision(first: Statement, second: Statement) -> bool:
    """Under a Decisions heading, a story or a question belongs to the choice beside it."""
    is_told = any(context.PAST().search(plain(one.text)) for one in (first, second))
    return not (first.binding or second.binding) and (is_told or _is_asked(first))


def _is_asked(statement: Statement) -> bool:
    return statement.kind == "question" and statement.text.endswith(("?", "？"))


def _is_stub(statement: Statement) -> bool:
    """Whether it only announces what follows, as "Decision made." does."""
    size = len(terms(statement.text))
    return statement.strength == CLEAR and size <= 2 and bool(label_kind(statement.text))


def read(passages: Iterable[Passage]) -> Iterator[list[Statement]]:
    """Every sentence of each passage, judged. One that cannot stand alone joins its neighbour."""
    for _, of_one_note in groupby(passages, key=lambda passage: passage.path):
        before: list[str] = []
        yield from (_read(passage, before) for passage in of_one_note)


@lru_cache(maxsize=4096)
def leads_in(lead: str) -> bool:
    """Whether the items under a heading or lead-in mean something else without it."""
    words = plain(lead).rstrip(": ")
    if context.EXCLUDES().search(words):
        return True
    return not label_kind(lead) and CLEAR in cued(f"{words} these")[0].values()
