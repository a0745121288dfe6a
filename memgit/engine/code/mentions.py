"""Source files that a change takes away, where memory names them in prose or in a map."""

import re
from collections import Counter
from collections.abc import Iterator

from memgit.citations.names import is_source
from memgit.citations.paths import endings
from memgit.engine.code.codebase import Codebase
from memgit.engine.code.foreign import may_be_foreign
from memgit.engine.code.moves import Moves
from memgit.engine.code.paths import ONLY_A_NAME, kept_out_of_git, names_a_later_path
from memgit.rules.background import Departure
from memgit.rules.claims import Claim, claims_in, mentions_in
from memgit.rules.in_passing import is_in_passing
from memgit.rules.references import is_read_first
from memgit.store.store import Store

_MOST_FILES = 50  # More than this at once are being moved in bulk.


def departed_mentions(
    code: Codebase, store: Store, before: Store, taken: list[str]
) -> Iterator[tuple[Claim, Departure]]:
    """A name, or the end of a path, that one file had before and none has now, is that file."""
    if len(taken) > _MOST_FILES:
        return
    counts = Counter(short for path in taken for short in endings(path))
    meant = {
        short: path
        for path in filter(is_source, taken)
        for short in endings(path)
        if counts[short] == 1 and not code.files.has_ending(short)
    }
    moves = None
    for claim in _old_mentions(store, before, meant) if meant else ():
        if not (path := meant.get(claim.target.removeprefix("./"))):
            continue
        if moves is None:
            moves = Moves(code, code.commits_of_change)
            local = kept_out_of_git(code, moves, set(meant.values()))
        trail, data = moves.trail(path), store.snapshot[claim.source]
        entry = data[claim.entry_start : claim.entry_end].decode()
        if path in local or names_a_later_path(entry, claim.target, trail):
            continue
        gone = Departure(trail.ended_by, path, is_mention=True)
        if trail.is_alive:
            doubt = "" if "/" in claim.target else ONLY_A_NAME
            gone = gone._replace(commit=trail.left_by, now_at=trail.paths[-1], doubt=doubt)
            gone = gone._replace(is_guess=trail.is_guess, took_steps=len(trail.paths) > 2)
        if not (_is_in_a_story(store, claim, gone) or may_be_foreign(code, store, claim, moves)):
            yield claim, gone


def _is_in_a_story(store: Store, claim: Claim, gone: Departure) -> bool:
    is_in_body = claim.start >= store.document(claim.source).frontmatter.end
    is_in_note = is_in_body and not is_read_first(store, claim.source)
    return is_in_note and is_in_passing(store, claim, gone)


def _old_mentions(store: Store, before: Store, meant: dict[str, str]) -> Iterator[Claim]:
    """Those that were there before, and that no claim covers.

    In a note most are history, so only its description counts, unless the note cited that file.
    """
    names = {path.rpartition("/")[2] for path in meant.values()}
    sources = sorted(store.parts.keys() & before.parts.keys())
    store.snapshot.prefetch(sources)
    spelt = [name.encode(errors="replace") for name in names]
    for source in sources:
        if not any(map(store.snapshot[source].__contains__, spelt)):
            continue
        claims = [claim for claim in claims_in(store, [source]) if claim.form != "name"]
        old = {one.key for one in mentions_in(before, source, names)}
        old -= {claim.key for claim in claims}
        targets = (re.sub(r"^(?:\.{0,2}/)+", "", c.target) for c in claims_in(before, [source]))
        cited = set(map(meant.get, targets))
        for one in mentions_in(store, source, names):
            is_heeded = is_read_first(store, source) or meant.get(one.target, "") in cited
            is_heeded = is_heeded or one.start < store.document(source).frontmatter.end
            is_covered = any(c.start < one.end and one.start < c.end for c in claims)
            if is_heeded and one.key in old and not is_covered:
                yield one
