"""One changed file as a review tells it: a line about it, and the rows beneath."""

from __future__ import annotations

import posixpath
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import NamedTuple

from memgit.diff.kept import words_of
from memgit.diff.units import Unit
from memgit.phrasing import counted, entries
from memgit.queries.review.items import ALSO_AT, head_name
from memgit.queries.review.model import FileChange, Item
from memgit.queries.review.rewording import is_distinctive
from memgit.report.safe import excerpt
from memgit.report.wording import GAP, glimpse, marked_against, shown
from memgit.store.edits import Action
from memgit.text.labels import is_label
from memgit.text.sentences import sentences

ACTIONS: tuple[Action, ...] = ("removed", "updated", "added", "compressed", "archived", "moved")
_AS_A_COPY = "dropped but kept elsewhere"
_AS_A_TWIN = "removed as duplicate"
_REPLACED = "removed or rewritten"
_REGROUPED = "regrouped"
_FEW_MOVES = 3
_DEEPEST = 8
_REWRITE, _BULK = 6, 20  # entries that left, and new ones
_LOST_PHRASE = 3  # words
_LONGEST_GIST = 300
_LONGEST_LABEL = 140
_LONGEST_PLACE = 80


class Heading(NamedTuple):
    text: str
    note: str = ""
    """Such as `heading added`, if the heading itself changed."""
    is_minor: bool = False
    was: str = ""
    """Its earlier wording."""
    is_context: bool = False
    """Whether it did not change, and only places what did."""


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


def deed(item: Item) -> str:
    if item.is_copy and item.action == "moved":
        return _AS_A_TWIN if _is_twin(item) else _AS_A_COPY
    return _REPLACED if item.is_replaced else _REGROUPED if item.stays else item.action


def _is_twin(item: Item) -> bool:
    return bool(item.old and item.new and item.old.path == item.new.path)


def counts(items: Iterable[Item]) -> str:
    found = Counter(deed(item) for item in items if not item.is_frame)
    order = (ACTIONS[0], _REPLACED, *ACTIONS[1:], _REGROUPED, _AS_A_TWIN, _AS_A_COPY)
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
    if file.fate in ("edited", "rewritten", "grown"):
        is_told = any(item.unit.kind == "field" for item in file.items)
        is_told |= (file.description,) in file.headings  # A title adds little to a path.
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


def own_changes(file: FileChange) -> list[Item]:
    """What its line counts."""
    return [item for item in file.items if not (item.is_frame or _follows_file(item, file))]


def tally(file: FileChange) -> str:
    told = own_changes(file)
    if file.fate in ("added", "grown", "deleted") and all(_is_plain(item, file) for item in told):
        row = file.listed_in and f", and its row in {posixpath.basename(file.listed_in)}"
        return entries(len(told)) + row
    return counts(told) or ("word for word" if file.fate in ("renamed", "moved") else "")


def stages(file: FileChange) -> tuple[list[Item], list[Item], list[Item]] | None:
    """Of a rewrite: the old text that the new lacks, the new text, and the rest of the old."""
    actions = Counter(item.action for item in own_changes(file))
    is_rewrite = file.fate == "rewritten" or (file.fate == "edited" and actions["added"] > _BULK)
    # Among many updates, old text reads best where it stood.
    is_rewrite &= actions["removed"] >= max(_REWRITE, 3 * actions["updated"])
    if not (is_rewrite and file.live and actions["added"] > _FEW_MOVES):
        return None

    def stage(item: Item) -> int:
        if item.action != "removed":
            return 1
        if not item.kin:
            return 2 if item.resembles_new else 0
        struck = (text for mark, text in marked_against(item.before, item) if mark == "old")
        return 0 if any(len(words_of(text)) >= _LOST_PHRASE for text in struck) else 2

    found: dict[Unit | None, int] = {}
    # A heading goes with the first of what stood under it, and a sub-item with a lost parent.
    spread: dict[Unit, set[int]] = defaultdict(set)
    for item in sorted(own_changes(file), key=lambda item: item.unit.line):
        is_along = item.action == "removed" and found.get(item.unit.parent) == 0
        found[item.unit] = 0 if is_along else stage(item)
        for title in item.under if item.action == "removed" else ():
            spread[title].add(found[item.unit])
    parts: tuple[list[Item], list[Item], list[Item]] = [], [], []
    for item in file.items:
        own = found.get(item.unit, stage(item))
        own = min(spread[item.unit], default=own) if item.action == "removed" else own
        parts[own].append(item._replace(kin=item.kin * (own == 0), is_whole=False))
    return parts


def plain(rows: list[Row]) -> Iterator[Row]:
    """For a part of a rewrite, whose title says what became of its text."""
    for row in rows:
        if isinstance(row, Heading) and row.note.startswith("heading "):
            yield row._replace(note="")
        elif isinstance(row, Entry) and not row.item.kin:
            yield row._replace(is_plain=row.item.action in ("added", "removed"))
        else:
            yield row


def only_section(rows: list[Row]) -> str:
    """The unchanged heading over all these rows, if it is short enough for the file's line."""
    first = rows[0] if rows else None
    is_alone = not any(isinstance(row, Heading | WholeSection | Run) for row in rows[1:])
    if isinstance(first, Heading) and first.is_context and is_alone:
        return glimpse(first.text, _LONGEST_PLACE)
    return ""


