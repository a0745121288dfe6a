"""The keywords that every pass shares, and what they mean to the engine."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Literal, TypedDict, cast

from memgit.errors import MemgitError
from memgit.planning.questions import Answer, Answers

if TYPE_CHECKING:
    from memgit.engine.pipeline import Asker, Landing

__all__ = [
    "Answer",
    "Answering",
    "LandingOptions",
    "PassOptions",
    "RecapOptions",
    "UpkeepOptions",
    "WriterOptions",
    "Writing",
]


class Answering(TypedDict, total=False):
    answers: Mapping[str, str | Answer]
    """By a question's id: an option, or an `Answer` that also supplies wording."""
    yes: bool
    """Take the recommended option wherever no answer is given."""
    ask: Asker | None
    """Called with the questions that are still open. It gives answers to any of them, by id."""


class LandingOptions(TypedDict, total=False):
    """Without one of these three, the change is written and staged."""

    dry_run: bool
    commit: bool
    propose: bool


class PassOptions(Answering, LandingOptions, total=False):
    """The keywords of a pass."""


class Writing(TypedDict, total=False):
    writer: str | bool | None
    """`claude`, `codex` or a shell command. True means `git config memgit.writer`."""
    timeout: float | None
    """In seconds, for each of a writer's two rounds."""
    budget: int | None
    """In tokens, for the brief."""
    waiting: Callable[[str, float], None] | None
    """Called about once a second while a writer runs, with a line to show and the seconds spent."""


class WriterOptions(PassOptions, Writing, total=False):
    """The keywords of a pass that a writer can do. With one, its result is an `Applied`."""


class RecapOptions(Answering, Writing, total=False):
    """The keywords of a recap, which is always a proposal."""


class UpkeepOptions(LandingOptions, Writing, total=False):
    """Without `writer`, it is `git config memgit.writer` if that is set. False means none."""


def has_writer(options: Writing) -> bool:
    return options.get("writer") not in (None, False)


def without_writer(options: WriterOptions) -> PassOptions:
    rest = {key: value for key, value in options.items() if key not in Writing.__annotations__}
    return cast("PassOptions", rest)


def answers_in(options: Answering, known: type = Answering) -> Answers:
    _require_known(options, known)
    given = {
        name.strip().lower(): Answer(answer) if isinstance(answer, str) else answer
        for name, answer in options.get("answers", {}).items()
    }
    return Answers(given, options.get("yes", False))


def _require_known(options: Mapping[str, object], known: type) -> None:
    """Python does not check such keywords, and a misspelt `dry_run` would write."""
    if unknown := options.keys() - known.__annotations__.keys():
        raise TypeError(f"unexpected keyword argument {min(unknown)!r}")


def landing_in(options: LandingOptions, known: type = PassOptions) -> Landing | Literal["propose"]:
    _require_known(options, known)
    landings: tuple[Landing | Literal["propose"], ...] = ("dry-run", "commit", "propose")
    chosen = [landing for landing in landings if options.get(landing.replace("-", "_"))]
    if len(chosen) > 1:
        raise MemgitError("give only one of dry_run, commit and propose.")
    return chosen[0] if chosen else "stage"


def require_positive(**numbers: int | None) -> None:
    for name, number in numbers.items():
        if number is not None and number < 1:
            raise MemgitError(f"{name} is {number}. Give 1 or more.")
