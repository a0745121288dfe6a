"""The rules' own pages."""

from __future__ import annotations

import textwrap
from collections.abc import Sequence

from memgit.engine.instructions import only_warns_in_instructions
from memgit.rules.rule import Rule


def listing(rules: Sequence[Rule]) -> str:
    width = max(len(rule.name) for rule in rules)
    lines = [
        f"{r.name:<{width}}  {r.severity:<7}  {'fix' if r.fix else '   '}  {r.finds}" for r in rules
    ]
    grave = ", ".join(rule.name for rule in rules if rule.grave)
    closing = [f"In instruction files, only these are errors: {grave}."] * bool(grave)
    return "\n".join([*lines, "", *closing, "`memgit rule NAME` explains one."])


def page(rule: Rule, *, in_full: bool = False) -> str:
    details = "\n".join(textwrap.fill(f"- {d}", 80, subsequent_indent="  ") for d in rule.details)
    more = details if in_full else f"`memgit rule {rule.name} --details` adds the fine print."
    in_instructions = (
        "In instruction files it only warns, unless an override names them:\n"
        f"`overrides: [{{paths: ['**/AGENTS.md'], rules: {{{rule.name}: error}}}}]`."
    )
    return "\n\n".join(
        [
            f"{rule.name} ({rule.severity})",
            textwrap.fill(rule.finds, 80),
            textwrap.fill(f"Why: {rule.why}", 80),
            *[more] * bool(details),
            f"Example:\n{textwrap.indent(rule.example, '    ')}",
            textwrap.fill(f"Safe fix: {rule.fix or 'none; it takes a person or an agent.'}", 80),
            *[in_instructions] * only_warns_in_instructions(rule),
            f"Switch it off with `rules: {{{rule.name}: off}}` in .memgit.yml,\n"
            f"or silence one entry with <!-- memgit-ignore: {rule.name} -->.",
        ]
    )


def rule_json(rule: Rule) -> dict[str, object]:
    return {
        "name": rule.name,
        "severity": rule.severity,
        "finds": rule.finds,
        "why": rule.why,
        "details": list(rule.details),
        "example": rule.example,
        "fix": rule.fix or None,
    }
