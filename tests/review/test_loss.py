import re

import pytest

from tests.stores import CLAUDE, CLAUDE_INDEX, aeon_store, claude_store

MEMORY = "memory/MEMORY.md"
PORTS = [f"- Harbour {n} has {n + 40} berths and its own pilot.\n" for n in range(27)]
NAMES = [f"note{letter}" for letter in "abcdefghijklmnopqrst"]
SECTIONS = (
    "\n## Gauges\n- The north gauge reads 4 cm high.\n- Floats are greased each spring.\n"
    "\n## Feeds\n- Calendar feeds refresh at midnight.\n- The ferry line sends CSV.\n"
    "\n## People\n- Invoices go to the treasurer.\n- Keys hang in the boathouse.\n"
)
LOG = "memory/logs/2026-03-19.md"
DAY_OF_WORK = "# 2026-03-19\n\n" + "".join(f"- Sounded channel {n} at dawn.\n" for n in range(6))


def losses(repo):
    findings = repo.json("check", "--staged")["findings"]
    return [finding for finding in findings if finding["rule"] == "memory-loss"]


def test_a_file_cut_to_five_entries_is_blocked_and_the_command_restores_it(repo):
    repo.adopt(aeon_store("".join(PORTS)))
    output = repo.commit(aeon_store("".join(PORTS[:4])), code=1).output
    assert "drops 23 entries" in output
    assert all(line.strip() in output for line in PORTS[4:])
    assert "MEMGIT_ALLOW=memory-loss" in output
    repo.run("sh", "-c", re.search(r"git checkout .*", output)[0])
    assert repo.status() == []
    repo.commit(aeon_store("".join(PORTS[:4])), env={"MEMGIT_ALLOW": "memory-loss"})


def test_notes_deleted_with_their_rows_are_named_in_one_line_unless_archived(repo):
    files = claude_store(*NAMES)
    repo.adopt(files)
    gone = [f"{CLAUDE}/{name}.md" for name in NAMES[:8]]
    pruned = {CLAUDE_INDEX: claude_store(*NAMES[8:])[CLAUDE_INDEX], **dict.fromkeys(gone)}
    [line] = repo.commit(pruned).output.splitlines()
    assert all(f"{name}.md" in line for name in NAMES[:8])
    repo.run(*re.search(r"memgit restore .*", line)[0].split(), "--commit")
    assert {path: repo.committed(path) for path in files} == files
    archived = {path.replace(CLAUDE, f"{CLAUDE}/archive"): files[path] for path in gone}
    assert repo.commit(pruned | archived).output == ""


def test_deleting_nearly_every_note_is_blocked(repo):
    repo.commit(claude_store(*NAMES))
    gone = dict.fromkeys(f"{CLAUDE}/{name}.md" for name in NAMES[2:])
    repo.stage(claude_store(*NAMES[:2]) | gone)
    [finding] = losses(repo)
    assert finding["severity"] == "error" and "18 whole files" in finding["message"]


@pytest.mark.parametrize(
    ("config", "severity"),
    [
        ("", "warning"),
        ("block_on: [secret]", "warning"),
        ("loss: {entries: 5}", "error"),
        ("loss: {percent: 25}", "error"),
        ("block_on: [memory-loss]", "error"),
        ("rules: {memory-loss: error}", "error"),
        ("overrides: [{paths: [memory], rules: {memory-loss: error}}]", "error"),
        ("overrides: [{paths: [docs], rules: {memory-loss: error}}]", "warning"),
    ],
)
def test_pruning_is_an_error_only_where_the_config_asks(repo, config, severity):
    repo.commit({**aeon_store("".join(PORTS)), ".memgit.yml": config})
    repo.stage(aeon_store("".join(PORTS[:15])))
    assert [finding["severity"] for finding in losses(repo)] == [severity]


def test_a_digest_in_place_of_most_entries_is_upkeep(repo):
    repo.commit(aeon_store("".join(PORTS)))
    digest = (
        "- Moorings run from forty to sixty-six a port, and are counted every autumn.\n"
        "- Pilots are local: nobody may guide a ship outside the waters of their licence.\n"
    )
    repo.stage(aeon_store(digest))
    assert [finding["severity"] for finding in losses(repo)] == ["warning"]


def test_pruning_dated_files_is_upkeep_in_a_layout_without_logs(repo):
    days = {f"{CLAUDE}/2026-03-0{day}.md": "".join(PORTS[day::9]) for day in range(1, 9)}
    repo.commit(claude_store("tides") | days)
    repo.stage(dict.fromkeys(days))
    assert [finding["severity"] for finding in losses(repo)] == ["warning"]


