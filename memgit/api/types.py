"""The types that `Memory` takes and gives."""

from memgit.briefing.upkept import Upkept
from memgit.engine.outcome import Outcome
from memgit.engine.pipeline import Asker
from memgit.engine.proposal_summary import ProposalSummary
from memgit.passes.apply.job.answers import Applied, Refusal, Remembered
from memgit.planning.briefing.page import Brief
from memgit.planning.questions import Answer, Question
from memgit.queries.originals import Archived, Originals
from memgit.queries.recall.ranking import Result
from memgit.queries.recall.search import Found
from memgit.queries.review.model import Review
from memgit.queries.status import Status
from memgit.queries.why.life import Life
from memgit.rules.rule import Finding, Rule
from memgit.store.edits import Change

__all__ = [
    "Answer",
    "Applied",
    "Archived",
    "Asker",
    "Brief",
    "Change",
    "Finding",
    "Found",
    "Life",
    "Originals",
    "Outcome",
    "ProposalSummary",
    "Question",
    "Refusal",
    "Remembered",
    "Result",
    "Review",
    "Rule",
    "Status",
    "Upkept",
]
