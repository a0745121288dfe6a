"""Guess what a section of an always-loaded file is for, from its heading."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Literal

from memgit.text.dates import ISO_DAY
from memgit.text.patterns import lazy
from memgit.text.words import letter_words, spelt_words

Purpose = Literal[
    "lessons", "priorities", "articles", "digests", "built", "identity", "rules", "unknown"
]

# The first purpose with a cue in the heading wins: "Rules learned" holds rules, and "Features to
# build next" holds priorities. A cue is whole words, or any run of Chinese or Japanese characters.
_CUES: dict[Purpose, str] = {
    "rules": "rule, behavior, behaviour, convention, principle, policy, policies, guideline, "
    "guardrail, constraint, preference, instruction, best practice, standing order, boundaries, "
    "always, never, non negotiable, house style, "
    "规则, 規則, 原则, 原則, 规范, 約定, 约定, 准则, 偏好, 最佳实践, 红线, 铁律, ルール",
    "lessons": "lesson, learned, learnt, learning, gotcha, pitfall, takeaway, insight, workaround, "
    "mistake, caveat, troubleshooting, til, things to remember, "
    "教训, 教訓, 经验, 經驗, 心得, 踩坑, 核心学习, 学到, 常见问题, 注意事项, 学び",
    "priorities": "priority, priorities, todo, to do, goal, next step, next action, next up, "
    "up next, what next, what s next, action item, follow up, backlog, roadmap, objective, "
    "to build, current focus, open task, current task, pending task, active task, "
    "待办, 待辦, 优先事项, 优先任务, 目标, 目標, 下一步, 计划, 計劃",
    "digests": "digest, newsletter, briefing, roundup, round up, 摘要, 简报, 簡報, 日报, 周报",
    "articles": "article, blog post, recent post, essay, publication, published, 文章, 博客, 記事",
    "built": "built, shipped, recent build, recent feature, new skill, new feature, skill created, "
    "skill added, feature added, delivered, "
    "已构建, 已建, 已完成, 已上线, 已发布, 新技能, 新功能, 已实现",
    "identity": "about, identity, personality, persona, soul, who i am, who am i, who we are, "
    "profile, overview, mission, "
    "关于, 關於, 身份, 简介, 簡介, 概述, 人设, 个性, 用户信息",
}
# Too common to be a cue inside a longer heading.
_WHOLE: dict[str, Purpose] = {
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


def _singular(text: str) -> str:
    return " ".join(word.removesuffix("s") or word for word in letter_words(text))


@lru_cache(maxsize=1)
def _cues() -> list[tuple[str, Purpose]]:
    return [
        (f" {_singular(cue)} " if cue.isascii() else cue, kind)
        for kind, cues in _CUES.items()
        for cue in cues.split(", ")
    ]


@lru_cache(maxsize=1024)
def purpose(heading: str) -> Purpose:
    """What a heading announces, whatever its case, emoji, numbering or remark in brackets."""
    words = _singular(re.split(r"(?<=\S)\s*[(（]", heading, maxsplit=1)[0])
    if words in _WHOLE:
        return _WHOLE[words]
    return next((kind for cue, kind in _cues() if cue in f" {words} "), "unknown")


_OTHER = {
    "findings": ("finding", "discoverie", "observation", "发现"),
    "milestones": ("milestone", "achievement", "里程碑"),
}


def announces(heading: str, what: str) -> bool:
    """Whether a heading lists `findings` or `milestones`, which few files have a section for."""
    words = _singular(heading)
    return any(cue in words for cue in _OTHER.get(what, ()))


def purpose_under(headings: Sequence[str]) -> Purpose:
    """The purpose of text under nested headings, given outermost first.

    The innermost heading that says anything decides, so "Lessons > Docker" holds lessons.
    """
    known = (kind for kind in map(purpose, reversed(headings)) if kind != "unknown")
    return next(known, "unknown")


_UPKEEP = lazy(
    r"(?i)memory[\W_]{0,3}(?:flush|consolidat|decay)|consolidat\w+ (?:of )?memory"
    r"|^\W*(?:flush(?:ed)?(?: report| notes?| run)?|reflect|decay|(?:light|rem|deep) sleep)"
    r"[\W\d]*(?:$|\(|UTC)|记忆(?:整理|整合|巩固)"
)
_UPKEEP_PART = lazy(
    r"(?i)\W*(?:promot|remov|replac|updat|prun|compress|archiv|skipp|chang|summary|lesson|learn)"
)
_WHEN = lazy(rf"(?i){ISO_DAY}|\d\d?:\d\d(?: ?UTC)?|\((?:[^()]*\d|manual|re-?run)[^()]*\)")
_ASIDE = lazy(r" ?\([^()]*\)")


def is_upkeep(headings: Sequence[str]) -> bool:
    """Whether the last of these nested headings belongs to an agent's own note of a flush.

    Skills append at any heading level, so most of what nests under such a note is not part of it.
    """
    if not headings or is_recap(headings[-1]):
        return False
    # "Fix the crash in memory flush" is about other work.
    if _UPKEEP().search(headings[-1]) and len(spelt_words(subject_of(headings[-1]))) <= 4:
        return True
    return bool(_UPKEEP_PART().match(headings[-1])) and is_upkeep(headings[:-1])


def is_recap(heading: str) -> bool:
    return heading.casefold().startswith("recap:")


def subject_of(heading: str) -> str:
    """A heading without its times, dates and run counts."""
    return " ".join(_ASIDE().sub("", _WHEN().sub("", heading)).split()).strip(" *—–|:-")


def remarks_in(heading: str) -> list[str]:
    """What a heading says in brackets, times and run counts aside."""
    return [aside.strip(" ()") for aside in _ASIDE().findall(_WHEN().sub("", heading))]


def without_times(heading: str) -> str:
    return _WHEN().sub("", heading)
