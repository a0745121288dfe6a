"""A review, for any report to show."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from memgit.diff.units import Unit
from memgit.engine.outcome import Outcome
from memgit.planning.provenance import Provenance
from memgit.store.edits import Action

Fate = Literal["deleted", "rewritten", "edited", "added", "renamed", "moved", "retired", "grown"]
"""`grown` is a log or an archive that was only added to."""


class Shift(NamedTuple):
    """The parent, label or heading that a unit stood right under, and the one that it does now."""

    was: Unit | None
    now: Unit | None


class Spot(NamedTuple):
    """What lies between an entry and the last heading above it."""

    rules: int = 0
    """Lines that belong to no entry, such as `---`."""
    is_appended: bool = False
    """Whether it came below all that the file held, and may be a record of its own."""
    label: Unit | None = None
    """The line that leads in to its list."""
    parent: Unit | None = None
    """The item that it stands or stood under, as that is now if it stayed."""


class Item(NamedTuple):
    """One changed entry. `before` and `after` are redacted."""

    action: Action
    unit: Unit
    """Where it is reported: its new place, or the one that it left."""
    before: str
    after: str
    reason: str
    source: str
    loaded: bool
    """Whether the agent read it, or will read it, in every session."""
    old: Unit | None = None
    new: Unit | None = None
    is_frame: bool = False
    """A heading over other changes, or a label of a file that came or went: shown, not counted."""
    is_copy: bool = False
    """Whether the place that it went to holds the text anyway, or among other words."""
    stays: bool = False
    """Whether a moved entry kept its place, and only what stands above it is another."""
    shift: Shift | None = None
    is_replaced: bool = False
    """Whether a removed entry's file gained words, or new text has much of its wording."""
    kin: tuple[str, ...] = ()
    """The new entries of its file that keep much of a removed one, or the reverse. Redacted."""
    opposite: str = ""
    """If it has kin, all the changed text of its file on their side. Redacted."""
    resembles_new: bool = False
    """Whether a new or updated entry has most of a removed one's terms."""
    like: Unit | None = None
    """An unchanged entry that an added one nearly repeats."""
    order: int = 0
    """Its place among the old and new text of its file."""
    under: tuple[Unit, ...] = ()
    """The headings over it, itself included, as they are now if they stayed."""
    is_whole: bool = False
    """Whether a heading came or went with all under it."""
    spot: Spot = Spot()
    provenance: Provenance = Provenance()
    """What the writer who made it quoted and computed."""
    misquoted: tuple[str, ...] = ()
    """The files that do not hold what is quoted from them."""
    unsourced: tuple[str, ...] = ()
    """New figures that no log and no earlier entry holds."""


class FileChange(NamedTuple):
    """What became of one file, with its changed entries."""

    path: str
    fate: Fate
    other: str
    """The path that it had before a rename, or the files that its text moved to."""
    description: str
    live: bool
    loaded: bool
    items: list[Item]
    """With those that moved away from it."""
    headings: frozenset[tuple[str, ...]] = frozenset()
    """Those that it has now, each with the ones above it."""
    listed_in: str = ""
    """The index where a row for it came or went with it."""
    on_demand: bool = False
    """Whether no program loads it unasked. An instruction may still have the agent read it."""

    @property
    def loses(self) -> bool:
        return any(item.action == "removed" and not item.is_frame for item in self.items)


class OtherFile(NamedTuple):
    """A changed file that holds no entries: in memory's folder, imported, or a link."""

    path: str
    fate: Fate
    lines: list[str] | None
    """A redacted line diff. None if the file is binary or large."""
    loaded: bool = False
    """Whether an agent reads it as instructions or memory."""
    link: str = ""
    """Where it leads, or led, if it is a symbolic link."""


class Stamp(NamedTuple):
    """A line such as `Last updated: …` that changed."""

    path: str
    before: str
    after: str


class Size(NamedTuple):
    path: str
    unit: str
    before: int
    after: int
    limit: int | None


class Setting(NamedTuple):
    """A change to the config, or a new ignore comment."""

    path: str
    line: int
    text: str
    weakens: bool


class Affected(NamedTuple):
    """An entry that the branch's changes to code may outdate. Its texts are redacted."""

    path: str
    line: int
    text: str
    reason: str
    is_pointed: bool
    """The change takes out something that the entry names, and does not just touch its file."""
    is_gone: bool = False
    """What it cites is no longer in the repository."""


@dataclass
class Review(Outcome):
    base: str = ""
    head: str = ""
    items: list[Item] = field(default_factory=list)
    files: list[FileChange] = field(default_factory=list)
    derived: int = 0
    stamps: list[Stamp] = field(default_factory=list)
    """Those of the derived changes that stand in the text of a loaded file."""
    others: list[OtherFile] = field(default_factory=list)
    sizes: list[Size] = field(default_factory=list)
    settings: list[Setting] = field(default_factory=list)
    affected: list[Affected] = field(default_factory=list)
    revert: str = ""
    """For a clean checkout of `head`."""
    revert_here: str = ""
    """For this checkout, in which `revert` could overwrite other work."""
    reformatted: int = 0
    """Entries whose words stayed, and whose spacing, wrapping, bullet or number did not."""
    is_clean: bool = False
    """Whether the new text holds no secret, hidden text or known phrase of injection."""
    only_grows: bool = False
    """Whether each changed file still has every line that it had, in the same order."""
    at_start: list[str] = field(default_factory=list)
    """The changed files that an agent reads, or read, in every session."""
    unmentioned: list[str] = field(default_factory=list)
    """The names in code spans of old text that no file of memory holds now."""
    missing: list[str] = field(default_factory=list)
    """Paths that the new text cites, and that the repository surely lacks."""
    unwritten: list[str] = field(default_factory=list)
    """The names that it links, and that no note has."""

    @property
    def is_empty(self) -> bool:
        told = self.files or self.derived or self.findings or self.settings or self.affected
        return not (told or any(file.loaded for file in self.others))
