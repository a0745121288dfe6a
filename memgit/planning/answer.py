"""A writer's answer: its JSON Schema, and reading one. The format is fixed: only add to it."""

from __future__ import annotations

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import IO, Any, NamedTuple

from memgit.errors import MemgitError

TASKS = ("flush", "decay", "promote", "recap", "summarize", "mend")
MAX_BYTES = 1_000_000
MAX_EDITS = 500
_END_OF_LINE = re.compile(r"[ \t]*(?:```[ \t]*)?(?:[\r\n]|\Z)")
_MOST_STARTS_TRIED = 50
# What a brief adds after a line, and a writer may copy with it.
_REMARK = re.compile(r" ?⟦[^⟦⟧]*⟧")

_TEXT = {"type": "string"}
_TEXTS = {"type": "array", "items": _TEXT}
# Alternatives are an `anyOf`: a list of types makes `claude --json-schema` print warnings.
_FIGURE: dict[str, Any] = {"anyOf": [_TEXT, {"type": "number"}]}
_FIELD = {"anyOf": [*_FIGURE["anyOf"], {"type": "boolean"}, _TEXTS]}


def _object(required: tuple[str, ...], **properties: Mapping[str, Any]) -> dict[str, Any]:
    return {"type": "object", "properties": properties, "required": list(required)}


_KEYS: dict[str, Mapping[str, Any]] = {
    **dict.fromkeys(("path", "section", "text", "old", "new", "reason", "to"), _TEXT),
    "cite": {"type": "array", "items": _object(("source", "quote"), source=_TEXT, quote=_TEXT)},
    "derived": {"type": "array", "items": _object(("value", "how"), value=_FIGURE, how=_TEXT)},
    "fields": {"type": "object", "additionalProperties": _FIELD},
    "replaces": _TEXTS,
}
# For each op: the keys that it needs, and those that it may have.
_OPS = {
    "add": (("path", "text", "cite"), ("section", "derived")),
    "replace": (("path", "old", "text"), ("cite", "section", "derived")),
    "amend": (("path", "old", "new"), ("cite", "section", "derived")),
    "remove": (("path", "reason"), ("old", "section")),
    "move": (("path", "old", "to"), ("section",)),
    "write": (("path", "text", "cite"), ("fields", "replaces", "derived")),
}


def _form(op: str, needed: tuple[str, ...], optional: tuple[str, ...]) -> dict[str, Any]:
    keys = {key: _KEYS[key] for key in (*needed, *optional)}
    return _object(("op", *needed), op={"enum": [op]}, **keys)


_EDITS = {op: _form(op, *keys) for op, keys in _OPS.items()}
_FIELDS_ONLY = _form("write", ("path", "fields"), ("cite", "derived"))
_EDIT = {"anyOf": [*_EDITS.values(), _FIELDS_ONLY]}
SCHEMA = _object(
    ("edits",),
    task={"enum": list(TASKS)},
    seen={**_TEXT, "description": "The brief's token, copied as it is."},
    edits={"type": "array", "maxItems": MAX_EDITS, "items": _EDIT},
)
_TYPES: dict[str, tuple[type, ...]] = {
    "string": (str,),
    "number": (int, float),
    "boolean": (bool,),
    "array": (list,),
    "object": (dict,),
}


class Cite(NamedTuple):
    source: str
    quote: str
    around: str = ""
    """The sections that hold the quote, once its source has been read."""


class Derived(NamedTuple):
    value: str
    how: str


@dataclass(frozen=True)
class WriterEdit:
    number: int
    """Its place in the answer, from 0."""
    op: str
    path: str
    text: str = ""
    old: str | None = None
    new: str = ""
    section: str = ""
    reason: str = ""
    to: str = ""
    cite: tuple[Cite, ...] = ()
    derived: tuple[Derived, ...] = ()
    fields: Mapping[str, Any] = field(default_factory=dict)
    replaces: tuple[str, ...] = ()

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> WriterEdit:
        """The reverse of `asdict`, after a trip through JSON."""
        cite = tuple(map(Cite._make, data["cite"]))
        derived = tuple(map(Derived._make, data["derived"]))
        return cls(**{**data, "cite": cite, "derived": derived, "replaces": (*data["replaces"],)})


class WriterAnswer(NamedTuple):
    edits: tuple[WriterEdit, ...]
    task: str | None = None
    seen: str | None = None


class MalformedAnswerError(MemgitError):
    def __init__(self, problem: str) -> None:
        super().__init__(f"the answer is malformed: {problem}. docs/writers.md gives its format.")


