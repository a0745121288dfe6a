"""Flush acts on what the author plainly asserts, and leaves the rest open."""

import pytest

from memgit.planning.questions import Answer
from tests.flush.support import CORE, LOG, MEMORY, flushed, store

LESSON = "Printers crop the last column of a landscape table."
SETTINGS = f"{MEMORY}\n## Setup\n- Poll interval: 15 minutes\n- Database: MySQL\n"
TROUBLE = "## export\n- Problem: The upload stalls at night.\n- Fix: Send it in two halves.\n"


def facts(plan):
    return [change.after for change in plan.changes if not change.derived]


@pytest.mark.parametrize("label", ["", "Remember: "])
@pytest.mark.parametrize(
    "log",
    [
        "## Goal for the autumn\n- {}Harbours served: 90",
        "## Last year\n- {}Harbours served: 30",
        "## forecast\n- {}Harbours served: 90",
        "## Rival service\n- {}Harbours served: 90",
        "## Abandoned\n### gauge-check\n- {}Poll interval: 2 minutes",
        "## staging-check\n- {}Poll interval: 2 minutes",
        "## gauge-check (dry run on a copy)\n- {}Poll interval: 2 minutes",
        "- Should the council agree\n  - {}Harbours served: 90",
        "- Two winters ago:\n  - {}Harbours served: 9",
        "Their brochure claims:\n\n- {}Harbours served: 90",
        "Their brochure claims:\n{}Harbours served: 90",
        "**Wish list**\n- {}Harbours served: 90",
        "From the archive.\n\n- {}Harbours served: 9",
        "- Two winters ago:\n- {}Harbours served: 9",
        "# Outlook for 2026-06-01\n- {}Harbours served: 90",
        "## 2025-01-01\n- {}Harbours served: 9",
        "- {}Harbours served: 90\n  - only with the grant",
        "- ❌ {}Poll interval: 2 minutes",
        "> {}Harbours served: 90",
        "- > {}Harbours served: 90",
        '- "{}Harbours served: 90"',
        "- ~~{}Harbours served: 90~~",
        "- {}Harbours served: ~~90~~",
        "- [ ] {}Poll interval: 2 minutes",
        "- [ ] Retune\n  - {}Poll interval: 2 minutes",
        "- {}Harbours served: 90?",
        "- {}Harbours served: -2",
        "- {}Harbours served: 50-60",
        "- {}Harbours served: 90 (planned)",
        "- {}Harbours served: 90 by June",
        "- {}Harbours served: was 30",
        "- {}Database: maybe Postgres",
        "- {}Database: TBD",
        "## heartbeat\n- {}Database: OK",
        "## heartbeat\n- {}Database: Healthy",
        "## heartbeat\n- {}Database: down",
        "## heartbeat\n- {}Database: Unchanged",
        "## heartbeat\n- {}Database: reachable",
        "<blockquote>\n\n- {}Harbours served: 90\n\n</blockquote>",
        "<DEL>\n\n## gauge-check\n- {}Harbours served: 90\n\n</DEL>",
        "<details open><summary>Earlier</summary>\n\n- {}Harbours served: 9\n\n</details>",
        "## practice run\n- {}Harbours served: 3",
        "## dry-run\n- {}Harbours served: 3",
        "- Repo: neighbour/ferries\n- {}Database: Postgres",
        "- Project: ferry-kit\n- {}Database: Postgres",
        "- {}Database: Postgres\n- **Customer**: Skerry Lines",
        "- Project: ferries\n- {}Database: Postgres",
        "- Machine: `buoy7`\n- {}Database: Postgres",
        "- Target: staging\n- {}Database: Postgres",
        "- {}Harbours served: 90\n- Awaiting a vote",
        "- {}Harbours served: 90\n- Blocked by the council",
        "- {}Harbours served: 90\n- Status: pending",
        "- {}Harbours served: 90\n- Not agreed",
        "- {}Harbours served: 9 (as of 2025-11-02)",
    ],
)
def test_value_that_is_not_asserted_replaces_nothing(log, label):
    after = flushed(store(log.format(label), SETTINGS), yes=True).after[CORE]
    assert set(SETTINGS.splitlines()[2:]) <= set(after.splitlines())
    if not label:
        assert after.splitlines()[2:] == SETTINGS.splitlines()[2:]