def test_rolling_a_dated_table_on_is_upkeep(repo):
    rows = [f"| 2026-03-{day:02} | Dredged lane {day} |\n" for day in range(1, 20)]
    table = "- Tag releases.\n\n## Recent\n| Date | What |\n|---|---|\n"
    repo.commit(aeon_store(table + "".join(rows)))
    repo.stage(aeon_store(table + "".join(rows[-2:])))
    assert [finding["severity"] for finding in losses(repo)] == ["warning"]


@pytest.mark.parametrize("config", ["", "rules: {memory-loss: error}"])
@pytest.mark.parametrize(
    ("log", "word"),
    [
        ("# 2026-03-19\n\n" + "".join(PORTS[:8]), "overwritten"),
        (DAY_OF_WORK * 2, "doubled"),
        ((DAY_OF_WORK * 2 + PORTS[0]).replace("\n", "\r\n"), "doubled"),
        (DAY_OF_WORK + DAY_OF_WORK.partition("\n")[2], "doubled"),
    ],
    ids=["overwritten", "doubled", "doubled and added to", "doubled under one title"],
)
def test_a_log_that_did_not_simply_grow_is_a_warning(repo, config, log, word):
    repo.commit({**aeon_store(), LOG: DAY_OF_WORK, ".memgit.yml": config})
    repo.stage({LOG: log})
    [finding] = losses(repo)
    assert (finding["path"], finding["severity"]) == (LOG, "warning") and word in finding["message"]


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("## heartbeat\n- All quiet.\n", "## heartbeat\n- All quiet.\n" * 2),
        (DAY_OF_WORK, DAY_OF_WORK.replace("dawn", "dusk")),
        (DAY_OF_WORK, DAY_OF_WORK.replace("- Sounded channel 3 at dawn.\n", "")),
    ],
    ids=["a second heartbeat", "corrected", "one line taken back"],
)
def test_ordinary_edits_to_a_log_say_nothing(repo, before, after):
    repo.commit({**aeon_store(), LOG: before})
    repo.stage({LOG: after})
    assert losses(repo) == []


def test_moving_a_store_loses_nothing_and_brings_no_old_fault_to_light(repo):
    note = {f"{CLAUDE}/notea.md": "---\nname: [notea\n---\n\nSee notea.\n"}
    repo.adopt(claude_store(*NAMES) | note)
    (repo.root / "app").mkdir()
    repo.git("mv", ".claude", "app/.claude")
    output = repo.commit().output
    assert f"Change its `path` in .memgit.yml to app/{CLAUDE}" in output
    assert "entries" not in output


def test_what_a_store_loses_while_it_moves_is_still_seen(repo):
    logs = {f"memory/logs/2026-03-0{day}.md": f"- Day {day}.\n" for day in range(1, 4)}
    repo.adopt(aeon_store("".join(PORTS)) | logs)
    (repo.root / "bot").mkdir()
    repo.git("mv", "memory", "bot/memory")
    output = repo.commit({f"bot/{MEMORY}": aeon_store(PORTS[0])[MEMORY]}, code=1).output
    assert "drops 26 entries" in output
    repo.run(*re.search(r"memgit restore .*", output)[0].split())
    assert repo.read(f"bot/{MEMORY}") == aeon_store("".join(PORTS))[MEMORY]


def test_superseding_notes_passes(repo):
    files = claude_store(*NAMES)
    repo.commit(files)
    retired = {
        path: text.replace("type:", "status: superseded\ntype:")
        for path, text in files.items()
        if path[-4] in "abcdefgh"
    }
    repo.stage(retired | {CLAUDE_INDEX: claude_store(*NAMES[8:])[CLAUDE_INDEX]})
    assert losses(repo) == []


def test_deleting_the_whole_store_is_blocked(repo):
    files = aeon_store("".join(PORTS))
    repo.adopt(files)
    assert "memory-loss" in repo.commit(dict.fromkeys(files), code=1).output


@pytest.mark.parametrize(
    "lessons",
    [
        PORTS[5:],
        [line.replace("berths", "moorings") for line in PORTS],
        [line.replace("- ", "* ").replace("\n", "\r\n") for line in reversed(PORTS)],
    ],
    ids=["five dropped", "all reworded", "respelt and reordered"],
)
def test_ordinary_upkeep_is_no_loss(repo, lessons):
    repo.commit(aeon_store("".join(PORTS)))
    repo.stage(aeon_store("".join(lessons)))
    assert losses(repo) == []


