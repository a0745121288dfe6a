"""`init` and `uninstall`."""

from __future__ import annotations

import shlex
import shutil
import sys
from collections.abc import Sequence
from contextlib import AbstractContextManager, nullcontext, suppress
from pathlib import Path

from memgit.engine.checking import run_check
from memgit.engine.journal import Write, exclusive
from memgit.engine.landing import diff_of
from memgit.engine.outcome import Outcome
from memgit.engine.snapshots import read_file
from memgit.engine.workspace import View, Workspace
from memgit.errors import MemgitError
from memgit.git import work_tree
from memgit.git.refs import read_refs
from memgit.git.repo import Repo, require_version
from memgit.hooks import driver, install
from memgit.hooks.setup import Setup
from memgit.hooks.watching import PROGRAM_KEY, WATCH_KEY, unwatched
from memgit.hooks.wiring import agents, claude
from memgit.layouts import DEFAULT_LAYOUT, PLAIN_LAYOUT, load
from memgit.phrasing import counted
from memgit.queries.loading.wiring import loading
from memgit.store.config import CONFIG_FILE, FORMAT_VERSION, PinnedStore
from memgit.store.facts import Memo
from memgit.store.frontmatter import Frontmatter, spell
from memgit.store.layout import Layout, join
from memgit.store.store import Store

_CONFIG_HEAD = f"version: {FORMAT_VERSION}\n"
_CONFIG_TAIL = """
# What the commit hook does besides validating:
# on_commit: [repair, follow, flush, decay]

# `memgit rule` lists the rules. Each can be off, warning or error:
# rules:
#   index-orphan: off
"""


def adopt(
    workspace: Workspace,
    layout_name: str | None,
    place: Path | None,
    agent: str | None = None,
    *,
    no_store: bool = False,
    dry_run: bool = False,
) -> Outcome:
    repo = workspace.require_repo("`memgit init`")
    require_version()
    setup = Setup(repo, dry_run=dry_run)
    if dry_run:
        workspace.memo = Memo()  # not even the cache is written
    if place and not place.is_relative_to(repo.root):
        return _adopt_outside(setup, workspace, place, agent)
    root = None if place is None else place.relative_to(repo.root).as_posix()
    root = "" if root == "." else root
    suggested = [] if agent else list(agents.suggestions(workspace))
    with _locked(setup, workspace) as notes:
        found = workspace.work_tree(to_edit=False)
        stores = [store for store in found.stores if not _lacks_index(store)]
        pins = [PinnedStore(store.root, store.layout.name) for store in stores]
        writes = []
        is_unasked = not (stores or layout_name or place or agent or no_store)
        if is_unasked and _is_team_without_store(workspace, repo, found):
            is_unasked, no_store = False, True
        if not layout_name and root and _holds_other_markdown(repo.root / root, root, stores):
            layout_name = PLAIN_LAYOUT
        if wanted := None if no_store else _wanted(stores, layout_name, root):
            pins = [pin for pin in pins if pin.path != wanted.path] + [wanted]
            writes = _starter(workspace, load(wanted.layout), wanted.path)
        home = claude.store_for(workspace, pins, root) if agent == "claude" else None
        if no_store and all(pin.path != home for pin in pins):
            home = None
        if home is not None and all(pin.path != home for pin in pins):
            pins.append(PinnedStore(home, claude.LAYOUT))
            writes += _starter(workspace, load(claude.LAYOUT), home)
        config = _config(workspace, pins, wanted) if pins else []
        wired = agents.wire(setup, workspace, agent, writes + config, pins, home, _program())
        # Auto memory's own index takes the place of an empty one.
        notes += (f"Created {w.path}." for w in writes if read_file(repo.root / w.path) == w.after)
    view = _as_it_will_be(workspace, setup.planned)
    # This also fills the cache, so that the first commit is as quick as any.
    # Its result is not kept, since the set-up below would outdate it.
    instructions = workspace.instructions(view)
    has_files = (view.stores or instructions.parts) and not dry_run
    findings = run_check(workspace, keep_result=False).findings if has_files else []
    workspace.close()
    notes += (f"Adopted {_described(store)}." for store in view.stores)
    if not pins:
        files = counted(len(instructions.parts), "instruction file")
        notes.append(f"Created no store. The hooks guard {files}, and any that you add.")
    notes += _install(setup, workspace, view)
    notes += wired.notes
    changed = wired.to_commit + _hooks_to_commit(repo)
    other_ways = driver.other_ways(repo, view.stores)
    if driver.register(setup, view.stores, instructions, _program()):
        changed.append(driver.ATTRIBUTES)
        notes += driver.overrides(other_ways, driver.other_ways(repo, view.stores))
        notes += driver.instruction_notes(repo, instructions)
    if dry_run:
        return _preview(setup, view.stores, notes)
    if changed or not pins:
        commit = f"Commit {', '.join(changed)}. " if changed else ""
        if any(work_tree.is_kept_from_git(repo, path) for path in changed):
            commit += "Git ignores some of these, so use `git add --force`. "
        flags = [f"--agent {agent}"] * (agent == "claude") + ["--no-store"] * (not pins)
        command = " ".join(["memgit init", *flags])
        notes.append(f"{commit}Each other clone runs `{command}` once.")
        notes.append("Only `memgit review` in CI checks the commits of a clone without memgit.")
    if is_unasked and wanted and instructions.parts:
        notes.append(
            "To guard only the instruction files, run `memgit uninstall`, "
            f"delete {wanted.path}, and run `memgit init --no-store`."
        )
    if findings:
        count = counted(len(findings), "finding")
        notes.append(f"`memgit check` lists {count} from before, which will block no commit.")
    # Git's config has changed since `workspace` read it.
    loads = loading(Workspace.open(repo.root) if agent else workspace, view)
    if agent != "codex":
        notes += (f"{root or '.'}: {remedy}" for root, remedy in loads.unloaded.items())
        notes += loads.notes
    notes += suggested
    if problem := workspace.why_blobs_mislead(view.stores, in_any_clone=True):
        notes.append(f"Warning: {problem}")
    return Outcome(view.stores, notes=notes)


