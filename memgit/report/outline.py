"""What a review says, and in which order, whatever the format."""

from __future__ import annotations

from collections import Counter
from typing import Any, NamedTuple, get_args

from memgit.phrasing import counted, entries, some_of
from memgit.queries.review.loading import subagent_of
from memgit.queries.review.model import Affected, Fate, FileChange, Item, OtherFile, Review, Setting
from memgit.report.detail import ACTIONS, counts, own_changes
from memgit.report.json import outcome_json
from memgit.report.lines import tally
from memgit.report.safe import excerpt
from memgit.rules.rule import Finding
from memgit.screen.hidden import untag, visible

Row = FileChange | OtherFile | Item | Finding | Setting | Affected
"""An item stands alone where something in it is in doubt."""

_ALARMS = ("secret", "injection", "hidden-text", "memory-loss")
_MOST_AFFECTED = 8
_MOST_PATHS = 3
_LONGEST_QUOTE = 600
_EDITS = ("edited", "rewritten")
_FATES: tuple[Fate, ...] = get_args(Fate)


class Group(NamedTuple):
    title: str
    rows: list[Row]


def needs_attention(review: Review) -> list[Row]:
    return [
        *sorted((f for f in review.findings if _is_alarm(f, review)), key=_alarm_order),
        *(setting for setting in review.settings if setting.weakens),
        *(f for f in review.findings if f.rule not in _ALARMS and f.severity == "error"),
        *(item for item in review.items if item.provenance.derived or item.misquoted),
    ]


def _is_alarm(finding: Finding, review: Review) -> bool:
    """A mere warning of loss is none where new text took the place of what left."""
    if finding.rule != "memory-loss" or finding.severity != "warning":
        return finding.rule in _ALARMS
    losers = [file for file in review.files if file.loses]
    if not losers or not all(file.live and file.fate != "deleted" for file in losers):
        return True
    items = [item for file in losers for item in file.items]
    left = sum(len(item.before) for item in items if item.action == "removed")
    return 2 * sum(len(item.after) for item in items if item.action == "added") < left


def is_upkeep(finding: Finding, review: Review, is_in_sight: bool) -> bool:
    """Whether a finding only says that entries left, which is no alarm or is plain to see."""
    is_notice = (finding.rule, finding.subject) == ("memory-loss", "upkeep")
    is_notice &= finding.severity == "warning"
    return is_notice and (is_in_sight or not _is_alarm(finding, review))


def groups(review: Review, with_guesses: bool = True) -> list[Group]:
    """What needs a person comes first."""
    others = [f for f in review.findings if not _is_alarm(f, review)]
    files = sorted(review.files, key=lambda f: (not f.loses, _FATES.index(f.fate)))
    found = [
        Group("Needs attention", needs_attention(review)),
        Group("Always loaded", [f for f in files if f.loaded and not subagent_of(f.path)]),
        Group("Loaded by one subagent", [f for f in files if f.loaded and subagent_of(f.path)]),
        Group("Not loaded automatically", [file for file in files if file.on_demand]),
        Group("Other memory", [f for f in files if f.live and not (f.loaded or f.on_demand)]),
        Group("Linked or imported", [file for file in review.others if file.loaded]),
        Group("New warnings", [finding for finding in others if finding.severity != "error"]),
        _may_be_outdated(review, with_guesses),
        Group("Config", [setting for setting in review.settings if not setting.weakens]),
        Group("Logs and archives", [file for file in files if not file.live]),
        Group(
            "Other files in memory's folder", [file for file in review.others if not file.loaded]
        ),
    ]
    return [group for group in found if group.rows]


def _may_be_outdated(review: Review, with_guesses: bool) -> Group:
    told = _outdated(review, with_guesses)
    shown: list[Row] = [*told[:_MOST_AFFECTED]]
    part = f" ({len(shown)} of {len(told):,}; JSON has all)" if len(shown) < len(told) else ""
    return Group(f"May be outdated{part}", shown)


def _outdated(review: Review, with_guesses: bool) -> list[Affected]:
    """A file that was merely touched would bury the author's changes, or a surer sign."""
    rows = _unwarned(review)
    if not (review.files or any(one.is_pointed for one in review.affected)):
        return rows
    return [r for r in rows if r.is_gone or (r.is_pointed and (with_guesses or not review.files))]


