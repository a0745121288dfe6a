"""What kind of work a commit is, from its subject, its author and the files it touches."""

import re
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import PurePosixPath
from textwrap import dedent
from typing import Literal

from memgit.passes.recap.paragraphs import length
from memgit.passes.recap.remarks import Remark, remarks
from memgit.text.patterns import lazy

Kind = Literal["work", "wordless", "revert", "bump", "chore"]

_TYPES = "feat|feature|fix|bugfix|hotfix|perf|refactor|docs?|tests?|build|ci|chore|style|revert|wip"
_CONVENTIONAL = lazy(rf"({_TYPES})(?:\(([^()]{{0,60}})\))?(!)?: *", re.I)
_DECORATION = lazy(r"^(?::\w+:|[\U0001f300-\U0001faff\u2600-\u27bf\ufe0f]|\[wip\]| )+", re.I)
_PULL_REQUEST = lazy(r" ?\(([#!]\d+)\)$")
_SKIP_CI = lazy(r" ?\[(?:skip ci|ci skip)\]")
_AMENDS = lazy(r"(?:(?:fixup|squash|amend)! )+")
_REVERT = lazy(r"(?:revert(?:s|ed)?|back(?:ed)? out|roll(?:ed)? ?back|undo|abandon)\b:? *", re.I)
_REVERTED_SHAS = lazy(
    r"(?:This reverts commits?|^Refs:)((?:(?:[\s,]|and)+[0-9a-f]{7,64}\b)+)", re.M
)
_REVERTED_MERGE = lazy(
    r"This reverts commit ([0-9a-f]{7,64}), reversing\s+changes made to ([0-9a-f]{7,64})"
)
_BUMP = lazy(
    r"(?:bump|upgrade|update|pin)(?:s|e?d)? (?:\S+ ){1,4}(?:from \S+ )?to [v^~=]*\d+(?:\.\w|$)"
    r"|(?:bump|upgrade|update|refresh)(?:s|e?d)? (?:\S+ ){0,2}(?:deps|dependenc|lock ?file)"
    r"|bump(?:s|ed)? (?:the \S+ group|\S+(?: v?\d\S*)?$)|lock ?file maintenance"
    r"|.*pre-commit autoupdate",
    re.I,
)
_BUMP_BOT = lazy(r"dependabot|renovate|pre-commit-ci|snyk-bot|greenkeeper", re.I)
_LOCK_FILE = lazy(r".*(?:\.lockb?|-lock\.(?:json|yaml)|\.lock\.\w+)|go\.sum|npm-shrinkwrap\.json")
_MANIFEST = lazy(
    r"package\.json|pyproject\.toml|(?:requirements|constraints).*\.(?:txt|in)|Cargo\.toml|go\.mod"
    r"|Gemfile|Pipfile|pom\.xml|build\.gradle(?:\.kts)?|composer\.json|.*\.csproj|setup\.(?:py|cfg)"
    r"|\.pre-commit-config\.yaml|Dockerfile|.*\.ya?ml|\.[\w-]+-versions?|\.nvmrc"
)
_CHORE = lazy(
    r"(?:(?:fix|correct)(?:e[sd])? (?:\w+ ){0,2})?(?:typos?|spelling|whitespace|formatting|lint)"
    r"(?: (?:in|errors?|warnings?|fix(?:es)?)\b.*)?$"
    r"|(?:run |apply )?(?:(?:re)?format(?: code)?|fmt|prettier|black|"
    r"gofmt|rustfmt|ruff(?: format)?)$"
    r"|(?:release|version|prepare(?: release)?|bump version(?: to)?)? ?v?\d+\.\d+\S*$"
    r"|bump (?:the )?version$|update (?:the )?(?:changelog|readme|\.gitignore)(?:\.md)?$"
    r"|merge (?:branch|remote-tracking|pull request|tag)\b",
    re.I,
)
_FILLER = lazy(
    r"\b(?:wip|fix(?:e[sd]|up)?|more|stuff|things?|updated?s?|changes?|tweaks?|clean ?up|oops|tmp"
    r"|temp|misc|minor|small|again|try|it|this|that|the|a|some|tests?|ci|build|works?|working|now"
    r"|address(?:ed)?|review|pr|comments?|feedback|nits?|final|done|progress|save|checkpoint|on"
    r"|init(?:ial)?|commit|bugs?|add(?:ed)?|code|really|actually|ok|asdf|in|for|real|and|\d+)\b",
    re.I,
)
_TEST_FILE = lazy(
    r"(?:^|/)(?:tests?|specs?|__tests__|e2e|testdata)/|(?:^|[/_.-])(?:tests?|spec)[_.-]"
    r"|[a-z](?:Tests?|Spec)\.\w+$"
)
# Rust and Zig keep tests inside the source file, so a file list says nothing about them.
_CODE_FILE = lazy(r"\.(?:py|[cm]?[jt]sx?|go|rb|java|kt|swift|cs|c|cc|cpp|php|scala|exs?)$")
_SQUASHED_LOG = lazy(r"^commit [0-9a-f]{40,64}.*\n(?:\w+: .*\n)+", re.M)
_SQUASHED_BULLET = lazy(r"(?:\A|\n\n)\* (?=.*(?:\n\n|\n?\Z))")


