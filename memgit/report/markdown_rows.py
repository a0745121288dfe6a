"""The detail of one file as GitHub markdown, with lists, tables and quotes as they were written."""

from __future__ import annotations

import re
import textwrap
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from itertools import groupby
from typing import NamedTuple

from memgit.diff.units import opens_own_line
from memgit.queries.review.model import FileChange, Item
from memgit.report import detail
from memgit.report.inert import fenced, label, opening, prose
from memgit.report.safe import safe
from memgit.report.wording import (
    Mark,
    code_lines,
    code_name,
    code_versions,
    glimpse,
    marked,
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
_LARGEST_FOLD = 20_000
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


def size(lines: Sequence[str]) -> int:
    return sum(len(line.encode(errors="replace")) + 1 for line in lines)


def pieces(rows: Sequence[detail.Row], file: FileChange, unfold: bool) -> list[Piece]:
    found: list[Piece] = []
    for columns, group in groupby(rows, _columns):
        run = list(group)
        if columns:
            found += _table(columns, [row for row in run if isinstance(row, detail.Entry)])
        else:
            found += (piece for row in run for piece in _pieces(row, file, unfold))
    return found


def _pieces(row: detail.Row, file: FileChange, unfold: bool) -> list[Piece]:
    if isinstance(row, detail.WholeSection):
        return _whole_section(row, file, unfold)
    if isinstance(row, detail.Heading):
        note = row.note and f" ({prose(shown(row.note))})"
        title = _title(prose(shown(row.text)), row.is_minor)
        if row.was:
            title = f"🟡 § {_update(row.was, row.text)}"
        return [Piece(f"\n{title}{note}\n")]
    if isinstance(row, detail.Aside):
        aside = f"<i>{_text(row.text)}</i>"
        return [Piece(f"- {aside}" if row.is_parent else f"\n{aside}\n")]
    if isinstance(row, detail.Entry):
        item = row.item
        bare = row._replace(item=item._replace(before=""))
        short = _entry(bare, _CUT) if item.before and item.after else ""
        return [Piece(_entry(row), int(not item.is_frame), not item.after, short)]
    # What kept its place and its words needs only to be recognised.
    said = (glimpse(i.before) if i.stays else i.before for i in row.items)
    texts = [f"- {opening(_text(text))}" for text in said]
    if row.is_folded and not unfold:
        lines = _fold(f"⚪ {label(shown(row.label))}", texts)
    else:
        lines = ["", f"⚪ {prose(shown(row.label))}", *texts, ""]
    is_here = any(i.after and i.unit.path == file.path and not i.is_copy for i in row.items)
    return [Piece("\n".join(lines), len(texts), row.is_folded or not is_here)]


def _title(text: str, is_minor: bool = False) -> str:
    return f"<i>§ {text}</i>" if is_minor else f"<b>§ {text}</b>"


def _fold(summary: str, lines: Sequence[str]) -> list[str]:
    return ["", f"<details><summary>{summary}</summary>", "", *lines, "", "</details>", ""]


def _whole_section(row: detail.WholeSection, file: FileChange, unfold: bool) -> list[Piece]:
    inner = pieces(row.rows, file, unfold)
    texts, verdict = [piece.text for piece in inner], f"{ICONS[row.action]} section {row.deed}"
    is_new = row.action == "added"
    # A fold cannot be cut short, so a section too large for any comment stays unfolded.
    is_foldable = (SHORT if row.deed == "removed" else LONG) < size(texts) < _LARGEST_FOLD
    if unfold or (is_new and file.loaded) or not is_foldable:
        whole = [Piece(f"\n{_title(prose(shown(row.title)))} — {verdict}\n"), *inner]
        return whole if is_new else [piece._replace(is_old=True) for piece in whole]
    summary = f"{_title(label(shown(row.title)))} — {verdict} ({detail.entries(row.size)})"
    return [Piece("\n".join(_fold(summary, texts)), row.size, not is_new)]


def _entry(row: detail.Entry, note: str = "") -> str:
    item, unit = row.item, row.item.unit
    first, *rest = _blocks(item, _lead(row) + note)
    if unit.kind in ("paragraph", "quote", "code") and not row.depth:
        lines = rest if rest and first == f"{code_name(item)}:" else [first, *rest]
        return "\n".join(["", *lines, ""])
    bullet = f"{unit.number} " if row.is_plain and unit.number else "- "
    indent = "    " * row.depth
    return "\n".join([indent + bullet + first, *(indent + " " * len(bullet) + x for x in rest)])


def _lead(row: detail.Entry) -> str:
    """Colour says enough of what was added or marked, but a bare removal is spelt out."""
    item = row.item
    if row.is_plain:
        return "🔴 " * (item.action == "removed" and item.unit.kind != "row")
    is_told = item.action in ("added", "updated") or item.is_replaced
    words = [ICONS.get(item.action, "⚪"), "" if is_told else f"**{detail.deed(item)}**"]
    return " ".join(filter(None, [*words, item.unit.number])) + " "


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
    before, after = map(_own_lines, texts)
    lines: list[str] = []
    for tag, a, b, c, d in SequenceMatcher(None, before, after).get_opcodes():
        was, now = before[a:b], after[c:d]
        if tag == "equal":
            continue
        if [line.partition(":")[0] for line in was] == [line.partition(":")[0] for line in now]:
            lines += map(_update, was, now)
        else:
            lines += [_tagged("old", _text(line)) for line in was]
            lines += [_tagged("new", _text(line)) for line in now]
    return "<br>".join(lines) or _update(item.before, item.after)


def _update(before: str, after: str) -> str:
    before, after = (_INNER_FENCE.sub(r"\1 `\2`", text) for text in (before, after))
    if before != after and unstressed(before) == unstressed(after):
        return f"{_text(after)} <i>(only the bold changed)</i>"
    return _marked(before, after) or (
        f"<i>before:</i> {_text(before)}<br><i>after:</i> {_text(after)}"
    )


def _marked(before: str, after: str) -> str:
    runs = marked(_unlinked(before), _unlinked(after)) or ()
    wording = "".join(_tagged(mark, prose(text)) for mark, text in runs)
    return wording.replace("</del><ins>", "</del> → <ins>")


def _tagged(mark: Mark, text: str) -> str:
    if mark == "new":
        return f"<ins>{text}</ins>" if len(text) > _LONGEST_BOLD else f"<ins><b>{text}</b></ins>"
    return f"<del>{text}</del>" if mark == "old" else text


def _marked_code(item: Item) -> list[str]:
    """The changed lines of a block of code, if each only has other words."""
    before, after = code_versions(item)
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
        is_repeated = link[1].strip("`") == link[2].removeprefix("./")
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
    if was == now:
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
    titles = [""] * has_marks + [_text(column) for column in columns]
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
