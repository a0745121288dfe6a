"""`.memgit.yml`: what each key means, and a reader that names any mistake."""

import posixpath
from collections.abc import Collection, Mapping
from fnmatch import fnmatchcase
from typing import Annotated, Any, NamedTuple

from memgit.errors import MemgitError
from memgit.store.limits import decode
from memgit.store.yamltree import Node, YamlError, read_yaml

CONFIG_FILE = ".memgit.yml"
FORMAT_VERSION = 1
STEPS = ("repair", "follow", "flush", "decay")
LEVELS = ("off", "warning", "error")
_STORE_KEYS = ("path", "layout", "index", "required", "choices")


class ConfigError(MemgitError):
    """A mistake in the config, or something that only a newer memgit knows."""

    def __init__(self, place: str, problem: str) -> None:
        super().__init__(f"{CONFIG_FILE}:{place}: {problem}")
        self.problem = problem


class PinnedStore(NamedTuple):
    path: str
    layout: str
    index_file: str | None = None
    required: tuple[str, ...] = ()
    choices: tuple[tuple[str, tuple[str, ...]], ...] = ()

    @property
    def has_own_rules(self) -> bool:
        return bool(self.index_file or self.required or self.choices)


class Override(NamedTuple):
    paths: tuple[str, ...]
    rules: Mapping[str, str]


class Config(NamedTuple):
    """A field named `flush__days` is the key `days` under `flush`."""

    version: Annotated[int, "The version of this file's format."] = FORMAT_VERSION
    stores: Annotated[
        tuple[PinnedStore, ...],
        "Stores whose `path` and `layout` are fixed, each with an optional `index`, `required` "
        "fields and `choices` of value. Others are still found.",
    ] = ()
    ignore: Annotated[tuple[str, ...], "Files and folders that are not memory, as globs."] = ()
    rules: Annotated[
        Mapping[str, str],
        "A rule's name, with `off`, `warning` or `error`. For an error in instruction files, use "
        "`overrides`.",
    ] = {}
    overrides: Annotated[
        tuple[Override, ...],
        "Other `rules` for some `paths`. The last match counts. To turn a warning in instruction "
        "files into an error, a path must name them, as `**/AGENTS.md` and `.claude/rules` do and "
        "`**/*.md` does not.",
    ] = ()
    on_commit: Annotated[tuple[str, ...], "What the commit hook does besides validating."] = STEPS
    block_on: Annotated[
        tuple[str, ...] | None, "The only rules whose errors block a commit. Unset, all do."
    ] = None
    default_branch: Annotated[
        str | None, "The branch on which the hook decays. Unset, origin's HEAD, `main` or `master`."
    ] = None
    budget__lines: Annotated[
        int | None, "Lines of the always-loaded file. Unset, the layout's."
    ] = None
    budget__bytes: Annotated[
        int | None, "Bytes of the always-loaded file. Unset, the layout's."
    ] = None
    budget__always_on_files: Annotated[int, "Files marked `relevance: always`."] = 20
    budget__always_on_bytes: Annotated[int, "Their size together."] = 60_000
    flush__days: Annotated[int, "Days of logs that a flush reads, today included."] = 3
    flush__max_days: Annotated[int, "The most days that it reads after a long pause."] = 14
    decay__after_days: Annotated[int, "The age at which decay offers to shorten an entry."] = 14
    decay__stale_days: Annotated[int, "The age of `verified` at which a memory needs review."] = 90
    decay__max_rows: Annotated[int, "The rows past which a dated table rolls over."] = 15
    decay__keep_rows: Annotated[int, "The rows that stay when it does."] = 10
    decay__per_day: Annotated[int, "The most entries that the hook decays in a day."] = 10
    promote__min_sessions: Annotated[int, "Waiting logs that start a promotion unasked."] = 6
    promote__min_frequency: Annotated[int, "Different logs that a topic must appear in."] = 2
    summarize__files: Annotated[int, "The files past which a category is due."] = 5
    summarize__tokens: Annotated[int, "The estimated tokens past which it is due."] = 5000
    loss__entries: Annotated[
        int | None,
        "The entries that a commit may drop, even on purpose. With `loss.percent` alone, 5.",
    ] = None
    loss__percent: Annotated[
        int | None, "The share of them that it may drop. With `loss.entries` alone, 25."
    ] = None

    def plain(self) -> dict[str, Any]:
        """For the cache, which keeps no class."""
        records = {"stores": self.stores, "overrides": self.overrides}
        return self._asdict() | {key: [*map(tuple, each)] for key, each in records.items()}

    @classmethod
    def of_plain(cls, plain: Mapping[str, Any]) -> "Config":
        return cls(**plain)._replace(
            stores=tuple(map(PinnedStore._make, plain["stores"])),
            overrides=tuple(map(Override._make, plain["overrides"])),
        )

    def ignores(self, path: str) -> bool:
        return bool(self.ignore) and matches(path, self.ignore)

    def level(self, rule: str, path: str) -> str | None:
        """The level that the config gives a rule at a path, if it gives one."""
        for override in reversed(self.overrides):
            if rule in override.rules and matches(path, override.paths):
                return override.rules[rule]
        return self.rules.get(rule)

    def may_block(self, rule: str) -> bool:
        """Whether `block_on` lets an error of this rule stop a commit."""
        return self.block_on is None or rule in self.block_on

    def strict_globs(self, rule: str, path: str) -> list[str]:
        """The globs by which overrides make the rule an error at a path."""
        strict = (each for each in self.overrides if each.rules.get(rule) == "error")
        return [glob for each in strict for glob in each.paths if matches(path, [glob])]


