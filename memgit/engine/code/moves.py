"""Where a file or a folder went, one rename after another."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from functools import cache, cached_property
from itertools import chain, starmap
from typing import NamedTuple

from memgit.citations.names import is_source
from memgit.citations.paths import route, with_folders
from memgit.engine.code.codebase import Codebase
from memgit.engine.code.pairing import Pair, Renames, paired
from memgit.git.history import History
from memgit.store.snapshot import content_id

UNCOMMITTED = ""
_MOST_MOVED_OUT = 0.25


class Trail(NamedTuple):
    left_by: str
    """The commit that took it from its first path."""
    ended_by: str
    paths: tuple[str, ...]
    """Each path that it has had."""
    is_alive: bool
    is_sure: bool = True
    """False where another branch took the file elsewhere, or it took another file's place."""
    is_guess: bool = False
    """Whether git may have paired it with a file that only looks the same."""


def may_end_in(target: str, names: set[str]) -> bool:
    """Whether a path or a module ends in one of these names, or in a step that may be any."""
    last = target.rstrip("/").rpartition("/")[2]
    module = last.rpartition(".")[2]
    return last in ("", ".", "..") or not names.isdisjoint((last, module, f"{module}.py"))


class Moves:
    """`commits` are newest first. What is not committed counts as the newest."""

    def __init__(self, code: Codebase, commits: Sequence[str]) -> None:
        self._code, self._history = code, History(code.repo)
        self._deleted = code.deleted_by(commits)
        pending = code.before.ids.keys() - code.files.ids.keys() if code.before else set()
        if code.spans_commits:
            pending -= {path for paths in self._deleted.values() for path in paths}
        self._deleted = {UNCOMMITTED: sorted(pending)} | self._deleted
        self._age = {commit: age for age, commit in enumerate(self._deleted)}
        self._empty = content_id(b"", code.repo.object_format)
        ids = code.before.ids if code.before else {}
        pairs = [(old, new, ids.get(old, "")) for old, new in code.renames.items()]
        self._renames = {UNCOMMITTED: paired(pairs, self._empty)}
        self._overwritten_in = cache(self._overwritten)
        self._was_given_up = cache(self._given_up)
        self._splits: dict[str, bool] = {}
        self._trails: dict[str, Trail] = {}
        self._is_ancestor = cache(self._history.is_ancestor)

    def _read_renames(self, commits: list[str]) -> dict[str, list[Pair]]:
        found: dict[str, list[Pair]] = {}
        for touch in self._history.renames(commits):
            found.setdefault(touch.commit, []).append((touch.old_path, touch.path, touch.old_id))
        return found

    def _paired_in(self, commit: str) -> Renames:
        if commit not in self._renames:
            found = self._code.per_commit("renamed", [commit], self._read_renames)
            self._renames[commit] = paired(found[commit], self._empty)
        return self._renames[commit]

    def _renames_in(self, commit: str) -> Mapping[str, str]:
        return self._paired_in(commit).new_paths

    def _overwritten(self, commit: str) -> dict[str, str]:
        """The files that took the place of another as they were. Git shows each as deleted."""
        code = self._code
        if commit != UNCOMMITTED:
            changes = code.per_commit("overwritten", [commit], self._read_overwrites)[commit]
        elif code.before:
            old, new = code.before.ids, code.files.ids
            changed = code.files.changed_since(code.before) & old.keys()
            changes = [(path, old[path], new.get(path)) for path in sorted(changed)]
        else:
            return {}
        homes = {now: path for path, _, now in changes if now and now != self._empty}
        return {path: homes[was] for path, was, now in changes if not now and was in homes}

    def _read_overwrites(self, commits: list[str]) -> dict[str, list[tuple[str, str, str | None]]]:
        found: dict[str, list[tuple[str, str, str | None]]] = {}
        for touch in self._history.overwrites(commits):
            now = None if touch.status == "D" else touch.new_id
            found.setdefault(touch.commit, []).append((touch.path, touch.old_id, now))
        return found

    @cached_property
    def _taken(self) -> dict[str, dict[str, list[str]]]:
        """For each file and folder, the files that each commit took from it, newest first."""
        found: dict[str, dict[str, list[str]]] = {}
        for commit, files in self._deleted.items():
            for file in files:
                for path in with_folders(file):
                    found.setdefault(path, {}).setdefault(commit, []).append(file)
        return found

    @cached_property
    def _by_name(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        for file in dict.fromkeys(file for files in self._deleted.values() for file in files):
            found.setdefault(file.rpartition("/")[2], []).append(file)
        return found

    @cached_property
    def _names(self) -> set[str]:
        return {path.rpartition("/")[2] for path in self._taken}

    def may_mean(self, target: str) -> bool:
        """Whether a citation can end in the name of a file or a folder that went."""
        return may_end_in(target, self._names)

    def __contains__(self, path: str) -> bool:
        return path in self._taken

    def __bool__(self) -> bool:
        return bool(self._taken)

    def ending_in(self, short: str) -> list[str]:
        """The departed files that this may be short for, the latest first."""
        namesakes = self._by_name.get(short.rpartition("/")[2], ())
        return [file for file in namesakes if f"/{file}".endswith(f"/{short}")]

    def is_folder(self, path: str) -> bool:
        return path in self._taken and path not in self.last_files(path)

    def last_files(self, path: str) -> list[str]:
        """What the last commit to take anything from a file or a folder took."""
        return next(iter(self._taken.get(path, {}).values()), [])

    def was_split(self, folder: str) -> bool:
        """Whether much of a folder had been moved out before the rest of it went."""
        if folder not in self._splits:
            (_, last), *earlier = self._taken[folder].items()
            self._code.per_commit("renamed", [commit for commit, _ in earlier], self._read_renames)
            went = (self._renames_in(commit).get(f) for commit, files in earlier for f in files)
            left = sum(not new.startswith(f"{folder}/") for new in went if new)
            self._splits[folder] = left > _MOST_MOVED_OUT * len(last)
        return self._splits[folder]

    def trail(self, path: str) -> Trail:
        """Of a path that has gone."""
        if path not in self._trails:
            self._trails[path] = self._followed(path)
        return self._trails[path]

    def _followed(self, path: str) -> Trail:
        first = commit = next(iter(self._taken[path]))
        paths, by = [path], []
        while new := self._step(commit, paths[-1]):
            paths.append(new)
            by.append(commit)
            later = [c for c in self._taken.get(new, ()) if self._age[c] < self._age[commit]]
            if later and new in self._code.files:  # a branch may have had its own file there
                later = [c for c in later if self._precedes(commit, c)]
            is_file = any(new in self._taken[new][c] for c in later)
            if not later or (not is_file and self._code.has(new)):
                break
            commit = later[-1] if is_file else later[0]
            if is_file and self._code.has(new) and not self._step(commit, new):
                break  # deleted, and put back
        else:
            return Trail(first, commit, tuple(paths), False)
        if not self._code.has(paths[-1]) and path in self._renames_in(UNCOMMITTED):
            paths.append(self._renames_in(UNCOMMITTED)[path])
        is_forked = any(
            other not in paths
            for step, old in zip(by, paths, strict=False)
            for other in self._renamed_beside(step, old)
        )
        steps = list(zip(by, paths, paths[1:], strict=False))
        # Entries about a file and about the one that it replaced would come to cite one path.
        replaces = any(self._has_replaced(step, old) for step, old, _ in steps)
        is_sure, is_guess = not (is_forked or replaces), any(starmap(self._is_guess, steps))
        return Trail(first, commit, tuple(paths), self._code.has(paths[-1]), is_sure, is_guess)

    def _has_replaced(self, commit: str, path: str) -> bool:
        return path not in self._renames_in(commit) and path in self._taken[path][commit]

    def _is_guess(self, commit: str, old: str, new: str) -> bool:
        if self._has_replaced(commit, old):
            return False
        if self._paired_in(commit).unsure.issuperset(self._taken.get(old, {}).get(commit, [old])):
            return True
        here, there = route(old, new) if old in self._renames_in(commit) else (old, f"{new}/")
        # A folder that is flattened into one above it has no successor to share boilerplate with.
        return not here.startswith(there) and self._was_given_up(commit, here.rstrip("/"))

    def _given_up(self, commit: str, folder: str) -> bool:
        """Whether a folder was deleted rather than moved. Its boilerplate may recur in another."""
        files, renames = self._taken.get(folder, {}).get(commit, []), self._renames_in(commit)
        code = (file for file in files if is_source(file) and not file.endswith("/__init__.py"))
        telling = list(code) or files
        if not files or 2 * sum(file in renames for file in telling) > len(telling):
            return False
        if commit == UNCOMMITTED:
            return not self._code.has(folder)
        return not self._code.object_ids([(commit, folder)])[0]

    def _precedes(self, commit: str, other: str) -> bool:
        return other == UNCOMMITTED or (commit != UNCOMMITTED and self._is_ancestor(commit, other))

    def _renamed_beside(self, commit: str, file: str) -> Iterator[str]:
        """The names that a file was given on branches that this commit knew nothing of."""
        if commit == UNCOMMITTED:
            yield from self._incoming.get(file, ())
        for other, files in self._taken[file].items():
            if other == commit or file not in files:
                continue
            new = self._renames_in(other).get(file)
            if new and not (self._precedes(other, commit) or self._precedes(commit, other)):
                yield new

    @cached_property
    def _incoming(self) -> dict[str, set[str]]:
        """The files that a merge under way renames in more ways than one, with their names."""
        found: dict[str, set[str]] = {}
        read = self._code.per_commit("renamed", self._code.commits_merging, self._read_renames)
        for old, new in chain.from_iterable(self._renames_in(commit).items() for commit in read):
            found.setdefault(old, set()).add(new)
        return {old: names for old, names in found.items() if len(names) > 1}

    def _step(self, commit: str, path: str) -> str | None:
        files, renames = self._taken[path][commit], self._renames_in(commit)
        if path in files:
            return renames.get(path) or self._overwritten_in(commit).get(path)
        new = _common_home(path, files, renames)
        # Files that join another folder do not make that folder theirs.
        if new is None or commit == UNCOMMITTED:
            return None if new is None or self._code.had(new) else new
        return None if self._code.object_ids([(f"{commit}^", new)])[0] else new


def _common_home(folder: str, files: list[str], renames: Mapping[str, str]) -> str | None:
    """The one folder that most of these files went to as they were, while none went elsewhere."""
    moved = {file.removeprefix(folder): renames[file] for file in files if file in renames}
    homes = {new.removesuffix(rest) for rest, new in moved.items() if new.endswith(rest)}
    if len(homes) != 1 or 2 * len(moved) < len(files):
        return None
    [home] = homes
    return home if all(new.startswith(f"{home}/") for new in moved.values()) else None
