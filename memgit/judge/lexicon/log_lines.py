"""The wording with which a log reports work, leaves a field blank or corrects itself."""

from memgit.judge.lexicon.notation import cue, phrases
from memgit.text.patterns import lazy, vocabulary

NOT_A_REPORT = cue("ideas? errors?", "under_the_hood pre-?build failure failed")
REPORTS = {
    "digests": cue(anywhere="digest newsletter round-?up briefing 简报 摘要"),
    "articles": cue(anywhere="article explainer blog essay 文章 博客"),
    "built": cue(
        "feature built shipped", "improve (?:new|create|build)[_-](?:skill|tool) 新功能 新技能"
    ),
}
NOTHING_MADE = lazy(
    r"_(?:ERROR|SKIP\w*|EMPTY|NO_\w+|FAIL\w*)\b"
    r"|(?i:^\W*(?:(?:status|action|result|target)\W+)?(?:skipped|failed|aborted|n/a)\b"
    r"|^\W*(?:no|nothing) (?:new|article|digest|to)\b)"
)
EMPTY = cue("^(?:none|n/a|nothing|no_new|unknown|tbd)", "^无 ^$")
WENT_WELL = cue(anywhere=r"\W*(?:\w+\_ok|ok|success(?:ful)?|published|sent|merged)\W*")
QUOTED = lazy(
    r"(?i)(?:wrote|published|drafted|article|post|文章|发布)[^\"“《]{0,60}[\"“《]([^\"”》]{4,160})[\"”》]"
)
MADE = lazy(
    r"(?i)(?:built|shipped|created|added|implemented) (?:a |an |the )?(?:new )?"
    r"(?:(?:skill|feature|tool|command):? (`?[\w./-]+`?)|(`?[\w./-]+`?) (?:skill|command|tool)\b)"
    r"[\s:,—–-]*(.*)"
)
COVERING = lazy(r"(?i)(?:digest|[\"”])[^\"“”]{0,30}? (?:covering|covered|about) (.+?)\.?$")
NAMES = {
    "articles": phrases("title article_title headline article 标题"),
    "built": phrases("feature built skill_built new_skill name 功能 名称"),
}
DETAILS = {
    "articles": phrases("topic subject thesis angle key_idea summary 主题 摘要"),
    "digests": phrases(
        """key_topics topics topics_covered themes themes_covered lead_item lead top_story
        top_stories highlights headlines covered topic 主题"""
    ),
    "built": phrases(
        """summary description what what_it_does notes purpose fix change changes behavior endpoint
        说明 描述"""
    ),
}
TROUBLE = phrases("root_cause cause problem issue_found issue error 根因 原因 问题")
REMEDY = phrases("workaround fix solution 解决 解决方案 修复")
COLUMNS = {
    "date": cue("day", "date when added published shipped 日期 时间"),
    "detail": cue(
        anywhere="topic note desc summary detail theme about outcome 主题 说明 备注 描述"
    ),
    "name": cue(
        anywhere="title name skill feature type article digest tool 标题 名称 技能 功能 类型"
    ),
    "reference": cue("PRs?", "pull"),
}

BLANK = lazy(
    r"(?i)[\W_]*(?:(?:none|n/a|nothing|unknown|tbd|todo|no(?: new)? lessons?|no new|无|暂无|なし)"
    r"(?: (?:new|yet|today|so far|this \w+|to \w+|notable))*[\W_]*(?:\([^()]*\)\W*)?)?"
    r"|(?:none|n/a) [—–-] .*|<[^<>]*>"
)
# What a log calls its own parts.
OF_A_RUN = vocabulary(
    """run check log note status update report summary session work daily today morning afternoon
    evening heartbeat memory metric stat fact config setting change
    巡检 检查 日志 记录 状态 更新 总结 心跳 工作"""
)
SUPPOSES = cue("^(?:what_)?(?:if|unless)")

GENERIC_KEYS = vocabulary(
    """status state version count total price mode result owner name type date time source sources
    target notes note summary topic title url link path file port size score verdict output action
    progress priority branch pr reason error next goal model host id cost duration deadline window
    状态 版本 结果 时间 进度 备注 来源 类型 名称 数量 端口 原因 问题 解决 现象 目标"""
)
_WRONG = "(?:wrong|incorrect|false|mistaken|actually|turn(?:s|ed)_out)"
CORRECTION = cue(
    rf"(?:assum\w+|thought|believed|belief)\b.{{0,200}}?\b{_WRONG} (?:we|i)_w(?:as|ere)_wrong",
    r"""\b(?:wrong|incorrect|mistaken)(?:ly)?_(?:assum|thought|believ) 误以为
    假设.{0,40}(?:错|不对|不成立)""",
)
PERISHABLE = cue(
    r"""currently for_now still at_the_moment today pending until latest temporar\w+ not_yet
    tomorrow yesterday tonight ago (?:mon|tues|wednes|thurs|fri|satur|sun)day
    (?:this|next|last|in_\w+)_(?:morning|evening|night|day|week(?:end)?|month|quarter|year)s?""",
    r"""(?<![\w#/.:-])[$v]?\d [\u3400-\u9fff]\d 目前 当前 暂时 [今明昨后][天日晚年]
    [本上下]个?[周月]""",
)

BEFORE_REMEDY = cue(
    anywhere=r"""(?:[.;:,]|_[—–-]|_so)+_(?=(?:use|workaround|fix|switch_to|retry|set|run|pass)\b)
             [，；。](?=改用|请用|使用|解决)"""
)
ABOUT_ITS_FILE = phrases("created updated last_updated 创建时间 更新时间 最后更新")
VAGUE = "memory md long term project status note log current 记忆 长期 项目 状态 问题 记录 测试"
