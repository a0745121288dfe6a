"""The stretches of a document that are written as code."""

from __future__ import annotations

import re
from functools import cache, lru_cache

from memgit.store.document import Document

compiled = cache(re.compile)
_SPAN = rb"`([^`\n]{1,400})`"
_COMMANDS = rb"(?i)\s*(?:```|~~~)+ ?(?:bash|sh|shell|zsh)\s"


@lru_cache(maxsize=1)  # paths and names are both read from them
def code_spans(document: Document) -> list[re.Match[bytes]]:
    """Each stretch between backticks, outside code blocks."""
    spans = list(compiled(_SPAN).finditer(document.data))
    return [s for s in spans if not document.in_code(s.start())] if document.body.code else spans


def command_blocks(document: Document) -> list[tuple[int, int]]:
    """The blocks that are marked as shell. Any other may be quoted output, which is a record."""
    opening = compiled(_COMMANDS)
    return [span for span in document.body.code if opening.match(document.data, *span)]
