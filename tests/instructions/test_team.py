"""A team that has many instruction files: levels, merges, limits, and what is not covered."""

import re

import pytest

from tests.instructions.test_arrivals import UNCHECKED
from tests.instructions.test_check import TOKEN, found, rules_of
from tests.merge.test_driver import diverge
from tests.stores import aeon_store

DEAD = "- See [the chart](CHART.md).\n"
BRIEF = "- Be brief.\n"
SLOW, FAST = (f"- The gauge timeout is {n} seconds.\n" for n in (90, 15))


def override(glob):
    return f"overrides: [{{paths: ['{glob}'], rules: {{link-dead: error}}}}]\n"


def set_up(repo, files):
    repo.commit(files)
    repo.memgit("init", "--no-store")
    repo.git("add", "--all")
    repo.commit(env=UNCHECKED)


@pytest.mark.parametrize(
    ("glob", "path", "level"),
    [
        ("**/AGENTS.md", "AGENTS.md", "error"),
        ("**/AGENTS.md", "web/AGENTS.md", "error"),
        ("./AGENTS.md", "AGENTS.md", "error"),
        ("web/*/CLAUDE*.md", "web/maps/CLAUDE.md", "error"),
        (".claude/rules", ".claude/rules/tides.md", "error"),
        ("**/.claude/rules/*.md", "web/.claude/rules/tides.md", "error"),
        ("**/*.md", "AGENTS.md", "warning"),
        ("web", "web/AGENTS.md", "warning"),
        (".claude/**", ".claude/rules/tides.md", "warning"),
    ],
)
def test_only_a_glob_that_names_instruction_files_makes_an_error(repo, glob, path, level):
    repo.write({path: DEAD, ".memgit.yml": override(glob)})
    assert found(repo) == [(path, 1, "link-dead", level)]
    assert len(repo.json("check")["notes"]) == (level == "warning")


def test_a_level_that_does_not_apply_is_explained_once_with_a_remedy_that_works(repo):
    repo.commit({".memgit.yml": "rules: {link-dead: error}\n"})
    repo.commit({"AGENTS.md": DEAD, "web/AGENTS.md": DEAD, ".claude/rules/tides.md": DEAD})
    for command in (["review", "HEAD~1"], ["check"]):
        [remedy] = re.findall("`(overrides: .*)`", repo.memgit(*command).stdout)
    repo.append(".memgit.yml", remedy)
    assert [level for *_, level in found(repo)] == ["error"] * 3
    assert repo.json("check")["notes"] == []


def test_a_level_that_waits_for_init_says_so(repo):
    repo.commit(
        {".memgit.yml": "rules: {link-dead: error}\n", ".serena/memories/charts.md": "[a](./b.md)"}
    )
    assert "only once `memgit init` adopts it" in repo.memgit("check").stdout


def test_a_rules_page_tells_its_level_in_instruction_files(repo):
    page = repo.memgit("rule", "over-budget").stdout
    assert "Codex" in page and "In instruction files it only warns" in page
    assert "only warns" not in repo.memgit("rule", "secret").stdout


@pytest.mark.parametrize(
    "command", ["merge --no-edit other", "pull --no-rebase --no-edit . other", "rebase other"]
)
@pytest.mark.parametrize(
    "files", [lambda text: {"web/AGENTS.md": text}, aeon_store], ids=["instructions", "memory"]
)
def test_a_clean_merge_of_two_values_warns_once(repo, command, files):
    set_up(repo, files(BRIEF))
    diverge(repo, files(BRIEF + SLOW), files(BRIEF + FAST))
    assert repo.run("git", *command.split()).output.count("warning contradiction") == 1
    assert repo.status() == []
    later = repo.commit(files(BRIEF + SLOW + FAST + "- Sign each table.\n"))
    assert "contradiction" not in later.output


def test_a_merge_that_the_commit_hook_saw_is_not_told_twice(repo):
    set_up(repo, {"AGENTS.md": BRIEF})
    diverge(repo, {"AGENTS.md": BRIEF + SLOW}, {"AGENTS.md": BRIEF + FAST})
    repo.git("merge", "--no-commit", "other")
    assert repo.commit().output.count("warning contradiction") == 1


def test_a_merge_can_set_memory_against_an_instruction(repo):
    set_up(repo, {"AGENTS.md": BRIEF, **aeon_store("- Sign each table.\n")})
    diverge(repo, {"AGENTS.md": BRIEF + SLOW}, aeon_store(FAST))
    assert "warning contradiction" in repo.run("git", "merge", "--no-edit", "other").output


def test_a_merge_is_silent_on_what_one_side_had_already(repo):
    set_up(repo, {"AGENTS.md": BRIEF})
    diverge(repo, {"AGENTS.md": BRIEF + "- Tag first.\n"}, {"AGENTS.md": BRIEF + SLOW + FAST})
    assert "contradiction" not in repo.run("git", "merge", "--no-edit", "other").output


def test_a_merge_made_elsewhere_is_told_on_arrival(repo):
    set_up(repo, {"AGENTS.md": BRIEF})
    diverge(repo, {"AGENTS.md": BRIEF + SLOW}, {"AGENTS.md": BRIEF + FAST})
    repo.git("switch", "-q", "other")
    repo.git("merge", "--no-edit", "main", env=UNCHECKED)
    repo.git("switch", "-q", "main")
    assert "warning contradiction" in repo.run("git", "merge", "--ff-only", "other").output


