"""Frontmatter that does not load, loads as something else, or breaks its layout's schema."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator

from memgit.rules.records import IN_CAPITALS, is_record, is_record_file, is_signpost
from memgit.rules.rule import Context, Finding, Fix, Rule
from memgit.store.config import nearest
from memgit.store.facts import File
from memgit.store.frontmatter import Frontmatter, quote
from memgit.store.layout import Role, Schema
from memgit.store.yamltree import Node

INVALID = Rule(
    "frontmatter-invalid",
    "error",
    finds="Frontmatter that does not parse, is never closed, repeats a key, is not a mapping or "
    "comes as two blocks.",
    why="A loader drops the whole block, so the memory loses its type, status and description. "
    "Aliases, and nesting over 20 levels, are refused too.",
    example="title: Export: weekly totals",
    fix="Quotes a value that was typed as plain prose.",
)
CUT = Rule(
    "frontmatter-cut",
    "error",
    finds="A value that YAML silently cuts at ` #`, or reads as another type.",
    why="The file looks right and loads without complaint, but the agent gets part of the text. "
    "A real comment, set off by two spaces or following a one-word value, is left alone.",
    example="description: Ticket #88 moved the cutoff to noon",
    fix="Quotes the value.",
)
FIELD = Rule(
    "frontmatter-field",
    "error",
    finds="A required field that is missing, a value outside its set, or one of the wrong type.",
    why="Frameworks select memories by these fields, and skip a file whose fields they do not "
    "know. Where a format only has customs, such as OneBrain's `type`, this is a warning.",
    details=[
        "A `type` that three of Claude Code's memories share is the store's own, and is accepted.",
        "Another type in a file that Claude Code has stamped with `node_type` or `originSessionId` "
        "is a warning, and is reported only until it is committed.",
        "So is a field missing from a file that is named in capitals, no frontmatter in a dated "
        "record or in a document of three sections or more, and only other fields in a "
        "subfolder's file.",
    ],
    example="status: activ",
    fix="Corrects a value's letter case.",
)

_PROSE_KEYS = ("name", "title", "description", "summary", "root_cause")
_COMMENT = re.compile(r"[ \t]*#.*")
_INDENTED = rb"\W{0,9}---\s*\n(?:[ \t]+\w.*\n){1,30}[ \t]+---"
_FILES_IN_A_CUSTOM = 3
_SECTIONS_IN_A_DOCUMENT = 3
_WORD_LISTS = ("tags", "scope", "aliases")


@INVALID.in_file()
def _invalid(file: File) -> Iterator[Finding]:
    front = file.document.frontmatter
    if front.present and _is_ruled_off(file):
        return
    for line, column, problem, node in front.faults:
        if node and node.key:
            key = node.key.text
            message = f"`{key}` is not valid YAML at column {column}: {problem}. Quote the value."
            yield Finding(front.path, line, message, key, _quoted(front, node, node.text), column)
        else:
            message = f"The frontmatter does not load at column {column}: {problem}. Correct it."
            yield Finding(front.path, line, message, problem, column=column)
    if second := _second_block(file):
        message = (
            "This is a second frontmatter block, and a loader reads only the first. "
            "Join the two into one."
        )
        yield Finding(front.path, second, message, "second block")


def _is_ruled_off(file: File) -> bool:
    """A log that needs no fields may open with a passage between two horizontal rules."""
    source, part = file.document.frontmatter.source, file.part
    # A record's labels open with a capital, and a block's keys do not.
    is_passage = re.search(r"\n\s*\n.*\S", source) and not re.match(r"[a-z][\w-]*:", source)
    is_prose = is_passage or not re.search(r"(?m)^[\w-]+:", source)
    return bool(
        is_prose and not part.schema.required and (part.role is Role.LOG or is_record_file(file))
    )


def _second_block(file: File) -> int | None:
    """The line of a block that follows the frontmatter and holds a memory's own fields."""
    document = file.document
    front = document.frontmatter
    rest = document.data[front.end :].lstrip() if front.present else b""
    if not rest.startswith(b"---"):
        return None
    second = Frontmatter(front.path, rest)
    known = (*front.fields, *file.part.schema.required, "name", "title", "description")
    is_block = any(second.node(key) for key in known)
    return document.line_at(len(document.data) - len(rest)) if is_block else None


