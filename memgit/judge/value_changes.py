"""Whether two claims about one matter disagree: a figure changed, or the work moved on."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice

from memgit.judge.claim import VALUE_KINDS, Claim, Token
from memgit.text.words import stem


def fresh_values(old: Claim, new: Claim) -> frozenset[str]:
    """The values that only `new` has, but for rounded ones and the 2 of "Focus 2:"."""
    opening = [token.kind for token in new.written[1:3]]
    slot = {new.written[1].key} if opening == ["number", "mark"] and new.link == "label" else set()
    rounded = {exact.partition(".")[0] for exact in old.values - new.values}
    fresh = new.values - old.values
    return fresh if len(old.words) < 5 else fresh - slot - rounded


def _nearby(tokens: Sequence[Token]) -> Iterator[str]:
    for token in tokens:
        if token.kind in VALUE_KINDS or (token.kind == "mark" and token.key != ":"):
            return
        if token.kind in ("word", "name", "state") and len(token.key.encode()) > 1:
            yield token.key


def counts(claim: Claim) -> dict[str, set[str]]:
    """The numbers given for each thing counted: "3 open issues", "day 4"."""
    found = defaultdict(set)
    for at, token in enumerate(claim.written):
        if token.kind == "number" and ":" not in token.key:
            after, before = claim.written[at + 1 : at + 4], claim.written[max(0, at - 2) : at]
            for word in [*islice(_nearby(after), 2), *islice(_nearby(before[::-1]), 1)]:
                found[word].add(token.key)
    return found


def recounted(old: Claim, new: Claim, fresh: frozenset[str]) -> bool:
    """Whether they give different numbers for one thing."""
    ours, theirs = counts(old), counts(new)
    return any(
        ours[thing] - theirs[thing] and theirs[thing] & fresh
        for thing in ours.keys() & theirs.keys()
    )


def _states(claim: Claim) -> Counter[str]:
    return Counter(token.key for token in claim.tokens if token.kind == "state")


def state_changed(old: Claim, new: Claim) -> bool:
    return bool(_states(new) - _states(old) and _states(old) - _states(new))


def finished(old: Claim, new: Claim, *, is_named: bool) -> bool:
    """Whether `new` reports as done what `old` asks for, or leaves open."""
    if "DONE" in old.states or (new.negated != old.negated and not is_named):
        return False
    deeds = {token.word for token in new.tokens[:6] if token.word.endswith("ed")}
    deeds -= {token.word for token in old.tokens}
    if old.tokens[0].key in map(stem, deeds):
        return True
    reported = new.tokens if is_named else new.tokens[:2]
    return any(token.key == "DONE" for token in reported)