def _locked(setup: Setup, workspace: Workspace) -> AbstractContextManager[list[str]]:
    return nullcontext([]) if setup.dry_run else exclusive(workspace)


def _as_it_will_be(workspace: Workspace, planned: Sequence[Write]) -> View:
    """The work tree, with what a dry run has left unwritten."""
    if not planned:
        return workspace.work_tree(to_edit=False)
    files = {write.path: write.after for write in planned}
    snapshot = workspace.work_tree(to_edit=False).snapshot.with_files(files)
    config = workspace.config_in(snapshot)
    snapshot = workspace.work_tree(config, to_edit=False).snapshot.with_files(files)
    return workspace.view(snapshot, config)


def _preview(setup: Setup, stores: Sequence[Store], notes: Sequence[str]) -> Outcome:
    """The diff leaves out the skills and copied notes, which are long and are listed."""
    shown = [write for write in setup.planned if write.before or "/" not in write.path]
    lines = [f"Would adopt {_described(store)}" for store in stores]
    lines += [*setup.steps(), *(note for note in notes if note.startswith("Warning:"))]
    lines.append("This was a dry run: nothing was written.")
    return Outcome(list(stores), notes=lines, diff=diff_of(shown))


def _is_team_without_store(workspace: Workspace, repo: Repo, view: View) -> bool:
    """Whether this is a new clone of a project that was set up with `--no-store`."""
    is_new = not (repo.setting(PROGRAM_KEY) or workspace.disk_config().stores)
    return bool(is_new and workspace.instructions(view).parts and driver.is_in_attributes(repo))


def _lacks_index(store: Store) -> bool:
    """Notes in the usual place, which become the usual store once they have its index."""
    return store.is_advisory and store.root == load(DEFAULT_LAYOUT).default_root


