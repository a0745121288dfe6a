"""The functions, classes, scripts and targets that memory cites, and the lines that define them.

A name of a script or a target is written with its runner, as in `make lint`.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from memgit.citations.spans import code_spans, command_blocks, compiled
from memgit.store.document import Document

_LONGEST_LINE = 400
_DOTTED = rb"(?:await |new |[@<])?([A-Za-z_][\w.:#]{2,100})(\(.*\))?(?: ?/?>|;)?"
# A plain word in backticks may be anything, so it counts only where it is called.
_COMPOUND = r"[A-Za-z0-9]_[A-Za-z]|^_[a-z]|[a-z][A-Z]|^[A-Z]+[a-z]"
# As in `shop.settings_test`, `shop.wsgi:app` or `shop.cart.Basket`.
_MODULE = rb"(?<![\w./@$-])[a-z_]\w{0,60}(?:\.[a-z_]\w{0,60}){1,9}(?![\w/(*-]|\.[a-z_])"
_RUN = (
    rb"(?m)(?:^|(?<=[`;&]))[ \t]*(?:\$ )?(?:\w+=\S* )*"
    rb"(?:(make|just)|(?:npm|bun) run|(?:pnpm|yarn)(?: run)?) +([A-Za-z][\w:.-]{0,60})(?![\w=/*<{])"
)

_SOURCE = (
    *("py", "pyi", "js", "jsx", "mjs", "cjs", "ts", "tsx", "mts", "vue", "svelte", "go", "rs"),
    *("rb", "php", "java", "kt", "scala", "cs", "swift", "dart", "c", "h", "cc", "cpp", "hpp"),
    *("sh", "bash", "zsh", "lua", "ex", "exs", "pl", "sol", "zig"),
)
_KEYWORDS = (
    "def|defp|class|function|func|fn|fun|sub|struct|enum|trait|interface|type|module|record"
    "|object|protocol|actor|mixin|union|typealias"
)
_IN_SOURCE = (
    rf"\s*(?:[a-z]+(?:\(\w+\))? ){{0,4}}(?:{_KEYWORDS})\*? (?:\([^()]*\) |self\.)?(\w+)"
    r"(?=\s*(?:[(<\[{:=;]|$)| (?:extends|implements|on|struct|interface|func|do)\b)"
    r"|\s*(?:export )?const (\w+)(?:: [^=]+)? = (?:async )?(?:\(|function\b|\w+ =>)"
    r"|export const (\w+)"
    # A method or a shell function: types or modifiers, the name, its parameters and a body.
    r"|\s*(?!(?:return|else|new|await)\b)(?:[\w<>\[\],*&?:]+ ){0,6}"
    r"\*?(\w+) ?\([^;=\"']*\)[^;(=]*\{\s*$"
    r"|\s*(?:public|private|protected|internal) (?:[\w<>\[\],?]+ ){1,5}(\w+)\("
)
_TARGET = r"([A-Za-z][\w.-]*) *:(?![=:])"
_RECIPE = r"@?([A-Za-z][\w-]*)(?: [^:]*)?:(?!=)"
_SCRIPT = r"(?:^|[{,])\s*\"([\w:.-]+)\": *\"(?![\^~\d*<>]|workspace:|latest\")"


class Kind(NamedTuple):
    runner: str
    files: tuple[str, ...]
    """Globs for the names of the files that define such names."""
    definition: str


KINDS = (
    Kind("", tuple(f"*.{ending}" for ending in _SOURCE), _IN_SOURCE),
    Kind("make", ("Makefile", "makefile", "GNUmakefile", "*.mk"), _TARGET),
    Kind("just", ("justfile", "Justfile", "*.just"), _RECIPE),
    Kind("npm run", ("package.json",), _SCRIPT),
)
_BY_FILE = {glob.lstrip("*"): kind for kind in KINDS for glob in kind.files}


class CitedName(NamedTuple):
    name: str
    start: int


def cited_names(document: Document) -> Iterator[CitedName]:
    spans = code_spans(document)
    for span in spans:
        if dotted := compiled(_DOTTED).fullmatch(span[1]):
            words = re.findall(r"\w+", dotted[1].decode())
            is_file = len(words) > 1 and not dotted[2] and words[-1] in (*_SOURCE, "md", "json")
            for word in () if is_file else words:
                if (dotted[2] and word == words[-1]) or compiled(_COMPOUND).search(word):
                    yield CitedName(word, span.start())
    for start, end in [*(span.span(1) for span in spans), *command_blocks(document)]:
        for run in compiled(_RUN).finditer(document.data, start, end):
            runner = run[1].decode() if run[1] else "npm run"
            yield CitedName(f"{runner} {run[2].decode()}", run.start(2))


def cited_modules(document: Document) -> Iterator[tuple[str, int, int]]:
    """The dotted words in spans and commands. Only git can show that one is a Python module."""
    for start, end in [*(s.span(1) for s in code_spans(document)), *command_blocks(document)]:
        if document.data.find(b".", start, end) >= 0:
            for word in compiled(_MODULE).finditer(document.data, start, end):
                if not is_source(name := word[0].decode()) and not name.endswith(".md"):
                    yield name, *word.span()


def is_source(path: str) -> bool:
    return path.rpartition(".")[2] in _SOURCE


def kind_of(name: str) -> tuple[Kind, str]:
    """A name's kind, and the word that stands for it in the code."""
    runner, _, word = name.rpartition(" ")
    return next(kind for kind in KINDS if kind.runner == runner), word


def defined_by(path: str, line: str) -> list[str]:
    """The names that this line of this file defines."""
    file = path.rpartition("/")[2]
    kind = _BY_FILE.get(file) or _BY_FILE.get(file[file.rfind(".") :])
    if kind and kind.definition == _SCRIPT:  # JSON may hold any number on one line
        return [f"{kind.runner} {word}" for word in compiled(_SCRIPT).findall(line)]
    found = kind and len(line) < _LONGEST_LINE and compiled(kind.definition).match(line)
    return [f"{kind.runner} {found[found.lastindex or 0]}".strip()] if kind and found else []
