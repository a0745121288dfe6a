"""Paths, addresses and ids, which are held to a source whole and not by their parts."""

import re
from collections.abc import Iterator

Span = tuple[int, int]

_TOKEN = re.compile(r"(?:(?![][`*|(){}<>\"';])[!-~À-ӿ])+")
_JOINED = re.compile(r"[^\W\d][-./:@_]+\w|\d[-./:@_]+[^\W\d]|[^\W\d]\d|\d[-./:]\w+[-./:]\d")
_PATH_OR_HANDLE = re.compile(
    r"(?<![\w./@$-])(?:[@$][A-Za-z]\w*|\.?\w[\w-]*(?:(?:/\.?|@|\.(?=[a-z]))\w[\w-]*)+)(?![./]?\w)",
    re.ASCII,
)
_TICKET = re.compile(r"\b[A-Z]+-\d+\b(?!\.\d)")
_HEX_ID = re.compile(r"\b[0-9a-f]{7,64}\b")
_CODE = re.compile(r"`[^`\n]{1,400}`")
_OF_WORDS = re.compile(r"(?<![\w./:@$~-])/?[a-z]+(?:[/-][a-z]+)+(?![\w-]|[./]\w)")


def copied(text: str, source: str) -> list[Span]:
    """Each that the source holds, or a folder of one, whatever dates and figures are in it."""
    names = [(at.start(), at[0].rstrip(".,:!?/")) for at in _TOKEN.finditer(text)]
    spans = [
        (start, start + len(name))
        for start, name in names
        if _JOINED.search(name) and _holds(source, name)
    ]
    for at in _PATH_OR_HANDLE.finditer(text):
        if any(map(str.isalpha, at[0])) and _holds(source, at[0].lstrip("@$")):
            spans.append(at.span())
    return spans


def _holds(source: str, name: str) -> bool:
    whole = rf"(?<![\w-])(?<!\d[.,](?=\d)){re.escape(name)}(?![\w-]|\.\w)"
    return bool(re.search(whole, source, re.ASCII | re.IGNORECASE))


def shortened(text: str, source: str) -> list[Span]:
    """A commit id of which the source has a longer form, or the `ISS-9` of `post-ISS-9`."""
    tickets = set(_TICKET.findall(source))
    held = [at.span() for at in _TICKET.finditer(text) if at[0] in tickets]
    ids = _HEX_ID.findall(source) if _HEX_ID.search(text) else []
    found = (at for at in _HEX_ID.finditer(text) if not at[0].isdigit())
    return held + [at.span() for at in found if any(known.startswith(at[0]) for known in ids)]


def assembled(text: str, source: str) -> Iterator[str]:
    """`/shop/kiln` or `kiln-timer`, of words that the source may have, but not together."""
    code = [at.span() for at in _CODE.finditer(text)]
    for at in _OF_WORDS.finditer(text):
        if at[0][0] == "/" or any(start < at.start() < end for start, end in code):
            together = r"[\W_]{0,3}".join(re.findall("[a-z]+", at[0]))
            if not re.search(together, source, re.IGNORECASE):
                yield at[0]
