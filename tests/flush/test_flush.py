import re

import pytest
from hypothesis import given, settings, strategies as st

from memgit.errors import RefusedError
from memgit.planning.questions import Answer
from memgit.store.config import Config
from tests.flush.support import CORE, LOG, MEMORY, flushed, store

LESSON = "Printers crop the last column of a landscape table."
UNSURE = "## export\n- The upload failed because the proxy silently drops chunked requests.\n"


def facts(plan):
    return [change.after for change in plan.changes if not change.derived]


def test_only_the_lesson_is_promoted_and_only_once():
    log = (
        "## build\n- Ran `make all`\n\n## Notes\n\n## Memory Flush\n- Lesson: Promoted earlier.\n\n"
        f"### printing\n- Lesson: {LESSON}\n"
    )
    plan = flushed(store(log), yes=True)
    (change,) = [change for change in plan.changes if not change.derived]
    assert (change.after, change.source) == (LESSON, f"{LOG}:10")
    assert f"announcing it.\n- {LESSON}\n" in plan.after[CORE]
    assert flushed(plan.after, yes=True).files == {}


@pytest.mark.parametrize(
    "log",
    [
        "* **Learned:** {}",
        "1. REMEMBER: {}",
        "Lesson: {}",
        "- Printed March\n  - Lesson: {}",
        "- Printed March\nLesson: {}",
        "## Learned\n- {}",
        "**Lessons:**\n- {}",
        "- Lessons learned:\n  - {}",
        "## Recap: Mend the memory flush\n- Branch: `fix`\n- Learned: {}",
        "## memgit flush\n- MEMORY_FLUSH_OK\n- Lesson: {}",
        "## memgit decay\n- Removed a line\n  > - Lesson: Gone for good.\n\n### run\n- Lesson: {}",
    ],
)
def test_lesson_is_found_however_it_is_labelled(log):
    assert facts(flushed(store(log.format(LESSON)))) == [LESSON]


def test_lesson_that_only_shares_a_subject_is_not_held_back():
    files = store("- Lesson: The quay gauge sends centimetres, not metres.\n")
    files["memory/topics/datums.md"] = "- The quay gauge measures from a bolt, 2.9 m above datum.\n"
    assert "sends centimetres" in flushed(files).after[CORE]


def test_window_reaches_back_to_the_last_consolidation():
    logs = {"d14": f"- Lesson: {LESSON}\n", "d09": "- Lesson: Fog delays the survey boat.\n"}
    plan = flushed(store("", MEMORY.replace("2026-03-19", "2026-03-11"), **logs))
    assert facts(plan) == [LESSON]
    assert "*Last consolidated: 2026-03-20*" in plan.after[CORE]
    assert facts(flushed(store("", **logs))) == []


def test_window_reaches_back_fourteen_days_at_most():
    logs = {"d07": f"- Lesson: {LESSON}\n", "d06": "- Lesson: Fog delays the survey boat.\n"}
    assert facts(flushed(store("", MEMORY.replace("2026-03-19", "2026-01-05"), **logs))) == [LESSON]


def test_line_appended_under_a_note_is_input_whatever_its_first_word():
    note = "## memgit flush\n- MEMORY_FLUSH_OK\n"
    line = "- Discovered that the upload fails because the proxy silently drops chunked requests.\n"
    (alone,) = flushed(store(line)).questions
    assert [question.id for question in flushed(store(note + line)).questions] == [alone.id]


def test_what_a_topic_file_records_is_skipped():
    files = store(f"- Lesson: {LESSON}\n") | {"memory/topics/paper.md": f"- {LESSON}\n"}
    assert facts(flushed(files)) == []


def test_fact_is_replaced_in_its_own_spelling_and_the_later_log_wins():
    plan = flushed(store("- Harbours served: 44\n", d19="- Remember: Harbours served: 42\n"))
    assert "- **Harbours served**: 44 (as of 2026-03-20)\n" in plan.after[CORE]
    assert plan.after[CORE].count("Harbours") == 1
    assert "> - **Harbours served**: 41" in plan.after[LOG]
    assert flushed(plan.after).files == {}


