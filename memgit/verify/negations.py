"""A text that affirms what its source denies, or denies what it affirms.

Each word is aligned with the clause of the source that it most likely came from. The text is turned
round if the two clauses differ by just one negative, that negative bears on the word, and the other
clause has no word of its own that could stand for it.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise, takewhile
from typing import NamedTuple

from memgit.judge.lexicon.claims import RIVAL_OF, STATE_OF
from memgit.text.words import stem
from memgit.verify.clauses import AUXILIARIES, Clause, Word, clauses_in, sources_of

# What makes two places alike, beside 1 for each word that their clauses share.
_IN_SENTENCE, _ADJACENT, _QUOTED, _NOT_ITS_OPPOSITE = 0.25, 0.5, 1, 2.5
_AS_LIKELY = 0.5
# The more clauses, the more resemble the source by chance. Past a few, one word in common is
# no likeness. Past many, and outside the quotes, only an echo is.
_FEW_CLAUSES, _MANY_CLAUSES = 3, 12
_ECHO = 0.6
# How many words away a subject may stand, and a word such as "failed" may bear.
_REACH, _NEAR = 20, 4
_MOST_OWN_WORDS = 2
_STATE_OF_STEM = {stem(word): state for word, state in STATE_OF.items()}


class _Use(NamedTuple):
    word: Word
    clause: Clause
    before: list[Word]
    after: list[Word]

    def likeness(self, source: "_Use") -> float:
        ours, theirs = self.clause, source.clause
        shared = (ours.keys | ours.implied) & (theirs.keys | theirs.implied)
        spelling = _NOT_ITS_OPPOSITE if self.word.has_opposite else _IN_SENTENCE
        return (
            len(shared)
            + _IN_SENTENCE * len((ours.sentence.keys & theirs.sentence.keys) - shared)
            + _ADJACENT * sum(one.key == other.key for one, other in self.neighbours(source))
            + _QUOTED * theirs.is_quoted
            + spelling * (self.word.spelt == source.word.spelt)
        )

    def neighbours(self, other: "_Use") -> Iterator[tuple[Word, Word]]:
        """The words just before the two uses, and those just after."""
        yield from zip(self.before[-1:], other.before[-1:], strict=False)
        yield from zip(self.after[:1], other.after[:1], strict=False)

    def negatives(self, other: "_Use") -> list[Word]:
        """What this side has more: negated words, and near ones such as `unsent` or `failed`."""
        ours, theirs = ([w for w in use.clause.words if w.opens_scope] for use in (self, other))
        negated = {word.key for word in other.clause.words if word.is_negated}
        near = (w for w in (*self.before[-_NEAR:], *self.after[:_NEAR]) if w.is_setback)
        return [
            *(word for word in ours if len(ours) > len(theirs) and word.key not in negated),
            *(
                w
                for w in near
                if not w.article and stem(w.spelt) not in other.clause.sentence.stems
            ),
            *([self.word] if self.word.is_negative and not other.word.is_negative else []),
        ]

    def differs(self, other: "_Use") -> bool:
        """Two negatives on one side, or one on each, may say the same."""
        return len(self.negatives(other) + other.negatives(self)) == 1


def turned_negation(text: str, quotes: str, context: Sequence[str]) -> str | None:
    """Where the text says the opposite of its source, in a sentence."""
    uses = list(_uses(clauses_in(text)))
    clauses = sum(not use.before for use in uses)
    written, sources = _by_key(uses), _by_key(_uses(sources_of(quotes, context)))
    for ours in uses:
        if not (origins := _origins(ours, sources[ours.word.key])):
            continue
        theirs = origins[0]
        if not _retells(ours, theirs, clauses):
            continue
        # The text may use the word twice, and keep the source's sense in the other place.
        if all(map(ours.differs, origins)) and all(
            map(theirs.differs, _origins(theirs, written[ours.word.key]))
        ):
            fault = _turn(ours, theirs)
        else:
            fault = _rival(ours, theirs) if all(_rival(ours, each) for each in origins) else None
        if fault:
            source = theirs.clause.excerpt(theirs.word)
            return f'"{ours.clause.excerpt(ours.word)}" {fault}: its source says "{source}"'
    return None


def _uses(clauses: Iterable[Clause]) -> Iterator[_Use]:
    for clause in clauses:
        words = clause.words
        for at, word in enumerate(words):
            yield _Use(word, clause, words[max(0, at - _REACH) : at], words[at + 1 : at + _REACH])


def _by_key(uses: Iterable[_Use]) -> defaultdict[str, list[_Use]]:
    found = defaultdict(list)
    for use in uses:
        found[use.word.key].append(use)
    return found


def _origins(use: _Use, others: list[_Use]) -> list[_Use]:
    """The likeliest other use of its word, and then its close rivals."""
    ranked = sorted(((use.likeness(other), other) for other in others), key=lambda pair: -pair[0])
    return [other for likeness, other in ranked if likeness >= ranked[0][0] - _AS_LIKELY]


def _retells(ours: _Use, theirs: _Use, clauses: int) -> bool:
    """Whether the two clauses assert something about one thing."""
    own, source = ours.clause, theirs.clause
    if not own.is_of_one_mood(source):
        return False
    figures, their_figures = ({*filter(str.isdigit, each.keys)} for each in (own, source))
    if figures and their_figures and figures.isdisjoint(source.sentence.keys):
        return False
    subject, their_subject = ({w.key for w in u.before if not w.is_setback} for u in (ours, theirs))
    is_named_alike = subject & source.sentence.keys or their_subject & own.keys
    if subject - figures and their_subject - their_figures and not is_named_alike:
        return False
    if source.is_contrast and (named := subject | own.implied) and not named & source.sentence.keys:
        return False  # "…, not the clay" denies the clay only of its own subject
    if _has_another_role(ours, theirs):
        return False
    words = source.keys - their_figures
    shared, fewest = len(own.keys & words), min(len(own.keys), len(words))
    if clauses > _MANY_CLAUSES or not source.is_quoted:
        return shared >= max(2, _ECHO * len(own.keys - figures | words)) and "now" not in own.said
    if clauses > _FEW_CLAUSES:
        return shared > 1
    if not their_subject and not ours.after:
        return True  # a log gives the subject first, and then "not urgent"
    return shared > 1 or fewest == 1


def _has_another_role(ours: _Use, theirs: _Use) -> bool:
    """Whether the two clauses only have a word in common, which does another job in each."""
    own, source = ours.clause, theirs.clause
    if source.is_contrast:
        # "…, not kiln repair" denies the repair, and no "kiln".
        heads = {w.key for w in theirs.after[:1] if w.lead == theirs.word.spelt}
        return bool(heads - own.sentence.keys)
    # "Not listed among the kilns" is said of something else than "the kilns listed".
    is_object = {w.key for w in theirs.before} & {w.key for w in ours.after}
    return bool(is_object) and not ours.before


def _turn(ours: _Use, theirs: _Use) -> str | None:
    is_added = bool(ours.negatives(theirs))
    denied, plain = (ours, theirs) if is_added else (theirs, ours)
    [negative] = denied.negatives(plain)
    if _may_agree(denied.clause, plain.clause) or (is_added and _only_mentions(theirs, ours)):
        return None
    if negative.opens_scope or negative == denied.word:
        is_turned = _is_in_scope(negative, denied, plain) and not _may_deny(plain, denied)
        return f"turns round the negation at `{ours.word.spelt}`" if is_turned else None
    if theirs.clause.is_quoted and _is_lone_setback(negative, denied, plain):
        return f"{'adds' if is_added else 'leaves out'} the negative `{negative.spelt}`"
    return None


def _may_agree(denied: Clause, plain: Clause) -> bool:
    if plain.said[0] == "or" or plain.ends_in_negation:
        return True  # the negation's other half is in another clause
    return bool({"again", "re"} & {*denied.said} - {*plain.said})  # it was done before


def _only_mentions(source: _Use, denial: _Use) -> bool:
    """Whether the source names what the text denies, and does not affirm it."""
    clause = source.clause
    if denial.clause.is_contrast:  # "…, not the clay" is turned only if the source blames it
        asserted = denial.clause.sentence.keys - denial.clause.sentence.negated
        return not clause.sentence.negated & asserted
    if clause.has_verb:
        return False
    # A label such as "Late orders (since May)" may head a report that there are none.
    is_label = clause.opens_sentence and source.word.spelt == clause.said[0]
    return is_label or bool(clause.denied_next - denial.clause.sentence.keys)


def _is_in_scope(head: Word, denied: _Use, plain: _Use) -> bool:
    """A negation falls on the next word, on the verb of that subject, or past a light word."""
    word = denied.word
    if plain.word.negator and head.opens_scope:
        return False
    is_subject = head == denied.clause.words[0] and head.negator in ("no", "none", "neither")
    verbs = {w.key for w in denied.clause.words[1:] if w.lead in AUXILIARIES or w.is_past}
    if is_subject and verbs and verbs.isdisjoint(plain.clause.keys):
        return False  # "no mugs were sold" leaves open that mugs were made
    if head == word or head not in denied.before:
        return head == word
    if word.is_negated:
        return True
    if is_subject:
        return word.key in verbs and head.key in plain.clause.sentence.keys
    is_object = head == denied.before[-1] and word.lead == head.spelt
    has_own_verb = head.negator != "no" and plain.clause.has_verb
    return is_object and head.is_light and not head.article and not has_own_verb


def _may_deny(plain: _Use, denied: _Use) -> bool:
    """A word that only this side has may carry the negation: "lacks a key", "key is absent"."""
    word, negative = plain.word, denied.word
    if word.lead in AUXILIARIES or (negative.is_verb and word.is_finite):
        return False
    is_alike = negative.is_verb and word.spelt == negative.spelt
    if is_alike and plain.after and plain.after[0].spelt.isdigit():
        return False  # a count says that it happens
    if negative.is_verb and (word.spelt.endswith("ing") or (negative.is_past and word.is_bare)):
        return not is_alike  # "audit" asserts nothing against "not audited"

    def is_harmless(other: Word) -> bool:
        return other.key in denied.clause.sentence.keys or other.is_light

    pairs = pairwise([word, *plain.after])
    phrase = [b for _, b in takewhile(lambda p: p[1].lead in (p[0].spelt, *AUXILIARIES), pairs)]
    harmless = list(takewhile(is_harmless, phrase))
    if any(later.is_past or later.lead in AUXILIARIES for later in harmless):
        return False  # that is the verb
    is_echo = is_alike and word.lead != "of" and (harmless or not plain.after)
    is_governed = not (is_echo or all(map(is_harmless, plain.before[-1:])))
    return is_governed or (harmless != phrase and word.article not in ("a", "an"))


def _is_lone_setback(word: Word, marked: _Use, plain: _Use) -> bool:
    """Whether the other clause is a near copy, with a plain word in this one's place or none."""
    ours, theirs = marked.clause, plain.clause
    is_noun = word.is_bare and word.spelt not in STATE_OF  # "a drop"
    if is_noun or word not in marked.before[-1:] + marked.after[:1]:
        return False
    if word.is_negative and word.key != "±on":
        return False  # "unchanged" for "matches": its root may be the other word's opposite
    if {"out", "off"} & theirs.sentence.keys - ours.sentence.keys:
        return False  # "left out" is negative too
    if any(later.lead == "to" and later.spelt[0].isdigit() for later in marked.after):
        return False  # what "dropped to 4" has only fallen
    rest = ours.keys - {word.key}
    own = [w for w in theirs.words if w.spelt.isalpha() and w.key not in ours.sentence.keys]
    if not own:
        return plain.word.is_past and rest <= theirs.sentence.keys
    beside = plain.before[-1:] if word in marked.before else plain.after[:1]
    is_close = len(own) <= _MOST_OWN_WORDS and 2 * len(rest & theirs.keys) > len(rest)
    return is_close and any(other in own for other in beside)


def _rival(ours: _Use, theirs: _Use) -> str | None:
    """Beside this word, "closed" for "open" or "daily" for "weekly", as the judge knows them."""
    if ours.negatives(theirs) or theirs.negatives(ours) or not theirs.clause.is_quoted:
        return None
    for word, old in ours.neighbours(theirs):
        if word.key in theirs.clause.sentence.keys or old.key in ours.clause.sentence.keys:
            continue
        one, other = RIVAL_OF.get(word.spelt), RIVAL_OF.get(old.spelt)
        states = {_STATE_OF_STEM.get(stem(each.spelt)) for each in (word, old)}
        if states == {"open", "done"} or (one and other and one[0] == other[0] and one != other):
            return f"has `{word.spelt}` for `{old.spelt}`"
    return None
