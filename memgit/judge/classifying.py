"""What one sentence is: a rule, a fact, an anecdote or a passing remark."""

import re

from memgit.judge.shortening import _DIRECTIVE, _STRESSED_WARNING
from memgit.text.patterns import lazy

_RULE = lazy(r"^[\W_]*(?:always|never|do not|don['’]t)\b|^[\W_]*(?:永远|始终|务必|禁止|不要)", re.I)


def is_rule(text: str) -> bool:
    """Whether an entry is a standing order, wherever it stands."""
    return bool(_RULE().match(text))


def gives_advice(text: str) -> bool:
    """Whether a text tells its reader what to do, or what not to."""
    return bool(_DIRECTIVE().search(text) or _STRESSED_WARNING().search(text))
