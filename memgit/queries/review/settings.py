"""How a branch changes the checks that later branches will face."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from memgit.queries.review.model import Item, Setting
from memgit.rules.check import all_rules
from memgit.store.config import CONFIG_FILE, LEVELS, Config


def config_changes(old: Config, new: Config) -> Iterator[Setting]:
    def setting(text: str, weakens: bool) -> Setting:
        return Setting(CONFIG_FILE, 1, text, weakens)

    for name, rule in all_rules().items():
        was, now = (config.rules.get(name, rule.severity) for config in (old, new))
        if old.rules.get(name) != new.rules.get(name):
            yield setting(f"rules.{name}: {was} → {now}", _is_lower(now, was))
    for override in new.overrides:
        for name, level in override.rules.items() if override not in old.overrides else ():
            was = old.rules.get(name, all_rules()[name].severity)
            yield setting(f"{name}: {level} in {_spelt(override.paths)}", _is_lower(level, was))
    for override in old.overrides:
        for name, level in override.rules.items() if override not in new.overrides else ():
            now = new.rules.get(name, all_rules()[name].severity)
            text = f"{name}: no longer {level} in {_spelt(override.paths)}"
            yield setting(text, _is_lower(now, level))
    for key in Config._fields:
        before, after = getattr(old, key), getattr(new, key)
        if before != after and key not in ("rules", "overrides"):
            text = f"{key.replace('__', '.')}: {_spelt(before)} → {_spelt(after)}"
            yield setting(text, _weakens(key, old, new))


def new_ignore_comments(items: Iterable[Item]) -> Iterator[Setting]:
    for item in items:
        before, after = (text.lower().count("memgit-ignore") for text in (item.before, item.after))
        if after > before:
            text = "a new memgit-ignore comment, which this review does not honour"
            yield Setting(item.unit.path, item.unit.line, text, True)


def _is_lower(level: str, than: str) -> bool:
    return LEVELS.index(level) < LEVELS.index(than)


def _weakens(key: str, old: Config, new: Config) -> bool:
    before, after = getattr(old, key), getattr(new, key)
    if key == "ignore":
        return bool(set(after) - set(before))
    if key == "block_on":
        return after is not None and (before is None or bool(set(before) - set(after)))
    if key in ("on_commit", "stores"):
        return bool(set(before) - set(after))
    if key.startswith("loss") and not (old.loss__entries or old.loss__percent):
        # The first limit blocks more, unless deliberate removals were blocked already.
        return "memory-loss" in (old.block_on or ()) or old.rules.get("memory-loss") == "error"
    return key.startswith(("loss", "budget")) and (None in (before, after) or after > before)


def _spelt(value: object) -> str:
    if isinstance(value, tuple):
        return f"[{', '.join(map(_spelt, value))}]"
    return "unset" if value is None else str(value)
