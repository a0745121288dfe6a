"""Whether a turn ends after work that deserves a recap."""

from __future__ import annotations

from datetime import datetime, time

from memgit.engine.workspace import Workspace
from memgit.git.history import History
from memgit.hooks.claude.triage import OFFER, Place
from memgit.passes.recap.job.coverage import Coverage, fingerprint
from memgit.passes.recap.work import is_substantial


def commits_to_recap(workspace: Workspace, place: Place) -> int:
    """How many, the first time that the conversation has made real ones. Otherwise 0."""
    conversation, view = place.conversation, workspace.work_tree(to_edit=False)
    conversation.claim([place.last_move])
    coverage = Coverage(workspace, view)
    repo = coverage.shelf.project.repo
    if not (repo and view.stores):
        return 0
    began = conversation.began or int(datetime.combine(workspace.today, time()).timestamp())
    drafted = {key for shelved in coverage.shelf.pending() for key in shelved.proposal.covers}
    commits = [
        commit
        for commit in coverage.unrecorded(History(repo).own_commits(began), is_branch=True)
        if fingerprint(commit) not in drafted
    ]
    is_due = is_substantial(coverage.works(commits)) and conversation.claim([OFFER])
    return len(commits) if is_due else 0
