"""A lesson lands with all its words and its shape, or it is a question."""

import pytest

from memgit.passes.flush import statements
from memgit.planning.questions import Answer
from tests.flush.support import CORE, LOG, MEMORY, flushed, store

BAN = "On the live gauge, never:\n  - pull the fuse\n    - not even in fog\n  - wipe the card\n"
OTHER = "Printers crop the last column of a landscape table."
SHAPES = [
    BAN,
    "Set the logger up like so:\n  ```yaml\n  logger:\n    echo: off\n\n  buzzer: on\n  ```\n",
    "Each quay has its datum.\n  | Quay | Datum |\n  |---|---|\n  | east | bolt |\n",
    "Drain the well first.\n  - Open the cock\n\n  Close it afterwards.\n",
]


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize("above", ["- Lesson: ", "## Learned\n* ", "- Went out\n  Lesson: "])
@pytest.mark.parametrize("lesson", SHAPES)
def test_lesson_keeps_its_shape_and_lands_once(lesson, above, newline):
    log = f"{above}{lesson}- Lesson: {OTHER}\n"
    after = flushed(store(*(text.replace("\n", newline) for text in (log, MEMORY)))).after
    assert f"it.\n- {lesson}- {OTHER}\n\n".replace("\n", newline) in after[CORE]
    assert flushed(after).files == {}
    again = flushed(store(log, after[CORE]))
    assert again.after[CORE] == after[CORE] and not again.questions


def test_nested_lines_are_indented_for_the_list_that_they_join():
    log = "- Went out\n\t- Lesson: Never:\n\t\t- pull the fuse\n"
    after = flushed(store(log, MEMORY.replace("- Tag", "9. Tag"))).after[CORE]
    assert "10. Never:\n      - pull the fuse\n" in after


@pytest.mark.parametrize(
    ("log", "entry"),
    [
        ("- Lesson: Never run:\n\n```\nwipe\n```\n", "- Never run:\n\n  ```\n  wipe\n  ```\n"),
        ("Lesson: Stay ashore in\n- fog\n- gales\n", "- Stay ashore in\n  - fog\n  - gales\n"),
        ("Lesson: Stay ashore during\n\n- fog\n", "- Stay ashore during\n\n  - fog\n"),
        ("- Lesson: Stay ashore in:\n- fog\n", "- Stay ashore in:\n  - fog\n"),
    ],
)
def test_lesson_that_may_go_on_below_is_asked_about_with_what_follows(log, entry):
    plan = flushed(store(log), yes=True)
    (question,) = plan.questions
    assert plan.after[CORE] == MEMORY
    assert entry in flushed(store(log), given={question.id: Answer("add")}).after[CORE]


@pytest.mark.parametrize(
    "log",
    [
        "- Lesson: {}\n\n| Quay | Depth |\n|---|---|\n| east | 4 |\n",
        "- Lesson: {}\n\n- Read the gauges\n",
        "**Lesson:** {}\n\n- Read the gauges\n",
    ],
)
def test_blank_line_ends_a_lesson_that_has_no_full_stop(log):
    lesson = OTHER.rstrip(".")
    assert f"- {lesson}\n\n" in flushed(store(log.format(lesson))).after[CORE]


def test_lessons_under_one_heading_are_each_read_a_few_times(monkeypatch):
    read, labelled_lesson = [], statements.labelled_lesson
    monkeypatch.setattr(
        statements, "labelled_lesson", lambda text: read.append(text) or labelled_lesson(text)
    )
    flushed(store("## Learned\n" + "".join(f"- Buoy {n} drifts.\n" for n in range(200))))
    assert 200 <= len(read) < 200 * 20


def test_items_after_a_ban_are_no_lessons_of_their_own():
    log = "## Learned\n- On the live gauge, never:\n- pull the fuse\n"
    assert flushed(store(log), yes=True).after[CORE] == MEMORY


def test_lesson_with_sub_items_replaces_no_entry():
    log = "- Remember: Harbours served: 44\n  - if the ferry quays count\n"
    assert "**: 41\n" in flushed(store(log), yes=True).after[CORE]


def test_lesson_in_a_table_is_whole():
    memory = "# Memory\n\n## Lessons Learned\n| Date | Lesson |\n|---|---|\n"
    lesson = f"{OTHER} {'The margin goes with it, and the footer too. ' * 6}Print upright."
    assert f"| {lesson} |" in flushed(store(f"- Lesson: {lesson}\n", memory)).after[CORE]


def test_reverted_lesson_with_sub_items_stays_out(repo):
    repo.commit(store(f"- Lesson: {BAN}"))
    repo.memgit("flush", "--commit")
    assert BAN in repo.committed(CORE)
    repo.git("revert", "--no-edit", "HEAD")
    repo.memgit("flush", "--yes")
    assert "fuse" not in repo.read(CORE)


def test_link_to_a_neighbouring_log_is_spelt_from_its_new_place():
    log = "- Lesson: Write `[a](2026-03-02.md)` as in [this log](2026-03-02.md#top).\n"
    after = flushed(store(log, d02="# Top\n")).after[CORE]
    assert "`[a](2026-03-02.md)` as in [this log](logs/2026-03-02.md#top)" in after


def test_line_that_cannot_land_is_a_question_and_the_others_land(repo):
    repo.adopt(store("# Log\n"))
    log = f"# Log\n- Lesson: Read [the chart](topics/chart.md) first.\n- Lesson: {OTHER}\n"
    repo.commit({LOG: log})
    assert repo.committed(CORE) == MEMORY.replace("it.\n", f"it.\n- {OTHER}\n")
    (question,) = repo.json("flush", "--yes")["questions"]
    assert "topics/chart.md does not exist" in question["text"]
    repo.memgit("flush", "--answer", f"{question['id']}=skip")
    assert repo.json("flush")["questions"] == []


def test_lesson_corrected_in_its_log_is_offered_in_place_of_the_first(repo):
    repo.adopt(store("# Log\n"))
    repo.commit({LOG: f"# Log\n- Lesson: {OTHER}\n"})
    repo.commit({LOG: repo.read(LOG).replace("Printers", "Plotters", 1)}, "Log", "--amend")
    assert "Plotters" not in repo.committed(CORE)
    (question,) = repo.json("flush", "--yes")["questions"]
    repo.memgit("flush", "--answer", f"{question['id']}=replace")
    assert "Plotters" in repo.read(CORE) and "Printers" not in repo.read(CORE)
