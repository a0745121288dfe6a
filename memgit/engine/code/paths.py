"""Cited files and folders that have gone."""

import fnmatch
import os
import posixpath
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import chain, compress, pairwise
from typing import NamedTuple

from memgit.citations.names import KINDS, is_source
from memgit.citations.paths import Form, endings, globs_at, meanings, respelt, with_folders
from memgit.citations.spans import compiled
from memgit.engine.code.codebase import Codebase
from memgit.engine.code.foreign import may_be_foreign
from memgit.engine.code.moves import UNCOMMITTED, Moves, Trail
from memgit.engine.code.searching import words_in
from memgit.engine.code.writing import Writing
from memgit.git.code import Files
from memgit.git.objects import STAGED
from memgit.git.work_tree import ignored
from memgit.rules.background import Departure
from memgit.rules.claims import Claim, claims_in, entry_of, sentence_at
from memgit.rules.in_passing import ARCHIVE, headings_over, is_on_record
from memgit.store.layout import Role
from memgit.store.store import Store
from memgit.text.dates import dates_in

_CODE = Files(glob for kind in KINDS if not kind.runner for glob in kind.files)
_FILES_SAMPLED = 20
_MOST_SPLIT = 50  # More files than this at once are being renamed in bulk.
_IMPORT = r"\s*(?:import|from|\} from|#include)\b"
_HEADINGS = (rb"##.*\d{4}", rb"\n {0,3}-+\r?\n")  # apart, each is found many times faster
ONLY_A_NAME = "so short a path is not rewritten"
_NOT_OLDER = "the line was written with the rename or after it"
_QUOTED = r"""(?<=["'])[^"']+(?=["'])"""


class Missing(NamedTuple):
    claim: Claim
    form: Form
    meant: list[str]


class _Gone(NamedTuple):
    claim: Claim
    trail: Trail
    spelling: str | None
    doubt: str = ""
    """Why there is no spelling."""
    is_split: bool = False
    may_still_lead: bool = False


def missing(
    code: Codebase, store: Store, claims: Sequence[Claim], *, inside: bool
) -> list[Missing]:
    """The cited paths that lead to nothing. `inside` says that the store lies among the code."""
    found, top = [], f"{code.repo.root}/"
    for claim in claims:
        form, target = "word" if claim.form == "module" else claim.form, claim.target
        if form == "name" or target in code.files:
            continue
        if claim.source[: claim.source.rfind("/") + 1] + target in store.snapshot:
            continue
        own = meanings(claim.source, form, target, store.root)
        # A link or a row that points into the store is for the link and index rules.
        is_pointer = form == "link" or ("/" not in target and _is_row(store, claim))
        if own and is_pointer and store.part_of(own[0]):
            continue
        if not inside and any(path in store.snapshot for path in own):
            continue
        meant = own if inside else meanings("", form, target, "")
        if target.startswith(top):
            meant = meanings("", form, target.removeprefix(top), "")
        if meant and not any(code.has(path) or _is_beyond_a_link(code, path) for path in meant):
            found.append(Missing(claim, form, meant))
    return found


def _is_row(store: Store, claim: Claim) -> bool:
    return store.role(claim.source) is Role.INDEX


def _is_beyond_a_link(code: Codebase, path: str) -> bool:
    """Git does not know what a symbolic link or a submodule holds."""
    return "" in map(code.files.ids.get, with_folders(path.rpartition("/")[0]))


def may_have_moved(code: Codebase, cited: Sequence[Missing]) -> bool:
    """A cheap look, for the hook, at whether a commit ever took away one of these very files."""
    paths = {path for one in cited for path in one.meant[0 if one.meant[0][-3:] == ".md" else -1 :]}
    return bool(paths) and not all(map(paths.isdisjoint, code.deleted_by(code.commits).values()))


def may_be_ambiguous(cited: Missing, moves: Moves) -> bool:
    """Whether it is a folder that went, or only the end of the path of a file that did."""
    exact = [path for path in cited.meant if path in moves]
    return moves.is_folder(exact[0]) if exact else bool(moves.ending_in(cited.claim.target))


