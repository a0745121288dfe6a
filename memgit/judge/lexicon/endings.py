"""The wording with which a later note ends what an earlier one said."""

from memgit.judge.lexicon.notation import cue
from memgit.text.patterns import lazy

_A_CHOICE = r"[^.;]{0,30}(?:decision|plan|choice|call|what_we)"
REVERSES = cue(
    rf"""revers(?:e|ed|es|ing|al) overrul\w+ overturn\w* supersed\w+ rescind\w* u-turn
    scratch_that take_back undoes
    not_[^.;]{{0,40}}after_all
    chang(?:e|ed|ing)_(?:of_|\w+_)?(?:minds?|plans?|course|heart|tack) backtrack\w*
    second_thoughts? on_reflection walk\w*_(?:\w+_)?back (?:go|going|went|gone)_back_on
    (?:overrid|revert|undo|undid|scrap|abandon|cancel|forget|revisit|reconsider|chang)\w*_{_A_CHOICE}
    (?:decision|plan|call)_[^.;]{{0,30}}(?:is_(?:off|dead|void)|no_longer_(?:stands|holds))""",
    "推翻 撤销 撤回 作废 不用了 改主意 取り消 覆[しすっ] 見直 白紙",
)
FAULTS = cue(
    r"""mistake hated? turned_down outage broke wrong overkill dead bad too_\w+
    expensive unreliable painful flaky nightmare regret
    (?:\w+n't|not|never)_(?:\w+_)?(?:work\w*|cut\w*|cop\w+|scal\w+|keep\w*_up|fit|last|hold\w*)
    won't can't couldn't kept_\w+ing keeps_\w+ing fell_(?:over|through|apart) fail\w* pulled
    (?:giving|gave|given)_up no_longer any_?more scrap\w* ditch\w* abandon\w* back\w*_out""",
    "不够 不行 太[慢贵重大] 撑不住 有问题 不合适 放弃 すぎ 足りな 合わな やめ",
)
# What comes next is denied, or only thought of.
HOLDS_BACK = lazy(
    r"(?:\bnot|n't|\bnever|\bwithout|\bagainst|\bconsider\w*|\babout|\bcould|\bmight|\bmaybe"
    r"|\bwhether to|\bsuggest\w*|\bif we"
    r"|\bno (?:need|reason|plans?) to|不|没有?) ?(?:be |to |going to )?$"
)
ASIDE = lazy(
    r"(?i)[;；，、]| — |,? (?:because|since) |, (?=(?:so|but|and|which|as|mostly|mainly|we|the)\b)"
)
WE = cue("we i team", "我们")
SIGNS = lazy(r"[<>≤≥=+%$€£¥]")
CHANGES = cue(
    r"""instead switch(?:ed|ing)? swap\w* so_it's from_(?:now|\w+day) revert\w* back_to
    after_all replac\w+ chang(?:e|ed|ing) now actually new_plan mov(?:e|es|ed|ing)
    from_here cut_to reduced increased extended shortened rais(?:ed|ing) lower(?:ed|ing)
    bump(?:ed|ing) push(?:ed|ing) revised""",
    "改用 改到 改为 改成 换成 切换 调整 変更 切り替え 代わりに",
)
_LINKING = "to|with|for|and|because|since|as|in|on|so|after|by|from|that"
_NAMED = rf"((?:(?! (?:{_LINKING}) )[^,;:.()—]|\.\d){{1,50}})"
GIVEN_UP = lazy(
    r"(?:\b(?:instead of|rather than|away from|in place of|no longer (?:us\w+|going with)|no more"
    r"|(?:dropp|scrapp|ditch|abandon|swapp|replac|retir|revert|revers|remov)(?:ed|ing)|drop|scrap"
    r"|ditch|replace|forget|supersedes|(?:good)?bye(?: bye)?|the end of|so much for"
    r"|minds? (?:about|on)"
    r"|g[ai]v\w+ up on|ripp\w+ out|back\w* out of|mov\w+ off"
    r"|not (?:be )?(?:using|going with)|(?:switch|mov|migrat|chang|go|rais|lower|cut|bump|push)\w*"
    rf" [^,;.]{{0,40}}?\bfrom)|, not) {_NAMED}"
    r"|(?<![\w.-])((?:[\w.-]+ ){1,3})(?:is|are|was|were|has been) (?:out|gone|dead|dropped|off"
    r"|scrapped|history|cancell?ed|abandoned|withdrawn|shelved|a mistake|a dead end|no more)"
    r"\b(?! (?:of|by|for|to) )"
    r"|\b(?:pull|ripp|took|tak|tore)\w* ((?:[\w.-]+ ){1,3})out\b"
)
# Kept apart because it is tried at every letter, which English notes need not pay for.
GIVEN_UP_UNSPACED = lazy(
    r"([^,。;]{1,12})(?:不做了|不用了|不要了|行不通|作废|取消了)"
    r"|(?:放弃|弃用|不再(?:使用|用)|不用|取消|而不是|从)([^,。;改换切迁]{1,20})"
    r"|([^,。、はがも]{1,20})"
    r"(?:[をは](?:やめ|廃止|撤回|取り消)|ではなく|の代わりに|から[^。]{1,20}(?:変更|切り替|移行))"
)
CHOSEN = lazy(
    r"\b(?:(?:went|going|go|gone|sticking) with|(?:settled|landed|decided|agreed) on|opted for"
    rf"|chose|picked|use|using) {_NAMED}"
)
UNIT = lazy(r"\d ?([a-z]+)")
HOW_OFTEN = cue(
    r"""(?:hour|dai|night|week|fortnight|month|quarter|year)ly every_(?:\w+day|\d+)
    (?:once|twice)_an?"""
)
PART_OF = lazy(
    r"\bthe ([\w-]+) (?!idea|plan|decision|approach|option|choice|call)([\w-]+)(?= to | with |:)"
)
# The job that a choice is for. In "dropped A for B", B is no job.
PURPOSE = lazy(
    rf"\b(?:dropp|swapp|ditch|scrapp)\w+ \S+ for |\b(?:for|as) (?!good|now){_NAMED}"
    r"|\b(?:switch|mov|migrat|chang)\w* ([^,;.]{1,40}?) (?:from|off) |^([^。、]{1,20}?)に?は"
)
REASON = lazy(r"(?i),? (?:because|since|given that) |因为|由于")
# A note that retells an old decision on its way to changing it.
RETOLD = cue(
    r"""originally previously initially earlier at_first had_(?:\w+_)?(?:decided|chosen|picked)
    had_(?:agreed|settled|gone) we'd_\w+ last_(?:week|time|month|session) yesterday
    on_\w+day (?:weeks?|days?)_ago""",
    "之前 原先 原来 上周 上次 当初 以前 先週 前回",
)
LIFTS = cue(
    r"""lifted waived no_longer_(?:appl\w+|holds?|required|needed|ha(?:s|ve)_to|needs?|a_\w+)
    (?:doesn't|does_not|don't)_(?:apply|have_to|need_to)_.{0,40}any_?more""",
    "解除 不再需要 不再适用 不再限制 撤廃 不要になった",
)
ANSWERS = cue(
    r"""answer(?:ed|s)? replied confirmed clarified got_back heard_back came_back turn(?:s|ed)_out
    resolved settled settles solved looked_up found_out now_(?:we_)?know explained figured_out
    worked_out""",
    "答复 回复 答案 确认了 已确认 查明 弄清 回答 判明 分かった わかった 確認した",
)
A_QUESTION = cue("question mystery", "的问题 疑問")
REPLIES = cue(r"^(?:yes|no|nope|yep|a|answer|apparently)(?=[,.:!]|_[—-])", "^(?:是的|はい|いいえ)")
FINISHES = cue(
    r"done finished completed shipped merged landed fixed released deployed", "完成 已上线 完了"
)
DENIES = cue(r"not no never \w+n't cannot without", "[不没未无别] ない ません")

FORBIDS = cue(
    r"""not no never \w+n't cannot nobody nothing forbid\w* prohibit\w* banned off[-_]limits
    at_most capped under below within max(?:imum)? only""",
    "[不无别勿禁只仅] 以内 上限 ない ません",
)

# Words of deciding and asking, which say nothing of the subject.
FILLER = """end earlier actually really
    decide decided decision go going went gone chose choose chosen pick settle agree use
    keep stick switch move instead rather now today yesterday new plan team still unclear open
    question whether know sure need must cannot never always after all back get got make one land
    opt adopt idea yet final call end out up because since over only let code top priority next
    first take won don
    採用 決定 決め 决定 定用 们决 选用 最后 后选 我们 采用 使用 改用 改为 最终 是否 清楚
    不清 还不 必须 不能 こと とに にし した する ない"""
