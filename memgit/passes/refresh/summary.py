"""The summary file: how it is written, and how an earlier one is read back."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from datetime import date

from memgit.judge import Passage, label_kind
from memgit.passes.refresh.details import SUB_ITEM
from memgit.passes.refresh.passages import passages
from memgit.store.document import Document
from memgit.store.frontmatter import render_frontmatter
from memgit.store.summary_figures import spell_figures
from memgit.text.markers import as_item_text
from memgit.text.slugs import kebab
from memgit.text.words import estimate_tokens, spelt_words

MOST_PERCENT = 20
HEADINGS = {
    "decision": "Decisions",
    "constraint": "Constraints",
    "priority": "Priorities",
    "question": "Open Questions",
    "outcome": "Outcomes",
    "risk": "Risks",
    "noted": "Also Noted",
    "file": "Files",
}
STANDARD_KINDS = ("decision", "constraint", "priority", "question")

_OWN_COUNTS = r"(?m)^> (\d{1,9}) files?, summarized on .*\n> Compression: ~(\d{1,12}) → "
# As GAAI's own compaction writes them.
_GAAI_COUNTS = r"Compacted from (\d{1,9}) files.*\n.*token estimate: ~?(\d[\d,]{0,12})"


@dataclass(frozen=True)
class Header:
    """What a summary stands for."""

    category: str
    files: int
    tokens: int
    today: date
    stamp: str
    """The field that dates it."""

    @property
    def allowance(self) -> int:
        return self.tokens * MOST_PERCENT // 100

    def continuing(self, earlier: Document) -> Header:
        """Also stand for the sources of an earlier summary, or for itself if it names none."""
        counts = re.search(_OWN_COUNTS, earlier.text) or re.search(_GAAI_COUNTS, earlier.text)
        if counts:
            files, tokens = int(counts[1]), int(counts[2].replace(",", ""))
        else:
            files, tokens = 0, estimate_tokens(earlier.text) * 100 // MOST_PERCENT
        return replace(self, files=self.files + files, tokens=self.tokens + tokens)

    def over(self, body: str) -> str:
        """The whole file. The size that it states is its own."""
        size = 0
        for _ in range(3):
            text = self.opening(size) + body
            size = estimate_tokens(text)
        return text

    def opening(self, size: int) -> str:
        # Kept to the fields that the index shows: each token here is one less for a decision.
        front = render_frontmatter(
            {
                "type": "memory",
                "category": "summary",
                "id": f"SUMMARY-{slug_of(self.category).upper()}",
                self.stamp: self.today,
            }
        )
        figures = spell_figures(self.files, str(self.today), self.tokens, size)
        return f"{front}\n# {slug_of(self.category).capitalize()} summary\n\n{figures}"


def slug_of(name: str) -> str:
    return kebab(spelt_words(name.lower()))


def bullet(text: str) -> str:
    """A list item that stays one: no heading, quote or fence starts inside it."""
    lines = (as_item_text(" ".join(line.split())) for line in text.split(SUB_ITEM))
    return f"- {SUB_ITEM.join(lines)}\n"


def body(bullets: Iterable[tuple[str, str]], always: Iterable[str] = ()) -> str:
    """Texts under the headings of their kinds. Those in `always` stand even when empty."""
    lines: dict[str, list[str]] = {kind: [] for kind in always}
    for kind, text in bullets:
        lines.setdefault(kind, []).append(bullet(text))
    return "".join(
        f"\n## {heading}\n" + "".join(lines[kind])
        for kind, heading in HEADINGS.items()
        if kind in lines
    )


def is_generated(document: Document) -> bool:
    return bool(re.search(_OWN_COUNTS, document.text))


def carried(earlier: Document) -> Iterator[Passage]:
    """An earlier summary's bullets, each filed under the kind that its heading gives."""
    kinds = {heading: kind for kind, heading in HEADINGS.items()}
    whole = {e.line for e in earlier.entries if e.kind == "item" and not e.children}
    for passage in passages(earlier):
        if re.match(
            r"\d+ files?, summarized on|Compression: ~|Compacted from|Original token", passage.text
        ):
            continue
        kind = kinds.get(passage.heading) or label_kind(passage.heading)
        if passage.scope in kinds:
            passage = passage._replace(scope="")
        if passage.line in whole or kind in HEADINGS:
            passage = passage._replace(kind=kind if kind in HEADINGS else "noted")
        yield passage
