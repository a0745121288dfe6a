"""The one check on every changeset: nothing lost, nothing invented, nothing made invalid."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache

from memgit.engine.instructions import rules_for
from memgit.errors import RefusedError
from memgit.instructions.files import Instructions
from memgit.planning.audit import opens_with_note
from memgit.planning.plan import Plan
from memgit.rules.check import deciding_rules, introduced
from memgit.rules.rule import Context
from memgit.store.blocks import LinkKind
from memgit.store.edits import Change, Edit
from memgit.store.layout import MEMORY, Role
from memgit.store.store import Store

_LEAD = r"^(?:[\s>]*(?:[-*+•◦▪‣●–]|\d+[.)]|#+)(?=\s))*[\s>]*"
_POINTERS: tuple[tuple[LinkKind, str], ...] = (
    ("wiki", r"\[\[([^\[\]|#\n]+)"),
    ("markdown", r"\]\(([^()\s]+)\)"),
    ("code", r"`([^`\s:]+\.md)"),
)


def guard(plan: Plan) -> None:
    """Raise `RefusedError` unless the plan may land."""
    files = plan.files
    if not files:
        return
    base = plan.base
    for path in files:
        if not base.may_write(path):
            _refuse(f"{path} is outside the store")
        if path in base.ignored:
            if not opens_with_note(files[path] or b""):
                _refuse(f"git ignores {path}, so memgit does not read it. Edit it by hand")
        elif link := _link_on_the_way(base, path):
            _refuse(
                f"{link} is a symbolic link or a submodule. Put the file or folder itself there"
            )
        if base.layout.hand_kept and path == base.always_loaded:
            _refuse(f"{path} is kept by hand, and no pass writes it")
    kept = _Kept(plan.store, [path for path, data in files.items() if data is not None])
    for store, changes in plan.steps:
        for change in changes:
            for edit in change.edits:
                _check_not_swallowed(store, edit)
            if not change.derived:
                _check_change(plan, store, change, kept)
    _check_valid(plan)


def _link_on_the_way(store: Store, path: str) -> str | None:
    """A proposal is written into a tree, where no file system would stop at a link."""
    ids = store.snapshot.ids
    folders = (path[: slash.start()] for slash in re.finditer("/", path))
    return path if ids.get(path) == "" else next((name for name in folders if name in ids), None)


def _check_change(plan: Plan, store: Store, change: Change, kept: _Kept) -> None:
    taken = {(edit.path, _lines_taken(store, edit)): None for edit in change.edits}
    # Instruction files have no archive. `apply` takes from them only what git holds.
    for path, text in () if isinstance(store, Instructions) else taken:
        for line in filter(None, map(_plain, text.split("\n"))):
            if not kept.holds(line) and _was_there(plan.base, path, line):
                _refuse(f'"{line[:2000]}" would leave {path} and be kept nowhere')
    written = "\n".join(edit.data.decode() for edit in change.edits if edit.data)
    if not written.strip():
        return
    quoted = [change.evidence, *(text for _, text in taken)]
    quoted += (cited_text(plan, store, source) for source in (change.source, *change.cites))
    around = [change.stamps, plan.today.isoformat(), *_links(plan.store, change, written)]
    sources = [*quoted, *around]
    # Text that moves verbatim, however much of it, needs no closer look.
    known = [_line_set(source) for source in sources if "\n" in source]
    known.append(frozenset(_plain(source) for source in sources if "\n" not in source))
    unknown = set(lines := list(map(_plain, written.split("\n"))))
    for source_lines in known:
        unknown -= unknown & source_lines
    reworded = "\n".join(line for line in lines if line in unknown)
    for control in set(re.findall("[\0\x1b]", reworded)):  # one NUL makes a file binary to git
        if not any(control in source for source in sources):
            _refuse(f"the text for {change.path} holds the control character U+{ord(control):04X}")
    if reworded.strip():
        _check_reworded(plan, change, reworded, quoted, around)


def _check_reworded(
    plan: Plan, change: Change, reworded: str, quoted: list[str], around: list[str]
) -> None:
    from memgit.text.specifics import invented

    answers = [answer.text for answer in plan.answers.given.values() if answer.text]
    # A pass copies names and figures as they are spelt, so the quick test settles most changes.
    if not answers and not invented(reworded, [*quoted, *around]):
        return
    from memgit import verify
    from memgit.screen.injection import find_injection

    for answer in answers:
        if find_injection(answer) or verify.holds_comment(answer):
            _refuse("an answer holds an HTML comment, or an instruction planted for the agent")
    if new := verify.inventions(reworded, [*quoted, *around], plan.today):
        names = ", ".join(f"`{name}`" for name in new[:5])
        _refuse(
            f"the text for {change.path} holds {names}, which its source "
            f"({change.source or 'none'}) does not. Use only the source's names and numbers"
        )
    for answer in answers:
        if verify.holds_quote(change.after or reworded, answer):
            for fault in verify.slips(answer, verify.Evidence(quoted, around)):
                _refuse(f"in {change.path}, {fault}")


def _check_not_swallowed(store: Store, edit: Edit) -> None:
    role = store.role(edit.path)
    if edit.data and edit.start == edit.end and role in MEMORY and role is not Role.INDEX:
        block = store.document(edit.path).unclosed
        if block and block.start < edit.start:
            _refuse(
                f"the code block or comment at {edit.path}:{block.line} is never closed, so it "
                "would swallow the new text. Close it"
            )


def _lines_taken(store: Store, edit: Edit) -> str:
    """The whole lines that an edit replaces, since half a line says nothing."""
    data = store.snapshot.get(edit.path, b"")
    if edit.data is None:
        return data.decode("utf-8-sig")
    if edit.start == edit.end:
        return ""
    start, end = data.rfind(b"\n", 0, edit.start) + 1, data.find(b"\n", edit.end - 1) + 1
    return data[start : end or len(data)].decode("utf-8-sig")


def _plain(line: str) -> str:
    """A line without its bullet, quote marks and padding; empty if it has no word."""
    line = " ".join(re.sub(_LEAD, "", line.replace("\ufeff", "")).split())
    line = line.replace(" |", "|").replace("| ", "|").strip("|")
    return line if any(map(str.isalnum, line)) else ""


@lru_cache(maxsize=16)
def _line_set(text: str) -> frozenset[str]:
    """Cached, since many changes may cite one whole file."""
    return frozenset(map(_plain, text.split("\n")))


def _was_there(base: Store, path: str, line: str) -> bool:
    """Text that the plan itself wrote and then replaced was never the store's."""
    lines = base.derived(_line_sets)
    if path not in lines:
        lines[path] = set(_plain_lines(base, [path] if path in base.snapshot else []))
    return line in lines[path]


