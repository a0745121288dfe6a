"""Links to nothing."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from functools import partial

from memgit.instructions.files import Instructions
from memgit.rules.records import is_record
from memgit.rules.rule import Context, Finding, Fix, Rule
from memgit.store.blocks import LinkKind
from memgit.store.file_metadata import CARD, Card
from memgit.store.layout import LIVE
from memgit.store.links import link_destination, relative_path, stem_of
from memgit.store.rows import Row, index_rows
from memgit.store.store import Store

DEAD = Rule(
    "link-dead",
    "warning",
    finds="A wikilink or relative link to nothing.",
    why="The agent follows it and learns nothing. A wikilink may give a file's path, stem, `name` "
    "or `id`. Logs are history and are not checked, nor are links into folders that git lacks.",
    details=[
        "Claude Code links to memories that it has yet to write, and OpenClaw, Serena and "
        "one-file stores to pages kept elsewhere. There a wikilink is reported only by the change "
        "that takes its file away, or if the config sets this rule's level.",
        "A link out of the store, to a file that git never had in any folder, is reported only "
        "until it is committed, unless it leads from an instruction file to a page.",
    ],
    example="See [[old-name]].",
    fix="Follows a rename made in the same commit.",
)


def stands_for_memory(store: Store, row: Row) -> bool:
    """Whether a row's target would be a file of the store, and so is the index rules' business."""
    if row.kind is None:
        return any(
            i.pointer is None and store.path(i.path) == row.source for i in store.layout.indexes
        )
    if row.kind == "code" and all(index.pointer != "code" for index in store.layout.indexes):
        return False
    if row.target.startswith(("~", "$")):
        return False
    if row.kind == "wiki":  # in a list of facts, a wikilink is an aside
        return bool(row.group) or any(index.pointer == "wiki" for index in store.layout.indexes)
    return bool(store.part_of(store.resolver.candidates(row.source, row.kind, row.target)[0]))


@DEAD.in_store
def _dead_links(context: Context) -> Iterator[Finding]:
    store = context.store
    listings, resolver = store.derived(index_rows), store.resolver
    # `stale-reference` tells of these.
    outdated = {key[:2] for key, gone in context.history.departed.items() if not gone.is_reworded}
    for path in _may_have_new_dead_links(context):
        card = store.cards[path]
        if not card.links or store.parts[path].role not in LIVE:
            continue
        rows = {r.target for r in listings.get(path, ()) if r.file or stands_for_memory(store, r)}
        is_asked_for = context.config.level(DEAD.name, path)
        for kind, target, line in card.links:
            if kind == "code" or target in rows or resolver.resolve(path, kind, target):
                continue
            if kind == "markdown" and not _is_checkable(store, path, target):
                continue
            may_be_ahead = kind == "wiki" and store.layout.links_ahead and not is_asked_for
            if may_be_ahead and not former_target(context, path, kind, target):
                continue
            moved = renamed_target(context, path, kind, target)
            if not moved and is_record(store.name(path), store.parts[path], card.fields.get):
                continue
            if not moved and (path, target) in outdated:
                continue
            remedy = "Correct the link, or remove it."
            files: tuple[str, ...] = ()
            if moved:
                remedy = f"It is now {store.name(moved)}."
            elif kind == "markdown" and (meant := _only_file_ending_in(store, target)):
                remedy = f"Did you mean {link_destination(relative_path(path, meant))}?"
            elif kind == "markdown" and _may_be_elsewhere(context, path, target):
                files = (path,)
            written = f"[[{target}]]" if kind == "wiki" else target
            fix = partial(repoint, store, path, kind, target, moved) if moved else None
            message = f"{written} leads nowhere. {remedy}"
            yield Finding(path, line, message, target, fix, cause=path, only_in_change_to=files)


def _only_file_ending_in(store: Store, target: str) -> str | None:
    """The file that a link means, if it only starts from the wrong folder."""
    ending = re.sub(r"^(?:\.\.?/)+", "", target)
    if ending in store.snapshot and target.startswith("../"):
        return ending
    files = store.snapshot if store.snapshot.has_ending(ending) else ()
    found = [path for path in files if f"/{path}".endswith(f"/{ending}")]
    return found[0] if len(found) == 1 else None


def _may_be_elsewhere(context: Context, source: str, target: str) -> bool:
    """A file that git never had may be an example, or be generated.

    A memory is neither, nor is a page that an instruction file sends the agent to.
    """
    store = context.store
    path = store.resolver.candidates(source, "markdown", target)[0]
    is_memory = store.part_of(path) and path.rpartition("/")[0] in store.snapshot.folders
    is_page = isinstance(store, Instructions) and path.endswith(".md")
    return not (is_memory or is_page or former_target(context, source, "markdown", target))


def _may_have_new_dead_links(context: Context) -> Iterable[str]:
    """An unchanged file's links die only if a file goes, or changes the names it goes by."""
    store, before, focus = context.store, context.before, context.focus
    if before is None or focus is None or any(path not in store.snapshot for path in focus):
        return store.cards
    edited = sorted(focus & store.cards.keys())
    old = before.facts(CARD, [path for path in edited if path in before.parts])
    is_same = all(Card._make(card).fields == store.cards[path].fields for path, card in old.items())
    return edited if is_same else store.cards


