"""How a candidate stands to the recorded entries that look like it."""

from __future__ import annotations

from typing import Literal, NamedTuple

from memgit.judge import purpose_under, relate
from memgit.judge.lexicon.claims import THE_ONE
from memgit.judge.lexicon.log_lines import OF_A_RUN
from memgit.passes.flush import revision
from memgit.passes.flush.assertion import is_neutral, scopes_in
from memgit.passes.flush.candidates import Candidate
from memgit.passes.flush.facts import corrects_assumption
from memgit.passes.flush.recorded import Slot
from memgit.passes.flush.values import keeps_its_shape
from memgit.store.links import stem_of
from memgit.text.labels import is_lead_in, is_lessons_label, split_label
from memgit.text.words import terms, width

_TERSE = 160


class Match(NamedTuple):
    """For an update, `text` is the entry afterwards and `outdated` is what it loses."""

    kind: Literal["same", "update"]
    slot: Slot
    sure: bool
    why: str
    text: str = ""
    outdated: str = ""
    safe: bool = True
    """Whether the update leaves the entry's other facts alone."""


def best_match(candidate: Candidate, slots: list[Slot]) -> Match | None:
    """A sure match before an unsure one. An update that fits two entries is not sure."""
    matches = []
    for slot in slots:
        if match := _match(candidate, slot):
            if match.kind == "same" and match.sure:
                return match
            matches.append(match)
    sure = [match for match in matches if match.sure]
    if len(sure) > 1:
        fitting = [match for match in sure if _in_context(candidate, match.slot)]
        if len(fitting) == 1:
            return fitting[0]
        return sure[0]._replace(sure=False, safe=False, why="it fits more than one entry")
    best = next(iter(sure or matches), None)
    if not best or best.kind == "same":
        return best
    if not _is_plain_update(candidate, best):
        return best._replace(sure=False, safe=False, why="it may not state a new value")
    return best._replace(sure=False, safe=False) if _is_doubtful(candidate, best) else best


def _is_plain_update(candidate: Candidate, match: Match) -> bool:
    """A labelled line or a `Key: value`, with nothing in it or above it that could qualify it."""
    is_keyed = bool(split_label(candidate.text)[0])
    if not candidate.is_asserted or not (candidate.labelled or is_keyed):
        return False
    slot = match.slot
    if candidate.is_qualified or not _names_its_scope(candidate, slot):
        return False
    entry = " ".join([*slot.headings, *slot.parents, stem_of(slot.path), slot.text])
    frames = (frame for frame in candidate.frames if not is_lessons_label(frame[0]))
    if not all(is_neutral(name, entry, recurs=recurs) for name, recurs in frames):
        return False
    return keeps_its_shape(slot.text, match.text) and (
        not is_keyed
        or not revision.is_one_fact(candidate.text)
        or keeps_its_shape(match.outdated, candidate.text)
    )


def _names_its_scope(candidate: Candidate, slot: Slot) -> bool:
    """Whether the log says what a recorded value stands under, such as `Staging` or a person."""
    above = [*slot.headings, *slot.parents, stem_of(slot.path)] if slot.entry else []
    names = set(terms(" ".join(slot.parents))) - set(terms(" ".join(OF_A_RUN | THE_ONE)))
    said = " ".join([candidate.text, *(name for name, _ in candidate.frames)])
    return names | set(terms(" ".join(scopes_in(" ".join(above))))) <= set(terms(said))


def _is_doubtful(candidate: Candidate, match: Match) -> bool:
    if is_narration(candidate):
        return True
    if candidate.labelled:
        return not match.sure and not revision.are_comparable(match.outdated, candidate.text)
    # A subsection names one project or system, and the log may be speaking of another.
    is_elsewhere = len(match.slot.headings) > 2 and not _in_context(candidate, match.slot)
    return is_elsewhere or not revision.are_comparable(match.outdated, candidate.text)


def is_narration(candidate: Candidate) -> bool:
    """Long lines of two runs open alike and go on to tell of different things."""
    return not candidate.labelled and width(candidate.text) > _TERSE


def _match(candidate: Candidate, slot: Slot) -> Match | None:
    old, new = slot.text, candidate.text
    verdict = relate(old, new)
    if verdict.kind == "same" and verdict.sure:
        return Match("same", slot, True, verdict.why)
    if not slot.open or candidate.nested or is_lead_in(new):
        return None if verdict.kind == "distinct" else Match("same", slot, False, verdict.why)
    if revision.needs_context(new) and not _in_context(candidate, slot):
        return None
    if slot.is_setting:
        is_new_value = verdict.kind == "update" and split_label(old)[0] == split_label(new)[0]
        sure, text = verdict.sure and candidate.labelled, revision.in_place_of(old, new, None)
        return Match("update", slot, sure, verdict.why, text, old) if is_new_value else None
    # A fact that has changed once can change again, so it says since when it holds.
    day = candidate.day if slot.entry or revision.as_of(old) else None
    whole = Match("update", slot, verdict.sure, verdict.why, outdated=old)
    is_correction = corrects_assumption(new)
    if verdict.kind == "update" and verdict.sure and not is_correction:
        return whole._replace(text=revision.in_place_of(old, new, day))
    keep_rest = candidate.kind != "noise" and not is_correction
    part = revision.revise(old, new, day, keep_rest=keep_rest)
    if part and part.rest and not candidate.labelled and not is_correction:
        return Match("update", slot, False, verdict.why, part.text, part.outdated, safe=False)
    if part and (part.sure or verdict.kind == "update"):
        why = "it changes a part of the entry"
        return Match("update", slot, part.sure, why, part.text, part.outdated)
    if revision.changes_remedy(old, new):
        text = revision.in_place_of(old, new, day)
        return whole._replace(text=text, sure=False, why="another remedy for the same trouble")
    if verdict.kind == "update":
        text = revision.in_place_of(old, new, day)
        return whole._replace(text=text, safe=revision.is_one_fact(old))
    return Match("same", slot, False, verdict.why) if verdict.kind == "same" else None


def _in_context(candidate: Candidate, slot: Slot) -> bool:
    """Whether the headings above the two say that they are about one thing."""
    if revision.share_context((*slot.headings, stem_of(slot.path)), candidate.heading):
        return True
    if slot.entry is None:
        return not slot.headings[0] or slot.headings[0] == candidate.heading
    is_general = len(slot.headings) <= 1 or purpose_under(slot.headings) != "unknown"
    return is_general and candidate.labelled
