"""Which edits of an answer are refused, and why."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from memgit.errors import RefusedError
from memgit.passes.apply.refusal import EditsRefusedError
from memgit.planning.answer import WriterEdit

Trial = Callable[[Sequence[WriterEdit]], object]
"""Plans these edits, and raises what the pass or the guard raises."""


def refusals(edits: Sequence[WriterEdit], trial: Trial) -> dict[int, str]:
    """The reason for each edit that must go for the others to land together."""
    reasons: dict[int, str] = {}
    while True:
        rest = [edit for edit in edits if edit.number not in reasons]
        try:
            trial(rest)
        except EditsRefusedError as error:
            reasons |= error.reasons
        except RefusedError:
            trial([])  # a fault of the store's own is no edit's
            return reasons | _blamed(rest, trial)
        else:
            return reasons


def _blamed(edits: Sequence[WriterEdit], trial: Trial) -> dict[int, str]:
    """The guard judges a plan whole, so its culprits are found by halving."""
    admitted: list[WriterEdit] = []
    reasons: dict[int, str] = {}

    def admit(group: Sequence[WriterEdit]) -> None:
        try:
            trial(sorted([*admitted, *group], key=lambda edit: edit.number))
        except RefusedError as error:
            if len(group) == 1:
                reasons[group[0].number] = _reason(error, group[0].number)
            else:
                admit(group[: len(group) // 2])
                admit(group[len(group) // 2 :])
        else:
            admitted.extend(group)

    admit(edits)
    # A later edit may have made the room, or written the file, that an earlier one needed.
    for edit in [edit for edit in edits if edit.number in reasons] if admitted else ():
        del reasons[edit.number]
        admit([edit])
    return reasons


def _reason(error: RefusedError, number: int) -> str:
    if isinstance(error, EditsRefusedError):
        return error.reasons.get(number) or "it undoes what another edit needs"
    return str(error).rpartition("nothing was written: ")[2].rstrip(".")
