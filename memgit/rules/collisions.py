"""Pairs of live entries that are worth comparing, found without reading every file."""

import re
import zlib
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from itertools import chain, compress, islice, pairwise
from operator import not_
from typing import NamedTuple

from memgit.phrasing import clipped
from memgit.rules.records import is_record_entry, is_record_file, says_several_things
from memgit.rules.rule import Context, Finding, frozen, thawed
from memgit.store.blocks import Entry
from memgit.store.document import Document
from memgit.store.facts import AT_ONCE, Fact, File
from memgit.store.layout import Layout, Role
from memgit.store.links import stem_of
from memgit.store.store import Store
from memgit.text.labels import is_label
from memgit.text.words import spelt_words, tokens

_EXCERPT = 80
# Ledgers, summaries and logs repeat by design.
COMPARED = (Role.CORE, Role.INDEX, Role.NOTE)
# What more entries than this share is a template's wording.
_MOST_ALIKE = 8
_SAMPLED_FILES = 50
# A note with more entries is a plan, a report or a manual.
_LONGEST_NOTE = 60
_POINTER_WORDS = 4
_WORDS_IN_A_FRAGMENT = 4
_GLOSS = r"\s*(?:[—–:：]|--? )"

KeysOf = Callable[[Entry], tuple[int, ...]]


class Placed(NamedTuple):
    path: str
    entry: Entry
    in_document: bool = False
    """Whether it is a line of a long text, whose meaning depends on the heading above it."""
    title: tuple[str, ...] = ()
    """For the hook of an index row, the name of its note."""

    @property
    def place(self) -> tuple[str, ...]:
        return (stem_of(self.path), *self.entry.section.titles, *self.title)

    def seen_from(self, path: str) -> str:
        return f"line {self.entry.line}" if path == self.path else f"{self.path}:{self.entry.line}"


Pairs = Iterator[tuple[Placed, list[Placed]]]


def withdrawn_lines(document: Document) -> set[int]:
    """The lines that are marked as superseded, retracted or obsolete, or are struck through."""
    lines: set[int] = set()
    if b">" in document.data:
        from memgit.store.markers import marked

        for one in marked(document):
            lines.update(range(one.line, document.line_at(one.end - 1) + 1) if one.sure else ())
    if b"~~" in document.data:
        lines.update(entry.line for entry in document.entries if entry.text.startswith("~~"))
    return lines


@lru_cache(maxsize=AT_ONCE)  # each rule asks of the files at hand
def standing(document: Document, role: Role) -> list[Entry]:
    """The entries that state something in their own right, and have not been withdrawn."""
    if role not in COMPARED:
        return []
    withdrawn = withdrawn_lines(document)
    return [
        entry
        for entry in document.entries
        if entry.is_prose
        and entry.line not in withdrawn
        and not entry.raw.startswith("@", len(entry.marker))  # an import
        and not (role is Role.INDEX and (entry.links or entry.kind == "row"))
    ]


def is_document(document: Document, role: Role, layout: Layout) -> bool:
    """Whether a file is a text to read through, as against a list of separate memories."""
    return layout.restates or (role is Role.NOTE and len(document.entries) > _LONGEST_NOTE)


def is_pointer(entry: Entry) -> bool:
    """Whether an entry is links and a few words that introduce them, or a link and its gloss."""
    if not entry.links:
        return False
    raw, rest, position = entry.raw.encode(), b"", 0
    first = entry.links[0]
    opens = first.kind != "code" and first.start - entry.start == len(entry.marker.encode())
    if opens and re.match(_GLOSS, raw[first.end - entry.start :].decode()):
        return True
    for link in entry.links:
        rest += raw[position : max(position, link.start - entry.start)]
        position = max(position, link.end - entry.start)
    words = spelt_words((rest + raw[position:]).decode(errors="replace"))
    return len(words) < _POINTER_WORDS + len(entry.links)


def hook_of(path: str, row: Entry) -> Placed | None:
    """What an item says after the link that opens it, as an entry of its own."""
    link = row.links[0] if row.kind == "item" and row.links and not row.children else None
    if not link or link.kind == "code" or link.start - row.start != len(row.marker.encode()):
        return None
    rest = row.raw.encode()[link.end - row.start :].decode()
    if not (gloss := re.match(_GLOSS, rest)):
        return None
    hook = Entry(row.kind, row.start, row.end, row.line, rest[gloss.end() :].strip(), row.section)
    return Placed(path, hook, title=(stem_of(link.target),))


def is_fragment(entry: Entry) -> bool:
    """Whether it is a few words, which take their sense from what stands above them."""
    return len(tokens(entry.text)) <= _WORDS_IN_A_FRAGMENT


def have_own_lead_ins(*pair: Placed) -> bool:
    """Whether two items under one heading are in two lists, with a lead-in between them.

    That is a numbered line over bullets, or a paragraph, which in a short file must plainly be one.
    """
    first, last = sorted((one.entry for one in pair), key=lambda entry: entry.line)
    if first.section is not last.section or last.kind == "paragraph":
        return False
    between = [entry for entry in first.section.entries if first.line < entry.line < last.line]
    if not (is_step(first) or is_step(last)) and any(map(is_step, between)):
        return True
    numbers = [entry.marker.strip() for entry in (first, *between, last) if is_step(entry)]
    if is_step(last) and any(one != "1." == then for one, then in pairwise(numbers)):
        return True  # the count starts again
    return any(
        pair[0].in_document or is_label(entry.text)
        for entry in between
        if entry.kind == "paragraph"
    )


