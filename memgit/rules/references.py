"""Citations of this repository's files and names that have since been renamed or removed."""

from __future__ import annotations

import re
from collections.abc import Iterator

from memgit.instructions.files import Instructions
from memgit.rules.background import Departure, Departures
from memgit.rules.claims import CLAIMS, Claim, claims_in, mentions_in
from memgit.rules.in_passing import LONGEST_DATE, is_in_passing
from memgit.rules.rule import Context, Finding, Fix, Rule
from memgit.store.edits import Edit
from memgit.store.store import Store
from memgit.text.dates import dates_in

# Settings, tools' folders, commands and stock names may stand in any folder or on any machine.
_ANYWHERE = (
    r"(?:\./)?(?:\.[^/]+/?|[^/]+\.(?:json|ya?ml|toml|ini)|(?:SKILL|README|BOOTSTRAP)\.md)|\./[^/.]+"
)

STALE = Rule(
    "stale-reference",
    "warning",
    finds="A cited file or folder of this repository that git shows as renamed or deleted, or a "
    "cited function, class, script or make target that is gone.",
    why="The agent looks for it, or trusts what the entry says of code that is gone. A citation "
    "that may be history or an example, and cannot be mended, is reported only with the change "
    "that causes it, and then by `memgit mend`. Set this rule's level to keep hearing of those.",
    details=[
        "What git never had may be on another machine or yet to be written, and is left alone. So "
        "is a dated record, finished work, and an entry that itself tells of the rename or the "
        "deletion.",
        "A dotted Python module in backticks or in a shell block, such as `shop.settings`, counts "
        "if git shows that its very file is gone. It is never rewritten.",
        "A line that still cites deleted code in other words is reported if the config sets this "
        "rule's level. With three new words at most, it also is by `mend`, and by `review` and "
        "`check --since` for the branch that deletes the code.",
        "A citation may be history or an example in quoted words, or as a bare name among others "
        "in brackets or in a sentence that first cites unrelated code, unless the file also cites "
        "it outside those.",
        "So may one beside another repository's name, or in a row whose first cell is struck out.",
        "So may a path that still leads somewhere from a folder that its sentence names or that "
        "its file's other paths start from, or without its first folder.",
        "So may one in a Jules journal or `lessons.md`, other than in a link, a command or `**How "
        "to apply:**`.",
        "So may one in a ledger, in instructions under `archive/`, or in a memory bank's "
        "`tasks.md` or always-loaded file, and the bare name of a bank's page.",
        "So may one in a note that has since gained a line about the same code, or has a date in "
        "its name, title or description. A date in its first line or two ticks count too, a "
        "bank's standing pages aside.",
        "So may one in a note's dated line, under its ticked heading, or in its sentence or "
        "heading that cites a commit or a ticket. In any file, so may a function or class in such "
        "a sentence, on a dated line, or in a list of names.",
        "In a Claude Code or Replit memory, so may one under `**Why:**` or past 5,000 bytes. "
        "Among more than three entries, and outside `**How to apply:**`, so may a function or "
        "class, and in a `project` memory a path that does not open its line.",
    ],
    example="- Retries are set in `src/old.py`.",
    fix="Writes the new path, in an entry that is older than the rename.",
    facts=[CLAIMS],
    step="follow",
)


def stale_claims(store: Store, departed: Departures) -> Iterator[tuple[Claim, Departure]]:
    sources = sorted({source for source, _, _ in departed} & store.parts.keys())
    mentioned: dict[str, set[str]] = {}
    for (source, target, _), gone in departed.items():
        if gone.is_mention and source in store.parts:
            mentioned.setdefault(source, set()).add(target.rpartition("/")[2])
    claims = list(claims_in(store, sources))
    for source, names in mentioned.items():
        found = mentions_in(store, source, names)
        claims += (one for one in found if one.key in departed and departed[one.key].is_mention)
    for claim in claims:
        if isinstance(store, Instructions) and _is_left_alone(store, claim):
            continue
        if (departure := departed.get(claim.key)) and not store.card(claim.source).is_retired:
            yield claim, departure


def is_read_first(store: Store, path: str) -> bool:
    """An agent is given these files unasked. Their blocks are maps and commands, not output."""
    return isinstance(store, Instructions) or path == store.always_loaded


