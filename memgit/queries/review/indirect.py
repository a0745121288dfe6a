"""What an agent loads through a symbolic link, or imports from a file that holds no entries."""

from __future__ import annotations

import os
from collections.abc import Collection, Iterator, Mapping, Sequence

from memgit.citations.paths import with_folders
from memgit.git.objects import Blob, Difference, read_blobs
from memgit.git.repo import Repo
from memgit.instructions.files import Instructions
from memgit.instructions.links import Links
from memgit.queries.review.model import Fate, OtherFile
from memgit.queries.review.others import changed_lines, other_files

_LINK_MODE = "120000"
_LONGEST_TARGET = 4096


def links_at_ends(
    repo: Repo, head: Mapping[str, Blob], changes: Sequence[Difference]
) -> tuple[Links, Links]:
    """The base's and the head's."""
    now = {path: blob.id for path, blob in head.items() if blob.mode == _LINK_MODE}
    changed = {change.path for change in changes}
    was = {path: blob_id for path, blob_id in now.items() if path not in changed}
    was |= {c.old_path: c.old.id for c in changes if c.old and c.old.mode == _LINK_MODE}
    ids = list({*was.values(), *now.values()})
    said = dict(zip(ids, read_blobs(repo, ids, _LONGEST_TARGET), strict=True)) if ids else {}
    before, after = ({path: os.fsdecode(said[i]) for path, i in end.items()} for end in (was, now))
    return Links(before), Links(after)


def indirect_files(
    old: Instructions, new: Instructions, links: tuple[Links, Links], compared: Collection[str]
) -> Iterator[OtherFile]:
    """`compared` are the files whose entries the review shows."""
    was, now = (_links_in(*end) for end in zip((old, new), links, strict=True))
    for path in sorted(was.keys() | now.keys()):
        if (before := was.get(path)) == (after := now.get(path)):
            continue
        fate: Fate = "deleted" if not after else "edited" if before else "added"
        dropped = None if _is_known(before, new, compared) else before
        gained = None if _is_known(after, old, compared) else after
        lines = changed_lines(old.snapshot, dropped, new.snapshot, gained)
        is_readable = not after or new.snapshot.ids.get(after)
        yield OtherFile(path, fate, lines if is_readable else None, True, after or before or "")
    changed = new.snapshot.changed_since(old.snapshot).difference(compared)
    paths = sorted(changed.intersection([*old.sources, *new.sources]))
    for file in other_files(paths, old.snapshot, new.snapshot):
        yield file._replace(loaded=True)


def changed_behind(paths: Collection[str], changes: Sequence[Difference]) -> list[str]:
    """Those of the paths that git knows, and the links to the folders of the others."""
    changed = {path for change in changes for path in (change.old_path, change.path)}
    return sorted(changed.intersection(place for path in paths for place in with_folders(path)))


def _is_known(path: str | None, other_end: Instructions, compared: Collection[str]) -> bool:
    """Whether the other end loads a file anyway, or the review shows all of it come or go."""
    if path not in other_end.snapshot:
        return path in compared
    return path in other_end.sources or any(path in store.parts for store in other_end.beside)


def _links_in(instructions: Instructions, links: Links) -> dict[str, str]:
    """Each path that an agent reads and that is no file itself, with where it leads."""
    paths = set(instructions.reached)
    for link in links.targets:
        # A linked folder that cannot be listed may hold any rule.
        is_unlisted = links.follow(link) not in instructions.snapshot.folders
        if (is_unlisted and instructions.is_rules_folder(link)) or any(
            store.part_of(link) for store in instructions.beside
        ):
            paths.add(link)
    return {path: real for path in paths if (real := links.follow(path)) != path}
