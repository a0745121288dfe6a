"""What commits took out of the code, and what a tree holds. Plumbing, as the hook asks too."""

import os
import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import NamedTuple

from memgit.git.log import PATCH, UNQUOTED
from memgit.git.objects import literal
from memgit.git.repo import Repo

_REMOVALS = (*PATCH, "--find-renames", "--diff-filter=MDR")
_AT_ONCE = 200
_SPECIAL = r"[\\.\[^$*+?(){|]"  # in an extended regular expression
_MOST_HUNKS = 300


class Files:
    """The files of some names in any folder. Each is a whole name, or `*` and an ending."""

    def __init__(self, names: Iterable[str]) -> None:
        self._endings = tuple(name[1:] if name[0] == "*" else f"/{name}" for name in names)
        # Git matches a lone leading `*` many times faster than `**/`.
        self.pathspecs = [f"*{ending}" for ending in self._endings]
        self.pathspecs += literal(ending[1:] for ending in self._endings if ending[0] == "/")

    def holds(self, path: str) -> bool:
        return f"/{path}".endswith(self._endings)


class FilesBut(Files):
    """All the others. Their names are in lower case, and stand for any."""

    def __init__(self, names: Iterable[str]) -> None:
        super().__init__(names)
        self.pathspecs = [".", *(f":(exclude,icase)*{ending}" for ending in self._endings)]

    def holds(self, path: str) -> bool:
        return not super().holds(path.lower())


def is_partial(repo: Repo) -> bool:
    """In a partial clone, reading old files would fetch each one over the network."""
    return any(key.endswith((".promisor", ".partialclone")) for key in repo.settings)


def object_ids(repo: Repo, places: Sequence[tuple[str, str]]) -> list[str | None]:
    """What each revision holds at each path: a file, a folder or nothing."""
    if not places:
        return []
    asked = "".join(f"{revision}:{path.replace(chr(10), '?')}\n" for revision, path in places)
    answers = repo.text("cat-file", "--batch-check=%(objectname)", stdin=os.fsencode(asked))
    return [None if " " in answer else answer for answer in answers.split("\n")]


def lines_removed(
    repo: Repo, commits: Sequence[str], pathspecs: Sequence[str]
) -> Iterator[tuple[str, str, str]]:
    """The commit, the file and the text of each line that these commits removed."""
    stdin = "".join(f"{commit}\n" for commit in commits).encode()
    command = (*UNQUOTED, "diff-tree", "--stdin", "-r", *_REMOVALS, "--", *pathspecs)
    with repo.streaming(*command, stdin=stdin) as output:
        yield from _removed(output)


def lines_removed_since(
    repo: Repo, base: str, tree: Sequence[str], pathspecs: Sequence[str]
) -> Iterator[tuple[str, str, str]]:
    """The same from `base` to a `tree`: a commit, `--cached`, or nothing for the work tree."""
    command = (*UNQUOTED, "diff", *_REMOVALS, base, *tree, "--", *pathspecs)
    with repo.streaming(*command, stdin=b"") as output:
        yield from _removed(output)


def _removed(patch: Iterable[bytes]) -> Iterator[tuple[str, str, str]]:
    commit, path, in_header = "", "", False
    for line in patch:
        if line.startswith(b"-"):
            text = line.decode(errors="replace").rstrip("\t\r\n")
            if in_header:
                path = text.removeprefix("--- a/")
            else:
                yield commit, path, text[1:]
        elif line.startswith((b"diff ", b"@@")):
            in_header = line.startswith(b"diff ")
        elif not line.startswith(b"+") and re.fullmatch(rb"[0-9a-f]{40,64}\n", line):
            commit = line.decode().strip()