@pytest.mark.parametrize("label", ["", "Remember: "])
def test_entry_keeps_its_other_facts(label):
    memory = flushed(store(f"- {label}Cache size: 350 MB\n")).after[CORE]
    assert "- Feed length: 60 days; Cache size: 350 MB" in memory.replace("cache", "Cache")
    assert "; backups run nightly.\n" in memory
    assert "200 MB" not in memory


def test_one_figure_of_a_list_changes_alone():
    memory = MEMORY + "\n## Reach\n- Calendar feeds: 120 subscribers, 30 harbours\n"
    after = flushed(store("- Calendar feeds: 135 subscribers\n", memory), yes=True).after[CORE]
    assert "- Calendar feeds: 135 subscribers (as of 2026-03-20), 30 harbours\n" in after


def test_setting_in_a_table_changes_in_its_cell():
    memory = MEMORY + "\n## Setup\n| Key | Value |\n|---|---|\n| Poll interval | 15 minutes |\n"
    after = flushed(store("- Remember: Poll interval: 5 minutes\n", memory)).after[CORE]
    assert after.endswith("| Poll interval | 5 minutes |\n")


def test_new_workaround_takes_the_place_of_the_old():
    memory = MEMORY.replace("- Tag", "- The feed rejects our runner — use the mirror.\n- Tag")
    files = store("- Lesson: The feed rejects our runner — use the nightly dump.\n", memory)
    assert len(flushed(files).questions) == 1
    after = flushed(files, yes=True).after[CORE]
    assert "use the nightly dump" in after
    assert "mirror" not in after


def test_lesson_takes_its_commands_and_links_along():
    log = "- Lesson: Before [a release](../topics/steps.md), run:\n  ```\n  make clean\n  ```\n"
    files = store(log) | {"memory/topics/steps.md": "# Steps\n"}
    lesson = "- Before [a release](topics/steps.md), run:\n  ```\n  make clean\n  ```\n"
    assert lesson in flushed(files).after[CORE]


@pytest.mark.parametrize(
    ("recorded", "logged"),
    [
        ("- Env file: keep the example complete", "- Env file: 3 keys are missing"),
        ("### Ferry page\n- Lines of code: 1,200", "## survey tool\n- Lines of code: 95,401"),
        ("- 2026-03-20 09:00: harbour count checked", "- 2026-03-20 09:00: harbour count sent"),
    ],
)
def test_routine_line_about_something_else_replaces_nothing(recorded, logged):
    assert facts(flushed(store(logged, f"{MEMORY}\n## Projects\n{recorded}\n"), yes=True)) == []


def test_older_log_never_replaces_a_newer_fact():
    memory = MEMORY.replace(": 41", ": 50 (as of 2026-03-20)")
    assert facts(flushed(store("", memory, d18="- Harbours served: 42\n"), yes=True)) == []


def test_bare_key_is_about_its_heading():
    memory = MEMORY + "\n## Ferry page\n- Version: 1.2\n"
    assert facts(flushed(store("## linter\n- Version: 4.0\n", memory), yes=True)) == []
    assert "Version: 1.3" in flushed(store("## ferry page\n- Version: 1.3\n", memory)).after[CORE]


def test_wrong_assumption_updates_the_fact_and_becomes_a_lesson():
    log = "- We assumed that closed harbours count, which was wrong. Harbours served: 38\n"
    (question,) = flushed(store(log), yes=True).questions
    after = flushed(store(log), given={question.id: Answer("replace")}).after
    about, lessons = after[CORE].split("## Lessons")
    assert "**Harbours served**: 38" in about
    assert "- We assumed that closed harbours count, which was wrong.\n" in lessons