def _is_left_alone(store: Instructions, claim: Claim) -> bool:
    """An import is for `link-dead`. A manual also has a change log, and names files by kind."""
    document = store.document(claim.source)
    if claim.target.endswith(".md") and b"@" in document.data[max(0, claim.start - 1) :][:2]:
        return True
    entry = document.entry_at(claim.line)
    if entry and entry.table and any(_is_day(cell.text) for cell in entry.cells):
        return True
    return claim.form not in ("link", "name") and bool(re.fullmatch(_ANYWHERE, claim.target))


def _is_day(text: str) -> bool:
    return len(text) <= LONGEST_DATE and bool(dates_in(text))


@STALE.in_store
def _stale_references(context: Context) -> Iterator[Finding]:
    lines: dict[tuple[str, int, str], list[tuple[Claim, Departure]]] = {}
    for claim, departure in stale_claims(context.store, context.history.departed):
        # A link may name its file twice, and a deleted file or folder takes its functions along.
        about = departure.was_at
        if claim.form == "name":
            holders = (about, *(about[:end] for end, sign in enumerate(about) if sign == "/"))
            cited = (path for path in holders if (claim.source, claim.line, path) in lines)
            about = next(cited, claim.target)
        lines.setdefault((claim.source, claim.line, about), []).append((claim, departure))
    for same in lines.values():
        claim, departure = same[0]
        edits = [edit for each in same for edit in _edits(context.store, *each)]
        reason = (
            f"followed the rename of {departure.was_at} to {departure.now_at} on line {claim.line}"
        )
        fix = Fix(reason, tuple(edits)) if edits else None
        message = f"{what_happened(claim, departure)}. {_remedy(departure, fix)}."
        cause = _cause(departure)
        found = Finding(claim.source, claim.line, message, claim.target, fix, cause=cause)
        is_asked_for = context.wants_doubts(STALE.name, claim.source)
        is_taken = departure.was_at in context.history.taken
        if departure.is_reworded:  # a branch cannot excuse itself
            is_due = is_asked_for or is_taken
        else:
            is_due = bool(fix or is_asked_for or is_taken)
            is_due = is_due or not is_in_passing(context.store, claim, departure)
        if is_due:
            yield found._replace(about=departure.was_at)


def _remedy(departure: Departure, fix: Fix | None) -> str:
    is_unsure = departure.is_split or departure.is_guess or departure.may_be_foreign
    why = f"Not followed: {departure.doubt}. " if departure.doubt and not fix else ""
    if is_unsure or not departure.now_at:
        return f"{why}Check whether the entry still holds"
    return f"{why}Cite the new path if it applies" if why else "Cite the new path"


def _edits(store: Store, claim: Claim, departure: Departure) -> Iterator[Edit]:
    if departure.spelling is None:
        return
    yield Edit(claim.source, claim.start, claim.end, departure.spelling.encode())
    if claim.form == "link" and departure.now_at:
        old, new = (path.rpartition("/")[2] for path in (departure.was_at, departure.now_at))
        start = claim.start - len(f"{old}](".encode())
        is_label = store.snapshot[claim.source].startswith(f"[{old}](".encode(), start - 1)
        if is_label and old != new and departure.spelling.endswith(new) and "]" not in new:
            yield Edit(claim.source, start, start + len(old.encode()), new.encode())


def _cause(departure: Departure) -> str:
    """One commit's deletions, or its moves that one reason holds back."""
    return f"{'moved' if departure.now_at else 'deleted'} by {departure.commit} {departure.doubt}"


def what_happened(claim: Claim, departure: Departure) -> str:
    when = f"in commit {departure.commit[:7]}" if departure.commit else "by this change"
    if departure.took_steps and departure.commit:
        when = f"in steps, the first {when}"
    if departure.is_split:
        return f"{claim.target} was split up, and part of it went to {departure.now_at} {when}"
    if departure.is_guess:
        return f"{claim.target} was deleted, or renamed to {departure.now_at}, {when}"
    if departure.now_at:
        return f"{claim.target} was renamed to {departure.now_at} {when}"
    if claim.form == "name":
        return f"`{claim.target}` was removed from {departure.was_at} {when}"
    return f"{claim.target} was deleted {when}"
