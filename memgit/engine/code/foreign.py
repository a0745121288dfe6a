"""Entries that name another repository, and so may cite its files by the paths of ours."""

from __future__ import annotations

import re
from functools import lru_cache

from memgit.engine.code.codebase import Codebase
from memgit.engine.code.moves import Moves
from memgit.git.remote import origin
from memgit.git.repo import Repo
from memgit.rules.claims import Claim, sentence_at
from memgit.store.store import Store

# Its address, or that of one of its files. That of a pull request says nothing of where a file is.
_ADDRESS = (
    r"(?:(?:github|gitlab)\.com[/:]|bitbucket\.org[/:]|codeberg\.org[/:]|git@[\w.-]{1,60}:)"
    r"[\w.-]{1,60}/([\w.-]{1,100})(?![\w.-]|/(?!blob/|tree/|-/|src/)\w)"
)
# `acme/billing`, or a folder beside this repository or at home.
_NAME = r"`(?:([\w-]{1,60})|\.\.|~(?:/[\w-]{1,60}){0,5})/([\w-]{1,100})/?`"
_WORD = r"(?<![\w./-])\w(?:[\w.-]{0,100}\w)?(?![\w/-]|\.\w)"


@lru_cache(maxsize=1)  # a file's citations are asked about in turn
def _has_a_sign(data: bytes) -> bool:
    has_address = (b"git" in data or b".org" in data) and re.search(_ADDRESS.encode(), data)
    return bool(has_address or re.search(_NAME.encode(), data))


@lru_cache(maxsize=1)
def _origin(repo: Repo) -> list[str]:
    """Its owner and its name, if it has them."""
    return origin(repo).split("/")[1:]


def may_be_foreign(code: Codebase, store: Store, claim: Claim, moves: Moves) -> bool:
    """An address counts anywhere in the sentence, and a name only before the citation.

    Once the file has given either, the repository's name alone is enough.
    """
    is_link = claim.form == "link"  # which leads into this repository, whatever is said around it
    if is_link or not _has_a_sign(store.snapshot[claim.source]):
        return False
    document = store.document(claim.source)
    sentence, above = sentence_at(document, claim.start), ""
    if entry := document.entry_at(claim.line):
        parent = entry.raw.partition("\n")[0] if entry.start < claim.entry_start else ""
        above = f"{entry.section.title} {parent} "
    said = above + sentence
    if _others(code, moves, said, above + sentence.partition(claim.target)[0], above):
        return True
    known = _others_in_file(code, moves, document.text)
    names = known.intersection(re.findall(_WORD, said.lower()))
    return any(not _is_here(code, moves, name) for name in names)


def _others(code: Codebase, moves: Moves, text: str, before: str, above: str) -> set[str]:
    """Those that `text` gives the address of, or that `before` names."""
    names, ours = re.findall(_ADDRESS, text), _origin(code.repo)
    for owner, name in re.findall(_NAME, before):
        # In a sentence, `a/b` is more often a branch or a media type.
        is_named = not owner or owner.lower() in ours[:1] or f"`{owner}/{name}`" in above
        if is_named and not _is_here(code, moves, owner or name):
            names.append(name)
    own = {code.repo.root.name.lower(), *ours[1:]}
    return {name.lower().rstrip(".").removesuffix(".git") for name in names} - own


@lru_cache(maxsize=1)
def _others_in_file(code: Codebase, moves: Moves, text: str) -> set[str]:
    return _others(code, moves, text, text, "")


def _is_here(code: Codebase, moves: Moves, name: str) -> bool:
    return code.files.has_ending(name) or name in moves
