import os
import pkgutil
import sys
from importlib import import_module
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

import memgit
from tests.repos import TODAY, Repo

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")
# Hypothesis draws on the literals of the modules loaded so far. With all of them loaded, the
# examples do not depend on which tests ran before.
for module in pkgutil.walk_packages(memgit.__path__, "memgit."):
    if not module.name.startswith("memgit.server."):  # needs the extra
        import_module(module.name)


@pytest.fixture(autouse=True)
def private_home(tmp_path_factory, monkeypatch):
    """No test sees the user's git config, caches or date."""
    home = tmp_path_factory.mktemp("home")
    (home / ".gitconfig").write_text(
        "[user]\nname = Test\nemail = test@example.invalid\n[init]\ndefaultBranch = main\n"
        "[gc]\nauto = 0\n[maintenance]\nauto = false\n"
    )
    for name in list(os.environ):
        if name.startswith(
            ("GIT_", "MEMGIT_", "PRE_COMMIT", "PREK", "XDG_", "GITHUB_", "GH_", "CLAUDE", "CODEX_")
        ):
            monkeypatch.delenv(name)
    # Hundreds of processes start; none should have to compile memgit again.
    monkeypatch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)
    monkeypatch.setenv("HOME", str(home))
    monkeypatch.setenv("GIT_CONFIG_NOSYSTEM", "1")
    monkeypatch.setenv("MEMGIT_TODAY", TODAY)
    monkeypatch.setenv("PATH", f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}")
    return home


@pytest.fixture
def repo(tmp_path):
    """An empty repository on `main`."""
    return Repo.create(tmp_path / "repo")
