"""What is said once a recap is accepted: a nudge to prune, and an offer for shipped work."""

import re
from pathlib import Path

from memgit.engine.proposals.shelf import Shelved
from memgit.engine.workspace import Workspace
from memgit.git.history import History
from memgit.passes.recap.draft import Draft
from memgit.passes.recap.threads import branch_words, is_plan_for
from memgit.planning.plan import Plan
from memgit.rules.counters import always_on
from memgit.store.layout import Role

_GROWTH, _LEAST_GROWTH = 1.5, 10
_LAST_AUDIT = re.compile(rb"(?i)<!--\s*BUDGET:[^>]*last-audit=(\d{4}-\d\d-\d\d)")


def nudge(workspace: Workspace, plan: Plan) -> list[str]:
    """One line past a ceiling, else none."""
    sizes, config = always_on(plan.store).values(), plan.config
    files, size = config.budget__always_on_files, config.budget__always_on_bytes
    if len(sizes) > files or sum(sizes) > size:
        return [
            f"Always-on memory is at {len(sizes)} files and {sum(sizes) / 1000:.0f} KB, past the "
            f"ceiling of {files} files or {size / 1000:.0f} KB. Audit it and prune."
        ]
    store, repo = plan.store, workspace.repo
    path = store.always_loaded
    audit = _LAST_AUDIT.search(store.snapshot[path][:4000]) if path else None
    if not (audit and repo):
        return []
    day = audit[1].decode()
    then = History(repo).head_on(day)
    before = len(store.at(workspace.snapshots.commit(then)).paths(Role.NOTE)) if then else None
    now = len(store.paths(Role.NOTE))
    if before is None or now < max(before * _GROWTH, before + _LEAST_GROWTH):
        return []
    return [f"Memory has grown from {before} files to {now} since {day}. Audit it and prune."]


def notes_on_accepting(root: Path, shelved: Shelved) -> list[str]:
    options = shelved.proposal.options
    if "draft" not in options or options.get("under_wrap") or shelved.state != "pending":
        return []
    offer = shipping_offer(root, Draft.from_json(options["draft"]))
    return [offer] if offer else []


def shipping_offer(project: Path, draft: Draft) -> str:
    """memgit only offers these; it writes neither."""
    if not draft.shipped:
        return ""
    about = f"{draft.title} {branch_words(draft.branch)}"
    for folder in ("specs", "plans"):
        for path in sorted((project / ".claude" / folder).glob("*")):
            if is_plan_for(path.stem, about):
                shown = path.relative_to(project)
                return f"This shipped {shown}. Close it out with `/close-out {path.stem}`."
    return f"This shipped. A line for the changelog, if you keep one: - {draft.title}"
