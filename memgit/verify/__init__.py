"""Holds a text to its sources. It catches inventions and slips, and cannot prove meaning."""

from memgit.verify.comments import holds_comment
from memgit.verify.quotes import holds_quote, section_around
from memgit.verify.wording import Evidence, dropped, faults, inventions, slips

__all__ = [
    "Evidence",
    "dropped",
    "faults",
    "holds_comment",
    "holds_quote",
    "inventions",
    "section_around",
    "slips",
]
