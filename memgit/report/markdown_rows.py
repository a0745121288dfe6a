"""The detail of one file as GitHub markdown, with lists, tables and quotes as they were written."""

from __future__ import annotations

import math
import re
import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import replace
from difflib import SequenceMatcher
from itertools import groupby, pairwise
from typing import NamedTuple

from memgit.diff.units import opens_own_line
from memgit.phrasing import entries, some_of
from memgit.queries.review.model import FileChange, Item
from memgit.report import detail
from memgit.report.inert import fenced, label, opening, prose
from memgit.report.safe import safe
from memgit.report.wording import (
    GAP,
    Mark,
    code_lines,
    code_name,
    code_versions,
    glimpse,
    marked,
    marked_against,
    shown,
    unstressed,
)

ICONS = {
    "removed": "🔴",
    "updated": "🟡",
    "added": "🟢",
    "error": "⛔",
    "warning": "⚠️",
}
SHORT, LONG = 500, 4000  # bytes of detail that stay unfolded, for a whole file and for edits
FOLD_END = "\n</details>\n"
OLD_IN_SIGHT = 1500  # bytes of removed entries in a row
_MOST_OPENINGS = 10
_MOST_TITLES = 30
_LONGEST_CODE_LINE = 300
_FEW_LINES = 3
_CUT = "<i>(old text left out)</i> "
_LONGEST_BOLD = 80  # a longer passage stands out anyway, and is hard to read in bold
_LINK = re.compile(r"`[^`]*`|(?<![!\\])\[([^\[\]]{1,300})\]\(([^\s()`]{1,300})\)")
_FENCE = re.compile(r"(?ms)^[ \t]*(`{3,}|~{3,})[^\n]*\n(.*?)^[ \t]*\1[ \t]*$")
# GitHub draws some languages, such as mermaid, and so hides their text.
_HIGHLIGHTED = re.compile(
    r"(?:ba|z)?sh|shell|powershell|py(?:thon)?|[jt]sx?|(?:java|type)script|json|ya?ml|toml|ini|sql"
    r"|go|rust|java|kotlin|swift|ruby|php|dart|c(?:pp|sharp)?|s?css|html|xml|vue|dockerfile"
)
_INNER_FENCE = re.compile(r"```(\w*) ([^`]+) ```")


class Piece(NamedTuple):
    """Lines that are shown or left out together."""

    text: str
    entries: int = 0
    is_old: bool = False
    """Whether it gives the agent nothing new to read."""
    short: str = ""
    """An update without its old text, for when room is scarce."""
    folds: int = 0
    """If it opens a fold, how many pieces further on that ends."""


def size(lines: Sequence[str]) -> int:
    return sum(len(line.encode(errors="replace")) + 1 for line in lines)


def pieces(rows: Sequence[detail.Row], file: FileChange, unfold: bool) -> list[Piece]:
    found: list[Piece] = []
    for columns, group in groupby(_told_once(rows), _columns):
        run = list(group)
        if columns:
            found += _table(columns, [row for row in run if isinstance(row, detail.Entry)])
        else:
            for is_gone, trees in groupby(_trees(run), _is_gone):
                part = [row for tree in trees for row in tree]
                gone = [row for row in part if is_gone and isinstance(row, detail.Entry)]
                if len(gone) > _FEW_LINES or (gone and gone[0].is_plain):
                    found += _old_text(gone, unfold, LONG if file.loaded else OLD_IN_SIGHT)
                else:
                    found += (piece for row in part for piece in _pieces(row, file, unfold))
    return found


def rewrite(file: FileChange, *stages: list[detail.Row]) -> list[Piece]:
    """What the new text lacks, the new text in one piece, and the rest of the old under a fold."""
    titles = (
        "🔴 <b>Old text, dropped or put in other words</b>",
        "🟢 <b>New text</b>",
        "⚪ <b>Old text that resembles the new</b>",
    )
    rooms = (2 * LONG, math.inf, 0) if file.loaded else (OLD_IN_SIGHT, 2 * LONG, 0)
    found = []
    for title, room, rows in zip(titles, rooms, stages, strict=True):
        part = pieces(rows, file, unfold=True)
        if size([piece.text for piece in part]) > room:
            found += _folded(f"{title} {_outline(rows, bool(room))}", part)
        elif part:
            found += [Piece(f"\n#### {title}\n"), *part]
    return found