def matches(path: str, globs: Collection[str]) -> bool:
    """Whether a glob names the path or a folder above it. `*` also crosses folders."""
    patterns = (glob.removeprefix("./").strip("/") for glob in globs)
    return any(
        fnmatchcase(path, spelling) or fnmatchcase(path, f"{spelling}/*")
        for pattern in patterns
        for spelling in {pattern, pattern.replace("**/", "")}
    )


def nearest(word: str, known: Collection[str]) -> str:
    """The known word that is most like a mistyped one."""
    from rapidfuzz import fuzz

    return max(known, key=lambda other: fuzz.ratio(word.lower(), other.lower()))


def read_config(data: bytes, rules: Collection[str], layouts: Collection[str]) -> Config:
    try:
        root = read_yaml(decode(CONFIG_FILE, data))
    except YamlError as error:
        place = f"{error.line + 1}:{error.column + 1}"
        raise ConfigError(place, f"{error.problem}. Correct the YAML.") from None
    return Config(**_Reader(rules, layouts).values(root)) if root else Config()


class _Reader:
    def __init__(self, rules: Collection[str], layouts: Collection[str]) -> None:
        self._rules, self._layouts = rules, layouts

    def values(self, root: Node) -> dict[str, Any]:
        if (version := root.children.get("version")) and _number(version) > FORMAT_VERSION:
            raise _error(version, f"format version {version.text} is newer. Upgrade memgit.")
        names = Config._fields
        found: dict[str, Any] = {}
        for key, node in _mapping(root, {name.partition("__")[0] for name in names}).items():
            inner = [name.partition("__")[2] for name in names if name.startswith(f"{key}__")]
            if inner:
                given = (pair for pair in _mapping(node, inner).items() if not pair[1].is_null)
                found |= {f"{key}__{name}": _number(value) for name, value in given}
            elif not node.is_null:
                found[key] = self._value(key, node)
        return found

    def _value(self, key: str, node: Node) -> object:
        match key:
            case "version":
                return _number(node)
            case "stores":
                return tuple(map(self._store, _items(node)))
            case "ignore":
                return tuple(map(_path, _items(node)))
            case "rules":
                return self._levels(node)
            case "overrides":
                return tuple(map(self._override, _items(node)))
            case "on_commit":
                return tuple(_choice(item, STEPS, "step") for item in _items(node))
            case "block_on":
                return tuple(_choice(item, self._rules, "rule") for item in _items(node))
        return _text(node)

    def _store(self, node: Node) -> PinnedStore:
        keys = _mapping(node, _STORE_KEYS, required=("path", "layout"))
        path = posixpath.normpath(_path(keys["path"]))
        if path.startswith(("/", "~")) or path.lower().split("/")[0] in ("..", ".git"):
            raise _error(node, f"`{path}` is outside the repository. Name it with --store instead.")
        layout = _choice(keys["layout"], self._layouts, "layout")
        given = {key: value for key, value in keys.items() if not value.is_null}
        return PinnedStore(
            "" if path == "." else path,
            layout,
            _index(given["index"]) if "index" in given else None,
            tuple(map(_field_name, _items(given["required"]))) if "required" in given else (),
            _choices(given["choices"]) if "choices" in given else (),
        )

    def _override(self, node: Node) -> Override:
        keys = _mapping(node, ("paths", "rules"), required=("paths", "rules"))
        return Override(tuple(map(_path, _items(keys["paths"]))), self._levels(keys["rules"]))

    def _levels(self, node: Node) -> dict[str, str]:
        levels = _mapping(node, self._rules, "rule")
        return {
            rule: "off" if level.text.lower() == "false" else _choice(level, LEVELS, "level")
            for rule, level in levels.items()
        }


