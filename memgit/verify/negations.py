"""A text that affirms what its source denies, or denies what it affirms."""

import re
from collections.abc import Iterator, Sequence, Set
from itertools import takewhile
from typing import NamedTuple

from memgit.judge.lexicon.claims import CHANGE_WORDS, COPULAS, NEGATIONS, STATE_OF
from memgit.text.everyday import PLAIN_VERBS
from memgit.text.sentences import sentences
from memgit.text.words import STOPWORDS, stem, tokens
from memgit.verify.dictionary import is_common
from memgit.verify.reading import found_in

_BREAK = re.compile(
    r"[;:|()—·→，；：。（）]|[,.](?!\S)|\s[-–/]\s|\n\s*[-*+]\s|\b(?:but|so|because|since)\b"
)
# A label asserts nothing by itself: its value may be "missing".
_LABEL_END = re.compile(r"[:：](?=\**\s*[^\W\d]+(?: \w+)?\s*(?:$|[;|(（,.—]))", re.MULTILINE)
_NEGATORS = NEGATIONS | {"none", "nothing", "zero", "0"}
_UNSPACED_NEGATORS = "|".join(sorted(word for word in NEGATIONS if not word.isascii()))
_JOINED_NEGATOR = re.compile(rf"n['’]t\b|(?:{_UNSPACED_NEGATORS})有?", re.IGNORECASE)
_NEGATIVE_FORM = re.compile(r"un(?!der|til|less|i[^mn])(\w{3,})|(?:in|dis)(\w{3,}(?:ble|ive|id))")
# An order such as "Don't fight a trend" is drawn from a source, and does not retell it.
_DENIED_OF_A_SUBJECT = re.compile(r"(?!(?:do )?not\b|never\b).* (?:not|never|no longer) ")
_ZERO_AS_A_NAME = re.compile(r"(?<=[A-Za-z]-)0\b|\b0(?==)")
_DENIED_LABEL = re.compile(r"(\w[\w ]{0,40})\**:\** (?:no|none)\b(?! \w)", re.IGNORECASE)
_DENIED_LIST = re.compile(r"\bno (?:[\w-]+(?: [\w-]+)?, ){1,8}(?:[\w-]+ ){0,2}or ", re.IGNORECASE)
_SKIPPED = STOPWORDS | {word for word in CHANGE_WORDS - {"new"} if not word.endswith("ed")}
_SKIPPED |= {"all", "always", "every"}
_CHANGES = set(map(stem, CHANGE_WORDS))
_IS_ON = {
    stem(word): state == "on"
    for word, state in STATE_OF.items()
    if state in ("on", "off", "failing")
}
_AUXILIARIES = COPULAS | {"has", "have", "had"}
_REACH = 2
# In a long text some phrase always resembles a denied one by chance, so only an echo counts.
_MANY_PHRASES = 12
_ECHO = 0.6


class _Phrase(NamedTuple):
    text: str
    said: list[str]
    words: set[str]
    denials: list[list[str]]
    """The words right after each negation."""
    state_of: dict[str, bool]
    """True for a word that says on, False for one that says off or failing."""

    @property
    def states(self) -> set[bool]:
        return set(self.state_of.values())

    @property
    def run(self) -> list[str]:
        """Its words and negations, in order."""
        return [stem(word) for word in self.said if word in _NEGATORS or word not in _SKIPPED]

    def states_unlike(self, other: "_Phrase") -> set[bool]:
        return {on for word, on in self.state_of.items() if other.state_of.get(word) != on}

    @property
    def order(self) -> str:
        """The verb that it opens with, if it tells someone what to do."""
        if len(self.said) < 2 or self.denials:
            return ""
        verb, following = self.said[self.said[0] == "always" and len(self.said) > 2 :][:2]
        is_bare = verb not in _SKIPPED and not verb.endswith(("ed", "s", "ing"))
        is_order = verb in PLAIN_VERBS or (is_bare and following in ("a", "an"))
        return stem(verb) if is_order else ""