def _outline(rows: list[detail.Row], is_named: bool) -> str:
    """How many entries there are, and their headings or else how they open."""
    items = [row.item for row in rows if isinstance(row, detail.Entry) and not row.item.is_frame]
    titles = [label(glimpse(row.text, 70)) for row in rows if isinstance(row, detail.Heading)]
    texts = [item.after or item.before for item in items if not item.unit.parent]
    names = f"§ {some_of(titles, _MOST_TITLES)}" if len(titles) > 1 else _openings(texts)
    return f"({entries(len(items))})" + f"<br>{names}" * is_named


def _told_once(rows: Sequence[detail.Row]) -> Iterator[detail.Row]:
    """Edits may split the entries that stayed below one new label into several runs."""
    told = None
    for row in rows:
        if isinstance(row, detail.Run) and row.items[0].stays and row.items[0].shift:
            yield (
                row._replace(label="likewise kept in place") if row.items[0].shift == told else row
            )
            told = row.items[0].shift
        else:
            yield row
            told = told if isinstance(row, detail.Entry) else None


def _trees(rows: list[detail.Row]) -> list[list[detail.Row]]:
    """Each row with the entries nested in it."""
    starts = (n for n, r in enumerate(rows) if not (n and isinstance(r, detail.Entry) and r.depth))
    return [rows[start:end] for start, end in pairwise([*starts, len(rows)])]


def _is_gone(tree: list[detail.Row]) -> bool:
    items = (row.item for row in tree if isinstance(row, detail.Entry))
    is_gone = all(item.action == "removed" and not item.kin for item in items)
    return is_gone and isinstance(tree[0], detail.Entry) and not tree[0].depth


def _old_text(rows: list[detail.Entry], unfold: bool, room: int) -> list[Piece]:
    """Removed entries in a row, as one grey quote. A long one is folded under its openings."""
    texts = [_entry(row._replace(is_plain=True)).split("\n") for row in rows]
    for above, lines in pairwise([[""], *texts]):
        del lines[: not (lines[0] or above[-1])]  # One blank line parts two paragraphs.
    del texts[-1][len(texts[-1]) - (not texts[-1][-1]) :]
    quoted = [
        Piece("\n".join(f"> {line}".rstrip() for line in lines), int(not row.item.is_frame), True)
        for row, lines in zip(rows, texts, strict=True)
    ]
    if all(row.is_plain for row in rows):
        return [Piece("", is_old=True), *quoted, Piece("")]
    deed = detail.deed(max((row.item for row in rows), key=lambda item: item.is_replaced))
    title = f"🔴 <b>{entries(sum(piece.entries for piece in quoted))} {deed}:</b>"
    if unfold or size([piece.text for piece in quoted]) <= room:
        return [Piece(f"\n{title}\n"), *quoted, Piece("")]
    tops = [row.item for row in rows if not row.depth and row.item.unit.kind != "code"]
    leads = [item for item in tops if item.unit.kind == "paragraph"] or tops
    return _folded(f"{title} {_openings([item.before for item in leads])}", quoted)


def _openings(texts: list[str]) -> str:
    return some_of([f"“{label(glimpse(text, 70))}”" for text in texts], _MOST_OPENINGS)


def _folded(summary: str, inner: list[Piece], is_old: bool = False) -> list[Piece]:
    start = f"\n<details><summary>{summary}</summary>\n"
    return [Piece(start, 0, is_old, folds=len(inner) + 1), *inner, Piece(FOLD_END, 0, True)]


def _pieces(row: detail.Row, file: FileChange, unfold: bool) -> list[Piece]:
    if isinstance(row, detail.WholeSection):
        return _whole_section(row, file, unfold)
    if isinstance(row, detail.Heading):
        note = row.note and f" ({prose(shown(row.note))})"
        title = _title(prose(shown(row.text)), row.is_minor and file.fate != "grown")
        if row.is_context and file.fate == "grown":
            title = f"<i>Under § {prose(glimpse(row.text))}:</i>"
        if row.was:
            wording = _marked(row.was, row.text)
            title = f"🟡 § {wording}" if wording else f"🟡 {title}, was <del>{_text(row.was)}</del>"
        return [Piece(f"\n{title}{note}\n")]
    if isinstance(row, detail.Aside):
        aside = f"<i>{_text(row.text)}</i>"
        return [Piece(f"- {aside}" if row.is_parent else f"\n{aside}\n")]
    if isinstance(row, detail.Entry):
        item = row.item
        bare = row._replace(item=item._replace(before=""))
        short = _entry(bare, _CUT) if item.before and item.after else ""
        return [Piece(_entry(row), int(not item.is_frame), not item.after, short)]
    if all(item.stays and item.unit.kind == "heading" for item in row.items):
        names = ", ".join(f"“{_text(item.before)}”" for item in row.items)
        return [Piece(f"\n⚪ {prose(shown(row.label))}: {names}\n", len(row.items))]
    # What kept its place and its words needs only to be recognised.
    said = (glimpse(i.before) if i.stays else i.before for i in row.items)
    texts = [f"- {opening(_text(text))}" for text in said]
    if row.is_folded and not unfold:
        return _folded(f"⚪ {label(shown(row.label))}", [Piece(text, 1, True) for text in texts])
    lines = ["", f"⚪ {prose(shown(row.label))}", *texts, ""]
    is_here = any(i.after and i.unit.path == file.path and not i.is_copy for i in row.items)
    return [Piece("\n".join(lines), len(texts), row.is_folded or not is_here)]


