"""Cited functions, classes, scripts and targets that have gone."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from fnmatch import fnmatchcase
from functools import partial
from itertools import compress

from memgit.citations.names import KINDS, defined_by, kind_of
from memgit.engine.code.codebase import Codebase
from memgit.engine.code.moves import UNCOMMITTED
from memgit.engine.code.searching import words_in
from memgit.engine.code.writing import Writing
from memgit.git.code import (
    Files,
    FilesBut,
    is_partial,
    lines_removed,
    lines_removed_since,
    lines_with,
)
from memgit.layouts.discovery import is_foreign
from memgit.rules.background import Departure
from memgit.rules.claims import Claim

_DEFINING = Files(glob for kind in KINDS for glob in kind.files)
# Nothing from there is reported, and a commit that deletes it takes git half a minute to print.
_NOT_INSTALLED = (":(exclude)node_modules/*", ":(exclude)*/node_modules/*")
_PROSE = ("*.md", "*.mdx", "*.mdc", "*.rst", "*.txt", "*.log", "*.jsonl", "*.patch", "*.diff")
_NOT_PROSE = FilesBut(_PROSE)
_COMMENT = r"\s*(?://|/\*|[*#] )"
_RULE = r"(?!\s)([^:=#]+):(?!:*=)"


def removed_names(
    code: Codebase, commits: Sequence[str], wanted: Collection[str] | None = None
) -> dict[str, Departure]:
    """The definitions that these commits, or what is not committed, last removed."""
    if is_partial(code.repo):
        return {}
    removed: dict[str, Departure] = {}
    lines = lines_removed_since(code.repo, code.head, code.tree, _DEFINING.pathspecs)
    pending = _definitions(lines if any(map(_DEFINING.holds, code.uncommitted)) else ())
    past = code.per_commit("undefined", commits, partial(_read_definitions, code))
    for commit, definitions in (pending | past).items():
        for name, path in definitions:
            if (wanted is None or name in wanted) and not is_foreign(path):
                removed.setdefault(name, Departure(commit, path))
    return removed


def departed_names(
    code: Codebase,
    claims: Sequence[Claim],
    removed: Mapping[str, Departure],
    writing: Writing | None,
) -> list[tuple[Claim, Departure]]:
    suspects = [claim for claim in claims if claim.form == "name" and claim.target in removed]
    present = present_names(code, {claim.target for claim in suspects})
    stale = [claim for claim in suspects if claim.target not in present]
    if not writing:
        return [(claim, removed[claim.target]) for claim in stale]
    commits = {claim: removed[claim.target].commit for claim in stale}
    older = _written_while_defined(code, commits, writing, writing.lines_before([*commits.items()]))
    for claim in older:
        del commits[claim]
    lines = writing.lines_reworded([*commits.items()])
    rest = dict(compress(commits.items(), lines))
    reworded = _written_while_defined(code, rest, writing, list(filter(None, lines)))
    return [
        (claim, removed[claim.target]._replace(is_reworded=claim in rest))
        for claim in (*older, *reworded)
    ]


def _read_definitions(code: Codebase, commits: list[str]) -> dict[str, list[tuple[str, str]]]:
    pathspecs = [*_DEFINING.pathspecs, *_NOT_INSTALLED]
    return _definitions(lines_removed(code.repo, commits, pathspecs))


def _definitions(lines: Iterable[tuple[str, str, str]]) -> dict[str, list[tuple[str, str]]]:
    found: dict[str, list[tuple[str, str]]] = {UNCOMMITTED: []}
    for commit, path, line in lines:
        for name in defined_by(path, line):
            found.setdefault(commit, []).append((name, path))
    return found


def present_names(code: Codebase, names: Collection[str]) -> set[str]:
    """A function that any code still names may come from a library, or be generated."""
    found: set[str] = set()
    for kind in KINDS:
        words = {kind_of(name)[1]: name for name in names if kind_of(name)[0] is kind}
        files, said = Files(kind.files) if kind.runner else _NOT_PROSE, partial(_said, kind.runner)
        found.update(words[word] for word in words_in(code, files, words, kind.runner, said))
        for word in sorted(words) if kind.runner == "make" else ():
            by_pattern = partial(_stem_fitting, word)
            if words[word] not in found and words_in(code, files, ["%"], f"% {word}", by_pattern):
                found.add(words[word])
    return found


def _stem_fitting(target: str, line: str) -> list[str]:
    """The rule `test-%:` defines `test-unit`. A bare `%:` only swallows arguments."""
    patterns = rule[1].split() if (rule := re.match(_RULE, line)) else ()
    return ["%" for one in patterns if one != "%" and fnmatchcase(target, one.replace("%", "*"))]


def _said(runner: str, line: str) -> list[str]:
    if runner == "npm run":
        return re.findall(r'"([^"]+)"\s*:', line)
    if runner:  # a recipe's own lines are indented, and define nothing
        text = "" if line[:1] in "\t #" else line.partition("#")[0]
        rule = re.match(_RULE, text)  # a variable may list targets, but a prerequisite is none
        return re.findall(r"[\w.-]+", rule[1] if rule else text)
    return [] if re.match(_COMMENT, line) else re.findall(r"\w+", line, re.ASCII)


def _written_while_defined(
    code: Codebase, commits: Mapping[Claim, str], writing: Writing, lines: Sequence[int | None]
) -> list[Claim]:
    by_commit: dict[str | None, list[Claim]] = {}
    for (claim, commit), line in zip(commits.items(), lines, strict=True):
        by_commit.setdefault(writing.written_in(claim, commit, line), []).append(claim)
    older: list[Claim] = []
    for written, claims in by_commit.items():
        questions = [(written, claim.target) for claim in claims] if written else []
        older += compress(claims, code.settled("defined", questions, partial(_defined, code)))
    return older


def _defined(code: Codebase, questions: list[tuple[str, str]]) -> list[bool]:
    """Whether each name is defined in its commit, which is the same for all."""
    words = {kind_of(name)[1] for _, name in questions}
    lines = lines_with(code.repo, [questions[0][0]], words, _DEFINING.pathspecs)
    defined = {name for path, text in lines for name in defined_by(path, text)}
    return [name in defined for _, name in questions]