@pytest.mark.parametrize(
    "above",
    ["", "# 2026-03-20\n", "## 09:30 UTC\n", "### gauge-check\n", "## Gauge Check\n", "## Setup\n"],
)
@pytest.mark.parametrize("line", ["Poll interval: 1 minute", "Database: Postgres"])
def test_plain_value_replaces_the_recorded_one(above, line):
    assert facts(flushed(store(f"{above}- {line}\n", SETTINGS))) == [f"{line} (as of 2026-03-20)"]


@pytest.mark.parametrize(
    "above",
    [
        "<details>\n\n- Output\n\n</details>\n\n",
        "- The page now has a <details> element\n",
        "- Branch: fix/tides\n",
        "- Repo: harbour/tides\n",
        "## Morning run\n",
        "## Nightly run\n",
        "- <details> does not render\n",
        "- Pair: EUR/NOK\n",
        "- Status: OK\n- Errors: none\n- Gauges read: 12\n",
        "- HEARTBEAT_OK\n",
        "- Read every gauge, no errors\n",
    ],
)
def test_value_after_something_that_does_not_frame_it_is_taken(above):
    files = store(f"{above}- Database: sqlite\n", f"{SETTINGS}- Code is in harbour/tides.\n")
    assert facts(flushed(files)) == ["Database: sqlite (as of 2026-03-20)"]


@pytest.mark.parametrize(
    ("key", "was", "now", "is_taken"),
    [
        ("Deploy branch", "main", "fine", False),
        ("Deploy branch", "main", "`tidy`", False),
        ("Database", "Postgres", "Looks Good", False),
        ("Database", "Postgres", "SLOW", False),
        ("Database", "Postgres 14", "200 OK", False),
        ("Database", "MySQL", "AllGood", False),
        ("Database", "db1", "HTTP200", False),
        ("Next release", "March 5", "April 2", True),
        ("Release owner", "Ada", "Away", False),
        ("Release owner", "Ada", "Grace", True),
        ("Region", "Frankfurt", "Dublin", True),
        ("数据库", "Postgres", "良好", False),
        ("Deploy branch", "`main`", "`release`", True),
        ("Default model", "tern-2", "skua-3", True),
        ("Feed host", "tides.example.org", "feeds.example.org", True),
        ("Database", "Postgres 14", "Postgres 16", True),
        ("Gauge feed", "enabled", "disabled", True),
    ],
)
def test_hook_takes_a_new_word_only_if_its_form_shows_what_it_is(repo, key, was, now, is_taken):
    repo.adopt(store("# Log\n", f"{MEMORY}\n## Setup\n- {key}: {was}\n"))
    repo.commit({LOG: f"# Log\n## heartbeat\n- {key}: {now}\n"})
    assert f"- {key}: {now if is_taken else was}" in repo.committed(CORE)
    questions = repo.json("flush", "--yes")["questions"]
    assert [question["kind"] for question in questions] == ([] if is_taken else ["update"])


@pytest.mark.parametrize(
    ("recorded", "logged"),
    [
        ("## Staging\n- Workers: 2", "## Staging\n- Workers: 6"),
        ("## Crew\n- Ada\n  - Berth number: 2", "- Ada\n  - Berth number: 6"),
        ("## Crew\n**Night shift**\n- Workers: 2", "## Night shift\n- Workers: 6"),
    ],
)
def test_scoped_value_changes_only_from_a_line_with_its_scope(recorded, logged):
    memory = f"{MEMORY}\n{recorded}\n"
    unscoped = flushed(store(logged.split("\n")[-1].strip(), memory), yes=True)
    assert facts(unscoped) == [] and len(unscoped.questions) == 1
    assert ": 6 (as of" in flushed(store(logged, memory)).after[CORE]


