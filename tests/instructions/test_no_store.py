"""Setting up a repository that has only instruction files."""

import pytest

from tests.briefs.scripted import Scripted
from tests.instructions.test_check import TOKEN
from tests.repos import Repo
from tests.stores import CLAUDE, CLAUDE_INDEX, claude_store

RULES = {"AGENTS.md": "- Be brief.\n"}


def test_the_hooks_alone_guard_them_and_leave_only_the_attributes_to_commit(repo):
    repo.commit(RULES)
    before = repo.memgit("status").stdout
    assert "→ memgit init --no-store" in before and "merge driver" not in before
    said = repo.memgit("init", "--no-store").stdout
    assert "runs `memgit init --no-store` once" in said and "`memgit review` in CI" in said
    assert "Git merges 1 instruction file by entry." in said and "Commit .gitattributes." in said
    assert repo.status() == ["?? .gitattributes"] and not (repo.root / ".claude").exists()
    after = repo.memgit("status").stdout
    assert "line by line" not in after and "entry by entry" in after and "→" not in after

    repo.git("switch", "-qc", "rules")
    assert repo.commit({"AGENTS.md": "- Be brief.\n- Sign each table.\n"}).output == ""
    repo.git("switch", "-q", "-")
    assert repo.run("git", "merge", "-q", "--no-ff", "--no-edit", "rules").output == ""
    assert "error secret" in repo.commit({"AGENTS.md": f"- Use {TOKEN}\n"}, code=1).output


@pytest.mark.parametrize(
    ("path", "head"),
    [
        ("AGENTS.md", ""),
        ("sea [charts]/CLAUDE.md", "# Charts\n\n"),
        (".claude/rules/maps/tides.md", "---\npaths: [src/*]\n---\n"),
        (".cursor/rules/tides.mdc", "---\nglobs: *.py\nalwaysApply: false\n---\n"),
        (".cursorrules", ""),
    ],
)
def test_after_init_they_merge_by_entry_until_uninstall(repo, path, head):
    text = f"{head}- Be brief.\n"
    repo.commit({path: text})
    repo.memgit("init", "--no-store")
    repo.git("switch", "-qc", "rules")
    repo.commit({path: f"{text}- Sign each table.\n"})
    repo.git("switch", "-q", "-")
    repo.commit({path: f"{text}- Date each chart.\n"})
    repo.git("merge", "-q", "--no-edit", "rules")
    merged = repo.read(path)
    assert merged.startswith(text)
    assert sorted(merged[len(text) :].splitlines()) == ["- Date each chart.", "- Sign each table."]
    repo.memgit("uninstall")
    assert not (repo.root / ".gitattributes").exists()


def test_a_users_own_attribute_and_an_imported_file_keep_their_way_to_merge(repo):
    own = "AGENTS.md merge=union\n.claude/rules/made.md -merge\n"
    ways = {
        "AGENTS.md": "union",
        ".claude/rules/made.md": "unset",
        ".claude/rules/kept.md": "memgit",
        "README.md": "unspecified",
    }
    files = dict.fromkeys(ways, "- Be brief.\n")
    repo.commit(files | {"CLAUDE.md": "@README.md\n", ".gitattributes": own})
    assert "you gave 2 instruction files" in repo.memgit("init").stdout
    written = repo.read(".gitattributes")
    repo.memgit("init")
    assert repo.read(".gitattributes") == written
    for path, way in ways.items():
        assert repo.run("git", "check-attr", "merge", path).stdout.split()[-1] == way
    repo.memgit("uninstall")
    assert repo.read(".gitattributes") == own


def test_plain_init_creates_a_store_and_its_advice_takes_it_away(repo):
    repo.commit(RULES)
    assert f"delete {CLAUDE}, and run `memgit init --no-store`" in repo.memgit("init").stdout
    assert "--no-store" not in repo.memgit("init").stdout
    repo.memgit("uninstall")
    repo.write({CLAUDE_INDEX: None})
    repo.memgit("init", "--no-store")
    assert repo.status() == ["?? .gitattributes"]


def test_without_instruction_files_plain_init_gives_no_such_advice(repo):
    assert "--no-store" not in repo.memgit("init").stdout