@dataclass(frozen=True)
class Work:
    """A commit as a recap sees it. `files` leaves out the memory store's own."""

    sha: str
    message: str
    files: tuple[str, ...] = ()
    author: str = ""
    unmerged: tuple[str, ...] = ()
    """The commits of a merge that it reverts."""
    memory_files: tuple[str, ...] = ()

    @cached_property
    def _subject(self) -> str:
        return _DECORATION().sub("", self.message.strip().partition("\n")[0]).strip()

    @cached_property
    def _prefix(self) -> re.Match[str] | None:
        return _CONVENTIONAL().match(self._subject)

    @property
    def body(self) -> str:
        return self.message.strip().partition("\n")[2].strip("\n")

    @property
    def type(self) -> str:
        """The Conventional Commits type, if the subject has one."""
        return self._prefix[1].lower() if self._prefix else ""

    @property
    def scope(self) -> str:
        return (self._prefix[2] or "") if self._prefix else ""

    @property
    def breaking(self) -> bool:
        return bool(self._prefix and self._prefix[3])

    @property
    def pull_request(self) -> str:
        found = _PULL_REQUEST().search(self._subject)
        return found[1] if found else ""

    @cached_property
    def summary(self) -> str:
        """The subject without its prefix, emoji or pull request number."""
        words = self._subject[self._prefix.end() :] if self._prefix else self._subject
        return (
            _DECORATION().sub("", _PULL_REQUEST().sub("", _SKIP_CI().sub("", words))).rstrip(". ")
        )

    @cached_property
    def remarks(self) -> list[Remark]:
        # A bot's body is the dependency's release notes.
        return [] if _BUMP_BOT().search(self.author) else remarks(self.body)

    @cached_property
    def kind(self) -> Kind:
        if not self.files:
            return "chore"
        if self._is_bump():
            return "bump"
        if self.type == "revert" or _REVERT().match(self.summary):
            return "revert"
        if self.type == "style" or _CHORE().match(self.summary):
            return "chore"
        words = re.sub(r"[\W_]+", " ", _FILLER().sub("", self.summary))
        if _AMENDS().match(self._subject) or len(words.strip()) < 2:
            return "wordless"
        return "work"

    def _is_bump(self) -> bool:
        names = [PurePosixPath(path).name for path in self.files]
        if _BUMP_BOT().search(self.author) or all(map(_LOCK_FILE().fullmatch, names)):
            return True
        if self.scope.startswith("deps") or _BUMP().match(self.undoes or self.summary):
            # An upgrade that made someone change the code, and explain it, is work.
            only_versions = all(
                _LOCK_FILE().fullmatch(n) or _MANIFEST().fullmatch(n) for n in names
            )
            versioned = self.scope.startswith("deps") or re.search(r"\d\.\d|dep", self.summary)
            return only_versions or bool(versioned and length(self.body) < 12)
        return False

    @property
    def undoes(self) -> str:
        """What a revert says that it takes back; empty for any other commit."""
        if found := _REVERT().match(self.summary):
            return Work("", re.sub(r'^"(.*)"$', r"\1", self.summary[found.end() :])).summary
        return Work("", self.summary).summary if self.type == "revert" else ""

    @cached_property
    def _reverted_ids(self) -> tuple[str, ...]:
        lists = _REVERTED_SHAS().finditer(self.body)
        named = (f[1] for f in lists if self.kind == "revert" or not f[0].startswith("Refs"))
        return (*re.findall(r"[0-9a-f]{7,}", " ".join(named)), *self.unmerged)

    def names_as_reverted(self, earlier: "Work") -> bool:
        return earlier.sha.startswith(self._reverted_ids)

    def reverts(self, earlier: "Work") -> bool:
        if self.names_as_reverted(earlier):
            return True
        undone = self.undoes.casefold()
        return bool(undone) and undone == earlier.summary.casefold()


def reverted_merge(message: str) -> tuple[str, str] | None:
    """The merge that a commit reverts, and the parent that it goes back to."""
    found = _REVERTED_MERGE().search(message)
    return (found[1], found[2]) if found else None


def is_substantial(works: list[Work]) -> bool:
    """Bumps, typos, releases and memory upkeep are not, unless their author stated a lesson."""
    return any(
        work.kind in ("work", "wordless", "revert")
        or any(said.kind == "lesson" for said in work.remarks)
        for work in works
    )


def unsquash(work: Work) -> list[Work]:
    """The commits that a squash's message lists, as git and GitHub write it, then the squash."""
    head, *parts = _SQUASHED_LOG().split(work.message)
    if parts:
        messages = [dedent(part) for part in reversed(parts)]
        head = head.replace("Squashed commit of the following:", "")
    elif work.pull_request:
        intro, *messages = _SQUASHED_BULLET().split(work.body)
        head = f"{work.message.strip().splitlines()[0]}\n\n{intro}"
    else:
        return [work]
    listed = [replace(work, message=message) for message in messages]
    return [*listed, replace(work, message=head)] if head.strip() else listed


def is_test(path: str) -> bool:
    return bool(_TEST_FILE().search(path))


def untested_code(files: list[str]) -> list[str]:
    """The source files among `files`, if no test changed with them."""
    return [] if any(map(is_test, files)) else [path for path in files if _CODE_FILE().search(path)]
