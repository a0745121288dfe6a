"""Review two commits. The work tree bears only on the command that undoes them."""

from __future__ import annotations

import shlex
from collections.abc import Mapping, Sequence
from pathlib import Path

from memgit.diff.derived import is_stamp
from memgit.diff.entries import SEARCHED_FILES
from memgit.diff.sides import changed_paths
from memgit.engine import snapshots
from memgit.engine.checking import Comparison
from memgit.engine.instructions import rules_for, unapplied_levels
from memgit.engine.workspace import View, Workspace
from memgit.errors import MemgitError
from memgit.git.history import History
from memgit.git.objects import differences, list_tree, renames_in
from memgit.git.repo import GitError, Repo
from memgit.git.work_tree import is_as_in
from memgit.instructions.files import Instructions
from memgit.queries.review.affected import affected, affected_outside
from memgit.queries.review.alignment import aligned
from memgit.queries.review.assurance import (
    is_clean,
    missing_paths,
    only_grows,
    unmentioned,
    unwritten_notes,
)
from memgit.queries.review.claims import ExactMatcher
from memgit.queries.review.evidence import with_evidence
from memgit.queries.review.files import files_of
from memgit.queries.review.folding import Folding
from memgit.queries.review.indirect import changed_behind, indirect_files, links_at_ends
from memgit.queries.review.items import items_of
from memgit.queries.review.likeness import with_repeats, with_successors
from memgit.queries.review.loading import loaded_among, sizes
from memgit.queries.review.model import Item, Review, Setting, Stamp
from memgit.queries.review.nesting import shifts_in, with_shifts
from memgit.queries.review.others import other_files, other_paths
from memgit.queries.review.passing_secrets import overwritten, passing_secrets
from memgit.queries.review.placing import reformatted, with_spots
from memgit.queries.review.scope import narrowed
from memgit.queries.review.settings import config_changes, new_ignore_comments
from memgit.queries.review.span import resolve_span, why_empty, why_turned
from memgit.rules.check import introduced
from memgit.rules.folding import folded
from memgit.rules.loss import LOSS
from memgit.rules.loss_messages import notice
from memgit.rules.rule import RULES, Finding
from memgit.screen.secrets import redact
from memgit.store.config import CONFIG_FILE, Config
from memgit.store.layout import LIVE
from memgit.store.snapshot import Snapshot
from memgit.store.store import Store

_MOST_NAMED_PATHS = 6
_MOST_STAMPS = 10
_UNREADABLE = "since git could not read every changed file in this clone"
_PARTIAL = (
    f"This store has over {SEARCHED_FILES} files, so the changed ones were not compared with every "
    "other for copies and contradictions. `memgit review --thorough` does that."
)


