"""Faults in a file's raw text and in its name."""

from __future__ import annotations

import re
import unicodedata
import zlib
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache

from memgit.rules.rule import Context, Finding, Rule
from memgit.screen.hidden import find_hidden
from memgit.screen.labelled import POSSIBLE
from memgit.screen.secrets import find_secrets, is_sure
from memgit.screen.values import is_random
from memgit.store.facts import AT_ONCE, File, Span
from memgit.store.layout import MEMORY, Role
from memgit.store.limits import UnreadableError, loose_text

_STOCK_PASSWORD = (
    r"(?i)(?:(?P<role>old|new|current)|my|test|secure|strong)?[_-]?"
    r"(?:secret|pass(?:word)?)[_-]?(?:1|12|123|1234|456)!?"
)
# It says what it stands for, as `Test1234!` does, and `orders_dev_password` in a text on orders.
_STAND_IN = (
    r"(?P<owner>[a-z]{3,})[_-](?:[a-z]+[_-])*(?:secret|password)"
    r"|(?i:test[_-]?(?:pass(?:word)?)?[_-]?1234?!?)"
)
# Lower-case words, one of which says what it is, and at most a count or a year: `adminpass123`.
_GUESSABLE = (
    r"(?:[a-z]{2,8}[_-]?){0,2}(?:pass(?:word)?|secret|test)(?:[_-][a-z]{2,8})?"
    r"[_-]?(?:1|12|123|1234|12345|123456|456|20\d\d)?!?"
)
_TEMPLATE = r"\.env\.(?:example|sample|template)(?![\w-]|\.\w)"
_NOBODYS_ADDRESS = r"\w@(?:example\.(?:com|org|net)|test\.com|localhost)(?![\w-]|\.\w)"
_WORD = r"[\w-]{1,40}!?"
_REACH = 2000  # bytes into a line
# What a manifest asks of a package with `password` in its name.
_VERSIONS = r"[\^~<>=v]*\d+(?:\.[\dx*]+){1,2}(?:-[a-z]+[.\d]*)?"

Rule(
    "unreadable",
    "error",
    finds="A file that is not UTF-8, or is past a limit such as 10 MB or lists 32 deep.",
    why="No pass reads or edits such a file. One that is only badly encoded is still searched for "
    "secrets.",
    example="A note saved as UTF-16 or Windows-1252.",
)
CONFLICT = Rule(
    "conflict-marker",
    "error",
    finds="A merge that was left unresolved.",
    why="The agent reads both sides as true.",
    example="A line that starts with seven `<` or seven `>`.",
    grave=True,
)
SECRET = Rule(
    "secret",
    "error",
    finds="A token, a key, or a password written out in prose. What only might be one, such as "
    "a plain word after `password:`, is a warning.",
    why="Memory is pushed, shared and pasted into prompts. Code blocks and archives are searched "
    "too, since a credential leaks from there as well. Removing one never counts as a loss. "
    "`memgit check --fix --redact` replaces each sure one with `[redacted]`; no hook does.",
    details=[
        "A stock password, such as `adminpass123`, only warns if its file has it on a line with "
        "an `example.com`, `test.com` or `localhost` mail address, or with `.env.example`.",
        "One that a tracked source file spells out too is a fixture, and is not reported.",
    ],
    example="A bullet that spells out the staging database's password.",
    grave=True,
)
HIDDEN = Rule(
    "hidden-text",
    "error",
    finds="Bidi controls, tag characters or zero-width runs.",
    why="A model reads what a reviewer cannot see. Emoji, and scripts that need joiners, are fine.",
    example="A sentence spelt in invisible tag characters after a harmless bullet.",
    grave=True,
)
FILENAME = Rule(
    "filename",
    "warning",
    finds="A file name that breaks its layout's convention.",
    why="Frameworks find logs and memories by name, and pass over the others. A log with a "
    "prefix before its date is a series of its own, and is reported only until it is committed.",
    example="`logs/monday.md` in an Aeon store.",
)


@CONFLICT.in_file()
def _conflict_markers(file: File) -> Iterator[Finding]:
    return markers_in(file.document.path, file.document.data, file.document.in_code)


def markers_in(
    path: str, data: bytes, in_code: Callable[[int], bool] = lambda offset: False
) -> Iterator[Finding]:
    if b"<<<<<<<" not in data and b">>>>>>>" not in data:
        return
    is_open, line, position = False, 1, 0
    for match in re.finditer(rb"(?m)^(?:\xef\xbb\xbf)?(<{7}|>{7})(?: |\r?$)", data):
        opens = match[1].startswith(b"<")
        if (opens or not is_open) and not in_code(match.end(1) - 1):
            message = "A merge conflict is unresolved here. Keep what is true; delete the markers."
            line, position = line + data.count(b"\n", position, match.start()), match.start()
            yield Finding(path, line, message)
        is_open = opens


@lru_cache(maxsize=AT_ONCE)  # the cache asks about each file too, so as never to keep a secret
def secrets_in(file: File) -> list[Span]:
    return file.spans("secrets", find_secrets)


@SECRET.in_file((*MEMORY, Role.ARCHIVE))
def _secrets(file: File) -> Iterator[Finding]:
    for line, column, value, kind in located(file.document.text, secrets_in(file)):
        if kind == "password" and _is_guessable(value) and value in _said_of_samples(file):
            kind = POSSIBLE + kind
        if not _is_example(file, line, value, kind):
            yield _secret(file.document.path, line, column, value, kind)