@pytest.mark.parametrize("at", [0, 4, 99])
def test_value_is_taken_from_a_busy_section(at):
    lines = [
        "- Mode: survey",
        "- Source: Admiralty",
        "- Opened PR #7",
        "- Started the backup",
        "- No new wrecks",
        "- No alarms",
        "- Repaired the failed upload",
        "- Failed to reach one buoy",
        "- Pushed the charts to production",
        "- Trend: rising",
        "- Next: will paint the gauge",
    ]
    lines.insert(at, "- Harbours served: 42")
    plan = flushed(store("\n".join(["## gauge-check", *lines, ""])))
    assert facts(plan) == ["**Harbours served**: 42 (as of 2026-03-20)"]


@pytest.mark.parametrize(
    ("label", "is_taken"),
    [("Current config", True), ("Staging config", False), ("Primary", False), ("Targets", False)],
)
def test_label_that_names_no_scope_need_not_be_logged(label, is_taken):
    memory = f"{MEMORY}\n## Crew\n**{label}:**\n- Workers: 2\n"
    assert ("Workers: 6" in flushed(store("- Workers: 6\n", memory)).after[CORE]) == is_taken


@pytest.mark.parametrize("order", [1, -1])
def test_latest_time_wins_whichever_way_the_log_runs(order):
    runs = [f"## {hour}:15 check\n- Harbours served: {hour + 40}\n" for hour in (8, 12, 17)]
    plan = flushed(store("".join(runs[::order])), yes=True)
    assert facts(plan) == ["**Harbours served**: 57 (as of 2026-03-20)"]


def test_later_supposition_does_not_hide_a_reading():
    log = "- Harbours served: 42\n- If all goes well:\n  - Harbours served: 90\n"
    assert facts(flushed(store(log), yes=True)) == ["**Harbours served**: 42 (as of 2026-03-20)"]


@pytest.mark.parametrize(
    "log",
    [
        f"> Lesson: {LESSON}",
        f"- The forum post reads:\n  - Remember: {LESSON}",
        f"- ~~Lesson: {LESSON}~~",
        f"- [ ] Lesson: {LESSON}",
        f"## If the trial confirms it\n- Lesson: {LESSON}",
        f"## Learned\n- ~~{LESSON}~~",
        "- Lesson: none today",
        "- Lesson: Nothing was learnt in this session.",
        f"<blockquote>\n\n- Lesson: {LESSON}\n\n</blockquote>",
        "## Lessons\n- N/A",
        '- someone — "always wire the fee first, otherwise the payout fails" Likes: 3',
        "- Root cause: the upload failed because the proxy silently drops chunked requests.",
        TROUBLE,
    ],
)
def test_only_an_asserted_label_makes_a_lesson(log):
    plan = flushed(store(log), yes=True)
    assert facts(plan) == []
    assert not any(question.recommended for question in plan.questions)


@pytest.mark.parametrize("above", ["## Upload failed\n", "- The upload failed again\n  "])
def test_lesson_from_a_failure_is_asserted(above):
    assert facts(flushed(store(f"{above}- Lesson: {LESSON}\n"))) == [LESSON]


def test_lesson_may_open_like_an_empty_field():
    lesson = "Nothing (not even the ferry) sails in fog."
    assert facts(flushed(store(f"- Lesson: {lesson}\n"))) == [lesson]


def test_status_line_never_takes_the_place_of_a_lesson():
    lesson = "- The importer doubles rows when run twice a day — seen at 09:10 in PR #4 and PR #5\n"
    memory = MEMORY.replace("- Tag", f"{lesson}- Tag")
    log = "## heartbeat\n- importer ✓ (run twice, 09:10 — rows in PR #8 and PR #9)\n"
    assert lesson in flushed(store(log, memory), yes=True).after[CORE]


@pytest.mark.parametrize("when", ["tomorrow", "next month", "on Friday", "in two weeks"])
def test_relative_date_gets_its_day(when):
    (lesson,) = facts(flushed(store(f"- Remember: The old feed closes {when}.\n")))
    assert lesson == f"The old feed closes {when} (as of 2026-03-20)."


