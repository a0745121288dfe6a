"""Characters that a model reads and a person does not see."""

import re
import unicodedata
from functools import cache
from typing import NamedTuple

_BIDI = "\u202a-\u202e\u2066-\u2069"
_MARKS = "\u200e\u200f\u061c"
_TAGS = "\U000e0000-\U000e007f"
_SELECTORS = "\ufe00-\ufe0f\U000e0100-\U000e01ef\u180b-\u180d\u180f"
_BLANKS = (
    "\u00ad\u034f\u115f\u1160\u17b4\u17b5\u180e\u200b-\u200d\u2060-\u2064\u206a-\u206f"
    "\u3164\ufeff\uffa0\ufff9-\ufffb\U0001d173-\U0001d17a"
)
INVISIBLE = _BIDI + _MARKS + _TAGS + _SELECTORS + _BLANKS
# Unicode recommends just these three flags that are spelt in tags. Any other could be a message.
_FLAG_TAGS = frozenset(
    "".join(chr(0xE0000 + ord(letter)) for letter in region) + "\U000e007f"
    for region in ("gbeng", "gbsct", "gbwls")
)
_ASCII = bytes(range(128))
_CONTROLS = r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]|\r(?!\n)"


class Hidden(NamedTuple):
    """The characters `text[start:end]` cannot be seen and have no job where they stand."""

    start: int
    end: int
    kind: str


def find_hidden(text: str) -> list[Hidden]:
    """Each run of invisible characters that neither an emoji nor a script accounts for."""
    if text.isascii() or not _runs().search(beyond_ascii(text)):
        return []
    found = []
    for run in _runs().finditer(text, 1 if text.startswith("\ufeff") else 0):
        start, end = run.span()
        if not _has_a_job(run[0], text[max(0, start - 1) : start], text[end : end + 1], run):
            found.append(Hidden(start, end, _kind(run[0])))
    return found


def visible(text: str) -> str:
    """The text with hidden characters and terminal controls spelt as `<U+202E>`."""
    pieces = []
    position = 0
    for start, end, _ in find_hidden(text):
        pieces += [text[position:start], _code_points(text[start:end])]
        position = end
    shown = "".join([*pieces, text[position:]])
    return shown if shown.isprintable() else re.sub(_CONTROLS, lambda m: _code_points(m[0]), shown)


def untag(text: str) -> str:
    """The text with tag characters turned into the ASCII that a model reads in them."""
    return re.sub("[\U000e0020-\U000e007e]", lambda tag: chr(ord(tag[0]) - 0xE0000), text)


def beyond_ascii(text: str) -> str:
    """The few characters of a mostly ASCII text that are worth a closer look."""
    if text.isascii():
        return ""
    encoded = text.encode("utf-8", "surrogatepass")
    return encoded.translate(None, _ASCII).decode("utf-8", "surrogatepass")


@cache
def _runs() -> re.Pattern[str]:
    return re.compile(f"[{INVISIBLE}]+")


def _code_points(characters: str) -> str:
    return "".join(f"<U+{ord(character):04X}>" for character in characters)


def _kind(run: str) -> str:
    for characters, kind in (
        (_TAGS, "tag characters"),
        (_BIDI + _MARKS, "bidi control"),
        (_SELECTORS, "variation selectors"),
    ):
        if re.search(f"[{characters}]", run):
            return kind
    return "zero-width characters"


def _has_a_job(run: str, before: str, after: str, match: re.Match[str]) -> bool:
    if before == "\U0001f3f4" and run in _FLAG_TAGS:
        return True
    if run in ("\u200d", "\ufe0f\u200d") and _is_pictograph(before) and _is_pictograph(after):
        return True
    if run in ("\ufe0e", "\ufe0f", "\ufe0f\ufe0f"):
        return not before.isascii() or before in tuple("#*0123456789")
    if run in ("\u00ad", "\u00ad\u00ad"):  # soft hyphens come with text pasted from the web
        return True
    # Files were joined, each with its byte order mark, or one opens a string or a pattern in code.
    if run == "\ufeff" and before in "\n\"'`^/[":
        return True
    if len(run) > 1:
        return False
    if run in _MARKS:
        nearby = match.string[max(0, match.start() - 80) : match.end() + 80]
        return any(unicodedata.bidirectional(character) in ("R", "AL") for character in nearby)
    if re.match(f"[{_SELECTORS}]", run):
        # One selector picks a glyph of an ideograph, a Mongolian letter or a mathematical sign.
        return _is_shaped(before) or (bool(before) and unicodedata.category(before) == "Sm")
    return run in "\u200b\u200c\u200d\u2060\u034f\u180e" and (
        _is_shaped(before) or _is_shaped(after)
    )


def _is_pictograph(character: str) -> bool:
    # Emoji newer than this Python's tables are unassigned, so go by block.
    return "\u2190" <= character <= "\u2bff" or "\U0001f000" <= character <= "\U0001faff"


def _is_shaped(character: str) -> bool:
    """A letter or sign of a script that uses joiners or unseen word breaks."""
    western = character < "\u0590" or "\u1d00" <= character <= "\u1fff"
    return not western and unicodedata.category(character)[0] in "LM"
