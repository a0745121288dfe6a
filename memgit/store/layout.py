"""What a layout says about a store. Every path here is relative to the store's root."""

import re
from collections.abc import Mapping, Sequence
from enum import Enum
from functools import lru_cache
from typing import NamedTuple

from memgit.store.blocks import LinkKind


class Role(Enum):
    """What a file is for."""

    CORE = "core"
    """Curated facts that the agent loads in every session."""
    INDEX = "index"
    NOTE = "note"
    """A lasting memory: one fact, topic or decision a file."""
    RECORD = "record"
    """A ledger or an issue that the agent's own skills keep."""
    SUMMARY = "summary"
    LOG = "log"
    """A daily log, named after its date."""
    SESSION = "session"
    """A session's notes or recap."""
    AUDIT = "audit"
    ARCHIVE = "archive"
    SCAFFOLD = "scaffold"
    """Templates, examples and READMEs, which are not memory."""


LIVE = (Role.CORE, Role.INDEX, Role.NOTE, Role.RECORD, Role.SUMMARY)
RETIRED = ("deprecated", "superseded")
CONFIDENCE = ("low", "medium", "high")
"""What the agent believes now, as against what happened once."""
MEMORY = (*LIVE, Role.LOG, Role.SESSION, Role.AUDIT)


class Fields(NamedTuple):
    """A layout's names for the frontmatter that memgit acts on. Of several, it writes the first."""

    verified: str
    """The day on which a memory was last found true."""
    confidence: str
    topics: str
    relevance: str
    """When the agent loads a memory: `always`, or on some occasion."""
    processed: str
    """The day on which a session's insights were taken into memory."""
    created: tuple[str, ...]
    updated: tuple[str, ...]
    saved: str
    """The time at which the agent's program last wrote the file."""
    expires: str
    """The last day on which a memory holds."""
    opened: str
    """The day on which an issue was found."""
    closed: str
    stale_status: str
    """The `status` of a memory that waits for review."""
    recap_type: str
    """The `type` of a recap."""
    read_only: str = ""
    """Where the format has it: if true, only the owner may change the file."""


class NamedLinks(NamedTuple):
    """Links in backticks that give a prefix, then a memory's path without `.md`."""

    prefix: str
    elsewhere: str
    """How the names start that are of memories outside the repository."""


class Schema(NamedTuple):
    """What a part's frontmatter holds."""

    required: tuple[str, ...] = ()
    allowed: tuple[str, ...] = ()
    """If there are any, the only keys that the format's own tools accept."""
    block_optional: bool = False
    """Whether the format's own tools accept a file with no frontmatter at all."""
    choices: Mapping[str, tuple[str, ...]] = {}
    customary: Mapping[str, tuple[str, ...]] = {}
    """Open sets: another value is fine unless it looks like a slip."""
    extensible: tuple[str, ...] = ()
    """The `choices` to which a store may add values of its own, by using them."""
    stamps: tuple[str, ...] = ()
    """Keys that the format's own tool adds to a file that it has accepted."""
    dates: tuple[str, ...] = ()
    lists: tuple[str, ...] = ()
    counts: tuple[str, ...] = ()

    def values(self, key: str) -> tuple[str, ...]:
        return self.choices.get(key) or self.customary.get(key, ())

    @property
    def retired_status(self) -> str | None:
        return next((status for status in self.values("status") if status in RETIRED), None)


class Part:
    """The files whose path matches `pattern`, a regular expression that ignores letter case."""

    def __init__(
        self,
        pattern: str,
        role: Role,
        schema: Schema = Schema(),  # noqa: B008
        naming: tuple[str, str] | None = None,
        is_history: bool = False,
    ) -> None:
        self.pattern, self.role, self.schema = pattern, role, schema
        self.naming = naming
        """The convention for file names: a regular expression, and the same in words."""
        self.is_history = is_history
        """Whether its files tell what was done, and so claim nothing of today."""


class Index(NamedTuple):
    """A file of rows, one for each file of the parts that it covers."""

    path: str
    covers: tuple[Part, ...]
    pointer: LinkKind | None
    """How a row names its file; None means by the file's id in the first cell."""
    item: str = "[{title}]({link}) — {description}"
    """A list row, for an index that has none to imitate."""
    columns: tuple[str, ...] = ()
    """The header of a table, for an index that has none to extend."""
    section: str = ""
    """The heading that new rows go under, when the index has it."""
    closed: tuple[str, tuple[str, ...]] | None = None
    """The heading for finished entries, and the statuses that belong under it."""
    counters: Mapping[str, str] = {}
    """Frontmatter keys that count files, each with the status that it counts."""
    stamp: str | None = None
    """The frontmatter key that dates the last change."""
    starter: str | None = None
    """What the file starts as. Without it, an absent index is never created."""


class Budget(NamedTuple):
    """Limits on the always-loaded file. Past `hard` ones the agent stops reading."""

    lines: int | None = None
    size: int | None = None
    characters: int | None = None
    """UTF-16 code units, as agents written in JavaScript count."""
    code_points: bool = False
    """Whether an emoji is one character instead, as in Python."""
    hard: bool = False
    capped: bool = False
    """Whether the agent, which loads it all, refuses to add to a file past the limit."""
    body_only: bool = False
    """Whether the agent drops frontmatter and block comments before it counts."""
    sections: Mapping[str, int] = {}
    """The most entries that a section should hold."""


