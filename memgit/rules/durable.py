"""A change that takes an unmarked entry out of durable memory."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property

from memgit.phrasing import clipped
from memgit.rules.loss import is_strict
from memgit.rules.rule import Context, Finding, Rule
from memgit.screen.secrets import find_secrets, redact
from memgit.store import decisions
from memgit.store.blocks import Entry
from memgit.store.document import Document
from memgit.store.layout import Role
from memgit.store.markers import is_bookkeeping, is_example, marked, without_markers
from memgit.store.rows import index_rows
from memgit.store.store import Store
from memgit.text.words import wording

REMOVED = Rule(
    "durable-removed",
    "error",
    finds="A commit that deletes a live decision's record. Dropping or archiving any other "
    "durable entry which has no marker is a warning.",
    why="Decisions, patterns and project facts hold until someone says otherwise, whatever their "
    "age. An entry may leave once it carries `> SUPERSEDED by DEC-N`, `> RETRACTED` or "
    "`> OBSOLETE — reason`. Rewording it, or moving it to another durable file, is no removal.",
    example="Deleting decisions/DEC-4.md because it is old.",
)
_LISTED = 10
# A template's blank, with or without its label, or a bare pointer.
_NO_CONTENT = (
    r"(?:\*\*[^*]+\*\*:?\s*)?(?:\[[^\[\]]*\]|[*_(]*(?:none|tbd|n/a)\b.{0,12}|See `[^`]+`\.)"
)

Piece = tuple[Entry, str]


def _pieces(entries: list[Entry]) -> Iterator[Piece]:
    """Each entry and sub-item, with the words that are its own."""
    for entry in entries:
        if entry.is_prose:
            own = without_markers(entry.head).decode()
            yield entry, wording(own[len(entry.marker) :])
            yield from _pieces(entry.children)


def _marked(document: Document) -> Iterator[Piece]:
    covered = {
        line
        for one in marked(document)
        for line in range(one.line, document.line_at(one.end - 1) + 1)
    }
    return (piece for piece in _pieces(document.entries) if piece[0].line in covered)


class _Change:
    """What a change does to the durable files."""

    def __init__(self, before: Store, after: Store) -> None:
        self.before, self.after = before, after
        self._changed = sorted(after.snapshot.changed_since(before.snapshot))
        self.old = list(before.documents(self._having(before, Role.NOTE)))
        self._new = list(after.documents(self._having(after, Role.NOTE))) if self.old else []
        self.kept = {words for document in self._new for _, words in _pieces(document.entries)}

    @property
    def writes_an_archive(self) -> bool:
        return bool(self._having(self.after, Role.ARCHIVE))

    def _having(self, store: Store, role: Role) -> list[str]:
        return [path for path in self._changed if path in store.parts and store.role(path) is role]

    @cached_property
    def _added(self) -> dict[tuple[str, ...], set[str]]:
        """The terms of the new wording: in each section, in each file, and anywhere."""
        from memgit.text.words import terms

        had = {words for document in self.old for _, words in _pieces(document.entries)}
        added: dict[tuple[str, ...], set[str]] = defaultdict(set)
        for document in self._new:
            for entry, words in _pieces(document.entries):
                for place in ((document.path, entry.section.title), (document.path,), ()):
                    added[place].update(terms(words) if words not in had else ())
        return added

    def is_reworded(self, path: str, entry: Entry, words: str) -> bool:
        from memgit.text.words import terms

        own, added = set(terms(words)), self._added
        label = re.match(r"\*\*([^*]+)\*\*", entry.text)
        if label and (named := set(terms(label[1]))) and named <= added[path, entry.section.title]:
            return True
        shares = {(path, entry.section.title): 0.3, (path,): 0.6, (): 0.8}
        return any(len(own & added[place]) >= share * len(own) for place, share in shares.items())

    @cached_property
    def excused(self) -> set[str]:
        """The words that reach an archive with a marker, or stand in an untouched durable file."""
        from memgit.store.archive import records

        found: set[str] = set()
        for archive in self.after.documents(self._having(self.after, Role.ARCHIVE)):
            originals = [record.original for record in records(archive.data) if not record.fault]
            copies = [Document(one.path, one.data) for one in originals if b">" in one.data]
            for document in copies if originals else [archive]:
                found.update(words for _, words in _marked(document))
        untouched = set(self.after.paths(Role.NOTE)).difference(self._changed)
        for document in self.after.documents(untouched):
            found.update(words for _, words in _pieces(document.entries) if len(words) > 40)
        return found


def _is_memory(change: _Change, entry: Entry) -> bool:
    from memgit.screen.injection import find_injection

    if (
        is_example(entry.section)
        or is_bookkeeping(entry)
        or re.fullmatch(_NO_CONTENT, entry.text, re.I)
    ):
        return False
    if entry.kind == "quote" and entry.section.level <= 1:
        return False  # the file's instructions to its writer
    if entry.kind in ("row", "item") and (named := decisions.leading_id(entry.text)):
        key, store = decisions.key_of(named[0]), change.before
        record = store.derived(decisions.live).get(key)
        if not record or record.form != "row":
            return False  # a registry row; the decision's own record is what counts
    return not (find_secrets(entry.raw) or find_injection(entry.raw))


def _dropped(change: _Change, document: Document) -> list[Entry]:
    gone = [
        piece for piece in _pieces(document.entries) if piece[1] and piece[1] not in change.kept
    ]
    released = {entry for entry, _ in _marked(document)} if gone else set()
    listed = {row.line for row in change.before.derived(index_rows).get(document.path, ())}
    return [
        entry
        for entry, words in gone
        if entry not in released
        and entry.line not in listed
        and _is_memory(change, entry)
        and not change.is_reworded(document.path, entry, words)
        and words not in change.excused
    ]


@REMOVED.in_change
def _removed(context: Context) -> Iterator[Finding]:
    store, before = context.store, context.before
    if not before or not store.layout.categories:
        return
    change = _Change(before, store)
    for document in change.old:
        path = document.path
        unreadable = path in store.cards and not store.cards[path].size and store.snapshot[path]
        if unreadable:
            continue
        if dropped := _dropped(change, document):
            line = dropped[0].line if path in store.parts else 1
            count = "1 entry has" if len(dropped) == 1 else f"{len(dropped)} entries have"
            lead = f"{count} left durable memory without a marker"
            if _is_guarded(context, path) or _deletes_a_decision(change, path, dropped):
                yield Finding(path, line, _refusal(lead, dropped), path)
            else:
                message = _notice(lead, dropped, context, change)
                yield Finding(path, line, message, path, severity="warning")


def _is_guarded(context: Context, path: str) -> bool:
    config = context.config
    named = REMOVED.name in (config.block_on or ()) or config.level(REMOVED.name, path) == "error"
    return context.is_plan or named or is_strict(context, path)


def _deletes_a_decision(change: _Change, path: str, dropped: list[Entry]) -> bool:
    """Whether these entries were the record of a decision that holds, and that no archive has."""
    before, after = change.before, change.after
    if before.cards[path].is_retired:
        return False
    superseded = {
        decisions.key_of(older)
        for store in (before, after)
        for decision in store.derived(decisions.mentions)
        for older in decision.supersedes
    }
    lines = {entry.line for entry in dropped}
    titles = {title for entry in dropped for title in entry.section.titles}
    headed = {decisions.key_of(named[0]) for named in map(decisions.leading_id, titles) if named}
    for key, record in before.derived(decisions.live).items():
        if record.path != path or record.superseded_by or key in superseded:
            continue
        now = after.derived(decisions.live).get(key)
        stays = now is not None and (now.form != "row" or record.form == "row")
        is_dropped = record.form == "file" or key in headed or record.line in lines
        if is_dropped and not stays and key not in after.derived(decisions.archived):
            return True
    return False


def _refusal(lead: str, dropped: list[Entry]) -> str:
    lines = [
        f"{lead}. Put the text back, write `> SUPERSEDED by DEC-N`, `> RETRACTED` or "
        "`> OBSOLETE — reason` under it, and run `memgit refresh`.",
        *(f"line {entry.line}: {clipped(redact(entry.text), 120)}" for entry in dropped[:_LISTED]),
    ]
    if len(dropped) > _LISTED:
        lines.append(f"and {len(dropped) - _LISTED} more")
    return "\n".join(lines)


def _notice(lead: str, dropped: list[Entry], context: Context, change: _Change) -> str:
    remedy = (
        "Move back what still holds, and write `> OBSOLETE — reason` under the rest."
        if change.writes_an_archive
        else f"To bring back what left: {context.history.way_back()}"
    )
    return f'{lead}, such as "{clipped(redact(dropped[0].text), 60)}". {remedy}'
