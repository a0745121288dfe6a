"""`@path` imports, as Claude Code reads them."""

import posixpath
import re
from functools import lru_cache
from typing import NamedTuple

from memgit.store.blocks import Entry
from memgit.store.document import Document
from memgit.store.limits import UnreadableError

# The path runs to the next space or markup, less the punctuation that ends a sentence.
_IMPORT = rb"(?m)(?:(?<=[\s\[>])|^(?:\xef\xbb\xbf)?|(?<![^\s])[*_]{1,3})@((?:\\ |[^\s\\*`\]<\0])+)"
_NOT_TEXT = rb"(?s)(?<!`)(`{1,3})(?:[^`\n]|\n(?!\s*\n))+\1|<!--.*?(?:-->|\Z)"


class Import(NamedTuple):
    target: str
    line: int
    start: int
    """The byte offset of the path."""

    def seen_from(self, source: str) -> str:
        """The path that it means: from the importing file's folder, unless it is absolute."""
        if self.target.startswith(("/", "~/")):
            return posixpath.normpath(self.target)
        return posixpath.normpath(posixpath.join(posixpath.dirname(source), self.target))


@lru_cache(maxsize=256)  # each state of the repository asks about the same few files
def imports_in(data: bytes) -> tuple[Import, ...]:
    """Whatever is written as one, outside code and comments. Most `@names` name no file."""
    if b"@" not in data or not re.search(_IMPORT, data):
        return ()
    try:
        document = Document("", data)
        skipped = [(0, document.frontmatter.end), *document.body.code]
        skipped += ((entry.start, entry.end) for entry in document.entries if _is_markup(entry))
    except UnreadableError:
        return ()
    text = bytearray(data)
    for start, end in skipped:
        text[start:end] = b"\n" * (end - start)
    prose = re.sub(_NOT_TEXT, lambda match: b" " * len(match[0]), bytes(text))
    return tuple(
        Import(target, document.line_at(match.start(1)), match.start(1))
        for match in re.finditer(_IMPORT, prose)
        if (target := match[1].decode().partition("#")[0].replace("\\ ", " ").rstrip(".,;:!?)"))
    )


def _is_markup(entry: Entry) -> bool:
    """An import may follow a comment on its line, but may not stand in any other HTML block."""
    return entry.kind == "html" and not entry.raw.lstrip().startswith("<!--")