def read_answer(given: str | bytes | Mapping[str, Any] | IO[bytes]) -> WriterAnswer:
    """From JSON, bare or amid prose and fences, or from its loaded form."""
    data = _checked(_loaded(_as_text(given)), SCHEMA, "")
    if len(data["edits"]) > MAX_EDITS:
        raise MalformedAnswerError(f"it has over {MAX_EDITS} edits; send them in parts")
    edits = tuple(_edit(number, edit) for number, edit in enumerate(data["edits"]))
    return WriterAnswer(edits, data.get("task"), data.get("seen"))


def _as_text(given: str | bytes | Mapping[str, Any] | IO[bytes]) -> str:
    if isinstance(given, Mapping):
        given = json.dumps(given, default=str, ensure_ascii=False)
    text = given if isinstance(given, str | bytes) else given.read(MAX_BYTES + 1)
    if len(text) > MAX_BYTES:
        raise MemgitError(f"the answer is over the limit of {MAX_BYTES:,} bytes. Send it in parts.")
    try:
        return text if isinstance(text, str) else text.decode(json.detect_encoding(text))
    except UnicodeDecodeError:
        raise MalformedAnswerError("it is not UTF-8") from None


def _loaded(text: str) -> Any:
    """Of several objects with `edits`, the last counts: a model's thinking comes first.

    One that is mentioned inside a sentence does not displace one that ends its line.
    """
    decoder, end = json.JSONDecoder(strict=False), 0
    found, problem = None, "it holds no JSON object with `edits`"
    stands_alone = False
    openings = re.finditer(r'\{\s*"', text)
    for _ in range(_MOST_STARTS_TRIED):
        start = next((at.start() for at in openings if at.start() >= end), None)
        if start is None:
            break
        try:
            value, end = decoder.raw_decode(text, start)
        except json.JSONDecodeError as error:
            end = error.pos
            if '"edits"' in text[start:end]:  # an earlier draft must not stand in for it
                found, problem = None, f"its JSON breaks at line {error.lineno}: {error.msg}"
        except (RecursionError, ValueError):
            raise MalformedAnswerError("its JSON nests too deep or has a huge number") from None
        else:
            ends_line = bool(_END_OF_LINE.match(text, end))
            if "edits" in value and (ends_line or not stands_alone or found is None):
                found, stands_alone = value, ends_line
    if found is None:
        raise MalformedAnswerError(problem)
    return found


def _checked(value: Any, schema: Mapping[str, Any], place: str) -> Any:
    """The value as the schema has it. Unknown keys are dropped, and a null is an absent key."""
    if schema is _EDIT:
        op = _checked(value, _object(("op",), op={"enum": list(_OPS)}), place)["op"]
        is_whole = value.get("text") or value.get("replaces") or not value.get("fields")
        return _checked(value, _EDITS[op] if op != "write" or is_whole else _FIELDS_ONLY, place)
    if "enum" in schema:
        if value not in schema["enum"]:
            raise MalformedAnswerError(f"`{place}` must be one of {', '.join(schema['enum'])}")
        return value
    types = {each["type"]: each for each in schema.get("anyOf", [schema])}
    schema = next((each for name, each in types.items() if type(value) in _TYPES[name]), {})
    if not schema:
        raise MalformedAnswerError(f"`{place}` must be of type {' or '.join(types)}")
    if isinstance(value, list):
        return [_checked(item, schema["items"], f"{place}[{n}]") for n, item in enumerate(value)]
    if isinstance(value, dict):
        return _checked_object(value, schema, f"{place}." if place else "")
    if isinstance(value, str) and re.search("[\ud800-\udfff]", value):
        raise MalformedAnswerError(f"`{place}` holds half of a Unicode character")
    return value


def _checked_object(value: dict[str, Any], schema: Mapping[str, Any], prefix: str) -> Any:
    for key in schema.get("required", ()):
        if value.get(key) is None:
            raise MalformedAnswerError(f"`{prefix}{key}` is missing")
    known, other = schema.get("properties", {}), schema.get("additionalProperties")
    return {
        _checked(key, _TEXT, prefix): _checked(item, known.get(key, other), prefix + key)
        for key, item in value.items()
        if item is not None and (key in known or other)
    }


def _edit(number: int, data: dict[str, Any]) -> WriterEdit:
    cite = [(each["source"], _REMARK.sub("", each["quote"])) for each in data.get("cite", ())]
    derived = [(str(each["value"]), each["how"]) for each in data.get("derived", ())]
    if "old" in data:
        data["old"] = _REMARK.sub("", data["old"])
    lists = {"cite": [(*pair, "") for pair in cite], "derived": derived}
    return WriterEdit.from_json({"replaces": (), **data, **lists, "number": number})
