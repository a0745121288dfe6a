"""Which words the code holds. Only the files that changed since the landmark are searched again."""

from collections.abc import Callable, Collection, Iterable, Sequence
from itertools import compress

from memgit.engine.code.codebase import Codebase
from memgit.git.code import Files, is_partial, lines_of_files, lines_with
from memgit.store.snapshot import content_id

_MOST_CHANGED = 200
_ATTRIBUTES = ".gitattributes"  # they say which files are binary, and so not searched


def words_in(
    code: Codebase,
    files: Files,
    words: Collection[str],
    how: str,
    said_in: Callable[[str], Iterable[str]],
) -> set[str]:
    """Those that are `said_in` a line of these files. `how` names that way of saying."""

    def holders(lines: Iterable[tuple[str, str]]) -> dict[str, set[str]]:
        found: dict[str, set[str]] = {}
        for path, line in lines:
            for word in said_in(line):
                if word in words:
                    found.setdefault(word, set()).add(path)
        return found

    def at_landmark(questions: Sequence[tuple[object, str]]) -> list[list[str]]:
        asked = {word for _, word in questions}
        found = holders(lines_with(code.repo, [landmark.commit], asked, files.pathspecs))
        # One of so many is sure to be unchanged.
        return [sorted(found.get(word, ()))[: _MOST_CHANGED + 1] for _, word in questions]

    if not words:
        return set()
    landmark = code.landmark
    changed = set(filter(files.holds, code.uncommitted.union(*(s.paths for s in landmark.steps))))
    is_unlike = any(path.endswith(_ATTRIBUTES) for path in code.uncommitted)
    if is_unlike or len(changed) > _MOST_CHANGED or is_partial(code.repo):
        return set(holders(lines_with(code.repo, code.tree, words, files.pathspecs)))
    attributes = [each for each in code.files.ids.items() if each[0].endswith(_ATTRIBUTES)]
    questions = [((landmark.commit, how, attributes), word) for word in words]
    answers = zip(words, code.settled("holders", questions, at_landmark), strict=True)
    held = {word for word, paths in answers if not changed.issuperset(paths)}
    there = {path: code.files.ids[path] for path in sorted(changed) if path in code.files}

    def in_changed(questions: Sequence[tuple[object, str]]) -> list[bool]:
        found = holders(lines_of_files(code.repo, code.tree, {w for _, w in questions}, there))
        return [word in found for _, word in questions]

    state = content_id(ascii((there, how, attributes)).encode())
    rest = [(state, word) for word in words if word not in held] if there else []
    is_committed = code.uncommitted.isdisjoint(there)
    said = code.settled("said", rest, in_changed) if is_committed else in_changed(rest)
    return held.union(compress((word for _, word in rest), said))
