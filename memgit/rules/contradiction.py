"""Two live entries that cannot both be true."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Iterator

from memgit.instructions.files import Instructions
from memgit.judge.lexicon.naming import BEFORE_A_VERB
from memgit.rules.collisions import (
    Collisions,
    Pairs,
    Placed,
    are_memories,
    excerpt,
    fingerprint,
    have_own_lead_ins,
    home_of,
    hook_of,
    is_fragment,
    is_pointer,
    standing,
    withdrawn_lines,
    words_of,
)
from memgit.rules.keys import first_sentence, subject_keys
from memgit.rules.records import is_record_entry, says_several_things
from memgit.rules.rule import Context, Finding, Rule
from memgit.store.blocks import Entry
from memgit.store.document import Document
from memgit.store.facts import Fact, File
from memgit.store.layout import Role
from memgit.store.store import Store
from memgit.text.labels import split_label
from memgit.text.words import spelt_words, terms

_ENTRIES_UNDER_A_HEADING = 3
_WORDS_IN_A_VALUE = 2
_FIELDS_IN_A_FORM = 3
_FIGURE = r"\d+(?:[.,]\d+)*"


def _statement(entry: Entry) -> str:
    """What an entry asserts. A row of two cells is a setting and its value."""
    if entry.kind == "row":
        is_setting = entry.table and len(entry.table.columns) == 2
        return ": ".join(cell.text for cell in entry.cells) if is_setting else ""
    return "" if entry.children or entry.kind == "quote" else first_sentence(words_of(entry))


_OPENING_CODE = r"\W{0,3}(\d\d?:\d\d|\d{3,}(?=\W{0,3} \D+\d))"
_FIGURE_SETTING = r"[^:]{1,60}(?::| is)\W{0,4}\d\S*(?: \w+\W?)?"
_SUBJECTS = Collisions("subjects", lambda entry: subject_keys(_statement(entry)))

CONTRADICTION = Rule(
    "contradiction",
    "warning",
    finds="Two live entries that give one subject different values.",
    why="The agent believes whichever it reads last. Entries about different things, such as "
    "staging and production, are not compared. A pair that is only a guess is reported until it "
    "is committed, and then by `memgit mend`.",
    details=[
        "Dated records, tasks, see-also lines, and a `Label:` that a file fills in under several "
        "headings are not compared.",
        "The hook of an index row is compared only with the instruction files.",
        "Lines that differ in a word or two are always reported if they are short memories, give "
        "one `Label:` under one heading, or one is always loaded.",
        "So are lines that differ only in a setting's figure or in `always` and `never`, unless a "
        "longer text has them under two headings, or two longer notes open with the same `Label:` "
        "or fill in the same three or more, each differently.",
        "Any other pair is a guess. Set this rule's level to keep hearing of those.",
    ],
    example="`- Retry limit: 3` in one file and `- Retry limit: 5` in another.",
    facts=[_SUBJECTS.fact],
    costly=True,
)


@CONTRADICTION.in_store
def _statements(context: Context) -> Iterable[Finding]:
    return _SUBJECTS.findings(context, _disagreeing)


def _hooks(document: Document) -> Iterator[tuple[Placed, tuple[int, ...]]]:
    withdrawn = withdrawn_lines(document)
    for row in document.entries:
        if row.line not in withdrawn and (hook := hook_of(document.path, row)):
            yield hook, subject_keys(_statement(hook.entry))


def _hook_keys(file: File) -> tuple[int, ...]:
    """What several rows fill in is about the note of each."""
    counts = Counter(key for _, keys in _hooks(file.document) for key in keys)
    return tuple(key for key, count in counts.items() if count == 1)


_HOOK_KEYS: Fact[tuple[int, ...]] = Fact("subjects of hooks", _hook_keys, lambda error: ())


@CONTRADICTION.in_store
def _index_rows(context: Context) -> Iterable[Finding]:
    """The agent reads a row's hook beside its instructions, whether or not it opens the note."""
    return _disagreeing(context, _beside_hooks(context))


def _beside_hooks(context: Context) -> Pairs:
    store = context.store
    for home in store.beside:
        if not (index := home.always_loaded) or index in context.uncompared:
            continue
        keys = set(home.facts(_HOOK_KEYS, [index])[index])
        near = (path for path, own in store.facts(_SUBJECTS.fact).items() if keys.intersection(own))
        paths = [
            p for p in near if store.are_read_together(p, index) and p not in context.uncompared
        ]
        rows = _hooks(home.outline(index)) if paths else ()
        hooks = {key: hook for hook, own in rows for key in keys.intersection(own)}
        for document in store.documents(paths):
            for entry in standing(document, Role.CORE):
                rivals = [hooks[key] for key in subject_keys(_statement(entry)) if key in hooks]
                if rivals and not is_record_entry(entry, store.layout):
                    yield Placed(document.path, entry, in_document=True), rivals