def test_removing_secrets_is_never_loss(repo):
    leaks = [f"- The password for host{n} is " + f"Qu1nce{n}!pie.\n" for n in range(9)]
    repo.commit(aeon_store("".join(PORTS[:2])))
    repo.commit(aeon_store("".join(PORTS[:2] + leaks)))
    repo.stage(aeon_store("".join(PORTS[:2])))
    assert losses(repo) == []


def test_an_old_copy_is_named_and_its_command_keeps_both(repo):
    repo.adopt(aeon_store("".join(PORTS)))
    stale = repo.read(MEMORY)
    repo.commit({MEMORY: stale + SECTIONS})
    later = repo.git("rev-parse", "--short", "HEAD").strip()
    repo.commit({"README.md": "Unrelated.\n"})
    output = repo.commit({MEMORY: stale.replace("small", "large")}, code=1).output
    assert f"old copy of the file, written over commit {later}" in output
    repo.run("sh", "-c", re.search(r"Keep both: (.*)", output)[1])
    repo.commit()
    assert repo.committed(MEMORY) == stale.replace("small", "large") + SECTIONS


@pytest.mark.parametrize(
    "steps",
    [
        "git checkout HEAD~1 -- memory; git commit --amend --allow-empty -m Less",
        "git switch -c undo; git revert --no-edit @; git switch -; git merge --squash undo; "
        "git commit -m Less",
        "git revert --no-edit @; git reset --soft @~1; git commit -m Less",
    ],
    ids=["amend", "merge --squash", "reset --soft"],
)
def test_a_commit_that_is_taken_back_on_purpose_leaves_no_old_copy(repo, steps):
    repo.adopt(aeon_store("".join(PORTS)))
    earlier = repo.read(MEMORY)
    repo.commit({MEMORY: earlier + SECTIONS})
    output = repo.run("sh", "-ec", steps).output
    assert repo.committed(MEMORY) == earlier
    repo.run(*re.search(r"memgit restore .*", output)[0].split(), "--commit")
    assert "The ferry line sends CSV." in repo.committed(MEMORY)


def test_a_revert_in_a_range_leaves_no_old_copy(repo):
    repo.commit(aeon_store("".join(PORTS)))
    repo.commit({MEMORY: repo.read(MEMORY) + SECTIONS})
    repo.git("revert", "--no-edit", "HEAD")
    [finding] = repo.json("check", "--since", "HEAD~1")["findings"]
    assert finding["severity"] == "warning"


@pytest.mark.parametrize("amends", [True, False], ids=["amends a later one", "shares the date"])
def test_an_old_copy_over_a_commit_that_is_not_amended_is_blocked(repo, amends):
    date = "--date=2026-03-01T10:00:00"
    repo.adopt(aeon_store("".join(PORTS)))
    stale = repo.read(MEMORY)
    repo.commit({MEMORY: stale + SECTIONS}, "More", date)
    if amends:
        repo.commit({"README.md": "Unrelated.\n"})
    output = repo.commit({MEMORY: stale}, "Less", "--amend" if amends else date, code=1).output
    assert "old copy" in output


def test_taking_back_one_new_entry_is_no_old_copy(repo):
    repo.commit(aeon_store("".join(PORTS)))
    stale = repo.read(MEMORY)
    repo.commit({MEMORY: stale + "\n## Gauges\n- The north gauge\n  reads 4 cm high.\n"})
    repo.stage({MEMORY: stale})
    assert losses(repo) == []


@pytest.mark.parametrize(
    ("later", "written"),
    [("".join(SECTIONS.splitlines(keepends=True)[:8]), ""), (SECTIONS, "".join(PORTS[20:24]))],
    ids=["undoes four entries", "differs by four lines"],
)
def test_a_rewrite_that_only_resembles_an_old_copy_is_upkeep(repo, later, written):
    repo.commit(aeon_store("".join(PORTS[:20])))
    stale = repo.read(MEMORY)
    repo.commit({MEMORY: stale + later})
    repo.stage({MEMORY: stale + written})
    [finding] = losses(repo)
    assert finding["severity"] == "warning" and "old copy" not in finding["message"]