def _holds_other_markdown(folder: Path, root: str, stores: Sequence[Store]) -> bool:
    """Whether the user named notes that are already there, and are of no known layout."""
    return all(store.root != root for store in stores) and any(folder.rglob("*.md"))


def _wanted(
    stores: Sequence[Store], layout_name: str | None, root: str | None
) -> PinnedStore | None:
    """The store to create or pin, unless one like it is already there."""
    if any(layout_name in (None, s.layout.name) and root in (None, s.root) for s in stores):
        return None
    layout = load(layout_name or DEFAULT_LAYOUT)
    if root is None and (other := next((s for s in stores if s.root == layout.default_root), None)):
        raise MemgitError(
            f"{other.root or '.'} holds a {other.layout.title} store. Give --path: another "
            f"folder for a new store, or this one to read it as {layout.title}."
        )
    if root and root.split("/")[0] == ".git":
        raise MemgitError("--path is inside .git. Name a folder of the work tree.")
    return PinnedStore(layout.default_root if root is None else root, layout.name)


def _starter(workspace: Workspace, layout: Layout, root: str) -> list[Write]:
    files = {join(root, name): text for name, text in layout.starter.items()}
    return [
        Write(path, None, text.format(date=workspace.today).encode())
        for path, text in files.items()
        if not (workspace.root / path).exists()
    ]


def _config(
    workspace: Workspace, pins: list[PinnedStore], wanted: PinnedStore | None
) -> list[Write]:
    old = read_file(workspace.root / CONFIG_FILE)
    known = {pin.path: pin for pin in workspace.disk_config().stores}
    added = [pin for pin in pins if pin.path not in known and load(pin.layout).needs_pin]
    if wanted:
        added.append(known.get(wanted.path, wanted)._replace(layout=wanted.layout))
    if old is None or _is_as_written(workspace, old):
        pins = list(({p.path: p for p in (*workspace.disk_config().stores, *pins)}).values())
        new = _config_text(pins)
    elif added:
        new = _with_stores(old, list((known | {pin.path: pin for pin in added}).values()))
    else:
        return []
    return [] if old and old.replace(b"\r\n", b"\n") == new else [Write(CONFIG_FILE, old, new)]


def _stores_text(pins: Sequence[PinnedStore]) -> str:
    lines = ["stores:"]
    for pin in pins:
        lines += [f"  - path: {spell(pin.path or '.')}", f"    layout: {pin.layout}"]
        if pin.index_file:
            lines.append(f"    index: {spell(pin.index_file)}")
        if pin.required:
            lines.append(f"    required: {spell(pin.required)}")
        if pin.choices:
            lines.append("    choices:")
            lines += (f"      {spell(key)}: {spell(values)}" for key, values in pin.choices)
    return "\n".join(lines)


def _config_text(pins: Sequence[PinnedStore]) -> bytes:
    return f"{_CONFIG_HEAD}{_stores_text(pins)}\n{_CONFIG_TAIL}".encode()


def _with_stores(data: bytes, pins: Sequence[PinnedStore]) -> bytes:
    values = Frontmatter(CONFIG_FILE, data, whole=True)
    node = values.node("stores")
    if node and node.key:
        edit = values.replace(node.key.start, node.end, _stores_text(pins))
    else:
        end = len(values.source)
        edit = values.replace(
            end, end, ("\n" if data[-1:] not in b"\n" else "") + _stores_text(pins) + "\n"
        )
    return data[: edit.start] + (edit.data or b"") + data[edit.end :]


def _is_as_written(workspace: Workspace, data: bytes) -> bool:
    pins = workspace.disk_config().stores
    is_plain = not any(pin.has_own_rules for pin in pins)
    return is_plain and data.replace(b"\r\n", b"\n") == _config_text(pins)