def review(
    workspace: Workspace, span: str | None, *, thorough: bool = False, outside: Path | None = None
) -> Review:
    """`outside` is a store that no commit holds. It alone is read from disk."""
    repo = workspace.require_repo("a review")
    default = None if span else workspace.disk_config().default_branch
    base, head = resolve_span(repo, span, default)
    result = Review(base=base, head=head)
    finds_renames = True
    try:
        changes = differences(repo, base, head)
    except GitError:  # Only the search for inexact renames reads every changed file.
        changes = differences(repo, "--find-renames=100%", base, head)
        finds_renames = False
    blobs = list_tree(repo, head)
    after = workspace.snapshots.of_blobs(blobs)
    links = links_at_ends(repo, blobs, changes)
    before = snapshots.before(after, changes)
    # A branch cannot excuse itself: the base's config decides what is memory and what is a fault.
    config = _configs(workspace, before, after, result)
    view = workspace.view(after, config)
    comparison = Comparison(workspace, view, before, renames_in(changes), base, head, tree=(head,))
    result.stores = _stores(view, workspace.view(before, config), comparison.renames)
    earlier, instructions = (
        workspace.instructions(view._replace(stores=result.stores).at(own.spread(end)), own.follow)
        for end, own in zip((before, after), links, strict=True)
    )
    result.instructions = list(instructions.parts)
    olds = {store: store.at(before) for store in result.stores}
    is_plain = not workspace.why_blobs_mislead([instructions])
    if (instructions.parts or earlier.parts) and is_plain:
        # Each end knows the other's files, so that deleted ones are compared too.
        new = earlier.at(instructions.snapshot, links[1].follow)
        olds[new] = new.at(earlier.snapshot, links[0].follow)
    stores = list(olds)
    workspace.require_plain_blobs(result.stores)
    edited = {store: changed_paths(old, store) for store, old in olds.items()}
    touched = [path for paths in edited.values() for path in paths]
    result.others = list(indirect_files(earlier, instructions, links, touched)) if is_plain else []
    if not (result.others or outside):
        workspace.require_stores(view._replace(stores=stores))
    loaded = {file.path for file in result.others}
    others = other_paths(result.stores, before, [*touched, *loaded])
    result.others += other_files(others, before, after)
    versions = overwritten(History(repo), base, head)
    for store, changed in edited.items():
        old = olds[store]
        beside = [
            path
            for other, paths in edited.items()
            for path in paths
            if other is not store and path in other.parts and other.role(path) in LIVE
        ]
        at_start = loaded_among(changed, old, earlier) | loaded_among(changed, store, instructions)
        _compare(result, comparison, old, store, changed, beside, at_start, thorough)
        _check(result, comparison, old, store, changed, thorough)
        result.findings += passing_secrets(comparison, old, store, versions)
        result.sizes += sizes(sorted(at_start), old, store, config) if changed else ()
        result.at_start += sorted(at_start.difference(result.at_start))
    if not finds_renames and {"added", "deleted"} <= {file.fate for file in result.files}:
        result.notes.append(f"A file that was renamed and edited shows as two, {_UNREADABLE}.")
    result.is_clean = is_clean({*touched, *loaded, *others}, before, after)
    result.only_grows = only_grows({*touched, *loaded, *others}, before, after)
    result.unmentioned = unmentioned(result.items, stores)
    del result.stamps[_MOST_STAMPS:]
    try:
        result.affected += affected(comparison, stores, {*touched, *loaded})
    except GitError:  # A clone may lack large files, which are no part of memory.
        result.notes.append(f"Memory was not compared with the changed code, {_UNREADABLE}.")
    if outside:
        _add_outside(result, comparison, outside, touched)
    result.settings += new_ignore_comments(result.items)
    result.notes += unapplied_levels(result.findings, stores, config)
    result.notes = list(dict.fromkeys(result.notes))
    result.notes += [why_empty(repo, span)] if base == head else why_turned(repo, span, base)
    undone = list(dict.fromkeys([*touched, *changed_behind(loaded, changes)]))
    if undone:
        _add_reverts(result, repo, undone + others)
    return result


def _add_outside(result: Review, comparison: Comparison, place: Path, edited: list[str]) -> None:
    note = f"The store at {place} has no history here, so its own changes are not shown."
    try:
        there = Workspace.open(comparison.workspace.root, place)
        stores = there.work_tree(to_edit=False).stores
    except MemgitError as error:
        note = f"The store that `git config memgit.store` names was not read: {error}"
    else:
        # One that has since been committed is among the repository's own.
        if there.root == comparison.workspace.root:
            stores = [s for s in stores if s.parts.keys().isdisjoint(comparison.view.snapshot)]
            if not stores:
                return
        result.affected += affected_outside(comparison, there.root, stores, edited)
    result.notes.append(note)


def _configs(workspace: Workspace, before: Snapshot, after: Snapshot, result: Review) -> Config:
    try:
        config = workspace.config_in(before)
    except MemgitError as error:  # This branch may be the one that mends it.
        config = Config()
        result.notes.append(f"The base's config cannot be read, so the defaults apply: {error}")
    if before.ids.get(CONFIG_FILE) != after.ids.get(CONFIG_FILE):
        try:
            result.settings += config_changes(config, workspace.config_in(after))
        except MemgitError as error:
            result.findings.append(
                Finding(CONFIG_FILE, 1, str(error), severity="error", rule="unreadable")
            )
    return config


def _stores(now: View, earlier: View, renames: Mapping[str, str]) -> list[Store]:
    """The head's stores, and the base's that the branch deletes or makes unrecognisable."""
    places = {(store.root, store.layout.watched) for store in now.stores}

    def has_moved(store: Store) -> bool:
        paths = (renames.get(path, path) for path in store.parts)
        return all(any(path in other.parts for other in now.stores) for path in paths)

    return now.stores + [
        store.at(now.snapshot)
        for store in earlier.stores
        if (store.root, store.layout.watched) not in places and not has_moved(store)
    ]


