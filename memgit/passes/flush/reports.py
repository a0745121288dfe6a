"""What a section of a daily log reports: upkeep, one piece of work, or loose remarks."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from memgit.judge.closure import is_done_status
from memgit.judge.headings import is_recap, remarks_in, without_times
from memgit.judge.shortening import shorten
from memgit.passes.flush.assertion import sets_aside
from memgit.text.labels import split_label
from memgit.text.patterns import lazy
from memgit.text.sentences import clauses
from memgit.text.words import width

_NOT_A_REPORT = lazy(r"(?i)under the hood|\bideas?\b|pre-?build|failure|failed|\berrors?\b")
_REPORTS = {
    "digests": lazy(r"(?i)digest|newsletter|round-?up|briefing|简报|摘要"),
    "articles": lazy(r"(?i)article|explainer|blog|essay|文章|博客"),
    "built": lazy(
        r"(?i)\bfeature\b|\bbuilt\b|\bshipped\b|improve|(?:new|create|build)[ -](?:skill|tool)"
        r"|新功能|新技能"
    ),
}
_NOTHING_MADE = lazy(
    r"_(?:ERROR|SKIP\w*|EMPTY|NO_\w+|FAIL\w*)\b"
    r"|(?i:^\W*(?:(?:status|action|result|target)\W+)?(?:skipped|failed|aborted|n/a)\b"
    r"|^\W*(?:no|nothing) (?:new|article|digest|to)\b)"
)
_EMPTY = lazy(r"(?i)\W*(?:(?:none|n/a|nothing|no new|unknown|tbd)\b|无|$)")
_WENT_WELL = lazy(r"(?i)\W*(?:\w+_ok|ok|success(?:ful)?|published|sent|merged)\W*")
_SUBTITLE = lazy(r"\s[—–|-]\s|: |：")
_QUOTED = lazy(
    r"(?i)(?:wrote|published|drafted|article|post|文章|发布)[^\"“《]{0,60}[\"“《]([^\"”》]{4,160})[\"”》]"
)
_MADE = lazy(
    r"(?i)(?:built|shipped|created|added|implemented) (?:a |an |the )?(?:new )?"
    r"(?:(?:skill|feature|tool|command):? (`?[\w./-]+`?)|(`?[\w./-]+`?) (?:skill|command|tool)\b)"
    r"[\s:,—–-]*(.*)"
)
_PULL_REQUEST = lazy(r"(?:/pull/|\bPR\W{0,6}#)(\d+)")
_ON = lazy(r"(?i)(?:digest|[\"”])[^\"“”]{0,30}? (?:covering|covered|about) (.+?)\.?$")
_ASIDE = lazy(r" ?\([^()]*\)")
_NAMES = {
    "articles": ("title", "article title", "headline", "article", "标题"),
    "built": ("feature", "built", "skill built", "new skill", "name", "功能", "名称"),
}
_DETAILS = {
    "articles": ("topic", "subject", "thesis", "angle", "key idea", "summary", "主题", "摘要"),
    "digests": (
        *("key topics", "topics", "topics covered", "themes", "themes covered", "lead item"),
        *(
            "lead",
            "top story",
            "top stories",
            "highlights",
            "headlines",
            "covered",
            "topic",
            "主题",
        ),
    ),
    "built": (
        *("summary", "description", "what", "what it does", "notes", "purpose", "fix", "change"),
        *("changes", "behavior", "endpoint", "说明", "描述"),
    ),
}
_TROUBLE = (
    "root cause",
    "cause",
    "problem",
    "issue found",
    "issue",
    "error",
    "根因",
    "原因",
    "问题",
)
_REMEDY = ("workaround", "fix", "solution", "解决", "解决方案", "修复")
_COLUMNS = {
    "date": lazy(r"(?i)date|when|\bday\b|added|published|shipped|日期|时间"),
    "detail": lazy(r"(?i)topic|note|desc|summary|detail|theme|about|outcome|主题|说明|备注|描述"),
    "name": lazy(r"(?i)title|name|skill|feature|type|article|digest|tool|标题|名称|技能|功能|类型"),
    "reference": lazy(r"(?i)\bPRs?\b|pull"),
}
_CELL = 160


class Report(NamedTuple):
    """One article, digest or thing built. `kind` is the purpose of the section that lists such."""

    kind: str
    name: str
    detail: str
    reference: str
    sure: bool
    """Whether labelled fields say what was made, and nothing says that it is not done."""
    likely: bool = False
    """The same, but for a name that was read out of a sentence."""


def is_about_one_piece(heading: str) -> bool:
    return any(cue().search(heading) for cue in _REPORTS.values())


def column_role(title: str) -> str:
    """`date`, `name`, `detail`, `reference`, or "" for a column that a report cannot fill."""
    return next((role for role, cue in _COLUMNS.items() if cue().search(title)), "")


def brief(text: str, room: int = _CELL) -> str:
    """The text, or its leading clauses if it is longer than `room`."""
    if width(text) > room and (gist := shorten(text, room)):
        text = gist
    return clauses(text)[0] if width(text) > 1.25 * room else text


def _fields(lines: Sequence[str]) -> dict[str, str]:
    pairs = (split_label(line) for line in reversed(lines))
    return {
        _ASIDE().sub("", label): value.strip()
        for label, value in pairs
        if label and not _EMPTY().match(value)
    }


def _values(fields: dict[str, str], labels: Sequence[str]) -> Iterator[str]:
    return (fields[label] for label in labels if label in fields)


def _names(kind: str, subtitle: str, fields: dict[str, str], lines: Sequence[str]) -> list[str]:
    """The name by its label, by a sentence that announces it, and for want of better."""
    if kind == "built":
        made = (found[1] or found[2] for line in lines if (found := _MADE().match(line)))
        labelled = subtitle or next(_values(fields, _NAMES[kind]), "")
        names = [labelled, next(made, ""), next(_values(fields, ("target", "skill")), "")]
        return [_SUBTITLE().split(name)[0] for name in names]
    titles = (value for value in _values(fields, _NAMES[kind]) if not re.search(r"/\S*\.\w", value))
    quoted = (found[1] for line in lines if (found := _QUOTED().search(line)))
    return [_unquoted(title) for title in (next(titles, ""), next(quoted, ""), subtitle)]


def _unquoted(title: str) -> str:
    whole = re.match(r"[\"“*]+([^\"”*]+)[\"”*]+(?:$|[ .,])", title)
    return whole[1] if whole else re.sub(r" \((?:[^()]{24}|unchanged).*", "", title)


def _is_done(heading: str, fields: dict[str, str], lines: Sequence[str]) -> bool:
    """Whether every remark on the standing of the work, if there is any, says just `done`."""
    remarks = [*_values(fields, ("status", "state", "result", "outcome", "状态"))]
    if not all(is_done_status(remark) or _WENT_WELL().fullmatch(remark) for remark in remarks):
        return False
    pull_request = [value for label, value in map(split_label, lines) if label == "pr"]
    if not all(re.search(r"(?:#|/pull/|^)\d", value) for value in pull_request):
        return False
    return not any(map(sets_aside, [_SUBTITLE().split(heading)[0], *remarks_in(heading)]))


def report(heading: str, lines: Sequence[str]) -> Report | None:
    """The one piece of work that a section is about, if it is about one."""
    if _NOT_A_REPORT().search(heading) or is_recap(heading):
        return None
    title, *rest = (part.strip(" *") for part in _SUBTITLE().split(without_times(heading)))
    kind = next((kind for kind, cue in _REPORTS.items() if cue().search(title)), "")
    fields = _fields(lines)
    is_done = _is_done(heading, fields, lines)
    is_sure = is_done and bool(kind)
    if not kind and "thesis" in fields:
        kind = "articles"
    elif not kind and any(_MADE().match(line) for line in lines):
        kind = "built"
    if not kind or any(_NOTHING_MADE().search(line) for line in lines):
        return None
    subtitle = next(filter(None, rest), "")
    detail = next(_values(fields, _DETAILS[kind]), "")
    if kind == "digests":
        is_sure &= bool(detail)
        told = detail or _covered(lines)
        found = Report(kind, title, brief(told or subtitle), "", is_sure, is_done and bool(told))
        return found if found.detail else None
    labelled, announced, last_resort = _names(kind, subtitle, fields, lines)
    if not (name := labelled or announced or last_resort):
        return None
    is_sure &= bool(labelled)
    is_likely = is_done and bool(labelled or announced)
    if kind == "articles":
        detail = detail or ("" if is_sure else _covered(lines))
        return Report(kind, brief(name), brief(detail), "", is_sure, is_likely)
    described = (_SUBTITLE().split(value, 1) for value in _values(fields, _NAMES[kind]))
    detail = detail or next((parts[-1] for parts in described if parts[-1] != name), "")
    is_sure &= bool(detail)
    detail = detail or next((m[3] for line in lines if (m := _MADE().match(line))), "")
    reference = _pull_request(fields, lines)
    detail = brief(detail.replace(f" ({reference})", ""))
    return Report(kind, brief(name), detail, reference, is_sure, is_likely and bool(detail))


def _covered(lines: Sequence[str]) -> str:
    return next((found[1] for line in lines if (found := _ON().search(line))), "")


def _pull_request(fields: dict[str, str], lines: Sequence[str]) -> str:
    """The work's own pull request. Any other line may be speaking of an earlier one."""
    own = [
        f"PR {value}" for value in _values(fields, ("pr", "pr url", "pr opened", "pull request"))
    ]
    own += filter(_MADE().match, lines)
    return next((f"PR #{found[1]}" for text in own if (found := _PULL_REQUEST().search(text))), "")


def trouble_and_remedy(lines: Sequence[str]) -> tuple[str, str] | None:
    """The `Problem:` and the `Fix:` of a section, which are one lesson only together."""
    fields = _fields(lines)
    trouble, remedy = next(_values(fields, _TROUBLE), ""), next(_values(fields, _REMEDY), "")
    return (trouble, remedy) if trouble and remedy else None