def departed_paths(
    code: Codebase, store: Store, cited: Sequence[Missing], moves: Moves, writing: Writing | None
) -> Iterator[tuple[Claim, Departure]]:
    store.prefetch(one.claim.source for one in cited if any(path in moves for path in one.meant))
    gone = [found for one in cited if (found := _gone(code, store, one, moves))]
    deleted = {one.trail.paths[-1] for one in gone if not one.trail.is_alive}
    # The change that deletes a file is told of it, whatever the code still says.
    ours = {UNCOMMITTED, *code.commits_of_change}
    older = deleted - {one.trail.paths[-1] for one in gone if one.trail.ended_by in ours}
    local = kept_out_of_git(code, moves, deleted.union(*(one.trail.paths[:-1] for one in gone)))
    # Git is asked about the new paths only where an old one is ignored.
    later = {one.trail.paths[-1] for one in gone if not local.isdisjoint(one.trail.paths)}
    local |= kept_out_of_git(code, moves, later - deleted)
    made = _named_by_code(code, older)
    gone = [one for one in gone if not _is_still_there(one.trail, local, made)]
    trails = {one.trail.paths: one.trail for one in gone if one.spelling}
    kept = {paths for paths in trails if paths[0] in local or _is_left_on_disk(code, paths)}
    doubts = dict.fromkeys(_with_a_twin(code, moves, trails), "another new file has its name")
    doubts |= dict.fromkeys(_still_imported(code, trails), "code still imports the old name")
    doubts |= dict.fromkeys(kept, "the old path may still be in use, outside git")
    earlier, reworded = _ages(code, gone, writing) if writing else (None, set())
    bases = _bases_in_use(code, store, gone, moves)
    for claim, trail, spelling, doubt, is_split, may_still_lead in gone:
        may_still_lead = may_still_lead or (claim.source, _base(claim, trail)) in bases
        is_older, is_reworded = earlier is None or claim in earlier, claim in reworded
        was_at, now_at, short = trail.paths[0], trail.paths[-1], claim.target.rstrip("/")
        is_foreign = may_be_foreign(code, store, claim, moves)
        why = "the entry names another repository" if is_foreign else doubt
        why = why or doubts.get(trail.paths, "")
        moved = Departure(
            trail.left_by,
            was_at,
            now_at,
            spelling if is_older and not why else None,
            is_split,
            is_guess=trail.is_guess,
            may_be_foreign=is_foreign,
            may_still_lead=may_still_lead,
            doubt=why,
            took_steps=len(trail.paths) > 2,
        )
        if is_older and trail.is_alive:
            yield claim, moved
        elif (is_older or is_reworded) and not trail.is_alive:
            deleted_by = Departure(trail.ended_by, was_at, may_be_foreign=is_foreign)
            yield claim, deleted_by._replace(is_reworded=is_reworded, may_still_lead=may_still_lead)
        # A later entry may give the end of the new path, or mean anything by a name alone.
        elif trail.is_alive and "/" in short and not now_at.endswith(f"/{short}"):
            yield claim, moved._replace(doubt=_NOT_OLDER)
        elif is_reworded and not now_at.endswith(f"/{short}"):
            yield claim, moved._replace(doubt=_NOT_OLDER, is_reworded=True)


def _is_still_there(trail: Trail, local: set[str], made: set[str]) -> bool:
    *earlier, last = trail.paths
    if trail.is_alive:  # what git goes on tracking is a template of the ignored file
        return last not in local and not local.isdisjoint(earlier)
    return last in local or last in made


def _is_left_on_disk(code: Codebase, paths: tuple[str, ...]) -> bool:
    """A staged rename may be a copy. Some disks find a file under any letter case."""
    is_recased = paths[0].lower() == paths[-1].lower()
    is_file = os.path.isfile  # pathlib takes longer to name a file than the system to find it
    return code.tree == STAGED and not is_recased and is_file(f"{code.repo.root}/{paths[0]}")


def kept_out_of_git(code: Codebase, moves: Moves, paths: set[str]) -> set[str]:
    """What is now ignored, such as `.env` or a folder of databases, is still there to cite."""
    held = {path: moves.last_files(path)[:_FILES_SAMPLED] or [path] for path in paths}
    folders = {f"{path}/" for path in held if moves.is_folder(path)}
    local = ignored(code.repo, folders.union(held, *held.values()))
    return {p for p in held if p in local or f"{p}/" in local or local.issuperset(held[p])}


