"""Every question that memgit asks of history, each in few and bounded calls."""

from __future__ import annotations

import os
import re
from collections.abc import Collection, Iterable, Sequence
from datetime import date
from itertools import pairwise

from memgit.errors import MemgitError
from memgit.git.log import (
    COMMITS,
    NEUTRAL,
    PATCH,
    UNQUOTED,
    Commit,
    FileChange,
    FileVersion,
    Patch,
    Step,
    Touch,
    read_commits,
    read_patch,
    read_steps,
    read_touches,
    since,
)
from memgit.git.objects import literal
from memgit.git.repo import GitError, Repo

_MOST_COMMITS = 500
_MOST_PATHSPECS = 200  # Past this, matching them costs git more than listing everything.
_MERGED = r"Merge pull request #(\d+)\b|Merged? PR #(\d+)\b|(?!Revert\b).*\(#(\d+)\)$"
_REMOVED_LINE = r"(?m)^-(?!-- \"?a/)(.*)"


class History:
    def __init__(self, repo: Repo) -> None:
        self.repo = repo

    # Recap, review and `why` read through GitPython.

    def _ask(self, *arguments: str) -> str:
        from git import Git  # Its import costs several Python start-ups.

        status, output, cause = Git(self.repo.root).execute(
            ["git", *UNQUOTED, *arguments],
            with_extended_output=True,
            with_exceptions=False,
            stdout_as_string=False,
            strip_newline_in_stdout=False,
        )
        if status:
            raise GitError(f"git {arguments[0]} failed: {cause.strip()}")
        return str(output, errors="replace")

    def _ids(self, *arguments: str) -> list[str]:
        output = self._ask("log", *NEUTRAL, "--format=%H", "--no-patch", *arguments)
        return list(dict.fromkeys(output.split()))

    def commits(self, *revisions: str, limit: int, only: Sequence[str] = ()) -> list[Commit]:
        """The newest `limit` of `revisions`, oldest first. `only` holds `git log` filters."""
        options = (*NEUTRAL, *COMMITS, "--date-order", f"--max-count={limit}", *only)
        try:
            output = self._ask("log", *options, "--end-of-options", *revisions, "--")
        except GitError as error:
            raise MemgitError(
                f"git cannot list the commits of {' '.join(revisions)}. "
                "Name a range that `git log` accepts, such as main..HEAD."
            ) from error
        return list(read_commits(output))[::-1]

    def commit(self, sha: str) -> Commit:
        return self.commits(sha, limit=1)[0]

    def changed_lines(self, sha: str, paths: Sequence[str] = ()) -> list[FileChange]:
        """What a commit did to each of these files, or to every file."""
        patch = self._ask("log", *NEUTRAL, *PATCH, "--format=", "-1", sha, "--", *literal(paths))
        return list(read_patch(patch))

    def last_to_write(self, commit: str, path: str, first: int, last: int) -> list[str]:
        """The commits that wrote these lines as they are at `commit`."""
        options = ("--incremental", "--no-textconv", f"-L{first},{last}")
        try:
            blamed = self._ask("blame", *options, commit, "--", path)
        except GitError:
            return []
        return list(dict.fromkeys(re.findall(r"(?m)^([0-9a-f]{40,64}) \d+ \d+ \d+$", blamed)))

    def last_to_touch(self, commit: str, path: str, *, creating: bool = False) -> list[str]:
        """The latest commit up to `commit` that changed the file, or that created it; or none."""
        only = ["--diff-filter=A", "--no-renames"] if creating else []
        return self._ids("-1", *only, commit, "--", *literal([path]))

    def changing_text(self, revisions: str, path: str, text: bytes | None) -> list[str]:
        """The commits, newest first, that put this text into a file or took it out. Merges too.

        Without a text, all the commits that changed the file.
        """
        search = [f"-S{os.fsdecode(text)}"] if text else []
        options = ("--topo-order", "--full-history", "--diff-merges=separate", "--no-patch")
        return self._ids(*options, *search, revisions, "--", *literal([path]))

    def changing_words(self, commit: str, words: Sequence[str], limit: int) -> list[str]:
        """The commits, newest first, that added these words to markdown, or removed them.

        The words must hold only letters and digits.
        """
        pattern = "([^[:alnum:]]|[[:space:]])+".join(words)
        search = ("--full-history", "--regexp-ignore-case", "--pickaxe-regex", f"-S{pattern}")
        return self._ids(f"-{limit}", "--find-renames", *search, commit, "--", ":(icase)*.md")

    # The commit hook may ask the rest, so it is plain plumbing.

    def _log(self, *arguments: str) -> str:
        """A history that git cannot list, as before the first commit, is empty."""
        done = self.repo.call(*UNQUOTED, "log", *NEUTRAL, *arguments, ok=None)
        return done.stdout.decode(errors="replace")

    def own_commits(self, began: int) -> list[Commit]:
        """Those on HEAD that this clone's user has written since a Unix time, oldest first."""
        address = re.findall("<.*>", self.repo.maybe("var", "GIT_AUTHOR_IDENT") or "")
        by = ("--no-use-mailmap", "--fixed-strings", f"--author={''.join(address)}")
        only = ("--no-merges", f"--max-age={began}", f"--max-count={_MOST_COMMITS}", *by)
        found = read_commits(self._log(*COMMITS, "--date-order", *only, "HEAD", "--"))
        return [commit for commit in found if commit.authored >= began][::-1]

    def _diff_trees(self, commits: Sequence[str], *options: str) -> list[Touch]:
        stdin = "".join(f"{commit}\n" for commit in commits).encode()
        output = self.repo.text("diff-tree", "--stdin", "-r", "-z", "--raw", *options, stdin=stdin)
        return list(read_touches(output))

    def _patches(self, tip: str, path: str, limit: int, *options: str) -> str:
        shape = (*PATCH, "--format=", "--no-merges", f"--max-count={limit}")
        return self._log(*shape, *options, tip, "--", *literal([path]))

    def merge_base(self, tip: str, *bases: str) -> str | None:
        """Where a branch left the nearest of these bases."""
        return self.repo.maybe("merge-base", tip, *bases)

    def is_ancestor(self, one: str, other: str) -> bool:
        return self.repo.maybe("merge-base", "--is-ancestor", one, other) is not None

    def head_on(self, day: str) -> str | None:
        """Where this branch stood at the end of a day."""
        before = f"--before={day} 23:59:59"
        return self.repo.maybe("rev-list", "-1", "--first-parent", before, "HEAD")

    def last_checkout(self) -> str | None:
        """The commit that a rebase last checked out, by the reflog."""
        return self.repo.maybe("rev-list", "-g", "-1", "--grep-reflog=: checkout ", "HEAD", "--")

    def after(self, base: str) -> list[str]:
        """This branch's own commits since `base`, oldest first."""
        options = ("--reverse", "--first-parent", f"{base}..HEAD")
        return self.repo.text("rev-list", *options, "--").split()

    def recent(self, tip: str, limit: int) -> list[str]:
        """Newest first. Merges are left out: their branches' own commits tell what happened."""
        return self.repo.text("rev-list", "--no-merges", f"--max-count={limit}", tip, "--").split()

    def line(self, tip: str, limit: int) -> list[list[str]]:
        """Along first parents, newest first: each commit, followed by its parents."""
        options = ("--first-parent", "--parents", f"--max-count={limit}", tip, "--")
        return [row.split() for row in self.repo.text("rev-list", *options).splitlines()]

    def steps(self, tip: str, stops: Iterable[str], limit: int) -> list[Step]:
        """Along first parents, newest first, short of the `stops` and their ancestors."""
        which = ("--first-parent", f"--max-count={limit}", "--ignore-missing", tip, "--not", *stops)
        shape = ("--format=%x00%H %P", "-z", "--name-only", "--diff-merges=first-parent")
        return list(
            read_steps(self.repo.text("log", *NEUTRAL, *shape, "--no-renames", *which, "--"))
        )

    def touches(self, commits: Sequence[str], paths: Collection[str], statuses: str) -> list[Touch]:
        """The changes with these status letters that the commits made to these paths."""
        pathspecs = literal(paths) if len(paths) <= _MOST_PATHSPECS else []
        options = ("--no-renames", f"--diff-filter={statuses}", "--", *pathspecs)
        return [touch for touch in self._diff_trees(commits, *options) if touch.path in paths]

    def touches_under(self, commits: Sequence[str], places: Sequence[str]) -> list[Touch]:
        """The files that the commits added, changed or deleted at or below these paths."""
        options = ("--no-renames", "--diff-filter=AMD", "--", *literal(places))
        return self._diff_trees(commits, *options)

    def descendants(self, commit: str, tip: str) -> dict[str, str]:
        """The message of each commit up to `tip` that builds on this one."""
        output = self._log("--ancestry-path", "-z", "--format=%H%n%B", f"{commit}..{tip}", "--")
        return dict(record.partition("\n")[::2] for record in output.split("\0") if record)

    def added_by(self, commit: str) -> list[str]:
        found = self._diff_trees([commit], "--root", "--no-renames", "--diff-filter=A")
        return [touch.path for touch in found]

    def deletions(self, commits: Sequence[str]) -> list[Touch]:
        """Every file that the commits took from its path, renamed or not."""
        return self._diff_trees(commits, "--no-renames", "--diff-filter=D")

    def overwrites(self, commits: Sequence[str]) -> list[Touch]:
        """The changes and deletions of files that these commits made."""
        return self._diff_trees(commits, "--no-renames", "--diff-filter=MD")

    def renames(self, commits: Sequence[str]) -> list[Touch]:
        try:
            return self._diff_trees(commits, "--find-renames", "--diff-filter=R")
        except MemgitError:  # a partial clone lacks the blobs to compare, and equal ids need none
            return self._diff_trees(commits, "--find-renames=100%", "--diff-filter=R")

    def versions(self, path: str, first_day: date | None = None) -> list[FileVersion]:
        """A file's changes on this branch, newest first. A merged change dates from its merge."""
        output = self._log(
            *("--first-parent", "--diff-merges=first-parent", "--raw", "--no-abbrev"),
            *("--no-renames", "--format=%x00%as %P", *([since(first_day)] if first_day else [])),
            *("HEAD", "--", *literal([path])),
        )
        found = []
        records = re.findall(r"\0([\d-]{10}) (.*)\n+:\d+ \d+ (\w+) (\w+)", output)
        for day, parents, *blobs in records:
            before, after = (blob if blob.strip("0") else None for blob in blobs)
            is_cut_off = not parents and self.repo.is_shallow
            found.append(FileVersion(date.fromisoformat(day), before, after, is_cut_off))
        return found

    def blobs_held(self, folder: str, anchor: str) -> dict[str, str]:
        """The path of each blob that a folder has held since its file `anchor` was last deleted."""
        options = ("--topo-order", "--raw", "--no-abbrev", "--no-renames", "-z", "--format=%x01")
        held: dict[str, str] = {}
        for commit in self._log(*options, "HEAD", "--", *literal([folder])).split("\x01"):
            changes = re.findall(r":\d+ (\d+) \w+ (\w+) (\w)\0([^\0]*)", commit)
            if any(status == "D" and path == anchor for *_, status, path in changes):
                break
            held |= {blob: path for mode, blob, _, path in changes if mode.startswith("100")}
        return held

    def line_changes(self, paths: Sequence[str], first_day: date, *, staged: bool) -> list[Patch]:
        """Oldest first. The last is what is staged or, without `staged`, all uncommitted work."""
        if self.repo.resolve("HEAD") is None:
            return []
        which = ("--topo-order", f"--max-count={_MOST_COMMITS}", since(first_day))
        output = self._log("--format=%x00%as", *which, *PATCH, "--", *literal(paths))
        found = []
        for commit in reversed(f"\n{output}".split("\n\0")[1:]):
            day, _, patch = commit.partition("\n")
            found.append(Patch(date.fromisoformat(day), list(read_patch(patch))))
        against = ["--cached", "HEAD"] if staged else ["HEAD"]
        pending = self.repo.call(*UNQUOTED, "diff", *PATCH, *against, "--", *literal(paths))
        return [*found, Patch(None, list(read_patch(pending.stdout.decode(errors="replace"))))]

    def erased_lines(self, holding: str, under: str) -> bytes:
        """The lines with the word `holding` that commits removed from files `under` a path."""
        if self.repo.resolve("HEAD") is None:
            return b""
        which = ("--diff-filter=MD", f"-G{holding}", "HEAD", "--", *literal([under]))
        done = self.repo.call(*UNQUOTED, "log", *NEUTRAL, "--format=", "--text", *PATCH, *which)
        lines = done.stdout.split(b"\n")
        return b"\n".join(line for line in lines if line[:1] == b"-" and holding.encode() in line)

    def removed_lines(self, tip: str, path: str, limit: int) -> list[str]:
        """The lines that commits took from a file, under any of its names. Merges are left out."""
        return re.findall(_REMOVED_LINE, self._patches(tip, path, limit, "--follow"))

    def edits_made_here(self, path: str, limit: int) -> list[tuple[list[str], list[str]]]:
        """What each commit of this clone took from a file and put in, even one since replaced."""
        visited = self._log(
            "--walk-reflogs", "--format=%H %gs", f"--max-count={limit}", "HEAD", "--"
        )
        steps = [line.partition(" ") for line in visited.splitlines()]
        amends = "".join(
            f"{new} {old}\n"
            for (new, _, what), (old, _, _) in pairwise(steps)
            if what.startswith("commit (amend)")
        )
        patches = self._patches("HEAD", path, limit, "--walk-reflogs")
        if amends:  # given a second commit, git takes it for the parent of the first
            command = ("diff-tree", "--stdin", "-p", "-U0", "--", *literal([path]))
            patches += self.repo.call(*command, stdin=amends.encode(), ok=None).stdout.decode(
                errors="replace"
            )
        return [
            (re.findall(_REMOVED_LINE, patch), re.findall(r"(?m)^\+(?!\+\+ )(.*)", patch))
            for patch in patches.split("\ndiff --git ")
        ]

    def cut_off(self, tip: str) -> list[str]:
        """The oldest commits under `tip` in a shallow clone, where their parents are missing."""
        if not self.repo.is_shallow:
            return []
        edge = (self.repo.common_dir / "shallow").read_text().split()
        roots = self._log("--max-parents=0", "--format=%H", tip, "--").split()
        return [root for root in roots if root in edge]

    def departures_under(
        self, tip: str, folder: str, limit: int
    ) -> tuple[list[str], list[tuple[str, str]]]:
        """The lines of the files deleted from a folder, and its renames, oldest first."""
        patches = self._patches(tip, folder, limit, "--find-renames", "--diff-filter=DR")
        moves = re.findall(r"(?m)^rename from (.*)\nrename to (.*)", patches)
        return re.findall(_REMOVED_LINE, patches), moves[::-1]

    def subjects(self, first_day: date, outside: Sequence[str]) -> list[tuple[str, date, str]]:
        """The id, day and subject of each commit that changed something outside these paths."""
        excluded = (f":(exclude,literal){path}" for path in outside)
        options = ("--format=%H %as %s", f"-n{_MOST_COMMITS}", since(first_day))
        output = self._log(*options, "HEAD", "--", ".", *excluded)
        records = re.findall(r"(?m)^(\w+) ([\d-]{10}) (.*)", output)
        return [(sha, date.fromisoformat(day), subject) for sha, day, subject in records]

    def merged_pull_requests(self, depth: int) -> dict[int, tuple[str, date]]:
        """By the subjects that GitHub gives to merges and squashes, in the last `depth` commits."""
        merged: dict[int, tuple[str, date]] = {}
        for line in self._log("--format=%H %cs %s", f"-n{depth}", "HEAD", "--").split("\n"):
            sha, _, rest = line.partition(" ")
            day, _, subject = rest.partition(" ")
            if found := re.match(_MERGED, subject):
                merged.setdefault(int(found[found.lastindex or 0]), (sha, date.fromisoformat(day)))
        return merged

    def last_counted(self, pattern: str, path: str) -> date | None:
        """The last day on which a commit changed how often a file matches an extended regex."""
        options = ("-n1", "--format=%as", "--no-patch", "--pickaxe-regex", f"-S{pattern}")
        day = self._log(*options, "HEAD", "--", *literal([path])).strip()
        return date.fromisoformat(day) if day else None

    def edited_around(self, word: str, paths: Sequence[str], first_day: date) -> set[str]:
        """Those of these files in which a commit added or dropped a word."""
        options = ("--format=", "--name-only", "-z", "--diff-filter=M", f"-S{word}")
        output = self._log(*options, since(first_day), "HEAD", "--", *literal(paths))
        return set(output.split("\0")) & set(paths)
