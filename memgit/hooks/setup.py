"""All that setting up a clone writes goes through here, so that a dry run can list it instead."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from pathlib import Path

from memgit.engine.journal import Write, replace_file, writing
from memgit.engine.snapshots import read_file
from memgit.engine.workspace import Workspace
from memgit.git.repo import Repo
from memgit.phrasing import clipped


class Setup:
    def __init__(self, repo: Repo, *, dry_run: bool = False) -> None:
        self.repo, self.dry_run = repo, dry_run
        self.planned: list[Write] = []
        """What a dry run would write in the work tree, apart from hooks."""
        self._steps: list[str] = []

    def write_all(self, project: Workspace, writes: Sequence[Write]) -> None:
        """Files of the work tree, all or none."""
        if self.dry_run:
            self.planned += writes
        elif writes:
            with writing(project, writes):
                pass

    def write_shared(self, name: str, data: bytes) -> None:
        """One file of the work tree."""
        path = self.repo.root / name
        if self.dry_run:
            self.planned.append(Write(name, read_file(path), data))
        else:
            replace_file(path, data)

    def write(self, path: Path, data: bytes | None, mode: int | None = None) -> None:
        """A file anywhere. None removes it."""
        if not self.dry_run:
            replace_file(path, data)
            if mode:
                path.chmod(mode)
        elif data != read_file(path):
            verb = "remove" if data is None else "write"
            self._steps.append(f"{verb} {self._shown(path)}")

    def rename(self, path: Path, to: Path) -> None:
        if self.dry_run:
            self._steps.append(f"rename {self._shown(path)} to {to.name}")
        else:
            path.replace(to)

    def configure(self, key: str, value: str, *flags: str, strict: bool = True) -> None:
        if not self.dry_run:
            self.repo.configure(*flags, key, value, strict=strict)
        elif value not in self.repo.settings.get(key, ()):
            self._steps.append(f"set {key} in git's config: {clipped(value, 80)}")

    def steps(self) -> Iterator[str]:
        for path, before, _ in self.planned:
            yield f"Would {'create' if before is None else 'change'} {path}"
        yield from (f"Would {step}" for step in self._steps)

    def _shown(self, path: Path) -> Path:
        return path.relative_to(self.repo.root) if path.is_relative_to(self.repo.root) else path