def _disagreeing(context: Context, pairs: Pairs) -> Iterator[Finding]:
    told: dict[Placed, list[Placed]] = {}
    for later, earlier in pairs:
        if _is_under_heading(context.store, later):
            continue
        rivals = (one for one in earlier if _are_comparable(context.store, one, later))
        rivals = (one for one in rivals if not _are_fields(context.store, one, later))
        if other := next((one for one in rivals if _contradict(one, later)), None):
            is_sure = _is_sure(context.store, other, later)
            if any(_disagree_at_home(context, one, later) for one in told.get(other, ())):
                continue
            told.setdefault(other, []).extend([later] * is_sure)
            ours, theirs = _line(later), _line(other)
            message = (
                f"{excerpt(ours)} disagrees with {other.seen_from(later.path)}, {excerpt(theirs)}. "
                "Keep the true one, or say in each what it applies to."
            )
            subject, paths = fingerprint(ours, theirs), (later.path, other.path)
            yield Finding(
                later.path,
                later.entry.line,
                message,
                subject,
                cause=" ".join(paths),
                rival=(other.path, other.entry.line),
                only_in_change_to=() if is_sure else paths,
            )


def _disagree_at_home(context: Context, one: Placed, other: Placed) -> bool:
    """Whether the check of a store beside this one pairs them. Three values need two pairs."""
    store, home = context.store, home_of(context.store, one.path)
    is_checked = home is not store and other.path in home.parts and context.focus is None
    return is_checked and _is_sure(store, one, other) and _contradict(one, other)


def _is_sure(store: Store, one: Placed, other: Placed) -> bool:
    """Whether the form of two lines shows that they disagree, with no guess at their meaning."""
    if one.path == other.path and one.entry.section is not other.entry.section:
        return are_memories(store, one, other) and _are_close(one, other)
    if _bidden_and_forbidden(one, other):
        return True
    if one.path != other.path and _fill_one_form(store, one, other):
        return False
    is_setting = split_label(_masked(one))[0] or re.fullmatch(_FIGURE_SETTING, _masked(one))
    if is_setting and _differ_in_figures(one, other):
        return True
    is_plain = are_memories(store, one, other) or _are_facts(store, one, other)
    return is_plain and _are_close(one, other)


def _masked(placed: Placed) -> str:
    return re.sub(_FIGURE, "0", _line(placed)).casefold()


def _differ_in_figures(one: Placed, other: Placed) -> bool:
    return spelt_words(_masked(one)) == spelt_words(_masked(other))


def _are_facts(store: Store, one: Placed, other: Placed) -> bool:
    """Outside a document, a line means what it says beside its twin or where it is always read."""
    if one.in_document or other.in_document:
        return False
    if one.path != other.path:
        return any(each.path == home_of(store, each.path).always_loaded for each in (one, other))
    return split_label(_line(one))[0] == split_label(_line(other))[0] != ""


def _fill_one_form(store: Store, *pair: Placed) -> bool:
    """Longer notes with the same fields are sheets of a series, each about its own thing."""
    if not all(says_several_things(home_of(store, one.path), one.path) for one in pair):
        return False
    openings = (home_of(store, one.path).document(one.path).entries[0] for one in pair)
    first, second = (split_label(entry.text)[0] for entry in openings)
    if first and first == second:
        return True
    ours, theirs = (_fields_beside(one.entry) for one in pair)
    shared = ours.keys() & theirs.keys()
    return len(shared) >= _FIELDS_IN_A_FORM and all(ours[key] != theirs[key] for key in shared)


def _fields_beside(entry: Entry) -> dict[str, list[str]]:
    fields = (split_label(_statement(each)) for each in entry.section.entries)
    return {label: re.findall(r"\w+", value.casefold()) for label, value in fields if label}


def _are_close(*pair: Placed) -> bool:
    first, second = (set(terms(_line(one))) for one in pair)
    return max(len(first - second), len(second - first)) <= _WORDS_IN_A_VALUE