@CUT.in_file()
def _cut(file: File) -> Iterator[Finding]:
    front = file.document.frontmatter
    for key, node in front.fields.items():
        name = key.rpartition(".")[2]
        if tail := _lost_tail(front, name, node):
            whole = f"{node.text}{tail}".strip()
            loaded = f'"{node.text}"' if node.text else "nothing"
            message = f"`{name}` loads as {loaded}: YAML takes ` #` for a comment. Quote the value."
            fix = _quoted(front, node, whole, len(tail))
            yield Finding(front.path, front.line(node), message, key, fix)
        elif name in _PROSE_KEYS and _is_retyped_prose(front, node):
            yield _retyped(front, name, node)
        elif name in (file.layout.fields.topics, *_WORD_LISTS):
            yield from (_retyped(front, name, item) for item in node.items if _is_respelt(item))


def _lost_tail(front: Frontmatter, key: str, node: Node) -> str:
    """The text after a plain value that YAML takes for a comment and its author did not."""
    if node.kind != "scalar" or node.style:
        return ""
    if not (comment := _COMMENT.match(front.source, node.end)):
        return ""
    tail = comment[0].rstrip()
    is_prose = key in _PROSE_KEYS
    if re.match(r"\s*#\d", tail) or re.match(r" #\w", tail):
        return tail if is_prose or not node.text or " " in node.text or tail[2].isdigit() else ""
    return tail if is_prose and " " in node.text and tail.startswith(" #") else ""


def _is_retyped_prose(front: Frontmatter, node: Node) -> bool:
    if node.kind == "scalar":
        return node.loads_as not in ("str", "null")
    return node.style == "[" and "\n" not in front.source[node.start : node.end]


def _is_respelt(item: Node) -> bool:
    """Whether a list's word comes back spelt differently: `no`, `3.10`, `007`, `12:30`."""
    if item.loads_as == "bool":
        return item.text not in ("true", "false")
    return item.loads_as in ("int", "float") and bool(re.search(r"^0\d|[:_x]|\.\d+0$", item.text))


def _retyped(front: Frontmatter, key: str, node: Node) -> Finding:
    text = front.source[node.start : node.end]
    kind = {"bool": "true or false", "int": "a number", "float": "a number", "timestamp": "a date"}
    loaded = kind.get(node.loads_as, f"a {node.loads_as}")
    message = f"`{key}`: {text} loads as {loaded}, not as text. Quote it."
    return Finding(front.path, front.line(node), message, key, _quoted(front, node, text))


def _quoted(front: Frontmatter, node: Node, text: str, extra: int = 0) -> Fix:
    space = " " if node.start == node.end else ""
    edit = front.replace(node.start, node.end + extra, space + quote(text))
    return Fix(f"quoted `{node.key.text}`" if node.key else "quoted a value", (edit,))


@FIELD.in_file()
def _fields(file: File) -> Iterator[Finding]:
    front, schema = file.document.frontmatter, file.part.schema
    if (front.faults and not front.fields) or _second_block(file):
        return
    may_be_no_memory = schema.block_optional and re.fullmatch(IN_CAPITALS, file.name)
    if front.present and _is_another_tools(front, schema):
        keys = ", ".join(f"`{key}`" for key in schema.required)
        message = f"Its frontmatter has none of {keys}. If it is a memory, add them."
        found = Finding(front.path, 1, message, severity="warning", cause=message)
        yield _in_doubt(found) if may_be_no_memory or "/" in file.name else found
    elif front.present or not schema.block_optional:
        for key in schema.required:
            node = front.node(key)
            if node is None or (node.is_null and not _lost_tail(front, key, node)):
                values = {**schema.choices, **schema.customary}.get(key)
                hint = f", as one of {', '.join(values)}" if values else ""
                message = f"`{key}` is missing. Add it to the frontmatter{hint}."
                found = Finding(front.path, 1, message, key)
                yield _in_doubt(found) if may_be_no_memory else found
    for key, node in front.fields.items() if schema.allowed else ():
        if key not in schema.allowed and "." not in key:
            known = ", ".join(f"`{name}`" for name in schema.allowed)
            message = f"{file.layout.title} refuses `{key}`: it takes only {known}. Remove it."
            yield Finding(front.path, front.line(node), message, key)
    for key in (*schema.choices, *schema.customary):
        node = front.node(key)
        if node and not node.is_null and not (key in schema.extensible and front.get(key)):
            yield from _outside_set(front, key, node, schema)
    for key in (*schema.lists, *schema.counts, *schema.dates):
        if (node := front.node(key)) and (wanted := _wanted_type(key, node, schema)):
            yield Finding(front.path, front.line(node), f"`{key}` must be {wanted}.", key)


