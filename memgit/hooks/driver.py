"""Registering the merge driver: in the shared `.gitattributes`, and in this clone's config."""

from __future__ import annotations

import os
import re
import shlex
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from memgit.engine.journal import replace_file
from memgit.errors import MemgitError
from memgit.git import work_tree
from memgit.git.repo import Repo
from memgit.hooks.setup import Setup
from memgit.instructions.files import Instructions
from memgit.instructions.tree import AGENT_FILE, RULES_FOLDER, Tree
from memgit.phrasing import counted
from memgit.store.frontmatter import newline_of
from memgit.store.layout import join
from memgit.store.snapshot import Snapshot
from memgit.store.store import Store

ATTRIBUTES = ".gitattributes"
_SECTION = "merge.memgit"
_HEADING = b"# memgit merges memory by entry. In each clone, `memgit init` turns this on."
_OUR_LINE = re.compile(rb"^(?:%b|.* merge=memgit)\r?(?:\n|\Z)" % re.escape(_HEADING), re.MULTILINE)
_IN_ANY_FOLDER = rf"(?:^|/)(?:({RULES_FOLDER})/.*(\.mdc?)|((?:{AGENT_FILE})\.md))$"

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


def register(
    setup: Setup, stores: Iterable[Store], instructions: Instructions, program: str
) -> bool:
    """Turn the driver on for all of these. Returns whether `.gitattributes` changed.

    `program` is the path of the memgit executable, for clients that do not have it on their PATH.
    """
    # The driver goes first: git refuses to merge at all while there is a name without one.
    setup.configure(f"{_SECTION}.driver", _command(program), "--replace-all")
    setup.configure(f"{_SECTION}.name", "memory, entry by entry", "--replace-all")

    repo, path = setup.repo, _attributes(setup.repo)
    text = path.read_bytes() if path.exists() else b""
    present = {line.rstrip() for line in _OUR_LINE.findall(text)}
    patterns = [*_store_patterns(stores), *_instruction_patterns(repo, instructions)]
    missing = [line for line in _lines(patterns) if line not in present]
    if missing:
        newline = newline_of(text)
        lines = missing if _HEADING in present else [_HEADING, *missing]
        added = newline.join(lines)
        setup.write_shared(
            ATTRIBUTES, text + (added + newline if text[-1:] in b"\n" else newline + added)
        )
    return bool(missing)


def for_one_merge(stores: Iterable[Store], program: str, scratch: Path) -> list[str]:
    """Git's options that turn the driver on and change nothing in the clone."""
    (attributes := scratch / ATTRIBUTES).write_bytes(b"\n".join(_lines(_store_patterns(stores))))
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


def is_in_attributes(repo: Repo) -> bool:
    """Whether this clone or another has run `register`."""
    path = _attributes(repo)
    return path.exists() and _HEADING in path.read_bytes()


def is_registered(repo: Repo, stores: Sequence[Store], instructions: Iterable[str]) -> bool:
    """Whether a merge here would run the driver on every store or, with none, on instructions."""
    if not repo.setting(f"{_SECTION}.driver"):
        return False
    if not stores:
        return "memgit" in work_tree.merge_drivers(repo, instructions).values()
    samples = [path for store in stores for path in store.paths()[:1]]
    return set(work_tree.merge_drivers(repo, samples).values()) <= {"memgit"}


def uncovered_notes(repo: Repo, instructions: Iterable[str]) -> Iterator[str]:
    """What to say of instruction files that came after `register`, and that no line covers."""
    named = [join(*pair) for pair in Tree(Snapshot(dict.fromkeys(instructions, ""))).named]
    ways = work_tree.merge_drivers(repo, named) if named else {}
    if left := [path for path, way in ways.items() if way == "unspecified"]:
        more = f" and {len(left) - 1} more" * (len(left) > 1)
        yield f"Git merges {left[0]}{more} line by line. Repeat your `memgit init` to change that."


def instruction_notes(repo: Repo, instructions: Instructions) -> Iterator[str]:
    """What to say of how the instruction files merge."""
    ways = work_tree.merge_drivers(repo, instructions.for_agents_alone)
    if ours := [path for path, way in ways.items() if way == "memgit"]:
        yield f"Git merges {counted(len(ours), 'instruction file')} by entry."
    if kept := [path for path in ways if path not in ours]:
        yield f"Left the merge attribute that you gave {counted(len(kept), 'instruction file')}."


def other_ways(repo: Repo, stores: Iterable[Store]) -> dict[str, str]:
    """Each other merge attribute that applies in these stores, with a file that it applies to."""
    paths = (path for store in stores for path in store.parts if path.endswith((".md", ".yml")))
    return {
        "-merge" if way == "unset" else f"merge={way}": path
        for path, way in work_tree.merge_drivers(repo, paths).items()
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


def _lines(patterns: Iterable[str]) -> list[bytes]:
    spelt = (_quoted(one) if re.search(r'[\s"]', one) else one for one in dict.fromkeys(patterns))
    return [os.fsencode(f"{pattern} merge=memgit") for pattern in spelt]


def _store_patterns(stores: Iterable[Store]) -> Iterator[str]:
    for store in stores:
        for name in store.layout.watched:
            if not name.endswith((".md", ".yml")):
                yield f"{_literal(join(store.root, name)).rstrip('/')}/**/*.md"
            elif name.endswith(".md") or store.path(name) in store.snapshot:
                yield _literal(store.path(name))


def _instruction_patterns(repo: Repo, instructions: Instructions) -> Iterator[str]:
    """One for each name or rules folder, unless it covers a file with an attribute of its own."""
    own = instructions.for_agents_alone
    alike = (path for path in instructions.snapshot if re.search(_IN_ANY_FOLDER, path))
    ways = work_tree.merge_drivers(repo, {*own, *alike})
    taken = {_pattern(path) for path, way in ways.items() if way not in ("unspecified", "memgit")}
    for path in own:
        if ways[path] == "unspecified":
            yield _literal(path) if _pattern(path) in taken else _pattern(path)


def _pattern(path: str) -> str:
    known = re.search(_IN_ANY_FOLDER, path)
    return (known[3] or f"**/{known[1]}/**/*{known[2]}") if known else _literal(path)


def _literal(path: str) -> str:
    return "/" + re.sub(r"([\\*?\[])", r"\\\1", path)


def _quoted(pattern: str) -> str:
    """In the C style that git reads."""
    return '"' + re.sub(r'["\\\x00-\x1f]', lambda c: f"\\{ord(c[0]):03o}", pattern) + '"'