def turned_negation(text: str, quotes: str, context: Sequence[str]) -> tuple[str, str] | None:
    """A phrase of the text and the phrase that it retells, if they say opposite things."""
    written, quoted = list(_phrases(text)), list(_phrases(quotes))
    theirs = [*quoted, *found_in(context, _phrases)]
    common = _words_of(written) & _words_of(quoted)
    for ours in written:
        most = max((len(ours.words & phrase.words) for phrase in theirs), default=0)
        closest = [phrase for phrase in theirs if len(ours.words & phrase.words) == most]
        if not most or any(_agree(ours, phrase) for phrase in closest):
            continue
        if len(written) > _MANY_PHRASES:
            closest = [phrase for phrase in closest if _is_echo(ours, phrase)]
        if closest and all(_contradicts(ours, phrase, common) for phrase in closest):
            return ours.text, closest[0].text
        if len(written) > _MANY_PHRASES:
            continue
        for word in sorted(ours.words - _CHANGES):
            uses = [phrase for phrase in quoted if word in phrase.words]
            if uses and all(_turns(word, ours, phrase, common) for phrase in uses):
                return ours.text, uses[0].text
        if plain := _only_adds_not(ours, quotes):
            return ours.text, plain
    return None


def _words_of(phrases: list[_Phrase]) -> set[str]:
    return {word for phrase in phrases for word in phrase.words}


def _only_adds_not(ours: _Phrase, quotes: str) -> str:
    """The quoted sentence that has our words and denies nothing, where we put a "not" in."""
    if len(ours.denials) != 1 or not _DENIED_OF_A_SUBJECT.match(" ".join(ours.said)):
        return ""
    denied, words, holder = set(ours.denials[0]) - {"longer"}, ours.words - {"longer"}, ""
    for sentence in sentences(quotes) if denied and len(words) > 1 else ():
        phrases = list(_phrases(sentence))
        if not denied <= _words_of(phrases):
            continue
        for phrase in (phrase for phrase in phrases if denied & phrase.words):
            off = {word for word, is_on in phrase.state_of.items() if not is_on}
            if phrase.denials or off - words or _only_names(phrase, ours, ours.denials[0][0]):
                return ""
        if len(words - _words_of(phrases)) <= len(words) // 4:
            holder = holder or sentence
    return holder


def _is_echo(ours: _Phrase, theirs: _Phrase) -> bool:
    """Whether the two have nearly the same words, and ours tells of no change since theirs."""
    is_later = not CHANGE_WORDS.isdisjoint({*ours.said} - {*theirs.said} - _NEGATORS)
    shared = len(ours.words & theirs.words)
    return shared >= _ECHO * len(ours.words | theirs.words) and not (is_later and theirs.denials)


def _agree(ours: _Phrase, theirs: _Phrase) -> bool:
    is_alike = bool(ours.denials) == bool(theirs.denials) and ours.states <= theirs.states
    return is_alike and ours.words <= theirs.words


def _contradicts(ours: _Phrase, theirs: _Phrase, common: Set[str]) -> bool:
    """Whether the phrase that ours retells has the opposite state, or differs in a negation."""
    shared = ours.words & theirs.words
    states = ours.states_unlike(theirs), theirs.states_unlike(ours)
    if len(states[0]) == len(states[1]) == 1:
        is_one_subject = 2 * len(shared) >= min(len(ours.words), len(theirs.words)) - 1
        return is_one_subject and states[0] != states[1] and not _mends(ours, theirs)
    return (len(shared) > 1 or ours.words == theirs.words) and any(
        _turns(word, ours, theirs, common) for word in shared
    )


def _turns(word: str, ours: _Phrase, theirs: _Phrase, common: Set[str]) -> bool:
    """Whether one phrase denies this word, and the other says it plainly."""
    negative, positive = (ours, theirs) if ours.denials else (theirs, ours)
    denied = next((denied for denied in negative.denials if denied[:1] == [word]), None)
    if positive.denials or not denied or _is_condition(negative):
        return False
    if _mends(ours, theirs) or _only_names(positive, negative, word):
        return False
    if negative is ours and ours.run[0] in _NEGATORS and positive.said[0].endswith("ing"):
        return False  # "Don't rush it" follows from what rushing it did.
    own_states = {on for each, on in positive.state_of.items() if each not in negative.words}
    if False in own_states or own_states & negative.states:
        return False
    after = positive.run[len(list(takewhile(word.__ne__, positive.run))) :]
    if negative is ours and denied[-1] in set(positive.run) - set(after):
        return False  # the same words in other roles
    return not _may_deny(positive, denied, common | ours.words & theirs.words)