def _mapping(
    node: Node, known: Collection[str], what: str = "key", *, required: Collection[str] = ()
) -> dict[str, Node]:
    if node.kind != "mapping" and not node.is_null:
        raise _error(node, f"{_label(node)} needs `key: value` lines, such as `{min(known)}: …`.")
    found = {_choice(child.key or child, known, what): child for child in node.children.values()}
    if missing := [key for key in required if key not in found]:
        raise _error(node, f"`{missing[0]}` is missing. Add it.")
    return found


def _items(node: Node) -> list[Node]:
    return list(node.items) if node.kind == "list" else [node]


def _text(node: Node) -> str:
    if not node.text:
        raise _error(node, f"{_label(node)} needs one plain value.")
    return node.text


def _path(node: Node) -> str:
    return _text(node).replace("\\", "/")


def _index(node: Node) -> str:
    path = posixpath.normpath(_path(node))
    if path.startswith(("/", "~", "../")) or not path.lower().endswith(".md"):
        raise _error(node, f"`index` is `{path}`. Give a markdown file, from the store's folder.")
    return path


def _field_name(node: Node) -> str:
    return _text(node).lower()


def _choices(node: Node) -> tuple[tuple[str, tuple[str, ...]], ...]:
    if node.kind != "mapping":
        raise _error(node, "`choices` needs `field: [value, value]` lines.")
    for values in node.children.values():
        if not _items(values):
            raise _error(values, f"{_label(values)} needs at least one value.")
    return tuple(
        (key.lower(), tuple(map(_text, _items(values)))) for key, values in node.children.items()
    )


def _number(node: Node) -> int:
    if not node.text.isdecimal() or len(node.text) > 12 or int(node.text) < 1:
        raise _error(node, f"{_label(node)} is `{node.text}`. Give a whole number, 1 or more.")
    return int(node.text)


def _choice(node: Node, known: Collection[str], what: str) -> str:
    text = _text(node)
    if text.lower() not in known:
        raise _error(
            node, f"unknown {what} `{text}`. Did you mean `{nearest(text, sorted(known))}`?"
        )
    return text.lower()


def _label(node: Node) -> str:
    return f"`{node.key.text}`" if node.key else "this"


def _error(node: Node, problem: str) -> ConfigError:
    return ConfigError(str(node.line + 1), problem)
