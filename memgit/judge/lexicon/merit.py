"""The wording that `worth` looks for, in English and Chinese. Tables are keyed by kind."""

from memgit.judge.lexicon.notation import cue
from memgit.text.ids import TRACKER_KEY
from memgit.text.patterns import Lazy, lazy

# What a bullet's own label says that it is.
LABELS = {
    "lesson": cue(
        """root_cause cause fix(?:ed)? problem issue(?:_found)? bug workaround gotcha trigger
        diagnosis caveat pitfall correction mistake takeaway rule decided solution lessons?
        failure(?:_mode)? limitation decision""",
        "原因 根因 根本原因 解决(?:方案|办法)? 修复 踩坑 注意 决定 规则",
    ),
    "built": cue("(?:new_)?feature built shipped endpoint changes implemented improvement"),
    "finding": cue(
        """title thesis angle (?:key_)?(?:findings?|insights?) found discovery conclusion
        headline signals themes?(?:_covered)?""",
        "发现 结论 标题",
    ),
    "milestone": cue("milestone achieved", "里程碑"),
    "priority": cue(
        """todo follow[-_]ups? next_steps? action_(?:items?|needed|required) urgent blocker
        priority focus idea recommendation deadline""",
        "待办 下一步 紧急",
    ),
}
BOOKKEEPING_LABEL = cue(
    r"""status branch pr sources? notifi\w+ sent saved skill tests? validation files? count mode
    repos? window verdict skipped excluded dedup\w* check(?:ed)? output query topic url link
    commit stats state promoted updated read logged ran category var date time run step""",
    "状态 来源 时间 位置",
)
# In a section about one article or digest, these labels give its subject.
PIECE_HEADING = cue("articles? digest explainer paper essay research recap deep.dive", "文章 摘要")
SUBJECT_LABEL = cue(
    r"""(?:key_|main_)?(?:topics?|themes|stories)(?:_covered)? subject article paper pick
    lead(?:_story)? top_stor\w+""",
    "主题",
)
_PIECE = r"\b(?:wrote|published|drafted|generated)\b[^\"“]{0,40}[\"“][^\"”]{15}"
PIECE_WRITTEN = cue(
    anywhere=r"""\b(?:wrote|published|drafted|generated)\b[^\"“]{0,40}[\"“][^\"”]{15}"""
)

# Trouble alone is a status, and a reason alone is a remark. Together they make a lesson.
TROUBLE = cue(
    r"""fail(?:s|ed|ure)? block(?:s|ed) broke(?:n)? bug crash\w* errors? rejects? cannot can['’]t
    couldn['’]t lacks? wrong(?:ly)? missed silently timed_out rate[-_]limit\w* dead stale
    never (?:does|did|do|is|was)(?:_not|n['’]t)""",
    "失败 报错 错误 无法 丢失 超时 崩溃 不能",
)
REASON = cue(
    """because caused? due_to so until instead workaround fall(?:s|ing)?_?back fell_back fixed
    requires? must lacks? had_to""",
    "原因 因为 导致 改用 否则 解决 必须",
)
SLIGHT = cue("so until (?:did|is|was)(?:_not|n['’]t)")
STATEMENTS: dict[str, Lazy] = {
    "lesson": cue(
        """^(?:always|never|avoid|don['’]t|do_not|prefer|decided) turn(?:s|ed)_out
        root_cause workaround must (?:user|operator|owner)_(?:prefers|wants) requir(?:es|ed)
        (?:does|do)(?:_not|n['’]t)_(?:work|support|allow|accept) only_works? is_blocked
        blocked_(?:by|from|in) no_longer cannot can['’]t lacks""",
        "必须 不要 偏好 决定 需要先",
    ),
    "built": lazy(
        r"(?i:^\W*(?:created|built|added|implemented|shipped|launched|introduced|migrated|rewrote"
        r"|released|set up|wired)\b|\bfeat(?:\(\w+\))?:|\(new[,)]|\bnew (?:skill|tool|script"
        r"|endpoint|command|feature)\b)|\b(?:GET|POST|PUT) /|^\W*新增|创建了|实现了|搭建了|开发了"
    ),
    "finding": cue(
        "found_that discover(?:ed|y) reveal(?:s|ed) shows_that breakthrough",
        r"""研究表明 \b(?:wrote|published|drafted|generated)\b[^\"“]{0,40}[\"“][^\"”]{15}""",
    ),
    "milestone": cue(
        r"""new_(?:ath|record) all-time_high (?:crossed|reached|hit|passed)_\$?\d[\d,.]*k?
        (?:fully|now|\d)_resolved went_live first[-_](?:ever|external|paying)""",
        "达成 突破 正式上线",
    ),
    "priority": cue("needs?_to should urgently overdue", "尽快 截止"),
}
ROUTINE = lazy(
    r"(?i:^\W*(?:ran|read|checked|searched|fetched|sent|saved|wrote|logged|updated|skipped|queried"
    r"|scanned|loaded|gathered|verified|reviewed|no|none|nothing|all|0(?![.,]\d))\b|\b(?:notification"
    r"|already (?:reported|recorded|tracked|logged|covered)|no (?:new|action|change)s?"
    r"|nothing new|n/a|memory\.md|memory/logs|unchanged)\b)"
    r"|\b[A-Z]{3,20}(?:_[A-Z]{1,20}){0,5}_(?:OK|QUIET|SKIP|EMPTY|PARTIAL)\b"
    r"|无异常|一切正常|无新|未发现|已发送"
)
# A tracked problem that is opened or closed is news, even in the most routine report.
_TICKET = rf"(?:{TRACKER_KEY}|[Ii]ssue #?)\d+"
EVENTS = {
    "milestone": lazy(
        rf"^[^.;]{{0,20}}?(?:{_TICKET}(?: \([^()]{{1,30}}\))?\W{{1,6}}(?i:resolved|closed|fixed)\b"
        rf"|\b(?i:resolved|closed)\W{{1,4}}{_TICKET}|\bRESOLVED\b)"
    ),
    "finding": lazy(rf"^[^.;]{{0,20}}?(?:\b(?i:filed|opened)\W{{1,6}}{_TICKET}|\(NEW\)\W{{0,2}}:)"),
}
EMPTY_FIELD = cue(anywhere=r"\W{0,4}(?:none|nothing|n/a|0)\b(?![.,]\d|_of\b) 无$")
CARRIED_OVER = cue("skipped deduped carried same_as as_expected still")

# A section that lists things of one kind, and a section about work that may yield one.
LIST_HEADINGS = {
    "lesson": cue("lessons? learn(?:ed|ings?) gotchas? decisions?", "教训 经验 踩坑 决策 决定"),
    "finding": cue("findings? insights? topics_covered highlights stories", "发现"),
    "milestone": cue("milestones", "里程碑"),
    "priority": cue("follow[-_]ups? next_steps? todo action_items", "待办 下一步"),
}
WORK_HEADINGS = {
    "lesson": cue(r"post-?mortem incident debug\w* fix improve\w*", "复盘 修复"),
    "built": cue("feature built build implementation shipped", "开发 实现"),
    "finding": cue("articles? research explainer digest papers?", "调研 研究"),
    "priority": cue("ideas", "计划"),
}
FLUSH_HEADING = cue(r"memory[_-](?:flush|consolidat\w+) ^flush$", "记忆整理")
UPKEEP_HEADING = cue(r"^consolidat\w+ ^dedup\w* under_the_hood")
ROUTINE_HEADING = cue("^(?:heartbeat|files|steps|sources|environment|status)", "心跳 状态")
