"""The same entry, heading or id twice."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from memgit.instructions.files import Instructions
from memgit.rules.collisions import (
    Collisions,
    Pairs,
    Placed,
    are_memories,
    excerpt,
    fingerprint,
    have_own_lead_ins,
    home_of,
    is_document,
    is_fragment,
    is_pointer,
    is_step,
    standing,
    words_of,
)
from memgit.rules.keys import likeness_keys
from memgit.rules.records import (
    ENTRIES_IN_ONE_FACT,
    is_dated,
    is_record_entry,
    is_record_file,
    says_several_things,
)
from memgit.rules.rule import Context, Finding, Rule
from memgit.store.blocks import Entry, Section, column_key
from memgit.store.document import Document
from memgit.store.facts import File
from memgit.store.layout import LIVE, Role
from memgit.store.store import Store
from memgit.text.labels import is_lead_in, split_label
from memgit.text.words import terms

_BRIEF_STEP = 24  # characters
_WORDS_IN_A_RULE = 5
_MOST_HEADINGS = 30
_ENTRIES_IN_A_PASSAGE = 4
_LIKENESS = Collisions("likeness", lambda entry: likeness_keys(words_of(entry)))

DUPLICATE = Rule(
    "duplicate",
    "warning",
    finds="The same entry, or nearly, twice in live memory; sibling headings alike; two files "
    "with one id.",
    why="Copies cost context, and one of them is missed when the fact changes. A repeat that may "
    "be meant is reported until it is committed, and then by `memgit mend`.",
    details=[
        "Logs, dated records, index rows and see-also lines repeat by design and are not compared.",
        "The lines of a long document are compared only under one heading.",
        "Always reported are a short memory that repeats another or copies an instruction, an "
        "item that stands twice in one list, and a pasted passage of four entries or more, unless "
        "its heading is reported as a repeat.",
        "Any other repeat may be meant. Set this rule's level to keep hearing of those.",
    ],
    example="Two `## Lessons Learned` sections in one file.",
    facts=[_LIKENESS.fact],
    costly=True,
)


@DUPLICATE.in_file((Role.CORE, Role.INDEX, Role.NOTE, Role.SUMMARY))
def _headings(file: File) -> Iterator[Finding]:
    for repeats in _repeated_headings(file.document):
        # Several repeats are the form that each record fills in: Decision, Rationale, Decision…
        is_form = len(repeats) > 1
        for earlier, section in () if is_record_file(file) else repeats:
            # Deep in a long text, writers lose count of the levels, and siblings are not meant so.
            is_far = section.level > 2 and len(file.document.sections) > _MOST_HEADINGS
            if not (is_form or is_far) or _is_kept_once(section, file):
                message = (
                    f'The heading "{section.title}" repeats line {earlier.line}. '
                    "Join the two sections."
                )
                path = file.document.path
                found = Finding(path, section.line, message, column_key(section.title), cause=path)
                between = file.document.data[earlier.body : section.start]
                is_stutter = not between.strip()  # nothing is kept in two places
                yield found._replace(only_in_change_to=(path,) if is_stutter else ())


def _repeated_headings(document: Document) -> Iterable[list[tuple[Section, Section]]]:
    """For each set of siblings, the headings that repeat one, each after the first of its name."""
    first: dict[Section | None, dict[str, Section]] = {}
    repeats: dict[Section | None, list[tuple[Section, Section]]] = {}
    for section in document.sections[1:]:
        key, siblings = column_key(section.title), first.setdefault(section.parent, {})
        if key and key in siblings:
            repeats.setdefault(section.parent, []).append((siblings[key], section))
        elif is_dated(section):  # a new day starts afresh
            first[section.parent] = {key: section}
        else:
            siblings[key] = section
    return repeats.values()


def _is_kept_once(section: Section, file: File) -> bool:
    """Whether it is a standing section, such as the lessons, of the always-loaded file."""
    from memgit.judge import purpose

    is_curated = file.name.lower() == (file.layout.always_loaded or "").lower()
    return is_curated and not file.layout.restates and purpose(section.title) != "unknown"


@DUPLICATE.in_store
def _ids(context: Context) -> Iterator[Finding]:
    store = context.store
    first: dict[str, str] = {}
    for path, name in store.census.field("id").items():
        if store.parts[path].role in LIVE:
            earlier = first.setdefault(name.upper(), path)
            if earlier != path:
                front = store.document(path).frontmatter
                node = front.node("id")
                message = f"{earlier} has the id {name} too. Give the newer file the next free id."
                yield Finding(path, front.line(node) if node else 1, message, name)


@DUPLICATE.in_file(LIVE)
def _copies(file: File) -> Iterator[Finding]:
    """Exact copies within a file, however many."""
    document, role = file.document, file.part.role
    first: dict[tuple[str, Section | None], Entry] = {}
    is_log, by_section = is_record_file(file), is_document(document, role, file.layout)
    pairs: list[tuple[Placed, Placed]] = []
    for entry in standing(document, role):
        if file.layout.is_manual and not _is_rule(entry):
            continue
        key = words_of(entry).strip(), entry.section if by_section or is_log else None
        if (earlier := first.setdefault(key, entry)) is entry:
            continue
        is_past = is_log or any(is_record_entry(each, file.layout) for each in (entry, earlier))
        other, later = (Placed(document.path, each, by_section) for each in (earlier, entry))
        # Two records may tell of the same thing, and one may repeat a brief step.
        may_recur = earlier.section is not entry.section or len(entry.text) < _BRIEF_STEP
        if not (is_past and may_recur) and _repeats(other, later):
            pairs.append((other, later))
        elif have_own_lead_ins(other, later):
            first[key] = entry
    is_text = by_section or (role is Role.NOTE and len(document.entries) > ENTRIES_IN_ONE_FACT)
    passages = _passages(pairs)
    repeated = {finding.subject for finding in _headings(file)} if pairs else set()
    for other, later in pairs:
        finding = _finding(other, later)
        is_slip = not is_log and _are_in_one_list(other.entry, later.entry)
        # Joining two sections of one name, which is asked for already, deals with what they share.
        is_covered = other.entry.section is not later.entry.section and other.place == later.place
        is_covered = is_covered and not repeated.isdisjoint(map(column_key, later.place[1:]))
        if is_covered or (is_text and not (is_slip or later in passages)):
            finding = finding._replace(only_in_change_to=(document.path,))
        yield finding


def _are_in_one_list(first: Entry, last: Entry) -> bool:
    """A paragraph between two items starts another list, which may be about something else."""
    span = (entry for entry in first.section.entries if first.line < entry.line <= last.line)
    return first.section is last.section and all(entry.kind != "paragraph" for entry in span)


@DUPLICATE.in_store
def _entries(context: Context) -> Iterable[Finding]:
    return _LIKENESS.findings(context, _repeated)


def _repeated(context: Context, alike: Pairs) -> Iterator[Finding]:
    store, pairs = context.store, list(_repeating_pairs(context, alike))
    passages = _passages(pairs)
    for other, later in pairs:
        finding = _finding(other, later)
        is_sure = later in passages or are_memories(store, other, later)
        if not is_sure or _stands_in_for_instructions(store, other, later):
            finding = finding._replace(only_in_change_to=(other.path, later.path))
        yield finding


def _passages(pairs: Iterable[Sequence[Placed]]) -> set[Placed]:
    """The copies that were pasted together: several, and as far apart as their originals."""
    shifts: dict[tuple[str, str, int], list[Placed]] = {}
    for other, later in pairs:
        shift = later.entry.line - other.entry.line
        shifts.setdefault((other.path, later.path, shift), []).append(later)
    return {one for run in shifts.values() if len(run) >= _ENTRIES_IN_A_PASSAGE for one in run}


def _stands_in_for_instructions(store: Store, other: Placed, later: Placed) -> bool:
    """Memory may word a rule anew, and a long note may be what an instruction file is made from."""
    homes = {home_of(store, one.path): one.path for one in (other, later)}
    if len(homes) == 1:
        return False
    is_note = any(says_several_things(*each) for each in homes.items() if each[0] is not store)
    return is_note or other.entry.text != later.entry.text


def _repeating_pairs(context: Context, alike: Pairs) -> Iterator[list[Placed]]:
    for later, earlier in alike:
        text = words_of(later.entry).strip()
        if any(one.path == later.path and words_of(one.entry).strip() == text for one in earlier):
            continue
        rivals = (one for one in earlier if not _is_digest(one, later, context.store))
        if isinstance(context.store, Instructions) and later.path in context.store.parts:
            # A manual's rules come in near pairs by design, so there only a copy counts.
            own = context.store.parts
            copy = later.entry.text if _is_rule(later.entry) else ""
            rivals = (one for one in rivals if one.path not in own or one.entry.text == copy)
        rivals = (one for one in rivals if not _is_retold(context.store, one, later))
        pairs = (_as_compared(context.store, one, later) for one in rivals)
        if pair := next((pair for pair in pairs if _repeats(*pair)), None):
            yield pair


def _is_rule(entry: Entry) -> bool:
    """In a manual, steps, rows and short labels recur by design. A whole sentence does not."""
    return not (is_step(entry) or entry.table) and len(entry.text.split()) >= _WORDS_IN_A_RULE


def _is_retold(store: Store, *pair: Placed) -> bool:
    """Whether memory tells in its own words, or as its format asks, what an instruction says."""
    homes = {home_of(store, one.path) for one in pair}
    if len(homes) == 1:
        return False
    first, second = (set(terms(one.entry.text)) for one in pair)
    return first != second or all(home.layout.restates for home in homes)


def _as_compared(store: Store, *pair: Placed) -> list[Placed]:
    """An instruction that memory repeats is loaded twice, whatever heading it stands under."""
    if all(one.path in store.parts for one in pair):
        return list(pair)
    return [one._replace(in_document=False) if one.path in store.parts else one for one in pair]


def _is_digest(one: Placed, other: Placed, store: Store) -> bool:
    """Whether the always-loaded file keeps a note's `Key: value` at hand, in its own wording."""
    from memgit.judge import read_claim

    roles = {store.role(one.path), store.role(other.path)}
    is_reworded = roles == {Role.CORE, Role.NOTE} and one.entry.text != other.entry.text
    return is_reworded and read_claim(one.entry.text).link == "label"


