"""How much a sentence sounds like a standing arrangement, whatever cues it has or lacks.

Many decisions are written with no word of deciding: "Amounts are stored in cents." What sets them
apart is grammar. Notes tell their story in the past, in the first person and with opinions. An
arrangement is short, impersonal, in the present or the future, and follows the story behind it.
"""

from collections.abc import Sequence
from functools import lru_cache

from memgit.judge.statements.context import PAST, WEIGHS
from memgit.judge.statements.cues import CUES
from memgit.judge.statements.wording import wording
from memgit.text.patterns import lazy

# From these scores on, a sentence with no cue is a likely or a possible decision.
SETTLED, PLAIN = 5, 3
NARRATED = -3

_CONCLUSION = lazy(
    r",? so (?!far|much|many|that )|[:;] |所以"
    r"|\b(?:said|told \w+|pointed out|confirmed|mentioned|warned|explained) (?:that )?"
    r"|\b(?:was|is) that "
)
_REMARK = lazy(r", (?:and (?:i|it|that|we)|which) | — ")
_CLAUSE_END = lazy(r", | — | (?:that|which|who|because|since|when|after|if|and) ")
_AUXILIARY = wording(r"is are will won't gets? stays? \w+'ll \w+'re must can")
_ATTRIBUTE = lazy(
    r"\b(?:an?|the|with|of|on|in|by|as|to|for|per|use|uses) (?:\w+ly )?[\w-]+ed(?= \w)"
)
_CJK_PAST = lazy("[了过]|(?:た|たが|たところ)[。、]")
_CJK = lazy("[ぁ-ん一-鿿]")
_NAME_OR_FIGURE = lazy(r"[ 一-鿿ぁ-ん](?!I\b)[A-Z]\w|\d|`|[二三四五六七八九十百]")

# A present passive, a future, an equation, or a verb that says how things are run.
_ARRANGES = wording(
    r"""(?:is|are|gets?|be)_(?:now_|not_|only_|all_)?(?:\w{2,}[^e\W]ed|kept|sent|built|run|held)
    (?:is|are|gets?|be)_(?:now_|not_)?(?:done|made|written|paid|split|set|shown|sold|taken|given)
    will \w+'ll won't (?:is|are)_going_to (?:go(?:es)?|runs?|ships?)_(?:every|first|once|\w+ly)
    happens?
    (?:go(?:es)?|comes?|lives?|runs?|ships?|sits?|moves?)_(?:through|via|in|into|on|to|out|from|as)
    uses? stays? remains? gets?_(?:an?|one|its|their|the) becomes? starts opens closes owns handles
    defaults?_to ^(?:not|no)_\w+ing ^we_(?!\w+ed_|are_|have_|all_|can|should_)\w+
    = => ->""",
    r"""→ 就[用走放按定选由叫做] 一律 统一 [由按凭] 定在 放在 改[为成用到]
    (?<!てい)(?<!でい)(?<!あ)[うくぐすつぶむる]。$ (?<!てい)(?<!あり)ます。$""",
)
_SIGNS = (
    (2, wording(r"^(?:(?:ok|okay|right|and),?_)?so (?<=,_)then\W*$", "^最[后终] ^結局 ^那就")),
    (
        1,
        wording(
            r"""every each per only all now once always default daily nightly weekly monthly
            instead not_\w+(?=[.]|$) (?<=,_)no""",
            "ごとに 毎 每",
        ),
    ),
    # Someone's own story, or talk of someone or something mentioned before.
    (-3, wording(r"i i'\w+ my me he she him her his", "我(?!们) [他她] 私")),
    (
        -2,
        wording(
            r"""^(?:it|they|that|this|these|those|there|one|some\w*|people|both|several|most|none)
            ^(?:nobody|everyone|everybody|other|another|also|but|then|what|where|how|why|its|you|two|three)
            ^the_(?:first|second|third|other|old|rest|\w+_one)""",
            "^有[人的一] ^大家 ^[这那](?!就)",
        ),
    ),
    # Opinion, hearsay and how things happen to be today.
    (
        -2,
        wording(
            r"""very really quite rather(?!_than) pretty fairly a_(?:bit|little|lot) too honestly
            apparently probably presumably mostly nearly almost somewhat slightly sometimes still
            already even currently at_the_moment right_now so_far again seems? looks? feels? sounds?
            thinks? says? likes? wants? would could should_have fun\w* nice lovely good bad fine
            great best worst better worse \w+ingly hard easy happy sad""",
            "[很挺太] 有点 据说 好像 可能 其实 居然 倒是 不过 そうだ らしい ようだ とのこと",
        ),
    ),
)
_DESCRIBES = wording(r"is are isn't aren't has have \w+'s", "[是有] だ。 ている ていて")


@lru_cache(maxsize=64)
def is_narrated(words: str) -> bool:
    """Whether the opening clause is in the past."""
    if _CJK().search(words):
        return bool(_CJK_PAST().search(words))
    clauses = _CLAUSE_END().split(_ATTRIBUTE().sub("", words), maxsplit=2)
    for clause in clauses[: 1 + (len(clauses[0].split()) < 5)]:
        past, present = PAST().search(clause), _AUXILIARY().search(clause)
        if past or present:
            return bool(past and not (present and present.start() < past.start()))
    return False


@lru_cache(maxsize=8)
def _weighs(words: str) -> bool:
    return bool(WEIGHS.found_in(words))


def _clause_score(words: str) -> int:
    # Signs against a sentence add up; one in its favour counts once.
    score = sum(points * min(sign.found_in(words), 1 + (points < 0)) for points, sign in _SIGNS)
    if is_narrated(words):
        return min(score, 0) + NARRATED
    size = len(words) // 2 if _CJK().search(words) else len(words.split())
    score += 3 if _ARRANGES.found_in(words) else -2 * bool(_DESCRIBES.found_in(words))
    return score + (4 <= size <= 14) - (size > 22) - 2 * (size < 3)


def voice(sentence: str, words: str, before: Sequence[str], *, opens: bool, closes: bool) -> int:
    """The score of a sentence, given as written and as plain words.

    `before` holds the last few sentences of its note. `opens` and `closes` are said of its passage.
    """
    score = _clause_score(words)
    # An arrangement may share its sentence with the story before it or a remark after it.
    for part in {_CONCLUSION().split(words)[-1], _REMARK().split(words)[0]} - {words}:
        concludes = words.endswith(f", so {part}") and not _DESCRIBES().search(part)
        arranges = concludes or _ARRANGES().search(part) or CUES["constraint"][1]().search(part)
        if arranges and not is_narrated(part):
            score = max(score, _clause_score(part) + words.endswith(part))
    if score <= NARRATED:
        return score
    ends_a_story = bool(before) and (opens or closes) + is_narrated(before[-1])
    follows_debate = sum(map(_weighs, (*before, *before[-1:])))
    return score + ends_a_story + min(2, follows_debate) + bool(_NAME_OR_FIGURE().search(sentence))
