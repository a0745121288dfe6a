"""Checking instruction files, alone and against memory."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Mapping

from memgit.engine.background import gather_history
from memgit.engine.workspace import Workspace
from memgit.git import work_tree
from memgit.git.repo import Repo
from memgit.instructions.files import Instructions
from memgit.instructions.tree import names_instructions
from memgit.rules.check import all_rules, is_singled_out
from memgit.rules.rule import Context, Finding, Rule
from memgit.store.config import CONFIG_FILE, Config
from memgit.store.snapshot import Snapshot
from memgit.store.store import Store

_NEED_NO_LAYOUT = (
    "unreadable",
    "secret",
    "hidden-text",
    "conflict-marker",
    "injection",
    "link-dead",
    "stale-reference",
    "over-budget",
    "duplicate",
    "contradiction",
    "memory-loss",
)


def rules_for(store: Store) -> list[Rule]:
    rules = all_rules()
    return [rules[name] for name in (_NEED_NO_LAYOUT if isinstance(store, Instructions) else rules)]


def only_warns_in_instructions(rule: Rule) -> bool:
    return rule.name in _NEED_NO_LAYOUT and not rule.grave


def unapplied_levels(
    findings: Iterable[Finding], stores: Iterable[Store], config: Config
) -> Iterator[str]:
    """Why findings are warnings although the config calls them errors. One note for a store."""
    asked = [
        finding
        for finding in findings
        if finding.severity == "warning"
        and config.level(finding.rule, finding.path) == "error"
        and not all_rules()[finding.rule].grave
    ]
    for store in stores if asked else ():
        held = [f for f in asked if store.part_of(f.path) and not is_singled_out(f, store, config)]
        if not (held and store.is_advisory):
            continue
        rules = ", ".join(sorted({f"{finding.rule}: error" for finding in held}))
        if isinstance(store, Instructions):
            paths = ", ".join(map(repr, sorted({_glob_for(finding.path) for finding in held})))
            yield (
                f"`{rules}` applies to instruction files only if an override names them. "
                f"In {CONFIG_FILE}: `overrides: [{{paths: [{paths}], rules: {{{rules}}}}}]`"
            )
        else:
            yield f"`{rules}` applies to {store.root or '.'} only once `memgit init` adopts it."


def _glob_for(path: str) -> str:
    anywhere = f"**/{path.rpartition('/')[2]}"
    return anywhere if names_instructions(anywhere) else path


def concerns(instructions: Instructions, changed: Collection[str]) -> bool:
    """Whether a change can make a fault in them: it edits them or memory, or removes a file."""
    sources = set(instructions.sources)
    if not instructions.checked:  # the last one may just have gone
        return any(map(names_instructions, changed))
    return any(
        path in sources
        or path not in instructions.snapshot
        or any(store.part_of(path) for store in instructions.beside)
        for path in changed
    )


def instruction_context(
    workspace: Workspace,
    config: Config,
    instructions: Instructions,
    earlier: Snapshot | None,
    renames: Mapping[str, str],
    *,
    base: str | None,
    head: str | None,
    everything: bool,
) -> Context:
    local = dict.fromkeys(_ignored_targets(workspace.repo, instructions), "")
    store = instructions.at(instructions.snapshot.with_ids(local)) if local else instructions
    before = None if earlier is None else store.at(earlier.with_ids(local))
    history = gather_history(
        workspace,
        store,
        before,
        renames,
        base=base,
        head=head,
        everything=everything,
    )
    return Context(store, workspace.today, config, before, history)


def _ignored_targets(repo: Repo | None, store: Instructions) -> set[str]:
    """What git ignores is local or generated, so an import of it, or a link to it, is not dead."""
    from memgit.rules.instructions import missing_imports

    resolver = store.resolver
    wanted = {path for _, _, path in missing_imports(store)}
    for source, card in store.cards.items():
        for kind, target, _ in card.links:
            if kind == "markdown" and not resolver.resolve(source, kind, target):
                wanted.add(resolver.candidates(source, kind, target)[0])
    # Git refuses to be asked about a path outside the repository, or beyond a link.
    folders = store.snapshot.ids
    inside = {
        path
        for path in wanted
        if not path.startswith(("..", "/"))
        and not any(path[:at] in folders for at, letter in enumerate(path) if letter == "/")
    }
    return work_tree.ignored(repo, inside) & inside if repo else set()
