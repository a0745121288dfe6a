"""Find credentials in text, and blank them out."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from memgit.screen import columns, labelled, tokens

_BLANK = "[redacted]"
_WORD = r"[A-Za-z0-9]+"
# A JWT's header, and perhaps its claims. Without the signature they sign nobody in.
_CUT_JWT = r"eyJ(?:hbGci|0eXAi|raWQi)[\w=-]*(?:\.[\w=-]+)?(?:\.{3,4}|\.?…)(?![\w.-])"
# A longer file may have been vouched for piece by piece, which can cut a table or a key block.
_LONG_FILE = 32_000


class Secret(NamedTuple):
    """The characters `text[start:end]` are a credential of this kind."""

    start: int
    end: int
    kind: str


def is_sure(kind: str) -> bool:
    return not kind.startswith(labelled.POSSIBLE)


def find_secrets(text: str) -> list[Secret]:
    """The credentials in the text, in order and without overlaps."""
    # One byte per character keeps offsets valid, and byte searches are several times faster.
    narrow = text.encode("ascii", "replace")
    lower = narrow.lower()
    spans = [*tokens.find(text, narrow), *labelled.find(text, lower), *columns.find(text, lower)]
    return without_overlaps(span for span in spans if not _is_cut_jwt(text, *span[:2]))


def _is_cut_jwt(text: str, start: int, end: int) -> bool:
    cut = text.startswith("eyJ", start) and re.compile(_CUT_JWT).match(text, start)
    return bool(cut and cut.end() >= end)


def without_overlaps(spans: Iterable[tokens.Span]) -> list[Secret]:
    secrets: list[Secret] = []
    for start, end, kind in sorted(spans, key=lambda span: span[0]):
        if secrets and start < secrets[-1].end:
            last = secrets[-1]
            kind = last.kind if is_sure(last.kind) else kind
            secrets[-1] = Secret(last.start, max(end, last.end), kind)
        else:
            secrets.append(Secret(start, end, kind))
    return secrets


class _Withheld:
    """The secrets of every file that this process has read.

    An excerpt may lack what gives a secret away, as a row lacks its table's heading.
    """

    def __init__(self) -> None:
        self.unsearched: set[bytes] = set()
        self.clean: set[bytes] = set()
        self._by_first_word: dict[str, set[tuple[int, str]]] = {}

    def needs_search(self, file: bytes) -> bool:
        return file not in self.clean or len(file) >= _LONG_FILE

    def find(self, text: str) -> Iterator[tokens.Span]:
        while self.unsearched:
            if self.needs_search(data := self.unsearched.pop()):
                for word, offset, value in _to_withhold(data):
                    self._by_first_word.setdefault(word, set()).add((offset, value))
        self.clean.clear()
        for found in re.finditer(_WORD, text) if self._by_first_word else ():
            for offset, value in self._by_first_word.get(found[0], ()):
                if (start := found.start() - offset) >= 0 and text.startswith(value, start):
                    yield start, start + len(value), "secret"


def _to_withhold(file: bytes) -> Iterator[tuple[str, int, str]]:
    """Each line of each secret, after its first word and that word's offset."""
    text = file.decode(errors="replace")
    found: Iterable[tokens.Span]
    if file not in _withheld.clean:
        found = find_secrets(text)
    else:
        lower = text.encode("ascii", "replace").lower()
        found = [*columns.find(text, lower), *tokens.key_blocks(text)]
    for start, end, kind in found:
        for value in map(str.strip, text[start:end].split("\n")):
            # A plain word that might be a password is just a word anywhere else.
            if (is_sure(kind) or not value.isalpha()) and (word := re.search(_WORD, value)):
                yield word[0], word.start(), value


_withheld = _Withheld()


def withhold(files: Iterable[bytes]) -> None:
    """Have `redact` blank these files' secrets in any text. It searches them when it runs."""
    _withheld.unsearched.update(files)


def vouch_for(file: bytes) -> None:
    """Spare `redact` its search of a file in which `find_secrets` has found nothing."""
    _withheld.clean.add(file)


def is_vouched_for(file: bytes) -> bool:
    """Until `redact` next runs."""
    return not _withheld.needs_search(file)


def search_ahead(verdicts: dict[str, bool], key_of: Callable[[bytes], str]) -> list[str]:
    """Spare `redact` the withheld files that have nothing to blank, and give the keys used.

    `verdicts` says which have something. It gains those that it lacks, for a later run.
    """
    files = {key_of(file): file for file in _withheld.unsearched if _withheld.needs_search(file)}
    verdicts.update({key: any(_to_withhold(files[key])) for key in files.keys() - verdicts.keys()})
    _withheld.unsearched = {file for key, file in files.items() if verdicts[key]}
    return list(files)


def redact(text: str) -> str:
    """The text with each credential replaced by `[redacted]`. Line numbers stay as they were."""
    pieces = []
    position = 0
    for secret in without_overlaps([*find_secrets(text), *_withheld.find(text)]):
        pieces.append(text[position : secret.start])
        lines = text[secret.start : secret.end].count("\n") + 1
        pieces.append("\n".join([_BLANK] * lines))
        position = secret.end
    return "".join([*pieces, text[position:]])


def blanked(secret: str) -> str:
    """What stands for a secret in a file, whose line endings and indentation must stay."""
    return re.sub(r"\S[^\r\n]*", _BLANK, secret)
