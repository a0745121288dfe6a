"""What a section of a daily log reports: upkeep, one piece of work, or loose remarks."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from memgit.judge import is_done_status, is_recap, remarks_in, shorten, without_times
from memgit.judge.lexicon import log_lines
from memgit.passes.flush.assertion import sets_aside
from memgit.text.labels import split_label
from memgit.text.patterns import lazy
from memgit.text.sentences import clauses
from memgit.text.words import width

_SUBTITLE = lazy(r"\s[—–|-]\s|: |：")
_PULL_REQUEST = lazy(r"(?:/pull/|\bPR\W{0,6}#)(\d+)")
_ASIDE = lazy(r" ?\([^()]*\)")
_CELL = 160


class Report(NamedTuple):
    """One article, digest or thing built. `kind` is the purpose of the section that lists such."""

    kind: str
    name: str
    detail: str
    reference: str
    sure: bool
    """Whether labelled fields say what was made, and nothing says that it is not done."""
    likely: bool = False
    """The same, but for a name that was read out of a sentence."""

    @property
    def text(self) -> str:
        return " — ".join(filter(None, (self.name, self.reference, self.detail)))


def is_about_one_piece(heading: str) -> bool:
    return any(cue().search(heading) for cue in log_lines.REPORTS.values())


def column_role(title: str) -> str:
    """`date`, `name`, `detail`, `reference`, or "" for a column that a report cannot fill."""
    return next((role for role, cue in log_lines.COLUMNS.items() if cue().search(title)), "")


def brief(text: str, room: int = _CELL) -> str:
    """The text, or its leading clauses if it is longer than `room`."""
    if width(text) > room and (gist := shorten(text, room)):
        text = gist
    return clauses(text)[0] if width(text) > 1.25 * room else text


def _fields(lines: Sequence[str]) -> dict[str, str]:
    pairs = (split_label(line) for line in reversed(lines))
    return {
        _ASIDE().sub("", label): value.strip()
        for label, value in pairs
        if label and not log_lines.EMPTY().match(value)
    }


def _values(fields: dict[str, str], labels: Sequence[str]) -> Iterator[str]:
    return (fields[label] for label in labels if label in fields)


def _names(kind: str, subtitle: str, fields: dict[str, str], lines: Sequence[str]) -> list[str]:
    """The name by its label, by a sentence that announces it, and for want of better."""
    if kind == "built":
        made = (found[1] or found[2] for line in lines if (found := log_lines.MADE().match(line)))
        labelled = subtitle or next(_values(fields, log_lines.NAMES[kind]), "")
        names = [labelled, next(made, ""), next(_values(fields, ("target", "skill")), "")]
        return [_SUBTITLE().split(name)[0] for name in names]
    titles = (
        value
        for value in _values(fields, log_lines.NAMES[kind])
        if not re.search(r"/\S*\.\w", value)
    )
    quoted = (found[1] for line in lines if (found := log_lines.QUOTED().search(line)))
    return [_unquoted(title) for title in (next(titles, ""), next(quoted, ""), subtitle)]


def _unquoted(title: str) -> str:
    whole = re.match(r"[\"“*]+([^\"”*]+)[\"”*]+(?:$|[ .,])", title)
    return whole[1] if whole else re.sub(r" \((?:[^()]{24}|unchanged).*", "", title)


def _is_done(heading: str, fields: dict[str, str], lines: Sequence[str]) -> bool:
    """Whether every remark on the standing of the work, if there is any, says just `done`."""
    remarks = [*_values(fields, ("status", "state", "result", "outcome", "状态"))]
    if not all(
        is_done_status(remark) or log_lines.WENT_WELL().fullmatch(remark) for remark in remarks
    ):
        return False
    pull_request = [value for label, value in map(split_label, lines) if label == "pr"]
    if not all(re.search(r"(?:#|/pull/|^)\d", value) for value in pull_request):
        return False
    return not any(map(sets_aside, [_SUBTITLE().split(heading)[0], *remarks_in(heading)]))


def report(heading: str, lines: Sequence[str]) -> Report | None:
    """The one piece of work that a section is about, if it is about one."""
    if log_lines.NOT_A_REPORT().search(heading) or is_recap(heading):
        return None
    title, *rest = (part.strip(" *") for part in _SUBTITLE().split(without_times(heading)))
    kind = next((kind for kind, cue in log_lines.REPORTS.items() if cue().search(title)), "")
    fields = _fields(lines)
    is_done = _is_done(heading, fields, lines)
    is_sure = is_done and bool(kind)
    if not kind and "thesis" in fields:
        kind = "articles"
    elif not kind and any(log_lines.MADE().match(line) for line in lines):
        kind = "built"
    if not kind or any(log_lines.NOTHING_MADE().search(line) for line in lines):
        return None
    subtitle = next(filter(None, rest), "")
    detail = next(_values(fields, log_lines.DETAILS[kind]), "")
    if kind == "digests":
        is_sure &= bool(detail)
        told = detail or _covered(lines)
        found = Report(kind, title, brief(told or subtitle), "", is_sure, is_done and bool(told))
        return found if found.detail else None
    labelled, announced, last_resort = _names(kind, subtitle, fields, lines)
    if not (name := labelled or announced or last_resort):
        return None
    is_sure &= bool(labelled)
    is_likely = is_done and bool(labelled or announced)
    if kind == "articles":
        detail = detail or ("" if is_sure else _covered(lines))
        return Report(kind, brief(name), brief(detail), "", is_sure, is_likely)
    described = (_SUBTITLE().split(value, 1) for value in _values(fields, log_lines.NAMES[kind]))
    detail = detail or next((parts[-1] for parts in described if parts[-1] != name), "")
    is_sure &= bool(detail)
    detail = detail or next((m[3] for line in lines if (m := log_lines.MADE().match(line))), "")
    reference = _pull_request(fields, lines)
    detail = brief(detail.replace(f" ({reference})", ""))
    return Report(kind, brief(name), detail, reference, is_sure, is_likely and bool(detail))


def _covered(lines: Sequence[str]) -> str:
    return next((found[1] for line in lines if (found := log_lines.COVERING().search(line))), "")


def _pull_request(fields: dict[str, str], lines: Sequence[str]) -> str:
    """The work's own pull request. Any other line may be speaking of an earlier one."""
    own = [
        f"PR {value}" for value in _values(fields, ("pr", "pr url", "pr opened", "pull request"))
    ]
    own += filter(log_lines.MADE().match, lines)
    return next((f"PR #{found[1]}" for text in own if (found := _PULL_REQUEST().search(text))), "")


def trouble_and_remedy(lines: Sequence[str]) -> tuple[str, str] | None:
    """The `Problem:` and the `Fix:` of a section, which are one lesson only together."""
    fields = _fields(lines)
    trouble, remedy = (
        next(_values(fields, log_lines.TROUBLE), ""),
        next(_values(fields, log_lines.REMEDY), ""),
    )
    return (trouble, remedy) if trouble and remedy else None
