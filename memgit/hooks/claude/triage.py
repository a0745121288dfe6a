"""Telling quickly that an event concerns no memory. In doubt, it may."""

from __future__ import annotations

import marshal
import os
import re
from collections.abc import Iterable
from contextlib import suppress
from itertools import filterfalse

from memgit.hooks.claude.conversation import Conversation
from memgit.hooks.claude.event import START, STOP, WRITE, Event
from memgit.queries.loading import LOCAL_SETTINGS

OUR_COMMAND = 'memgit-hooks)" hook claude'
"""Stands in every hook command of the plugin."""
OFFER = "the offer of a recap"

_VERSION = 2
_WORD = r"[\w.+-]+"
# In the path of a markdown file that may begin a store, or be a new instruction file.
_SIGNS = ("memor", "claude", "agents", "gemini", "rules", "instructions", "lessons", "jules")


class Place:
    """The work tree of a conversation, and what memgit keeps in its git directory."""

    def __init__(self, root: str, git_dir: str, event: Event) -> None:
        self.root, self._git_dir = root, git_dir
        self._digest = f"{git_dir}/memgit/claude/digest"
        # A subagent has a context of its own.
        self.conversation = Conversation(f"{git_dir}/memgit/claude", event.session + event.subagent)

    @classmethod
    def of(cls, event: Event) -> Place | None:
        root, below = event.cwd, ""
        while root != below:
            sign = os.path.join(root, ".git")
            if os.path.isdir(sign):
                return cls(root, sign, event)
            if os.path.isfile(sign):
                link = os.fsdecode(_read(sign)).removeprefix("gitdir:").strip()
                return cls(root, os.path.normpath(os.path.join(root, link)), event)
            root, below = os.path.dirname(root), root
        return None

    def may_concern(self, event: Event) -> bool:
        if event.kind is None or self._is_answered_elsewhere():
            return False
        if event.kind == START:
            return True
        if event.kind == STOP:
            return not (self.conversation.knows(OFFER) or self.conversation.knows(self.last_move))
        digest = self.digest()
        return (
            digest is None
            or self.may_write_memory(event, digest[0])
            or self.may_be_cited(event, digest[1])
        )

    def may_write_memory(self, event: Event, watched: list[str]) -> bool:
        file = event.file
        if event.kind != WRITE or not file.lower().endswith((".md", ".mdc", "rules")):
            return False
        name = file.removeprefix(self.root).lower()
        return any(sign in name for sign in _SIGNS) or any(
            f"{file}/".startswith(f"{path}/") for path in watched
        )

    def may_be_cited(self, event: Event, cited: str) -> bool:
        return any(
            f"\n{''.join(re.findall(_WORD, path.rpartition('/')[2])[-1:])}\n" in cited
            and not self.conversation.knows(path)
            for path in self.paths_to(event.file)
        )

    def paths_to(self, file: str) -> list[str]:
        """A file of this work tree, and each folder above it."""
        top = os.path.join(self.root, "")
        is_inside = os.path.normcase(file).startswith(os.path.normcase(top)) and file != top
        names = file[len(top) :].split(os.sep) if is_inside else []
        return ["/".join(names[: depth + 1]) for depth in range(len(names))]

    @property
    def last_move(self) -> str:
        """Differs after each commit. Where git keeps no log of HEAD, it differs every time."""
        return f"HEAD {_stamp(f'{self._git_dir}/logs/HEAD') or os.urandom(8).hex()}"

    def digest(self) -> tuple[list[str], str] | None:
        """Where memory is, and the last word of each path in it. None if it has changed since."""
        stamps, watched, cited, _ = self._kept()
        is_fresh = stamps and all(_stamp(path) == was for path, was in stamps.items())
        return (watched, cited) if is_fresh else None

    def _kept(self) -> tuple[dict[str, object], list[str], str, bytes]:
        """The last part holds each file's own words, which only a new digest needs."""
        with suppress(OSError, EOFError, ValueError, TypeError):
            version, stamps, watched, cited, by_file = marshal.loads(_read(self._digest))
            if version == _VERSION:
                return stamps, watched, cited, by_file
        return {}, [], "", b""

    def keep_digest(self, watched: list[str], files: Iterable[str], others: Iterable[str]) -> str:
        """It holds until one of memory's `files`, their folders or the `others` changes."""
        from memgit.engine.journal import replace_file

        earlier, _, _, packed = self._kept()
        known: dict[str, str] = {}
        with suppress(EOFError, ValueError, TypeError):
            known = dict(marshal.loads(packed))
        stamps, by_file = {path: _stamp(path) for path in (*watched, *others)}, {}
        for path in files:
            folder = path.rpartition("/")[0]
            stamps[path], stamps[folder] = _stamp(path), stamps.get(folder) or _stamp(folder)
            is_same = path in known and earlier.get(path) == stamps[path]
            by_file[path] = known[path] if is_same else _path_endings(path)
        cited = "\n".join(["", *set(" ".join(by_file.values()).split()), ""])
        digest = (_VERSION, stamps, watched, cited, marshal.dumps(by_file))
        with suppress(OSError):  # another hook is writing it too
            replace_file(self._digest, marshal.dumps(digest))
        return cited

    def _is_answered_elsewhere(self) -> bool:
        """The plugin's hook gives way to the one that `init` put in the settings."""
        if "CLAUDE_PLUGIN_ROOT" not in os.environ:
            return False
        common_dir, name = os.path.split(os.path.dirname(self._git_dir))
        roots = [self.root, os.path.dirname(common_dir)] if name == "worktrees" else [self.root]
        return any(map(has_our_hook, roots))


def has_our_hook(root: str | os.PathLike[str]) -> bool:
    file, as_json = os.path.join(root, LOCAL_SETTINGS), OUR_COMMAND.replace('"', '\\"')
    return os.path.isfile(file) and as_json.encode() in _read(file)


def _read(path: str) -> bytes:
    with open(path, "rb") as file:
        return file.read()


def _path_endings(file: str) -> str:
    from urllib.parse import unquote

    from memgit.engine.snapshots import read_file

    words = set((read_file(file) or b"").decode(errors="replace").split())
    # As for `recall`, a plain word is a path only beside a backtick or a slash.
    marked = filterfalse(re.compile(r"[a-z]+[.,;:]?").fullmatch, words)
    pieces = re.findall(rf"({_WORD})(/(?=\.?[\w-]))?", unquote(" ".join(marked)))
    names = {name for name, goes_on in pieces if not goes_on}
    return " ".join(names | {name.rstrip(".") for name in names})


def _stamp(path: str) -> tuple[int, int, int] | None:
    try:
        details = os.stat(path)
    except OSError:
        return None
    return details.st_mtime_ns, details.st_ctime_ns, details.st_size
