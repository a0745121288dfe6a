"""Many findings of one cause, told as one."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Sequence

from memgit.phrasing import counted
from memgit.rules.check import all_rules
from memgit.rules.rule import Finding

FOLD = "The same goes for"
"""How the line starts that tells of the rest."""
_MOST_TOLD_APART = 3
_MOST_PLACES = 8


def folded(findings: Iterable[Finding]) -> list[Finding]:
    """The findings, each cause's first naming the places of the rest. No repair is folded away."""
    groups: dict[object, list[Finding]] = {}
    for position, finding in enumerate(_once(list(findings))):
        folds = finding.cause and not (finding.fix and all_rules()[finding.rule].step == "repair")
        key = (
            (finding.rule, finding.severity, finding.cause, bool(finding.fix))
            if folds
            else position
        )
        groups.setdefault(key, []).append(finding)
    told: list[Finding] = []
    for group in groups.values():
        for part in _by_file(group):
            told += part if len(part) <= _MOST_TOLD_APART else [_as_one(*part)]
    return told


def still_cited(stale: Iterable[Finding], first: Collection[str]) -> Iterator[str]:
    """A count for each of a few files that many lines cite. Those in `first` are named first."""
    places: dict[str, set[tuple[str, int]]] = {}
    for finding in stale:
        places.setdefault(finding.about, set()).add((finding.path, finding.line))
    many = {about: lines for about, lines in places.items() if len(lines) > _MOST_TOLD_APART}
    for about, lines in many.items() if len(many) <= _MOST_TOLD_APART else ():
        files = sorted({path for path, _ in lines}, key=lambda path: (path not in first, path))
        where = counted(len(files), "file")
        yield f"{len(lines):,} lines in {where} still cite {about}: {_listed(files)}"


def _once(findings: list[Finding]) -> Iterable[Finding]:
    """A link to a file that the change renames is both dead and stale."""
    dead = {(f.path, f.line, f.subject) for f in findings if f.rule == "link-dead"}
    for f in findings:
        is_mild = f.rule == "stale-reference" and f.severity == "warning"
        if not (is_mild and (f.path, f.line, f.subject) in dead):
            yield f


def _by_file(group: list[Finding]) -> Iterable[list[Finding]]:
    """A few files that one cause took are each told of on their own."""
    parts: dict[str, list[Finding]] = {}
    for finding in group:
        parts.setdefault(finding.about, []).append(finding)
    return parts.values() if len(parts) <= _MOST_TOLD_APART else [group]


def _as_one(first: Finding, *rest: Finding) -> Finding:
    in_one_file = all(finding.path == first.path for finding in rest)
    places = list(dict.fromkeys(str(f.line) if in_one_file else f"{f.path}:{f.line}" for f in rest))
    where = "at" if not in_one_file else "on lines" if len(places) > 1 else "on line"
    more = f"{FOLD} {len(rest)} more, {where} {_listed(places)}"
    if files := list(dict.fromkeys(f.about for f in rest if f.about != first.about)):
        more += f" They concern {len(files)} other files: {_listed(files)}"
    elif names := list(dict.fromkeys(f.subject for f in rest if _is_another(f.subject, first))):
        more += f" Those lines name {_listed(names)}" * (first.subject in first.message)
    return first._replace(message=f"{first.message}\n{more}", stands_for=1 + len(rest))


def _is_another(subject: str, first: Finding) -> bool:
    """Whether it is more than another way to write what the first is about."""
    return subject not in first.message and not first.about.endswith(subject.strip("./"))


def _listed(names: Sequence[str]) -> str:
    return ", ".join(names[:_MOST_PLACES]) + ("…" if len(names) > _MOST_PLACES else ".")
