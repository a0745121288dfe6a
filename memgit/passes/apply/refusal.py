"""Why an edit does not land, in words that its writer can act on."""

from __future__ import annotations

from collections.abc import Mapping

from memgit.errors import RefusedError
from memgit.phrasing import clipped
from memgit.screen.secrets import redact

_SHOWN = 80


class EditError(Exception):
    """One edit's fault."""


class EditsRefusedError(RefusedError):
    def __init__(self, reasons: Mapping[int, str]) -> None:
        self.reasons = dict(reasons)
        listed = "".join(f"\n  edit {number}: {reason}" for number, reason in reasons.items())
        super().__init__(f"nothing was written, since edits were refused:{listed}")


def shown(text: str) -> str:
    return f'"{clipped(" ".join(redact(text).split()), _SHOWN)}"'
