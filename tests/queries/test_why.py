"""`memgit why` on real histories."""

import pytest

from tests.stores import CLAUDE, aeon_store, claude_note, claude_store, vault_note, vault_store

MEMORY = "memory/MEMORY.md"
KEEP = "- Tag a release before announcing it.\n"
OLD = "The tide feed is polled every 5 minutes."
NEW = "The tide feed is polled every 15 minutes."


def remember(repo, lessons, message, *flags, **others):
    repo.commit({**aeon_store(KEEP + lessons), **others}, message, *flags)


def story(repo, query):
    life = repo.json("why", query, code=0)
    return [(event["action"], event["subject"]) for event in life["history"]]


@pytest.fixture
def lived(repo):
    """An entry that was added and then changed, among commits that only shift its line."""
    remember(repo, "", "Start")
    remember(repo, f"- {OLD}\n", "Learn", "--author", "Scout <scout@example.invalid>")
    remember(repo, f"- Buoys drift in winter.\n- {OLD}\n", "Shift")
    remember(repo, f"- Buoys drift in winter.\n- {NEW}\n", "Slow down")
    remember(repo, f"* {NEW}\n", "Restyle")
    return repo


@pytest.mark.parametrize(
    "query", ["every 15 minutes", "EVERY 5 minutes", f"- {NEW}", "polling tide", f"{MEMORY}:9"]
)
def test_any_wording_or_its_line_finds_the_whole_life(lived, query):
    life = lived.json("why", query, code=0)

    assert (life["entry"]["text"], life["entry"]["line"]) == (NEW, 9)
    assert [(e["subject"], e["author"], e["before"], e["after"]) for e in life["history"]] == [
        ("Learn", "Scout", None, OLD),
        ("Slow down", "Test", OLD, NEW),
    ]


def test_the_text_shows_earlier_values(lived):
    shown = lived.memgit("why", "tide", "feed").stdout
    assert f"was:    {OLD}\n    now:    {NEW}" in shown
    assert "by Scout: Learn" in shown


def test_it_follows_a_move_a_rename_and_the_whole_store_moving(lived):
    remember(lived, "", "Move out", **{"memory/topics/feeds.md": f"# Feeds\n\n- {NEW}\n"})
    lived.git("mv", "memory/topics/feeds.md", "memory/topics/tides.md")
    lived.commit(None, "Rename")
    (lived.root / "agent").mkdir()
    lived.git("mv", "memory", "agent/memory")
    lived.commit(None, "Relocate")

    moves = [("moved", subject) for subject in ("Move out", "Rename", "Relocate")]
    expected = [("added", "Learn"), ("updated", "Slow down"), *moves]
    assert story(lived, "every 15 minutes") == story(lived, "every 5 minutes") == expected


def test_a_change_made_on_a_branch_is_credited_to_its_commit_not_the_merge(lived):
    lived.git("switch", "--quiet", "--create", "other")
    remember(lived, f"* {NEW.replace('15', '30')}\n", "Slower still")
    lived.git("switch", "--quiet", "main")
    lived.commit({MEMORY: lived.read(MEMORY).replace("small", "large")}, "Elsewhere")
    lived.git("merge", "other")

    assert story(lived, "every 5 minutes")[-2:] == [
        ("updated", "Slow down"),
        ("updated", "Slower still"),
    ]


def test_a_removed_entry_comes_with_the_command_that_gives_it_back(lived):
    remember(lived, "", "Tidy")
    remember(lived, "- Ferries stop at dusk.\n", "Later")

    entry = lived.json("why", "every 5 minutes")["entry"]

    assert story(lived, "polling the tides")[-1] == ("removed", "Tidy")
    assert (entry["state"], entry["kept_at"]) == ("removed", None)
    assert lived.run("sh", "-c", entry["restore"]).stdout == f"* {NEW}\n"


def test_an_archived_entry_is_found_where_it_now_stands(lived):
    archive = "memory/archive/old.md"
    remember(lived, "", "Put away", **{archive: f"- {NEW}\n"})
    lived.commit({archive: f"# Old\n\n- {NEW}\n"}, "Title it")

    entry = lived.json("why", "tide feed")["entry"]

    assert (entry["state"], entry["kept_at"]) == ("archived", f"{archive}:3")
    assert story(lived, f"{archive}:3")[0] == ("added", "Learn")


def test_a_reverted_removal_keeps_the_earlier_life(lived):
    remember(lived, "", "Tidy")
    lived.git("revert", "--no-edit", "HEAD")

    actions = [action for action, _ in story(lived, "tide feed")]

    assert actions == ["added", "updated", "removed", "added"]


def test_a_removal_made_inside_a_merge_is_found(lived):
    lived.git("switch", "--quiet", "--create", "other")
    lived.commit({"code.txt": "x\n"})
    lived.git("switch", "--quiet", "main")
    lived.git("merge", "--no-ff", "--no-commit", "other")
    remember(lived, "", "Merge carelessly")

    assert story(lived, "tide feed")[-1] == ("removed", "Merge carelessly")


@pytest.mark.parametrize(("lessons", "action"), [("", "removed"), (f"- {OLD}\n", "updated")])
def test_a_change_that_is_not_committed_yet_has_no_commit(lived, lessons, action):
    lived.write(aeon_store(KEEP + lessons))
    assert story(lived, "every 15 minutes")[-1] == (action, None)


def test_a_deleted_note_is_restored_by_the_command_from_any_folder(repo):
    note = {f"{CLAUDE}/it's.md": claude_note("feeds", body="Der Pegel in Büsum\nwird gerundet.")}
    repo.commit({**claude_store("tides"), **note})
    repo.commit(dict.fromkeys(note), "Forget")

    command = repo.json("why", "Büsum wird gerundet")["entry"]["restore"]
    repo.run("sh", "-c", f"cd .claude && {command}")

    assert {path: repo.read(path) for path in note} == note


