"""Git pairs files by their content, which says little of one that is empty or has a double."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from memgit.citations.paths import route, with_folders

Pair = tuple[str, str, str]
"""The old path, the new path and the old blob."""


class Renames(NamedTuple):
    new_paths: dict[str, str]
    unsure: set[str]
    """Old paths."""


def paired(pairs: Sequence[Pair], empty: str) -> Renames:
    """Such a file went where the files around it went, whatever git says."""
    found = Renames({old: new for old, new, _ in pairs}, set())
    counts = Counter((_name(old), blob) for old, _, blob in pairs)
    alike = {old: blob for old, _, blob in pairs if blob == empty or counts[_name(old), blob] > 1}
    if not alike:
        return found
    arrived = {(new, blob) for _, new, blob in pairs}
    routes: dict[str, set[str]] = {}
    for here, there in {route(old, new) for old, new, _ in pairs if old not in alike}:
        routes.setdefault(here, set()).add(there)
    for old, blob in alike.items():
        above = ["", *(f"{folder}/" for folder in with_folders(old))]
        led_to = {to + old.removeprefix(here) for here in above for to in routes.get(here, ())}
        fitting = [new for new in led_to if (new, blob) in arrived]
        if len(fitting) == 1:
            found.new_paths[old] = fitting[0]
        elif blob == empty and not _name(old).startswith("."):  # `.gitkeep` stands for its folder
            del found.new_paths[old]
        else:
            found.unsure.add(old)
    return found


def _name(path: str) -> str:
    return path.rpartition("/")[2]
