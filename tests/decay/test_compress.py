import pytest

from memgit.errors import RefusedError
from memgit.planning.questions import Answer
from tests.decay.support import (
    CORE,
    LESSON,
    SHORT_LESSON,
    STORY,
    TABLE,
    aeon,
    ago,
    decayed,
    planned,
    shortened,
)
from tests.stores import findings_in

LESSONS = f"## Lessons Learned\n{LESSON}"


def test_an_old_lesson_becomes_a_line_that_links_its_full_text():
    files = shortened(aeon(LESSONS))
    assert files[CORE].endswith(f"{SHORT_LESSON}[[lessons]])\n")
    assert files["memory/topics/lessons.md"].endswith(f"\n\n{LESSON}")


def test_the_full_text_goes_to_the_topic_that_the_entry_names():
    files = shortened(aeon(LESSONS, berths="# Berths\n\nForty in all.\n"))
    assert files["memory/topics/berths.md"].endswith(f"in all.\n\n## Lessons Learned\n{LESSON}")
    assert "[[berths]]" in files[CORE]


def test_a_row_keeps_its_cells_and_only_the_overlong_one_is_shortened():
    start = "| tide-map   | 2026-01-05 | Draws a \\| b for each harbour along the coast"
    row = f"{start}. {STORY} (PR #7) |\n"
    files = shortened(aeon(f"## Skills Built\n{TABLE}{row}"))
    assert files[CORE].endswith(f"{start} (PR #7) (more: [[skills-built]]) |\n")
    assert files["memory/topics/skills-built.md"].endswith(TABLE + row)


@pytest.mark.parametrize(
    "files",
    [
        aeon(LESSONS, log="- berth-feed was slow today\n"),
        aeon(f"{LESSONS}\n## Next Priorities\n- Replace berth-feed\n"),
        aeon(LESSONS, quay="See [[berth-feed]].\n", mole="It reads [[berth-feed]].\n"),
        aeon(LESSONS.replace("under load", f"as of {ago(13)}")),
        aeon(LESSONS.replace("hundreds.", "hundreds. <!-- memgit-keep -->")),
        aeon(f"## Lessons Learned\n- Short.\n\n<!-- memgit-keep -->\n{LESSON}"),
        aeon(f"## Lessons Learned <!-- memgit-keep -->\n### Feeds\n{LESSON}"),
        aeon(f"## About This Repo\n{LESSON}"),
        aeon(f"## Critical Behaviors\n{LESSON}"),
        aeon(f"## Next Priorities\n{LESSON}"),
        aeon(f"## Lessons Learned\n- Never trust the berth list on a Monday morning. {STORY}.\n"),
        aeon(f"## Pins\n| A | B |\n|---|---|\n| a | Go. {STORY}. |\n\n{STORY}. {STORY}.\n"),
    ],
)
def test_what_stays_word_for_word(files):
    plan = planned(files, yes=True)
    assert not plan.changes and not plan.questions


@pytest.mark.parametrize("options", [{"on_commit": True}, {}, {"yes": True}])
def test_no_word_is_cut_without_an_answer(options):
    lesson = f"- Use `drain` when the lock sticks. {STORY}. At low tide it grounds every boat.\n"
    row = f"| tide-map | 2026-01-05 | Draws each harbour. {STORY}. |\n"
    plan = planned(aeon(f"## Skills Built\n{TABLE}{row}\n## Lessons Learned\n{lesson}"), **options)
    assert not plan.changes
    assert [q.recommended for q in plan.questions] == ([] if "on_commit" in options else [None] * 2)


def test_a_draft_does_not_hang_an_aside_on_another_clause():
    lesson = f"- The `berth-feed` API drops rows. {STORY}. Moorings went (revival refused, #24)\n"
    (question,) = planned(aeon(f"## Lessons Learned\n{lesson}")).questions
    draft = question.sides[1][1]
    assert "revival" not in draft or "Moorings went (revival" in draft


def test_memgit_s_own_notes_keep_nothing_fresh():
    log = "- ok\n\n## memgit flush\n- Promoted berth-feed\n"
    assert SHORT_LESSON in shortened(aeon(LESSONS, log=log))[CORE]


def test_an_entry_with_a_secret_stays_and_is_reported():
    token = "ghp_" + "a1B2c3D4e5F6" * 3
    plan = planned(aeon(LESSONS.replace("under load", f"for {token}")), yes=True)
    assert not plan.changes
    assert plan.notes == [f"{CORE}:5 holds a secret, so it stays where it is. Take the secret out."]


