"""What kind of fact a statement is, and which facts an entry holds."""

import re

from memgit.text.labels import split_label
from memgit.text.patterns import lazy, vocabulary
from memgit.text.sentences import clauses

_GENERIC_KEYS = vocabulary(
    """status state version count total price mode result owner name type date time source sources
    target notes note summary topic title url link path file port size score verdict output action
    progress priority branch pr reason error next goal model host id cost duration deadline window
    状态 版本 结果 时间 进度 备注 来源 类型 名称 数量 端口 原因 问题 解决 现象 目标"""
)
_CORRECTION = lazy(
    r"(?i)\b(?:assum\w+|thought|believed|belief)\b.{0,200}?"
    r"\b(?:wrong|incorrect|false|mistaken|actually|turn(?:s|ed) out)\b"
    r"|\b(?:wrong(?:ly)?|incorrect(?:ly)?|mistaken(?:ly)?) (?:assum|thought|believ)"
    r"|\b(?:we|i) w(?:as|ere) wrong\b|误以为|假设.{0,40}(?:错|不对|不成立)"
)
_PERISHABLE = lazy(
    r"(?i)(?<![\w#/.:-])[$v]?\d|\b(?:currently|for now|still|at the moment|today|this week|pending"
    r"|until|latest|temporar\w+|not yet)\b|[\u3400-\u9fff]\d|目前|当前|暂时"
    # A date that is counted from the day of writing.
    r"|\b(?:tomorrow|yesterday|tonight|ago|(?:mon|tues|wednes|thurs|fri|satur|sun)day"
    r"|(?:this|next|last|in \w+) (?:morning|evening|night|day|week(?:end)?|month|quarter|year)s?)\b"
    r"|[今明昨后][天日晚年]|[本上下]个?[周月]"
)
_FIGURE = lazy(r"[$~]?\d\S* [^\W\d]")


def is_generic_key(key: str) -> bool:
    """Whether `key: value` says nothing without the heading above it."""
    return key in _GENERIC_KEYS


def corrects_assumption(text: str) -> bool:
    return bool(_CORRECTION().search(text[:2000]))


def can_go_stale(text: str) -> bool:
    """Whether a statement holds a figure or a state of affairs, outside code."""
    return bool(_PERISHABLE().search(re.sub(r"`[^`]*`", "", text)))


def facts_in(text: str) -> list[str]:
    """The parts of an entry that can change apart: its clauses, and each figure of a list."""
    found: list[str] = []
    for clause in clauses(text):
        pieces = re.split(r", | [/·|] ", clause)
        is_list = all(
            (split_label(piece)[0] or _FIGURE().match(piece))
            and piece.count("(") == piece.count(")")
            for piece in pieces
        )
        found += pieces if is_list else [clause]
    return found
