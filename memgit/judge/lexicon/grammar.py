"""The wording that tells a standing arrangement from a story or an opinion."""

from memgit.judge.lexicon.notation import cue
from memgit.text.patterns import lazy

CONCLUSION = lazy(
    r",? so (?!far|much|many|that )|[:;] |所以"
    r"|\b(?:said|told \w+|pointed out|confirmed|mentioned|warned|explained) (?:that )?"
    r"|\b(?:was|is) that "
)
REMARK = lazy(r", (?:and (?:i|it|that|we)|which) | — ")
CLAUSE_END = lazy(r", | — | (?:that|which|who|because|since|when|after|if|and) ")
AUXILIARY = cue(r"is are will won't gets? stays? \w+'ll \w+'re must can")
ATTRIBUTE = lazy(
    r"\b(?:an?|the|with|of|on|in|by|as|to|for|per|use|uses) (?:\w+ly )?[\w-]+ed(?= \w)"
)
CJK_PAST = lazy("[了过]|(?:た|たが|たところ)[。、]")
# A present passive, a future, an equation, or a verb that says how things are run.
ARRANGES = cue(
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
SIGNS = (
    (2, cue(r"^(?:(?:ok|okay|right|and),?_)?so (?<=,_)then\W*$", "^最[后终] ^結局 ^那就")),
    (
        1,
        cue(
            r"""every each per only all now once always default daily nightly weekly monthly
            instead not_\w+(?=[.]|$) (?<=,_)no""",
            "ごとに 毎 每",
        ),
    ),
    # Someone's own story, or talk of someone or something mentioned before.
    (-3, cue(r"i i'\w+ my me he she him her his", "我(?!们) [他她] 私")),
    (
        -2,
        cue(
            r"""^(?:it|they|that|this|these|those|there|one|some\w*|people|both|several|most|none)
            ^(?:nobody|everyone|everybody|other|another|also|but|then|what|where|how|why|its|you|two|three)
            ^the_(?:first|second|third|other|old|rest|\w+_one)""",
            "^有[人的一] ^大家 ^[这那](?!就)",
        ),
    ),
    # Opinion, hearsay and how things happen to be today.
    (
        -2,
        cue(
            r"""very really quite rather(?!_than) pretty fairly a_(?:bit|little|lot) too honestly
            apparently probably presumably mostly nearly almost somewhat slightly sometimes still
            already even currently at_the_moment right_now so_far again seems? looks? feels? sounds?
            thinks? says? likes? wants? would could should_have fun\w* nice lovely good bad fine
            great best worst better worse \w+ingly hard easy happy sad""",
            "[很挺太] 有点 据说 好像 可能 其实 居然 倒是 不过 そうだ らしい ようだ とのこと",
        ),
    ),
)
DESCRIBES = cue(r"is are isn't aren't has have \w+'s", "[是有] だ。 ている ていて")

OURS = lazy(r"\b(?:we|team|i'm|i'll)\b|^\w+ed |我们")
OWN_STORY = lazy(r"\b(?:i|my)\b")
CONFIRMS = lazy(r"(?:agreed|decided)\b")
TURN = lazy(r";|—| but | so |, and |但|所以|が、")