def _unwarned(review: Review) -> list[Affected]:
    warned = {(finding.path, finding.line) for finding in review.findings}
    # A folded warning names the other places itself.
    folded = "\n".join(finding.message for finding in review.findings if finding.stands_for > 1)
    return [a for a in review.affected if (a.path, a.line) not in warned and a.reason not in folded]


def _alarm_order(finding: Finding) -> int:
    return _ALARMS.index(finding.rule)


def headline(review: Review) -> str:
    """Whole notes, then the entries of other live files, then the logs."""
    if review.is_empty:
        return f"No change to {'the words of ' * bool(review.reformatted)}memory."
    live = [file for file in review.files if file.live]
    edited = [f for f in live if f.fate in _EDITS or (f.fate == "renamed" and own_changes(f))]
    whole = [file for file in live if file.fate not in _EDITS]
    fates = Counter(file.fate for file in whole)
    noun = "file" if any(file.loaded for file in whole) else "note"
    parts = [f"{counted(fates[fate], noun)} {fate}" for fate in _FATES if fates[fate]]
    if edited:
        where = f" in {counted(len(edited), 'file')}" * (len(review.files) > 1)
        parts.append(_entry_counts(edited) + where)
    if history := [file for file in review.files if not file.live]:
        parts.append(f"{_entry_counts(history)} in logs and archives")
    loaded = sum(file.loaded for file in review.others)
    if loaded:
        parts.append(f"{counted(loaded, 'linked or imported file')} changed")
    if len(review.others) > loaded:
        parts.append(f"{counted(len(review.others) - loaded, 'other file')} changed")
    is_untouched = not (review.stores or review.settings)  # a file may have been unreadable
    nothing = "no instruction file changed" if is_untouched else "no entry changed"
    sentences = ["; ".join(parts) or nothing]
    if history and not (live or review.derived or review.settings or loaded):
        sentences.append("memory itself is unchanged")
    if unsourced := sum(bool(item.unsourced) for item in review.items):
        sentences.append(f"{entries(unsourced)} with a figure that no log holds")
    sentences += filter(None, [tally(review.findings, "new ")])
    return " ".join(f"{sentence[0].upper()}{sentence[1:]}." for sentence in sentences)


def only_adds(review: Review) -> bool:
    if any(file.loaded for file in review.others) or not any(f.live for f in review.files):
        return False
    return all(item.action == "added" for file in review.files for item in file.items)


def is_unsafe(review: Review) -> bool:
    """Beside such an alarm, any comfort would mislead."""
    return any(finding.rule in _ALARMS[:3] for finding in review.findings)


def all_clear(review: Review) -> str:
    """Only the screens: the word rules for copies and contradictions miss too many."""
    if review.is_empty or is_unsafe(review):
        return ""
    if review.is_clean:
        return "Checks found no secret, hidden text or known injection phrase."
    return "" if review.findings else "No new findings."


def dead_ends(review: Review) -> str:
    """A path may be local, and a note yet to be written, so these are no findings."""
    missing = {
        "Cited paths that the repository lacks include": review.missing,
        "Linked, but no note has the name": review.unwritten,
    }
    return " ".join(
        f"{what}: {some_of([f'`{excerpt(name)}`' for name in dict.fromkeys(names)], _MOST_PATHS)}."
        for what, names in missing.items()
        if names
    )


def _entry_counts(files: list[FileChange]) -> str:
    """Such as `1 entry removed, 2 added`."""
    own = (own_changes(file) if file.live else file.items for file in files)
    changes = counts(dict.fromkeys(item for items in own for item in items))
    number, _, rest = changes.partition(" ")
    return f"{number} {'entry' if number == '1' else 'entries'} {rest}" if changes else "changes"


