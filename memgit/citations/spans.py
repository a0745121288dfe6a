"""The stretches of a document that are written as code."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cache

from memgit.store.document import Document

compiled = cache(re.compile)
_SPAN = rb"`([^`\n]{1,400})`"
_COMMANDS = rb"(?i)\s*(?:```|~~~)+ ?(?:bash|sh|shell|zsh)\s"


def code_spans(document: Document) -> Iterator[re.Match[bytes]]:
    """Each stretch between backticks, outside code blocks."""
    spans = compiled(_SPAN).finditer(document.data)
    return (span for span in spans if not document.in_code(span.start()))


def command_blocks(document: Document) -> list[tuple[int, int]]:
    """The blocks that are marked as shell. Any other may be quoted output, which is a record."""
    opening = compiled(_COMMANDS)
    return [span for span in document.body.code if opening.match(document.data, *span)]
