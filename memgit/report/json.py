"""The JSON that other programs are written against."""

from __future__ import annotations

import json
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from memgit.planning.questions import Question
from memgit.rules.rule import Finding
from memgit.screen.secrets import redact
from memgit.store.edits import Change

if TYPE_CHECKING:
    from memgit.engine.outcome import Outcome

VERSION = 1


def outcome_json(outcome: Outcome) -> dict[str, Any]:
    """The keys that every command gives. One with more to say has an `as_json` of its own."""
    keys: dict[str, Any] = {
        "stores": [{"layout": s.layout.name, "path": s.root or "."} for s in outcome.stores],
        "findings": list(map(finding_json, outcome.findings)),
        "changes": list(map(change_json, outcome.changes)),
        "questions": list(map(question_json, outcome.questions)),
        "notes": outcome.notes,
    }
    if outcome.instructions:
        keys["instructions"] = [{"path": path} for path in outcome.instructions]
    if outcome.older:
        keys["older_findings"] = len(outcome.older)
    if outcome.diff:
        keys["diff"] = outcome.diff
    if outcome.proposals or outcome.is_about_proposals:
        keys["proposals"] = [proposal._asdict() for proposal in outcome.proposals]
    if outcome.commit:
        keys["commit"] = outcome.commit
    return keys


def render(outcome: Outcome) -> str:
    return dumps(outcome_json(outcome))


def dumps(keys: Mapping[str, Any]) -> str:
    """One object, every text in it redacted. ASCII escapes keep hidden characters in sight."""
    text = json.dumps(_redacted({"version": VERSION, **keys}), indent=2, default=str)
    return text.replace("##[", "##\\u005b")  # a CI runner obeys this anywhere in a line


def finding_json(finding: Finding) -> dict[str, Any]:
    return {
        "rule": finding.rule,
        "severity": finding.severity or "error",
        "path": finding.path,
        "line": finding.line,
        "column": finding.column or None,
        "message": finding.message,
        "fixable": finding.fix is not None,
    }


def change_json(change: Change) -> dict[str, Any]:
    return {
        "action": change.action,
        "path": change.path,
        "before": change.before or None,
        "after": change.after or None,
        "reason": change.reason,
        "source": change.source or None,
        "derived": change.derived,
    }


def question_json(question: Question) -> dict[str, Any]:
    return {
        "id": question.id,
        "kind": question.kind,
        "text": question.text,
        "options": question.options,
        "recommended": question.recommended,
        "sides": [{"label": label, "text": text} for label, text in question.sides],
        "takes_wording": question.takes_wording,
        "optional": question.optional,
    }


def _redacted(value: Any) -> Any:
    if isinstance(value, str):
        return redact(value)
    if isinstance(value, Mapping):
        return {key: _redacted(item) for key, item in value.items()}
    return list(map(_redacted, value)) if isinstance(value, list | tuple) else value