def test_a_deprecated_note_says_when_it_retired(repo):
    repo.commit(vault_store("tides", "winds"), "Start")
    retired = {"05-agent/memory/winds.md": vault_note("winds", "deprecated")}
    repo.commit({**vault_store("tides"), **retired}, "Retire")
    repo.commit({"code.txt": "x\n"})

    assert story(repo, "05-agent/memory/winds.md:10") == [
        ("added", "Start"),
        ("archived", "Retire"),
    ]


def test_an_uncited_log_line_is_given_as_a_probable_source(repo):
    log = {"memory/logs/2026-03-20.md": f"# 2026-03-20\n\n## feed\n- Run OK\n- Lesson: {OLD}\n"}
    remember(repo, "", "Log", **log)
    remember(repo, f"- {OLD}\n", "Learn")

    source = repo.json("why", "tide feed")["history"][0]["source"]

    assert (source["path"], source["line"], source["recorded"]) == (*log, 5, False)


def test_a_flushed_entry_names_its_log_line_even_after_a_rebase_moved_it(repo):
    log = "memory/logs/2026-03-20.md"
    repo.adopt(aeon_store())
    repo.git("branch", "other")
    repo.commit({log: f"# 2026-03-20\n\n## feed\n- Lesson: {OLD}\n"})
    repo.git("switch", "--quiet", "other")
    repo.commit({log: "# 2026-03-20\n\n## heartbeat\n- HEARTBEAT_OK\n"})
    repo.git("rebase", "other", "main")

    source = repo.json("why", "tide feed")["history"][0]["source"]

    assert (source["path"], source["line"], source["recorded"]) == (log, 7, True)


def test_a_source_is_found_by_its_words_when_a_like_line_took_its_place(repo):
    log, lesson = "memory/logs/2026-03-20.md", "The {} feed drops requests over {} rows.".format
    repo.adopt(aeon_store())
    repo.git("branch", "other")
    repo.commit({log: f"# 2026-03-20\n\n## tides\n- Lesson: {lesson('tide', 20)}\n"})
    repo.git("switch", "--quiet", "other")
    repo.commit({log: f"# 2026-03-20\n\n## winds\n- Lesson: {lesson('wind', 70)}\n"})
    repo.git("rebase", "other", "main")

    source = repo.json("why", "tide feed")["history"][0]["source"]

    assert source["recorded"]
    assert repo.read(log).splitlines()[source["line"] - 1].endswith(lesson("tide", 20))


def test_after_a_merge_the_source_and_the_kept_text_have_todays_lines(repo):
    log = "memory/logs/2026-03-20.md"
    repo.adopt(aeon_store())
    remember(repo, "- Harbours served: 41\n", "Start")
    repo.git("switch", "--quiet", "--create", "other")
    repo.commit({log: "# 2026-03-20\n\n## heartbeat\n- Harbours served: 42\n"})
    repo.git("switch", "--quiet", "main")
    repo.commit({log: "# 2026-03-20\n\n## winds\n- Calm.\n- Still calm.\n"})
    repo.git("merge", "other")

    update = repo.json("why", "Harbours served")["history"][-1]

    lines = ["", *repo.read(log).splitlines()]
    assert lines[update["source"]["line"]] == "- Harbours served: 42"
    assert "Harbours served: 41" in lines[int(update["kept_at"].removeprefix(f"{log}:"))]


def test_other_matches_are_listed(repo):
    remember(repo, "- Poll tides hourly.\n- Poll tides twice on spring days.\n", "Start")
    assert [other["line"] for other in repo.json("why", "poll tides")["others"]] == [10]


def test_before_the_first_commit_an_entry_is_just_added(repo):
    repo.write(aeon_store())
    assert story(repo, "tag a release") == [("added", None)]


def test_a_shallow_clone_says_what_to_fetch(lived, tmp_path):
    lived.git("clone", "--quiet", "--depth=1", lived.root.as_uri(), tmp_path / "shallow")
    assert "--unshallow" in lived.memgit("-C", tmp_path / "shallow", "why", "tide feed").stdout


def test_memory_and_commit_text_cannot_drive_the_terminal_or_leak(repo):
    token = "ghp_" + "a1B2c3D4e5F6" * 3
    remember(repo, f"- The feed key is {token} \x1b[2J\n", "Add \x1b]0;title\x07")
    remember(repo, "", "Drop")

    for flags in ((), ("--format", "json")):
        shown = repo.memgit("why", "feed key", *flags).stdout
        assert "feed key" in shown
        assert token not in shown and "\x1b" not in shown


@pytest.mark.parametrize(
    ("query", "code", "message"),
    [
        ("albatross migration", 1, "no entry holds those words"),
        (f"{MEMORY}:3", 2, "holds no entry"),
        ("memory/nothing.md:1", 2, "not a memory file"),
        ("?!", 2, "Give some words"),
    ],
)
def test_a_question_without_an_answer_says_so(lived, query, code, message):
    assert message in lived.memgit("why", query, code=code).stderr


def test_a_file_without_a_line_gets_a_hint_and_not_the_audit_note_that_names_it(repo):
    audit = {f"{CLAUDE}/archive/memgit-2026-03.md": "## memgit apply\n- Amended winch.md.\n"}
    repo.commit({**claude_store("winch"), ".claude/memory/MEMORY.md": "# Memory\n", **audit})
    assert "Give .claude/memory/winch.md:LINE" in repo.memgit("why", "winch.md", code=1).stderr