def way(repo, path):
    return repo.git("check-attr", "merge", path).split()[-1]


def test_one_line_covers_a_name_in_any_folder_and_status_tells_of_another_name(repo):
    set_up(repo, dict.fromkeys(["AGENTS.md", "web/AGENTS.md", ".claude/rules/a.md"], BRIEF))
    assert repo.read(".gitattributes").count("merge=memgit") == 2
    assert way(repo, "new/AGENTS.md") == way(repo, "new/.claude/rules/b/c.md") == "memgit"
    assert repo.json("status")["notes"] == []
    repo.commit({"GEMINI.md": BRIEF})
    assert "Git merges GEMINI.md line by line" in repo.memgit("status").stdout
    repo.memgit("init", "--no-store")
    assert repo.json("status")["notes"] == []


def test_the_line_spares_an_unread_file_that_has_its_own_attribute(repo):
    files = dict.fromkeys(["AGENTS.md", "templates/AGENTS.md"], BRIEF)
    set_up(repo, files | {".gitattributes": "templates/** -merge\n"})
    assert [way(repo, path) for path in files] == ["memgit", "unset"]


def test_check_says_how_to_cover_a_linked_file(repo):
    repo.commit({"AGENTS.md": "- Read [this](guide/a.md).\n", "guide/a.md": f"Use {TOKEN}\n"})
    said = repo.memgit("check", "guide/a.md", code=2).stderr
    repo.memgit(*re.search("`memgit (init .*?)`", said)[1].split())
    assert "error secret" in repo.memgit("check", "guide/a.md", code=1).stdout
    repo.write({".memgit.yml": "ignore: [guide]\n"})
    assert "leaves it out" in repo.memgit("check", "guide/a.md", code=2).stderr


def test_the_remedy_for_codexs_limit_mends_every_folder(repo):
    files = {"AGENTS.md": rules_of(900), "web/AGENTS.md": rules_of(900, 900)}
    repo.commit(files | {".gitignore": ".codex/\n"})
    said = repo.memgit("check").stdout
    assert "neither loaded nor checked" in said
    repo.write({".codex/config.toml": re.search("`(project_doc_max_bytes = .*?)`", said)[1]})
    assert "only on this machine" in repo.memgit("status").stdout and found(repo)
    repo.git("add", "-f", ".codex/config.toml")
    assert "only on this machine" not in repo.memgit("status").stdout and not found(repo)


def test_status_alone_honours_the_users_own_limit(repo, tmp_path):
    repo.commit({"AGENTS.md": rules_of(900)})
    (tmp_path / "config.toml").write_text("project_doc_max_bytes = 50000\n")
    env = {"CODEX_HOME": str(tmp_path)}
    assert "50,000 bytes only on this machine" in repo.memgit("status", env=env).stdout
    assert "stops at 32,768" in repo.memgit("check", env=env).stdout


def test_a_limit_under_a_table_is_no_limit(repo):
    settings = "[features]\nproject_doc_max_bytes = 90000\n"
    repo.write({"AGENTS.md": rules_of(900), ".codex/config.toml": settings})
    assert [rule for _, _, rule, _ in found(repo)] == ["over-budget"]


def test_a_merge_tells_of_the_setting_once_and_first_advises_the_true_text(repo):
    set_up(repo, {"AGENTS.md": BRIEF})
    names = ["web/AGENTS.md", "ops/AGENTS.md"]
    diverge(repo, *(dict.fromkeys(names, f"Back up at 0{hour}:00.\n") for hour in (1, 5)))
    said = repo.run("git", "merge", "other", code=1).output
    assert said.count("memgit.prefer") == 1 and said.count("the sides disagree") == 2
    assert said.index("keep what is true") < said.index("save theirs")


def test_uninstall_tells_of_the_refs_that_stay(repo):
    set_up(repo, {"AGENTS.md": BRIEF})
    repo.git("update-ref", "refs/memgit/accepted/0a1b2c3d", "HEAD:AGENTS.md")
    repo.run("sh", "-c", re.search("To delete it: (.*)", repo.memgit("uninstall").stdout)[1])
    assert repo.git("for-each-ref", "refs/memgit") == ""


def test_check_says_that_it_skips_a_template(repo):
    repo.commit(dict.fromkeys(["AGENTS.md", "templates/AGENTS.md"], BRIEF))
    said = repo.memgit("check", "templates/AGENTS.md", code=2).stderr
    assert "does not check a template" in said


def test_init_says_when_git_ignores_what_must_be_committed(repo):
    repo.commit({"AGENTS.md": BRIEF, ".gitignore": "*\n!AGENTS.md\n!.gitignore\n"})
    assert "git add --force" in repo.memgit("init", "--no-store").stdout


@pytest.mark.parametrize(
    ("name", "rules"), [("CLAUDE.md", ["contradiction"]), (".cursorrules", [])]
)
def test_a_subagents_memory_is_compared_only_with_what_claude_code_loads(repo, name, rules):
    repo.commit({name: SLOW, ".claude/agent-memory/pilot/MEMORY.md": f"# Pilot\n\n{FAST}"})
    assert [finding["rule"] for finding in repo.json("check")["findings"]] == rules
