"""The ids of tickets and pull requests."""

import re

from memgit.text.patterns import lazy

TRACKER_KEY = r"[A-Z]{2,10}-"
"""A pattern for what stands before the number in `ISS-004`."""

_TICKET = lazy(rf"(?<![\w&])#\d+\b|\b{TRACKER_KEY}\d+\b")


def tickets(text: str) -> set[str]:
    """The pull requests and issues that a text names, such as `#12` and `ISS-004`."""
    return set(_TICKET().findall(text))


def heading_ticket(text: str) -> str | None:
    """The issue that an entry is about, if it opens with one."""
    found = re.match(rf"[\W_]*({TRACKER_KEY}\d+)\b", text)
    return found[1] if found else None
