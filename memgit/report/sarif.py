"""Findings as SARIF 2.1.0, for code scanning."""

from __future__ import annotations

import os
import re
from typing import Any
from urllib.parse import quote

from memgit import __version__
from memgit.engine.outcome import Outcome
from memgit.report.json import dumps
from memgit.rules.check import all_rules
from memgit.rules.rule import Finding, Rule
from memgit.screen.hidden import visible
from memgit.screen.secrets import redact

_MOST_RESULTS = 25_000  # GitHub rejects a run with more.
_SCHEMA = (
    "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
)


def render(outcome: Outcome) -> str:
    rules = all_rules()
    driver = {"name": "memgit", "version": __version__, "rules": list(map(_rule, rules.values()))}
    findings = outcome.findings
    run: dict[str, Any] = {"tool": {"driver": driver}, "columnKind": "unicodeCodePoints"}
    if (more := len(findings) - _MOST_RESULTS) > 0:
        findings = sorted(findings, key=lambda finding: finding.severity == "warning")[
            :_MOST_RESULTS
        ]
        notice = {"message": {"text": f"{more:,} more left out to fit. `memgit check` lists them."}}
        run["invocations"] = [{"executionSuccessful": True, "toolExecutionNotifications": [notice]}]
    run["results"] = [_result(finding, list(rules).index(finding.rule)) for finding in findings]
    return dumps({"version": "2.1.0", "$schema": _SCHEMA, "runs": [run]})


def _rule(rule: Rule) -> dict[str, Any]:
    return {
        "id": rule.name,
        "shortDescription": {"text": rule.finds},
        "fullDescription": {"text": f"{rule.finds} {rule.why}"},
        "help": {"text": f"{rule.why}\n\nExample: {rule.example}"},
        "defaultConfiguration": {"level": rule.severity},
    }


def _result(finding: Finding, rule_index: int) -> dict[str, Any]:
    region = {"startLine": max(1, finding.line)}
    if finding.column:
        region["startColumn"] = finding.column
    # In a SARIF message, brackets make links and braces make placeholders.
    text = re.sub(r"[\\\[\]]", r"\\\g<0>", visible(redact(finding.message)))
    location = {"artifactLocation": {"uri": quote(os.fsencode(finding.path))}, "region": region}
    return {
        "ruleId": finding.rule,
        "ruleIndex": rule_index,
        "level": finding.severity or "error",
        "message": {"text": text.replace("{", "{{").replace("}", "}}")},
        "locations": [{"physicalLocation": location}],
    }
