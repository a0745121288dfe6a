"""What is worth keeping from a conversation, where most sentences only steer the next step."""

import re

from memgit.passes.recap.paragraphs import blocks, length
from memgit.passes.recap.remarks import Remark, remarks
from memgit.text.labels import labelled_lesson

_FEWEST_WORDS, _MOST_WORDS = 4, 60
_CORRECTION = re.compile(
    r"(?:(?:no|nope|wrong|actually)[,.:!] +)+(?=\S)|(?=(?:always|never|from now on|remember)\b)",
    re.I,
)
_TEST_COMMAND = re.compile(
    r"(?:^|&& |; )(?:\S*/|uv run |npx |python3? -m |poetry run |bundle exec )?"
    r"(?:pytest|jest|vitest|rspec|tox"
    r"|(?:npm|pnpm|yarn|bun|go|cargo|make|mvn|dotnet) (?:run )?test)\b"
)


def is_request(prompt: str) -> bool:
    return length(prompt) >= 3


def correction(prompt: str, *, declines: bool = False) -> str:
    """The words with which a user sets the agent right, or "". `declines` says that they do."""
    text = prompt.strip()
    found = _CORRECTION.match(text)
    words = " ".join(text[found.end() if found else 0 :].split())
    is_short = _FEWEST_WORDS <= length(words) <= _MOST_WORDS and "\n" not in text
    return words if declines or (found and is_short and not text.endswith("?")) else ""


def lessons_in(message: str) -> list[Remark]:
    """Only those that carry the label themselves: a chat uses headings loosely."""
    labelled = "\n\n".join(filter(labelled_lesson, (block.text for block in blocks(message))))
    return [said for said in remarks(labelled) if said.kind == "lesson"]


def runs_tests(command: str) -> bool:
    return bool(_TEST_COMMAND.search(command))
