from tests.decay.support import CORE, TABLE, aeon, ago, on, rows
from tests.stores import CLAUDE_INDEX, claude_store


def test_an_index_within_its_limit_shows_its_headroom_and_how_to_get_hooks(repo):
    repo.commit(claude_store(*(f"note-{n}" for n in range(183))))
    shown = repo.memgit("status").stdout
    assert "no findings" in shown and "185 of 200 lines, 15 to spare" in shown
    assert "`memgit mend` looks for doubts" in shown
    assert "missing: pre-commit" in shown and "no merge driver" in shown
    (store,) = repo.json("status")["stores"]
    assert store["always_loaded"]["limits"][0]["headroom"] == 15 and store["due"] == []
    repo.memgit("init")
    assert repo.json("status")["setup"] == {"missing_hooks": [], "merge_driver": True}


def test_hooks_that_another_version_installed_are_named_until_init_renews_them(repo):
    repo.adopt(claude_store("tides"))
    hook = ".git/hooks/pre-commit"
    repo.write({hook: repo.read(hook).replace("AGENTS.md ", "")})
    assert "installed by another version" in repo.memgit("status").stdout
    repo.memgit("init")
    assert "another version" not in repo.memgit("status").stdout


def test_an_index_past_its_limit_names_the_line_and_the_remedy(repo):
    repo.commit(claude_store(*(f"note-{n}" for n in range(205))))
    shown = repo.memgit("status").stdout
    assert "1 error (over-budget)" in shown and "never loaded from line 201" in shown
    assert "→ memgit decay" in shown and CLAUDE_INDEX.rpartition("/")[2] in shown


def test_the_trend_what_is_due_and_what_waits(repo):
    for days, count in ((30, 2), (20, 9), (10, 16)):
        table = TABLE + "".join(rows(count))
        repo.commit(aeon(f"## Skills Built\n{table}\n## Deploys\n{table}"), env=on(ago(days)))
    repo.memgit("decay", "--propose")
    shown = repo.memgit("status").stdout
    assert f"▁▄█ 14 → 42 lines since {ago(30)}" in shown
    assert "6 changes and 1 question → memgit decay" in shown
    found = repo.json("status")
    assert f"memgit proposal show {found['proposals'][0]['id']}" in shown
    assert [question["pass"] for question in found["questions"]] == ["decay"]
    assert repo.status() == []


def test_a_file_that_cannot_be_read_is_a_finding_and_no_store_is_an_error(repo):
    assert "memgit init" in repo.memgit("status", code=2).stderr
    repo.commit(aeon("") | {CORE: b"*Last consolidated: never*\n\xff\n"})
    assert "1 error" in repo.memgit("status").stdout


def test_logs_past_the_stamp_are_counted_and_make_nothing_due(repo):
    def stamped(days):
        return {CORE: f"# Long-term Memory\n*Last consolidated: {ago(days)}*\n"}

    logs = {f"memory/logs/{ago(n)}.md": "## beat\n- HEARTBEAT_OK\n" for n in (20, 4, 3, 1)}
    repo.commit(stamped(4) | logs)
    shown = repo.memgit("status").stdout
    assert "2 logs are newer than `Last consolidated` → memgit flush --with WRITER" in shown
    (store,) = repo.json("status")["stores"]
    assert store["waiting_logs"] == 2 and store["due"] == []
    repo.commit(stamped(30))
    assert "→ memgit flush --days 21 --with WRITER" in repo.memgit("status").stdout
    repo.commit(stamped(1))
    assert "newer than" not in repo.memgit("status").stdout
