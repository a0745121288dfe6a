"""A title for a file's name, in the words and capitals of the statement that it came from."""

import re

_LONGEST_WHOLE = 40


def title_for(name: str, statement: str) -> str:
    """A name that skips words of a short statement could change its sense, so that stays whole."""
    words = re.sub(r"[_-]+", " ", name).split()
    spelt = [_spelling([word], statement) for word in words]
    if together := _spelling(words, statement):
        title = re.sub(r"[_-]+", " ", together)
    elif words and all(spelt) and len(statement) <= _LONGEST_WHOLE:
        return statement.rstrip(".")
    else:
        title = " ".join(own or word for own, word in zip(spelt, words, strict=True))
    return title[:1].upper() + title[1:] if title.partition(" ")[0].islower() else title


def _spelling(words: list[str], statement: str) -> str | None:
    pattern = r"[ ,:/._-]{1,2}".join(map(re.escape, words))
    found = re.search(rf"(?i)(?<![^\W_]){pattern}(?![^\W_])", statement)
    return found[0] if found else None
