"""The wording that `worth` looks for, in English and Chinese. Tables are keyed by kind."""

import re
from collections.abc import Callable

from memgit.text.ids import TRACKER_KEY
from memgit.text.patterns import lazy

Cue = Callable[[], re.Pattern[str]]


def _words(english: str, chinese: str = "") -> Cue:
    return lazy(rf"\b(?:{english})\b" + (f"|{chinese}" if chinese else ""), re.IGNORECASE)


# What a bullet's own label says that it is.
LABELS = {
    "lesson": _words(
        r"root cause|cause|fix(?:ed)?|problem|issue(?: found)?|bug|workaround|gotcha|trigger"
        r"|diagnosis|caveat|pitfall|correction|mistake|takeaway|rule|decided|solution"
        r"|lessons?|failure(?: mode)?|limitation|decision",
        "原因|根因|根本原因|解决(?:方案|办法)?|修复|踩坑|注意|决定|规则",
    ),
    "built": _words(r"(?:new )?feature|built|shipped|endpoint|changes|implemented|improvement"),
    "finding": _words(
        r"title|thesis|angle|(?:key )?(?:findings?|insights?)|found|discovery|conclusion"
        r"|headline|signals|themes?(?: covered)?",
        "发现|结论|标题",
    ),
    "milestone": _words(r"milestone|achieved", "里程碑"),
    "priority": _words(
        r"todo|follow[- ]ups?|next steps?|action (?:items?|needed|required)|urgent|blocker"
        r"|priority|focus|idea|recommendation|deadline",
        "待办|下一步|紧急",
    ),
}
BOOKKEEPING_LABEL = _words(
    r"status|branch|pr|sources?|notifi\w+|sent|saved|skill|tests?|validation|files?|count|mode"
    r"|repos?|window|verdict|skipped|excluded|dedup\w*|check(?:ed)?|output|query|topic|url|link"
    r"|commit|stats|state|promoted|updated|read|logged|ran|category|var|date|time|run|step",
    "状态|来源|时间|位置",
)
# In a section about one article or digest, these labels give its subject.
PIECE_HEADING = _words(
    r"articles?|digest|explainer|paper|essay|research|recap|deep.dive", "文章|摘要"
)
SUBJECT_LABEL = _words(
    r"(?:key |main )?(?:topics?|themes|stories)(?: covered)?|subject|article|paper|pick"
    r"|lead(?: story)?|top stor\w+",
    "主题",
)
_PIECE = r"\b(?:wrote|published|drafted|generated)\b[^\"“]{0,40}[\"“][^\"”]{15}"
PIECE_WRITTEN = lazy(_PIECE, re.IGNORECASE)

# Trouble alone is a status, and a reason alone is a remark. Together they make a lesson.
TROUBLE = _words(
    r"fail(?:s|ed|ure)?|block(?:s|ed)|broke(?:n)?|bug|crash\w*|errors?|rejects?|cannot|can['’]t"
    r"|couldn['’]t|lacks?|wrong(?:ly)?|missed|silently|timed out|rate[- ]limit\w*|dead|stale"
    r"|never|(?:does|did|do|is|was)(?: not|n['’]t)",
    "失败|报错|错误|无法|丢失|超时|崩溃|不能",
)
REASON = _words(
    r"because|caused?|due to|so|until|instead|workaround|fall(?:s|ing)? ?back|fell back|fixed"
    r"|requires?|must|lacks?|had to",
    "原因|因为|导致|改用|否则|解决|必须",
)
SLIGHT = _words(r"so|until|(?:did|is|was)(?: not|n['’]t)")
STATEMENTS = {
    "lesson": lazy(
        r"(?i)^\W*(?:always|never|avoid|don['’]t|do not|prefer|decided)\b|\b(?:turn(?:s|ed) out"
        r"|root cause|workaround|must|(?:user|operator|owner) (?:prefers|wants)|requir(?:es|ed)"
        r"|(?:does|do)(?: not|n['’]t) (?:work|support|allow|accept)|only works?|is blocked"
        r"|blocked (?:by|from|in)|no longer|cannot|can['’]t|lacks)\b|必须|不要|偏好|决定|需要先"
    ),
    "built": lazy(
        r"(?i:^\W*(?:created|built|added|implemented|shipped|launched|introduced|migrated|rewrote"
        r"|released|set up|wired)\b|\bfeat(?:\(\w+\))?:|\(new[,)]|\bnew (?:skill|tool|script"
        r"|endpoint|command|feature)\b)|\b(?:GET|POST|PUT) /|^\W*新增|创建了|实现了|搭建了|开发了"
    ),
    "finding": lazy(
        r"(?i)\b(?:found that|discover(?:ed|y)|reveal(?:s|ed)|shows that|breakthrough)\b|研究表明|"
        + _PIECE
    ),
    "milestone": _words(
        r"new (?:ath|record)|all-time high|(?:crossed|reached|hit|passed) \$?\d[\d,.]*k?"
        r"|(?:fully|now|\d) resolved|went live|first[- ](?:ever|external|paying)",
        "达成|突破|正式上线",
    ),
    "priority": _words(r"needs? to|should|urgently|overdue", "尽快|截止"),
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
EMPTY_FIELD = lazy(r"(?i)\W{0,4}(?:none|nothing|n/a|0)\b(?![.,]\d| of\b)|无$")
CARRIED_OVER = _words(r"skipped|deduped|carried|same as|as expected|still")

# A section that lists things of one kind, and a section about work that may yield one.
LIST_HEADINGS = {
    "lesson": _words(r"lessons?|learn(?:ed|ings?)|gotchas?|decisions?", "教训|经验|踩坑|决策|决定"),
    "finding": _words(r"findings?|insights?|topics covered|highlights|stories", "发现"),
    "milestone": _words(r"milestones", "里程碑"),
    "priority": _words(r"follow[- ]ups?|next steps?|todo|action items", "待办|下一步"),
}
WORK_HEADINGS = {
    "lesson": _words(r"post-?mortem|incident|debug\w*|fix|improve\w*", "复盘|修复"),
    "built": _words(r"feature|built|build|implementation|shipped", "开发|实现"),
    "finding": _words(r"articles?|research|explainer|digest|papers?", "调研|研究"),
    "priority": _words(r"ideas", "计划"),
}
FLUSH_HEADING = _words(r"memory[ -](?:flush|consolidat\w+)|^flush$", "记忆整理")
UPKEEP_HEADING = _words(r"^consolidat\w+|^dedup\w*|under the hood")
ROUTINE_HEADING = _words(r"^(?:heartbeat|files|steps|sources|environment|status)", "心跳|状态")
