"""`memgit hook post-merge`, and the hooks for the merges that it misses."""

import sys
from collections.abc import Iterator, Sequence

from memgit.api import Memory
from memgit.cli.edge import is_switched_off

_MOST_FINDINGS = 5


def run(event: str, arguments: Sequence[str]) -> int:
    """Always 0: the merge is done, and no fault here may make it look otherwise."""
    if is_switched_off():
        return 0
    try:
        lines = list(_lines(event, arguments))
    except Exception as error:
        lines = [f"nothing was proposed for this merge: {error} `memgit recap` does it by hand."]
    if lines:
        from memgit.report.safe import excerpt

        print("\n".join(f"memgit: {excerpt(line, 400)}" for line in lines), file=sys.stderr)
    return 0


def _lines(event: str, arguments: Sequence[str]) -> Iterator[str]:
    result = Memory(parallel=True).on_merge(event, *arguments)
    if result is None:
        return
    faults = [*result.markers, *result.contradictions]
    for finding in faults[:_MOST_FINDINGS]:
        again = " Then commit the file again." * (finding in result.markers)
        yield f"{finding.path}:{finding.line}: warning {finding.rule}: {finding.message}{again}"
    if (more := len(faults) - _MOST_FINDINGS) > 0:
        yield f"and {more} more; `memgit check` lists them."
    for finding in result.drift[:2]:
        yield f"{finding.path}:{finding.line}: {finding.message}"
    if any(finding.fix for finding in result.drift):
        yield (
            "the next commit that touches memory repairs this drift, as does `memgit check --fix`."
            if all(finding.fix for finding in result.drift)
            else "the next commit that touches memory repairs what it can; see `memgit check`."
        )
    yield from result.problems
    for proposal in result.proposals:
        kind = "recap: " if proposal.kind == "recap" else ""
        yield f"proposal {proposal.id}, {kind}{proposal.title}"
    if result.proposals:
        name = result.proposals[0].id
        yield f"see `memgit proposal show {name}`, then accept, edit or reject it."
