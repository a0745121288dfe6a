"""A commit's symbolic links, which the work tree's need not match."""

from __future__ import annotations

import posixpath
from collections.abc import Mapping

from memgit.store.snapshot import Snapshot

_MOST_HOPS = 40


class Links:
    def __init__(self, targets: Mapping[str, str]) -> None:
        self.targets = targets
        """What each link says, by its path."""

    def follow(self, path: str) -> str:
        """Where a path leads, from the root. That may be outside the repository."""
        for _ in range(_MOST_HOPS if self.targets else 0):
            steps = path.split("/")
            places = ("/".join(steps[: n + 1]) for n in range(len(steps)))
            link = next(filter(self.targets.__contains__, places), None)
            if link is None:
                break
            target = posixpath.join(posixpath.dirname(link), self.targets[link])
            path = posixpath.normpath(target + path[len(link) :])
        return path

    def spread(self, snapshot: Snapshot) -> Snapshot:
        """The snapshot with each markdown file of a linked folder listed under the link too."""
        folders = {
            link: to for link in self.targets if (to := self.follow(link)) in snapshot.folders
        }
        prose = [path for path in snapshot if path.endswith((".md", ".mdc"))] if folders else []
        return snapshot.with_ids(
            {
                link + path[len(folder) :]: ""
                for link, folder in folders.items()
                for path in prose
                if path.startswith(f"{folder}/")
            }
        )
