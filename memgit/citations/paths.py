"""The paths that a document cites, what each may mean, and how to spell one that has moved."""

import posixpath
import re
from collections.abc import Collection, Iterator
from typing import Literal, NamedTuple

from memgit.citations.spans import code_spans, command_blocks, compiled
from memgit.store.blocks import Link
from memgit.store.document import Document
from memgit.store.links import link_destination, relative_path
from memgit.text.braces import spellings

Form = Literal["link", "span", "word"]

_PLAIN = r"[\w.+/-]+"
_SHELL_SCRIPTS = (".sh", ".bash", ".zsh")
_LONGEST_NAME = 102
_TILDE = ord("~")
_FOLDER = rb"(?:[\w.+-]{1,100}/)"
_WILD = rb"[\w.+-]{0,100}(?:\*|\{[\w./+-]{0,100},)"
# A path stands after a space, a quote, a bracket or a CJK sign, and is no start of a pattern.
# Only a file's ending shows where it stops in CJK text.
_WORD = (
    rb"(?:(?<![^\s(\"'`\[|=@])|(?<=\*)(?!\.)|(?<=[\xe3-\xed]..)|(?<=\xef\xbc.))"
    rb"(?:/?%(folder)b{1,20}(?:[\w.+-]{0,100}\w)?"
    rb"(?![\w/{<\[$\\\xc3-\xdf\xe4-\xed-]|\.[\w*{<]|\*[^*]|(?<=/)(?:[(.]|\*\Z))"
    rb"|/?%(folder)b{1,20}[\w.+-]{0,100}\.[A-Za-z]\w{0,9}(?=[\xe4-\xed])"
    # A pattern cites the folder that it starts in. `fix/*` may be branches, and `@ui/*` an alias.
    rb"|(?<!@)%(folder)b{2,20}(?=%(wild)b)"
    rb"|(?<!@)%(folder)b(?=%(wild)b[\w*/{},+-]{0,100}\.[\w{]))"
) % {b"folder": _FOLDER, b"wild": _WILD}
_FILE = rb"(?<![\w.+/\\:~$@}>-])%b{0,20}[\w.+-]{1,100}\.[a-z]{1,6}(?![\w/-]|\.\w)" % _FOLDER
_PATTERN = rb"(?=%b)(?:[\w.+*/-]|\{[\w.,+*/-]*\}){1,200}" % _WILD
_WITHIN_A_NAME = rb"/[\w+-]*(?:(?!\xe3\x80)[\xe3-\xed]..)+\Z"
_HAS_ENDING = rb"(?:\.[A-Za-z]\w{0,9}|/)$"
_PIECE = rb"[^\s*<>{}$|:\"'=,#/]+"
_NAME = rb"%b(?: %b){0,4}" % (_PIECE, _PIECE)
_WHOLE = rb"((?:%b/|/)*(?:(?:%b)?\.[A-Za-z]\w{0,9}|[A-Z]\w+file|(?<=/)[\w.+-]*))(?:[:#]\S+)?" % (
    _NAME,
    _NAME,
)
_DESTINATION = rb"\]\(\s*(?:mdc:)?(?:<([^>#?]+)|((?:[^\s#?():]|:(?!\d)|\([^\s()]*\))+))"


class CitedPath(NamedTuple):
    form: Form
    """A link's destination, all that stands between backticks, or a word among others."""
    target: str
    start: int
    end: int


def cited_paths(document: Document) -> list[CitedPath]:
    """In order, and none overlapping another."""
    spans = code_spans(document)
    wholes = list(_whole_spans(spans))
    found = [*_destinations(document), *wholes, *_words(document, spans, wholes)]
    kept: list[CitedPath] = []
    for one in sorted(found, key=lambda one: one.start):
        is_path = one.target.strip("./") and one.target[0] != "~"
        if is_path and (not kept or one.start >= kept[-1].end):
            kept.append(one)
    return kept


def files_named(document: Document, names: Collection[str]) -> Iterator[CitedPath]:
    """Each word that is one of these names, or a path that ends in one, outside links' targets."""
    for word in compiled(_FILE).finditer(document.data):
        path, start = word[0].decode(), word.start()
        is_named = path.rpartition("/")[2] in names
        if is_named and not any(_leads(document, link, start) for link in document.links):
            yield CitedPath("word", path, *word.span())


def _leads(document: Document, link: Link, offset: int) -> bool:
    """Whether an offset is in a link, other than in the title that it gives a note."""
    start = link.start
    if link.kind == "markdown" and link.target.endswith(".md"):
        start = max(start, document.data.rfind(b"](", start, link.end))
    return start <= offset < link.end


def _destinations(document: Document) -> Iterator[CitedPath]:
    for link in document.links:
        if link.kind == "markdown":
            start = document.data.rfind(b"](", link.start, link.end)
            if start >= 0 and (at := compiled(_DESTINATION).match(document.data, start, link.end)):
                yield CitedPath("link", link.target, *at.span(at.lastindex or 0))


