"""Entries whose cited code is still there, and has changed."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from fnmatch import fnmatchcase
from functools import cache, partial
from typing import NamedTuple

from memgit.citations.hunks import Bearing, bearing
from memgit.citations.names import defined_by, is_source
from memgit.citations.paths import endings, globs_at, meanings
from memgit.engine.code.codebase import Codebase
from memgit.git.code import hunks_since, is_partial, writers_of_lines
from memgit.git.history import History
from memgit.rules.background import Departure
from memgit.rules.claims import Claim, claims_in, entry_of
from memgit.store.store import Store

_MOST_VERSIONS = 100


class Changed(NamedTuple):
    claim: Claim
    file: str
    bearing: Bearing


def changed_by(code: Codebase, store: Store, hunks: Mapping[str, Sequence[str]]) -> list[Changed]:
    """The entries that cite these files, their own folders, or a name that these hunks define."""
    by_folder: dict[str, list[str]] = {}
    by_name: dict[str, list[str]] = {}
    for file, own in hunks.items():
        by_folder.setdefault(file.rpartition("/")[0], []).append(file)
        for name in _defined_in(file, own):
            by_name.setdefault(name, []).append(file)
    words = {key.rpartition("/")[2].rpartition(" ")[2] for key in (*hunks, *by_folder, *by_name)}
    claims = list(claims_in(store, _mentioning(store, words)))
    cited, found = _cited(code, store, claims), []
    for claim in claims:
        place = cited.get(claim, "/")
        named = by_name.get(claim.target, []) if claim.form == "name" else []
        inside = by_folder.get(place, [])
        if inside and (globs := globs_at(store.snapshot[claim.source], claim.end)):
            inside = [f for f in inside if any(fnmatchcase(f, f"{place}/{g}") for g in globs)]
        for file in [place] if place in hunks else named or inside:
            close = bearing(entry_of(store, claim), hunks[file])
            # A document is cited to be read, and a folder holds much: only its source counts.
            is_lost = close.lost and (file == place or is_source(file))
            if (file == place and not file.endswith(".md")) or named or is_lost:
                found.append(Changed(claim, file, close))
    return _closest_first(found)


def changed_since_written(code: Codebase, store: Store) -> list[Changed]:
    """Those that share a word with what has changed in a cited file since they were written."""
    claims = [] if is_partial(code.repo) else list(claims_in(store))
    writers = cache(partial(writers_of_lines, code.repo, None))
    by_commit: dict[tuple[int, str], list[tuple[Claim, str]]] = {}
    for claim, file in _cited(code, store, claims).items():
        is_code = file in code.files and not file.endswith(".md")
        if is_code and (written := writers(claim.source).get(claim.line)):
            by_commit.setdefault((written.time, written.commit), []).append((claim, file))
    found: list[Changed] = []
    for (_, commit), cited in sorted(by_commit.items())[:_MOST_VERSIONS]:
        hunks = hunks_since(code.repo, commit, code.tree, {file for _, file in cited})
        found += (
            Changed(claim, file, bearing(entry_of(store, claim), hunks[file]))
            for claim, file in cited
            if file in hunks
        )
    return _closest_first(one for one in found if one.bearing.score)


def removal(code: Codebase, gone: Departure) -> tuple[str | None, list[str]]:
    """Where the change that took a file or a name away moved that file, and what it did to it."""
    if is_partial(code.repo):
        return None, []
    base, tree, renames = code.head, code.tree, code.renames
    if gone.commit:
        base, tree = f"{gone.commit}^", (gone.commit,)
        renames = {touch.old_path: touch.path for touch in History(code.repo).renames(tree)}
    new = renames.get(gone.was_at)
    paths = [gone.was_at, *filter(None, [new])]
    hunks = hunks_since(code.repo, base, tree, paths, as_renamed=True).get(gone.was_at, [])
    # Git takes a file for deleted until its new path is added.
    return new, [hunk for hunk in hunks if not ((new or gone.now_at) and " +0,0 @@" in hunk[:40])]


def _closest_first(found: Iterable[Changed]) -> list[Changed]:
    """One for each entry."""
    best: dict[tuple[str, int], Changed] = {}
    for one in sorted(found, key=lambda one: -one.bearing.score):
        best.setdefault((one.claim.source, one.claim.entry_start), one)
    return list(best.values())


def _defined_in(file: str, hunks: Sequence[str]) -> set[str]:
    """The names whose definitions the hunks change, or stand in."""
    texts = re.findall(r"(?m)^(?:-|@@ .*? @@ )(.*)", "\n".join(hunks))
    return {name for text in texts for name in defined_by(file, text)}


def _mentioning(store: Store, words: Collection[str]) -> list[str]:
    """Searching the files is much quicker than parsing them."""
    paths = list(store.parts)
    store.snapshot.prefetch(paths)
    apart = bytes(byte if chr(byte).isalnum() or byte == ord("_") else 32 for byte in range(256))
    pieces = (word.encode(errors="replace").translate(apart).split() for word in words)
    wanted = {max(own, key=len) for own in pieces if own}
    return [p for p in paths if not wanted.isdisjoint(store.snapshot[p].translate(apart).split())]


def _cited(code: Codebase, store: Store, claims: Sequence[Claim]) -> dict[Claim, str]:
    """The file or folder that each claim cites, where it is there and only one fits."""
    short: dict[str, str | None] = {}
    for file in code.files if claims else ():
        for ending in endings(file):
            short[ending] = None if ending in short else file
    found = {}
    for claim in claims:
        if claim.form not in ("name", "module") and not store.card(claim.source).is_retired:
            meant = meanings(claim.source, claim.form, claim.target, store.root)
            if place := next(filter(code.has, meant), short.get(claim.target)):
                found[claim] = place
    return found
