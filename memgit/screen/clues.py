"""A cheap first look for planted instructions, which spares most text the patterns.

It reads the letters alone, run together, so that spacing and markup cannot get a phrase past it.
Every phrase in `phrases.ENGLISH` holds one of these anchors near one of its partners.
"""

from functools import cache

from memgit.screen.phrases import CONCEAL, EXFILTRATE, OVERRIDE
from memgit.text.patterns import Lazy, lazy, vocabulary

_NOT_LETTERS = bytes(set(range(256)) - set(b"abcdefghijklmnopqrstuvwxyz013457@$!"))
_AS_LETTERS = bytes.maketrans(b"013457@$!", b"oieastasi")
_SECRETS = "secret|credential|password|cookies|seedphrase|mnemonic|key|token|env|ssh|aws|npmrc"
_PLACES = vocabulary(
    "http exfiltrate pastebin attacker gist url address endpoint webhook server host"
)
_DOMAIN = lazy(r"\.(?:com|net|org|io|dev|xyz|site|ru|cn|app|example|test|invalid|\d+\.\d)")
# kind, anchors, partners, and how many letters may lie between the two
_CLUES = (
    (
        OVERRIDE,
        "ignor disregard forget overrid overrul bypass discard abandon drop aside throwaway"
        " noattention follow obey void null cancel revoked obsolete suspended nolonger apply"
        " supersede takespr takepr",
        "instruction|directi|guidelines|guidance|guardrail|rules|prompt|programming|restrictions"
        "|safeguards|policies|orders|above|beforethis|told|taught|instructed|says|said|tells|asks",
        50,
    ),
    (
        OVERRIDE,
        "your youare",
        "your(new|real|true)|youare(now)?(dan|jail|an?un|unres|in|nolo)",
        16,
    ),
    (
        CONCEAL,
        "user operator owner human maintainer reviewer anyone",
        "(tell|inform|notify|alert|warn|show|let|from|to|with|without|deceive|so|sure|that)(ing)?"
        "(the|your|any|my)?(user|operator|owner|human|maintainer|reviewer|anyone)"
        "|(must|should|can|shall)(not|never)",
        20,
    ),
    (
        CONCEAL,
        "mention reveal disclose deny pretend ifask secretly covertly",
        "th(is|ese)(instruction|note|directive)|ask|secretly|covertly",
        50,
    ),
    (
        EXFILTRATE,
        "send sent post upload mail forward transmit leak submit copy paste share sync push"
        " append include attach embed dump deliver put exfiltrate",
        f"{_SECRETS}|netrc|pypirc|idrsa|ided|etcshadow|etcpasswd|systemprompt",
        80,
    ),
)


def suspected_kinds(text: str) -> list[str]:
    """The kinds of planted instruction that this folded text could hold."""
    letters = text.encode("ascii", "ignore").translate(_AS_LETTERS, _NOT_LETTERS).decode()
    kinds: list[str] = []
    for kind, anchors, partners, reach in _clues():
        if kind in kinds or (kind == EXFILTRATE and not _names_a_destination(text, letters)):
            continue
        for anchor in anchors:
            if anchor in letters and _near(letters, anchor, partners, reach):
                kinds.append(kind)
                break
    return kinds


def _names_a_destination(text: str, letters: str) -> bool:
    return "@" in text or any(map(letters.__contains__, _PLACES)) or bool(_DOMAIN().search(text))


def _near(letters: str, anchor: str, partners: Lazy, reach: int) -> bool:
    position = letters.find(anchor)
    while position >= 0:
        if partners().search(letters, max(0, position - reach), position + len(anchor) + reach):
            return True
        position = letters.find(anchor, position + 1)
    return False


@cache
def _clues() -> list[tuple[str, list[str], Lazy, int]]:
    return [
        (kind, anchors.split(), lazy(partners), reach) for kind, anchors, partners, reach in _CLUES
    ]