def _finding(other: Placed, later: Placed) -> Finding:
    text = later.entry.text
    verb = "repeats" if text == other.entry.text else "nearly repeats"
    message = f"{excerpt(text)} {verb} {other.seen_from(later.path)}. Keep one of them."
    # Copies of a passage have one cause. Copies of a line in its list are each a slip of their own.
    is_one_list = other.entry.section is later.entry.section
    within = later.entry.line - other.entry.line if is_one_list else other.path
    cause = f"{later.path} {within}"
    return Finding(later.path, later.entry.line, message, fingerprint(text), cause=cause)


def _repeats(one: Placed, other: Placed) -> bool:
    from memgit.judge import repeats

    # A row means what its table's header says, and a lead-in what follows it.
    if one.entry.table is not other.entry.table or is_lead_in(one.entry.text):
        return False
    if one.entry.text.startswith("[ ]") != other.entry.text.startswith("[ ]"):
        return False  # a task, and the decision that set it
    is_led_apart = have_own_lead_ins(one, other)
    if is_led_apart and (is_step(one.entry) or split_label(one.entry.text)[0]):
        return False  # a step of two procedures, or a field of two records
    is_apart = is_led_apart or one.entry.section is not other.entry.section
    if is_apart and (one.in_document or other.in_document or is_pointer(one.entry)):
        return False
    if other.in_document and other.entry.kind == "paragraph" and is_fragment(other.entry):
        return False  # a field of a form, in a text that has no headings
    # A document's list goes through cases, and so its items are often a word apart.
    first, second = one.entry.text, other.entry.text
    if one.in_document and other.in_document and set(terms(first)) != set(terms(second)):
        return False
    return repeats(first, second, one.place, other.place)
