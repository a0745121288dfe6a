"""Where each new entry goes, and how it reads there."""

from __future__ import annotations

import re
from typing import NamedTuple
from urllib.parse import unquote

from memgit.judge import subject_of
from memgit.passes.flush.facts import can_go_stale, is_generic_key
from memgit.passes.flush.recorded import Slot
from memgit.passes.flush.revision import share_context, stamped
from memgit.passes.flush.sectioning import HOMES, section_for
from memgit.planning.plan import Plan
from memgit.planning.topics import Topics
from memgit.store.budget import budget_of
from memgit.store.links import link_destination, relative_path, stem_of
from memgit.store.store import Store
from memgit.text.labels import split_label
from memgit.text.markers import as_item_text, one_line
from memgit.text.patterns import lazy
from memgit.text.words import width

_LONGEST = 960  # columns; a longer entry goes to a topic file, whole
_CODE_OR_TARGET = lazy(r"(?s)(`+).*?\1|(?<=\]\()(?!/)(?P<target><[^<>#\n]+|[^()\s#]+)")
_OVER_TARGET = 3
_MOST_BYTES = 25_000
_ROOM_FOR_HEADINGS = 6, 200


class Placed(NamedTuple):
    """One entry to write. `home` is the kind of section, which may be in a topic file."""

    slot: Slot
    path: str
    home: str
    text: str


def place(plan: Plan, core: str, topics: Topics, slots: list[Slot]) -> list[Placed]:
    """Labelled lessons, and then the newest entries, have first call on the room."""
    room = _Room(plan, core)
    document = plan.store.document(core)
    has_section = {home for home in HOMES.values() if section_for(document, home)}
    placed: dict[Slot, Placed] = {}
    by_claim = sorted(slots, key=lambda slot: slot.sources[-1].labelled)
    for slot in reversed(by_claim):
        home = HOMES[slot.sources[0].kind]
        if home in ("articles", "digests", "built"):  # Decay rolls these over.
            placed[slot] = Placed(slot, core, home, "")
        else:
            belongs = home in has_section or home in ("lessons", "priorities")
            placed[slot] = _line(slot, home, core, topics, room if belongs else None)
    return [_relinked(plan.store, placed[slot]) for slot in slots]


def _relinked(store: Store, line: Placed) -> Placed:
    """A link that starts from the log's folder must start from the new file's."""
    log = line.slot.sources[-1].path

    def moved(link: re.Match[str]) -> str:
        if not link["target"]:
            return link[0]
        target = unquote(link["target"].strip("<"))
        beside = store.resolver.candidates(log, "markdown", target)[0]
        if not (target.startswith(("./", "../")) or beside in store.snapshot.ids):
            return link[0]
        path = relative_path(line.path, beside)
        return f"<{path}" if link[0].startswith("<") else link_destination(path)

    return line._replace(text=_CODE_OR_TARGET().sub(moved, line.text))


def _line(slot: Slot, home: str, core: str, topics: Topics, room: _Room | None) -> Placed:
    source = slot.sources[-1]
    text = slot.text if slot.worded else _findable(slot)
    day = source.day if can_go_stale(one_line(text + slot.nested)) or home != "lessons" else None
    full, shelf = stamped(text, day) + slot.nested, topics.path(home)
    if room is None or not room.has(""):
        return Placed(slot, shelf, home, full)
    topic, line = None if slot.nested else topics.about(text), full
    if topic and not re.search(rf"[/\[]{re.escape(stem_of(topic))}(?:\.md|\]\])", line):
        line += ("." if line[-1] not in ".。!?" else "") + f" See {topics.pointer(topic)}."
    if width(line) > _LONGEST or not room.take(line, sure=source.labelled):
        return Placed(slot, shelf, home, full)
    return Placed(slot, core, home, line)


def _findable(slot: Slot) -> str:
    """A line such as `Root cause: …` names its subject only in its heading, so that comes too."""
    source, text = slot.sources[-1], slot.sources[-1].opening if slot.nested else slot.text
    subject = subject_of(source.heading)
    leans = not source.labelled and bool(split_label(text)[0] or source.cites)
    leans = leans and not is_generic_key(subject.casefold())
    if leans and any(map(str.isalpha, subject)) and not share_context([subject], text):
        return f"{subject} — {text}"
    return as_item_text(text)


class _Room:
    """What the always-loaded file can still take.

    A layout's line count is a target that real stores pass, so it is not where the file is full.
    A budget in the config is.
    """

    def __init__(self, plan: Plan, core: str) -> None:
        budget, document = budget_of(plan.store.layout, plan.config), plan.store.document(core)
        is_firm = budget.hard or plan.config.budget__lines
        limit = (budget.lines or 10**6) * (1 if is_firm else _OVER_TARGET)
        self._in_characters = bool(budget.characters)
        size = budget.characters or budget.size or _MOST_BYTES
        self._lines = limit - document.text.count("\n") - _ROOM_FOR_HEADINGS[0]
        self._size = size - self._measure(document.text) - _ROOM_FOR_HEADINGS[1]
        self._reserve = (0 if is_firm or not budget.lines else limit // 3), size // 4

    def _measure(self, text: str) -> int:
        return len(text) if self._in_characters else len(text.encode())

    def has(self, line: str, *, sure: bool = True) -> bool:
        """Part of the room is kept for what someone labelled."""
        lines, size = (0, 0) if sure else self._reserve
        return self._lines - line.count("\n") > lines and self._size - self._measure(line) > size

    def take(self, line: str, *, sure: bool) -> bool:
        if fits := self.has(line, sure=sure):
            self._lines -= 1 + line.count("\n")
            self._size -= self._measure(line) + 4 * (1 + line.count("\n"))
        return fits
