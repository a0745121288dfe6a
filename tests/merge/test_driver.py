"""The driver as git runs it, after `memgit init`."""

import re
from pathlib import Path

import pytest

from tests.stores import CLAUDE_INDEX, VAULT_INDEX, aeon_store, claude_store, vault_store

MEMORY = "memory/MEMORY.md"
SKIP = {"MEMGIT_SKIP": "1"}


def diverge(repo, ours, theirs, env=SKIP):
    """Commit `theirs` on the branch `other`, and `ours` on `main`."""
    repo.git("switch", "--quiet", "--create", "other")
    repo.commit(theirs, env=env)
    repo.git("switch", "--quiet", "main")
    repo.commit(ours, env=env)


def rules(repo):
    return [finding["rule"] for finding in repo.json("check")["findings"]]


@pytest.mark.parametrize("how", ["merge", "rebase", "cherry-pick"])
def test_two_new_notes_give_both_rows_once_and_the_right_counter(repo, how):
    repo.adopt(vault_store("tides"))
    diverge(repo, vault_store("tides", "winds"), vault_store("tides", "ferries"))

    repo.git(how, "other")

    index = repo.committed(VAULT_INDEX)
    assert [index.count(f"[[memory/{name}]]") for name in ("tides", "winds", "ferries")] == [1] * 3
    assert "total_active: 3\n" in index
    assert rules(repo) == []


def test_both_sides_create_todays_log(repo):
    repo.adopt(aeon_store())
    log = "memory/logs/2026-03-20.md"
    diverge(repo, *({log: f"# 2026-03-20\n\n## digest\n- Sent {n} items\n"} for n in (3, 4)))

    repo.git("merge", "other")

    assert (
        repo.read(log) == "# 2026-03-20\n\n## digest\n- Sent 3 items\n\n## digest\n- Sent 4 items\n"
    )


def test_a_real_conflict_stops_the_merge_with_markers_around_the_entry(repo):
    repo.adopt(aeon_store("- Poll every 5 minutes.\n"))
    diverge(
        repo,
        aeon_store("- Poll every 9 minutes.\n- Ours.\n"),
        aeon_store("- Poll every 2 minutes.\n- Theirs.\n"),
    )

    repo.git("merge", "other", code=1)

    assert repo.status() == [f"UU {MEMORY}"]
    assert repo.read(MEMORY).endswith(
        "<<<<<<< ours\n- Poll every 9 minutes.\n=======\n- Poll every 2 minutes.\n>>>>>>> theirs\n"
        "- Ours.\n- Theirs.\n"
    )


@pytest.mark.parametrize(("side", "minutes"), [("ours", 9), ("theirs", 2)])
def test_a_conflict_names_the_setting_that_takes_one_side(repo, side, minutes):
    repo.adopt(aeon_store("- Poll every 5 minutes.\n"))
    diverge(
        repo,
        aeon_store("- Poll every 9 minutes.\n- Ours.\n"),
        aeon_store("- Poll every 2 minutes.\n- Theirs.\n"),
    )
    stopped = repo.run("git", "merge", "-X", side, "other", code=1)
    assert "git -c memgit.prefer=ours merge" in stopped.output
    repo.git("merge", "--abort")
    mistyped = repo.run("git", "-c", "memgit.prefer=mine", "merge", "other", code=1)
    assert "`mine`, which is ignored" in mistyped.output
    repo.git("merge", "--abort")

    merged = repo.run("git", "-c", f"memgit.prefer={side}", "merge", "other")

    assert f"took {side} in each conflict" in merged.output
    assert f'That drops "- Poll every {11 - minutes} minutes.".' in merged.output
    assert repo.committed(MEMORY).endswith(f"- Poll every {minutes} minutes.\n- Ours.\n- Theirs.\n")


@pytest.mark.parametrize(
    ("command", "side", "whose", "minutes"),
    [
        ("merge", "ours", "this branch's text", 9),
        ("merge", "theirs", "the incoming text", 2),
        ("rebase", "theirs", "your own text", 9),
        ("rebase", "ours", "the upstream text", 2),
    ],
)
def test_the_side_that_won_is_named_in_plain_words(repo, command, side, whose, minutes):
    repo.adopt(aeon_store("- Poll every 5 minutes.\n"))
    diverge(repo, aeon_store("- Poll every 9 minutes.\n"), aeon_store("- Poll every 2 minutes.\n"))

    done = repo.run("git", "-c", f"memgit.prefer={side}", command, "other")

    assert f"{whose} stayed" in done.output
    assert f"every {minutes} minutes" in repo.committed(MEMORY)


def test_init_says_when_it_overrides_another_way_of_merging(repo):
    union = "memory/*.md merge=union\n"
    repo.commit({**aeon_store(), ".gitattributes": union})

    assert f"overrides merge=union for files such as {MEMORY}" in repo.memgit("init").stdout

    repo.commit({".gitattributes": repo.read(".gitattributes").replace(union, "") + union})
    assert "union" not in repo.memgit("init").stdout
    assert repo.git("check-attr", "merge", MEMORY).endswith("union\n")