def _adopt_outside(setup: Setup, project: Workspace, place: Path, agent: str | None) -> Outcome:
    """Only local git config may name a store outside the repository."""
    outside = Workspace.open(project.root, place)
    stores = outside.require_stores(outside.work_tree()).stores
    with _locked(setup, project):
        wired = agents.wire(setup, project, agent, [], None, None, _program())
    setup.configure("memgit.store", str(place))
    note = f"Commands and recaps in this clone now use the store at {place}."
    view = _as_it_will_be(project, setup.planned)._replace(stores=[])
    notes = [note, *_install(setup, project, view), *wired.notes]
    return _preview(setup, stores, notes) if setup.dry_run else Outcome(stores, notes=notes)


def _install(setup: Setup, workspace: Workspace, view: View) -> list[str]:
    repo = setup.repo
    notes, scripts = install.install(setup)
    setup.configure(PROGRAM_KEY, _program())
    reread = Repo(repo.root, repo.git_dir, repo.common_dir, repo.object_format)
    for path in unwatched(reread, view.stores, workspace.instructions(view)):
        setup.configure(WATCH_KEY, path, "--add", strict=False)
    if scripts:
        names = ", ".join(script.relative_to(repo.root).as_posix() for script in scripts)
        return [f"Added a line to {names}, which husky keeps when reinstalled.", *notes]
    folder = repo.hooks_folder
    shown = folder.relative_to(repo.root) if folder.is_relative_to(repo.root) else folder
    return [f"Installed the hooks in {shown}.", *notes]


def _hooks_to_commit(repo: Repo) -> list[str]:
    """Under a `core.hooksPath` in the work tree, each other work tree runs the committed files."""
    inside = (path for path in install.hook_files(repo) if path.is_relative_to(repo.root))
    paths = [
        path.relative_to(repo.root).as_posix()
        for path in inside
        if not path.is_relative_to(repo.common_dir)
    ]
    return [path for path in paths if work_tree.has_uncommitted(repo, [path])]


def _program() -> str:
    """A path that works from a GUI client, whose PATH is not the shell's."""
    called = Path(sys.argv[0])
    if called.stem in ("memgit", "memgit-hooks") and called.is_file():
        return str(called.absolute())
    return shutil.which("memgit-hooks", path=str(Path(sys.executable).parent)) or "memgit-hooks"


def _described(store: Store) -> str:
    files = counted(len(store.parts), "file")
    return f"the {store.layout.title} store at {store.root or '.'} ({files})"


def abandon(workspace: Workspace) -> Outcome:
    repo = workspace.require_repo("`memgit uninstall`")
    with exclusive(workspace) as notes:
        edited = work_tree.unstaged(repo)
        notes += agents.unwire(workspace, repo)
        notes += install.uninstall(repo)
        if driver.unregister(repo):
            notes.append(f"Removed the merge driver from {driver.ATTRIBUTES}.")
        repo.configure("--remove-section", "memgit", strict=False)
        if (data := read_file(repo.root / CONFIG_FILE)) is not None:
            with suppress(MemgitError):
                if _is_as_written(workspace, data):
                    (repo.root / CONFIG_FILE).unlink()
            kept = (repo.root / CONFIG_FILE).exists()
            notes.append(
                f"Left {CONFIG_FILE}, which you edited." if kept else f"Removed {CONFIG_FILE}."
            )
    for folder in {workspace.state_folder, repo.common_dir / "memgit"}:
        shutil.rmtree(folder, ignore_errors=True)
    if changed := sorted(work_tree.unstaged(repo) - edited):
        notes.append(
            "Tracked files changed, so commit them. Or, to leave memgit on for everyone else: "
            f"git restore -- {shlex.join(f':/{path}' for path in changed)}"
        )
    notes = notes or ["memgit is not installed here."]
    if refs := read_refs(repo, "refs/memgit/"):
        notes.append(
            f"Left the record of {counted(len(refs), 'proposal')} in this clone. To delete it: "
            "git for-each-ref --format='delete %(refname)' refs/memgit/ | git update-ref --stdin"
        )
    return Outcome(notes=notes)
