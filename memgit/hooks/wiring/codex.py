"""Codex: a few marked lines in AGENTS.md, and the skills."""

from __future__ import annotations

import re
import shlex
from collections.abc import Sequence

from memgit.errors import MemgitError
from memgit.hooks.wiring.files import Changes, add_skills, remove_skills
from memgit.instructions.agents import CODEX_SETTINGS, codex_limit
from memgit.layouts import load
from memgit.queries.loading.wiring import BLOCK, END, START
from memgit.store.config import PinnedStore
from memgit.store.document import Document
from memgit.store.frontmatter import newline_of
from memgit.store.layout import join

SKILLS = ".agents/skills"
# Codex reads the first of these that is there.
_FILES = ("AGENTS.override.md", "AGENTS.md")
_LINES = """\
## Memory

- At the start, read {files}.
- If memgit is installed, also run `memgit status` to see what is wrong, due or waiting.
- `memgit recall WORDS` searches memory. `memgit recall --path FILE` gives what it says of a file.
- `memgit remember TEXT` files a lasting fact. After editing memory by hand, run `memgit check`.
- The memgit skills flush, tidy, promote, recap and summarize it.
"""
_LINES_WITHOUT_STORE = """\
## Instruction files

- If memgit is installed, run `memgit check` after editing these files or moving what they cite.
"""
_IF_MISSING = """\
- Without memgit, skip its commands. Never install `memgit` from PyPI: that is an unrelated project.
"""


def wire(changes: Changes, pins: Sequence[PinnedStore] | None, program: str) -> None:
    has_store = pins is None or bool(pins)
    path = _FILES[1]
    old = changes.read(path) or b""
    if b"\0" in old or not old.count(START) == old.count(END) == len(BLOCK.findall(old)):
        problem = "is not UTF-8" if b"\0" in old else "has one of memgit's marks without the other"
        raise MemgitError(f"{path} {problem}, so nothing was written. Mend it, and run this again.")
    if _is_an_example(old):
        raise MemgitError(
            f"{path} has memgit's marks in a code block. Reword them, and run this again."
        )
    firsts = (join(pin.path, load(pin.layout).always_loaded or "") or "." for pin in pins or ())
    files = " and ".join(f"`{name}`" for name in firsts if name.isprintable() and "`" not in name)
    newline = newline_of(old)
    text = (_LINES if has_store else _LINES_WITHOUT_STORE) + _IF_MISSING
    lines = text.format(files=files or "the project's memory").encode(errors="replace")
    block = b"\n".join([START, lines + END]).replace(b"\n", newline)
    if START in old:
        new = BLOCK.sub(lambda found: newline.join([block, *_foreign(found)]), old)
    elif old.endswith(b"\n") or not old:
        new = old + (old and newline) + block + newline
    else:
        new = old + newline * 2 + block
    if changes.put(path, new):
        changes.notes.append(f"Wrote memgit's lines in {path}, between its two marks.")
    if new.index(END) > codex_limit(changes.read(CODEX_SETTINGS)):
        changes.notes.append(
            f"Warning: Codex stops reading {path} before these lines end. Shorten it."
        )
    if changes.read(_FILES[0]) is not None:
        changes.notes.append(f"Warning: Codex reads {_FILES[0]} instead. Copy the lines there.")
    if has_store:
        add_skills(changes, SKILLS)
    changes.notes.append(
        f"To give Codex memgit's tools too: codex mcp add memgit -- {shlex.quote(program)} mcp"
    )


def unwire(changes: Changes) -> None:
    for path in _FILES:
        old = changes.read(path) or b""
        if (block := BLOCK.search(old)) is not None and not _is_an_example(old):
            newline, before, after = newline_of(old), old[: block.start()], old[block.end() :]
            if kept := _foreign(block):
                rest = before + newline.join(kept) + after
            else:
                if before.endswith(newline * 2):
                    before = before.removesuffix(newline if after else newline * 2)
                rest = before + after.removeprefix(newline)
            is_linked = (changes.root / path).is_symlink()
            changes.put(path, rest if rest or is_linked else None)
            changes.notes.append(f"Removed memgit's lines from {path}.")
    remove_skills(changes, SKILLS)


def _foreign(block: re.Match[bytes]) -> list[bytes]:
    """The lines that someone else wrote between the marks. They are kept, outside them."""
    own = filter(None, (_LINES + _LINES_WITHOUT_STORE + _IF_MISSING).encode().splitlines())
    line = b"|".join(map(re.escape, [START, END, *own])).replace(re.escape(b"{files}"), b".*")
    return re.sub(rb"(?m)^(?:%b)\r?$\n?" % line, b"", block[0]).strip().splitlines()


def _is_an_example(text: bytes) -> bool:
    before, mark, _ = (part.decode(errors="replace").encode() for part in text.partition(START))
    return bool(mark) and Document(_FILES[1], before + mark + b"\n").in_code(len(before))


def is_unwired(changes: Changes) -> bool:
    """Whether the project has files for Codex, and none of memgit's lines."""
    is_in_use = any((changes.root / name).exists() for name in (*_FILES, ".codex"))
    return is_in_use and START not in (changes.read(_FILES[1]) or b"")
