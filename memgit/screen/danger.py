"""Text that memgit never copies or brings back, and whose removal is no loss."""

from memgit.screen.hidden import find_hidden
from memgit.screen.injection import find_injection
from memgit.screen.secrets import find_secrets


def danger_in(text: str) -> str:
    """What it holds, to follow "This holds …". Empty if it is harmless."""
    if find_secrets(text):
        return "a secret"
    if find_hidden(text):
        return "hidden text"
    return "a planted instruction" if find_injection(text) else ""
