"""Running the rules, and telling the findings that a change introduces from older ones."""

import os
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from functools import cache
from importlib import import_module
from typing import Any, NamedTuple

from memgit.rules.background import Background
from memgit.rules.rule import RULES, Context, Finding, Rule, frozen, thawed
from memgit.rules.silencing import SILENCES, Silencer
from memgit.rules.text import in_unreadable
from memgit.store.config import Config
from memgit.store.facts import Fact, File
from memgit.store.file_metadata import CARD
from memgit.store.layout import Role
from memgit.store.limits import UnreadableError
from memgit.store.store import Store


@cache
def all_rules() -> dict[str, Rule]:
    """Every rule, by name. A new module in this package is all that a new rule needs."""
    for name in sorted(os.listdir(os.path.dirname(__file__))):  # noqa: PTH120, PTH208
        if name.endswith(".py") and not name.startswith("_"):
            import_module(f"{__package__}.{name[:-3]}")
    return dict(sorted(RULES.items()))


class RuleNames(Collection[str]):
    """Loads the rules only when it is asked about them, as most configs name none."""

    def __contains__(self, name: object) -> bool:
        return name in all_rules()

    def __iter__(self) -> Iterator[str]:
        return iter(all_rules())

    def __len__(self) -> int:
        return len(all_rules())


def deciding_rules(context: Context) -> list[Rule]:
    """The rules that can fix or refuse a change. The others only warn."""
    levels = [context.config.rules, *(override.rules for override in context.config.overrides)]
    return [
        rule
        for rule in all_rules().values()
        if rule.fix or "error" in (rule.severity, *(level.get(rule.name) for level in levels))
    ]


def facts_for(rules: Iterable[Rule]) -> list[Fact[Any]]:
    """All that these rules ask of each file."""
    return [CARD, _FILE_FINDINGS, SILENCES, *(fact for rule in rules for fact in rule.facts)]


def check(
    context: Context, rules: Collection[Rule] | None = None, *, trusted: Store | None = None
) -> list[Finding]:
    """Every finding, in file order. With `trusted`, only its ignore comments silence any."""
    rules = all_rules().values() if rules is None else rules
    found = _of_state(context, rules) + _of_change(context, rules)
    return sorted(_graded(found, context, trusted), key=lambda f: (f.path, f.line, f.rule))


class Sorted(NamedTuple):
    new: list[Finding]
    old: list[Finding]


def introduced(
    context: Context,
    rules: Collection[Rule] | None = None,
    *,
    other_parents: Sequence[Store] = (),
    trusted: Store | None = None,
    always_new: Collection[str] = (),
) -> Sorted:
    """The findings split by whether `context.before`, or another parent of a merge, had them.

    The parents are not checked for the rules that `always_new` names.
    """
    rules = all_rules().values() if rules is None else rules
    before, renames = context.before, context.history.renames
    if before:
        changed = context.store.snapshot.changed_since(before.snapshot)
        context = context._replace(focus=frozenset(changed))
    found = list(_graded(_of_state(context, rules), context, trusted))
    parents = [parent for parent in (before, *other_parents) if parent]
    # What is found in a file that no parent had is new, whatever the parents' faults.
    fresh = {f.path for f in found if f.path in context.store.snapshot}.difference(renames.values())
    fresh = {path for path in fresh if not any(path in parent.snapshot for parent in parents)}
    names = {finding.rule for finding in found if finding.path not in fresh}
    suspects = [RULES[name] for name in sorted(names.difference(always_new))]
    earlier: Counter[tuple[object, ...]] = Counter()
    for parent in parents if suspects else ():
        past = context._replace(store=parent, before=None, history=Background())
        earlier |= Counter(
            (f.rule, f.severity, renames.get(f.path, f.path), renames.get(f.subject, f.subject))
            for f in _graded(_of_state(past, suspects), past, None)
        )
    split = Sorted(list(_graded(_of_change(context, rules), context, trusted)), [])
    for finding in found:
        key = (finding.rule, finding.severity, finding.path, finding.subject)
        earlier[key] -= 1
        (split.old if earlier[key] >= 0 else split.new).append(finding)
    split.new.sort(key=lambda finding: (finding.path, finding.line, finding.rule))
    return split


