"""Offering what a recap learned as lasting memories, one item at a time."""

from collections import Counter
from collections.abc import Sequence

from memgit.judge import kind_of
from memgit.passes.recap.draft import CORRECTION
from memgit.planning.notes import NoteWriter
from memgit.planning.plan import Plan
from memgit.planning.questions import Question
from memgit.store.edits import Change, Edit
from memgit.store.layout import Role
from memgit.text.words import tokens

KIND = "lesson"


def offer(plan: Plan, lessons: Sequence[str], scope: Sequence[str], source: str, told: str) -> None:
    """`told` is what the recap rests on, which an answer's own wording may draw on."""
    counts: Counter[str] = Counter()
    chosen: list[tuple[str, str]] = []
    skipping = False
    for lesson in _unrecorded(plan, [text.removeprefix(CORRECTION) for text in lessons]):
        question = Question(
            KIND,
            lesson,
            "Keep this as a lasting memory?",
            ("promote", "skip", "skip-all"),
            # A correction may have been meant for that moment alone.
            "promote" if lesson in lessons else None,
            (("Learned", lesson),),
            takes_wording=("promote",),
        )
        if skipping and question.id not in plan.answers.given:
            counts["skipped"] += 1
        elif (answer := plan.ask(question)) is None:
            counts["left open"] += 1
        elif answer.option == "promote":
            counts["promoted"] += 1
            chosen.append((lesson, answer.text or lesson))
        else:
            counts["skipped"] += 1
            skipping = skipping or answer.option == "skip-all"
    if chosen:
        writer = NoteWriter(plan.store, plan.today)
        notes = [_memory(writer, lesson, text, scope, source) for lesson, text in chosen]
        plan.apply(*(note._replace(evidence=f"{note.evidence}\n\n{told}") for note in notes))
    if counts["promoted"] or counts["skipped"]:
        left = f", {counts['left open']} left open" if counts["left open"] else ""
        plan.notes.append(
            f"Learned items: {counts['promoted']} promoted, {counts['skipped']} skipped{left}."
        )


def _memory(
    writer: NoteWriter, lesson: str, text: str, scope: Sequence[str], source: str
) -> Change:
    # Named after the lesson, so that an answer's wording cannot vouch for itself as a stamp.
    note = writer.named(writer.label([lesson]), kind_of([lesson]), text, f"{text}\n", scope)
    fields = {key: value for key, value in note.fields.items() if key != "description"}
    return Change(
        "added",
        note.path,
        (Edit.create(note.path, note.text),),
        "promoted from the recap",
        after=text,
        source=source,
        evidence=lesson,
        stamps=f"description {fields} {' '.join(map(str, fields.values()))}",
    )


def _unrecorded(plan: Plan, lessons: Sequence[str]) -> list[str]:
    paths = plan.store.paths(Role.NOTE, Role.CORE) if lessons else []
    plan.store.snapshot.prefetch(paths)
    texts = [plan.store.snapshot[path].decode(errors="replace").lower() for path in paths]

    def is_recorded(lesson: str) -> bool:
        words = tokens(lesson)
        rarest = max(words, key=len, default="")
        return any(" ".join(words) in " ".join(tokens(text)) for text in texts if rarest in text)

    return [lesson for lesson in dict.fromkeys(lessons) if not is_recorded(lesson)]
