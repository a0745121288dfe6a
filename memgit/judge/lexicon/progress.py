"""The wording that says whether work is done, doubted, taken back or never done."""

import re

from memgit.judge.lexicon.notation import cue
from memgit.text.patterns import lazy, vocabulary

UNFINISHED = cue(
    r"""not never no none nothing cannot unable still yet pending todo will would should could
    might may(?!_\d) must needs? plan(?:s|ned|ning)? blocked failed fails failing tried
    trying attempt\w* partial(?:ly)? partly half almost nearly mostly started starting began
    progress wip draft opened proposed? queued waiting awaiting once until if when unless
    tomorrow remain\w* but except revert\w* reopened rolled_back again to_be unresolved
    unmerged temporar\w+ on_track \d+_of_\d+
    ^(?:next|goal|priority|action|reminder|get|aim) by_(?:\w+day|end_of|next)""",
    r"n['’]t\b \? \[_\] 未 没 尚 待 计划 准备 失败 部分 进行中 将 还需 回滚 ？",
)
COMPLETED = cue("done completed? finished shipped", r"✅ \[x\] 完成 已上线 搞定")
DELIVERED = cue(
    """merged landed released deployed resolved fixed closed implemented built added published
    configured sent is_live went_live""",
    "已 成功",
)
ONGOING = cue(
    """keep continue monitor watch track maintain more every each always ongoing regularly
    improve grow""",
    r"\b(?:daily|weekly|monthly)\W*$ 持续 定期 每 保持 继续",
)
FURTHER_TASK = cue("then also next follow-ups? todo remaining afterwards", "然后 另外")
REOPENED = cue(r"revert\w* reopened rolled_back regress\w* again is_back", "回滚 再次")
DEADLINE = lazy(r" (?:by|before|due) (?:\w+day|[A-Z][a-z]+ \d+|end of \w+|next \w+)?\W*$| ASAP\b")
ALL_WELL = cue("no_(?:errors|problems|issues|regressions|downtime|failures)")
CIRCUMSTANCE = lazy(r"\s(?:in|via|with|without|after|at|on|by|and)\s|[(,（]")
UNDOING = cue("(?:remov|delet|disabl|dropp?|uninstall|retir)(?:e|ed|ing|al)?", "删除 移除 停用")
CHINESE_VERB = lazy(r"^[\W_]*(?:完成|添加|实现|修复|创建|部署|编写|配置|安装|集成|建立|迁移|升级)")
# Verbs that any report of delivery satisfies. "Review X" is not done because X was deployed.
MAKING = vocabulary(
    """add build create implement ship finish complete fix resolve close land merge write set make
    deliver"""
)
VERBS = MAKING | vocabulary(
    """run configure deploy release publish migrate move upgrade update remove delete drop enable
    disable install rotate renew review test document send ask submit file investigate audit switch
    replace rewrite refactor clean confirm verify check draft launch backport port wire assign"""
)
PAST = {"build": "built", "write": "wrote|written", "run": "ran", "send": "sent", "set": "set"}
PLACES = vocabulary("stage product prod dev local io android linux window maco")
FILLER = vocabulary("up out pr issu new today final success feat product")
STATUS = (
    r"done|completed?|finished|resolved|shipped|superseded|obsolete|cancell?ed|已完成|已解决|已取消"
)

FIXED = cue("fixed resolved patched no_longer(?!_work)", "已修复 修复了 已解决 不再")
WORKAROUND_GONE = cue(
    """no_longer_(?:needed|necessary|required|applies) (?:fixed|patched)_upstream
    (?:removed|dropped|deleted)_the_workaround workaround_(?:removed|dropped)""",
    "不再需要",
)
WORKED_AROUND = cue(r"(?:fixed|resolved)\b[^.;]*\b(?:by|with|using) worked_around", "通过")
BUG = cue(
    r"""bug\w* broken breaks? crash\w* fail\w* errors? hangs? leaks? times?_out timeouts? flaky
    drops? loses? truncates? corrupts? ignores? rejects? returns? throws? wrong\w* lacks?
    blocks? cannot workaround until""",
    r"n['’]t\b 失败 报错 崩溃 错误 超时 丢失 无法 临时",
)

MARKED = lazy(
    rf"^(?:\[[x✓]\]|✅|✔|☑)|^~~[^~]+~~(?:\W*$|\W+(?:{STATUS}|fixed|merged|\d))"
    rf"|^[\[(（*]*(?:{STATUS})(?:[\])）:：]|\*\*| [—–-] )"
    rf"|(?:[(\[（]|\s[—–→-]+\s)\**(?:{STATUS})\**(?:,? (?:on |in |by )?[#\d][-\d]*)?[)\]）.✅ ]*$"
    r"|✅$",
    re.I,
)
# Beside other words, a status counts in capitals, with its date or ticket, or as a whole clause.
REPORTED = lazy(
    rf"\b(?:{STATUS.upper()})\b|✅"
    rf"|(?i:\b(?:{STATUS}),? \(?(?:on |in )?(?:PR )?(?:#\d|\d{{4}}-\d\d)"
    rf"|(?:^|[,;.:(—–] ?)\**(?:{STATUS})\** ?(?:$|[,;.:)—–]))"
)
ONE_OFF = cue(
    r"""one[-_](?:off|time) [A-Z]+\_OK all_(?:checks_)?(?:green|passed|clear) no_issues
    nothing_to_report ran_(?:fine|ok|normally)""",
    "一次性 一切正常",
)
