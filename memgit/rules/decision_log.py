"""`supersession` and `duplicate` for decisions that are entries of a log, with no file."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from memgit.rules.duplicate import DUPLICATE
from memgit.rules.rule import Context, Finding, Fix
from memgit.rules.supersession import SUPERSESSION, loop_in
from memgit.store import decisions
from memgit.store.decisions import Decision, key_of
from memgit.store.store import Store

SUPERSESSION.facts.append(decisions.DECISIONS)


def _mark(store: Store, old: Decision, new: Decision) -> Fix:
    document = store.document(old.path)
    section = next(one for one in document.sections[1:] if one.line == old.line)
    spaced = not document.data[section.body : section.body + 1].strip()
    edit = document.insert(section.body, f"\n> SUPERSEDED by {new.id}\n" + ("" if spaced else "\n"))
    return Fix(f"marked {old.id} as superseded by {new.id}", (edit,))


def _loop(live: dict[str, Decision]) -> list[str]:
    successors = {key: set(map(key_of, one.superseded_by)) for key, one in live.items()}
    for key, decision in live.items():
        for old in decision.supersedes:
            successors.setdefault(key_of(old), set()).add(key)
    return loop_in(successors)


@SUPERSESSION.in_store
def _entries(context: Context) -> Iterator[Finding]:
    store = context.store
    live, gone = store.derived(decisions.live), store.derived(decisions.archived)
    loop = _loop(live)
    if entry := next((live[k] for k in loop if k in live and live[k].form == "section"), None):
        message = f"These supersede each other in a loop: {' → '.join(loop)}. Clear the wrong link."
        yield Finding(entry.path, entry.line, message, f"loop {entry.key}")
    for new in live.values():
        for name in new.supersedes if new.key not in loop else ():
            old = live.get(key_of(name))
            if not old and key_of(name) not in gone and new.form == "section":
                message = f"{new.id} supersedes {name}, which does not exist. Correct the id."
                yield Finding(new.path, new.line, message, f"{new.key} supersedes {name}")
            elif old and old.form == "section" and not old.superseded_by and old.key not in gone:
                message = (
                    f"{new.id} supersedes {old.id}, which does not say so. "
                    f"Put `> SUPERSEDED by {new.id}` under its heading."
                )
                yield Finding(old.path, old.line, message, old.key, partial(_mark, store, old, new))


@DUPLICATE.in_store
def _ids(context: Context) -> Iterator[Finding]:
    """A file and its entry in the log are one decision. Two entries, or two rows, are not."""
    first: dict[tuple[str, str], Decision] = {}
    for decision in context.store.derived(decisions.mentions):
        scope = "section" if decision.form == "section" else decision.path
        earlier = first.setdefault((decision.key, scope), decision)
        if earlier is not decision:
            message = (
                f"{earlier.path}:{earlier.line} has the id {decision.id} too. "
                "Give the newer decision the next free id."
            )
            yield Finding(decision.path, decision.line, message, decision.key)
