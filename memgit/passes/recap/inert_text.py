"""Commit messages, notes and transcripts are untrusted. Here they become inert text."""

import re

from memgit.screen.hidden import find_hidden
from memgit.screen.injection import find_injection
from memgit.screen.secrets import redact
from memgit.text.slugs import kebab, slug_words
from memgit.text.words import STOPWORDS

_TERMINAL = re.compile(
    r"(?:\x1b\[|\x9b)[0-?]*[ -/]*[@-~]|\x1b[\]P_^][^\x07\x1b\n]*(?:\x07|\x1b\\)?"
)
_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufeff\ufffe\uffff]")
_MARKUP = re.compile(
    r"(?P<code>(?<![`\\])`(?:(?!<!--)[^`])+`(?!`))|(?P<tag><(?=[A-Za-z/!?]))"
    r"|[`\[\]*]|\\(?=\W|$)|(?<![^\W_])_|_(?![^\W_])|~(?=~)|&(?=#?\w+;)"
)
_OPENS_BLOCK = re.compile(r"^(?:\d{1,9}(?=[.)](?: |$))|(?=#+(?: |$)|[>=|~]|[+-](?: |-|$)))")
_SLUG_BYTES = 60


def clean(text: str) -> str:
    """`text` without terminal escapes, invisible characters or secrets."""
    text = _CONTROL.sub("", _TERMINAL.sub("", "\n".join(text.splitlines())))
    return redact(_without(text, [(run.start, run.end) for run in find_hidden(text)]))


def harmless(text: str) -> str:
    """Cleaned text, less any paragraph that would give orders to the agent that reads a recap."""
    text = clean(text)
    return _without(text, [(block.start, block.end) for block in find_injection(text)])


def _without(text: str, spans: list[tuple[int, int]]) -> str:
    edges = [0, *(edge for span in spans for edge in span), len(text)]
    return "".join(text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True))


def one_line(text: str) -> str:
    # Unwrapping can put a password beside the word that gives it away.
    return redact(" ".join(clean(text).split()))


def inline(text: str) -> str:
    """One line of markdown that renders as `text`. Only the author's code spans stay markup."""

    def escape(found: re.Match[str]) -> str:
        return found["code"] or ("&lt;" if found["tag"] else f"\\{found[0]}")

    return _OPENS_BLOCK.sub(r"\g<0>\\", _MARKUP.sub(escape, one_line(text)), count=1)


def code(text: str) -> str:
    text = one_line(text)
    return inline(text.replace("`", "'")) if "`" in text or "<!--" in text else f"`{text}`"


def capitalised(text: str) -> str:
    """Raise the first letter of an ordinary word, never of an identifier."""
    first = text.partition(" ")[0]
    return text[0].upper() + text[1:] if first.isalpha() and first.islower() else text


def slug(text: str, words: int = 6) -> str:
    """Letters and digits of any script, joined by hyphens: safe as part of a file name."""
    chosen = [word for word in slug_words(text) if word not in ("a", "an", "the")][:words]
    while len(chosen) > 1 and chosen[-1] in STOPWORDS:
        chosen.pop()
    return kebab(chosen, _SLUG_BYTES)
