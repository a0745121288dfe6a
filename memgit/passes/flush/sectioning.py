"""The section that takes each kind of entry: the store's own, or a new one."""

from __future__ import annotations

from memgit.judge import announces, purpose
from memgit.store.blocks import Section
from memgit.store.document import Document
from memgit.text.dates import known_date
from memgit.text.words import width

HOMES = {
    "lesson": "lessons",
    "priority": "priorities",
    "finding": "findings",
    "milestone": "milestones",
    "articles": "articles",
    "digests": "digests",
    "built": "built",
}
_NEW = {
    "lessons": ("Lessons Learned", "经验教训"),
    "priorities": ("Next Priorities", "待办事项"),
    "findings": ("Findings", "发现"),
    "milestones": ("Milestones", "里程碑"),
    "articles": ("Recent Articles", "近期文章"),
    "digests": ("Recent Digests", "近期简报"),
    "built": ("Skills Built", "已完成功能"),
}
# Decay rolls over only tables, so a section that grows by the day starts as one.
_COLUMNS = {
    "articles": ("Date | Title | Topic", "日期 | 标题 | 主题"),
    "digests": ("Date | Type | Key Topics", "日期 | 类型 | 主题"),
    "built": ("Skill | Date | Notes", "功能 | 日期 | 说明"),
}


def section_for(document: Document, home: str) -> Section | None:
    """The first section of that purpose that lists entries itself, not in subsections."""
    parents = {id(section.parent) for section in document.sections}
    fitting = [
        section
        for section in document.sections[1:]
        if (purpose(section.title) == home or announces(section.title, home))
        and not known_date(section.title)
        and (id(section) not in parents or any(e.kind in ("item", "row") for e in section.entries))
    ]
    return min(fitting, key=lambda section: section.title not in _NEW[home], default=None)


def new_heading(document: Document, home: str) -> str:
    """In the language, and at the level, of the file's other headings."""
    titles = [section.title for section in document.sections[1:]]
    is_chinese = sum(width(title) > len(title) for title in titles) * 2 > len(titles)
    levels = [section.level for section in document.sections[2:]]
    table = f"\n| {_COLUMNS[home][is_chinese]} |\n|---|---|---|" if home in _COLUMNS else ""
    return f"{'#' * min(levels, default=2)} {_NEW[home][is_chinese]}{table}"
