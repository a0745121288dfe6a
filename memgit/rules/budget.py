"""Always-loaded memory that has outgrown its limits."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import compress, count

from memgit.instructions.agents import claude_in
from memgit.instructions.tree import Tree
from memgit.rules.counters import always_on
from memgit.rules.rule import Context, Finding, Rule
from memgit.screen.secrets import redact
from memgit.store.budget import NEARLY_FULL, budget_of, budgets_of, fullness, usage
from memgit.store.layout import Budget
from memgit.store.store import Store

OVER = Rule(
    "over-budget",
    "error",
    finds="An always-loaded file past its limits, or too many always-on memories.",
    why="Past a load limit, the agent silently drops the rest, which holds the newest entries. "
    "Claude Code's limit is 200 lines or 25,000 characters, and Codex's is 32,768 bytes. A target "
    "that only costs context gives a warning.",
    details=[
        "Claude Code counts UTF-16 units of its index, frontmatter and comments aside. The change "
        "that takes it past 95% gets a warning.",
        "Passing that limit is an error, which blocks a commit only if the config names this rule "
        "as one or under `block_on`.",
        "An index that `CLAUDE.md` imports is loaded whole, so there the limits are only targets.",
        "Codex counts all `AGENTS.md` files from the root down. The `project_doc_max_bytes` of a "
        "committed `.codex/config.toml` changes its limit.",
        "The targets are Aeon's 50 lines, OneBrain's 180 lines and 15 behaviours, OpenClaw's "
        "adjustable 20,000 characters, Hermes's 2,200 and 1,375, and 20 always-on files or 60 KB.",
    ],
    example="A correction on line 201 of a Claude Code index.",
)
_MOST_LISTED = 200
SHORTEN = "shorten or merge entries, by hand or with `memgit decay --with WRITER`"
MAKE_ROOM = f"Run `memgit decay` for what is old or over. Beyond that, {SHORTEN}."


@OVER.in_store
def _always_loaded(context: Context) -> Iterator[Finding]:
    store = context.store
    for name, budget in budgets_of(store.layout, context.config).items():
        if (path := store.path(name)) in store.parts and not store.cards[path].problem:
            yield from _past_limits(store, path, budget)


def importer_of(store: Store, path: str) -> str:
    """The file that imports an index, if any. Claude Code cuts only its auto memory."""
    files = claude_in(Tree(store.snapshot), "").files
    return next((file.importer for file in files if file.path == path), "")


def _past_limits(store: Store, path: str, budget: Budget) -> Iterator[Finding]:
    remedy = "Move detail to other files of the store." if store.layout.hand_kept else MAKE_ROOM
    if store.layout.keeps_entries:
        remedy = "Shorten or remove entries."
    passed = [
        (u.first_line_past, u) for u in usage(store.snapshot[path], budget) if u.first_line_past
    ]
    if passed:
        line, (unit, used, limit, _) = min(passed)
        if budget.hard and (importer := importer_of(store, path)):
            message = (
                f"It has {used:,} {unit}. {importer} imports it whole, but as auto memory it "
                f"would be cut at {limit:,}. {remedy}"
            )
            yield Finding(path, line, message, severity="warning")
        elif budget.hard:
            message = (
                f"Line {line} and all after it are never loaded: the file has {used:,} {unit}, "
                f"and {store.layout.title} stops at {limit:,}. {remedy}"
            )
            store.prefetch([path])  # spares a long index a search for secrets
            yield Finding(path, line, message + _unseen(store.snapshot[path], line))
        else:
            verb = "refuses to add past" if budget.capped else "aims at"
            message = f"It has {used:,} {unit}; {store.layout.title} {verb} {limit:,}. {remedy}"
            yield Finding(path, line, message, severity="warning")
    for title, limit in budget.sections.items():
        section = store.document(path).section(title)
        items = section.items if section else []
        if len(items) > limit:
            message = f"{title} has {len(items)} entries, over the limit of {limit}. {remedy}"
            yield Finding(path, items[limit].line, message, title, severity="warning")


@OVER.in_change
def _nearly_full(context: Context) -> Iterator[Finding]:
    store, before = context.store, context.before
    path, budget = store.always_loaded, budget_of(store.layout, context.config)
    # A config that makes this rule an error means the limit, not the approach to it.
    if not (path and before and budget.hard) or context.config.level(OVER.name, path) == "error":
        return
    old, new = before.snapshot.get(path, b""), store.snapshot[path]
    nears = NEARLY_FULL < fullness(new, budget) <= 1 and fullness(old, budget) <= NEARLY_FULL
    if nears and not importer_of(store, path):
        unit, used, limit, _ = max(usage(new, budget), key=lambda u: u.used / u.limit)
        message = (
            f"Nearly full: it has {used:,} {unit}, and {store.layout.title} stops at "
            f"{limit:,}. {MAKE_ROOM}"
        )
        yield Finding(path, 1, message, "nearly full", severity="warning")


def _unseen(data: bytes, first: int) -> str:
    lines = data.split(b"\n")
    numbers = list(compress(count(first), map(bytes.strip, lines[first - 1 :])))
    texts = redact(b"\n".join(lines[n - 1] for n in numbers[:_MOST_LISTED]).decode()).split("\n")
    listed = (f"\n{n}: {text.strip()[:100]}" for n, text in zip(numbers, texts, strict=False))
    more = len(numbers) - _MOST_LISTED
    return "".join(listed) + (f"\nand {more:,} more" if more > 0 else "")


@OVER.in_store
def _always_on(context: Context) -> Iterator[Finding]:
    sizes, config = always_on(context.store), context.config
    for unit, used, limit in (
        ("files", len(sizes), config.budget__always_on_files),
        ("bytes", sum(sizes.values()), config.budget__always_on_bytes),
    ):
        if used > limit:
            message = (
                f"{used:,} {unit} are marked `relevance: always`, over the ceiling of {limit:,}. "
                "Give some a narrower `relevance`."
            )
            path = context.store.always_loaded or min(sizes)
            yield Finding(path, 1, message, f"always-on {unit}", severity="warning")
