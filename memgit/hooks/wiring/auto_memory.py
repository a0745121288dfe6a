"""Copying Claude Code's auto memory into a store. Nothing on either side is replaced."""

from __future__ import annotations

import codecs
import os
import posixpath
import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import count, pairwise
from pathlib import Path
from urllib.parse import quote

from memgit.engine.snapshots import read_file
from memgit.git.repo import Repo
from memgit.hooks.wiring.files import Changes
from memgit.hooks.wiring.past import Past
from memgit.layouts import load
from memgit.phrasing import counted, some_of
from memgit.queries.loading.first_read import shown_path
from memgit.screen.secrets import find_secrets
from memgit.store.frontmatter import Frontmatter, newline_of
from memgit.store.limits import MAX_FILE_BYTES

INDEX = "MEMORY.md"
_PERSONAL = re.compile(rb"(?mi)^\s*type:\s*[\"']?user\b")
_LINK = rb"(\]\(<?(?:\./)?)%b(?=[)>#\s])"
_ROW = re.compile(rb"\s*(?:[-*+] |\|)")
_MOST_NAMED = 8


def copy(changes: Changes, repo: Repo, folder: Path, root: str) -> None:
    found = dict(_files(folder))
    files = {name: data for name, data in found.items() if data is not None}
    there = {name.casefold(): data for name, data in _files(changes.root / root)}
    # A store that has been emptied is filled afresh.
    past = Past.of(repo, root, INDEX) if there.keys() - {INDEX.casefold()} else Past()
    names = {name: _free_name(name, files, there) for name in files if name != INDEX}
    new_names = [name for name in names if names[name].casefold() not in there]
    outdated = [name for name in new_names if past.holds(files[name])]
    names = {name: new for name, new in names.items() if name not in outdated}
    fresh = [names[name] for name in new_names if name in names]
    renamed = {old: new for old, new in names.items() if old != new}
    copied = {}
    for name, data in files.items():
        path = f"{root}/{names.get(name, name)}"
        data = _relinked(data, name, renamed) if name.endswith(".md") else data
        if name == INDEX:
            index = changes.read(path) or b""
            is_new = index.strip() in (b"", load("claude").starter[INDEX].strip().encode())
            # Rows that the store has since reworded or dropped stay so.
            dropped = {line for line in past.index_lines if not _links(line, fresh)}
            dropped |= {line.strip() for line in data.splitlines() if _links(line, outdated)}
            data = data if is_new and not outdated else _joined(index, data, dropped)
        elif name in outdated or names[name].casefold() in there:
            continue
        if changes.put(path, data):
            copied[path] = data
    shown, notes = shown_path(changes.root, folder), changes.notes
    if copied:
        notes.append(
            f"Copied {counted(len(copied), 'file')} from {shown} to {root}. "
            "The original is untouched, and nothing is staged."
        )
    if clashes := [f"{old} as {new}" for old, new in renamed.items() if f"{root}/{new}" in copied]:
        notes.append(f"The store had other files of these names, so it keeps {_some(clashes)}.")
    if outdated:
        notes.append(f"Left out what the store has since changed or removed: {_some(outdated)}.")
    if left := sorted(found.keys() - files.keys()):
        notes.append(f"Warning: links and files over 10 MB were not copied: {_some(left)}.")
    notes += _warnings(copied)


def _files(folder: Path) -> Iterator[tuple[str, bytes | None]]:
    for parent, folders, names in os.walk(folder):
        folders[:] = sorted(name for name in folders if name != ".git")
        links = [name for name in folders if Path(parent, name).is_symlink()]
        for file in (Path(parent, name) for name in sorted({*names, *links} - {".git"})):
            data = read_file(file)
            fits = data is not None and len(data) <= MAX_FILE_BYTES
            yield file.relative_to(folder).as_posix(), data if fits else None


def _free_name(name: str, files: Mapping[str, bytes], there: Mapping[str, bytes | None]) -> str:
    """Its own, unless the store has another text there. Some disks ignore case."""
    stem, ending = posixpath.splitext(name)
    lines, numbers, candidate = files[name].splitlines(), count(2), name
    while candidate.casefold() in there or (candidate != name and candidate in files):
        if (other := there.get(candidate.casefold())) is not None and other.splitlines() == lines:
            break
        candidate = f"{stem}-{next(numbers)}{ending}"
    return candidate


def _relinked(data: bytes, name: str, renamed: Mapping[str, str]) -> bytes:
    folder = posixpath.dirname(name) or "."
    for pair in renamed.items():
        old, new = (os.fsencode(posixpath.relpath(path, folder)) for path in pair)
        for was, now in {(old, new), (quote(old).encode(), quote(new).encode())}:
            data = re.sub(_LINK % re.escape(was), rb"\g<1>" + now.replace(b"\\", b"\\\\"), data)
    return data


def _links(line: bytes, names: Iterable[str]) -> bool:
    targets = (form for name in map(os.fsencode, names) for form in (name, quote(name).encode()))
    return any(re.search(_LINK % re.escape(each), line) for each in targets if each in line)


def _joined(index: bytes, other: bytes, dropped: set[bytes]) -> bytes:
    """The store's index, and then each line of the other that it lacks."""
    known = {line.strip() for line in index.removeprefix(codecs.BOM_UTF8).splitlines()} | dropped
    lines = other[Frontmatter(INDEX, other).end :].removeprefix(codecs.BOM_UTF8).splitlines()
    added: list[bytes] = []
    for above, line in pairwise([b"", *lines]):
        if line.strip() and line.strip() not in known:
            if added and not above.strip() and not (_ROW.match(added[-1]) and _ROW.match(line)):
                added.append(b"")
            added.append(line)
    if not added:
        return index
    newline = newline_of(index)
    return index + (b"" if index[-1:] in b"\n" else newline) + newline.join(added) + newline


def _warnings(copied: Mapping[str, bytes]) -> Iterator[str]:
    secrets, personal = [], []
    for path, data in copied.items():
        text = data.decode(errors="replace")
        lines = (text.count("\n", 0, secret.start) + 1 for secret in find_secrets(text))
        secrets += [f"{path}:{line}" for line in dict.fromkeys(lines)]
        if _PERSONAL.search(data[: Frontmatter(path, data).end]):
            personal.append(path)
    if secrets:
        yield f"Warning: take out what looks like a secret before you commit: {_some(secrets)}."
    if personal:
        yield (
            f"Warning: these notes are about you: {_some(personal)}. To keep one to yourself, "
            f"list it in .git/info/exclude, and take its row out of {INDEX}, which is shared."
        )


def _some(names: list[str]) -> str:
    return some_of(names, _MOST_NAMED)