def lines_with(
    repo: Repo, tree: Sequence[str], words: Collection[str], pathspecs: Sequence[str]
) -> Iterator[tuple[str, str]]:
    """The file and the text of each line in a `tree` that holds one of these words."""
    searches = [[*(tree or ["--untracked"]), "--", *pathspecs]]
    if words and not tree:  # with --untracked, git skips a tracked file that .gitignore matches
        skipped = repo.records("ls-files", "-zci", "--exclude-standard", "--", *pathspecs)
        if skipped:
            searches.append(["--", *(literal(skipped) if len(skipped) <= _AT_ONCE else pathspecs)])
    for where in searches:
        yield from _grep(repo, tree, words, where)


def lines_of_files(
    repo: Repo, tree: Sequence[str], words: Collection[str], paths: Collection[str]
) -> Iterator[tuple[str, str]]:
    """The same in these very files, whatever git ignores."""
    where = [*(tree or ["--untracked", "--no-exclude-standard"]), "--", *literal(paths)]
    return _grep(repo, tree, words if paths else (), where)


def _grep(
    repo: Repo, tree: Sequence[str], words: Collection[str], where: Sequence[str]
) -> Iterator[tuple[str, str]]:
    flags = ("-IwEzH", "--no-color", "--no-line-number", "--no-column", "--no-recurse-submodules")
    ordered, prefix = sorted(words), "".join(f"{commit}:" for commit in tree)
    for start in range(0, len(ordered), _AT_ONCE):
        # Given a pattern for each word, git searches for them all again after each line it finds.
        pattern = "|".join(re.sub(_SPECIAL, r"\\\g<0>", w) for w in ordered[start:][:_AT_ONCE])
        output = repo.call("grep", *flags, f"-e{pattern}", *where, ok=(0, 1)).stdout
        for path, line in re.findall(rb"([^\0]*)\0(.*)\n", output):
            text = line.decode(errors="replace").rstrip("\r")
            yield os.fsdecode(path).removeprefix(prefix), text


def hunks_since(
    repo: Repo, base: str, tree: Sequence[str], paths: Collection[str], *, as_renamed: bool = False
) -> dict[str, list[str]]:
    """How these files differ from `base` in a `tree`, spacing aside. Keys are the old paths."""
    found: dict[str, list[str]] = {}
    ordered = sorted(paths)
    for start in range(0, len(ordered), _AT_ONCE):
        pathspecs = literal(ordered[start : start + _AT_ONCE])
        options = (*PATCH, "--unified=2", "--ignore-all-space", "--ignore-blank-lines")
        command = ("diff", *options, *["--find-renames"] * as_renamed, base, *tree)
        patch = repo.call(*UNQUOTED, *command, "--", *pathspecs).stdout
        for part in patch.decode(errors="replace").split("\ndiff --git "):
            header, *hunks = re.split(r"\n(?=@@ )", part, maxsplit=_MOST_HUNKS)
            if hunks and (path := re.search(r"(?m)^--- a/(.*?)\t?$", header)):
                found[path[1]] = hunks
    return found


class Written(NamedTuple):
    commit: str
    time: int
    earlier_path: str | None = None
    """Of the file before that commit, if it was there."""


def writers_of_lines(repo: Repo, revision: str | None, path: str) -> dict[int, Written]:
    """The commit that last changed each line of a file, spacing aside. None is the work tree."""
    flags = ("--incremental", "--no-textconv", "-w", "-M", "--ignore-revs-file=")
    blamed = repo.maybe(*UNQUOTED, "blame", *flags, *filter(None, [revision]), "--", path) or ""
    commit = r"(?m)^([0-9a-f]{40,64}) \d+ (\d+) (\d+)$"
    headers = re.findall(commit + r"\nauthor .*\n.*\nauthor-time (\d+)", blamed)
    times = {sha: int(time) for sha, _, _, time in headers}
    paths = r"\n(?:.*\n)*?(?:previous \w+ (.*)\n)?filename "
    return {
        int(first) + offset: Written(sha, times.get(sha, 0), earlier or None)
        for sha, first, count, earlier in re.findall(commit + paths, blamed)
        for offset in range(int(count))
        if sha != repo.null_id
    }