def _is_checkable(store: Store, source: str, target: str) -> bool:
    """A dotfile, or a folder, that git lacks may be ignored, generated or on another machine."""
    name = target.rpartition("/")[2]
    if target.startswith(("/", "~", "$")) or "." not in name or name.startswith("."):
        return False
    path = store.resolver.candidates(source, "markdown", target)[-1 if _is_cursors(source) else 0]
    if isinstance(store, Instructions) and "/" not in path and not _is_cursors(source):
        return path.endswith(".md")
    return bool(store.part_of(path)) or path.rpartition("/")[0] in store.snapshot.folders


def _is_cursors(source: str) -> bool:
    """Cursor's rules link from the repository's root, as in `[app](mdc:src/app.ts)`."""
    return source.endswith(".mdc")


def former_target(context: Context, source: str, kind: LinkKind | None, target: str) -> str | None:
    """The file that a link led to before the change under check."""
    if context.before is None:
        return None
    resolver = context.before.resolver
    old_source = next((o for o, new in context.history.renames.items() if new == source), source)
    return resolver.resolve(old_source, kind, target) if kind else resolver.named(target)


def renamed_target(context: Context, source: str, kind: LinkKind, target: str) -> str | None:
    """Where a link's file now is, if this change moved it, or moved the link away from it."""
    if not context.history.renames:
        return None
    former = former_target(context, source, kind, target) or ""
    moved = context.history.renames.get(former, former)
    return moved if moved in context.store.snapshot else None


def repoint(store: Store, source: str, kind: LinkKind, target: str, moved: str) -> Fix:
    """Point a file's links at the place that their target moved to."""
    document = store.document(source)
    new = store.name(moved) if kind == "code" else relative_path(source, moved)
    if _is_cursors(source) and not target.startswith(("./", "../")):
        new = moved
    if kind == "wiki":
        new = new.removesuffix(".md") if "/" in target else stem_of(moved)
    elif kind == "markdown":
        new = (
            "./" if target.startswith("./") and not new.startswith(".") else ""
        ) + link_destination(new)
    edits = []
    for link in document.links:
        written = document.data[link.start : link.end].decode()
        spelt = next((s for s in (link_destination(target), target) if s in written), None)
        if link.kind == kind and link.target == target and spelt:
            head, _, tail = (
                written.rpartition(spelt) if kind == "markdown" else written.partition(spelt)
            )
            head = head.replace(target.rpartition("/")[2], moved.rpartition("/")[2])
            edits.append(document.replace(link.start, link.end, head + new + tail))
    return Fix(f"followed the rename of {target} to {store.name(moved)}", tuple(edits))
