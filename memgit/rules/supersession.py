"""Chains of replaced memories that do not hold together."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import partial
from graphlib import CycleError, TopologicalSorter

from memgit.rules.rule import Context, Finding, Fix, Rule
from memgit.store import decisions
from memgit.store.facts import Fact, File
from memgit.store.layout import LIVE
from memgit.store.store import Store

SUPERSESSION = Rule(
    "supersession",
    "error",
    finds="A `supersedes`, `superseded_by` or `SUPERSEDED by` that dangles, is one-sided or loops.",
    why="The agent either keeps believing the old memory or cannot find the new one.",
    example="`supersedes: DEC-4` in DEC-9, while DEC-4 does not say `superseded_by: DEC-9`.",
    fix="Completes the pair, and marks the old file as retired where its layout has a status.",
)
_ID = r"[A-Za-z]+-\d+(?:-\d+)*"
_MIRROR = {"supersedes": "superseded_by", "superseded_by": "supersedes"}
Marks = tuple[tuple[str, ...], tuple[tuple[int, str], ...]]


def _marks(file: File) -> Marks:
    """The ids that head entries of this file, and each `SUPERSEDED by` with its line."""
    document = file.document
    heads = (re.match(rf"\W*({_ID})\b", section.title) for section in document.sections)
    quotes = (entry for entry in document.entries if entry.kind == "quote")
    markers = ((q.line, re.match(rf"(?i)\W*superseded by\W+({_ID})\b", q.text)) for q in quotes)
    return (
        tuple(decisions.key_of(match[1]) for match in heads if match),
        tuple((line, match[1]) for line, match in markers if match),
    )


MARKS: Fact[Marks] = Fact("marks", _marks, lambda error: ((), ()))
SUPERSESSION.facts.append(MARKS)


def _by_id(store: Store) -> dict[str, str]:
    return {decisions.key_of(name): path for path, name in store.census.field("id").items()}


def _headed_ids(store: Store) -> set[str]:
    return {name for names, _ in store.facts(MARKS).values() for name in names}


def _file_named(store: Store, name: str) -> str | None:
    found = store.derived(_by_id).get(decisions.key_of(name)) or store.resolver.named(name)
    return found if found in store.parts else None


def _exists(store: Store, name: str) -> bool:
    if _file_named(store, name):
        return True
    key = decisions.key_of((decisions.leading_id(name) or (name,))[0])  # as in `DEC-3 (in part)`
    known = (_by_id, _headed_ids, decisions.live, decisions.archived)
    return any(key in store.derived(ids) for ids in known)


@SUPERSESSION.in_store
def _chains(context: Context) -> Iterator[Finding]:
    store = context.store
    successors: dict[str, set[str]] = {}
    links = [
        (path, key, name)
        for path, card in store.census.having(*_MIRROR).items()
        if store.parts[path].role in LIVE
        for key in _MIRROR
        for name in card.get_list(key)
    ]
    for path, key, name in links:
        if other := _file_named(store, name):
            old, new = (other, path) if key == "supersedes" else (path, other)
            successors.setdefault(old, set()).add(new)
    looping = loop_in(successors)
    for link in links:
        yield from _faults(store, *link, looping)


def loop_in(successors: dict[str, set[str]]) -> list[str]:
    try:
        TopologicalSorter({old: sorted(new) for old, new in successors.items()}).prepare()
    except CycleError as error:
        return list(error.args[1])
    return []


def _faults(store: Store, path: str, key: str, name: str, loop: list[str]) -> Iterator[Finding]:
    other, mirror = _file_named(store, name), _MIRROR[key]
    fix = None
    if not _exists(store, name):
        message = f"`{key}` names {name}, which does not exist. Correct the name, or clear it."
    elif other in loop and path in loop:
        chain = " → ".join(store.name(member) for member in loop)
        message = f"These supersede each other in a loop: {chain}. Clear the wrong link."
    elif other and store.parts[other].role in LIVE and not _names(store, other, mirror, path):
        message = (
            f"`{key}` names {name}, whose `{mirror}` does not name this file. Complete the pair."
        )
        taken = mirror == "superseded_by" and mirror in store.cards[other].fields
        if store.cards[other].has_frontmatter and not store.cards[other].problem and not taken:
            fix = partial(_complete, store, other, mirror, path, name)
    else:
        return
    front = store.document(path).frontmatter
    node = front.node(key) or front.node("relations")
    yield Finding(path, front.line(node) if node else 1, message, f"{key} {name}", fix)


def _names(store: Store, path: str, key: str, other: str) -> bool:
    names = store.cards[path].get_list(key)
    if key == "superseded_by":
        names += [name for _, name in store.facts(MARKS, [path])[path][1]]
    return any(_file_named(store, name) == other for name in names)


def _complete(store: Store, path: str, key: str, other: str, spelt_as: str) -> Fix:
    """Name `other` in `path`, spelt the way `other` names `path`."""
    name = other.rpartition("/")[2]
    if not spelt_as.endswith(".md"):
        name = store.cards[other].fields.get("id") or name.removesuffix(".md")
    front = store.document(path).frontmatter
    names = [*front.get_list(key), name] if key in store.cards[path].fields else [name]
    edits = [front.set(key, names if len(names) > 1 else name)]
    schema = store.parts[path].schema
    retired = schema.retired_status
    if key == "superseded_by" and retired and store.cards[path].status != retired:
        edits.append(front.set("status", retired))
    return Fix(f"set `{key}` to {name}", tuple(edits), alone=True)


@SUPERSESSION.in_store
def _markers(context: Context) -> Iterator[Finding]:
    store = context.store
    for path, (_, markers) in store.facts(MARKS).items():
        for line, name in markers:
            if store.parts[path].role in LIVE and not _exists(store, name):
                message = f"This is superseded by {name}, which does not exist. Correct the id."
                yield Finding(path, line, message, name)
