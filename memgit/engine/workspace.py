"""Where a command runs: its repository, date, config and stores."""

from __future__ import annotations

import os
import zlib
from collections.abc import Callable, Sequence
from datetime import date
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from memgit.engine.cache import DiskMemo
from memgit.engine.local_files import ignored_notes, private_sessions, shared_versions
from memgit.engine.snapshots import Snapshots, read_file
from memgit.errors import MemgitError
from memgit.git.objects import filter_of
from memgit.git.repo import NoGitError, Repo
from memgit.instructions.agents import SETTINGS_FILES
from memgit.instructions.files import Instructions, layout_with
from memgit.layouts import (
    DEFAULT_LAYOUT,
    LAYOUTS,
    PLAIN_LAYOUT,
    common_fields,
    find_stores,
    is_foreign,
    load,
)
from memgit.planning.plan import Progress
from memgit.screen.secrets import search_ahead
from memgit.store.config import CONFIG_FILE, Config, PinnedStore, read_config
from memgit.store.facts import Memo
from memgit.store.layout import join
from memgit.store.snapshot import Snapshot, content_id
from memgit.store.store import Store


class View(NamedTuple):
    """The stores at one moment, and the config that applies to them."""

    snapshot: Snapshot
    config: Config
    stores: list[Store]

    def at(self, snapshot: Snapshot) -> View:
        return View(snapshot, self.config, [store.at(snapshot) for store in self.stores])


def today() -> date:
    """Never `GIT_AUTHOR_DATE`, which an amend sets to the old commit's date."""
    setting = os.environ.get("MEMGIT_TODAY")
    try:
        return date.fromisoformat(setting) if setting else date.today()
    except ValueError:
        raise MemgitError(f"MEMGIT_TODAY is `{setting}`. Give a date as YYYY-MM-DD.") from None


