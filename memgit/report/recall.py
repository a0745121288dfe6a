"""What `recall` found, as JSON."""

from __future__ import annotations

from typing import Any

from memgit.engine.outcome import Outcome
from memgit.queries.recall.search import Found
from memgit.report.json import outcome_json


def as_json(found: Found) -> dict[str, Any]:
    results = [result._asdict() for result in found.results]
    return outcome_json(Outcome(found.stores, notes=found.notes)) | {"results": results}
