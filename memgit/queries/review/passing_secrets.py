"""Secrets that a branch added and took out again. Its two ends agree, but its commits leak."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from memgit.engine.checking import Comparison
from memgit.git.history import History
from memgit.git.log import Touch
from memgit.rules.check import introduced
from memgit.rules.rule import Finding
from memgit.rules.text import SECRET
from memgit.screen.secrets import find_secrets, is_sure
from memgit.store.limits import UnreadableError
from memgit.store.store import Store

_MOST_COMMITS = 200


def overwritten(history: History, base: str, head: str) -> list[Touch]:
    """Each names a version of a file that one of the branch's commits replaced."""
    commits = history.recent(f"{base}..{head}", _MOST_COMMITS)
    return history.overwrites(commits) if len(commits) > 1 else []


def passing_secrets(
    comparison: Comparison, old: Store, new: Store, touches: Sequence[Touch]
) -> Iterator[Finding]:
    told: set[str] | None = None
    tried: set[tuple[str, str]] = set()
    for touch in touches:
        path = touch.path
        if not new.part_of(path) or touch.old_id == old.snapshot.ids.get(path):
            continue
        then = new.at(new.snapshot.with_ids({path: touch.old_id}))
        suspects = {(path, value) for value in _other_secrets(path, then, old, new)}
        if suspects <= tried:
            continue
        tried |= suspects
        context = comparison.context(then)
        if told is None:  # The review tells of those at the head anyway.
            told = {f.subject for f in introduced(comparison.context(new), [SECRET]).new}
        for found in introduced(context, [SECRET], trusted=context.before).new:
            if found.severity == "error" and found.subject not in told:
                told.add(found.subject)
                message = (
                    f"A secret stood on this line until commit {touch.commit[:12]}, and the "
                    "branch's history still holds it. Rotate it, and squash those commits."
                )
                yield found._replace(message=message, severity="warning", fix=None)


def _other_secrets(path: str, then: Store, *ends: Store) -> list[str]:
    """A quick look, as running the rule on every version would be slow."""
    try:
        text = then.document(path).text
        kept = [end.document(path).text for end in ends if path in end.snapshot]
    except UnreadableError:
        return []
    values = (text[start:end] for start, end, kind in find_secrets(text) if is_sure(kind))
    return [value for value in values if not any(value in other for other in kept)]
