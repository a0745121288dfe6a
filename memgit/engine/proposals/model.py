"""What a proposal stores. This is a released format: add keys, and never change one's meaning."""

import json
from collections.abc import Mapping, Sequence
from typing import Any, Literal, NamedTuple

from memgit.engine.proposal_summary import ProposalSummary
from memgit.errors import MemgitError
from memgit.planning.questions import Answer, Answers

VERSION = 1
State = Literal["pending", "accepted", "rejected"]


class Proposal(NamedTuple):
    """A pass's name, options and answers, which is all that it takes to plan it again."""

    id: str
    kind: str
    title: str
    created: str
    options: Mapping[str, Any] = {}
    answers: Mapping[str, list[Any]] = {}
    yes: bool = False
    questions: Sequence[str] = ()
    """The ids of those that were open when it was made."""
    base: str | None = None
    branch: str | None = None
    store: str | None = None
    """The one store that it is for, from the repository root; absolute if git does not hold it."""
    project: str | None = None
    """Where it was made, if it is kept outside git."""
    covers: Sequence[str] = ()
    """Digests of the commits or changes that it stands for, so that none is proposed twice."""
    edits: Mapping[str, list[str]] = {}
    """For each file that the user edited: the text as proposed, and as they left it."""

    def answered(self, more: Answers) -> Answers:
        kept = {name: Answer(*answer) for name, answer in self.answers.items()}
        return Answers({**kept, **more.given}, self.yes or more.yes)

    def summary(self) -> ProposalSummary:
        return ProposalSummary(
            self.id,
            self.kind,
            self.title,
            self.created,
            self.base,
            self.branch,
            self.store,
            len(self.questions),
        )

    def dumps(self) -> str:
        return json.dumps({"version": VERSION, **self._asdict()})

    @classmethod
    def loads(cls, text: str | bytes) -> "Proposal":
        """Raises MemgitError with what is wrong, as the end of a sentence."""
        try:
            data = json.loads(text)
            if data["version"] > VERSION:
                raise MemgitError(f"has format version {data['version']}: upgrade memgit")
            return cls(**{key: data[key] for key in cls._fields if key in data})
        except (ValueError, TypeError, KeyError, RecursionError):
            raise MemgitError("is damaged: delete it") from None


def digest(*parts: object) -> str:
    import hashlib  # most runs only list proposals

    return hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()[:12]