@pytest.mark.parametrize("program", [None, "#!/bin/sh\nexit 1\n"], ids=["gone", "broken"])
def test_without_a_working_memgit_git_leaves_its_ordinary_markers(repo, tmp_path, program):
    repo.adopt(claude_store("tides"))
    diverge(repo, claude_store("tides", "winds"), claude_store("tides", "ferries"))
    stand_in = tmp_path / "stand-in"
    if program:
        stand_in.write_text(program)
        stand_in.chmod(0o755)
    command = repo.git("config", "merge.memgit.driver").strip().partition(";")[2]
    repo.git("config", "merge.memgit.driver", f"for memgit in {stand_in};{command}")

    repo.git("merge", "other", code=1)

    assert repo.read(CLAUDE_INDEX).endswith(
        "<<<<<<< ours\n- [Winds](winds.md) — All about winds\n=======\n"
        "- [Ferries](ferries.md) — All about ferries\n>>>>>>> theirs\n"
    )


def test_a_store_in_an_awkward_folder_is_covered_and_other_markdown_is_not(repo):
    def moved(*names):
        return {f"it's [a] #1 $(dir)/{path}": text for path, text in claude_store(*names).items()}

    repo.adopt(moved("tides"))
    diverge(repo, moved("tides", "winds"), moved("tides", "ferries"))

    repo.git("merge", "other")

    assert rules(repo) == []
    assert repo.git("check-attr", "merge", "README.md").endswith("unspecified\n")


def test_line_endings_that_git_converts_stay_converted(repo):
    repo.git("config", "core.autocrlf", "true")
    repo.adopt(claude_store("tides"))
    diverge(repo, claude_store("tides", "winds"), claude_store("tides", "ferries"))

    repo.git("merge", "other")

    merged = claude_store("tides", "winds", "ferries")[CLAUDE_INDEX]
    assert repo.committed(CLAUDE_INDEX) == merged
    assert repo.read(CLAUDE_INDEX) == merged.replace("\n", "\r\n")


@pytest.mark.parametrize("own", ["*.png binary\n", "*.png binary", "a -text\r\nb -text"])
def test_uninstall_gives_back_the_users_attributes(repo, own):
    repo.adopt({**claude_store("tides"), ".gitattributes": own})
    repo.memgit("init")
    assert repo.read(".gitattributes").count("merge=memgit") == 1

    repo.memgit("uninstall")

    assert repo.read(".gitattributes") == own
    assert "merge.memgit" not in repo.git("config", "--list")


def test_drift_from_a_merge_without_the_driver_is_repaired_by_the_next_commit(repo):
    repo.adopt(vault_store("a", "b", "c"))
    diverge(repo, vault_store("first", "a", "b", "c"), vault_store("a", "b", "c", "last"))
    repo.git("config", "--remove-section", "merge.memgit")
    assert "memgit init" in repo.memgit("status", code=None).stdout

    assert "next commit" in repo.run("git", "merge", "other").output
    assert rules(repo) == ["index-counter"]
    repo.commit({"05-agent/MEMORY.md": "# Memory\n"})

    assert "total_active: 5\n" in repo.committed(VAULT_INDEX)


@pytest.mark.parametrize("told_by", ["conflict", "manual"])
def test_the_command_given_for_a_conflict_keeps_ones_own_side_in_every_file(repo, told_by):
    def polling(minutes):
        return aeon_store(f"- Poll every {minutes} minutes.\n") | {
            "memory/a.json": f"[{minutes}]\n"
        }

    repo.adopt(polling(5))
    diverge(repo, polling(9), polling(2))
    said = repo.run("git", "merge", "other", code=1).output
    repo.git("merge", "--abort")
    if told_by == "conflict":
        command = re.search(r"`(git -c .*?) …`", said)[1] + " other"
    else:
        manual = (Path(__file__).parents[2] / "docs/teams.md").read_text()
        command = re.search(r"(?m)^git -c .*", manual)[0] + " . other"
    repo.run(*command.split())
    assert repo.committed("memory/a.json") == "[9]\n"
    assert repo.committed(MEMORY).endswith("- Poll every 9 minutes.\n")


@pytest.mark.parametrize(
    ("ours", "theirs", "told"),
    [("2)", "2)", "2"), ("1.1", "1.1", "1.1"), ("2.", "3.", None), ("2 spare", "2 old", None)],
)
def test_two_new_sections_of_one_number_both_stay_and_are_told_of(repo, ours, theirs, told):
    base = "# Rules\n\n## 1) Mooring\n\n- Use two springs.\n"
    mine = f"\n## {ours} Anchors\n\n- Pay out five times the depth.\n"
    yours = f"\n## {theirs} Flares\n\n- Check their dates in spring.\n"
    repo.adopt({**aeon_store(), "AGENTS.md": base})
    diverge(repo, {"AGENTS.md": base + mine}, {"AGENTS.md": base + yours})

    said = repo.run("git", "merge", "other").output

    assert mine in repo.read("AGENTS.md") and yours in repo.read("AGENTS.md")
    assert re.findall(r"numbered a section (\S+),", said) == [told] * bool(told)
