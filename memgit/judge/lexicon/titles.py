"""The wording that says what a section is for."""

from typing import Literal

from memgit.judge.lexicon.notation import cue, phrases
from memgit.text.patterns import lazy

Purpose = Literal[
    "lessons", "priorities", "articles", "digests", "built", "identity", "rules", "unknown"
]

# The first purpose with a cue in the heading wins: "Rules learned" holds rules, and "Features to
# build next" holds priorities. A cue is whole words, or any run of Chinese or Japanese characters.
PURPOSES: dict[Purpose, list[str]] = {
    "rules": phrases(
        """rule behavior behaviour convention principle policy policies guideline guardrail
        constraint preference instruction best_practice standing_order boundaries always never
        non_negotiable house_style
        规则 規則 原则 原則 规范 約定 约定 准则 偏好 最佳实践 红线 铁律 ルール"""
    ),
    "lessons": phrases(
        """lesson learned learnt learning gotcha pitfall takeaway insight workaround mistake
        caveat troubleshooting til things_to_remember
        教训 教訓 经验 經驗 心得 踩坑 核心学习 学到 常见问题 注意事项 学び"""
    ),
    "priorities": phrases(
        """priority priorities todo to_do goal next_step next_action next_up up_next what_next
        what_s_next action_item follow_up backlog roadmap objective to_build current_focus
        open_task current_task pending_task active_task
        待办 待辦 优先事项 优先任务 目标 目標 下一步 计划 計劃"""
    ),
    "digests": phrases(
        """digest newsletter briefing roundup round_up
        摘要 简报 簡報 日报 周报"""
    ),
    "articles": phrases(
        """article blog_post recent_post essay publication published
        文章 博客 記事"""
    ),
    "built": phrases(
        """built shipped recent_build recent_feature new_skill new_feature skill_created
        skill_added feature_added delivered
        已构建 已建 已完成 已上线 已发布 新技能 新功能 已实现"""
    ),
    "identity": phrases(
        """about identity personality persona soul who_i_am who_am_i who_we_are profile overview
        mission
        关于 關於 身份 简介 簡介 概述 人设 个性 用户信息"""
    ),
}
# Too common to be a cue inside a longer heading.
WHOLE: dict[str, Purpose] = {
    "next": "priorities",
    "task": "priorities",
    "focus": "priorities",
    "plan": "priorities",
    "skill": "built",
    "feature": "built",
    "build": "built",
    "post": "articles",
    "writing": "articles",
    "user": "identity",
    "me": "identity",
}
OTHER = {
    "findings": ("finding", "discoverie", "observation", "发现"),
    "milestones": ("milestone", "achievement", "里程碑"),
}
UPKEEP = lazy(
    r"(?i)memory[\W_]{0,3}(?:flush|consolidat|decay)|consolidat\w+ (?:of )?memory"
    r"|^\W*(?:flush(?:ed)?(?: report| notes?| run)?|reflect|decay|(?:light|rem|deep) sleep)"
    r"[\W\d]*(?:$|\(|UTC)|记忆(?:整理|整合|巩固)"
)
UPKEEP_PART = cue(
    anywhere="""^(?:promot|remov|replac|updat|prun|compress|archiv|skipp|chang|summary|lesson|learn)"""
)