def _are_comparable(store: Store, *pair: Placed) -> bool:
    """A manual sets examples side by side, so there only the plainest pairs can disagree."""
    if not isinstance(store, Instructions) or any(one.path not in store.parts for one in pair):
        return True
    are_neighbours = pair[0].entry.section is pair[1].entry.section
    if are_neighbours and (_bidden_and_forbidden(*pair) or _differ_in_figures(*pair)):
        return True
    return all(re.fullmatch(_FIGURE_SETTING, _line(one)) for one in pair)


def _is_under_heading(store: Store, placed: Placed) -> bool:
    """In a file that cannot have headings, a label that opens many entries stands for one."""
    label, colon, _ = placed.entry.text.partition(": ")
    if not (colon and store.layout.separator):
        return False
    opened = sum(e.text.startswith(f"{label}: ") for e in placed.entry.section.entries)
    return opened >= _ENTRIES_UNDER_A_HEADING


def _are_fields(store: Store, one: Placed, other: Placed) -> bool:
    """Whether a label is filled in once for each heading, which then says what it is about."""
    label = split_label(one.entry.text)[0]
    if not label or one.entry.section is other.entry.section:
        return False
    if one.path == other.path:
        return one.place[-1] == other.place[-1]
    return any(
        entry.section is not own.entry.section
        and entry.text != own.entry.text
        and split_label(entry.text)[0] == label
        for own in (one, other)
        for entry in home_of(store, own.path).document(own.path).entries
        if not is_record_entry(entry, store.layout)
    )


def _line(placed: Placed) -> str:
    return first_sentence(" ".join(_statement(placed.entry).split()))


def _contradict(one: Placed, other: Placed) -> bool:
    from memgit.judge import contradict

    if one.entry.table is not other.entry.table and one.entry.section is other.entry.section:
        return False
    if _is_no_claim(one.entry) or _is_no_claim(other.entry):
        return False
    if have_own_lead_ins(one, other) or _have_own_codes(one, other):
        return False
    is_apart = one.entry.section is not other.entry.section
    if is_apart and one.path == other.path and one.place == other.place:
        return False  # two records of one form
    exact = is_apart and (one.in_document or other.in_document)
    are_cases = is_apart and one.path == other.path
    if not are_cases and (opposites := _bidden_and_forbidden(one, other)):
        return contradict(*opposites, one.place, other.place, exact=exact)
    bare = [_line(each) for each in (one, other) if is_fragment(each.entry)]
    # A manual lists what to avoid under one heading, and says "no" to it under another.
    if exact and any(":" not in line for line in bare):
        return False
    if one.in_document and not is_apart and len(bare) == 2 and _are_cases(*bare):
        return False
    return contradict(_line(one), _line(other), one.place, other.place, exact=exact)


def _bidden_and_forbidden(*pair: Placed) -> tuple[str, str] | None:
    """Two lines that are the same but for "always" and "never", say, with the first left out.

    Each states its own sense, whatever the heading above it.
    """
    from memgit.judge import read_claim

    bidden, forbidden = sorted(map(_line, pair), key=lambda line: read_claim(line).negated)
    yes, no = read_claim(bidden), read_claim(forbidden)
    stress = next((t for t in yes.tokens if t.word in BEFORE_A_VERB and t not in no.tokens), None)
    if yes.negated or not no.negated or stress is None:
        return None
    ours = [token.key for token in yes.tokens if token != stress]
    if ours != [token.key for token in no.tokens if token.kind != "negation"]:
        return None
    return re.sub(rf"(?i)[*_]*\b{stress.word}\b[*_]*\s*", "", bidden, count=1), forbidden


def _are_cases(first: str, second: str) -> bool:
    """A document's list goes through cases, in items that differ only in their last word."""
    stems = {line.rpartition(" ")[0] for line in (first, second)}
    return len(stems) == 1 and "" not in stems and not re.search(r"[:：\d]", first + second)


def _have_own_codes(*pair: Placed) -> bool:
    """In a timetable or a list of accounts, the number in front says what an item is about."""
    codes = {code[1] for one in pair if (code := re.match(_OPENING_CODE, _line(one)))}
    return len(codes) > 1 and pair[0].entry.section is pair[1].entry.section


def _is_no_claim(entry: Entry) -> bool:
    """A task is yet to be true, a label only introduces, and a link to a memory only points."""
    points = any(link.kind != "code" or link.target.endswith(".md") for link in entry.links)
    is_label = entry.text.rstrip("*_").endswith(":")
    return is_label or entry.text.startswith("[ ]") or (points and is_pointer(entry))