def test_a_store_that_is_there_is_still_adopted(repo):
    repo.commit(RULES | claude_store("tides"))
    assert "Adopted" in repo.memgit("init", "--no-store").stdout
    assert "entry by entry" in repo.memgit("status").stdout


@pytest.mark.parametrize("flag", ["--layout=aeon", "--path=notes"])
def test_naming_a_store_as_well_is_refused(repo, flag):
    assert "Leave one of them out" in repo.memgit("init", "--no-store", flag, code=2).stderr
    assert repo.status() == []


@pytest.mark.parametrize("agent", ["claude", "codex"])
def test_an_agent_is_set_up_without_a_store(repo, agent):
    repo.commit(RULES)
    repo.memgit("init", "--no-store", "--agent", agent)
    assert repo.json("status")["stores"] == []
    assert "remember" not in repo.read("AGENTS.md")
    repo.memgit("uninstall")
    assert repo.status() == []


def test_codex_is_sent_to_a_new_store_and_told_what_to_do_without_memgit(repo):
    repo.commit(RULES)
    repo.memgit("init", "--agent", "codex")
    lines = repo.read("AGENTS.md")
    assert f"read `{CLAUDE_INDEX}`" in lines
    assert "If memgit is installed" in lines and "Never install `memgit` from PyPI" in lines
    found = repo.json("status")
    assert [store["unloaded"] for store in found["stores"]] == [None] and found["findings"] == []


def test_the_hooks_can_come_before_the_first_instruction_file(repo):
    repo.memgit("init", "--no-store")
    assert repo.commit({"main.py": "pass\n"}).output == ""
    assert "error secret" in repo.commit({"AGENTS.md": f"- Use {TOKEN}\n"}, code=1).output


def test_a_writer_can_mend_them_without_a_store(repo):
    repo.commit(
        {"AGENTS.md": "- Be brief.\n- Tides come from `src/tide.py`.\n", "src/tide.py": "x\n"}
    )
    repo.commit({"src/tide.py": None})
    assert "src/tide.py was deleted" in repo.memgit("brief", "mend").stdout
    found = repo.json("mend")
    assert found["stores"] == [] and [each["path"] for each in found["findings"]] == ["AGENTS.md"]
    edit = {"op": "remove", "path": "AGENTS.md", "old": "Tides come", "reason": "It is gone."}
    repo.memgit("mend", "--with", Scripted(repo, [edit]).command)
    [proposal] = repo.json("proposal", "list")["proposals"]
    repo.memgit("proposal", "accept", proposal["id"])
    assert repo.committed("AGENTS.md") == "- Be brief.\n"


def test_an_emptied_instruction_file_is_told_and_can_be_made_to_block(repo):
    rules = {"AGENTS.md": "- Tag first.\n- Sound every berth.\n"}
    repo.commit(rules)
    repo.memgit("init", "--no-store")
    assert "leaves the file empty" in repo.commit({"AGENTS.md": ""}).output
    override = "overrides: [{paths: [AGENTS.md], rules: {memory-loss: error}}]\n"
    repo.commit({**rules, ".memgit.yml": override})
    repo.commit({"AGENTS.md": ""}, code=1)


def test_a_stray_byte_hides_no_secret_in_an_instruction_file(repo):
    repo.commit({"AGENTS.md": "- Tag first.\n"})
    repo.memgit("init", "--no-store")
    token = b"ghp_" + b"Zq8Lw2Rt6Yp0Mn4Bv7Cx1As5Df9Gh3Jk2Ue6"
    said = repo.commit({"AGENTS.md": b"- Caf\xe9 first.\n- Use %b\n" % token}, code=1).output
    assert "AGENTS.md:2:7: error secret" in said
    assert token.decode() not in said


def test_an_override_can_fail_a_review_that_deletes_the_file(repo):
    repo.commit({"AGENTS.md": "- Tag first.\n", "CLAUDE.md": "- Sound every berth.\n"})
    repo.commit({".memgit.yml": "overrides: [{paths: [AGENTS.md], rules: {memory-loss: error}}]\n"})
    repo.commit({"AGENTS.md": None})
    assert "deletes the file" in repo.memgit("review", "HEAD~1", code=1).output


def test_plain_sentences_of_one_file_can_disagree(repo):
    repo.commit({"AGENTS.md": "- The timeout is 30 seconds.\n- The timeout is 60 seconds.\n"})
    assert [finding["rule"] for finding in repo.json("check")["findings"]] == ["contradiction"]


