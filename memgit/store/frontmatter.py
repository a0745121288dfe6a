"""A file's frontmatter: its values, its faults, and edits that splice one value."""

import re
from collections.abc import Mapping, Sequence
from datetime import date
from typing import NamedTuple

from memgit.store.edits import Edit
from memgit.store.yamltree import Node, YamlError, plain_type, read_yaml

Value = str | int | date | Sequence[str] | None

BOM = b"\xef\xbb\xbf"
_OPENING = re.compile(rb"(?:\xef\xbb\xbf)?(?:[ \t]*\r?\n){0,20}---[ \t]*\r?\n")
_CLOSING = re.compile(rb"^(?:---+|\.\.\.)[ \t\r]*(?:\n|\Z)", re.MULTILINE)
_STARTS_WITH_KEY = re.compile(rb"(?:[ \t]*(?:#.*)?\r?\n){0,20}[\w-]+:")
_KEY_AND_VALUE = r"[ \t]*(?:- )?[\w.-]+:[ \t]+(\S.*)"
# An odd number of apostrophes, each inside a word, cannot be the marks of several quotations.
_APOSTROPHE = r"(?<=[A-Za-z])'(?=[A-Za-z])[^']*"
_IN_BROKEN_QUOTES = rf"'([^']*{_APOSTROPHE}(?:{_APOSTROPHE}{_APOSTROPHE})*)'"
_MOST_UNQUOTED = 50


class Spelled(str):
    """A number, date or the like, to be written just as it was found."""


class Fault(NamedTuple):
    """Why the block does not load. `node` is a value that only lacks its quotes."""

    line: int
    column: int
    problem: str
    node: Node | None = None


class Frontmatter:
    """The YAML block that opens a markdown file, or with `whole=True` a YAML file.

    Keys are dotted (`metadata.type`) and match in any letter case. Values stay text. Unless it is
    `parsed`, the block is only found.
    """

    def __init__(self, path: str, data: bytes, *, whole: bool = False, parsed: bool = True) -> None:
        self.path = path
        self.newline = newline_of(data)
        self.faults: list[Fault] = []
        self.root: Node | None = None
        self.fields: dict[str, Node] = {}
        self.source = ""
        self.present = whole
        self._start = len(BOM) if data.startswith(BOM) else 0
        self._first_line = 1
        self._cursor = 0, 0
        self.end = len(data) if whole else self._start
        """Where the body starts."""
        if whole:
            self._read(data[self._start :].decode())
        elif opening := _OPENING.match(data):
            self._find_block(data, opening.end(), parsed)

    def _find_block(self, data: bytes, start: int, parsed: bool) -> None:
        closing = _CLOSING.search(data, start)
        has_key = _STARTS_WITH_KEY.match(data, start)
        line = data.count(b"\n", 0, start)
        if line > 1 and not (has_key and closing):  # a horizontal rule
            return
        if line > 1:
            problem = "blank lines come before its `---`, which must be the file's first line"
            self.faults.append(Fault(1, 1, problem))
        if not closing:
            if has_key:
                self.faults.append(Fault(1, 1, "the block is never closed; end it with `---`"))
        elif has_key or not data.startswith((b"\r", b"\n", b"##"), start):  # else horizontal rules
            self.present, self.end, self._start = True, closing.end(), start
            self._first_line = line + 1
            if parsed:
                self._read(data[start : closing.start()].decode())

    def _read(self, source: str) -> None:
        self.source = masked = source
        unquoted: dict[int, YamlError] = {}
        while True:
            try:
                root = read_yaml(masked)
                break
            except YamlError as error:
                span = _unquoted_value(masked, error)
                if span is None or span[0] in unquoted or len(unquoted) >= _MOST_UNQUOTED:
                    self.faults.append(self._fault(error))
                    return
                # A stand-in of equal length lets the rest load, with every offset intact.
                unquoted[span[0]] = error
                masked = masked[: span[0]] + "x" * (span[1] - span[0]) + masked[span[1] :]
        if root and root.kind != "mapping":
            self.faults.append(Fault(self.line(root), 1, "it is not a set of `key: value` lines"))
            return
        self.root = root
        for key, node in root.walk() if root else ():
            self.fields[key.lower()] = node
            if node.kind == "scalar" and node.start in unquoted:
                node.text, node.style = " ".join(source[node.start : node.end].split()), "?"
                if quoted := re.fullmatch(_IN_BROKEN_QUOTES, node.text):
                    node.text = quoted[1]
                self.faults.append(self._fault(unquoted.pop(node.start))._replace(node=node))
        self.faults += map(self._fault, unquoted.values())

    def _fault(self, error: YamlError) -> Fault:
        return Fault(error.line + self._first_line, error.column + 1, error.problem)

    def line(self, node: Node) -> int:
        """The file's line that holds a value's key."""
        return (node.key or node).line + self._first_line

    def offset(self, index: int) -> int:
        """The file's byte offset for a character offset into the YAML."""
        last, offset = self._cursor  # counting on from the last answer keeps many edits linear
        step = len(self.source[min(last, index) : max(last, index)].encode())
        self._cursor = index, offset + (step if index >= last else -step)
        return self._start + self._cursor[1]

    def node(self, key: str) -> Node | None:
        """The value of `key`, at the top or where Claude Code nests it, under `metadata`."""
        key = key.lower()
        return self.fields.get(key) or self.fields.get(f"metadata.{key}")

    def get(self, key: str) -> str | None:
        """A scalar's text; None if it is absent, null or not a scalar."""
        node = self.node(key)
        return node.text if node and node.kind == "scalar" and not node.is_null else None

    def get_list(self, key: str) -> list[str]:
        """A list's scalars; a plain value is split at its commas."""
        node = self.node(key)
        if node and node.kind == "list":
            return [item.text for item in node.items if item.text]
        return [item.strip() for item in (self.get(key) or "").split(",") if item.strip()]

    def replace(self, start: int, end: int, text: str) -> Edit:
        """Replace characters of the YAML text."""
        data = text.encode().replace(b"\n", self.newline)
        return Edit(self.path, self.offset(start), self.offset(end), data)

    def update(self, values: Mapping[str, Value]) -> tuple[Edit, ...]:
        """Edits that set these keys. A file without a block gains one."""
        if self.present:
            return tuple(self.set(key, value) for key, value in values.items())
        return (self.replace(0, 0, render_frontmatter(values) + "\n"),)

    def set(self, key: str, value: Value) -> Edit:
        """The edit that sets one key, keeping its quotes, its comment and every other byte."""
        if not self.present:
            return self.update({key: value})[0]
        node = self.node(key)
        if node is None:
            return self._add(key, value)
        if node.kind == "list" and not node.style and isinstance(value, list | tuple) and value:
            items = [f"- {spell(item)}" for item in value]
            return self.replace(node.start, node.end, f"\n{' ' * node.column}".join(items))
        around = self.root, self.fields.get(key.lower().rpartition(".")[0] or "metadata")
        in_flow = any(n and n.style == "[" and n.start < node.start < n.end for n in around)
        text = spell(value, in_list=in_flow)
        if node.style in ("'", '"') and isinstance(value, str | date | int):
            text = quote(str(value), node.style)
        end = len(self.source[: node.end].rstrip("\r\n"))  # a block scalar owns its line break
        if node.key and (node.start == node.end or (node.kind != "scalar" and not node.style)):
            return self.replace(node.key.end, end, f": {text}")
        return self.replace(node.start, end, text)

    def _add(self, key: str, value: Value) -> Edit:
        parent_key, _, name = key.rpartition(".")
        parent = self.fields.get(parent_key.lower()) if parent_key else self.root
        if parent and parent.style == "[":
            pair = f"{name}: {spell(value, in_list=True)}" + (", " if parent.children else "")
            return self.replace(parent.start + 1, parent.start + 1, pair)
        line = f"{name}: {spell(value)}"
        if parent and parent.key and not parent.children:  # empty, or holding only comments
            indent = " " * (parent.key.column + 2)
            rest = self.source[parent.end :].partition("\n")[0].rstrip("\r")
            return self.replace(parent.key.end, parent.end + len(rest), f":{rest}\n{indent}{line}")
        if parent and parent.key:
            position = self.source.find("\n", parent.end - 1) + 1 or len(self.source)
        else:
            position = len(self.source)
            line = f"{parent_key}:\n  {line}" if parent_key else line
        indent = " " * parent.column if parent else ""
        unended = self.source[:position][-1:] not in ("", "\n")
        return self.replace(
            position, position, f"\n{indent}{line}" if unended else f"{indent}{line}\n"
        )


