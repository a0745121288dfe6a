"""Choices in a file pattern, as in `*.{js,ts}`."""

import re

_MOST_SPELLINGS = 100


def spellings(glob: str) -> list[str]:
    """The pattern once for each choice in its braces. Many choices multiply, so there is a cap."""
    waiting, found = [glob], list[str]()
    while waiting and len(found) < _MOST_SPELLINGS:
        text = waiting.pop()
        if choice := re.search(r"\{([^{}]*)\}", text):
            start, end = choice.span()
            waiting += (text[:start] + one + text[end:] for one in reversed(choice[1].split(",")))
        else:
            found.append(text)
    return found