def in_unreadable(error: UnreadableError) -> Iterator[Finding]:
    """One stray byte must not hide a secret, where the config lets such a file through."""
    yield Finding(error.path, error.line, error.problem, rule="unreadable")
    text = loose_text(error.legible)
    for found in located(text, find_secrets(text)):
        yield _secret(error.path, *found)._replace(rule=SECRET.name)


def secrets_in_code(path: str, text: str) -> Iterator[Finding]:
    """In a file that may be all code or settings, a password counts as in a manual's sample."""
    for line, column, value, kind in located(text, find_secrets(text)):
        is_real = is_sure(kind) and not re.fullmatch(f"{_STOCK_PASSWORD}|{_VERSIONS}", value)
        if is_real or not kind.endswith("password"):
            yield _secret(path, line, column, value, kind)


def _subject(value: str) -> str:
    return f"{zlib.crc32(value.encode(errors='replace')):x}"


def _secret(path: str, line: int, column: int, value: str, kind: str) -> Finding:
    remedy = "it, rotate it, and note where it is kept."
    is_guessable = "password" in kind and _is_guessable(value)
    finding = Finding(path, line, "", _subject(value), column=column, is_guessable=is_guessable)
    if is_sure(kind):
        return finding._replace(message=f"A secret ({kind}) is written here. Delete {remedy}")
    message = f"A {kind} is written here. If it is one, delete {remedy}"
    return finding._replace(message=message, severity="warning")


def _is_guessable(value: str) -> bool:
    return bool(re.fullmatch(_GUESSABLE, value) or re.fullmatch(_STOCK_PASSWORD, value))


@lru_cache(maxsize=1)
def _said_of_samples(file: File) -> set[str]:
    """The words of the lines that cite a template of settings, or nobody's address."""
    lines = filter(
        re.compile(f"{_TEMPLATE}|{_NOBODYS_ADDRESS}").search, file.document.text.split("\n")
    )
    return {word for line in lines for word in re.findall(_WORD, line)}


@SECRET.unless
def _is_a_fixture(finding: Finding, context: Context) -> bool:
    """Deleting a stock password from memory hides nothing while the code spells it out."""
    store = context.store
    is_stock = finding.is_guessable and finding.path in store.parts
    if not (document := store.readable(finding.path) if is_stock else None):
        return False
    start = document.line_starts[finding.line - 1]
    line = loose_text(document.data[start : start + _REACH])
    value = next(iter(re.findall(_WORD, line[finding.column - 1 :])), "")
    is_whole = _subject(value) == finding.subject
    return is_whole and context.history.is_in_code(value)


def _is_example(file: File, line: int, value: str, kind: str) -> bool:
    """Whether a value in sample code is a stand-in. In a manual, any plain or stock word is."""
    document = file.document
    if not document.in_code(document.line_starts[line - 1]):
        return False
    stand_in = "password" in kind and re.fullmatch(_STAND_IN, value)
    if stand_in and (stand_in["owner"] or "") in document.text.replace(value, "").lower():
        return not (is_sure(kind) and kind.endswith("URL"))  # that one names a host elsewhere
    if not kind.endswith("password"):
        return file.layout.hand_kept and not (is_sure(kind) or is_random(value, with_symbols=True))
    if is_sure(kind):
        stock = re.fullmatch(_STOCK_PASSWORD, value)
        return bool(stock and (stock["role"] or file.layout.hand_kept or file.layout.restates))
    # A default is the name of its user, or of the service whose variable it sets.
    word = re.escape(value)
    is_default = re.search(rf"(?i)user(?:name)?\W{{1,4}}{word}\b|\b{word}_pass", document.text)
    return file.layout.hand_kept or bool(is_default)


@HIDDEN.in_file()
def _hidden(file: File) -> Iterator[Finding]:
    return hidden_in(file.document.path, file.document.text)


def hidden_in(path: str, text: str) -> Iterator[Finding]:
    reported = 0
    for line, column, run, kind in located(text, find_hidden(text)):
        if line != reported:
            points = " ".join(f"U+{ord(character):04X}" for character in run[:4]) + (
                " …" if len(run) > 4 else ""
            )
            message = (
                f"Invisible {kind} at column {column} ({points}). Retype the line without them."
            )
            yield Finding(path, line, message, points, column=column)
        reported = line


def located(
    text: str, spans: Iterable[tuple[int, int, str]]
) -> Iterator[tuple[int, int, str, str]]:
    """Each span's line, column, text and kind."""
    line, line_start, position = 1, 0, 0
    for start, end, kind in spans:
        line += text.count("\n", position, start)
        line_start = text.rfind("\n", position, start) + 1 or line_start
        position = start
        yield line, start - line_start + 1, text[start:end], kind


@FILENAME.in_file()
def _filename(file: File) -> Iterator[Finding]:
    if file.part.naming:
        pattern, convention = file.part.naming
        name = unicodedata.normalize("NFC", file.name.rpartition("/")[2])
        if not re.fullmatch(pattern, name):
            message = (
                f"{file.layout.title} names these files {convention}. Rename it with `git mv`."
            )
            # Renamed, it would take the place of that day's own log.
            is_series = file.part.role is Role.LOG and re.fullmatch(rf".+[-_](?:{pattern})", name)
            path = file.document.path
            yield Finding(path, 1, message, only_in_change_to=(path,) if is_series else ())