def _compare(
    result: Review,
    comparison: Comparison,
    old: Store,
    new: Store,
    changed: list[str],
    beside: list[str],
    loaded: set[str],
    thorough: bool,
) -> None:
    sides = aligned(old, new, changed, comparison.renames)
    changes = list(ExactMatcher(sides, old, new, thorough, beside).changes())
    shifts = shifts_in(sides, changes)
    changes = with_shifts(changes, shifts)
    folding = Folding(sides, old, new)
    shown = [change for change in changes if not folding.is_derivable(change)]
    result.derived += len(changes) - len(shown)
    result.stamps += (
        Stamp(c.new.path, redact(c.old.text), redact(c.new.text))
        for c in changes
        if c.old and c.new and c.new.live and c.new.is_body and is_stamp(c.old) and is_stamp(c.new)
    )
    items = with_successors(list(items_of(shown, sides, old, new, shifts, loaded)), sides, new)
    items = with_repeats(with_spots(items, sides, old, new), sides)
    data = [other.path for other in result.others if other.lines]
    items = with_evidence(items, old, new, changed, data)
    files = [
        file._replace(listed_in=folding.indexes.get(file.path, ""))
        for file in files_of(items, sides, old, new, comparison.renames, loaded)
    ]
    result.files += files
    result.missing += missing_paths(items, new)
    result.unwritten += unwritten_notes(items, new)
    result.reformatted += reformatted(sides, old, new)
    placed = (item for file in files for item in file.items if not item.is_frame)
    result.items += sorted(dict.fromkeys(placed), key=lambda i: (i.unit.path, i.unit.line))
    result.settings += (
        Setting(error.path, error.line, f"not compared, since {error.problem}", True)
        for error in sides.unreadable
    )


def _check(
    result: Review,
    comparison: Comparison,
    old: Store,
    new: Store,
    changed: Sequence[str],
    thorough: bool,
) -> None:
    def findings(store: Store) -> list[Finding]:
        context = comparison.context(store)
        return introduced(context, rules_for(store), trusted=context.before).new

    small = None if thorough or isinstance(new, Instructions) else narrowed(old, new, changed)
    found = findings(small) if small else None
    # A rule that looks across files may have missed what would have cleared the change.
    if found is None or any(_needs_whole_store(finding) for finding in found):
        found = findings(new)
    elif changed:
        result.notes.append(_PARTIAL)
    paths = set(changed)
    items = [item for item in result.items if item.unit.path in paths]
    result.findings += folded([_recounted(f, found, items, comparison, new) for f in found])


def _recounted(
    finding: Finding, found: list[Finding], items: list[Item], comparison: Comparison, store: Store
) -> Finding:
    """The notice of loss, about the entries that this review shows as removed."""
    if (finding.rule, finding.subject) != (LOSS.name, "upkeep"):
        return finding
    told = {other.path for other in found if other.rule == LOSS.name and other is not finding}
    lost = [i.unit for i in items if i.action == "removed" and i.unit.path not in told]
    written = [i.old or i.unit for i in items if i.action in ("added", "updated") and i.unit.live]
    if not lost:
        return finding
    own = notice(comparison.context(store), "", lost, written)
    return finding._replace(path=own.path, message=own.message)


def _needs_whole_store(finding: Finding) -> bool:
    rule = RULES[finding.rule]
    local = finding.rule in ("duplicate", "contradiction", "over-budget", "stale-reference")
    return bool(rule.store_checks or rule.change_checks) and not (local or rule.grave)


def _add_reverts(result: Review, repo: Repo, paths: list[str]) -> None:
    if len(paths) > _MOST_NAMED_PATHS:
        homes = (store.path(name) for store in result.stores for name in store.layout.watched)
        holding = (h for h in homes if h and any(f"{p}/".startswith(f"{h}/") for p in paths))
        folders = list(dict.fromkeys(holding))
        paths = folders + [
            p for p in paths if not f"{p}/".startswith(tuple(f"{f}/" for f in folders))
        ]
    base, head, named = result.base[:12], result.head[:12], shlex.join(paths)
    result.revert = f"git restore --source={base} --staged --worktree -- {named}"
    # A patch takes back only this change, and git refuses it for a file with unstaged edits.
    patch = f"git diff-tree --patch --binary {head} {base} -- {named} | git apply --3way"
    result.revert_here = result.revert if is_as_in(repo, head, paths) else patch
