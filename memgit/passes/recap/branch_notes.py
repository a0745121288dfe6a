"""The notes and rules that a branch itself wrote. They are its authors' own lessons."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from memgit.passes.recap.inert_text import code, harmless, inline
from memgit.phrasing import cut_at_word
from memgit.store.document import Document

_MOST_QUOTED = 2
_QUOTE_LIMIT = 240


class BranchNote(NamedTuple):
    path: str
    is_new: bool
    texts: list[str]


def written_in(steps: Sequence[tuple[Document | None, Document]], last: Document) -> BranchNote:
    """What commits added to a file and `last` still has. A step is it before and after one."""
    is_new = steps[0][0] is None
    added = {text for old, new in steps for text in set(_texts(new)) - set(_texts(old))}
    added -= set(_texts(steps[0][0]))
    texts = [text for text in _texts(last) if text in added]
    if is_new and (description := last.frontmatter.get("description")):
        texts = [description]
    elif is_new and last.title and len(texts) > _MOST_QUOTED:
        texts = [last.title]
    return BranchNote(last.path, is_new, [text.replace("**", "") for text in texts])


def _texts(document: Document | None) -> list[str]:
    return [entry.text for entry in document.entries if entry.is_prose] if document else []


def told(files: Iterable[BranchNote]) -> list[str]:
    lines = []
    for path, is_new, texts in files:
        if quotes := [text for text in map(harmless, texts[:_MOST_QUOTED]) if text.strip()]:
            quoted = " ".join(f"“{inline(cut_at_word(text, _QUOTE_LIMIT))}”" for text in quotes)
            more = " and more" if len(texts) > _MOST_QUOTED else ""
            lines.append(f"Wrote {'' if is_new else 'in '}{code(path)}: {quoted}{more}")
    return lines
