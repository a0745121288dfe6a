import pytest

from memgit.text.words import estimate_tokens
from tests.stores import CLAUDE, aeon_store, claude_note, claude_store

CORE = "memory/MEMORY.md"


def texts(repo, *args):
    return [result["text"] for result in repo.json("recall", *args, code=0)["results"]]


def indexes(repo):
    return list((repo.root / ".git/memgit/cache").glob("recall-*"))


def test_rare_words_in_any_form_rank_first(repo):
    lessons = "".join(f"- The build of app {n} is cached.\n" for n in range(15))
    repo.write(aeon_store(lessons + "- Signing the build needs the keychain.\n"))
    (first, *rest) = repo.json("recall", "how do we sign builds?")["results"]
    assert (first["text"], first["path"]) == ("Signing the build needs the keychain.", CORE)
    assert first["line"] == 23
    assert len(rest) == 9
    assert first["score"] > rest[0]["score"]
    assert len(texts(repo, "build", "--limit", "3")) == 3


def test_words_that_every_entry_holds_still_match_and_still_score(repo):
    lines = [f"- Berth {n} is deep.\n" for n in range(2100)]
    repo.write(aeon_store("".join(lines) + "- Crane 7 is tall.\n"))
    assert texts(repo, "deep berth 7") == ["Berth 7 is deep.", "Crane 7 is tall."]
    assert len(texts(repo, "deep berth")) == 10


def test_a_heading_or_file_name_finds_the_entries_under_it(repo):
    billing = "## Refunds\n- Allow five days.\n\n## Invoices\n- Allow ten days.\n"
    repo.write({**aeon_store(), "memory/topics/billing.md": billing})
    assert texts(repo, "days for refunds") == ["Allow five days.", "Allow ten days."]
    assert len(texts(repo, "billing")) == 2


def test_links_raise_a_file_and_bring_in_what_the_best_match_points_at(repo):
    topics = {f"memory/topics/{name}.md": f"- Gauge {name} drifts.\n" for name in ("aa", "zz")}
    repo.write({**aeon_store("- Calibration is yearly, see [[aa]].\n"), **topics})
    assert texts(repo, "gauge drifts") == ["Gauge aa drifts.", "Gauge zz drifts."]
    assert texts(repo, "calibration")[1:] == ["Gauge aa drifts."]


def test_the_more_recent_of_two_equal_matches_is_first(repo):
    repo.write(aeon_store("- Buoy lost on 2026-03-18.\n- Buoy lost on 2025-01-18.\n"))
    assert texts(repo, "buoy")[0] == "Buoy lost on 2026-03-18."


def test_a_value_that_a_log_changed_later_outranks_the_old_one(repo):
    log = "- The harbour master is Ilse.\n- The harbour master is Jon Olav Berg.\n"
    repo.write({**aeon_store(), "memory/logs/2026-03-20.md": log})
    assert texts(repo, "harbour master")[0] == "The harbour master is Jon Olav Berg."


def test_a_promoted_lesson_is_given_once(repo):
    log = "- Lesson: Tag a release before announcing it.\n"
    repo.write({**aeon_store(), "memory/logs/2026-03-20.md": log})
    assert [result["path"] for result in repo.json("recall", "release")["results"]] == [CORE]


@pytest.mark.parametrize(
    "files",
    [
        {f"{CLAUDE}/old.md": "---\nstatus: deprecated\n---\nUse the sextant.\n"},
        {f"{CLAUDE}/archive/old.md": "Use the sextant.\n"},
        {f"{CLAUDE}/sessions/2026-02-17-old.md": "Use the sextant.\n"},
        {f"{CLAUDE}/old.md": "# Ways\n## Stars\n> RETRACTED\n\nUse the sextant.\n## Radio\nOn.\n"},
    ],
)
def test_retired_entries_need_all(repo, files):
    repo.write({**claude_store("tides"), **files})
    done = repo.memgit("recall", "sextant")
    assert done.stdout == ""
    assert "With --all" in done.stderr
    assert texts(repo, "sextant", "--all") == ["Use the sextant."]