def lasting(old: Iterable[Finding], context: Context) -> list[Finding]:
    """Those that a plain `check` shows, which leaves out old doubts."""
    return [f for f in old if not f.only_in_change_to or context.wants_doubts(f.rule, f.path)]


def _of_state(context: Context, rules: Collection[Rule]) -> list[Finding]:
    store = context.store
    rules = [rule for rule in rules if not _is_off(rule, context)]
    store.tables.prepare(facts_for(all_rules().values()))  # all, so that no file is parsed twice
    names = {rule.name for rule in rules}
    found = [
        thawed(plain)
        for of_file in filter(None, store.facts(_FILE_FINDINGS).values())
        for plain in of_file
        if plain[-1] in names
    ]
    # Repairing, guarding and judging ask about the same store in turn.
    asked = store.derived(_answers)
    known = next((known for earlier, known in asked if earlier == context), None)
    if known is None:
        asked.append((context, known := {}))
    for rule in rules:
        if rule not in known:
            known[rule] = _across_files(rule, context)
        found += known[rule]
    return found


def _across_files(rule: Rule, context: Context) -> list[Finding]:
    found = (f._replace(rule=rule.name) for run in rule.store_checks for f in run(context))
    if rule.costly and context.focus is None and not context.store.beside:
        kept = context.store.tables.remembered(rule.name, lambda: tuple(map(frozen, found)))
        return list(map(thawed, kept))
    return list(found)


def _answers(store: Store) -> list[tuple[Context, dict[Rule, list[Finding]]]]:
    return []


def _of_change(context: Context, rules: Collection[Rule]) -> list[Finding]:
    return [
        finding._replace(rule=rule.name)
        for rule in rules
        if context.before and not _is_off(rule, context)
        for run in rule.change_checks
        for finding in run(context)
    ]


def _is_off(rule: Rule, context: Context) -> bool:
    config = context.config
    return config.rules.get(rule.name) == "off" and not any(
        rule.name in override.rules for override in config.overrides
    )


def _graded(found: list[Finding], context: Context, trusted: Store | None) -> Iterator[Finding]:
    paths = {finding.path for finding in found}
    silencer = Silencer(context.store, paths, trusted, context.history.renames)
    is_lenient = context.store.is_advisory and not context.is_plan
    for finding in found:
        level = context.config.level(finding.rule, finding.path)
        rule = RULES[finding.rule]
        if not level and rule.name in context.store.layout.rules_off:
            continue
        if _is_settled(finding, context) or any(each(finding, context) for each in rule.excuses):
            continue
        if level == "error" and rule.keeps_warnings:
            level = finding.severity or level
        level = level or finding.severity or rule.severity
        if level == "error" and is_lenient and not rule.grave:
            level = "error" if is_singled_out(finding, context.store, context.config) else "warning"
        if finding.fix and context.store.is_read_only(finding.path):
            finding = finding._replace(fix=None)
        if level != "off" and not silencer.silences(finding):
            yield finding._replace(severity="error" if level == "error" else "warning")


def is_singled_out(finding: Finding, store: Store, config: Config) -> bool:
    """A level that was set for memory must not start to fail files that memgit read only later."""
    globs = config.strict_globs(finding.rule, finding.path)
    return any(store.is_meant_by(glob, finding.path) for glob in globs)


def _is_settled(finding: Finding, context: Context) -> bool:
    """Whether a doubtful finding concerns only files that are committed as they stand."""
    paths, before = finding.only_in_change_to, context.before
    if not paths or context.wants_doubts(finding.rule, finding.path):
        return False
    now = context.store.snapshot
    return all((before.snapshot.get(path) if before else None) == now.get(path) for path in paths)


def _check_file(file: File) -> tuple[tuple[Any, ...], ...]:
    """Whatever the config says, so that the cached result holds under any config."""
    return tuple(
        frozen(finding._replace(rule=name))
        for name, run in _file_checks(file.part.role)
        for finding in run(file)
    )


@cache
def _file_checks(role: Role) -> list[tuple[str, Callable[[File], Iterable[Finding]]]]:
    checks = ((rule.name, *each) for rule in all_rules().values() for each in rule.file_checks)
    return [(name, run) for name, roles, run in checks if role in roles]


def _unreadable(error: UnreadableError) -> tuple[tuple[Any, ...], ...]:
    return tuple(map(frozen, in_unreadable(error)))


_FILE_FINDINGS = Fact("findings", _check_file, _unreadable)