def is_step(entry: Entry) -> bool:
    return entry.marker.strip()[:1].isdigit()


def words_of(entry: Entry) -> str:
    """An entry's text for hashing: as `entry.text`, less the cost of tidying its spaces."""
    return entry.raw[len(entry.marker) :]


class Collisions:
    """One kind of blocking key: the cached fact, and the pairs that it points to."""

    def __init__(self, name: str, keys_of: KeysOf) -> None:
        self._keys_of = keys_of
        self.fact: Fact[tuple[int, ...]] = Fact(name, self._file_keys, lambda error: ())

    def _file_keys(self, file: File) -> tuple[int, ...]:
        entries = () if is_record_file(file) else standing(file.document, file.part.role)
        return tuple(chain.from_iterable(map(self._keys_of, entries)))

    def _shared_keys(self, context: Context) -> tuple[set[int], list[str]]:
        store = context.store
        keys = ours = store.facts(self.fact)
        for other in store.beside:
            keys = keys | other.facts(self.fact)
        if context.uncompared:
            keys = keys | dict.fromkeys(keys.keys() & context.uncompared, ())
        for matter in (ours if store.beside else None, context.focus):
            if matter is None:
                continue
            changed = {key for path in matter for key in keys.get(path, ())}
            changed -= _surely_common(store, keys, changed)
            near = compress(keys, map(not_, map(changed.isdisjoint, keys.values())))
            keys = {path: tuple(filter(changed.__contains__, keys[path])) for path in near}
        keys = {p: own for p, own in keys.items() if not home_of(store, p).cards[p].is_retired}
        counts = Counter(chain.from_iterable(keys.values()))
        shared = {key for key, count in counts.items() if 2 <= count <= _MOST_ALIKE}
        return shared, [path for path, own in keys.items() if not shared.isdisjoint(own)]

    def findings(
        self, context: Context, find: Callable[[Context, Pairs], Iterator[Finding]]
    ) -> Iterable[Finding]:
        """What `find` sees in the pairs and their files. It is kept while other files change."""
        store, (shared, paths) = context.store, self._shared_keys(context)
        found = find(context, self._pairs(context, shared, paths))
        # A secret in any file is blanked in each excerpt.
        if context.focus is not None or store.memo.private:
            return found
        homes = [(one.layout.name, one.root, one.always_loaded) for one in (store, *store.beside)]
        files = [(p, store.snapshot.ids[p], home_of(store, p).role(p)) for p in paths]
        also = [ascii((sorted(shared), homes, files, store.readings))]
        name, own = f"pairs by {self.fact.name}", filter(store.parts.__contains__, paths)
        return map(thawed, store.tables.remembered(name, lambda: (*map(frozen, found),), also, own))

    def _pairs(self, context: Context, shared: set[int], paths: list[str]) -> Pairs:
        """Each entry with the earlier ones that share a key. Changed files count as latest."""
        store, focus = context.store, context.focus
        paths = sorted(paths, key=lambda path: path in (focus or ()))
        seen: dict[int, list[Placed]] = {}
        for document in store.documents(paths):
            home = home_of(store, document.path)
            role = home.parts[document.path].role
            in_document = is_document(document, role, home.layout)
            for entry in standing(document, role):
                placed = Placed(document.path, entry, in_document)
                keys = [key for key in dict.fromkeys(self._keys_of(entry)) if key in shared]
                if not keys or is_record_entry(entry, home.layout):
                    continue
                earlier = dict.fromkeys(
                    other
                    for key in keys
                    for other in seen.get(key, ())
                    if store.are_read_together(other.path, document.path)
                )
                if earlier and (focus is None or document.path in focus):
                    yield placed, list(earlier)
                for key in keys:
                    seen.setdefault(key, []).append(placed)


def _surely_common(store: Store, keys: dict[str, tuple[int, ...]], wanted: set[int]) -> set[int]:
    """Those that the first few files show to be a template's, so that no other need be counted."""
    live = (p for p in islice(keys, _SAMPLED_FILES) if not home_of(store, p).cards[p].is_retired)
    counts = Counter(key for path in live for key in keys[path] if key in wanted)
    return {key for key, count in counts.items() if count > _MOST_ALIKE}


def home_of(store: Store, path: str) -> Store:
    return next((other for other in store.beside if path in other.parts), store)


def are_memories(store: Store, *pair: Placed) -> bool:
    """Whether each entry stands on its own, and so means the same wherever it is read.

    A line of a longer text takes its sense from what is around it. An instruction counts beside
    a memory.
    """
    homes = [(home_of(store, one.path), one.path) for one in pair]
    kept = [(home, path) for home, path in homes if not home.layout.is_manual]
    return bool(kept) and not any(
        home.layout.restates or says_several_things(home, path) for home, path in kept
    )


def fingerprint(*texts: str) -> str:
    """A finding's subject, which may be cached and so must not hold the text."""
    return f"{zlib.crc32(chr(10).join(sorted(texts)).encode()):08x}"


def excerpt(text: str) -> str:
    """The start of a text for a message. It is redacted first, as half a secret is not found."""
    from memgit.screen.secrets import redact

    return f'"{clipped(redact(text), _EXCERPT)}"'
