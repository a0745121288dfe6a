"""Put someone else's text into GitHub markdown so that it is shown and does nothing."""

import html
import re
from collections.abc import Callable

# GitHub finds mentions, references, links and emoji in the rendered page, where escapes are
# gone. It leaves only code alone, so words that could be one become code.
_WORD = re.compile(r"[A-Za-z0-9@#:/._+=?%~-]+")
_ACTIVE = re.compile(r"@[\w-]|#\d|://|www\.|:(?!\d\d:)[\w+-]+:|\bgh-\d", re.IGNORECASE)
_SPAN = re.compile(r"(?<![`\\])`([^`\n]+)`(?!`)")
# In a glob, such as `**/jobs/*.sh`, stars mark nothing.
_EMPHASIS = re.compile(
    r"(?<!/)\*\*(?![\s*]|/\S{0,200}\*[/.])(?P<b>(?:[^*]|\*(?!\*)){1,500}?)(?<=[^\s*])\*\*"
    r"|(?<![\w*/.])\*(?=\w)(?P<i>[^*]{1,200})(?<=[^\s/])\*(?![\w*/])"
)
# A `$` before a letter or a digit cannot close a formula. Brackets make a link only before `(`, or
# with a definition, which has to open a line.
_MARKUP = re.compile(r"[\\`*<~\n]|(?<=\])\(|(?<![^\W_])_|_(?![^\W_])|&(?=#?\w+;)|\$(?!\w)")
_SPELLINGS = {"\n": " ", "$": "<span>$</span>", "<": "&lt;", "&": "&amp;", "`": "&#96;"}
_OPENS_BLOCK = re.compile(r"^(?:\d+(?=[.)](?:\s|$))|(?=[#>+=\[-]))")


def prose(text: str) -> str:
    """The text on one line, with its own emphasis and code. It must not open that line."""
    return _inert(text, _escape, lambda word: f"`{word}`")


def opening(line: str) -> str:
    """A line that `prose` made, fit to open a list item."""
    return _OPENS_BLOCK.sub(lambda start: f"{start[0]}\\", line)


def label(text: str) -> str:
    """The text inside an HTML element such as `<summary>`, where markdown is not read."""
    return _inert(text, _html, code_element)


def code_element(text: str) -> str:
    return f"<code>{html.escape(text, quote=False)}</code>"


def code(text: str) -> str:
    """A path or a command, in a fixed-width font."""
    if re.fullmatch(r"[^`<>|\n\[\]]+", text):
        return f"`{text}`"
    return f"<code>{_escape(text).replace('://', '&#58;//')}</code>"


def fenced(text: str, language: str = "") -> list[str]:
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall(r"`+", text))])
    return [fence + language, *text.split("\n"), fence]


def _inert(text: str, escape: Callable[[str], str], fixed: Callable[[str], str]) -> str:
    # Stars inside a code span mark nothing.
    masked = _SPAN.sub(lambda span: "x" * len(span[0]), text)
    pieces, position = [], 0
    for found in _EMPHASIS.finditer(masked):
        tag = "b" if found["b"] else "i"
        inner = _with_code(text[found.start(tag) : found.end(tag)], escape, fixed)
        pieces.append(_with_code(text[position : found.start()], escape, fixed))
        pieces.append(f"<{tag}>{inner}</{tag}>")
        position = found.end()
    return "".join([*pieces, _with_code(text[position:], escape, fixed)])


def _with_code(text: str, escape: Callable[[str], str], fixed: Callable[[str], str]) -> str:
    runs = [""]  # plain text and code in turn

    def add_code(word: str) -> None:
        if len(runs) > 1 and not runs[-1]:  # two spans side by side would read as one longer fence
            runs[-2] += word
        else:
            runs.extend([word, ""])

    for number, piece in enumerate(_SPAN.split(text)):
        if number % 2:
            add_code(piece)
            continue
        position = 0
        for word in _WORD.finditer(piece):
            if _ACTIVE.search(word[0]):
                runs[-1] += piece[position : word.start()]
                add_code(active := word[0].rstrip(".?"))
                position = word.start() + len(active)
        runs[-1] += piece[position:]
    return "".join(fixed(run) if number % 2 else escape(run) for number, run in enumerate(runs))


def _escape(text: str) -> str:
    return _MARKUP.sub(lambda mark: _SPELLINGS.get(mark[0], f"\\{mark[0]}"), text)


def _html(text: str) -> str:
    return re.sub(r"\$(?!\w)", "<span>$</span>", html.escape(text, quote=False))