def _named_by_code(code: Codebase, deleted: set[str]) -> set[str]:
    """Data that the code still names in quotes is its input or output, made when it runs."""
    spellings = {
        short: path
        for path in deleted
        if "." in path[1:] and not is_source(path)
        for short in endings(path)
        if short == path or not (code.files.has_ending(short) or _is_a_page(code, path, short))
    }
    quoted = words_in(code, _CODE, spellings, "between quotes", partial(re.findall, _QUOTED))
    return {spellings[short] for short in quoted}


def _is_a_page(code: Codebase, path: str, short: str) -> bool:
    """A page that left a folder which git still keeps is no output for its name alone."""
    return path.endswith(".md") and "/" not in short and code.has(posixpath.dirname(path))


def _still_imported(code: Codebase, trails: Iterable[tuple[str, ...]]) -> set[tuple[str, ...]]:
    """A module that the code imports by its old name was split, or its rename is not finished."""
    renamed = [paths for paths in trails if _stem(paths[0]) != _stem(paths[-1])]
    modules = {
        sign.join((*paths[0].split("/")[-2:-1], _stem(paths[0]))): paths
        for paths in (renamed if len(renamed) <= _MOST_SPLIT else ())
        if is_source(paths[0]) and "/" in paths[0]
        for sign in "./"
    }
    imported = words_in(code, _CODE, modules, "imported", _modules_imported)
    return {modules[name] for name in imported}


def _with_a_twin(
    code: Codebase, moves: Moves, trails: dict[tuple[str, ...], Trail]
) -> set[tuple[str, ...]]:
    """Where a file's rare name has since been given to another, git may have followed the copy."""
    named: dict[str, list[str]] = {posixpath.basename(paths[0]): [] for paths in trails}
    for file in code.files if named else ():
        named.get(file.rpartition("/")[2], []).append(file)
    twins = {}
    for paths in trails:
        name = posixpath.basename(paths[0])
        if len(named[name]) == 2 and paths[-1] in named[name]:
            moved = {moves.trail(path).paths[-1] for path in moves.ending_in(name)}
            if new := [twin for twin in named[name] if twin not in moved]:
                twins[paths] = new[0]
    past = [paths for paths in twins if trails[paths].left_by != UNCOMMITTED]
    ids = code.object_ids([(f"{trails[paths].left_by}^", twins[paths]) for paths in past])
    was_there = dict(zip(past, ids, strict=True))
    return {paths for paths, twin in twins.items() if not was_there.get(paths, code.had(twin))}


def _stem(path: str) -> str:
    return path.rpartition("/")[2].rsplit(".", 1)[0]


def _modules_imported(line: str) -> list[str]:
    """Each name with the one before it, as in `net.pool` or `net/pool`."""
    return re.findall(r"(?<![\w-])(?=([\w-]+[./][\w-]+))", line) if re.match(_IMPORT, line) else []


