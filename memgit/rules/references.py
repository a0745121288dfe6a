"""Citations of the repository's files that have since been renamed or deleted."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cache

from memgit.rules.history import Departure
from memgit.rules.records import is_record_entry, is_record_file
from memgit.rules.rule import Context, Finding, Rule
from memgit.store.blocks import Entry, LinkKind
from memgit.store.facts import Fact, File
from memgit.store.layout import LIVE, Role
from memgit.store.links import Resolver
from memgit.store.store import Store
from memgit.text.dates import ISO_DAY

STALE = Rule(
    "stale-reference",
    "warning",
    finds="A cited file of this repository that git shows as renamed or deleted.",
    why="The agent looks for it, or trusts what the entry says of code that is gone. A path that "
    "git never had may be on another machine or yet to be written, and is left alone, as is a "
    "dated record, finished work, and an entry that itself tells of the rename or the deletion.",
    example="- Retries are set in `src/old.py`.",
)

_compiled = cache(re.compile)
Citation = tuple[LinkKind, str, int]
_BARE_PATH = rb"(?<![^\s(\"'])[\w.-]{1,100}(?:/[\w.-]{1,100}){1,20}\.[A-Za-z]\w{0,7}(?![\w/])"
_TELLS_OF_IT = r"(?i)\b(?:renamed|deleted|removed|formerly|no longer exists)\b|已删除|重命名"
# A day in mid-sentence tells of an event. One at the end, or after "as of", dates a claim.
_TELLS_OF_A_DAY = rf"(?i)(?<![\w/.-])(?<!as of ){ISO_DAY}(?![\w/-]|\.\w|\W*$)"


def _citations(file: File) -> tuple[Citation, ...]:
    if file.part.role not in LIVE or is_record_file(file):
        return ()
    document = file.document
    found: dict[Citation, None] = {
        (link.kind, link.target, link.line): None for link in document.links if link.kind != "wiki"
    }
    linked = {citation[1:] for citation in found}
    for match in _bare_paths(document.data):
        cited = match[0].decode(), document.line_at(match.start())
        if cited not in linked and not document.in_code(match.start()):
            found[("code", *cited)] = None
    return tuple(c for c in found if not c[1].startswith(("~", "/")) and not c[1].endswith("/"))


def _bare_paths(data: bytes) -> Iterator[re.Match[bytes]]:
    """Trying the pattern only around each slash is ten times as fast as trying it everywhere."""
    pattern, end = _compiled(_BARE_PATH), 0
    for word in _compiled(rb"/\S*").finditer(data):
        start = max(
            end, data.rfind(b" ", max(end, word.start() - 102), word.start()), word.start() - 102
        )
        end = word.end()
        yield from pattern.finditer(data, start, end)


CITATIONS = Fact("citations", _citations, lambda error: ())
STALE.facts.append(CITATIONS)


def missing_citations(store: Store, before: Store | None) -> set[str]:
    """The paths that citations of missing files may mean. With `before`, of new citations only."""

    def missing() -> set[str]:
        return {path for _, _, meant in _missing(store, before) for path in meant}

    if before is not None:
        return missing()
    from memgit.rules.check import all_rules, facts_for

    store.tables.prepare(facts_for(all_rules().values()))  # one parse of each file serves all rules
    return store.tables.remembered("missing citations", missing, also=store.snapshot)


def _missing(store: Store, before: Store | None) -> Iterator[tuple[str, Citation, list[str]]]:
    paths = None
    if before is not None:
        paths = sorted(store.snapshot.changed_since(before.snapshot) & store.parts.keys())
    resolver = Resolver(store.root, store.snapshot, {})
    for source, citations in store.facts(CITATIONS, paths).items():
        known: set[str] = set()
        if citations and before is not None and before.snapshot.ids.get(source):
            known = {target for _, target, _ in before.facts(CITATIONS, [source])[source]}
        for kind, target, line in citations:
            if target not in known and not resolver.resolve(source, kind, target):
                meant = resolver.candidates(source, kind, target)
                # A link or a row that points into the store is for the link and index rules.
                theirs = kind != "code" or store.role(source) is Role.INDEX
                if not (theirs and store.part_of(meant[0])):
                    # Source code is cited from the repository's root. Asking git whether it was
                    # ever in the store would read the store's whole tree for every commit.
                    meant = meant if kind != "code" or target.endswith(".md") else meant[-1:]
                    inside = [path for path in meant if not path.startswith("..") and path != "."]
                    yield source, (kind, target, line), inside


@STALE.in_store
def _stale_references(context: Context) -> Iterator[Finding]:
    store, before, history = context.store, context.before, context.history
    only_new = before if context.focus is not None else None
    found = {}
    for source, citation, meant in _missing(store, only_new) if history.departed else ():
        if path := next((path for path in meant if path in history.departed), None):
            found[source, citation] = history.departed[path]
    if before is not None and (gone := before.snapshot.ids.keys() - store.snapshot.ids.keys()):
        for source, citation, meant in _missing(store, None):
            if path := next((path for path in meant if path in gone), None):
                found[source, citation] = Departure("", history.renames.get(path))
    names = {path.rpartition("/")[2] for path in store.snapshot} if found else set()
    for (source, (kind, target, line)), departure in found.items():
        if kind == "code" and target in names:  # a bare name holds in whichever folder
            continue
        entry = store.document(source).entry_at(line)
        is_past = entry and _tells_of_the_past(entry, line, target, departure)
        if not (is_past or store.cards[source].is_retired):
            cause = _cause(target, departure)
            yield Finding(source, line, _message(target, departure), target, cause=cause)


def _tells_of_the_past(entry: Entry, line: int, target: str, departure: Departure) -> bool:
    said = entry.raw.split("\n")[line - entry.line]
    if departure.now_at:
        name = departure.now_at.rpartition("/")[2]
        if (departure.now_at if target.endswith(name) else name) in said.replace(target, ""):
            return True
    told = re.search(_TELLS_OF_IT, said) or re.search(_TELLS_OF_A_DAY, said)
    return bool(told) or is_record_entry(entry)


def _cause(target: str, departure: Departure) -> str:
    """One commit's deletions, one folder's move, or one file's new name."""
    if not departure.now_at:
        return f"deleted by {departure.commit}"
    was, now = target.split("/"), departure.now_at.split("/")
    while was and now and was[-1] == now[-1]:
        del was[-1], now[-1]
    return f"{was} → {now}"


def _message(target: str, departure: Departure) -> str:
    when = f"in commit {departure.commit[:7]}" if departure.commit else "by this change"
    if departure.now_at:
        return f"{target} was renamed to {departure.now_at} {when}. Cite the new path."
    return f"{target} was deleted {when}. Check whether the entry still holds."
