"""`Key: value` lines whose key can hold only one value at a time."""

import re

from memgit.judge.claim import bare
from memgit.judge.verdict import Verdict
from memgit.text.patterns import vocabulary

# A project has one default branch but many "Known bug"s, and only the key tells which kind it is.
_ONE_OF = vocabulary(
    """address backend branch bucket channel cluster command database db directory domain editor
    endpoint engine environment folder format formatter frequency framework host hostname language
    lead level licence license linter locale location maintainer manager mode model on-call owner
    path plan platform provider region registry runner runtime schedule server shell strategy
    target theme tier timezone tool url version zone"""
)
# Alone, "Command:" or "Server:" is a field of whatever the line is about.
_CLEAR_ALONE = vocabulary(
    "database db editor formatter framework licence license linter on-call region runtime timezone"
)
_THE_ONE = vocabulary("active current default main preferred primary")
_ONE_OF_UNSPACED = ("数据库", "分支", "模型", "地址", "版本", "负责人", "时区", "框架", "环境")
_ONE_OF_MANY = vocabulary("new another other extra added watched tracked blocked known supported")
_MOST_WORDS = 4


def _setting(text: str) -> tuple[list[str], str] | None:
    found = re.fullmatch(r"([^:：,;]{1,50})(?:: |：)\s*([^,;，；()（）]{1,200}?)[.。]?", bare(text))
    if not found or len(found[2].split()) > _MOST_WORDS or re.search(r"[.!?—–] | and ", found[2]):
        return None
    return found[1].casefold().split(), found[2].strip("`'\" ")


def changed_setting(old: str, new: str) -> Verdict | None:
    """A sure update, if both are the same single-valued key with one short value each."""
    if (
        max(len(old), len(new)) > 300
        or not (before := _setting(old))
        or not (after := _setting(new))
    ):
        return None
    (key, was), (other_key, now) = before, after
    # A value that only grew or shrank may be the same one, told more or less exactly.
    words, other_words = set(was.casefold().split()), set(now.casefold().split())
    if not key or key != other_key or words <= other_words or other_words <= words:
        return None
    is_single = key[-1].endswith(_ONE_OF_UNSPACED) or key[-1] in _CLEAR_ALONE
    if len(key) > 1:
        is_single |= key[-1] in _ONE_OF or (key[0] in _THE_ONE and not key[-1].endswith("s"))
    if not is_single or key[0] in _ONE_OF_MANY or len(words) > len(other_words) + 1:
        return None
    return Verdict("update", True, f"one setting, a new value ({was} → {now})")