def _whole_spans(spans: list[re.Match[bytes]]) -> Iterator[CitedPath]:
    for span in spans:
        # With a space before its first slash, it is a command.
        is_command = b" " in span[1].partition(b"/")[0] or b" -" in span[1]
        if not is_command and (whole := compiled(_WHOLE).fullmatch(span.string, *span.span(1))):
            has_two = b" " in whole[1] and re.search(rb"\.\w+ ", whole[1])
            if not has_two:
                yield CitedPath("span", whole[1].decode(), *whole.span(1))


def _words(
    document: Document, spans: list[re.Match[bytes]], wholes: list[CitedPath]
) -> Iterator[CitedPath]:
    """In prose a path has an ending, as `and/or` has not. In a command it needs none."""
    data, read = document.data, {(whole.start, whole.end) for whole in wholes}
    unread = (span.span(1) for span in spans if b"/" in span[1] and span.span(1) not in read)
    for start, end in [*unread, *command_blocks(document)]:
        for word in _words_between(data, start, end):
            yield CitedPath("word", word[0].decode(), *word.span())
    end = 0
    # Trying the pattern only around each slash is ten times as fast as trying it everywhere.
    # The end of a wikilink, which every row of a long index may have, is no path.
    for slash in compiled(rb"/(?![\w-]{1,100}\]\]\s)\S*").finditer(data):
        earliest = max(end, slash.start() - _LONGEST_NAME)
        start, end = max(earliest, data.rfind(b" ", earliest, slash.start())), slash.end()
        tick = data.find(b"`", slash.start(), end)
        if (start + 2, tick) in read and b"/" not in data[tick:end] and data[start + 2] != _TILDE:
            continue  # it is all of a span, as most are
        for word in _words_between(data, start, end):
            if compiled(_HAS_ENDING).search(word[0]) and not document.in_code(word.start()):
                yield CitedPath("word", word[0].decode(), *word.span())


def _words_between(data: bytes, start: int, end: int) -> Iterator[re.Match[bytes]]:
    """The CJK text before a word may be part of a longer path."""
    for word in compiled(_WORD).finditer(data, start, end):
        before = data[max(0, word.start() - _LONGEST_NAME) : word.start()]
        if before[-1:].isascii() or not compiled(_WITHIN_A_NAME).search(before):
            yield word


def globs_at(data: bytes, offset: int) -> list[str]:
    """The pattern that goes on from a cited folder, once for each choice in its braces."""
    found = data[offset - 1 : offset] == b"/" and compiled(_PATTERN).match(data, offset)
    if not found:
        return []
    # To fnmatch, one star already stands for any number of folders.
    return spellings(found[0].decode().rstrip("./").replace("**/", "*"))


def meanings(source: str, form: Form, target: str, root: str) -> list[str]:
    """The paths that a citation in `source` may mean, in a store at `root`."""
    if target.startswith("/"):
        folders = [""] if form == "link" else []
    else:
        folders = [source.rpartition("/")[0], root, ""]
    paths = (posixpath.normpath(f"{folder}/{target}".lstrip("/")) for folder in folders)
    return [path for path in dict.fromkeys(paths) if path != "." and not path.startswith("..")]


def respelt(source: str, form: Form, target: str, old: str, new: str) -> str | None:
    """`new`, written the way that `target` writes `old`. None if that takes quoting."""
    opening = "./" if target.startswith("./") else ""
    cited = target.removeprefix(opening).rstrip("/")
    left_out = old.removesuffix(cited)
    if cited.endswith(f"/{old}") and cited.startswith("/"):
        spelt = cited.removesuffix(old) + new
    elif old.endswith(cited) and new.startswith(left_out):
        spelt = opening + new.removeprefix(left_out)
    elif form == "link" or target.startswith("."):
        spelt = relative_path(source, new)
    else:
        spelt = new
    spelt += "/" if target.endswith("/") else ""
    if form == "link":
        return link_destination(spelt)
    if re.fullmatch(r"[\w+-]+(?<!file)", spelt):  # a plain word would be followed no further
        return f"./{spelt}"
    # A shell looks for a bare name on its PATH.
    if "/" not in spelt and (form == "word" or spelt.endswith(_SHELL_SCRIPTS)):
        spelt = f"./{spelt}"
    is_safe = spelt.isprintable() and not re.search(r"[`|\"'\\:#]", spelt)
    return spelt if re.fullmatch(_PLAIN, spelt) or (form == "span" and is_safe) else None


def route(old: str, new: str) -> tuple[str, str]:
    """The folders that a move swaps, each with its slash: `a/` and `b/` for `a/x/f` to `b/x/f`."""
    here, there = old.split("/")[:-1], new.split("/")[:-1]
    while here and here[-1:] == there[-1:]:
        del here[-1], there[-1]
    return "/".join([*here, ""]), "/".join([*there, ""])


def endings(path: str) -> Iterator[str]:
    """Each way to cite a path in short: `src/net/pool.py`, `net/pool.py`, `pool.py`."""
    while path:
        yield path
        path = path.partition("/")[2]


def with_folders(path: str) -> Iterator[str]:
    """A path and each folder above it, nearest first."""
    while path:
        yield path
        path = path.rpartition("/")[0]
