"""Many findings of one cause, told as one."""

from __future__ import annotations

from collections.abc import Iterable

from memgit.rules.check import all_rules
from memgit.rules.rule import Finding

_MOST_TOLD_APART = 3
_MOST_PLACES = 8


def folded(findings: Iterable[Finding]) -> list[Finding]:
    """The findings, each cause's first naming the places of the rest. No repair is folded away."""
    groups: dict[object, list[Finding]] = {}
    for position, finding in enumerate(findings):
        folds = finding.cause and not (finding.fix and all_rules()[finding.rule].step == "repair")
        key = (
            (finding.rule, finding.severity, finding.cause, bool(finding.fix))
            if folds
            else position
        )
        groups.setdefault(key, []).append(finding)
    told: list[Finding] = []
    for group in groups.values():
        told += group if len(group) <= _MOST_TOLD_APART else [_as_one(*group)]
    return told


def _as_one(first: Finding, *rest: Finding) -> Finding:
    in_one_file = all(finding.path == first.path for finding in rest)
    places = list(dict.fromkeys(str(f.line) if in_one_file else f"{f.path}:{f.line}" for f in rest))
    listed = ", ".join(places[:_MOST_PLACES]) + ("…" if len(places) > _MOST_PLACES else ".")
    where = "at" if not in_one_file else "on lines" if len(places) > 1 else "on line"
    more = f"The same goes for {len(rest)} more, {where} {listed}"
    return first._replace(message=f"{first.message}\n{more}")