def test_a_line_that_sums_up_what_it_replaces_is_no_old_copy(repo):
    repo.commit(aeon_store("".join(PORTS[:20])))
    stale = repo.read(MEMORY)
    works = ("Dredge", "Repaint", "Survey", "Fence", "Light", "Pave")
    repo.commit({MEMORY: stale + "".join(f"- {work} the fuel jetty.\n" for work in works)})
    repo.stage({MEMORY: stale + "- Fuel jetty: dredge, repaint and pave it, as the plan says.\n"})
    [finding] = losses(repo)
    assert finding["severity"] == "warning"


def test_a_long_file_condensed_to_a_page_is_upkeep(repo):
    diary = "".join(
        f"- Watch {n}: the barometer held and the log was signed.\n" for n in range(600)
    )
    repo.commit(aeon_store(diary))
    page = "".join(
        f"- Berth {n} takes boats of up to {n + 4} metres at any tide.\n" for n in range(50)
    )
    repo.stage(aeon_store(page))
    assert [finding["severity"] for finding in losses(repo)] == ["warning"]


def test_a_merge_does_not_answer_for_what_its_branch_dropped(repo):
    repo.commit(aeon_store("".join(PORTS)))
    repo.git("switch", "-c", "prune")
    repo.commit(aeon_store("".join(PORTS[:14])))
    repo.git("switch", "main")
    repo.commit({"README.md": "Unrelated.\n"})
    repo.git("merge", "--no-commit", "prune")
    assert losses(repo) == []
    repo.stage(aeon_store("".join(PORTS[:2])))
    assert "12 entries left" in losses(repo)[0]["message"]


def test_a_small_file_that_is_left_empty_is_told(repo):
    repo.adopt(aeon_store("".join(PORTS[:2])))
    assert "entries left MEMORY.md" in repo.commit({MEMORY: ""}).output


def test_a_log_overwritten_by_a_like_run_comes_back_whole(repo):
    def run(hour, result):
        return f"\n## Heartbeat ({hour}:00)\n- No open pull requests.\n- Nothing flagged.\n{result}"

    day = "# 2026-03-19\n" + run(10, "".join(PORTS[:3])) + run(14, "- Wrote the status page.\n")
    repo.adopt(aeon_store() | {LOG: day})
    repo.commit({LOG: "# 2026-03-19\n" + run(20, "- Slept.\n")})
    repo.memgit("restore", "--removed-by", "HEAD")
    assert repo.read(LOG) == day + run(20, "- Slept.\n")


def test_one_subagent_of_several_may_go_with_its_memory(repo):
    pilot, clerk = (f".claude/agent-memory/{name}/MEMORY.md" for name in ("pilot", "clerk"))
    repo.adopt({pilot: "".join(PORTS[:9]), clerk: "".join(PORTS[9:])})
    repo.commit({pilot: None, clerk: None}, code=1)
    repo.git("reset", "--quiet", "--hard")
    assert "9 entries left MEMORY.md (deleted)" in repo.commit({pilot: None}).output


def test_a_store_that_is_made_private_is_no_accident(repo):
    repo.adopt(aeon_store("".join(PORTS)))
    repo.git("rm", "--quiet", "-r", "--cached", "memory")
    repo.commit(None, code=1)
    assert "entries left MEMORY.md" in repo.commit({".gitignore": "memory/\n"}).output
    assert PORTS[0] in repo.read(MEMORY)


def test_the_row_of_a_note_that_is_made_private_is_pointed_out(repo):
    repo.adopt(claude_store("tides", "wages"))
    repo.git("rm", "--quiet", "--cached", f"{CLAUDE}/wages.md")
    output = repo.commit({".gitignore": "wages.md\n"}).output
    assert "wages.md is leaving git, but its row stays" in output


@pytest.mark.parametrize(
    ("mark", "elsewhere", "severity"),
    [
        ("- ", {}, "error"),
        ("- [ ] ", {}, "error"),
        ("- [x] ", {}, "warning"),
        ("- ", {"docs/ports.md": "".join(PORTS[20:]).replace("- ", "* ")}, "warning"),
        ("- ", {"docs/ports.md": PORTS[20]}, "error"),
    ],
)
def test_clearing_ticked_tasks_or_moving_entries_out_is_no_old_copy(
    repo, mark, elsewhere, severity
):
    earlier = "".join(PORTS[:20])
    repo.commit(aeon_store(earlier))
    repo.commit(aeon_store(earlier + "".join(PORTS[20:]).replace("- ", mark)))
    repo.stage(aeon_store(earlier) | elsewhere)
    assert [finding["severity"] for finding in losses(repo)] == [severity]