def _title(text: str, is_minor: bool = False) -> str:
    if len(text) > 2 * _LONGEST_BOLD:  # A whole record on a heading's line.
        return f"§ {text}"
    return f"<i>§ {text}</i>" if is_minor else f"<b>§ {text}</b>"


def _whole_section(row: detail.WholeSection, file: FileChange, unfold: bool) -> list[Piece]:
    inner = pieces(row.rows, file, unfold)
    texts, verdict = [piece.text for piece in inner], f"{ICONS[row.action]} section {row.deed}"
    is_new = row.action == "added"
    is_foldable = size(texts) > {"removed": SHORT, "added": LONG}.get(row.deed, OLD_IN_SIGHT)
    inner = inner if is_new else [piece._replace(is_old=True) for piece in inner]
    if unfold or file.loaded or not is_foldable:
        return [Piece(f"\n{_title(prose(shown(row.title)))} — {verdict}\n", 0, not is_new), *inner]
    summary = f"{_title(label(shown(row.title)))} — {verdict} ({entries(row.size)})"
    if titles := [each.text for each in row.rows if isinstance(each, detail.Heading)]:
        summary += f": {_openings(titles)}"
    return _folded(summary, inner)


def _entry(row: detail.Entry, note: str = "") -> str:
    item, unit = row.item, row.item.unit
    is_one_text = not ((item.before and item.after) or unit.written)
    if unit.kind == "paragraph" and is_one_text and re.match("[-*+] ", unit.text):
        # A bullet in broken frontmatter.
        unit = replace(unit, kind="item")
        item = item._replace(unit=unit, before=item.before[2:], after=item.after[2:])
    first, *rest = _blocks(item, _lead(row) + note)
    indent = "    " * row.depth
    if unit.kind in ("paragraph", "quote", "code"):
        lines = rest if rest and first == f"{code_name(item)}:" else [first, *rest]
        return "\n".join(["", *(indent + line for line in lines), ""])
    bullet = f"{unit.number} " if row.is_plain and unit.number else "- "
    return "\n".join([indent + bullet + first, *(indent + " " * len(bullet) + x for x in rest)])


def _lead(row: detail.Entry) -> str:
    """Colour says enough of what was added or marked, but a bare removal is spelt out."""
    item = row.item
    if row.is_plain:
        return ""
    if item.kin and item.before:
        return "🟡 <i>was:</i> "
    is_told = item.action in ("added", "updated") or item.is_replaced
    words = [ICONS.get(item.action, "⚪"), "" if is_told else f"**{detail.deed(item)}**"]
    number = item.unit.number * bool(item.after)  # An old one would clash with the new ones.
    return " ".join(filter(None, [*words, number])) + " "


def _blocks(item: Item, lead: str) -> list[str]:
    """An entry's lines. The first may open a list item."""
    beside, is_update = _beside(item), bool(item.before and item.after)
    if item.unit.kind == "code":
        if is_update and (lines := _marked_code(item)):
            return [f"{lead}in {code_name(item)}: {'<br>'.join(lines)}{beside}"]
        block = fenced("\n".join(code_lines(item)), "diff" if is_update else _language(item))
        return [f"{lead}{code_name(item)}:{beside}", *block]
    written = "" if is_update else safe(item.unit.written)
    if written and item.unit.kind == "quote":
        lines = [_text(line.strip().removeprefix(">")) for line in written.split("\n")]
        quoted = f"> {opening('<br>'.join(filter(None, lines)))}{beside}"
        return [f"{lead}quote:", quoted] if lead else [quoted]
    text, *parts = _FENCE.split(written) if written else [item.after or item.before]
    wording = _changed_lines(item) if is_update else "<br>".join(map(_text, _own_lines(text)))
    if item.kin and not parts:
        wording = _joined(marked_against(_unlinked(text), item))
    elif item.action == "updated" and not item.after:  # A field that was dropped.
        wording = _tagged("old", wording)
    lines = [(lead + wording if lead else opening(wording)) + beside]
    for code, after in zip(parts[1::3], parts[2::3], strict=True):
        lines += fenced(textwrap.dedent(code).rstrip("\n"))
        lines += filter(None, [opening(_text(after))])
    return lines


