"""Does a report show that the bug behind a lesson is fixed?"""

import re

from memgit.judge.classifying import is_rule
from memgit.judge.closure import OPEN, UNFINISHED, is_free_of, share_of
from memgit.judge.verdict import Verdict
from memgit.text.mentions import subject
from memgit.text.patterns import lazy
from memgit.text.words import terms

_FIXED = lazy(r"\b(?:fixed|resolved|patched|no longer(?! work))\b|已修复|修复了|已解决|不再", re.I)
_WORKAROUND_GONE = lazy(
    r"\bno longer (?:needed|necessary|required|applies)\b|\b(?:fixed|patched) upstream\b"
    r"|\b(?:removed|dropped|deleted) the workaround\b|\bworkaround (?:removed|dropped)\b|不再需要",
    re.I,
)
_WORKED_AROUND = lazy(
    r"\b(?:fixed|resolved)\b[^.;]*\b(?:by|with|using)\b|\bworked around\b|通过", re.I
)
_BUG = lazy(
    r"\b(?:bug\w*|broken|breaks?|crash\w*|fail\w*|errors?|hangs?|leaks?|times? out|timeouts?|flaky"
    r"|drops?|loses?|truncates?|corrupts?|ignores?|rejects?|returns?|throws?|wrong\w*|lacks?"
    r"|blocks?|cannot|workaround|until)\b|n['’]t\b|失败|报错|崩溃|错误|超时|丢失|无法|临时",
    re.I,
)


def bug_terms(lesson: str) -> set[str]:
    """The terms of the fault that a lesson works around; none if it describes no fault."""
    return set(terms(subject(lesson))) if _BUG().search(lesson) and not is_rule(lesson) else set()


def fixes(lesson: str, report: str) -> Verdict:
    """Whether a log line shows a lesson's bug as `fixed`, or leaves it `open`.

    Getting past a bug by following the lesson is no fix: it shows that the lesson holds.
    """
    wanted = bug_terms(lesson)
    share = share_of(wanted, report)
    gone = bool(_WORKAROUND_GONE().search(report))
    plain = re.sub(r"(?i)no longer|不再", "", report)
    if len(wanted) < 2 or share < 0.5 or not is_free_of(UNFINISHED(), plain, subject(lesson)):
        return OPEN
    if is_free_of(_FIXED(), report, lesson) and not gone:
        return OPEN
    remedy = set(terms(lesson)) - wanted
    if not gone and (_WORKED_AROUND().search(report) and share_of(remedy, report) >= 0.3):
        return OPEN
    return Verdict("fixed", gone and share >= 0.6, report)