def newline_of(data: bytes) -> bytes:
    """The line ending that a file's first line has."""
    first = data.find(b"\n")
    return b"\r\n" if first > 0 and data[first - 1] == ord("\r") else b"\n"


def quote(text: str, mark: str = '"') -> str:
    """Any text as a quoted YAML scalar on one line."""
    if text.isprintable() and (mark == "'" or (re.search(r'["\\]', text) and "'" not in text)):
        return "'" + text.replace("'", "''") + "'"
    escaped = (
        f"\\{c}" if c in '"\\' else c if c.isprintable() else f"\\U{ord(c):08x}" for c in text
    )
    return '"' + "".join(escaped) + '"'


def spell(value: Value, *, in_list: bool = False) -> str:
    """A value as YAML, quoted only where it would otherwise load as something else."""
    if value is None:
        return "null"
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, int | date | Spelled):
        return str(value)
    if not isinstance(value, str):
        return "[" + ", ".join(spell(item, in_list=True) for item in value) + "]"
    special = r"^[\s\-?:,\[\]{}#&*!|>'\"%@`]|:\s|\s#|[\s:]$" + (r"|[,\[\]{}?:]" if in_list else "")
    plain = value.isprintable() and not re.search(special, value) and plain_type(value) == "str"
    return value if plain else quote(value)


def render_frontmatter(values: Mapping[str, Value]) -> str:
    """The block for a new file, in the given order. One level of dotted keys nests."""
    groups: dict[str, list[str]] = {}
    for key, value in values.items():
        parent, _, name = key.rpartition(".")
        lines = groups.setdefault(parent or key, [f"{parent}:"] if parent else [])
        lines.append(f"{'  ' if parent else ''}{name}: {spell(value)}")
    return "\n".join(["---", *(line for lines in groups.values() for line in lines), "---\n"])


def _unquoted_value(source: str, error: YamlError) -> tuple[int, int] | None:
    """The span of the value at an error, if it is prose that was typed without quotes."""
    if any(word in error.problem for word in ("twice", "nesting", "control")):
        return None
    lines = source.split("\n")
    match = re.fullmatch(_KEY_AND_VALUE, lines[min(error.line, len(lines) - 1)].rstrip())
    if not match or error.column < match.start(1):
        return None
    value = match[1]
    closer = {'"': '"', "'": "'", "[": "]", "{": "}"}.get(value[0])
    if closer and (closer not in value[1:] or (value[0] in "[{" and value.endswith(closer))):
        return None
    if re.fullmatch(r"[&*][\w-]+(?: [\[{].*)?|&[\w-]+ \S+|[|>][+-]?", value):  # a real anchor
        return None
    start = sum(len(line) + 1 for line in lines[: error.line])
    return start + match.start(1), start + match.end(1)
