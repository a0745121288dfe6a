"""Registering the merge driver: in the shared `.gitattributes`, and in this clone's config."""

from __future__ import annotations

import re
import shlex
from collections.abc import Iterable
from pathlib import Path

from memgit.engine.journal import replace_file
from memgit.errors import MemgitError
from memgit.git import work_tree
from memgit.git.repo import Repo
from memgit.store.frontmatter import newline_of
from memgit.store.layout import join
from memgit.store.store import Store

ATTRIBUTES = ".gitattributes"
_SECTION = "merge.memgit"
_HEADING = b"# memgit merges memory by entry. In each clone, `memgit init` turns this on."
_OUR_LINE = re.compile(rb"^(?:%b|.* merge=memgit)\r?(?:\n|\Z)" % re.escape(_HEADING), re.MULTILINE)

# A driver that fails without writing leaves a conflict with no markers and only our side in it.
# So if memgit is gone or broken, git's own merge runs.
_COMMAND = (
    "for memgit in {program} memgit-hooks; do "
    'command -v "$memgit" >/dev/null || continue; '
    '"$memgit" merge-driver -- %O %A %B %P && exit; '
    "grep -q '^<<<<<<< ' %A && exit 1; "
    "break; done; "
    "git merge-file -L ours -L base -L theirs %A %O %B || exit 1"
)


def register(repo: Repo, stores: Iterable[Store], program: str) -> bool:
    """Turn the driver on for these stores. Returns whether `.gitattributes` changed.

    `program` is the path of the memgit executable, for clients that do not have it on their PATH.
    """
    # The driver goes first: git refuses to merge at all while there is a name without one.
    repo.configure("--replace-all", f"{_SECTION}.driver", _command(program))
    repo.configure("--replace-all", f"{_SECTION}.name", "memory, entry by entry")

    path = _attributes(repo)
    text = path.read_bytes() if path.exists() else b""
    present = {line.rstrip() for line in _OUR_LINE.findall(text)}
    missing = [line for line in _lines(stores) if line not in present]
    if missing:
        newline = newline_of(text)
        lines = missing if _HEADING in present else [_HEADING, *missing]
        added = newline.join(lines)
        replace_file(path, text + (added + newline if text[-1:] in b"\n" else newline + added))
    return bool(missing)


def for_one_merge(stores: Iterable[Store], program: str, scratch: Path) -> list[str]:
    """Git's options that turn the driver on and change nothing in the clone."""
    (attributes := scratch / ATTRIBUTES).write_bytes(b"\n".join(_lines(stores)))
    driver = f"{_SECTION}.driver={_command(program)}"
    return ["-c", driver, "-c", f"core.attributesFile={attributes}"]


def unregister(repo: Repo) -> bool:
    """Undo `register`. Returns whether `.gitattributes` changed."""
    repo.configure("--remove-section", _SECTION, strict=False)
    path = _attributes(repo)
    text = path.read_bytes() if path.exists() else b""
    kept, removed = _OUR_LINE.subn(b"", text)
    if not text.endswith(b"\n"):  # it had no final newline before, either
        kept = kept.removesuffix(newline_of(text))
    if removed and kept:
        replace_file(path, kept)
    elif removed:
        path.unlink()
    return bool(removed)


def is_registered(repo: Repo, stores: Iterable[Store]) -> bool:
    """Whether a merge in this clone would run the driver on every one of these stores."""
    if not repo.setting(f"{_SECTION}.driver"):
        return False
    samples = [path for store in stores for path in store.paths()[:1]]
    return work_tree.merge_drivers(repo, samples).keys() <= {"memgit"}


def other_ways(repo: Repo, stores: Iterable[Store]) -> dict[str, str]:
    """Each other merge attribute that applies in these stores, with a file that it applies to."""
    paths = (path for store in stores for path in store.parts if path.endswith((".md", ".yml")))
    return {
        "-merge" if way == "unset" else f"merge={way}": path
        for way, path in work_tree.merge_drivers(repo, paths).items()
        if way not in ("memgit", "unspecified", "set", "text")
    }


def overrides(before: dict[str, str], after: dict[str, str]) -> list[str]:
    """What to say of `other_ways`, as they were before `register` and are after it."""
    return [
        f"Warning: merge=memgit overrides {way} for files such as {path}. A clone that has not run "
        f"`memgit init` gets git's ordinary merge there. To keep {way}, move its line to the end "
        f"of {ATTRIBUTES}."
        for way, path in before.items()
        if after.get(way) != path
    ]


def _attributes(repo: Repo) -> Path:
    path = repo.root / ATTRIBUTES
    if path.is_symlink():
        raise MemgitError(f"{ATTRIBUTES} is a symbolic link, which git ignores. Make it a file.")
    return path


def _command(program: str) -> str:
    return _COMMAND.format(program=shlex.quote(program).replace("%", "%%"))


def _lines(stores: Iterable[Store]) -> list[bytes]:
    patterns = dict.fromkeys(pattern for store in stores for pattern in _patterns(store))
    return [f"{pattern} merge=memgit".encode() for pattern in patterns]


def _patterns(store: Store) -> Iterable[str]:
    for name in store.layout.watched:
        is_file = name.endswith((".md", ".yml"))
        path = store.path(name) if is_file else join(store.root, name)
        if name.endswith(".yml") and path not in store.snapshot:
            continue
        literal = "/" + re.sub(r"([\\*?\[])", r"\\\1", path)
        pattern = literal if is_file else f"{literal.rstrip('/')}/**/*.md"
        yield _quoted(pattern) if re.search(r'[\s"]', pattern) else pattern


def _quoted(pattern: str) -> str:
    """In the C style that git reads."""
    return '"' + re.sub(r'["\\\x00-\x1f]', lambda c: f"\\{ord(c[0]):03o}", pattern) + '"'
