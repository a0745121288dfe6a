"""The thresholds, from the framework's own config where it sets them, and its stamp."""

from datetime import date
from typing import NamedTuple

from memgit.errors import MemgitError
from memgit.store.config import CONFIG_FILE, Config
from memgit.store.edits import Change
from memgit.store.frontmatter import Frontmatter
from memgit.store.store import Store

_TOO_RARE = "An insight seen once is no pattern: give 2 or more."


class PromotionLimits(NamedTuple):
    min_sessions: int
    min_frequency: int


def _own_settings(store: Store) -> Frontmatter | None:
    path = store.layout.settings_file and store.path(store.layout.settings_file)
    if not path or path not in store.snapshot:
        return None
    return Frontmatter(path, store.snapshot[path], whole=True)


def _number(settings: Frontmatter | None, key: str, least: int, remedy: str) -> int | None:
    node = settings.node(key) if settings else None
    if settings is None or node is None or node.is_null:
        return None
    if not (node.text.isdecimal() and len(node.text) < 10 and int(node.text) >= least):
        found = f"`{node.text}`" if node.text else "not a number"
        raise MemgitError(f"{settings.path}:{settings.line(node)}: `{key}` is {found}. {remedy}")
    return int(node.text)


def thresholds(store: Store, config: Config) -> PromotionLimits:
    settings = _own_settings(store)
    keys = store.layout.settings_keys
    for key in (dotted.partition(".")[0] for dotted in keys.values()):
        node = settings.node(key) if settings else None
        if settings and node and node.loads_as not in ("mapping", "null"):
            place = f"{settings.path}:{settings.line(node)}"
            raise MemgitError(f"{place}: `{key}` must hold indented `key: value` lines.")
    sessions = _number(settings, keys.get("min_sessions", ""), 1, "Give a whole number, 1 or more.")
    frequency = _number(settings, keys.get("min_frequency", ""), 2, _TOO_RARE)
    if frequency is None and config.promote__min_frequency < 2:
        raise MemgitError(f"{CONFIG_FILE}: `promote.min_frequency` is 1. {_TOO_RARE}")
    return PromotionLimits(
        sessions or config.promote__min_sessions, frequency or config.promote__min_frequency
    )


def stamp(store: Store, today: date) -> list[Change]:
    """Date this promotion in the framework's own config, where the store has one."""
    settings, key = _own_settings(store), store.layout.settings_keys.get("stamp")
    if settings is None or not key or settings.get(key) == str(today):
        return []
    edit = settings.set(key, today)
    before = settings.get(key) or ""
    reason = f"set {key}"
    return [Change("updated", settings.path, (edit,), reason, before, str(today), derived=True)]
