"""Does a report show that the bug behind a lesson is fixed?"""

import re

from memgit.judge.classifying import is_rule
from memgit.judge.closure import OPEN, is_free_of, share_of
from memgit.judge.lexicon import progress
from memgit.judge.lexicon.progress import UNFINISHED
from memgit.judge.thresholds import FOLLOWS_THE_REMEDY, NAMES_THE_FAULT, SURELY_NAMES_THE_FAULT
from memgit.judge.verdict import Verdict
from memgit.text.mentions import subject
from memgit.text.words import terms


def bug_terms(lesson: str) -> set[str]:
    """The terms of the fault that a lesson works around; none if it describes no fault."""
    return (
        set(terms(subject(lesson)))
        if progress.BUG().search(lesson) and not is_rule(lesson)
        else set()
    )


def fixes(lesson: str, report: str) -> Verdict:
    """Whether a log line shows a lesson's bug as `fixed`, or leaves it `open`.

    Getting past a bug by following the lesson is no fix: it shows that the lesson holds.
    """
    wanted = bug_terms(lesson)
    share = share_of(wanted, report)
    gone = bool(progress.WORKAROUND_GONE().search(report))
    plain = re.sub(r"(?i)no longer|不再", "", report)
    if (
        len(wanted) < 2
        or share < NAMES_THE_FAULT
        or not is_free_of(UNFINISHED(), plain, subject(lesson))
    ):
        return OPEN
    if is_free_of(progress.FIXED(), report, lesson) and not gone:
        return OPEN
    remedy = set(terms(lesson)) - wanted
    if not gone and (
        progress.WORKED_AROUND().search(report) and share_of(remedy, report) >= FOLLOWS_THE_REMEDY
    ):
        return OPEN
    return Verdict("fixed", gone and share >= SURELY_NAMES_THE_FAULT, report)
