"""Text that must stay where it is until a person has seen to it."""

from __future__ import annotations

import re

from memgit.planning.plan import Plan
from memgit.screen.secrets import find_secrets


def is_held(plan: Plan, path: str, text: str) -> bool:
    """Whether the text may not be moved or quoted. If so, the plan says why."""
    if find_secrets(text):
        fault = "holds a secret"
    elif re.search(r"(?m)^<{7} ", text) and re.search(r"(?m)^>{7} ", text):
        fault = "holds an unresolved merge"
    else:
        return False
    note = f"{plan.store.name(path)} stays: it {fault}. `memgit check` names the line."
    if note not in plan.notes:
        plan.notes.append(note)
    return True
