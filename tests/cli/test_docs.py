"""The manual agrees with the program."""

import re
import shlex
import shutil
import sys
from pathlib import Path

import click
import pytest
import yaml

from memgit.cli.main import cli
from memgit.errors import MemgitError
from memgit.layouts import LAYOUTS
from memgit.rules.check import all_rules
from memgit.store.config import read_config
from scripts import reference
from tests.repos import Repo
from tests.stores import aeon_store

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
# Examples may name things that only their reader has. memgit must then say that it lacks them.
READERS_OWN = re.compile(r"[0-9a-f]{4,}\b|~/|/tmp/|\$|\.(?:md|jsonl?)\b|\b(?:why|github)\b")


def blocks(page, language=r"\w*"):
    return re.findall(rf"(?ms)^```{language}\n(.*?)^```", page.read_text(encoding="utf-8"))


def commands_in(page):
    lines = (line for block in blocks(page) for line in block.splitlines())
    found = (re.fullmatch(r" *(?:\$ )?memgit ([a-z-].*?)(?: +[#>|] .*)?", line) for line in lines)
    return [match[1] for match in found if match]


def without_a_model(words):
    """A writer that has no edits stands in for the one that an example names."""
    writer = """echo '{"edits": []}'"""
    pairs = zip(["", *words], words, strict=False)
    return [writer if flag == "--with" and word[0] != "-" else word for flag, word in pairs]


@pytest.mark.parametrize(
    "page", [page for page in PAGES if commands_in(page)], ids=lambda p: p.name
)
def test_the_commands_in_the_docs_run(page, repo, monkeypatch):
    shutil.copytree(ROOT / "sample-repo", repo.root, dirs_exist_ok=True)
    repo.git("add", "--all")
    repo.commit()
    repo.commit({"memory/logs/2026-03-20.md": "## work\n- Lesson: The gauge lags by an hour.\n"})
    repo.git("update-ref", "refs/remotes/origin/main", "HEAD~")
    repo.git("branch", "agent/notes")
    monkeypatch.chdir(repo.root)
    for command in commands_in(page):
        try:
            code = cli.main(without_a_model(shlex.split(command)), "memgit", standalone_mode=False)
        except (MemgitError, click.BadParameter) as error:
            assert READERS_OWN.search(command) or "proposal" in str(error), f"{command}: {error}"
        else:
            assert code in (None, 0) or READERS_OWN.search(command), command


def test_the_reference_pages_are_current():
    for path, text in reference.pages().items():
        assert path.read_text(encoding="utf-8") == text, "run `make docs`"


def test_each_commands_help_has_an_example():
    assert not [
        c.command_path for c, command in reference.commands() if "Example" not in command.help
    ]


def test_the_example_config_is_valid():
    (example,) = blocks(ROOT / "docs/config.md", "yaml")
    assert read_config(example.encode(), all_rules(), LAYOUTS).decay__after_days == 30


def test_the_documented_hook_ids_exist():
    (example,) = blocks(ROOT / "docs/hooks.md", "yaml")
    shipped = {hook["id"] for hook in yaml.safe_load((ROOT / ".pre-commit-hooks.yaml").read_text())}
    assert {hook["id"] for hook in yaml.safe_load(example)["repos"][0]["hooks"]} < shipped


def prose_of(page):
    return re.sub(r"(?ms)^```.*?^```", "", page.read_text(encoding="utf-8"))


def anchors_in(page):
    titles = re.findall(r"(?m)^#+ (.*)", prose_of(page))
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}


def test_links_between_pages_lead_somewhere():
    for page in PAGES:
        prose = re.sub(r"`[^`\n]*`", "", prose_of(page))
        for name, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
            target = page.parent / name if name else page
            assert target.exists(), f"{page.name}: {name}"
            assert not anchor or anchor in anchors_in(target), f"{page.name}: {name}#{anchor}"


def test_the_architecture_page_names_real_files_and_every_package():
    named = set(re.findall(r"`([^`\n]+)`", prose_of(ROOT / "docs/architecture.md")))
    paths = [name for name in named if name.startswith(("memgit/", "hooks/"))]
    assert paths
    assert [path for path in paths if not (ROOT / path).exists()] == []
    assert {init.parent.name for init in ROOT.glob("memgit/*/__init__.py")} <= named


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("memgit re", "plain,recall"),
        ("memgit check --st", "--staged"),
        ("memgit rule sec", "secret"),
    ],
)
def test_shell_completion(tmp_path, typed, offered):
    env = {
        "_MEMGIT_COMPLETE": "bash_complete",
        "COMP_WORDS": typed,
        "COMP_CWORD": str(typed.count(" ")),
    }
    assert offered in Repo(tmp_path).memgit(env=env).stdout


def test_the_table_of_layouts_has_every_layout():
    assert set(re.findall(r"(?m)^\| `(\w+)`", prose_of(ROOT / "docs/stores.md"))) == set(LAYOUTS)


def test_the_example_rule_finds_its_fault(repo):
    (example,) = blocks(ROOT / "docs/architecture.md", "python")
    repo.write(aeon_store("- TODO: chart the shoal.\n"))
    check = "from memgit import Memory\nprint([f.rule for f in Memory().check().findings])"
    assert "'todo'" in repo.run(sys.executable, "-c", f"{example}\n{check}").stdout
