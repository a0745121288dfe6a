"""One changed file as a review tells it: a line about it, and the rows beneath."""

from __future__ import annotations

import posixpath
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import NamedTuple

from memgit.diff.kept import words_of
from memgit.diff.units import Unit
from memgit.phrasing import counted
from memgit.queries.review.items import ALSO_AT, head_name
from memgit.queries.review.model import FileChange, Item
from memgit.report.safe import excerpt
from memgit.report.wording import glimpse, shown
from memgit.store.edits import Action
from memgit.text.labels import is_label

ACTIONS: tuple[Action, ...] = ("removed", "updated", "added", "compressed", "archived", "moved")
_AS_A_COPY = "dropped but kept elsewhere"
_AS_A_TWIN = "removed as duplicate"
_REPLACED = "removed or rewritten"
_FEW_MOVES = 3
_DEEPEST = 3
_LONGEST_GIST = 300
_LONGEST_LABEL = 140


class Heading(NamedTuple):
    text: str
    note: str = ""
    """Such as `heading added`, if the heading itself changed."""
    is_minor: bool = False
    was: str = ""
    """Its earlier wording."""


class Aside(NamedTuple):
    """Text that did not change but places what did, or a file's short fields."""

    text: str
    is_parent: bool = False


class Entry(NamedTuple):
    item: Item
    depth: int = 0
    is_plain: bool = False
    """Whether the line about its file, section or parent has said what happened to it."""


class Run(NamedTuple):
    """Entries that went the same way, word for word."""

    label: str
    items: list[Item]
    is_folded: bool


class WholeSection(NamedTuple):
    """A section that was added or removed with all under it."""

    action: Action
    title: str
    rows: list[Row]

    @property
    def size(self) -> int:
        return sum(isinstance(row, Entry) and not row.item.is_frame for row in self.rows)

    @property
    def deed(self) -> str:
        is_replaced = any(isinstance(row, Entry) and row.item.is_replaced for row in self.rows)
        return _REPLACED if is_replaced else self.action


Row = Heading | Aside | Entry | Run | WholeSection
Titles = tuple[tuple[str, int], ...]
"""Headings, outermost first, each with a number that tells it from others of its wording."""


def entries(count: int) -> str:
    return "1 entry" if count == 1 else f"{count:,} entries"


def deed(item: Item) -> str:
    if item.is_copy and item.action == "moved":
        return _AS_A_TWIN if _is_twin(item) else _AS_A_COPY
    return _REPLACED if item.is_replaced else item.action


def _is_twin(item: Item) -> bool:
    return bool(item.old and item.new and item.old.path == item.new.path)


def counts(items: Iterable[Item]) -> str:
    found = Counter(deed(item) for item in items if not item.is_frame)
    order = (ACTIONS[0], _REPLACED, *ACTIONS[1:], _AS_A_TWIN, _AS_A_COPY)
    return ", ".join(f"{found[name]:,} {name}" for name in order if found[name])


def verb(file: FileChange) -> str:
    return {"added": "new", "grown": "added to"}.get(file.fate, file.fate)


def whither(file: FileChange) -> str:
    """The other path of a file that was renamed or moved, after its preposition."""
    return {"renamed": "from", "moved": "to", "deleted": "from memory, and now at"}.get(
        file.fate, ""
    )