def _is_condition(phrase: _Phrase) -> bool:
    """ "No merge without a review" allows a merge."""
    return len(phrase.denials) > 1 and "without" in phrase.said[1:]


def _only_names(positive: _Phrase, negative: _Phrase, word: str) -> bool:
    """A bare label asserts nothing. Nor does "audit", an order or a noun, against "not audited"."""
    done, named = (
        [each for each in phrase.said if word in (stem(each), _negated_root(each))]
        for phrase in (negative, positive)
    )
    is_participle = any(each.endswith("ed") for each in done)
    is_bare = not any(each.endswith(("ed", "s", "ing")) for each in named)
    is_label = len(positive.said) == 1 and positive.text.isascii()
    return is_bare and (is_participle or (is_label and COPULAS.isdisjoint(negative.said)))


def _may_deny(phrase: _Phrase, denied: list[str], common: Set[str]) -> bool:
    """A word that only this side has may carry the negation: "lacks a key", "key is missing"."""
    stems = [_negated_root(each) or stem(each) for each in phrase.said]
    place = stems.index(denied[0])
    run = takewhile(lambda each: each in COPULAS or each not in STOPWORDS, phrase.said[place:])
    while place and (stems[place - 1][0].isdigit() or stems[place - 1] in denied):
        place -= 1
    # What stands before "is" or "has" is the subject.
    before = [*takewhile(lambda each: each not in _AUXILIARIES, phrase.said[:place][::-1])][::-1]
    before = [each for each in before if not each.endswith("ly") or each == "only"]
    sides = ([each for each in side if each not in _SKIPPED] for side in (before, run))
    outer = (stem(side[-1]) for side in sides if side and side[-1].isalpha())
    own = (each for each in outer if each not in common and not _IS_ON.get(each))
    # A pair of Chinese signs may only straddle two shared words.
    return any(each.isascii() or not set(each) <= set("".join(common)) for each in own)


def _mends(ours: _Phrase, theirs: _Phrase) -> bool:
    """A lack calls for "Add a licence", but "Use tabs" does not follow from "never use tabs"."""
    is_lack = bool(theirs.denials) or False in theirs.states
    negators = _NEGATORS.intersection(theirs.said) - {"without"}
    is_forbidden = negators and any(ours.order in each for each in theirs.denials)
    return bool(ours.order) and is_lack and not is_forbidden


def _phrases(text: str) -> Iterator[_Phrase]:
    for sentence in sentences(text):
        sentence = _DENIED_LIST.sub(lambda listed: listed[0].replace(",", ""), sentence)
        for piece in _BREAK.split(_LABEL_END.sub(" ", _DENIED_LABEL.sub(r"no \1", sentence))):
            said = tokens(_JOINED_NEGATOR.sub(" not ", _ZERO_AS_A_NAME.sub("", piece)))
            phrase = _Phrase(piece.strip(" *_"), said, set(), [], {})
            for position, word in enumerate(said):
                if word in _NEGATORS and not _counts_nothing(said, position):
                    after = [stem(later) for later in said[position + 1 :] if later not in _SKIPPED]
                    phrase.denials.append(after[:_REACH])
                elif root := _negated_root(word):
                    phrase.words.add(root)
                    phrase.denials.append([root])
                elif word not in STOPWORDS:
                    phrase.words.add(stem(word))
                if stem(word) in _IS_ON:
                    is_denied = any(denied[:1] == [stem(word)] for denied in phrase.denials)
                    phrase.state_of[stem(word)] = _IS_ON[stem(word)] != is_denied
            yield phrase


def _counts_nothing(said: list[str], position: int) -> bool:
    """A 0 among other numbers, as in a schedule, denies nothing."""
    return said[position] == "0" and "".join(said[position + 1 : position + 2]).isdigit()


def _negated_root(word: str) -> str:
    """The stem of `reliable`, for `unreliable`."""
    found = _NEGATIVE_FORM.fullmatch(word)
    root = (found[1] or found[2]) if found else ""
    return stem(root) if root and is_common([root]) else ""
