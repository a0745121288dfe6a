"""Claude Code's own folder of memory, and what a test compares."""

import re
from pathlib import Path

from tests.repos import Repo

SETTINGS = ".claude/settings.local.json"
TOKEN = "ghp_" + "Zk3v9QpL2mXw7RtY5bNc8HdJ4sGf6AeU1oIq"


def auto_memory(repo, files, home=None):
    """Fill it with these files, each under the last part of its path."""
    project = re.sub("[^A-Za-z0-9]", "-", str(repo.root))
    folder = (home or Path.home()) / ".claude/projects" / project / "memory"
    Repo(folder).write({Path(name).name: text for name, text in files.items()})
    return folder


def files_in(folder):
    paths = (path for path in folder.rglob("*") if ".git" not in path.parts)
    return {path: path.is_file() and path.read_bytes() for path in paths}
