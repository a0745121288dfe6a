"""Whether a new text repeats an entry, moves it on, or is about something else.

The first step that applies decides. A key that holds one value, with another value, is an update.
Opposite scopes, other numbers in the subject or records of different days are distinct. In one
wording, a changed value, state or negation is an update, and a changed subject or condition is
distinct. Otherwise shared words say whether both concern one matter.

It knows no synonyms, nor that a person has one home town and several hobbies.
"""

from typing import NamedTuple

from memgit.judge import lookalike, thresholds
from memgit.judge.claim import Claim, bare, is_content, read_claim
from memgit.judge.lexicon import claims
from memgit.judge.settings import changed_setting
from memgit.judge.subjects import apart, clash, second_look
from memgit.judge.value_changes import counts, finished, fresh_values, recounted, state_changed
from memgit.judge.verdict import Verdict
from memgit.text.sentences import clauses
from memgit.text.words import share


class Thresholds(NamedTuple):
    """The tuned numbers. benchmarks/accuracy/judgment.py cross-validates them."""

    related: float = 0.3  # of the shorter text's words are shared: one matter
    repeated: float = 0.6  # of the new text's words are old: nothing is added


TUNED = Thresholds()


def _covers(old_text: str, old: Claim, new: Claim) -> bool:
    """Whether the new text speaks to everything in the old one."""
    # A status line is rewritten under its label, so its words come and go with its values.
    is_slot = any(token.kind == "number" for token in old.tokens[1:2])  # "P1", "Focus 2"
    status_line = (
        old.link == "label" and len(old.subject) > 1 and len(old.values) > 2 and not is_slot
    )
    if share(old.words, new.words) < (
        thresholds.KEPT_WORDS_OF_A_STATUS if status_line else thresholds.KEPT_WORDS
    ):
        return False
    if len(new.values) < thresholds.KEPT_LENGTH * len(old.values) or len(
        new.tokens
    ) < thresholds.KEPT_LENGTH * len(old.tokens):
        return False
    lost, gained = old.words - new.words, new.words - old.words
    if len(old.words) < thresholds.LONG_ENTRY and old.scopes != new.scopes:
        return False
    if not status_line:
        if len(old.words) < thresholds.LONG_ENTRY and (lost or (gained and old.link != "label")):
            return False
        renamed = lost & old.of_kind("name") and gained & new.of_kind("name")
        if renamed and len(old.words) < thresholds.NAMES_TELL_UP_TO:
            return False
        if len(new.values) < len(old.values) or clash(old.of_kind("id"), new.of_kind("id")):
            return False
    return _speaks_to_each_clause(old_text, new)


def _speaks_to_each_clause(old_text: str, new: Claim) -> bool:
    parts = (read_claim(clause).words for clause in clauses(bare(old_text)))
    return all(
        share(words, new.words) >= thresholds.KEPT_OF_EACH_CLAUSE for words in parts if words
    )


def _lead(old: Claim, new: Claim) -> int:
    """How many words both open with."""
    pairs = enumerate(zip(old.tokens, new.tokens, strict=False))
    return next((at for at, (ours, theirs) in pairs if ours.key != theirs.key), len(old.tokens))


def _is_rewrite(old: Claim, new: Claim) -> bool:
    """Whether the new text is the old entry edited: its opening, and most of its words."""
    lead = _lead(old, new)
    # An opening that parts at a date or an id may be that of another event.
    if lead < thresholds.REWRITE_OPENING or any(
        token.kind in ("date", "id") for token in old.tokens[:8][lead : lead + 1]
    ):
        return False
    return (
        len(old.words) >= thresholds.FEWEST_TO_REWRITE
        and share(old.words, new.words) >= thresholds.REWRITE_WORDS
    )


def _keeps_the_rest(old_text: str, old: Claim, new: Claim) -> bool:
    """Whether an edited entry changes figures and states, adds to them, and does no more."""
    lost, gained = old.words - new.words, new.words - old.words
    if len(old.words) < thresholds.LONG_ENTRY and (
        lost or (gained and not old.values <= new.values)
    ):
        return False
    if lost & old.of_kind("name") and gained & new.of_kind("name"):
        return False
    return (
        old.scopes == new.scopes
        and share(old.words, new.words) >= thresholds.KEPT_WORDS_OF_AN_EDIT
        and len(new.values) >= len(old.values)
        and not clash(old.of_kind("id"), new.of_kind("id"))
        and _speaks_to_each_clause(old_text, new)
    )


def _in_passing(old: Claim, new: Claim) -> bool:
    """Whether the new text opens on something else and only touches on the old one."""
    known = old.words | old.values | old.states
    opening = [token.key in known for token in new.tokens[:6]]
    retells = len(old.words) > 3 and share(old.words, new.words) >= thresholds.RETELLS
    return sum(opening) < 2 and share(new.words, old.words) < thresholds.TOUCHES_ON and not retells


def _adds_a_name(old: Claim, new: Claim) -> bool:
    """Whether one plain sentence brings a name that the other lacks, and so a fact of its own."""
    plain = all(
        c.link in ("copula", "verb", "many") and len(c.tokens) < thresholds.PLAIN_SENTENCE
        for c in (old, new)
    )
    names = {token.key for token in new.tokens[1:] if token.kind == "name"}
    unknown = new.words - old.words
    return plain and bool(unknown & (names | set(new.subject))) and bool(old.words - new.words)