@pytest.mark.parametrize(
    ("log", "row"),
    [
        (
            '## Daily article\n- Read two papers.\n- Title: "Bores | Why Rivers Run Backwards"\n'
            "- Topic: Tidal bores\n- Notification sent.\n",
            "---|\n| 2026-03-20 | Bores \\| Why Rivers Run Backwards | Tidal bores |\n| 2026-03-12",
        ),
        (
            "### port-digest (08:00 UTC)\n- Sources: 4\n- Themes: dredging, new buoys\n",
            "| 2026-03-20 | port-digest | dredging, new buoys |\n",
        ),
        (
            "## Feature Built — fog-notice\n- Summary: warns of fog\n- Created `fog.py`\n"
            "- PR: https://example.invalid/tides/pull/37\n",
            "| fog-notice | 2026-03-20 | PR #37 — warns of fog |\n",
        ),
    ],
)
def test_section_about_one_piece_makes_one_row(log, row):
    plan = flushed(store(log), yes=True)
    assert row in plan.after[CORE]
    assert len(facts(plan)) == 1
    assert facts(flushed(store(log, plan.after[CORE]), yes=True)) == []


def test_late_row_takes_its_place_by_date():
    memory = MEMORY.replace("2026-03-12", "2026-03-20")
    after = flushed(store("", memory, d18="## article\n- Title: On Bores\n")).after[CORE]
    assert "Small tides |\n| 2026-03-18 | On Bores |  |\n| 2026-03-05" in after


def test_missing_section_starts_as_a_table():
    after = flushed(store("## article\n- Title: On Bores\n", "# Memory\n")).after[CORE]
    assert after.endswith("| Date | Title | Topic |\n|---|---|---|\n| 2026-03-20 | On Bores |  |\n")


def test_failed_digest_and_heartbeats_make_nothing():
    log = "## port-digest\n- Status: DIGEST_ERROR\n- Themes: none\n\n## heartbeat\n- HEARTBEAT_OK\n"
    plan = flushed(store(log), yes=True)
    assert facts(plan) == []
    assert plan.after[LOG].endswith("- MEMORY_FLUSH_OK\n")
    assert flushed(plan.after).files == {}
    assert flushed(store(log), dry_run=True).files == {}


def test_open_question_holds_the_stamp_and_a_skip_is_remembered():
    plan = flushed(store(UNSURE))
    (question,) = plan.questions
    assert plan.files == {}
    skipped = flushed(store(UNSURE), given={question.id: Answer("skip")})
    assert "proxy" not in skipped.after[CORE]
    assert flushed(skipped.after).questions == []


def test_supplied_wording_is_used_unless_it_invents():
    (question,) = flushed(store(UNSURE)).questions
    wording = Answer("add", "The proxy drops chunked requests.")
    assert facts(flushed(store(UNSURE), given={question.id: wording})) == [wording.text]
    with pytest.raises(RefusedError, match="Nginx"):
        flushed(store(UNSURE), given={question.id: Answer("add", "Nginx drops chunked requests.")})


def test_topic_narrows_the_run_and_leaves_the_stamp():
    plan = flushed(store(f"- Lesson: {LESSON}\n- Lesson: Fog delays the boat.\n"), topic="printer")
    assert facts(plan) == [LESSON]
    assert "consolidated: 2026-03-19" in plan.after[CORE]


def test_entry_links_its_topic_file_in_the_habit_of_the_store():
    files = store(f"- Lesson: {LESSON}\n") | {"memory/topics/printers.md": "# Printers\n"}
    assert facts(flushed(files)) == [f"{LESSON} See [[printers]]."]
    files[CORE] += "- Tidy `memory/topics/printers.md`\n"
    assert facts(flushed(files)) == [f"{LESSON} See `memory/topics/printers.md`."]


@pytest.mark.parametrize(("trials", "path"), [(8, CORE), (20, "memory/topics/lessons.md")])
def test_long_lesson_is_copied_whole(trials, path):
    story = " ".join(f"Trial {n} on the office machine lost the margin." for n in range(trials))
    text = f"{LESSON} {story} Always export in portrait"
    assert text in flushed(store(f"- Lesson: {text}.\n")).after[path]