class Categories(NamedTuple):
    """Memory kept as folders that an index names, durable unless they hold sessions."""

    index: str  # type: ignore[assignment]
    sessions: str
    summaries: str
    decisions: str
    decision_log: str


class Layout(NamedTuple):
    """One format of memory store. Path templates take `{date}`, a date, and `{slug}`."""

    name: str
    title: str
    default_root: str
    fields: Fields
    parts: tuple[Part, ...]
    """The first match counts. A file that matches none is not in the store."""
    starter: Mapping[str, str]
    """The files of a new store."""
    needs_pin: bool = False
    """Whether a store is advisory until the config pins it."""
    rules_off: tuple[str, ...] = ()
    """Rules that do not hold in this format, unless the config sets their level."""
    always_loaded: str | None = None
    hand_kept: bool = False
    """Whether the always-loaded file is closed to every pass."""
    keeps_entries: bool = False
    """Whether decay leaves the always-loaded file's entries where they are."""
    separator: str | None = None
    """The line between two entries of a curated file, where they are not markdown's own."""
    budget: Budget = Budget()
    other_budgets: Mapping[str, Budget] = {}
    """Limits on further files that are always loaded."""
    indexes: tuple[Index, ...] = ()
    link_habit: LinkKind = "wiki"
    """How memgit points at a file where the store shows no habit of its own."""
    link_root: str | None = None
    """The folder that a link such as `/a/b.md` starts from, before the repository's root."""
    named_links: NamedLinks | None = None
    links_ahead: bool = False
    """Whether a wikilink may name a memory that is yet to be written, or is kept elsewhere."""
    tells_incidents: bool = False
    """Whether each entry tells what once went wrong, and so cites the code as it was then."""
    restates: bool = False
    """Whether its files are documents that each tell the project from one side, and so overlap."""
    daily_log: str | None = None
    log_folder: str | None = None
    """The name of the folder under which archives hold whole logs, not rows that left memory."""
    audit_log: str | None = None
    """Where a pass notes what it did. May be the daily log."""
    audit_starter: str = "# {date}\n"
    note: str | None = None
    """Where a new memory or topic file goes."""
    note_fields: Mapping[str, str | tuple[str, ...]] = {}
    """A new note's frontmatter. `{date}`, `{slug}`, `{title}`, `{description}`, `{type}` and
    `{topics}` stand for values."""
    session: str | None = None
    """Where a recap goes; also takes `{number}`. None means an entry in the daily log."""
    session_fields: Mapping[str, str | tuple[str, ...]] = {}
    """A recap's frontmatter; also takes `{number}`, `{branch}` and `{scope}`."""
    session_title: str = "{title}"
    session_headings: Mapping[str, str] = {}
    """The layout's own names for a recap's sections."""
    marks_sessions: bool = False
    """Whether the format itself takes in sessions, and marks each as `fields.processed`."""
    session_pass: str | None = None
    """The pass that sessions wait for. None means that they are kept as they are."""
    archive: str | None = None
    """The folder for what leaves live memory."""
    categories: Categories | None = None
    settings_file: str | None = None
    """The framework's own YAML config."""
    settings_keys: Mapping[str, str] = {}
    """Where that config holds `min_sessions`, `min_frequency` and the `stamp` of a promotion."""
    watched: tuple[str, ...] = ("",)
    """The files and folders that hold the store, for git's pathspecs and attributes."""

    def __hash__(self) -> int:
        return hash(self.parts)  # which no other layout shares

    def part_of(self, path: str) -> Part | None:
        """The part that a markdown file belongs to."""
        return self.parts_of([path])[0]

    def parts_of(self, paths: Sequence[str]) -> list[Part | None]:
        if not paths:
            return []
        parts, matches = (None, *self.parts), map(_matcher(self.parts).fullmatch, paths)
        return [parts[match.lastindex or 0] if match else None for match in matches]

    @property
    def is_flushed(self) -> bool:
        """Whether it has daily logs, and a file that memgit may fill from them."""
        return bool(self.daily_log and self.always_loaded) and not self.hand_kept

    @property
    def is_manual(self) -> bool:
        """Whether its files are instructions that people write for an agent."""
        return self.restates and self.hand_kept

    def holds_logs(self, path: str) -> bool:
        """Whether a path goes through a folder of old logs."""
        return bool(self.log_folder) and f"{self.log_folder}/" in path

    def is_processed(self, fields: Mapping[str, str]) -> bool:
        """Whether a session with this frontmatter is closed by the format's own mark."""
        return self.marks_sessions and self.fields.processed in fields


@lru_cache
def _matcher(parts: tuple[Part, ...]) -> re.Pattern[str]:
    return re.compile("|".join(f"({part.pattern})" for part in parts), re.I | re.S)


def join(root: str, path: str) -> str:
    """A store's path as seen from the repository root."""
    return f"{root}/{path}" if root and path else root or path


def subagent_owning(root: str) -> str:
    """The name of the Claude Code subagent whose own memory this folder is, if any."""
    folder, _, name = root.rpartition("/")
    return name if folder.rpartition("/")[2] in ("agent-memory", "agent-memory-local") else ""
