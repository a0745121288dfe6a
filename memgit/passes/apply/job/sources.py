"""Reading what an edit cites: a file of the repository, a commit, the notes or the transcript."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Sequence
from datetime import date
from functools import cache
from pathlib import Path

from memgit import verify
from memgit.engine.snapshots import read_file
from memgit.engine.workspace import View, Workspace
from memgit.git import work_tree
from memgit.git.history import History
from memgit.git.log import Commit
from memgit.passes.apply.refusal import EditError, shown
from memgit.planning.answer import Cite
from memgit.screen.secrets import redact
from memgit.store.limits import MAX_FILE_BYTES, UnreadableError

_COMMIT = re.compile(r"(?:commit[ :]+)?([0-9a-f]{4,64}|HEAD(?:[~^]\d*)*)", re.IGNORECASE)
_PLACE_IN_FILE = re.compile(r"(?::\d+(?:-\d+)?|#[^/]*)$")
_SHORT_SHA = 7


class CitedSources:
    """Secrets are redacted, as in a brief. An ignored file is no source, unless it is memory."""

    def __init__(
        self,
        workspace: Workspace,
        project: Workspace,
        view: View,
        notes: str | None = None,
        transcript: Sequence[str] | None = None,
    ) -> None:
        self._workspace, self._project, self._view = workspace, project, view
        self._given = {"notes": None if notes is None else [notes], "transcript": transcript}
        self._read = cache(self._source)
        self._patch = cache(self._changed_lines)
        self.commits: dict[str, Commit] = {}
        """Those that were cited, by their short ids."""

    def found(self, cite: Cite) -> Cite:
        """The citation with its source's own name and the text round its quote."""
        source = cite.source.strip().strip("`")
        if cite.quote.strip("`/ ") == source.rstrip("/") and self._is_there(source.rstrip("/")):
            return Cite(source, cite.quote, source)
        name, texts = self._read(source)
        holders = [text for text in texts if verify.holds_quote(text, cite.quote)]
        if name in self.commits and not holders:
            holders = [text for text in self._patch(name) if verify.holds_quote(text, cite.quote)]
        if not holders:
            hint = ". Of a diff, only added lines count" if name in self.commits else ""
            raise EditError(
                f"the quote {shown(cite.quote)} is not in {name}. Copy it word for word from "
                f"one place, and name the source that has it{hint}"
            )
        if commit := self.commits.get(name):
            day = date.fromtimestamp(commit.authored)
            about = f"{commit.sha} {name} {commit.author} {day}"
            return Cite(name, cite.quote, "\n".join([about, *dict.fromkeys([*texts, *holders])]))
        return Cite(name, cite.quote, "\n".join(_around(text, cite.quote) for text in holders))

    def _is_there(self, path: str) -> bool:
        """A file or a folder is the source of its own name."""
        repo = self._project.repo
        if not (repo and path.isprintable()) or {"", ".", ".."}.intersection(path.split("/")):
            return False
        files = work_tree.files_under(repo, [path], with_ignored=False)
        return any(f"{f}/".startswith(f"{path}/") and (repo.root / f).exists() for f in files)

    def _source(self, source: str) -> tuple[str, list[str]]:
        if (word := source.lower()) in self._given:
            if (texts := self._given[word]) is None:
                raise EditError(f"it cites `{word}`, but --{word} was not given")
            return word, list(map(redact, texts))
        for name in dict.fromkeys([source, _PLACE_IN_FILE.sub("", source)]):
            if found := self._file(posixpath.normpath(name)):
                return found[0], [redact(found[1].decode("utf-8-sig", errors="replace"))]
        repo, named = self._project.repo, _COMMIT.fullmatch(source)
        if repo and named and (sha := repo.resolve(named[1])):
            commit = History(repo).commit(sha)
            self.commits[sha[:_SHORT_SHA]] = commit
            return sha[:_SHORT_SHA], [redact("\n".join([commit.message, *commit.files]))]
        raise EditError(
            f"the source {shown(source)} is not a file of this repository, a commit, `notes` or "
            "`transcript`. Give a path from the repository's root, as the brief spells it"
        )

    def _file(self, name: str) -> tuple[str, bytes] | None:
        if name.startswith(("/", "../")) or not name.isprintable():
            return None
        for store in self._view.stores:
            if name in store.parts:
                return name, store.snapshot[name]
        workspace, project = self._workspace, self._project
        if name in self._view.snapshot and (data := _read_within(workspace.root, name)):
            return name, data
        for store in self._view.stores:
            if store.path(name) in store.parts:
                return store.path(name), store.snapshot[store.path(name)]
        if project.repo and project.root != workspace.root:
            is_listed = name in work_tree.files_under(project.repo, [name], with_ignored=False)
            if is_listed and (data := _read_within(project.root, name)):
                return name, data
        return None

    def _changed_lines(self, name: str) -> list[str]:
        """What a commit added to each file."""
        repo = self._project.require_repo("a commit")
        files = History(repo).changed_lines(self.commits[name].sha)
        return [redact("\n".join(file.added)[:MAX_FILE_BYTES]) for file in files]


def _read_within(root: Path, name: str) -> bytes | None:
    """Nothing is read through a link."""
    return read_file(root / name) if (root / name).resolve() == root.resolve() / name else None


def _around(text: str, quote: str) -> str:
    try:
        return verify.section_around(text, quote)
    except UnreadableError:
        return quote