def rows_of(file: FileChange) -> list[Row]:
    """By section, in the file's order."""
    labels, placed = [], []
    for item in file.items:
        if _follows_file(item, file) and file.fate == "renamed":
            continue
        if item.unit.kind == "setting" and item.is_frame:
            label = item.after or item.before
            names = [posixpath.basename(file.path).removesuffix(".md")]
            names += (titles[0] for titles in file.headings if file.fate == "added")
            labels += [label] * all(words_of(label) != words_of(f"name: {n}") for n in names)
        elif file.fate == "renamed" and item.old and item.old.path == file.other:
            placed.append(item._replace(reason=""))  # It would only name the rename.
        elif not _is_the_gist(item, file):
            placed.append(item)
    moves = [item for item in placed if _is_move(item)]
    # Among much new text, what came along is part of the story. Else it would bury the few edits.
    is_busy = 2 * len(moves) < len(placed)
    apart = dict.fromkeys(
        i for i in moves if i.is_copy or i.unit.path != file.path or not (is_busy or i.stays)
    )
    rows: list[Row] = [Aside(" · ".join(labels))] if labels else []
    rows += _sections([item for item in placed if item not in apart], file)
    is_edit = file.live and file.fate in ("edited", "rewritten", "grown")
    title = file.description * (is_edit or gist(file) == file.description)
    if rows and isinstance(rows[0], Heading) and _only_names(rows[0], title, file):
        del rows[0]
    return [*rows, *_runs(apart, file)]


def _is_move(item: Item) -> bool:
    return item.action in ("moved", "archived")


def _runs(moves: Iterable[Item], file: FileChange) -> Iterator[Run]:
    runs = defaultdict(list)
    for item in moves:
        runs[_route(item, file)].append(item)
    for (route, matters), items in runs.items():
        done = "dropped" if items[0].is_copy else "kept" if items[0].stays else items[0].action
        are_sections = all(item.unit.kind == "heading" for item in items)
        what = counted(len(items), "section") if are_sections else entries(len(items))
        yield Run(f"{done} {what} {route}", items, not matters and len(items) > _FEW_MOVES)


def _only_names(heading: Heading, title: str, file: FileChange) -> bool:
    is_unchanged = heading.is_context or file.fate != "grown"
    return heading.text == title and is_unchanged and not (heading.note or heading.was)


def remarks(item: Item) -> Iterator[str]:
    """What stands beside an entry."""
    stands_elsewhere = item.reason.startswith(ALSO_AT) and not is_label(item.before)
    is_close_by = f" {item.unit.path}:" in item.reason
    stands_elsewhere &= is_close_by or is_distinctive(item.before)
    is_reasoned = item.action in ("updated", "compressed")
    if stands_elsewhere or (item.reason and is_reasoned):
        yield item.reason
    if item.like:
        yield f"much like an older entry that stays: “{excerpt(item.like.text, _LONGEST_GIST)}”"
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


def _sections(items: list[Item], file: FileChange) -> Iterator[Row]:
    items = sorted(items, key=lambda item: item.order)
    is_edit = file.fate in ("edited", "rewritten", "renamed")
    recast = {title for item in items if item.kin for title in item.under}
    wholes = {i.unit: i for i in items if i.is_whole and is_edit and i.unit not in recast}

    def outermost(item: Item) -> Unit | None:
        return next((title for title in item.under if title in wholes), None)

    for top, group in groupby(items, outermost):
        sections = (list(run) for _, run in groupby(group, lambda item: item.under))
        rows = [row for section in sections for row in _section(section, file, bool(top))]
        if top is None:
            yield from rows
        else:
            is_titled = isinstance(rows[0], Heading) and rows[0].text == _name(wholes[top], file)
            yield WholeSection(wholes[top].action, _name(wholes[top], file), rows[is_titled:])


def _name(item: Item, file: FileChange) -> str:
    """Its heading, with the one above if others have the same words."""
    *outer, title = (heading.text for heading in item.under)
    is_shared = any(other[-1] == title and [*other[:-1]] != outer for other in file.headings)
    is_told = item.unit.kind == "heading" or file.fate in ("added", "deleted")
    return f"{outer[-1]} / {title}" if outer and is_shared and not is_told else title


def _section(items: list[Item], file: FileChange, is_whole: bool) -> Iterator[Row]:
    titles = items[0].under
    headings = [item for item in items if item.unit.kind == "heading" and not _is_move(item)]
    rest = [item for item in items if item.unit.kind != "heading" or _is_move(item)]
    runs = [(key, list(run)) for key, run in groupby(rest, lambda item: item.spot[:2])]
    is_headed = bool(headings) or not runs or not any(runs[0][0])
    if titles and is_headed:
        was = next((item.before for item in headings if item.action == "updated"), "")
        note = _heading_note(headings, file, is_whole)
        is_old = not headings and all(item.action == "removed" for item in items)
        is_old &= items[0].unit.heading not in ("", titles[-1].text)  # It was reworded since.
        name = items[0].unit.heading if is_old else _name(items[0], file)
        is_one_text = is_whole or file.fate in ("added", "deleted")
        yield Heading(name, note, len(titles) > 2 and is_one_text, was, not headings)
    for position, ((rules, is_appended), run) in enumerate(runs):
        opens_the_end = is_appended and not (position and runs[position - 1][0][1])
        opens_the_end &= bool(position or len(file.headings) > 1)
        if opens_the_end or (rules and titles):
            first = next((item for item in run if item.after), run[0])
            where = f"At {'' if first.after else 'old '}line {first.unit.line}"
            is_told = position or is_headed or not (titles and file.live) or len(file.headings) < 2
            yield Aside(f"{where}:" if is_told else f"{where} (last heading: {titles[-1].text}):")
        for part in (list(group) for _, group in groupby(run, _is_move)):
            yield from _runs(part, file) if _is_move(part[0]) else _entries(part, file, is_whole)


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
    *earlier, last = sentences(text) or [text]
    return f"{GAP} {last}" if earlier and len(text) > _LONGEST_LABEL else text