def test_a_recap_ages_out_though_the_index_is_cached(repo):
    repo.write({**claude_store("a"), f"{CLAUDE}/sessions/2026-02-18-x.md": "Use the sextant.\n"})
    assert texts(repo, "sextant") == ["Use the sextant."]
    assert repo.json("recall", "sextant", env={"MEMGIT_TODAY": "2026-03-21"})["results"] == []


def test_the_budget_is_filled_with_whole_entries(repo):
    short = [f"Pump {n} is grey." for n in range(40)]
    long = "Pump seal: " + "pump seal wear, " * 100
    repo.write(aeon_store("".join(f"- {text}\n" for text in [long, *short])))
    done = repo.memgit("recall", "pump", "seal", "--budget", "200")
    assert 180 < estimate_tokens(done.stdout) <= 200
    assert {line.split(": ", 1)[1] for line in done.stdout.splitlines()} <= set(short)
    assert f"Left out for the budget: {CORE}:8" in done.stderr


@pytest.mark.parametrize("query", ["怎么备份数据库", "库", '备份" OR * NEAR( -x'])
def test_chinese_and_search_operators_are_just_text(repo, query):
    repo.write(aeon_store("- 前端使用深色主题\n- 部署前必须备份数据库\n"))
    assert texts(repo, query) == ["部署前必须备份数据库"]


def test_the_cache_follows_edits_and_never_changes_a_result(repo):
    repo.write({**claude_store("tides", "gone"), f"{CLAUDE}/tides.md": "Tides are low.\n"})
    repo.json("recall", "tides")
    repo.write({f"{CLAUDE}/tides.md": "Tides are high.\n", f"{CLAUDE}/gone.md": None})
    expected = repo.json("recall", "tides gone")
    assert expected["results"][0]["path"] != f"{CLAUDE}/gone.md"
    assert "Tides are high." in [result["text"] for result in expected["results"]]

    (index,) = indexes(repo)
    good = index.read_bytes()
    for damaged in (b"", good[: len(good) // 2], good.replace(b"high", b"dead")):
        indexes(repo)[0].write_bytes(damaged)
        assert repo.json("recall", "tides gone") == expected
    indexes(repo)[0].unlink()
    assert repo.json("recall", "tides gone") == expected


def test_a_cache_that_cannot_be_written_costs_only_speed(repo):
    repo.write({**aeon_store(), ".git/memgit/cache": "not a folder"})
    assert texts(repo, "release") == ["Tag a release before announcing it."]


def test_a_secret_reaches_neither_the_output_nor_the_cache(repo):
    tail = "r7Kq2Lm9Xw4Zt8Bv1Nc6" + "Hs3Jd5Fg0Pa2Ye7U"
    note = claude_note("ci", body=f"The deploy token is {'gh' + 'p_'}{tail} today.")
    repo.write({**claude_store("ci"), f"{CLAUDE}/ci.md": note})
    assert texts(repo, "deploy token") == ["The deploy token is [redacted] today."]
    assert tail.lower().encode() not in indexes(repo)[0].read_bytes().lower()


def test_an_unreadable_file_is_named_and_the_rest_searched(repo):
    repo.write({**aeon_store(), "memory/topics/old.md": b"caf\xe9 release\n"})
    done = repo.memgit("recall", "release")
    assert done.stdout == f"{CORE}:8: Tag a release before announcing it.\n"
    assert "memory/topics/old.md:1: byte 0xe9 is not UTF-8" in done.stderr


@pytest.mark.parametrize("args", [[" "], ["x", "--limit", "0"], ["x", "--budget", "-1"]])
def test_wrong_usage(repo, args):
    repo.write(aeon_store())
    assert "Error" in repo.memgit("recall", *args, code=2).stderr
