"""`restore`: the archives or originals in the option `names`, or what a change removed.

The option `removed_by` is a commit or a range, and `removed_after` the commit before the change.
With either, `names` limits the files.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from memgit.diff.relocation import earlier_state
from memgit.engine.job import Job
from memgit.errors import MemgitError
from memgit.git.history import History
from memgit.git.objects import differences, renames_in
from memgit.git.repo import Repo
from memgit.git.taking_back import is_amended_as
from memgit.passes.restore.job.instructions import git_commands
from memgit.passes.restore.job.other_files import left_deleted
from memgit.passes.restore.job.recent import named_commit
from memgit.passes.restore.originals import is_named, restore
from memgit.passes.restore.removed import put_back, removed_between
from memgit.passes.restore.reworded import rewordings_left
from memgit.planning.plan import Plan
from memgit.store.store import Store

Span = tuple[str, str | None]
"""The commits before and after a change. None is the work tree."""

_MOST_COMMITS_AFTER = 20


def run(job: Job, plan: Plan) -> None:
    names = job.options["names"]
    if not (job.options.get("removed_by") or job.options.get("removed_after")):
        restore(plan, names)
        return

    def is_wanted(path: str) -> bool:
        return not names or is_named(path, names)

    is_memory = not names or any(map(is_wanted, plan.store.parts))
    stores = job.workspace.work_tree(to_edit=False).stores
    is_first = plan.store.root == stores[0].root
    touched: set[str] = set()
    by_hand: list[str] = []
    for start, end in _spans(job):
        old = _state(job, plan.store, start)
        is_memory = is_memory or any(map(is_wanted, old.parts))
        new = _state(job, plan.store, end) if end else plan.store
        removed = removed_between(old, new)
        commands = list(git_commands(job.workspace, start, end, names)) if is_first else []
        commands += left_deleted(job.workspace, plan.store, start, end, is_wanted)
        if any(is_wanted(unit.path) for unit in removed):
            put_back(plan, old, new, start, is_wanted)
            if not plan.changes and not plan.notes:
                plan.notes.append("All that was removed is back already.")
            plan.notes += [*rewordings_left(old, new, plan.store, start, is_wanted), *commands]
            return
        by_hand = by_hand or commands
        changed = new.snapshot.changed_since(old.snapshot)
        touched |= {store.root for store in stores if any(map(store.part_of, changed))}
    if by_hand:
        plan.notes += by_hand
    elif touched and plan.store.root not in touched:
        return
    elif is_memory:
        where = f" from {', '.join(names)}" if names else ""
        plan.notes.append(
            f"That change removed no entry{where}. `memgit why TEXT` finds one that did, "
            "and `memgit restore` lists what was archived or a writer reworded."
        )
    else:
        plan.notes.append(
            f"{', '.join(names)} is not in this store. For any other file, "
            "use `git restore --patch --source=COMMIT FILE`."
        )


def without_a_store(job: Job) -> list[str]:
    """The commands for a repository that has only instruction files."""
    found = (list(git_commands(job.workspace, *span, job.options["names"])) for span in _spans(job))
    return next(filter(None, found), [])


def _spans(job: Job) -> Iterator[Span]:
    """The changes that the options may mean. The first that removed anything is meant."""
    repo = job.workspace.require_repo("restoring what a commit removed")
    commit_id = partial(named_commit, job.workspace, repo)
    if revision := job.options.get("removed_by"):
        first, dots, last = revision.partition("..")
        if dots:
            start, end = (commit_id(name or "HEAD") for name in (first, last.lstrip(".")))
            yield History(repo).merge_base(start, end) or start, end
        else:
            yield _parent(repo, commit := commit_id(revision)), commit
        return
    base = commit_id(job.options["removed_after"])
    # After an amend or a rebase, the commit is no child of the one that the hook named.
    later = History(repo).after(base)
    if later and is_amended_as(repo, base, later[0]):
        yield base, later[0]
    for commit in later[:_MOST_COMMITS_AFTER]:
        yield _parent(repo, commit), commit
    if not later:
        yield base, None
    elif job.options["names"]:  # other work may have been committed ahead of the removal
        yield commit_id("HEAD"), None


def _parent(repo: Repo, commit: str) -> str:
    if parent := repo.resolve(f"{commit}^"):
        return parent
    remedy = "Run `git fetch --unshallow origin`" if repo.is_shallow else "Name a later commit"
    raise MemgitError(f"{commit[:12]} has no parent in this clone to restore from. {remedy}.")


def _state(job: Job, store: Store, commit: str) -> Store:
    """The store at a commit, with each file under the name that it has today."""
    workspace = job.workspace
    workspace.require_plain_blobs([store])
    renames = renames_in(differences(workspace.require_repo("restore"), commit))
    then = earlier_state(store, workspace.snapshots.commit(commit), renames)
    followed = {
        old: new
        for old, new in renames.items()
        if old in then.parts and then.role(new) is then.role(old)
    }
    moved = {new: then.snapshot.ids[old] for old, new in followed.items()}
    return then.at(then.snapshot.with_ids({**dict.fromkeys(followed), **moved}))