def _gone(code: Codebase, store: Store, cited: Missing, moves: Moves) -> _Gone | None:
    claim, form, meant = cited
    short = claim.target.rstrip("/")
    exact = next((path for path in meant if path in moves), None)
    paths = [exact] if exact else [] if form == "link" else moves.ending_in(claim.target)
    if claim.form == "module" or (form == "span" and not paths and "/" not in claim.target):
        return _gone_module(code, store, claim, moves)
    if not paths or (_is_row(store, claim) and store.part_of(paths[0])):
        return None
    trail = moves.trail(paths[0])
    # A name alone holds in whichever folder, and so does the end of a path.
    is_whole = exact and (form == "link" or ("/" in claim.target and trail.is_alive))
    if not is_whole and code.files.has_ending(short):
        return None
    if names_a_later_path(entry_of(store, claim), claim.target, trail):
        return None
    above = posixpath.basename(_base(claim, trail))
    is_named = bool(above) and _names(store.snapshot[claim.source].decode(), above)
    if is_named and _names(" ".join(headings_over(store, claim)), above):
        return None
    is_one_file = all(moves.trail(path).paths[-1] == trail.paths[-1] for path in paths)
    is_bare = not exact and "/" not in short
    # A bare `rates.csv` may be a file of any origin, of which the repository once held a sample.
    if is_bare and not (is_source(short) or paths[0].startswith(".github/")):
        return None
    # Namesakes that went before the change under check leave no doubt of which file it took.
    if is_bare and not is_one_file and list(filter(code.had, paths)) != paths[:1]:
        return None
    is_split = trail.is_alive and moves.is_folder(paths[0]) and moves.was_split(paths[0])
    is_split = is_split or (trail.is_alive and _became_a_folder(code, trail))
    has_rival = "/" not in short and form != "link" and _has_namesake(code, short, trail.paths[-1])
    if is_split or trail.is_guess or not trail.is_alive:
        # From the folder above, the repository's own name stands before each of its paths.
        rest = "" if form == "link" else short.removeprefix("./").partition("/")[2]
        return _Gone(claim, trail, None, "", is_split, "/" in rest and code.has(rest))
    # A name that one source file had is that file, but git takes its largest part for all of it.
    if is_bare and is_source(short) and not has_rival:
        return _Gone(claim, trail, None, ONLY_A_NAME)
    if is_bare or has_rival or not is_one_file:
        return _Gone(claim, trail, None, "so short a path may mean something else")
    # The end of the new path is right as it stands, once the reader has been sent to that folder.
    if is_named or (above and trail.left_by != UNCOMMITTED):
        is_said = is_named and _names(sentence_at(store.document(claim.source), claim.start), above)
        return _Gone(claim, trail, None, f"the path may be meant from {above}/", False, is_said)
    if doubt := _doubt(code, store, claim, trail):
        return _Gone(claim, trail, None, doubt)
    spelling = respelt(claim.source, form, claim.target, paths[0], trail.paths[-1])
    return _Gone(claim, trail, spelling, "" if spelling else "the new path needs quoting")


def _gone_module(code: Codebase, store: Store, claim: Claim, moves: Moves) -> _Gone | None:
    """`a.b` is `a/b.py` or `a/b/__init__.py`, from a folder that is itself no package."""
    stem = claim.target.replace(".", "/")
    roots = {
        path: path.removesuffix(short)
        for short in (f"{stem}.py", f"{stem}/__init__.py")
        for path in moves.ending_in(short)
        if (package := path.removesuffix(short) + "__init__.py") not in moves
        if package not in code.files
    }
    trails = [moves.trail(path) for path in roots]
    if len({trail.paths[-1] for trail in trails}) != 1 or claim.target.startswith("."):
        return None
    if code.files.has_ending(stem) or code.files.has_name_starting(f"{stem}."):
        return None
    trail, entry = trails[0], entry_of(store, claim)
    new = trail.paths[-1].removeprefix(roots[trail.paths[0]]).removesuffix(".py")
    new = new.removesuffix("/__init__").replace("/", ".")
    if trail.is_alive and _names(entry, new):  # it tells of the move
        return None
    return _Gone(claim, trail, None, "a module's name is not rewritten")


def _doubt(code: Codebase, store: Store, claim: Claim, trail: Trail) -> str:
    if not trail.is_sure:
        return "a branch moved it elsewhere, or it took another file's place"
    if _was_archived(trail):
        return "it went into an archive"
    if _is_under_a_date(store, claim) or is_on_record(store, claim.source):
        return "the entry may be a record of the past"
    globs = globs_at(store.snapshot[claim.source], claim.end)
    fits = all(_fits_any(code, trail.paths[-1], glob) for glob in globs)
    return "" if fits else "the pattern fits nothing there"


def _bases_in_use(
    code: Codebase, store: Store, gone: Sequence[_Gone], moves: Moves
) -> set[tuple[str, str]]:
    """Each file with a folder that it cites from: another of its paths only ever led from there."""
    bases: dict[str, set[str]] = {}
    for one in gone:
        if base := _base(one.claim, one.trail):
            bases.setdefault(one.claim.source, set()).add(base)
    return {
        (claim.source, base)
        for claim in claims_in(store, sorted(bases))
        if claim.form != "link" and "/" in (short := claim.target.rstrip("/"))
        for base in bases[claim.source]
        if code.has(f"{base}/{short}") and not (code.has(short) or short in moves)
    }


def _base(claim: Claim, trail: Trail) -> str:
    """The folder from which a citation still leads to what has moved, if any."""
    ending, now_at = "/" + claim.target.removeprefix("./").rstrip("/"), trail.paths[-1]
    still_leads = trail.is_alive and claim.form != "link" and now_at.endswith(ending)
    return now_at.removesuffix(ending) if still_leads else ""


