"""Two claims of one wording but for a few places. What differs, and where, says how they relate."""

from typing import NamedTuple

from rapidfuzz.distance import LCSseq

from memgit.judge.claim import VALUE_KINDS, Claim, Token, is_content
from memgit.judge.lexicon import claims
from memgit.judge.thresholds import LONG_ENTRY
from memgit.judge.verdict import Verdict

_LONGEST = 40
_LONGEST_VALUE = 8
_LIMITERS = ("for", "in", "on", "at", "per", "with")
CONDITIONS = ("if", "when", "unless", "while", "during", "after", "before", "except")


class Difference(NamedTuple):
    at: int  # in the old claim's tokens
    old: tuple[Token, ...]
    new: tuple[Token, ...]

    def only(self, *kinds: str) -> bool:
        return all(token.kind in kinds for token in self.old + self.new)

    def __str__(self) -> str:
        old, new = (" ".join(t.word or t.key for t in side) for side in (self.old, self.new))
        return f"{old or 'nothing'} → {new or 'nothing'}"


def differences(old: Claim, new: Claim) -> list[Difference]:
    blocks = LCSseq.opcodes([t.key for t in old.tokens], [t.key for t in new.tokens])
    found, old_at, new_at = [], 0, 0
    for block in blocks.as_matching_blocks():
        if (block.a, block.b) != (old_at, new_at):
            gap = old.tokens[old_at : block.a], new.tokens[new_at : block.b]
            found.append(Difference(old_at, *gap))
        old_at, new_at = block.a + block.size, block.b + block.size
    return found


def _is_past(token: Token) -> bool:
    return token.word.endswith("ed") or token.word in ("sent", "wrote", "ran", "built", "was")


def _before(claim: Claim, change: Difference) -> tuple[Token, ...]:
    """All that is written ahead of the change."""
    places = [at for at, token in enumerate(claim.written) if is_content(token)]
    return claim.written[: places[change.at]]


def _stands_in_condition(claim: Claim, change: Difference) -> bool:
    """Whether the change is in a part that says when the claim holds."""
    return any(token.word in CONDITIONS for token in _before(claim, change)[-5:])


def _follows_value(claim: Claim, change: Difference) -> bool:
    """Whether a value came first, as in "is 30 s for uploads", so that this part limits it."""
    between = claim.tokens[len(claim.subject) : change.at]
    limited = any(token.word in _LIMITERS for token in _before(claim, change)[-3:])
    return limited and any(token.kind != "word" for token in between)


def _names_a_thing(claim: Claim, change: Difference) -> bool:
    """Whether the change is in a number that identifies: an id, or the 2 of "runner 2"."""
    numbered = any(token.word in claims.NUMBERED for token in _before(claim, change)[-1:])
    return (change.only("id") and claim.link != "label") or (numbered and change.only("number"))


def _value_changed(old: Claim, changes: list[Difference]) -> Verdict:
    why = "; ".join(map(str, changes))
    kinds = {token.kind for change in changes for token in change.old}
    dated_deed = kinds == {"date"} and any(map(_is_past, _before(old, changes[0])))
    if (_is_past(old.tokens[0]) and old.link != "label") or (dated_deed and old.link == "many"):
        return Verdict("distinct", False, f"two events ({why})")
    if any(_names_a_thing(old, change) for change in changes):
        return Verdict("distinct", False, f"different things by number ({why})")
    if any(_stands_in_condition(old, change) for change in changes):
        return Verdict("distinct", False, f"they hold in different cases ({why})")
    # "Supports Python 3.10" can stay true beside another number.
    last = changes[-1]
    one_of_many = old.link == "many" and last.only("number") and last.old[-1] is old.tokens[-1]
    doubtful = dated_deed or one_of_many or "id" in kinds or not old.link
    return Verdict("update", not doubtful, f"one subject, a new value ({why})")


