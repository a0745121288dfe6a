"""A comment in a writer's text is hidden from a reviewer, or forges one of memgit's records."""

import re

from memgit.store.marks import KEEP, forges_record

_CODE = re.compile(r"(?s)```.*?```|`[^`\n]*`")


def holds_comment(text: str) -> bool:
    """The mark to keep an entry is allowed, and so is a comment that is shown as code."""
    return "<!--" in _CODE.sub("", text.replace(KEEP, "")) or forges_record(text)