def _language(item: Item) -> str:
    name = code_name(item).removesuffix(" code").lower()
    return name if _HIGHLIGHTED.fullmatch(name) else ""


def _beside(item: Item) -> str:
    notes = [f"<br><sub>↳ {prose(shown(remark))}</sub>" for remark in detail.remarks(item)]
    notes += (f"<br><sub>⚠️ {prose(shown(doubt))}</sub>" for doubt in detail.doubts(item))
    return "".join(notes)


def _changed_lines(item: Item) -> str:
    """Of a paragraph of labelled lines, only those that changed."""
    texts = [safe(unit.written) for unit in (item.old, item.new) if unit]
    if not all(texts) or item.unit.kind != "paragraph" or any(map(_FENCE.search, texts)):
        return _update(item.before, item.after)
    return "<br>".join(_by_line(*map(_own_lines, texts))) or _update(item.before, item.after)


def _by_line(before: list[str], after: list[str]) -> list[str]:
    lines: list[str] = []
    for tag, a, b, c, d in SequenceMatcher(None, before, after).get_opcodes():
        was, now = before[a:b], after[c:d]
        if tag == "equal":
            continue
        while was and now and _opening_of(was[0]) == _opening_of(now[0]):
            lines.append(_update(was.pop(0), now.pop(0)))
        lines += [_tagged("old", _text(line)) for line in was]
        lines += [_tagged("new", _text(line)) for line in now]
    return lines


def _opening_of(line: str) -> str:
    return line.partition(":")[0][:_LONGEST_BOLD]


def _update(before: str, after: str) -> str:
    before, after = (_INNER_FENCE.sub(r"\1 `\2`", text) for text in (before, after))
    if before != after and unstressed(before) == unstressed(after):
        return f"{_text(after)} <i>(only the bold changed)</i>"
    texts = _unlinked(before), _unlinked(after)
    runs = marked(*texts)
    if runs and not _is_tangled(runs):
        return _joined(runs)
    was, now = _text(before), _text(after)
    if runs := runs or marked(*texts, apart=True):
        was, now = (_joined([run for run in runs if run[0] != other]) for other in ("new", "old"))
    return f"<i>before:</i> {was}<br><i>after:</i> {now}"


def _is_tangled(runs: list[tuple[Mark, str]]) -> bool:
    """With several phrases replaced close together, neither sentence can be read from one line."""
    replaced = [(a, b) for (one, a), (other, b) in pairwise(runs) if (one, other) == ("old", "new")]
    phrases = sum(" " in old.strip() or " " in new.strip() for old, new in replaced)
    return phrases > 1 and len(runs) > 6 and not any(GAP in t for m, t in runs[1:-1] if m == "same")


def _marked(before: str, after: str) -> str:
    return _joined(marked(_unlinked(before), _unlinked(after)) or [])


def _joined(runs: list[tuple[Mark, str]]) -> str:
    wording = "".join(_tagged(mark, prose(text)) for mark, text in runs)
    return wording.replace("</del><ins>", "</del> → <ins>")


def _tagged(mark: Mark, text: str) -> str:
    if mark == "new":
        return f"<ins>{text}</ins>" if len(text) > _LONGEST_BOLD else f"<ins><b>{text}</b></ins>"
    return f"<del>{text}</del>" if mark == "old" else text


def _marked_code(item: Item) -> list[str]:
    """The changed lines of a block of code, if each only has other words."""
    before, after = code_versions(item)
    if any(len(line) > _LONGEST_CODE_LINE for line in {*before} ^ {*after}):
        # Prose in a fence. In a line diff no one would find the change.
        return _by_line(*([line for line in side if line.strip()] for side in (before, after)))
    pairs = [pair for pair in zip(before, after, strict=False) if pair[0] != pair[1]]
    if len(before) != len(after) or len(pairs) > _FEW_LINES:
        return []
    if not all(map(_is_reworded_line, pairs)):
        return []
    lines = [_marked(f"`{old.strip()}`", f"`{new.strip()}`") for old, new in pairs]
    return lines if all(lines) else []