def _names(text: str, folder: str) -> bool:
    return bool(re.search(rf"(?i)(?<!\w){re.escape(folder)}(?!\w)", text))


def _is_under_a_date(store: Store, claim: Claim) -> bool:
    """A heading's date may be a revision's or a record's, and a record is never rewritten."""
    data = store.snapshot[claim.source][: claim.start]
    marked, underlines = (compiled(pattern).finditer(data) for pattern in _HEADINGS)
    underlined = (data[: line.start()].rpartition(b"\n")[2] for line in underlines)
    if not any(marked) and not any(map(compiled(rb"\d{4}").search, underlined)):
        return False  # as in most notes, which are then not parsed
    return any(map(dates_in, headings_over(store, claim, below_level=1)))


def _was_archived(trail: Trail) -> bool:
    """What is put away is out of use, so an entry that sends the agent there needs a rewrite."""
    is_archived = compiled(ARCHIVE).search
    return bool(is_archived(trail.paths[-1]) and not is_archived(trail.paths[0]))


def _fits_any(code: Codebase, folder: str, glob: str) -> bool:
    inside = (
        path for path in chain(code.files, code.files.folders) if path.startswith(f"{folder}/")
    )
    return any(fnmatch.fnmatchcase(path[len(folder) + 1 :], glob) for path in inside)


def _became_a_folder(code: Codebase, trail: Trail) -> bool:
    """Git takes the largest part of `pool.py`, such as `pool/core.py`, for the file itself."""
    return any(
        sum(file.startswith(folder) for file in code.files) > 1
        for old, new in pairwise(trail.paths)
        if _stem(old) != _stem(new) and new.startswith(folder := f"{posixpath.splitext(old)[0]}/")
    )


def _has_namesake(code: Codebase, name: str, folder: str) -> bool:
    """Whether another folder has this name, so that an entry may mean that one."""
    return any(other.endswith(f"/{name}") and other != folder for other in code.files.folders)


def names_a_later_path(entry: str, target: str, trail: Trail) -> bool:
    """An entry that names both paths tells of the move."""
    old = trail.paths[0].split("/")
    for path in trail.paths[1:]:
        parts = path.split("/")
        # The shortest ending that the old path does not share.
        length = next((n for n in range(1, len(parts)) if parts[-n:] != old[-n:]), len(parts))
        ending = "/".join(parts[-length:])
        if ending not in entry:
            continue
        start = r"(?<![\w./-])" if target.rstrip("/").endswith(ending) else r"(?<![\w.-])"
        end = r"(?![\w-]|\.\w|/\w)" if "." in ending or "/" in ending else r"(?=`|/(?!\w))"
        if re.search(start + re.escape(ending) + end, entry.replace(target, " ", 1)):
            return True
    return False


def _ages(code: Codebase, gone: Sequence[_Gone], writing: Writing) -> tuple[set[Claim], set[Claim]]:
    """The claims that were made while the path was there: in these words, and in others."""
    lines = writing.lines_before([(one.claim, one.trail.left_by) for one in gone])
    older = _older(code, gone, writing, lines)
    rest = [one for one in gone if one.claim not in older]
    lines = writing.lines_reworded([(one.claim, one.trail.left_by) for one in rest])
    return older, _older(code, list(compress(rest, lines)), writing, list(filter(None, lines)))


def _older(
    code: Codebase, gone: Sequence[_Gone], writing: Writing, lines: Sequence[int | None]
) -> set[Claim]:
    """`lines` are where each stood just before its path went."""
    # The rest may come from a branch that still had the path, or from a note under another name.
    # And what came and went after an entry was written is not what it spoke of.
    places = {
        number: (commit, one.trail.paths[0])
        for number, (one, line) in enumerate(zip(gone, lines, strict=True))
        if not (line and one.trail.is_alive) and one.trail.left_by != UNCOMMITTED
        if (commit := writing.written_in(one.claim, one.trail.left_by, line))
    }
    had = dict(zip(places, code.object_ids(list(places.values())), strict=True))
    return {one.claim for number, one in enumerate(gone) if had.get(number, lines[number])}
