"""From a layout's data to a `Layout`, fitted to one store."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Mapping
from functools import cache

from memgit.errors import MemgitError
from memgit.layouts.source import Data, data_of, filled, overlaid, pattern_of
from memgit.store.config import PinnedStore
from memgit.store.frontmatter import Frontmatter
from memgit.store.layout import (
    Budget,
    Categories,
    Fields,
    Index,
    Layout,
    NamedLinks,
    Part,
    Role,
    Schema,
    join,
)
from memgit.store.limits import UnreadableError, decode
from memgit.store.snapshot import Snapshot

_FOR_THE_LOADER = (
    "globs",
    "names",
    "settings",
    "limits",
    "variants",
    "sub_indexes",
    "parts",
    "indexes",
)
_RECORDS = {"fields": Fields, "budget": Budget, "categories": Categories, "named_links": NamedLinks}


@cache
def load(name: str) -> Layout:
    """The layout as a new store has it."""
    return _layout(name, data_of(name))


@cache
def common_fields() -> Fields:
    """The names of fields, for text whose store is not known."""
    return Fields(**filled(data_of("common")["fields"], {}))


def fitted(store: PinnedStore, snapshot: Snapshot) -> Layout:
    """The layout as one store has it: with renamed folders, in an older version, and so on."""
    root, name = store.path, store.layout
    data = usual = data_of(name)
    if "settings" in data:
        data = overlaid(data, _settings(data["settings"], root, snapshot))
    for variant in data.get("variants", ()):
        if _holds(filled(variant["when"], data.get("names", {})), root, snapshot):
            data = overlaid(data, {key: value for key, value in variant.items() if key != "when"})
    if more := data.get("sub_indexes"):
        found = snapshot.ending_in(pattern_of(more["files"]))
        for path in sorted(ending for folder, ending in found if folder == root):
            data = overlaid(data, {"indexes": {path: {"covers": [], "pointer": more["pointer"]}}})
    if "limits" in data:
        data = overlaid(data, _limits(data, root, snapshot))
    data = _with_own_rules(data, store)
    return load(name) if data == usual else _layout(name, data)


def _with_own_rules(data: Data, store: PinnedStore) -> Data:
    """The index and the fields that the config gives a team's store."""
    notes = {key: part for key, part in data["parts"].items() if part["role"] == Role.NOTE.value}
    for key, part in notes.items() if store.required or store.choices else ():
        required = dict.fromkeys([*part.get("schema", {}).get("required", ()), *store.required])
        schema: Data = {"required": list(required), "choices": dict(store.choices)}
        if store.choices:
            schema["extensible"] = []
        if store.required:
            schema["block_optional"] = False
        data = overlaid(data, {"parts": {key: {"schema": schema}}})
    if store.index_file and store.index_file not in data.get("indexes", ()):
        index = {"covers": list(notes), "pointer": "markdown", "starter": ""}
        data = overlaid(data, {"names": {"own": store.index_file}, "indexes": {"$own": index}})
        data["parts"] = {"own": {"files": "$own", "role": Role.INDEX.value}, **data["parts"]}
    return data


def _layout(name: str, data: Data) -> Layout:
    names = data.get("names", {})
    parts = {key: _part(part, names) for key, part in data["parts"].items()}
    indexes = (
        Index(path, **index | {"covers": tuple(parts[key] for key in index["covers"])})
        for path, index in filled(data.get("indexes", {}), names).items()
    )
    plain = filled({key: data[key] for key in data.keys() - _FOR_THE_LOADER}, names)
    plain |= {key: kind(**plain[key]) for key, kind in _RECORDS.items() if key in plain}
    plain["other_budgets"] = {f: Budget(**b) for f, b in plain.get("other_budgets", {}).items()}
    return Layout(name, parts=tuple(parts.values()), indexes=tuple(indexes), **plain)


def _part(data: Data, names: Mapping[str, str]) -> Part:
    plain = filled(data, {})
    pattern = pattern_of(plain.pop("files"), names)
    if "pattern" in plain:
        pattern += "|" + plain.pop("pattern")
    if "except" in plain:
        pattern = rf"(?!{pattern_of(plain.pop('except'), names)}\Z)(?:{pattern})"
    return Part(pattern, Role(plain.pop("role")), Schema(**plain.pop("schema", {})), **plain)


def _holds(condition: Data, root: str, snapshot: Snapshot) -> bool:
    """Whether a store meets a variant's `when`."""
    if condition.get("at_root") and root:
        return False
    if not root.endswith(condition.get("under", "")):
        return False
    if "has" in condition:
        path = posixpath.normpath(join(root, condition["has"]))
        if path not in snapshot:
            return False
        if "holding" in condition and not re.search(condition["holding"].encode(), snapshot[path]):
            return False
    return "lacks" not in condition or join(root, condition["lacks"]) not in snapshot


def _settings(declared: Data, root: str, snapshot: Snapshot) -> Data:
    """What the framework's own config changes."""
    name = next((name for name in declared["files"] if join(root, name) in snapshot), None)
    if name is None:
        return {"settings_file": None}
    path = join(root, name)
    decode(path, snapshot[path])
    values = Frontmatter(path, snapshot[path], whole=True)
    for fault in values.faults:
        raise MemgitError(f"{path}:{fault.line}: {fault.problem}. Correct the YAML.")
    folders = {n: _folder(values, key) for n, key in declared["folders"].items() if values.get(key)}
    return {"settings_file": name, "names": folders}


def _limits(data: Data, root: str, snapshot: Snapshot) -> Data:
    """The limits that the agent's own config sets, if it is in the repository and can be read."""
    path = posixpath.normpath(join(root, data["limits"]["file"]))
    try:
        decode(path, snapshot.get(path, b""))
    except UnreadableError:
        return {}
    values = Frontmatter(path, snapshot.get(path, b""), whole=True)
    budgets = {
        file: {"characters": int(limit)}
        for file, key in data["limits"]["characters"].items()
        if re.fullmatch(r"[0-9]{1,9}", limit := values.get(key) or "")
    }
    return {"budget": budgets.pop(data["always_loaded"], {}), "other_budgets": budgets}


def _folder(settings: Frontmatter, key: str) -> str:
    folder = posixpath.normpath(settings.get(key) or "")
    if folder.startswith("/") or folder.split("/")[0] in (".", "..", ".git") or "{" in folder:
        line = settings.line(settings.fields[key])
        raise MemgitError(f"{settings.path}:{line}: `{folder}` must be a folder in the vault.")
    return folder