def _in_doubt(finding: Finding) -> Finding:
    return finding._replace(severity="warning", only_in_change_to=(finding.path,))


def _is_another_tools(front: Frontmatter, schema: Schema) -> bool:
    """Where a file may do without the format's block, a block of other keys is no worse."""
    is_optional = schema.block_optional and len(schema.required) > 1
    return is_optional and not any(front.node(key) for key in schema.required)


@FIELD.in_store
def _stray_values(context: Context) -> Iterator[Finding]:
    """Where several files have values of their own, the set is open. A misspelling is no value."""
    store = context.store
    for part in store.layout.parts:
        schema = part.schema
        for key in schema.extensible:
            unlike = store.census.unlike(key, schema.choices[key])
            values = {path: value for path, value in unlike.items() if store.parts[path] is part}
            uses = Counter(values.values())
            slips = {one for one in uses if _is_slip(one, schema.choices[key])}
            own = {one for one in uses if uses[one] >= _FILES_IN_A_CUSTOM} - slips
            for path in (path for path in values if values[path] not in own):
                front = store.document(path).frontmatter
                is_taken = values[path] not in slips and any(map(front.node, schema.stamps))
                if node := front.node(key):
                    found = _outside_set(front, key, node, schema)
                    yield from map(_in_doubt, found) if is_taken else found


def _is_slip(value: str, allowed: tuple[str, ...]) -> bool:
    from rapidfuzz.distance import OSA

    return any(OSA.distance(value.lower(), known) <= 1 for known in allowed)


def _outside_set(front: Frontmatter, key: str, node: Node, schema: Schema) -> Iterator[Finding]:
    allowed = schema.choices.get(key) or schema.customary[key]
    if node.text in allowed:
        return
    written = front.source[node.start : node.end].strip()
    finding = Finding(front.path, front.line(node), "", f"{key}={node.text.lower()}")
    if key not in schema.choices:
        finding = finding._replace(severity="warning")
    if (respelt := re.sub(r"[ _]", "-", node.text.lower())) in allowed:
        fix = Fix(f"set `{key}` to {respelt}", (front.set(key, respelt),))
        yield finding._replace(message=f"`{key}` is {written}. Write `{respelt}`.", fix=fix)
    else:
        advice = f"The nearest is `{nearest(written, allowed)}`."
        message = f"`{key}` is {written}, not one of {', '.join(allowed)}. {advice}"
        yield finding._replace(message=message)


def _wanted_type(key: str, node: Node, schema: Schema) -> str | None:
    if key in schema.lists:
        return None if node.loads_as in ("list", "null") else f"a list, as in `{key}: [a, b]`"
    if node.kind == "scalar":
        return None
    if key in schema.counts:
        return "a number"
    return None if node.kind == "mapping" and node.style else "a date, as YYYY-MM-DD"  # {{date}}


@FIELD.in_store
def _without_block(context: Context) -> Iterator[Finding]:
    """Only where the store's other files have frontmatter: some stores do without."""
    store = context.store
    for part in store.layout.parts:
        if part.schema.required and part.schema.block_optional:
            cards, paths = store.cards, store.census.of_parts(part)
            bare = [path for path in paths if not cards[path].has_frontmatter]
            wanted = ", ".join(f"`{key}`" for key in part.schema.required)
            for path in bare if 2 * len(bare) < len(paths) else ():
                if not (cards[path].is_listing or cards[path].problem or is_signpost(store, path)):
                    message = f"It has no frontmatter, unlike its neighbours. Add {wanted}."
                    if re.match(_INDENTED, store.snapshot[path]):
                        message = "Its frontmatter is indented, and so read as text. Unindent it."
                    found = Finding(path, 1, message, severity="warning", cause=message)
                    filled = sum(bool(one.entries) for one in store.document(path).sections)
                    is_past = is_record(store.name(path), part, cards[path].fields.get)
                    is_document = filled >= _SECTIONS_IN_A_DOCUMENT
                    yield _in_doubt(found) if is_past or is_document else found
