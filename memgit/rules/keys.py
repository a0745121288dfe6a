"""Small hashes that two entries share if they may repeat or contradict each other.

Every entry of a store passes through here, so this works on bytes and loads no stemmer. The keys
are cached per file, and only entries whose keys collide are read again and judged.
"""

from functools import lru_cache
from itertools import filterfalse
from operator import itemgetter
from zlib import crc32

from memgit.judge.lexicon import claims, naming

_PUNCTUATION = bytes(byte for byte in range(128) if not chr(byte).isalnum() and chr(byte) != ":")
_PLAIN = bytes.maketrans(_PUNCTUATION, b" " * len(_PUNCTUATION)).lower()
_FILLER = frozenset(b"a an the now currently still do does you we please that s".split())
_LINKS = frozenset(word.encode() for word in (":", *claims.COPULAS, *claims.VERBS, "from"))
_VARIABLE = frozenset(
    word.encode()
    for word in (*claims.STATE_OF, *claims.NEGATIONS, *naming.BEFORE_A_VERB, "t", "longer", "doesn")
)
_CHOOSING = frozenset(word.encode() for word in claims.CHOOSING)
_RIVALS = frozenset(word.encode() for word in claims.RIVAL_OF)
_SORTING = frozenset(
    word.encode() for word in (*claims.SORTING_LABELS, "lesson", "learned", "remember", "教训")
)
_WIDE_BREAKS = (
    *(
        (mark, " ")
        for mark in ("\xa0", "\u3000", "，", "。", "；", "、", "—", "–", "’", "“", "”", "不")
    ),
    ("：", " : "),
    *((link, f" {link} ") for link in ("是", "使用", "住在", "位于")),
)
_LOOSE = frozenset(b": is are be to of in on for and it always".split())
_ROOT = 4  # letters: a poor stem, and a free one
_END = 6
_SHORT = 18
_LONGEST_VALUE = 6

# Bound once, so that the loops over words run in C.
_join = b"".join
_root = itemgetter(slice(_ROOT))
_is_filler, _is_loose = _FILLER.__contains__, _LOOSE.__contains__
_is_variable = _VARIABLE.__contains__


@lru_cache(maxsize=1024)  # both kinds of key ask for a file's entries in turn
def _words(text: str) -> list[bytes]:
    if not text.isascii():
        for old, new in _WIDE_BREAKS:
            text = text.replace(old, new)
    plain = text.encode().translate(_PLAIN).partition(b"as of 2")[0]
    words = list(filterfalse(_is_filler, plain.replace(b":", b" : ").split()))
    return words[2:] if words and words[0] in _SORTING and words[1:2] == [b":"] else words


def likeness_keys(text: str) -> tuple[int, ...]:
    """One edit leaves a long text's opening or its ending. A short one keeps its set of words."""
    words = _words(text)
    if len(words) >= 2 * _END:
        return crc32(_join(words)), crc32(_join(words[:_END])), crc32(_join(words[-_END:]))
    if not text.isascii() and len(letters := _join(words)) >= 48:
        return crc32(letters[:24]), crc32(letters[-24:])
    roots = crc32(_join(sorted(map(_root, filterfalse(_is_loose, words)))))
    if len(words) > _END:
        return roots, crc32(_join(words[: _END - 2])), crc32(_join(words[2 - _END :]))
    return (roots,) if words else ()


def first_sentence(text: str) -> str:
    """Roughly, and fast. What an entry asserts comes first, and its reasons follow."""
    return text.partition(". ")[0].partition("。")[0]


def subject_keys(sentence: str) -> tuple[int, ...]:
    """A short statement without its figures, states, choice and negations; and its subject."""
    if not sentence or sentence.count(" ") > _SHORT:
        return ()
    words = _words(sentence)
    # Without its `s`, "allows" is what is left of "does not allow".
    fixed = filterfalse(_is_variable, words)
    if not _CHOOSING.isdisjoint(words):
        fixed = filterfalse(_RIVALS.__contains__, fixed)
    frame = crc32(_join(fixed).translate(None, b"0123456789s"))
    value = words[-_LONGEST_VALUE - 1 : -1]
    for link in filter(_LINKS.__contains__, value):
        end = len(words) - len(value) + value.index(link)
        return frame, crc32(_join(words[:end]), 1)
    return (frame,)
