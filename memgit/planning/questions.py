"""What a pass asks when it is not sure, and the answers that it is given."""

from collections.abc import Mapping
from typing import NamedTuple

from memgit.errors import MemgitError


class Answer(NamedTuple):
    option: str
    text: str | None = None
    """Wording supplied with the choice. The guard checks it like any other text."""


class Question(NamedTuple):
    kind: str
    key: str
    """What it is about, free of line numbers and dates, so that its id is the same next run."""
    text: str
    options: tuple[str, ...]
    recommended: str | None
    sides: tuple[tuple[str, str], ...] = ()
    """The texts to choose between, each after its label."""
    takes_wording: tuple[str, ...] = ()
    """The options that accept wording."""
    optional: bool = False
    """An offer that holds nothing back: listed in JSON only, and never put on a terminal."""

    @property
    def id(self) -> str:
        import hashlib  # a commit rarely asks

        digest = hashlib.sha256(f"{self.kind}\0{self.key}".encode(errors="replace")).hexdigest()
        return f"{self.kind}-{digest[:8]}"


class Answers(NamedTuple):
    given: Mapping[str, Answer] = {}
    yes: bool = False
    """Take the recommended option wherever no answer is given."""

    def to(self, question: Question) -> Answer | None:
        answer = self.given.get(question.id)
        if answer is None:
            return Answer(question.recommended) if self.yes and question.recommended else None
        if answer.option.lower() not in question.options:
            options = ", ".join(question.options)
            raise MemgitError(
                f"`{answer.option}` does not answer {question.id}. Give one of {options}."
            )
        return answer._replace(option=answer.option.lower())