def _line_sets(store: Store) -> dict[str, set[str]]:
    return {}


def _plain_lines(store: Store, paths: Iterable[str]) -> Iterator[str]:
    paths = list(paths)
    store.snapshot.prefetch(paths)
    for path in paths:
        yield from map(_plain, store.snapshot[path].decode(errors="replace").split("\n"))


class _Kept:
    """The text that the store holds after the change. The changed files are searched first."""

    def __init__(self, store: Store, changed: list[str]) -> None:
        self._store, self._changed = store, changed

    def holds(self, line: str) -> bool:
        return self._near.holds(line) or self._far.holds(line)

    @cached_property
    def _near(self) -> _Text:
        return _Text(_plain_lines(self._store, self._changed))

    @cached_property
    def _far(self) -> _Text:
        return _Text(_plain_lines(self._store, self._store.parts))


class _Text:
    def __init__(self, lines: Iterable[str]) -> None:
        ordered = list(filter(None, lines))
        self._lines, self._joined = set(ordered), f" {' '.join(ordered)} "

    def holds(self, line: str) -> bool:
        if line in self._lines:
            return True
        text, position = self._joined, -1
        while (position := text.find(line, position + 1)) >= 0:
            # "port 80" does not survive inside "port 8080".
            edges = text[position - 1 : position + 1], text[position + len(line) - 1 :][:2]
            if not any(edge.isascii() and edge.isalnum() for edge in edges):
                return True
        return False


def cited_text(plan: Plan, store: Store, source: str) -> str:
    """The text behind `path:line`: the entry, its headings and the file's name."""
    path, _, line = source.rpartition(":")
    if not line.isdigit():
        path, line = source, ""
    holder = next((s for s in (plan.base, store) if path in s.snapshot), None)
    if holder is None:
        return source
    document = holder.document(path)
    if not line:
        return f"{path}\n{document.text}"
    if entry := document.entry_at(int(line)):
        columns = entry.table.columns if entry.table else ()
        return "\n".join([source, entry.raw, *entry.section.titles, *columns])
    start = document.line_starts[min(int(line), len(document.line_starts)) - 1]
    end = document.data.find(b"\n", start) + 1 or len(document.data)
    return f"{source}\n{document.data[start:end].decode()}"


def _links(store: Store, change: Change, written: str) -> Iterator[str]:
    """A link is no invention if it leads to a file of the store."""
    paths = {edit.path for edit in change.edits}
    yield from paths
    for kind, pattern in _POINTERS:
        for target in set(re.findall(pattern, written)):
            if any(store.resolver.resolve(path, kind, target) for path in paths):
                yield target


def _check_valid(plan: Plan) -> None:
    context = Context(plan.store, plan.today, plan.config, plan.base, is_plan=True)
    # Every line that leaves has been found again, and `memory-loss` would parse them all once more.
    rules = [rule for rule in deciding_rules(context) if rule.name != "memory-loss"]
    rules = [rule for rule in rules if rule in rules_for(plan.store)]
    new, old = introduced(context, rules, other_parents=plan.restored_from)
    for finding in old:
        if finding.rule == "conflict-marker" and finding.path in plan.files:
            _refuse(f"{finding.path}:{finding.line} holds an unresolved conflict. Resolve it first")
    if errors := [finding for finding in new if finding.severity == "error"]:
        # A fault that only moved with its text was there before.
        reverse = Context(plan.base, plan.today, plan.config, plan.store)
        gone = Counter((f.rule, f.subject) for f in introduced(reverse, rules).new)
        for error in errors:
            gone[error.rule, error.subject] -= 1
            if gone[error.rule, error.subject] < 0 or not error.subject:
                place = f"{error.path}:{error.line}"
                _refuse(
                    f"it would add the error {error.rule} at {place}: {error.message.rstrip('.')}"
                )


def _refuse(reason: str) -> None:
    raise RefusedError(f"the change was refused and nothing was written: {reason}.")