def gist(file: FileChange) -> str:
    """What the file is about. For a log that grew, the headings that it grew under."""
    if not file.live and file.fate in ("added", "grown", "edited"):
        return _topics(file) or excerpt(file.description, _LONGEST_GIST) * (file.fate == "added")
    if [item.after or item.before for item in file.items] == [file.description]:
        return ""
    if file.loaded and file.fate in ("edited", "rewritten", "added"):
        return ""
    if file.fate == "edited":
        is_told = any(item.unit.kind == "field" for item in file.items)
        is_told |= set(words_of(file.description)) <= set(words_of(file.path))
        return "" if is_told else glimpse(file.description, _LONGEST_GIST // 2)
    return excerpt(file.description, _LONGEST_GIST)


def contents(file: FileChange) -> str:
    """The headings that a live file changed under, for when its detail is folded."""
    return _topics(file) if file.live else ""


def _topics(file: FileChange) -> str:
    headings = {(*i.unit.section, i.unit.text) for i in file.items if i.unit.kind == "heading"}

    def topic(titles: tuple[str, ...]) -> str:
        """A log's new section is its own, whichever older heading it happens to follow."""
        changed = (titles[n - 1] for n in range(2, len(titles) + 1) if titles[:n] in headings)
        return next(changed, titles[:2][-1])

    under = (i for i in file.items if not (i.spot.is_appended or i.spot.rules))
    sections = (item.unit.section for item in under if item.unit.kind != "heading")
    topics = dict.fromkeys(topic(titles) for titles in sections if titles)
    return excerpt("; ".join(t for t in topics if t != file.description), _LONGEST_GIST)


def tally(file: FileChange) -> str:
    told = [item for item in file.items if not (item.is_frame or _follows_file(item, file))]
    if file.fate in ("added", "grown", "deleted") and all(_is_plain(item, file) for item in told):
        row = file.listed_in and f", and its row in {posixpath.basename(file.listed_in)}"
        return entries(len(told)) + row
    return counts(told) or ("word for word" if file.fate in ("renamed", "moved") else "")


def rows_of(file: FileChange) -> list[Row]:
    """By section, in the file's order."""
    labels, runs, placed = [], defaultdict(list), []
    for item in file.items:
        if _follows_file(item, file) and file.fate == "renamed":
            continue
        if item.unit.kind == "setting" and item.is_frame:
            labels.append(item.after or item.before)
        elif item.action in ("moved", "archived"):
            runs[_route(item, file)].append(item)
        elif file.fate == "renamed" and item.old and item.old.path == file.other:
            placed.append(item._replace(like=None, reason=""))  # both would only name the rename
        elif not _is_the_gist(item, file):
            placed.append(item)
    rows: list[Row] = [Aside(" · ".join(labels))] if labels else []
    rows += _sections(placed, file)
    title = gist(file) or file.description * (file.fate in ("edited", "rewritten"))
    if rows and isinstance(rows[0], Heading) and _only_names(rows[0], title):
        del rows[0]
    for (route, matters), items in runs.items():
        done = "dropped" if items[0].is_copy else "kept" if items[0].stays else items[0].action
        are_sections = all(item.unit.kind == "heading" for item in items)
        what = counted(len(items), "section") if are_sections else entries(len(items))
        label = f"{done} {what} {route}"
        rows.append(Run(label, items, is_folded=not matters and len(items) > _FEW_MOVES))
    return rows


def _only_names(heading: Heading, title: str) -> bool:
    return heading.text == title and not (heading.note or heading.was)


def remarks(item: Item) -> Iterator[str]:
    """What stands beside an entry."""
    stands_elsewhere = item.reason.startswith(ALSO_AT) and not is_label(item.before)
    if stands_elsewhere or (item.reason and item.action in ("updated", "compressed")):
        yield item.reason
    if item.like and item.action == "added":
        yield f"much like an older entry that stays: “{excerpt(item.like.text, _LONGEST_GIST)}”"
    elif (like := item.like) and (like.path, like.section) != (item.unit.path, item.unit.section):
        where = f"under {_title(like)}" if like.path == item.unit.path else f"at {like.place}"
        yield f"similar new text is {where}"
    if item.source and item.action != "moved":
        yield f"source {item.source}"
    yield from (f"quotes {source}: “{quote}”" for source, quote in item.provenance.quotes)


def doubts(item: Item) -> Iterator[str]:
    """What a person should check in an entry."""
    yield from (f"{value} was computed: {how}" for value, how in item.provenance.derived)
    yield from (f"{source} does not hold the quote" for source in item.misquoted)
    if item.unsourced:
        yield f"no log or earlier entry holds {', '.join(item.unsourced)}"


def _is_plain(item: Item, file: FileChange) -> bool:
    if item.action == "added":
        return file.fate == "added" or file.fate == "grown"
    return item.action == "removed" and file.fate == "deleted"


def _is_the_gist(item: Item, file: FileChange) -> bool:
    is_whole = item.is_frame or _is_plain(item, file)
    return is_whole and item.unit.kind == "field" and item.unit.text == f"description: {gist(file)}"


def _follows_file(item: Item, file: FileChange) -> bool:
    """Whether an entry only went along with its file."""
    old, new = item.old, item.new
    if not (old and new) or item.action not in ("moved", "archived"):
        return False
    if file.fate == "renamed":
        is_carried = (old.path, new.path) == (file.other, file.path)
        return is_carried and old.section[1:] == new.section[1:]
    return file.fate in ("moved", "retired")


def _route(item: Item, file: FileChange) -> tuple[str, bool]:
    """Where an entry went, and whether that can change what the agent does in every session."""
    old, new = item.old, item.new
    assert old is not None and new is not None
    if item.is_copy:
        where = "elsewhere in this file" if _is_twin(item) else f"in {new.path}"
        return f"whose text stands {where}", file.loaded and not new.live
    if item.action == "archived":
        return ("with the file" if old.path == new.path else f"to {new.path}"), file.loaded
    if new.path != file.path:
        return f"to {new.path}", False
    if old.path not in (file.path, file.other):
        return f"here from {old.path}", file.loaded
    if item.shift:
        was, now = (head_name(new, head) for head in item.shift)
    elif old.section == new.section:
        return f"within {_title(new)}", False
    elif old.heading == new.heading:
        was, now = (f"“{' / '.join(unit.section)}”" for unit in (old, new))
    else:
        was, now = _title(old), _title(new)
    route = f"in place, now under {now} instead of {was}" if item.stays else f"from {was} to {now}"
    return route, file.loaded


def _title(unit: Unit) -> str:
    return f"“{unit.heading}”" if unit.section else "the top"


def _titles(unit: Unit) -> Titles:
    titles = (*unit.section, unit.text) if unit.kind == "heading" else unit.section
    return tuple(zip(titles, unit.repeats, strict=True))


def _sections(items: list[Item], file: FileChange) -> Iterator[Row]:
    sections = _by_section(items)
    is_edit = file.fate in ("edited", "rewritten", "renamed")
    wholes = _whole_sections(sections, file) if is_edit else {}
    for top, group in groupby(sections, wholes.get):
        if top is None:
            for titles in group:
                yield from _section(titles, sections[titles], file)
            continue
        inner = {titles: sections[titles] for titles in group}
        rows = [row for titles in inner for row in _section(titles, inner[titles], file, True)]
        (title, earlier), action = top[-1], sections[top][0].action
        rows = [row for row in rows if not (isinstance(row, Heading) and _only_names(row, title))]
        yield WholeSection(action, title + " (repeated heading)" * bool(earlier), rows)


def _by_section(items: list[Item]) -> dict[Titles, list[Item]]:
    """In order. What left a section whose heading was reworded stands under the new one."""
    retitled = {
        _titles(item.old): _titles(item.new)[-1]
        for item in items
        if item.old and item.new and item.new.kind == "heading"
    }
    sections: dict[Titles, list[Item]] = defaultdict(list)
    for item in items:
        titles = _titles(item.unit)
        if not item.new:
            titles = tuple(retitled.get(titles[:n], title) for n, title in enumerate(titles, 1))
        sections[titles].append(item)
    return dict(sorted(sections.items(), key=lambda pair: _position(*pair)))


def _position(titles: Titles, items: list[Item]) -> tuple[bool, int, int]:
    """A section that only lost entries comes before the others, unless one took its place."""
    lines = [item.new.line for item in items if item.new]
    lines = lines or [item.stood_at for item in items if item.is_replaced]
    first = min(item.unit.line for item in items)
    return bool(titles and lines), min(lines or [first]), first


def _whole_sections(sections: dict[Titles, list[Item]], file: FileChange) -> dict[Titles, Titles]:
    """Each section inside one that came or went with all under it, and the outermost such."""
    actions: dict[Titles, set[Action]] = defaultdict(set)
    for titles, items in sections.items():
        for depth in range(len(titles)):
            actions[titles[: depth + 1]].update(item.action for item in items)
    for (
        item
    ) in file.items:  # A section whose text lives on in the file neither went nor came whole.
        if item.old and item.new and item.old.path == item.new.path and not item.is_frame:
            for titles in (_titles(item.old), _titles(item.new)):
                for depth in range(len(titles)):
                    actions[titles[: depth + 1]].add(item.action)
    outer = {titles[:-1] for titles in sections}
    tops = {
        titles
        for titles, items in sections.items()
        if len(actions[titles]) == 1 and any(i.is_frame and i.unit.kind == "heading" for i in items)
        if len(items) > 1 or titles in outer
    }
    return {
        titles: titles[:depth]
        for titles in sections
        for depth in range(len(titles), 0, -1)
        if titles[:depth] in tops
    }


def _section(
    titles: Titles, items: list[Item], file: FileChange, is_whole: bool = False
) -> Iterator[Row]:
    headings = [item for item in items if item.unit.kind == "heading"]
    rest = _in_order([item for item in items if item.unit.kind != "heading"])
    runs = [(key, list(run)) for key, run in groupby(rest, lambda item: item.spot[:2])]
    is_headed = bool(headings) or not runs or not any(runs[0][0])
    if titles and is_headed:
        was = next((item.before for item in headings if item.action == "updated"), "")
        yield Heading(titles[-1][0], _heading_note(headings, file, is_whole), len(titles) > 2, was)
    for position, ((rules, is_appended), run) in enumerate(runs):
        opens_the_end = is_appended and not (position and runs[position - 1][0][1])
        if opens_the_end or (rules and titles):
            where = "At the end of the file" if opens_the_end else "Below a dividing line"
            is_told = position or is_headed or not (titles and file.live)
            yield Aside(f"{where}:" if is_told else f"{where}, after § {titles[-1][0]}:")
        yield from _entries(run, file, is_whole)


def _in_order(items: list[Item]) -> list[Item]:
    """What left stands where it stood, just above whatever took its place."""
    places, reached = {}, 0
    for item in sorted(items, key=lambda item: (item.old or item.unit).line):
        if item.old and item.new and item.old.path == item.new.path:
            reached = item.new.line
        places[item] = (item.new.line, 0) if item.new else (max(item.stood_at, reached), 1)
    return sorted(places, key=places.__getitem__)


def _heading_note(headings: list[Item], file: FileChange, is_whole: bool) -> str:
    if retitled := next((item for item in headings if item.action == "updated"), None):
        return retitled.reason
    told = [item for item in headings if not (is_whole or _is_plain(item, file))]
    if len({item.action for item in told}) != 1:
        return ""
    unit = told[0].unit
    stays = told[0].action == "removed" and (*unit.section, unit.text) in file.headings
    return "a repeat of this heading was removed" if stays else f"heading {told[0].action}"


def _entries(items: list[Item], file: FileChange, is_whole: bool) -> Iterator[Row]:
    above: list[Unit] = []  # the items that the next one may stand under
    added = {item.unit for item in items if item.action == "added"}
    reworded = {item.old: item.unit for item in items if item.action == "updated"}
    told = {unit.text for item in items for unit in (item.old, item.new) if unit}
    others = (item.spot.parent for item in items if item.action != "added")
    mixed = {reworded.get(parent, parent) for parent in others}
    label = ""
    for item in items:
        unit, parent = item.unit, reworded.get(item.spot.parent, item.spot.parent)
        if not parent:
            was, label = label, item.spot.label.text if item.spot.label else ""
            if label and label != was and label not in told:
                yield Aside(_ending(label))
            elif was and was not in told and not label:
                yield Aside("Further down:")
        while above and above[-1] is not parent:
            above.pop()
        if parent and not above:
            yield Aside(glimpse(parent.text), is_parent=True)
            above.append(parent)
        is_plain = is_whole or (parent in added and parent not in mixed) or _is_plain(item, file)
        if item.shift and item.shift.now in added and not item.shift.was:
            item = item._replace(reason="")  # The new label is shown above it.
        yield Entry(item, min(len(above), _DEEPEST), is_plain)
        above.append(unit)


def _ending(label: str) -> str:
    """A long label says at its end what follows."""
    text = shown(label)
    return text if len(text) <= _LONGEST_LABEL else f"… {text[-_LONGEST_LABEL:].partition(' ')[2]}"