UNKNOWN = aeon(f"## Harbour Gossip\n{LESSON}")


def test_a_section_of_unknown_purpose_only_asks_and_remembers_a_no():
    plan = planned(UNKNOWN)
    (question,) = plan.questions
    assert not plan.changes
    kept = decayed(UNKNOWN, given={question.id: Answer("keep")})
    assert kept[CORE] == UNKNOWN[CORE]
    later = planned(kept, yes=True)
    assert not later.changes and not later.questions


def test_wording_from_an_answer_is_used_unless_it_invents():
    name = planned(UNKNOWN).questions[0].id
    files = decayed(UNKNOWN, given={name: Answer("shorten", "Page `berth-feed`.")})
    assert "\n- Page `berth-feed`. (more: " in files[CORE]
    with pytest.raises(RefusedError, match="250"):
        planned(UNKNOWN, given={name: Answer("shorten", "Page `berth-feed` by 250.")})


def test_a_chinese_openclaw_store():
    story = "当时大家花了整个下午翻看旧的监控面板和历史记录。" * 5
    lesson = f"- 潮汐接口在高并发的时候会悄悄丢掉一部分数据。{story}必须分页读取。\n"
    reports = "".join(f"### 第{n}次巡检（2026-01-0{n}）\n- 运行正常\n\n" for n in range(1, 5))
    tasks = "## 待办事项\n- [x] 订购浮标\n- [ ] 更换缆绳\n"
    memory = f"# 记忆\n\n## 经验教训\n{lesson}\n## 巡检\n{reports}{tasks}"
    files = shortened({"MEMORY.md": memory, "memory/2026-03-19.md": "- 天气晴\n"})
    assert files["MEMORY.md"] == (
        "# 记忆\n\n## 经验教训\n- 潮汐接口在高并发的时候会悄悄丢掉一部分数据。必须分页读取。"
        " (more: [[lessons]])\n\n## 巡检\n\n"
        "Older entries: [[巡检-history]]\n\n"
        "### 第4次巡检（2026-01-04）\n- 运行正常\n\n## 待办事项\n- [ ] 更换缆绳\n"
    )
    assert lesson in files["memory/topics/lessons.md"]
    assert files["memory/topics/巡检-history.md"].count("运行正常") == 3


def test_a_large_file_of_old_rows_and_lessons_loses_a_quarter_and_no_name():
    names = "ferry dredger pilot tug crane buoy beacon lock sluice pontoon slip winch"
    things = names.split()
    notes = (
        "Collects the {0} movements of each morning into one page for the harbour office; reads "
        "the duty roster, the gauge feed and yesterday's page, and merges them by berth number. "
        "The first version wrote one file for each berth, which made the page slow to load and "
        "hard to print. Runs at six, after the tide tables are rendered and before the office "
        "opens. Entries that arrive late are carried to the following day with a mark (PR #{1})"
    )
    table = "".join(
        f"| {thing}-report | 2026-01-{n + 1:02} | {notes.format(thing, n + 1)} |\n"
        for n, thing in enumerate(things)
    )
    lessons = "".join(
        f"- The `{thing}_{part}` call times out when the office exports its ledger. {STORY}. The "
        "pattern became plain after a month of graphs had been laid side by side on the long "
        f"table, with the export times marked in pencil. Retry it after {n + 2} minutes.\n"
        for n, thing in enumerate(things)
        for part in ("sync", "list")
    )
    before = aeon(f"## Skills Built\n{TABLE}{table}\n## Lessons Learned\n{lessons}")
    after = shortened(before)[CORE]
    assert 15_000 < len(before[CORE]) < 20_000
    assert len(after) < 0.75 * len(before[CORE])
    for n, thing in enumerate(things):
        assert f"| {thing}-report |" in after and f"(PR #{n + 1})" in after
        assert f"`{thing}_sync`" in after and f"`{thing}_list`" in after
        assert after.count(f"Retry it after {n + 2} minutes.") == 2


def test_rows_that_link_one_full_text_are_no_double_listing():
    table = "".join(f"| map-{n} | 2026-01-0{n} | Draws quay {n}. {STORY}. |\n" for n in (1, 2))
    files = shortened(aeon(f"## Skills Built\n{TABLE}{table}"))
    assert files[CORE].count("(more: ") == 2 and not findings_in(files, "index-drift")