@pytest.mark.parametrize(
    "log",
    [
        "## Feature: fog-notice\n- Summary: warns of fog\n- Status: written, but the push failed",
        "## Feature: fog-notice\n- Summary: warns of fog\n- PR: could not be opened",
        "## Feature: fog-notice\n- Summary: warns of fog\n- [ ] Write it",
        "## Feature: fog-notice\n- Target: example/tides\n- Branch: fog",
        "## Planned feature: fog-notice\n- Summary: warns of fog",
        "## Backlog\n### Feature: fog-notice\n- Summary: warns of fog",
        "## article\n- Title: On Bores\n- Status: draft",
        "## article\n> Title: On Bores",
    ],
)
def test_work_that_is_not_plainly_done_makes_no_row(log):
    assert facts(flushed(store(log), yes=True)) == []


def test_row_read_out_of_a_sentence_waits_for_a_yes():
    files = store('## article\n- Wrote a short article: "On Bores"\n')
    assert facts(flushed(files)) == []
    assert facts(flushed(files, yes=True)) == ["| 2026-03-20 | On Bores |  |"]


def test_repeated_line_is_one_question_and_takes_one_answer():
    (question,) = flushed(store(TROUBLE, d18=TROUBLE, d19=TROUBLE)).questions
    assert question.sides[0][0] == f"{LOG}:2"
    answered = flushed(store(TROUBLE, d19=TROUBLE), given={question.id: Answer("skip")}).after
    assert flushed({**answered, "memory/logs/2026-03-21.md": TROUBLE}).questions == []


@pytest.mark.parametrize("stamp", ["*Last consolidated: 2026-03-01*", ""])
def test_line_that_the_window_has_passed_is_named_and_holds_the_stamp(stamp):
    memory = MEMORY.replace("*Last consolidated: 2026-03-19*", stamp)
    plan = flushed(store("", memory, d02=TROUBLE), yes=True)
    assert "from 2026-03-02 on. Run `memgit flush --days 19`." in plan.notes[-1]
    assert plan.after[CORE] == memory


def test_old_logs_with_nothing_in_them_hold_nothing_back():
    plan = flushed(store("", MEMORY.replace("03-19", "03-01"), d02="- HEARTBEAT_OK\n"))
    assert "consolidated: 2026-03-20" in plan.after[CORE]


@pytest.mark.parametrize("is_one_commit", [False, True])
def test_hook_does_not_put_back_a_removed_lesson_that_is_logged_again(repo, is_one_commit):
    repo.adopt(store("# Log\n", MEMORY.replace("- Tag", f"- {LESSON}\n- Tag")))
    if not is_one_commit:
        repo.commit({CORE: MEMORY})
    repo.commit({CORE: MEMORY, LOG: f"# Log\n- Lesson: {LESSON}\n"})
    assert repo.committed(CORE) == MEMORY
    (question,) = repo.json("flush", "--yes")["questions"]
    assert "taken out" in question["text"]


def test_hook_does_not_reword_what_the_commit_wrote(repo):
    repo.adopt(store("# Log\n"))
    memory = MEMORY.replace(": 41", ": 45")
    repo.commit({CORE: memory, LOG: "# Log\n- Harbours served: 42\n"})
    assert repo.committed(CORE) == memory


def test_hook_adds_no_row_beside_the_one_that_the_commit_wrote(repo):
    repo.adopt(store("# Log\n"))
    memory = MEMORY.replace("-|\n\n## Lessons", "-|\n| mist | 2026-03-20 | Warns |\n\n## Lessons")
    repo.commit({CORE: memory, LOG: "# Log\n## Feature: Fog Notice\n- Summary: warns of fog\n"})
    assert "| mist |" in memory
    assert repo.committed(CORE) == memory


def test_a_status_line_about_learning_is_no_lesson():
    report = "## check\n- ✅ **Storage:** half full\n- ✅ **Learning:** the model is converging\n"
    assert facts(flushed(store(report))) == []
    assert facts(flushed(store(f"## check\n- 💡 **Learning:** {LESSON}\n"))) == [LESSON]
