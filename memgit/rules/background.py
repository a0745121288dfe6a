"""What rules know of git's history. The engine gathers it."""

import shlex
from collections.abc import Callable, Collection, Mapping, Sequence
from typing import NamedTuple

from memgit.store.store import Store

ACCEPTED = "Accept the memory loss in"
"""Followed by a commit's id in a later commit's message, this answers for its wipe."""


class Wipe(NamedTuple):
    """A commit that took `entries` from as many `files`, of which `path` is the foremost."""

    commit: str
    path: str
    entries: int
    files: int


class Version(NamedTuple):
    """A file as it was just before `commit` changed it."""

    commit: str
    data: bytes


class Departure(NamedTuple):
    """What became of a cited file, folder or name."""

    commit: str
    """The commit that took it away; empty for a change that is not committed."""
    was_at: str
    """Its path or, for a name, the file that defined it."""
    now_at: str | None = None
    spelling: str | None = None
    """What to write in the citation's place, where that is sure."""
    is_split: bool = False
    """Whether only a part of it went to `now_at`."""
    is_known: bool = False
    """Whether the note has spoken of it again since, and so knows that it went."""
    is_guess: bool = False
    """Whether `now_at` may only look the same."""
    may_be_foreign: bool = False
    """Whether the entry names another repository, whose file of that path it may mean."""
    may_still_lead: bool = False
    """Whether the citation leads to something that is there, if read from another folder."""
    doubt: str = ""
    """Why a rename has no `spelling`, in a few words."""
    took_steps: bool = False
    """Whether it moved again after `commit`."""
    is_reworded: bool = False
    """Whether the line that cited it has other words now, which may allow for its going."""
    is_rewritten: bool = False
    """Whether those are more than a few."""
    is_mention: bool = False
    """Whether it is cited as `mentions_in` reads, and not by a claim."""


Departures = Mapping[tuple[str, str, int], Departure]
"""By `Claim.key`."""


class Background(NamedTuple):
    renames: Mapping[str, str] = {}
    """Old path to new path, for the files that the change under check renames."""
    base: str = "HEAD"
    """The revision that the change is compared with, as commands in messages spell it."""
    versions: Mapping[str, Sequence[Version]] = {}
    """Earlier versions, newest first, of the files from which the change takes several lines."""
    departed: Departures = {}  # noqa: RUF012
    """The citations that the code has outdated."""
    taken: Collection[str] = ()
    """Where the cited code was that the change under check takes away."""
    incoming: Sequence[tuple[Store, Store]] = ()
    """For each branch being merged, the store where it forked and at its tip."""
    pruned: Collection[str] = ()
    """The unlisted memories whose row an earlier commit removed."""
    untraced: Collection[str] = ()
    """Those whose row may have been removed before a shallow clone's history starts."""
    wipes: Sequence[Wipe] = ()
    """Those in recent commits that nobody has undone or accepted."""
    made_private: Collection[str] = ()
    """The files that the change takes out of git, and leaves on disk and ignored."""
    restores: Sequence[str] = ()
    """The commands that bring back what the change removes, if git holds that."""
    taken_back: Callable[[], Collection[str]] = tuple
    """Finds the commits that the change amends or reverts."""
    is_in_code: Callable[[str], bool] = frozenset[str]().__contains__
    """Whether a source file that git tracks spells out a word."""

    def way_back(self, path: str = "") -> str:
        """For what left this file, or any."""
        name = f" {shlex.quote(path)}" if path else ""
        commands = (command.removesuffix(name) + name for command in self.restores)
        return " && ".join(commands) or "write it again, since git does not hold all of that text"

    def is_taken_back(self, path: str, version: Version) -> bool:
        """Whoever amends or reverts each commit that a copy undoes has seen them all."""
        versions, meant = self.versions[path], self.taken_back()
        return all(each.commit in meant for each in versions[: versions.index(version) + 1])