def _object_changed(old: Claim, new: Claim, change: Difference) -> Verdict | None:
    if max(len(change.old), len(change.new)) > _LONGEST_VALUE:
        return None
    figures = (*change.old, *change.new[: len(change.old)])
    if len(old.words) >= LONG_ENTRY and all(token.kind == "number" for token in figures):
        return None  # new figures with a remark, and no other object
    one_choice = not old.link and any(t.word in ("from", "to") for t in _before(old, change)[-1:])
    if (old.link in ("", "many") and not one_choice) or old.negated or new.negated:
        return Verdict("distinct", False, f"both can hold ({change})")
    if _follows_value(old, change) or _stands_in_condition(old, change):
        return Verdict("distinct", False, f"they hold in different cases ({change})")
    shapes = [[token.kind for token in side] for side in (change.old, change.new)]
    at_verb = change.at == len(old.subject) and old.link != "label"
    if at_verb and all(s[0] == "word" and s[-1] != "word" for s in shapes):
        return Verdict("distinct", False, f"two things said of one subject ({change})")
    limiter = old.written[-2].word
    if all(s[0] == "number" and s[-1] == "word" for s in shapes) and limiter == "for":
        return Verdict("distinct", False, f"they hold in different cases ({change})")
    whole_value = len(old.tokens) - len(old.subject) <= len(change.old) + 1
    named = all(shape[0] != "word" for shape in shapes)
    definite = old.written[0].word == "the" or any(t.word in ("s", "的") for t in old.written)
    if old.link in ("label", "copula") and not (named or definite):
        wordy = max(len(change.old), len(change.new)) > 2 and change.old[0].key.isascii()
        described = old.link == "copula" and old.tokens[0].kind == "name" and len(old.subject) == 1
        if whole_value and (wordy or (described and len(old.tokens) <= 3)):
            return Verdict("distinct", False, f"two things said of one subject ({change})")
    # "The X is A" has room for one name. A label or a verb may have room for more.
    sure = old.link == "copula" and definite and whole_value and change.only("name", "number")
    return Verdict("update", sure, f"one subject, a new value ({change})")


def _subjects_differ(old: Claim, new: Claim, values_differ: bool) -> Verdict | None:
    only_old = set(old.subject).difference(token.key for token in new.tokens)
    only_new = set(new.subject).difference(token.key for token in old.tokens)
    if (only_old and only_new) or (values_differ and (only_old or only_new)):
        return Verdict("distinct", bool(only_old and only_new), "different subjects")
    return None


def choose_rivals(old: Claim, new: Claim) -> bool:
    """Whether they are one sentence but for a choice that shuts the other out: npm or pnpm."""
    changes = differences(old, new)
    if len(changes) != 1 or old.negated or not len(changes[0].old) == len(changes[0].new) == 1:
        return False
    change = changes[0]
    ours, theirs = (claims.RIVAL_OF.get(side[0].word) for side in (change.old, change.new))
    if not ours or not theirs or ours == theirs or ours[0] != theirs[0]:
        return False
    # "Test on Postgres" and "Test on MySQL" may both hold, so it takes a word of choosing.
    is_chosen = change.at > 0 and old.tokens[change.at - 1].word in claims.CHOOSING
    return is_chosen and not _stands_in_condition(old, change)


def compare(old: Claim, new: Claim) -> Verdict | None:
    """The verdict on two look-alikes, or None if their wording differs too much to tell."""
    if max(len(old.tokens), len(new.tokens)) > _LONGEST:
        return None
    changes = differences(old, new)
    shared = len(old.tokens) - sum(len(change.old) for change in changes)
    if not changes or not shared or (shared == 1 and old.tokens[0].kind == "id" and not new.link):
        return None
    swaps = [change for change in changes if change.old and change.new]
    longest = max(len(old.tokens), len(new.tokens))
    alike = 3 * shared >= 2 * longest or (len(changes) <= 2 and longest - shared <= 6)
    if old.subject != new.subject and old.link and new.link:
        return _subjects_differ(old, new, bool(swaps)) if alike and old.link == new.link else None
    if len(changes) == 1 and not swaps and changes[0].only("negation"):
        return Verdict("update", bool(old.link), "one denies what the other says")
    if old.link and changes[0].at >= len(old.subject) and len(changes) > 1:
        # Two names that share a word, "Church of Wales" and "Free Church", are one difference.
        at = changes[0].at
        tail = Difference(at, old.tokens[at:], new.tokens[at:])
        if tail.old and tail.new and (tail.only("name") or len(tail.old + tail.new) <= 4):
            changes = swaps = [tail]
    if len(swaps) < len(changes):
        return None
    if all(change.only(*VALUE_KINDS, "state") for change in swaps):
        loses_value = any(len(change.new) < len(change.old) for change in swaps)
        return None if loses_value else _value_changed(old, swaps)
    if len(swaps) == 1:
        return _object_changed(old, new, swaps[0])
    if alike and (not old.link or _follows_value(old, swaps[-1])):
        return Verdict("distinct", False, f"they hold in different cases ({swaps[-1]})")
    if alike and swaps[0].at <= len(old.subject) and swaps[0].only("word") and old.link != "label":
        return Verdict("distinct", False, f"two things said of one subject ({swaps[0]})")
    return None