class Workspace:
    """A repository, or a plain folder where git is absent."""

    def __init__(
        self, root: Path, repo: Repo | None, only: str | None = None, cwd: Path | None = None
    ) -> None:
        self.root = root
        self.cwd = cwd or root
        """The folder that the command was given in, which need not hold the store."""
        self.repo = repo
        self.only = only
        """The store that the user named, relative to `root`."""
        self.today = today()
        self.snapshots = Snapshots(root, repo)
        self.progress: Progress[Any] | None = None
        self.may_fork = False
        self._last_asked: tuple[View, Instructions] | None = None

    @classmethod
    def open(cls, cwd: Path, store: Path | None = None, *, needs_git: bool = True) -> Workspace:
        """The workspace that holds `store` if one is named, else the one that holds `cwd`."""
        place = (cwd / store.expanduser() if store else cwd).resolve()
        if store and place.is_file():
            place = place.parent
        if not place.is_dir():
            raise MemgitError(f"{store or cwd} is not a folder. Check the path.")
        try:
            repo = Repo.find(place)
        except NoGitError:
            if needs_git and not store:
                raise
            repo = None
        root = repo.root if repo else place.parent if store else place
        if store and not place.is_relative_to(root):  # git exported GIT_DIR to a hook
            repo, root = None, place.parent
        only = place.relative_to(root).as_posix() if store else None
        return cls(root, repo, "" if only == "." else only, cwd.resolve())

    def store_named(self, name: Path) -> Path:
        """The folder of the one store whose path ends in `name`."""
        roots = dict.fromkeys(store.root or "." for store in self.work_tree(to_edit=False).stores)
        fitting = [root for root in roots if f"/{root}".endswith(f"/{name.as_posix()}")]
        if len(fitting) == 1:
            return self.root / fitting[0]
        problem = "fits several stores" if fitting else "is not a folder"
        choices = f"Give one of: {', '.join(fitting or roots)}" if roots else "Check the path."
        raise MemgitError(f"{name} {problem}. {choices}")

    @property
    def main_root(self) -> Path:
        """That of the repository's first work tree, whose name and local settings all share."""
        repo = self.repo
        return repo.common_dir.parent if repo and repo.common_dir.name == ".git" else self.root

    def require_repo(self, purpose: str) -> Repo:
        if self.repo is None:
            raise MemgitError(
                f"{self.root} is not in a git repository, which {purpose} needs. "
                "Run `git init` there, or change to your repository."
            )
        return self.repo

    @cached_property
    def state_folder(self) -> Path:
        """Where the lock and the journal of this work tree live."""
        if self.repo:
            return self.repo.git_dir / "memgit"
        home = Path(os.environ.get("XDG_STATE_HOME") or Path.home() / ".local/state")
        return home / "memgit" / f"{zlib.crc32(os.fsencode(self.root)):08x}"

    @cached_property
    def memo(self) -> Memo:
        if self.repo is None:
            return Memo()
        return DiskMemo(self.repo.common_dir / "memgit/cache", self.progress, self.may_fork)

    def close(self) -> None:
        if isinstance(memo := self.__dict__.get("memo"), DiskMemo):
            memo.save()

    def search_for_secrets(self) -> None:
        """In each file read so far, as is done before any text is shown. The cache spares most."""
        self.memo.in_use(search_ahead(self.memo.table("holds secrets"), content_id))

    def config_in(self, snapshot: Snapshot) -> Config:
        return _config(snapshot.get(CONFIG_FILE, b""), self.memo)

    def view(self, snapshot: Snapshot, config: Config | None = None) -> View:
        """The stores in a snapshot. There may be none."""
        config = config or self.config_in(snapshot)
        stores = find_stores(snapshot, config, self.memo)
        if self.only is None:
            return View(snapshot, config, stores)
        chosen = [store for store in stores if store.root == self.only] or [
            store for store in stores if self.only in map(store.path, store.layout.watched)
        ]
        if named := self._named(self.only, snapshot, chosen):
            stores = find_stores(snapshot, config, self.memo, named)
            prefix = f"{self.only}/" if self.only else ""
            inside = [s for s in stores if s.root.startswith(prefix) and s.root != self.only]
            own = [store for store in stores if store.root == self.only and store.parts]
            chosen = (inside or own) if named.layout == PLAIN_LAYOUT else own
        return View(snapshot, config, chosen)

    def _named(self, folder: str, snapshot: Snapshot, found: Sequence[Store]) -> PinnedStore | None:
        """The layout for a folder that the user named, if its own files do not settle it."""
        if any(store.layout.name != PLAIN_LAYOUT or not store.is_advisory for store in found):
            return None
        index = join(folder, load(DEFAULT_LAYOUT).always_loaded or "")
        if index in snapshot and ".claude" in (self.root / folder).parts:
            return PinnedStore(folder, DEFAULT_LAYOUT)
        return None if found else PinnedStore(folder, PLAIN_LAYOUT)

    def instructions(self, view: View, follow: Callable[[str], str] | None = None) -> Instructions:
        """The view's instruction files. There are none where the user named a store.

        Unless `follow` is given, links lead where they do in the work tree.
        """

        def is_excluded(path: str) -> bool:
            folder = path.rpartition("/")[0]
            return self.only is not None or view.config.ignores(path) or is_foreign(folder)

        if follow or self._last_asked is None or self._last_asked[0] is not view:
            layout, follow = layout_with(common_fields()), follow or self.snapshots.follow
            found = Instructions(layout, view.snapshot, view.stores, self.memo, is_excluded, follow)
            self._last_asked = view, found
        return self._last_asked[1]

    def with_instructions(self, view: View) -> View:
        """For a command that treats the instruction files as one more store."""
        instructions = self.instructions(view)
        return view._replace(stores=[*view.stores, instructions]) if instructions.parts else view

    def work_tree(self, config: Config | None = None, *, to_edit: bool = True) -> View:
        """The stores as they are on disk, tracked or not.

        Unless it is `to_edit` them, unmodified files are not read and may have git's line endings.
        """
        unread, known, edited = self.snapshots.listing(self.only)
        config = config or self.disk_config()
        stores = self.view(unread, config).stores
        if to_edit or self.why_blobs_mislead(stores):
            paths = [path for store in stores for path in store.parts]
        else:
            paths = [path for store in stores for path in edited if store.part_of(path)]
            paths += (store.path(name) for store in stores if (name := store.layout.always_loaded))
        paths += [store.path(name) for store in stores if (name := store.layout.settings_file)]
        if self.only is None:
            instructions = self.instructions(View(unread, config, stores))
            paths += [*instructions.sources, *filter(unread.__contains__, SETTINGS_FILES)]
        snapshot = self.snapshots.loaded(known, [*paths, CONFIG_FILE])
        if to_edit and self.repo:
            snapshot = snapshot.with_files(shared_versions(self.repo, set(paths)))
        return self.with_ignored(View(snapshot, config, [store.at(snapshot) for store in stores]))

    def with_ignored(self, view: View) -> View:
        """A git-ignored note is never read, but a row or a link that leads to it is not dead."""
        notes = ignored_notes(self.repo, view.stores) if self.repo else []
        if not (unread := {path: "" for path in notes if path not in view.snapshot}):
            return view
        view = view.at(view.snapshot.with_ids(unread))
        for store in view.stores:
            store.ignored = frozenset(unread)
        return view

    def with_private_sessions(self, view: View) -> View:
        """For summaries and their archives: GAAI git-ignores the notes that they are made from."""
        repo = self.repo
        found = [private_sessions(repo, s, self.today) if repo else None for s in view.stores]
        paths = [path for private in found if private for path in private.paths]
        if not paths:
            return view
        snapshot = self.snapshots.loaded(view.snapshot, paths)
        stores = [store.at(snapshot) for store in view.stores]
        for store, private in zip(stores, found, strict=True):
            store.private, store.ignored = private, store.ignored.difference(paths)
        return View(snapshot, view.config, stores)

    def commit(self, revision: str, config: Config | None = None) -> View:
        return self.view(self.snapshots.commit(revision), config)

    def why_blobs_mislead(
        self, stores: Sequence[Store], *, in_any_clone: bool = False
    ) -> str | None:
        """Under a filter, what git holds is not the text, and must be neither judged nor edited."""
        repo = self.repo
        if not repo or not (
            in_any_clone or any(key.startswith("filter.") for key in repo.settings)
        ):
            return None
        name = filter_of(repo, (path for store in stores for path in store.parts))
        return name and (
            f"memory passes through git's `{name}` filter, so memgit cannot read what git holds. "
            "Run `memgit check` and the passes by hand: they read the work tree."
        )

    def require_plain_blobs(self, stores: Sequence[Store]) -> None:
        if problem := self.why_blobs_mislead(stores):
            raise MemgitError(problem)

    def disk_config(self) -> Config:
        return _config(read_file(self.root / CONFIG_FILE) or b"", self.memo)

    def require_stores(self, view: View) -> View:
        """The view, or an error that says how to get a store."""
        if view.stores:
            return view
        first = "" if self.repo else "This is not a git repository either: run `git init` first. "
        if self.instructions(view).parts:
            first += (
                "`memgit mend` is the pass for instruction files, and the others need a store. "
            )
        raise MemgitError(
            f"no memory store was found in {self.root / (self.only or '')}. {first}"
            "Create one with `memgit init --layout NAME` (`--help` lists the names), or name any "
            "folder that holds markdown with --store PATH."
        )


def _config(data: bytes, memo: Memo) -> Config:
    if not data:
        return Config()
    table, key = memo.table("configs"), content_id(data)
    memo.in_use([key])
    if key not in table:
        from memgit.rules.check import RuleNames

        table[key] = read_config(data, RuleNames(), LAYOUTS).plain()
    return Config.of_plain(table[key])