def left_out(review: Review, with_guesses: bool = True) -> str:
    """What is counted and not listed."""
    parts = []
    if derived := review.derived - len(review.stamps):
        what = "stamps, counters, or index rows that repeat their note"
        parts.append(f"{counted(derived, 'change')} to {what}")
    if review.reformatted:
        parts.append(f"new numbering, bullets or spacing in {entries(review.reformatted)}")
    said = [f"Also: {'; '.join(parts)}."] if parts else []
    guesses = sum(one.is_pointed and not one.is_gone for one in _unwarned(review))
    if guesses and review.files and not with_guesses:
        said.append(f"Code changed that is cited by {entries(guesses)} (see `memgit review`).")
    touched = sum(not one.is_pointed for one in _unwarned(review))
    if touched and not review.files and any(one.is_pointed for one in review.affected):
        said.append(f"A file changed that is cited by {entries(touched)} (see `--format json`).")
    return " ".join(said)


def fullness(review: Review, path: str) -> str:
    """An always-loaded file against its tightest limit, such as `28 of 200 lines (+1)`."""
    sizes = [size for size in review.sizes if size.path == path and size.after]
    if not sizes:
        return ""
    size = max(sizes, key=lambda size: size.after / size.limit if size.limit else 0)
    is_over = size.limit and size.after > size.limit
    limit = f" of {size.limit:,}" if size.limit and not is_over else ""
    growth = f" ({size.after - size.before:+,})" * (size.before not in (0, size.after))
    unit = size.unit if size.limit or size.after > 1 else size.unit.removesuffix("s")
    over = f", over its limit of {size.limit:,}" if is_over else ""
    return f"{size.after:,}{limit} {unit}{growth}{over}"


class Quotes:
    """The changed entry that a finding is about."""

    def __init__(self, review: Review) -> None:
        wanted = {(f.path, f.line) for f in review.findings if f.rule in _ALARMS[:3]}
        self._texts = {
            (item.unit.path, line): item.after
            for item in review.items
            if item.after and wanted
            for line in range(item.unit.line, item.unit.last_line + 1)
            if (item.unit.path, line) in wanted
        }

    def of(self, finding: Finding) -> list[str]:
        text = self._texts.get((finding.path, finding.line)) if finding.rule in _ALARMS[:3] else ""
        if not text:
            return []
        decoded = untag(text)
        spelt = (
            [f"A model reads: {excerpt(decoded, _LONGEST_QUOTE)}"]
            if finding.rule == "hidden-text"
            else []
        )
        return [excerpt(text, _LONGEST_QUOTE), *(spelt if decoded != text else [])]


def as_json(review: Review) -> dict[str, Any]:
    items = sorted(review.items, key=_json_order)
    return outcome_json(review) | {
        "base": review.base,
        "head": review.head,
        "changes": [
            {
                "action": item.action,
                "path": item.unit.path,
                "line": item.unit.line,
                "section": list(map(visible, item.unit.section)),
                "before": visible(item.before) or None,
                "after": visible(item.after) or None,
                "reason": item.reason,
                "source": item.source or None,
                "derived": False,
                "always_loaded": item.loaded,
                "quotes": [{"source": s, "quote": q} for s, q in item.provenance.quotes],
                "computed": [{"value": v, "how": how} for v, how in item.provenance.derived],
                "misquoted": item.misquoted,
                "unsourced": item.unsourced,
            }
            for item in items
        ],
        "files": [
            {
                "action": file.fate,
                "path": file.path,
                "other": file.other or None,
                "description": visible(file.description) or None,
                "always_loaded": file.loaded,
                "labels": [visible(i.after or i.before) for i in file.items if i.is_frame],
            }
            for file in review.files
        ],
        "other_files": [
            {
                "action": file.fate,
                "path": file.path,
                "loaded": file.loaded,
                "link": file.link or None,
                "lines": list(map(visible, file.lines)) if file.loaded and file.lines else None,
            }
            for file in review.others
        ],
        "derived_changes": review.derived,
        "always_loaded": [size._asdict() for size in review.sizes],
        "settings": [setting._asdict() for setting in review.settings],
        "affected": [
            {key: getattr(one, key) for key in ("path", "line", "reason", "is_pointed")}
            | {"text": visible(one.text)}
            for one in review.affected
        ],
        "revert": review.revert or None,
    }


def _json_order(item: Item) -> tuple[int, ...]:
    is_history = item.action == "added" and not item.unit.live
    is_routine = item.action != "removed" and not item.loaded
    return (
        item.action == "moved",
        item.action != "removed",
        is_routine,
        is_routine and is_history,
        ACTIONS.index(item.action),
    )
