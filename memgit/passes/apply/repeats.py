"""Whether memory says a text already, in the same words."""

import unicodedata

from memgit.text.words import signed_wording, signs


def is_repeat(text: str, known: str) -> bool:
    return signed_wording(text) == signed_wording(known) and marks(text) == marks(known)


def marks(text: str) -> list[str]:
    """Its signs and currencies: `€5` is not `$5`."""
    return [*signs(text), *(sign for sign in text if unicodedata.category(sign) == "Sc")]
