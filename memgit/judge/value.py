"""Whether a line of a log deserves a place in lasting memory, and as what."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from memgit.judge.classifying import is_rule
from memgit.judge.lexicon import merit
from memgit.judge.lexicon.claims import SORTING_LABELS
from memgit.judge.thresholds import (
    FEWEST_WORDS,
    FEWEST_WORDS_OF_AN_ORDER,
    FULL_STATEMENT,
    WORDS_OF_A_LABEL,
)
from memgit.judge.verdict import Verdict
from memgit.text.labels import labelled_lesson, split_label
from memgit.text.patterns import Lazy, lazy
from memgit.text.words import terms

_NOT_PROSE = lazy(r"https?://\S+|(?<![\w./-])[\w.<>{}-]{0,80}/[\w./<>{}-]{1,200}\.[a-z]{1,5}\b")
_ONE_FIGURE = lazy(r"\d+(?:[-:/T]\d+)+Z?")
_OPENING = 140
_LONGEST_LABEL = 4  # words; more make a headline
_TELLING = 2.0
KEEP_FROM = 1.5
SURE_FROM = 3.5


class Sign(NamedTuple):
    """One piece of evidence for or against keeping a line."""

    weight: float
    name: str
    kind: str = ""


_WORK_SECTION = "its section is about such work"
_ROUTINE_SECTION = Sign(-0.75, "a routine section")


def _label_signs(label: str, is_about_a_piece: bool) -> Iterator[Sign]:
    name = label.partition("(")[0].strip()
    if not name:
        return
    words = name.rstrip("0123456789# ").split()
    if is_about_a_piece and merit.SUBJECT_LABEL().fullmatch(name):
        yield Sign(_TELLING, f'the "{name}" of a piece', "finding")
    elif kind := _first_kind(merit.LABELS, name, whole=True):
        yield Sign(_TELLING, f'labelled "{name}"', kind)
    elif 0 < len(words) <= WORDS_OF_A_LABEL and (
        kind := _first_kind(merit.LABELS, words[-1], whole=True)
    ):
        # The last word says what a label is: a "token thesis" is a thesis.
        yield Sign(1.75, f'labelled "{name}"', kind)
    elif len(words) > _LONGEST_LABEL:
        return
    elif merit.BOOKKEEPING_LABEL().search(name) and not merit.LABELS["finding"]().search(name):
        yield Sign(-1.5, f'"{name}" is bookkeeping')
    elif len(name.split()) <= WORDS_OF_A_LABEL and (kind := _first_kind(merit.LABELS, name)):
        yield Sign(1.0, f'labelled "{name}"', kind)
    elif name not in SORTING_LABELS:
        yield Sign(-0.5, "a field of a report")


def _first_kind(table: Mapping[str, Lazy], text: str, whole: bool = False) -> str:
    found = (k for k, cue in table.items() if (cue().fullmatch if whole else cue().search)(text))
    return next(found, "")


def _word_signs(body: str) -> Iterator[Sign]:
    # A long line holds some cue by chance, so only its opening counts.
    opening = body[:_OPENING]
    trouble, reason = merit.TROUBLE().search(opening), merit.REASON().search(body)
    kind = _first_kind(merit.STATEMENTS, opening)
    if trouble and reason:
        yield Sign(1.5, f'trouble ("{trouble[0]}") and its reason or remedy', "lesson")
    elif kind:
        yield Sign(1.5, f"worded like a {kind}" if kind != "built" else "something made", kind)
    elif weak := trouble or reason:
        is_slight = merit.SLIGHT().fullmatch(weak[0])
        yield Sign(0.25 if is_slight else 0.75, f'says "{weak[0]}"', "lesson")
    routine = merit.ROUTINE().search(opening)
    if routine and not merit.PIECE_WRITTEN().search(opening):
        yield Sign(-1.0, f'"{routine[0].strip("*` ")}" is routine')
    elif carried := merit.CARRIED_OVER().search(opening):
        yield Sign(-0.5, f'"{carried[0]}" marks old news')


def _heading_signs(heading: str) -> Iterator[Sign]:
    if merit.FLUSH_HEADING().search(heading) or merit.UPKEEP_HEADING().search(heading):
        yield Sign(-3.0, "a note on upkeep")
    elif kind := _first_kind(merit.LIST_HEADINGS, heading):
        yield Sign(1.25, "its section lists such things", kind)
    elif merit.ROUTINE_HEADING().search(heading):
        yield _ROUTINE_SECTION
    elif kind := _first_kind(merit.WORK_HEADINGS, heading):
        yield Sign(0.5, _WORK_SECTION, kind)


def _substance(body: str) -> Sign:
    words = terms(_ONE_FIGURE().sub("1", _NOT_PROSE().sub(" ", body)))
    # Pairs of Han signs overlap, so two of them make about one word.
    prose = sum(1 if word < "\u0e00" else 0.5 for word in words if word.isalpha())
    figures = sum(not word.isalpha() for word in words)
    if FEWEST_WORDS_OF_AN_ORDER <= prose < FEWEST_WORDS and is_rule(body):
        return Sign(0.0, "a short order")
    if prose < FEWEST_WORDS:
        return Sign(-1.5, "hardly any words")
    if prose < 2 * figures:
        return Sign(-0.5, "mostly figures")
    if prose < 4 * figures:
        return Sign(0.5, "a statement with figures")
    return Sign(0.75 if prose < FULL_STATEMENT else 1.0, "a full statement")


def evidence(text: str, heading: str = "", days_seen: int = 0) -> list[Sign]:
    """Every sign for or against keeping a line. Their weights add up to its score."""
    label, body = split_label(text[:2000])
    if merit.PIECE_WRITTEN().match(text[:_OPENING]):
        label, body = "", text[:2000]
    if label and merit.EMPTY_FIELD().match(body):
        return [Sign(-1.5, "an empty field")]
    section = [*_heading_signs(heading[:200])]
    if kind := _first_kind(merit.EVENTS, text[:_OPENING]):
        signs = [Sign(1.5, "a tracked problem was opened or closed", kind)]
        signs += [sign for sign in section if sign is not _ROUTINE_SECTION]
    else:
        is_about_a_piece = bool(merit.PIECE_HEADING().search(heading))
        signs = [*_label_signs(label, is_about_a_piece), *_word_signs(body), *section]
    if not any(sign.kind for sign in signs if sign not in section):
        # Most lines of a section about some work are its details.
        signs = [sign for sign in signs if sign.name != _WORK_SECTION]
    signs.append(_substance(body))
    if days_seen > 0:
        # A title recurs as a label, and is news each time.
        cost = min(3.0, days_seen / 2) / (2 if signs[0].weight > 1.5 else 1)
        signs.append(Sign(-cost, f"seen on {days_seen} recent days"))
    return signs


def worth(
    text: str, heading: str = "", days_seen: int = 0, *, keep_from: float = KEEP_FROM
) -> Verdict:
    """What a log bullet is: `lesson`, `built`, `finding`, `milestone`, `priority` or `noise`.

    `days_seen` is how many of the last 14 logs had a bullet of this `shape`.
    """
    if labelled_lesson(text) and not merit.FLUSH_HEADING().match(heading):
        return Verdict("lesson", True, "labelled as a lesson")
    signs = evidence(text, heading, days_seen)
    score = sum(sign.weight for sign in signs)
    against = [sign.name for sign in signs if sign.weight < 0]
    if score < keep_from:
        return Verdict("noise", score <= 0, ", ".join(against) or "no sign of lasting value")
    kind = next((sign.kind for sign in signs if sign.kind), "finding")
    sure = score >= SURE_FROM and not against and signs[0].weight == _TELLING
    return Verdict(kind, sure, ", ".join(sign.name for sign in signs if sign.weight > 0))
