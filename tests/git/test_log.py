"""Every reader of history gives the same answer whatever the user's git settings."""

import re
from datetime import date
from pathlib import Path

import memgit
from memgit.git.history import History
from memgit.git.repo import Repo

PATH = "mémoire/MEMORY.md"
LONG_AGO = date(2000, 1, 1)
SETTINGS = """
[color]
ui = always
[diff]
noprefix = true
context = 9
interHunkContext = 9
renames = false
external = false
[log]
showRoot = false
follow = true
[i18n]
logOutputEncoding = UTF-16
"""


def readings(repo):
    history = History(repo)
    return (
        [commit.files for commit in history.commits("HEAD", limit=9)],
        history.line_changes([PATH], LONG_AGO, staged=False),
        history.erased_lines("Neaps", "mémoire"),
        history.versions(PATH),
        history.merged_pull_requests(9),
        history.changing_text("HEAD", PATH, b"Springs"),
        history.changing_words("HEAD", ["springs", "are"], 9),
    )


def test_settings_change_no_reading(repo):
    repo.commit({"old.md": "- Springs are large.\n- Neaps are small.\n"})
    repo.commit({PATH: repo.read("old.md"), "old.md": None}, "Move it (#7)")
    repo.commit({PATH: "- Springs are large.\n"})
    repo.append(PATH, "- Slack is brief.\n")
    plain = readings(Repo.find(repo.root))
    assert all(plain)
    assert plain[2] == b"-- Neaps are small."
    repo.append(".git/config", SETTINGS)
    assert readings(Repo.find(repo.root)) == plain


def test_only_the_git_package_spells_git_commands():
    package = Path(memgit.__file__).parent
    call = re.compile(r"repo\.(call|maybe|text|records|streaming)\(|run_git\(")
    callers = {
        path.parent for path in package.rglob("*.py") if call.search(path.read_text("utf-8"))
    }
    assert callers == {package / "git"}
