"""`memgit mend`: gather each store's doubts."""

from __future__ import annotations

from memgit.engine.checking import run_check
from memgit.engine.outcome import Outcome
from memgit.engine.workspace import Workspace
from memgit.passes.mend import doubts
from memgit.passes.mend.brief import NOTHING
from memgit.passes.mend.doubts import Doubt
from memgit.store.store import Store


def doubts_about(workspace: Workspace, store: Store) -> list[Doubt]:
    """Every kind of doubt is listed here, the surest first."""
    findings = run_check(workspace).findings
    return [*doubts.from_findings(store, findings), *doubts.from_topics(store)]


def list_doubts(workspace: Workspace) -> Outcome:
    """They are questions and no verdicts, so none is an error here."""
    stores = workspace.require_stores(workspace.work_tree()).stores
    found = [doubt.finding for store in stores for doubt in doubts_about(workspace, store)]
    note = "`memgit mend --with WRITER` asks a writer to settle these." if found else NOTHING
    return Outcome(stores, [each._replace(severity="warning") for each in found], notes=[note])
