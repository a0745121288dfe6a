"""How much a sentence sounds like a standing arrangement, whatever cues it has or lacks.

Many decisions are written with no word of deciding: "Amounts are stored in cents." What sets them
apart is grammar. Notes tell their story in the past, in the first person and with opinions. An
arrangement is short, impersonal, in the present or the future, and follows the story behind it.
"""

from collections.abc import Sequence
from functools import lru_cache

from memgit.judge.lexicon import grammar
from memgit.judge.lexicon.context import PAST, WEIGHS
from memgit.judge.lexicon.statements import CUES
from memgit.text.patterns import lazy

# From these scores on, a sentence with no cue is a likely or a possible decision.
SETTLED, PLAIN = 5, 3
NARRATED = -3

_CJK = lazy("[ぁ-ん一-鿿]")
_NAME_OR_FIGURE = lazy(r"[ 一-鿿ぁ-ん](?!I\b)[A-Z]\w|\d|`|[二三四五六七八九十百]")


@lru_cache(maxsize=64)
def is_narrated(words: str) -> bool:
    """Whether the opening clause is in the past."""
    if _CJK().search(words):
        return bool(grammar.CJK_PAST().search(words))
    clauses = grammar.CLAUSE_END().split(grammar.ATTRIBUTE().sub("", words), maxsplit=2)
    for clause in clauses[: 1 + (len(clauses[0].split()) < 5)]:
        past, present = PAST().search(clause), grammar.AUXILIARY().search(clause)
        if past or present:
            return bool(past and not (present and present.start() < past.start()))
    return False


@lru_cache(maxsize=8)
def _weighs(words: str) -> bool:
    return bool(WEIGHS.found_in(words))


def _clause_score(words: str) -> int:
    # Signs against a sentence add up; one in its favour counts once.
    score = sum(
        points * min(sign.found_in(words), 1 + (points < 0)) for points, sign in grammar.SIGNS
    )
    if is_narrated(words):
        return min(score, 0) + NARRATED
    size = len(words) // 2 if _CJK().search(words) else len(words.split())
    score += 3 if grammar.ARRANGES.found_in(words) else -2 * bool(grammar.DESCRIBES.found_in(words))
    return score + (4 <= size <= 14) - (size > 22) - 2 * (size < 3)


def voice(sentence: str, words: str, before: Sequence[str], *, opens: bool, closes: bool) -> int:
    """The score of a sentence, given as written and as plain words.

    `before` holds the last few sentences of its note. `opens` and `closes` are said of its passage.
    """
    score = _clause_score(words)
    # An arrangement may share its sentence with the story before it or a remark after it.
    for part in {grammar.CONCLUSION().split(words)[-1], grammar.REMARK().split(words)[0]} - {words}:
        concludes = words.endswith(f", so {part}") and not grammar.DESCRIBES().search(part)
        arranges = (
            concludes or grammar.ARRANGES().search(part) or CUES["constraint"][1]().search(part)
        )
        if arranges and not is_narrated(part):
            score = max(score, _clause_score(part) + words.endswith(part))
    if score <= NARRATED:
        return score
    ends_a_story = bool(before) and (opens or closes) + is_narrated(before[-1])
    follows_debate = sum(map(_weighs, (*before, *before[-1:])))
    return score + ends_a_story + min(2, follows_debate) + bool(_NAME_OR_FIGURE().search(sentence))
