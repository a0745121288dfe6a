"""Every guess about what a text means. Other packages import from here and from `lexicon` alone.

`relate`, `worth` and `Verdict` are public. Each name loads on first use, so a commit pays only for
what it asks.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from memgit.judge.claim import bare as bare, read_claim as read_claim
    from memgit.judge.classifying import (
        classify as classify,
        gives_advice as gives_advice,
        is_rule as is_rule,
    )
    from memgit.judge.closure import (
        asks_to_close as asks_to_close,
        doubts as doubts,
        finishes as finishes,
        is_done_status as is_done_status,
        is_single_task as is_single_task,
        reopens as reopens,
        task_terms as task_terms,
    )
    from memgit.judge.conflicts import contradict as contradict, repeats as repeats
    from memgit.judge.fixed_bugs import bug_terms as bug_terms, fixes as fixes
    from memgit.judge.headings import (
        announces as announces,
        is_recap as is_recap,
        is_upkeep as is_upkeep,
        purpose as purpose,
        purpose_under as purpose_under,
        remarks_in as remarks_in,
        subject_of as subject_of,
        without_times as without_times,
    )
    from memgit.judge.relation import relate as relate
    from memgit.judge.shortening import shorten as shorten
    from memgit.judge.statements.reading import (
        CLEAR as CLEAR,
        LIKELY as LIKELY,
        POSSIBLE as POSSIBLE,
        Passage as Passage,
        Statement as Statement,
        label_kind as label_kind,
        leads_in as leads_in,
        names_a_subject as names_a_subject,
    )
    from memgit.judge.statements.timeline import (
        is_altered as is_altered,
        is_kept as is_kept,
        standing as standing,
    )
    from memgit.judge.statements.trimming import shortened as shortened
    from memgit.judge.thresholds import (
        NAMES_THE_FAULT as NAMES_THE_FAULT,
        NAMES_THE_TASK as NAMES_THE_TASK,
    )
    from memgit.judge.topics.agreement import (
        are_rivals as are_rivals,
        denied_terms as denied_terms,
        disagree as disagree,
        is_roundabout as is_roundabout,
        says_only_a_choice as says_only_a_choice,
    )
    from memgit.judge.topics.coverage import (
        adds_to as adds_to,
        covers as covers,
        disputed_clauses as disputed_clauses,
        extends as extends,
        lost as lost,
    )
    from memgit.judge.topics.gist import Scale as Scale, similar as similar, terms_of as terms_of
    from memgit.judge.topics.grouping import TopicIndex as TopicIndex, group as group
    from memgit.judge.topics.kinds import kind_of as kind_of
    from memgit.judge.topics.naming import (
        Label as Label,
        by_term as by_term,
        label as label,
        slug as slug,
        topic_key as topic_key,
        topics_of as topics_of,
    )
    from memgit.judge.value import SURE_FROM as SURE_FROM, evidence as evidence, worth as worth
    from memgit.judge.verdict import Verdict as Verdict

__all__ = ["Verdict", "relate", "worth"]
_FACE = {
    # One text, or two.
    "verdict": "Verdict",
    "value": "worth evidence SURE_FROM",
    "relation": "relate",
    "classifying": "classify is_rule gives_advice",
    "shortening": "shorten",
    "claim": "read_claim bare",
    # Headings.
    "headings": (
        "purpose purpose_under announces is_upkeep is_recap subject_of remarks_in without_times"
    ),
    # Standing entries that meet by chance.
    "conflicts": "repeats contradict",
    # Work that is over.
    "closure": "finishes reopens doubts task_terms asks_to_close is_single_task is_done_status",
    "fixed_bugs": "fixes bug_terms",
    "thresholds": "NAMES_THE_TASK NAMES_THE_FAULT",
    # Working notes.
    "statements.reading": (
        "Passage Statement CLEAR LIKELY POSSIBLE label_kind leads_in names_a_subject"
    ),
    "statements.timeline": "standing is_kept is_altered",
    "statements.trimming": "shortened",
    # Topics.
    "topics.gist": "similar Scale terms_of",
    "topics.grouping": "group TopicIndex",
    "topics.agreement": "disagree are_rivals says_only_a_choice is_roundabout denied_terms",
    "topics.coverage": "covers extends adds_to lost disputed_clauses",
    "topics.kinds": "kind_of",
    "topics.naming": "Label label slug topics_of topic_key by_term",
}
_HOMES = {name: module for module, names in _FACE.items() for name in names.split()}


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    found = globals()[name] = getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
    return found
