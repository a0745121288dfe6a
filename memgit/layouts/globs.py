"""The globs of a layout's file, as regular expressions.

`*` stays in a folder and `**` crosses them. `[a-z]` and `{one,other}` are as in a shell.
"""

from __future__ import annotations

import re
from collections.abc import Sequence

Globs = str | Sequence[str]

_TOKEN = re.compile(r"\\.|\*\*/?|\[[^]]+]|.", re.DOTALL)
# No path holds a NUL, so one search can run over a listing that NULs divide.
_MEANING = {
    "**/": r"(?:[^\0]*/)?",
    "**": r"[^\0]*",
    "*": r"[^/\0]*",
    "{": "(?:",
    ",": "|",
    "}": ")",
}


def as_one(globs: Globs) -> str:
    return globs if isinstance(globs, str) else "{" + ",".join(globs) + "}"


def regex_of(globs: Globs) -> str:
    return "".join(map(_translated, _TOKEN.findall(as_one(globs))))


def alternatives(glob: str) -> list[str]:
    """A glob that opens with a plain `{one,other}`, as one glob for each."""
    choice = re.match(r"\{([^{}]*)\}(.*)", glob)
    return [option + choice[2] for option in choice[1].split(",")] if choice else [glob]


def escaped(name: str) -> str:
    """The glob that matches this name alone."""
    return re.sub(r"[][\\*{},]", r"\\\g<0>", name)


def _translated(token: str) -> str:
    if token in _MEANING:
        return _MEANING[token]
    return token if token[0] == "[" and token[1:] else re.escape(token[-1])