def _by_overlap(old_text: str, old: Claim, new: Claim, limits: Thresholds) -> Verdict:
    ours, theirs = old.words | old.values, new.words | new.values
    shared = ours & theirs
    repeated = max(share(theirs, ours), share(new.words, old.words))
    one_subject = bool(old.subject) and set(old.subject) == set(new.subject)
    own_ids = [token.key for token in old.tokens[:4] if token.kind == "id"][:1]
    cited = bool(old.of_kind("id").intersection([*old.subject, *own_ids], new.values))
    named = cited or (one_subject and len(old.subject) > 1)
    # Two shared words prove less than ten, however short the texts.
    weight = len(shared) + len(old.values & new.values) / 2
    overlap = weight / (min(len(ours), len(theirs)) + 2)
    if (
        not named
        and overlap < limits.related
        and not (one_subject and repeated > thresholds.REPEATS_ITS_SUBJECT)
    ):
        return Verdict("distinct", overlap < limits.related / 2, "little in common")
    if not named and clash(old.of_kind("id"), new.of_kind("id")):
        return Verdict("distinct", False, "they cite different ids")

    if not named and not one_subject and _in_passing(old, new):
        return Verdict("distinct", False, "it only touches on the old entry")

    fresh, stale = fresh_values(old, new), old.values - new.values
    moved = state_changed(old, new)
    done = not old.is_record and finished(old, new, is_named=named)
    if theirs <= ours and not (moved or done) and old.negated == new.negated:
        sure = new.states <= old.states and old.scopes == new.scopes and len(theirs) > 2
        return Verdict("same", sure and _is_excerpt(old, new), "the old entry says all of it")
    if old.is_record:
        if old.day == new.day or (repeated >= limits.related and len(fresh) <= len(new.values) / 2):
            return Verdict("same", False, "it retells a dated record")
        return Verdict("distinct", False, "a dated record is not updated")
    if old.scopes != new.scopes and fresh and len(ours) < thresholds.SCOPE_TELLS_UP_TO:
        return Verdict("distinct", False, "only one of them is limited to a part of the system")
    rewritten = min(len(fresh), len(stale)) >= 2 and overlap >= limits.repeated
    contested = rewritten or recounted(old, new, fresh)
    corrected = old.words <= new.words and counts(old) and len(theirs) < 2 * len(ours)
    rewrite = _is_rewrite(old, new)
    if moved or contested or (fresh and (one_subject or corrected or rewrite)):
        replaces = bool(stale or moved) or len(old.words) >= thresholds.LONG_ENTRY
        sure = one_subject and replaces and _covers(old_text, old, new)
        sure = sure or (rewrite and _keeps_the_rest(old_text, old, new))
        what = f"new values ({', '.join(sorted(fresh)[:4])})" if fresh else "a new status"
        return Verdict("update", sure, f"one matter, with {what}")
    if done:
        return Verdict("update", False, "it reports the matter done")
    if old.negated != new.negated and (one_subject or old.words == new.words):
        return Verdict("update", False, "one denies what the other says")
    if (
        one_subject
        and len(ours) < thresholds.LONG_ENTRY
        and ours - theirs
        and theirs - ours
        and old.link == "label"
    ):
        return Verdict("update", False, "one label, another value")
    if one_subject and repeated < limits.repeated and not cited:
        if share(old.words, new.words) >= limits.repeated:
            return Verdict("update", False, "it says the old entry and more")
        return Verdict("distinct", False, "two things said of one subject")
    if _adds_a_name(old, new):
        return Verdict("distinct", False, "it names something that the old entry does not")
    retold = max(repeated, share(old.words, new.words))
    if not cited and retold < limits.repeated - thresholds.RETELLING_MARGIN:
        return Verdict("distinct", False, "each says much that the other does not")
    return Verdict("same", False, f"one matter ({len(shared)} words shared), and no value changed")


def _is_excerpt(old: Claim, new: Claim) -> bool:
    """Whether the new words stand in the old in this order, and lose no condition by it."""
    ours, theirs = _wording(old), _wording(new)
    remaining = iter(ours)
    conditions = {token.word for token in old.written}.intersection(lookalike.CONDITIONS)
    kept = conditions <= {token.word for token in new.written}
    return kept and all(word in remaining for word in theirs)


def _wording(claim: Claim) -> list[str]:
    return [t.key for t in claim.written if is_content(t) or t.word in claims.TELLING_SMALL_WORDS]


def _years_differ(old: Claim, new: Claim) -> bool:
    """Dates compare by month and day, since logs often leave the year out."""
    ours = {token.key: token.word for token in old.tokens if token.kind == "date" and token.word}
    dates = (token for token in new.tokens if token.kind == "date" and token.word)
    return any(ours.get(token.key, token.word) != token.word for token in dates)


def relate(old: str, new: str, *, limits: Thresholds = TUNED) -> Verdict:
    """How `new` stands to the entry `old`: the `same` fact, an `update` of it, or `distinct`.

    A sure update may replace the whole of `old`. One that is not sure may touch only a part.
    """
    if setting := changed_setting(old, new):
        return setting
    before, after = read_claim(old), read_claim(new)
    if not before.tokens or not after.tokens:
        kind = "same" if bare(old) == bare(new) else "distinct"
        return Verdict(kind, True, "no words to compare")
    if _wording(before) == _wording(after):
        if _years_differ(before, after):
            return Verdict("distinct" if before.day else "update", False, "another year")
        return Verdict("same", True, "the same words")
    if why := apart(before, after):
        return Verdict("distinct", True, why)
    verdict = None if before.is_record else lookalike.compare(before, after)
    verdict = verdict or _by_overlap(old, before, after, limits)
    if verdict.kind != "update" and not before.is_record and lookalike.choose_rivals(before, after):
        return Verdict("update", False, "one choice shuts the other out")
    return second_look(before, after, verdict) if verdict.kind == "update" else verdict