def test_full_file_overflows_behind_one_pointer():
    config = Config(budget__lines=MEMORY.count("\n") + 1)
    after = flushed(store(f"- Lesson: {LESSON}\n"), config=config).after
    after[LOG] += "- Lesson: Fog delays the survey boat.\n"
    after = flushed(after, config=config).after
    assert f"- {LESSON}\n- Fog delays" in after["memory/topics/lessons.md"]
    assert after[CORE].count("[[lessons]]") == 1
    assert LESSON not in after[CORE]


def test_secret_stays_where_it_is():
    token = "ghp" + "_" + "Zq8Lm2Xw7Rt4Vb9Nc3Kd6Hf1Js5Pg0YaEuTo"
    plan = flushed(store(f"- Remember: the loggers push with {token}\n"), yes=True)
    assert token not in plan.after[CORE]
    assert [(finding.rule, finding.line) for finding in plan.findings] == [("secret", 1)]


def test_store_without_its_curated_file_gets_one():
    assert f"- {LESSON}\n" in flushed({LOG: f"- Lesson: {LESSON}\n"}).after[CORE]


def test_chinese_workspace():
    files = {
        "MEMORY.md": "# 长期记忆\n\n## 项目状态\n- **港口数量**: 41 个\n",
        "memory/2026-03-20.md": "## 巡检\n- 港口数量: 42 个\n- 教训：潮位计离线时会发送占位值。\n",
    }
    plan = flushed(files)
    assert plan.after["MEMORY.md"] == (
        "# 长期记忆\n\n## 项目状态\n- **港口数量**: 42 个 (as of 2026-03-20)\n\n"
        "## 经验教训\n- 潮位计离线时会发送占位值。\n"
    )
    assert flushed(plan.after).files == {}


LINES = st.one_of(
    st.builds(
        "- {}{}: {}".format,
        st.sampled_from(["", "Remember: "]),
        st.sampled_from(["Harbours served", "Cache size", "Buoy count"]),
        st.sampled_from([41, 57, 63]),
    ),
    st.sampled_from(
        [f"- Lesson: {LESSON}", "- Learned: Fog delays the boat.", "- HEARTBEAT_OK", UNSURE, ""]
    ),
)
LOGS = st.lists(LINES, max_size=6).map("\n".join)


@settings(max_examples=60)
@given(LOGS, LOGS, st.sampled_from(["\n", "\r\n"]), st.sampled_from("-*"), *[st.booleans()] * 3)
def test_any_flush_keeps_its_guarantees(today, yesterday, newline, bullet, bom, ended, yes):
    memory = "\ufeff" * bom + MEMORY.replace("\n- ", f"\n{bullet} ").replace("\n", newline)
    files = store(today, memory if ended else memory.rstrip(), d19=yesterday)
    after = flushed(files, yes=yes).after
    old, new = files[CORE].splitlines(keepends=True), after[CORE].splitlines(keepends=True)

    for line in old:  # Nothing is lost, and only the facts that the logs speak of change.
        if line not in new and "consolidated" not in line:
            assert line.strip() in after[LOG]
            assert re.search("Harbours|cache size", line)
    known = set(re.findall(r"\d+", " ".join([*files.values(), "2026-03-20"])))
    assert set(re.findall(r"\d+", after[CORE])) <= known
    assert after[CORE].count("\n") == after[CORE].count(newline)
    assert after[CORE].endswith("\n") == ended
    assert after[LOG].startswith(today)
    assert after[CORE].count("Buoy count") <= 1
    if values := re.findall(r"Harbours served: (\d+)", f"{yesterday}\n{today}"):
        assert re.findall(r"Harbours served\W+(\d+)", after[CORE]) == values[-1:]
    assert flushed(after, yes=yes).files == {}


def test_a_runs_status_is_not_offered_in_place_of_a_lesson_about_that_job():
    lesson = (
        "Tide-digest re-sends identical rows on consecutive days when readings land late enough "
        "to fall within both runs' 24h windows (observed Mar 4: same 2 rows); fixed with Step 4"
    )
    memory = MEMORY.replace("Tag a release before announcing it.", lesson)
    log = "## Heartbeat\n- tide-digest ✓ (15:32 UTC — quiet day; 1 late row)\n"
    assert not flushed(store(log, memory)).questions
