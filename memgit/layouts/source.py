"""A layout's file: the signs that show a store, then `---`, then what the store holds.

Every commit reads all the signs. The rest is parsed only for a layout that is in use.
"""

from __future__ import annotations

import re
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

from memgit.layouts.globs import Globs, as_one, escaped, regex_of
from memgit.store.facts import Memo
from memgit.store.yamltree import load_yaml

Data = dict[str, Any]

_FORMATS = Path(__file__).with_name("formats")
_SIGNS, _KEYS = 0, -1
_parsed: dict[str, Any] = {}


def share_parsed(memo: Memo) -> None:
    """Take what earlier runs have parsed of these files, and leave them what this one has."""
    table = memo.table("layouts")
    _parsed.update(table)
    table.update(_parsed)
    memo.in_use(table)


def _half(name: str, half: int) -> Any:
    if (key := f"{name} {half}") not in _parsed:
        text = (_FORMATS / f"{name}.yml").read_text(encoding="utf-8")
        _parsed[key] = load_yaml(text.split("\n---\n")[half])
    return _parsed[key]


def signs_of(name: str) -> list[Data]:
    return _half(name, _SIGNS) or []


@cache
def data_of(name: str) -> Data:
    """A layout's keys, laid over those of the layout that it `extends`."""
    own: Data = dict(_half(name, _KEYS))
    return own if name == "common" else overlaid(data_of(own.pop("extends", "common")), own)


def overlaid(under: Data, over: Data) -> Data:
    """Mappings are joined key by key. `null` removes a key, and any other value replaces it."""
    joined = dict(under)
    for key, value in over.items():
        is_nested = isinstance(value, dict) and isinstance(under.get(key), dict)
        if value is None and key in under:
            del joined[key]
        else:
            joined[key] = overlaid(under[key], value) if is_nested else value
    return joined


def filled(value: Any, names: Mapping[str, str]) -> Any:
    """A value with each `$name` spelt out, and with tuples for lists."""
    if isinstance(value, dict):
        return {filled(key, names): filled(inner, names) for key, inner in value.items()}
    if isinstance(value, list):
        return tuple(filled(inner, names) for inner in value)
    if isinstance(value, str) and "$" in value:
        return re.sub(r"\$(\w+)", lambda name: names.get(name[1], name[0]), value)
    return value


def pattern_of(globs: Globs, names: Mapping[str, str] | None = None) -> str:
    """The regular expression for globs, in which `$name` is a shared glob or one of `names`."""
    known = {name: as_one(shared) for name, shared in data_of("common")["globs"].items()}
    known |= {name: escaped(text) for name, text in (names or {}).items()}
    return regex_of(filled(as_one(globs), known))
