"""Which of a store's citations the code has outdated."""

from __future__ import annotations

from collections.abc import Collection, Sequence

from memgit.engine.code.codebase import Codebase
from memgit.engine.code.mentions import departed_mentions
from memgit.engine.code.moves import UNCOMMITTED, Moves, may_end_in
from memgit.engine.code.names import departed_names, present_names, removed_names
from memgit.engine.code.paths import departed_paths, may_be_ambiguous, may_have_moved, missing
from memgit.engine.code.writing import Writing
from memgit.engine.workspace import Workspace
from memgit.git.objects import STAGED, differences, renames_in
from memgit.git.repo import GitError, NoGitError, Repo
from memgit.git.work_tree import ignored
from memgit.rules.background import Departure, Departures
from memgit.rules.check import all_rules, facts_for
from memgit.rules.claims import Claim, claims_in
from memgit.store.store import Store

_Found = dict[tuple[str, str, int], Departure]


def all_outdated(
    workspace: Workspace,
    code: Codebase | None,
    store: Store,
    before: Store | None,
    sources: Collection[str] | None = None,
) -> Departures:
    """In the whole store, or in these files of it. `code` is the repository that holds it."""
    claims = _claims(store, sources)
    found: _Found = {}
    if claims and (beside := code_beside(workspace)):
        own = {one.claim for one in missing(code, store, claims, inside=True)} if code else None
        rest = [claim for claim in claims if own is None or claim in own or claim.form == "name"]
        found |= _outdated(beside, store, rest, None, inside=False)
    if claims and code:
        # Git knows nothing of when an ignored store was written.
        is_kept = before is not None and (bool(before.parts) or workspace.only is None)
        found |= _outdated(code, store, claims, Writing(code, before) if is_kept else None)
    return found


def _outdated(
    code: Codebase,
    store: Store,
    claims: Sequence[Claim],
    writing: Writing | None,
    *,
    inside: bool = True,
) -> _Found:
    found: list[tuple[Claim, Departure]] = []
    # One missing path calls for history, and that rules out most of the others by their names.
    if any(missing(code, store, [claim], inside=inside) for claim in claims):
        moves = Moves(code, code.commits)
        cited = missing(code, store, [c for c in claims if moves.may_mean(c.target)], inside=inside)
        found += departed_paths(code, store, cited, moves, writing)
    if names := {claim.target for claim in claims if claim.form == "name"}:
        found += departed_names(code, claims, removed_names(code, code.commits, names), writing)
    past = [(c, gone.commit) for c, gone in found if gone.commit and not gone.spelling]
    known = writing.revisited(store, past) if writing else set()
    return _keyed([(c, gone._replace(is_known=c in known)) for c, gone in found], writing)


def _keyed(found: Sequence[tuple[Claim, Departure]], writing: Writing | None) -> _Found:
    asked = [(claim, gone.commit) for claim, gone in found if gone.is_reworded and gone.commit]
    anew = writing.rewritten(asked) if writing and asked else ()
    return {
        claim.key: gone._replace(is_rewritten=True)
        if gone.is_reworded and (claim in anew or not gone.commit)
        else gone
        for claim, gone in found
    }


def newly_outdated(code: Codebase, store: Store, before: Store) -> Departures:
    """What the change under check outdates, and what it cites under a path that is gone."""
    writing = Writing(code, before)
    edited = store.snapshot.changed_since(before.snapshot)
    removes = [path for path in edited if path not in store.snapshot]
    own = code.commits_of_change
    # Reading the diffs of code is too slow for the commit hook.
    gone_names = removed_names(code, own) if code.tree != STAGED else {}
    claims = _claims(store, None if removes or gone_names else edited & store.parts.keys())
    at_stake = claims if code.spans_commits else _at_stake(claims, edited, removes)
    cited = missing(code, store, at_stake, inside=True)
    new = [one for one in cited if one.claim.source in edited and writing.is_new(one.claim)]
    looks_back = may_have_moved(code, [one for one in new if not any(map(code.had, one.meant))])
    found: list[tuple[Claim, Departure]] = []
    if cited and (removes or looks_back):
        moves = Moves(code, code.commits if looks_back else own)
        if not looks_back and any(may_be_ambiguous(one, moves) for one in cited):
            moves = Moves(code, code.commits)
        ours, fresh = {UNCOMMITTED, *own}, {one.claim for one in new}
        found += (
            (claim, departure)
            for claim, departure in departed_paths(code, store, cited, moves, writing)
            if departure.commit in ours or claim in fresh
        )
    found += departed_names(code, claims, gone_names, writing)
    if removes:
        found += departed_mentions(code, store, before, removes)
    return _keyed(found, writing)


def _at_stake(claims: list[Claim], edited: set[str], removes: list[str]) -> list[Claim]:
    """Those in edited files, and those that may end in the name of a file or folder that went."""
    names = set("/".join(removes).split("/"))
    return [claim for claim in claims if may_end_in(claim.target, names) or claim.source in edited]


def cites_the_unknown(code: Codebase, store: Store) -> bool:
    """Whether something is cited that is neither in the code nor in the history at hand."""
    claims, moves = _claims(store, None), Moves(code, code.commits)
    lost = [
        one.meant
        for one in missing(code, store, claims, inside=True)
        if one.claim.form != "module"
        if not code.files.has_ending(short := one.claim.target.rstrip("/"))
        if not (any(path in moves for path in one.meant) or moves.ending_in(short))
    ]
    local = ignored(code.repo, {path for meant in lost for path in meant}) if lost else set()
    if any(map(local.isdisjoint, lost)):
        return True
    names = {claim.target for claim in claims if claim.form == "name"}
    names -= present_names(code, names)
    return bool(names and names - removed_names(code, code.commits, names).keys())


def _claims(store: Store, sources: Collection[str] | None) -> list[Claim]:
    if sources is None:  # one parse of each file serves all rules
        store.tables.prepare(facts_for(all_rules().values()))
    return list(claims_in(store, None if sources is None else sorted(sources)))


def code_beside(workspace: Workspace) -> Codebase | None:
    """The repository that memgit is run from, if the store lies outside it."""
    try:
        repo = Repo.find(workspace.cwd) if workspace.only is not None else None
    except (GitError, NoGitError):
        return None
    if repo is None or repo.root == workspace.root or not (head := repo.resolve("HEAD")):
        return None
    there = Workspace(repo.root, repo)
    (_, files, edited), before = there.snapshots.listing(), there.snapshots.commit(head)
    renames = renames_in(differences(repo, head))
    return Codebase(repo, workspace.memo, files, head, (), before, head, renames, edited)