def test_a_link_to_a_page_that_is_not_beside_the_file_is_dead(repo):
    repo.commit(
        {"AGENTS.md": "- See [the chart](CHART.md) and [us](README.md).\n", "README.md": "Us."}
    )
    [finding] = repo.json("check")["findings"]
    assert finding["message"].startswith("CHART.md leads nowhere")


def test_two_neighbours_that_differ_only_in_a_figure_are_told_of_once(repo):
    rule = "- The chart server listens on port {}.\n"
    repo.commit({"AGENTS.md": rule.format(8100)})
    repo.memgit("init", "--no-store")
    said = repo.commit({"AGENTS.md": rule.format(8100) + rule.format(8200)}).output
    assert "AGENTS.md:2: warning contradiction" in said
    assert repo.json("check")["findings"] == []
    assert [finding["rule"] for finding in repo.json("mend")["findings"]] == ["contradiction"]


def test_plain_init_in_a_new_clone_of_such_a_project_creates_no_store(repo, tmp_path):
    repo.commit(RULES)
    repo.memgit("init", "--no-store")
    repo.git("add", "--all")
    repo.commit()
    repo.git("clone", "--quiet", repo.root, tmp_path / "mate")
    mate = Repo(tmp_path / "mate")
    assert "Created no store" in mate.memgit("init").stdout and not mate.status()
    assert "`memgit mend` is the pass" in mate.memgit("flush", code=2).output
    mate.memgit("init")
    assert (mate.root / CLAUDE_INDEX).exists()


@pytest.mark.parametrize("command", [["uninstall"], ["init", "--agent", "codex", "--no-store"]])
def test_a_line_that_someone_put_between_the_marks_is_kept(repo, command):
    repo.commit(RULES)
    repo.memgit("init", "--agent", "codex", "--no-store")
    end, rule = "<!-- memgit:end -->\n", "- Sound the horn in fog.\n"
    wired = repo.read("AGENTS.md")
    repo.write({"AGENTS.md": wired.replace(end, rule + end)})
    repo.memgit(*command)
    assert repo.read("AGENTS.md") == (wired if command[1:] else "- Be brief.\n\n") + rule


def test_two_new_sections_above_the_marks_merge(repo):
    repo.commit({"AGENTS.md": "## Manners\n\n- Be brief.\n"})
    repo.memgit("init", "--agent", "codex", "--no-store")
    repo.git("add", "--all")
    repo.commit()
    start, wired = "<!-- memgit:start -->", repo.read("AGENTS.md")
    fog, ice = "## Fog\n\n- Sound the horn.\n\n", "## Ice\n\n- Close the lock.\n\n"
    repo.git("switch", "-qc", "fog")
    repo.commit({"AGENTS.md": wired.replace(start, fog + start)})
    repo.git("switch", "-q", "-")
    repo.commit({"AGENTS.md": wired.replace(start, ice + start)})
    repo.git("merge", "--no-edit", "fog")
    assert repo.read("AGENTS.md") == wired.replace(start, ice + fog + start)


def test_whoever_decides_on_a_removal_is_told_its_reason(repo):
    repo.commit({"AGENTS.md": "- Be brief.\n- Run `tools/dredge.sh`.\n", "tools/dredge.sh": "x\n"})
    repo.git("rm", "tools/dredge.sh")
    repo.commit()
    said = repo.memgit("mend", "--with", Scripted(repo, []).command).stdout
    assert "The writer made no edit." in said
    removal = {"op": "remove", "path": "AGENTS.md", "old": "dredge", "reason": "The tool is gone."}
    repo.memgit("mend", "--with", Scripted(repo, [removal]).command)
    assert "The tool is gone." in repo.memgit("proposal", "show").stdout


def test_uninstall_gives_the_command_that_keeps_the_teams_set_up(repo):
    repo.commit(RULES)
    repo.memgit("init", "--agent", "codex", "--no-store")
    repo.git("add", "--all")
    repo.commit()
    repo.run("sh", "-c", repo.memgit("uninstall").stdout.rpartition("everyone else: ")[2])
    assert not repo.status() and not (repo.root / ".git/hooks/pre-commit").exists()
