"""What a rule is, what it is given, and what it reports."""

from collections.abc import Callable, Iterable, Sequence
from datetime import date
from typing import Any, Literal, NamedTuple

from memgit.rules.background import Background
from memgit.store.config import Config
from memgit.store.edits import Action, Edit
from memgit.store.facts import Fact, File
from memgit.store.layout import MEMORY, Role
from memgit.store.store import Store

Severity = Literal["error", "warning"]


class Fix(NamedTuple):
    """Edits that keep every remembered fact."""

    reason: str
    """What was done, in the past tense."""
    edits: tuple[Edit, ...]
    action: Action = "updated"
    alone: bool = False
    """Whether it lays groundwork, so that other fixes to its file must wait a round."""


class Finding(NamedTuple):
    path: str
    line: int
    message: str
    """The fault and its remedy. Further lines list details."""
    subject: str = ""
    """What it is about. With the rule and the file, this tells an old finding from a new one."""
    fix: Fix | Callable[[], Fix] | None = None
    """A function where building the fix costs a parse."""
    column: int = 0
    severity: Severity | None = None
    """Set by a check only where it differs from the rule's."""
    cause: str = ""
    """Findings that share one are told as one, if they are many."""
    rival: tuple[str, int] | None = None
    """The path and line of the entry that it disagrees with."""
    about: str = ""
    """The file that it tells of, where one cause can take several."""
    only_in_change_to: tuple[str, ...] = ()
    """For what is often meant so: it is told only while one of these files is being changed."""
    stands_for: int = 1
    """How many findings it tells of, once they are folded."""
    is_guessable: bool = False
    """Whether it is about a stock password."""
    rule: str = ""


def frozen(finding: Finding) -> tuple[Any, ...]:
    """As plain values, which the cache can hold."""
    fix = finding.fix() if callable(finding.fix) else finding.fix
    edits = tuple([(*edit,) for edit in fix.edits]) if fix else ()
    plain = (fix.reason, edits, fix.action, fix.alone) if fix else None
    return (*finding[:4], plain, *finding[5:])


def thawed(values: tuple[Any, ...]) -> Finding:
    finding = Finding._make(values)
    if plain := values[4]:
        return finding._replace(fix=Fix(plain[0], tuple(map(Edit._make, plain[1])), *plain[2:]))
    return finding


class Context(NamedTuple):
    store: Store
    today: date
    config: Config = Config()
    before: Store | None = None
    """The store before the change under check."""
    history: Background = Background()
    focus: frozenset[str] | None = None
    """If set, only findings that involve these paths matter; a costly check may skip the rest."""
    is_plan: bool = False
    """Whether the change is memgit's own, which is held to more than an author's is."""
    uncompared: frozenset[str] = frozenset()
    """Files whose entries are not compared with others, since someone waits and they are many."""
    with_doubts: bool = False
    """Whether a writer will weigh the findings, so that the doubtful ones are wanted too."""

    def wants_doubts(self, rule: str, path: str) -> bool:
        """Whether to tell what is often meant so, even though no change brings it about."""
        return self.with_doubts or bool(self.config.level(rule, path))


FileCheck = Callable[[File], Iterable[Finding]]
StoreCheck = Callable[[Context], Iterable[Finding]]
Excuse = Callable[[Finding, Context], bool]


class Rule:
    """A named kind of fault. Its methods are decorators that attach checks to it."""

    def __init__(
        self,
        name: str,
        severity: Severity,
        *,
        finds: str,
        why: str,
        example: str,
        details: Sequence[str] = (),
        fix: str = "",
        facts: Sequence[Fact[Any]] = (),
        step: str = "repair",
        costly: bool = False,
        grave: bool = False,
        keeps_warnings: bool = False,
    ) -> None:
        self.name, self.severity = name, severity
        self.finds, self.why, self.example = finds, why, example
        self.details = details
        """Its limits and exceptions, one to an item, so that `why` stays short."""
        self.fix = fix
        """What the safe fix does, if there is one."""
        self.facts = list(facts)
        """What its checks ask of every file. Listed here, all are computed in one parse."""
        self.step = step
        """The step of `on_commit` that applies its fix."""
        self.costly = costly
        """Whether to cache its findings for a whole store. They must depend on nothing else."""
        self.grave = grave
        """Whether it is an error even in an advisory store, such as the instruction files."""
        self.keeps_warnings = keeps_warnings
        """Whether what its checks call a warning stays one where the config makes it an error."""
        self.file_checks: list[tuple[Sequence[Role], FileCheck]] = []
        self.store_checks: list[StoreCheck] = []
        self.change_checks: list[StoreCheck] = []
        self.excuses: list[Excuse] = []
        RULES[self.name] = self

    def in_file(self, roles: Sequence[Role] = MEMORY) -> Callable[[FileCheck], FileCheck]:
        """A check of one file alone. Its findings are cached by the file's content."""

        def attach(check: FileCheck) -> FileCheck:
            self.file_checks.append((roles, check))
            return check

        return attach

    def in_store(self, check: StoreCheck) -> StoreCheck:
        """A check across files. It reads cards and facts, and parses only where it must."""
        self.store_checks.append(check)
        return check

    def in_change(self, check: StoreCheck) -> StoreCheck:
        """A check of `context.before` against the store. All that it finds is new."""
        self.change_checks.append(check)
        return check

    def unless(self, excuse: Excuse) -> Excuse:
        """What drops a finding, for a reason that one file cannot show."""
        self.excuses.append(excuse)
        return excuse


RULES: dict[str, Rule] = {}
"""Filled as the rules' modules load. Read it through `memgit.rules.check.all_rules`."""
