"""The wording that says where a text may be cut, and what must stay."""

from memgit.judge.lexicon.notation import cue
from memgit.text.patterns import lazy

SCOPED_ASIDE = lazy(r"#\d|\((?:in|on|for|as of|since|from|under|before|after)\b")
# What follows one of these explains or extends what came before, which stands without it.
ELABORATION = lazy(r",? (?:because|so that) |, (?:which|since|so|and|including|with) |: ")
CONDITION = cue(
    """if unless only except but until when whenever otherwise provided not never no without
    cannot""",
    r"n['’]t\b 如果 除非 除了 仅 只 但 不 未 没",
)
DIRECTIVE = cue(
    r"""must always never should do_not don['’]t instead workaround the_fix solution remedy
    ha(?:ve|s)_to needs?_to fix_is""",
    r"""\bfix: (?:^|(?:,|\bso|:)_[\W\_]*)(?:use|set|run|pass|pin|add|keep|avoid|prefer|call)\s
    (?:^|(?:,|\bso|:)_[\W\_]*)(?:check|retry|wait|stage|wrap|switch|treat|send|read|write)\s
    (?:^|(?:,|\bso|:)_[\W\_]*)(?:drop|disable|enable|make_sure|ensure|verify)\s
    必须 务必 不要 禁止 应该 应当 需要 改用 改为 改成 解决 建议""",
)
OUTCOME = cue(
    """fixed resolved shipped merged landed released deployed launched completed? done result
    outcome verdict conclusion decided concluded settled now finally in_the_end root_cause
    went_live cut reduced saved""",
    "结果 结论 最终 最后 完成 上线 修复 成功",
)
REVERSAL = cue(
    """reverted rolled_back abandoned cancell?ed withdrawn retracted superseded unmerged
    no_longer turned_out correction was_wrong rejected declined""",
    "回滚 撤销 放弃 作废 不再",
)
STRESSED_WARNING = cue(anywhere=r"\*\*(?:not|never|no|do_not|don['’]t|warning|caution)\b")
# Read after another clause than its own neighbour, such a clause would say something else.
LEANS_BACK = cue(
    """^(?:it|its|this|that|these|those|they|their|both|such|so|which|hence|therefore)
    ^the_(?:latter|former|same)""",
    "^(?:这|它|其|该|因此|所以)",
)
QUALIFIES = cue(
    "^(?:but|however|except|unless|otherwise|only|not|then|or|though|yet)",
    "^(?:但|不过|除非|除了|否则|仅|只)",
)

TAIL = lazy(
    r"(?P<reason>,? (?:(?:mostly|mainly|partly) )?because |，因为"
    r"|, (?:since|which|as (?:it|they|the|we|there|every\w+)|mostly|mainly|(?:al)?though) )"
    r"|, (?:and|so) |; | — |(?<=[.?]) (?=[A-Z])"
)
LEAD = lazy(r", (?:and|so|but) |[:;] |(?P<reason> because )")
PROVISO = cue(
    r"""but if unless until except\w* only provided instead when(?:ever)? while otherwise
    as_long_as includ\w+ excluding""",
    "除非 如果 但",
)
SCOPE = cue("^(?:for|on|in|during|at|under) if unless until when(?:ever)? while")
POINTS_BACK = cue(
    r"""it its they them their th[eo]se this there s?he him his her both either neither ones? same
    other such too ^that that\W*$"""
)
VERB = cue(r"is are was were has have had \w+n't")
PERSONAL = cue("i my me")
