"""A figure that a change replaces in a note's text, and leaves in its description or its row."""

import re
from collections.abc import Iterator

from memgit.rules.index_drift import DRIFT
from memgit.rules.rule import Context, Finding
from memgit.store.document import Document
from memgit.store.layout import Role
from memgit.store.rows import all_rows, entry_of

_NUMBER, _WORD = r"(\d+(?:[.,]\d+)*)", r"[^\W\d_]+"
_BEFORE_A_WORD = rf"(?<![\w.,#:/-]){_NUMBER} ?(%|{_WORD})"
_AFTER_A_WORD = rf"(?<!\w)({_WORD}) `?{_NUMBER}(?![\w%/-]|[.,:]\d)"
_Measure = tuple[str, str]
"""A number, and the words around it with `{}` in its place."""


@DRIFT.in_change
def _left_behind(context: Context) -> Iterator[Finding]:
    store, before = context.store, context.before
    assert before is not None
    changed = store.snapshot.changed_since(before.snapshot)
    notes = sorted(p for p in changed if p in before.parts and p in store.parts)
    for note in store.documents(path for path in notes if store.role(path) is Role.NOTE):
        replaced = {k: v for old in before.documents([note.path]) for k, v in _replaced(old, note)}
        if not replaced:
            continue
        described = note.frontmatter.get("description") or ""
        places = [(note.path, 1, "Its description", described)]
        places += (
            (row.source, row.line, f"The row for {row.target}", entry_of(store, row).text)
            for row in all_rows(store)
            if row.file == note.path and row.sole
        )
        for path, line, what, text in places:
            said = _measures(text)
            for old in sorted(said & replaced.keys()):
                if replaced[old] not in said:
                    was, now = (frame.format(number) for number, frame in (old, replaced[old]))
                    message = f"{what} still says `{was}`, but the note says `{now}`. Update it."
                    yield Finding(path, line, message, f"{note.path} {was}")


def _replaced(old: Document, new: Document) -> Iterator[tuple[_Measure, _Measure]]:
    """Where the text lost one number beside a word, and gained one other in that place."""
    was, now = (_measures(note.data[note.frontmatter.end :].decode()) for note in (old, new))
    gained: dict[str, list[_Measure]] = {}
    for measure in now - was:
        gained.setdefault(measure[1], []).append(measure)
    return ((lost, gained[lost[1]][0]) for lost in was - now if len(gained.get(lost[1], ())) == 1)


def _measures(text: str) -> set[_Measure]:
    text = " ".join(text.split())
    found = {(number, f"{{}} {unit}") for number, unit in re.findall(_BEFORE_A_WORD, text)}
    measured = {number for number, _ in found}
    named = re.findall(_AFTER_A_WORD, text)
    return found | {(n, f"{name.lower()} {{}}") for name, n in named if n not in measured}