def _is_reworded_line(pair: tuple[str, str]) -> bool:
    """Indentation means something in code, and a span can show neither it nor a backtick."""
    old, new = pair
    is_level = len(old) - len(old.lstrip()) == len(new) - len(new.lstrip())
    return is_level and "`" not in old + new and [] != old.split() != new.split() != []


def _own_lines(text: str) -> list[str]:
    """A line that opens with a label is one of its own."""
    lines = [""]
    for line in text.split("\n"):
        is_open = lines[-1].count("`") % 2 or lines[-1].count("**") % 2
        if lines[-1] and not is_open and opens_own_line(line):
            lines.append("")
        lines[-1] += f" {line}"
    return [" ".join(line.split()) for line in lines if line.strip()]


def _text(text: str) -> str:
    return prose(_unlinked(shown(text)))


def _unlinked(text: str) -> str:
    """A link cannot be live, and reads better as its words with its target beside them."""

    def spelt(link: re.Match[str]) -> str:
        if not link[2]:
            return link[0]
        is_repeated = link[1].strip("`") == re.sub(r"^(?:\.\.?/)+", "", link[2])
        return f"`{link[2]}`" if is_repeated else f"{link[1]} (`{link[2]}`)"

    return _LINK.sub(spelt, text)


def _columns(row: detail.Row) -> tuple[str, ...]:
    """The columns of the table that a row can be shown in, with those that it has lost."""
    if not isinstance(row, detail.Entry):
        return ()
    item = row.item
    versions = _versions(item)
    if not versions or not all(len(_cells(text)) == len(columns) > 0 for columns, text in versions):
        return ()
    was, now = versions[0][0], versions[-1][0]
    if was == now or (len(was) == len(now) and item.unit.kind == "header"):
        return now
    has_names = all(len(set(columns)) == len(columns) for columns in (was, now))
    return tuple(dict.fromkeys((*now, *was))) if has_names and item.unit.kind == "row" else ()


def _versions(item: Item) -> list[tuple[tuple[str, ...], str]]:
    """A row as it was and as it is, each with its table's columns."""
    ends = ((item.old, item.before), (item.new, item.after))
    found = [(unit.columns if unit else (), text) for unit, text in ends if text]
    if len(found) == 2 and item.unit.kind == "row":
        (was, before), (now, _) = found
        if len(was) == len(now):  # A column whose name alone is new is still one column.
            named = (a if a in now or b in was else b for a, b in zip(was, now, strict=True))
            found[0] = tuple(named), before
        elif len(lost := {*was} - {*now}) == 1:  # So is one whose name was cut or extended.
            name = lost.pop()
            alike = [b for b in now if b and b not in was and (b in name or name in b)]
            if name and len(alike) == 1:
                found[0] = tuple(alike[0] if a == name else a for a in was), before
    return found


def _cells_under(wanted: tuple[str, ...], columns: tuple[str, ...], row: str) -> list[str]:
    cells = _cells(row)
    named = dict(zip(columns, cells, strict=True))
    return cells if wanted == columns else [named.get(column, "") for column in wanted]


def _cells(row: str) -> list[str]:
    return [cell.replace("\\|", "|") for cell in re.split(r"(?<!\\)\|", row)[1:-1]]


def _table_line(cells: Sequence[str]) -> str:
    return "| " + " | ".join(cell.replace("|", "\\|") for cell in cells) + " |"


def _table(columns: tuple[str, ...], run: list[detail.Entry]) -> Iterator[Piece]:
    rows = [row for row in run if row.item.unit.kind == "row"]
    if not rows:
        yield from (Piece(_entry(row)) for row in run)
        return
    has_marks = not all(row.is_plain for row in rows)
    header = next((r.item for r in run if r.item.unit.kind == "header" and r.item.after), None)
    earlier = header.old.columns if header and header.old else columns
    titles = [""] * has_marks + list(map(_cell, earlier, columns))
    yield Piece(f"\n{_table_line(titles)}\n{'|---' * len(titles)}|")
    for row in rows:
        texts = (_cells_under(columns, *version) for version in _versions(row.item))
        cells = [_cell(*versions) for versions in zip(*texts, strict=True)]
        cells[-1] += _beside(row.item)
        line = _table_line([_lead(row).strip()] * has_marks + cells)
        yield Piece(line, 1, not row.item.after)
    yield Piece("")


def _cell(*versions: str) -> str:
    before, after = versions[0].strip(), versions[-1].strip()
    if len(versions) > 1 and not (before and after):
        return _tagged("new" if after else "old", _text(before or after)) * (before != after)
    return _text(after) if before == after else _update(before, after)
