"""Which of five kinds of memory a statement is."""

from collections import Counter
from collections.abc import Sequence

from memgit.judge.lexicon import lasting


def kind_of(statements: Sequence[str]) -> str:
    """behavioral, context, dev, project or reference. The first statement counts double.

    With no cue, a description is context. All else is behavioral, as OneBrain advises in doubt:
    that kind is recalled most widely.
    """
    scores: Counter[str] = Counter()
    for position, statement in enumerate(statements[:3]):
        for kind, weight, pattern in lasting.KINDS:
            if found := len(pattern().findall(statement[:600])):
                scores[kind] += weight * (1 if position else 2) * (7 if found > 1 else 5)
    if lasting.STATES_A_FACT().match(statements[0]):
        scores["context"] += 15
    default = "context" if lasting.DESCRIBES().search(statements[0][:600]) else "behavioral"
    return max(scores, key=scores.__getitem__, default=default)
