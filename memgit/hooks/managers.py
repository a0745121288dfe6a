"""Living with husky and lefthook, which rewrite git's hooks at every `npm install`."""

from __future__ import annotations

import os
import re
from collections.abc import Sequence
from pathlib import Path

from memgit.engine.journal import replace_file
from memgit.git import work_tree
from memgit.git.repo import Repo
from memgit.hooks.setup import Setup

# Under the common git directory, where husky neither looks nor writes.
HUSKY_SHIMS = "hooks/memgit"
_HUSKY_FOLDER = ".husky"
# husky 8 starts a script afresh from this line, so whatever stands above it runs twice.
_HUSKY_RESTART = re.compile(rb"\. .*/husky\.sh.*\n")
_HUSKY_LINE = re.compile(rb"^memgit_hook=.* # memgit\r?\n?", re.MULTILINE)

FRAMEWORK_CONFIGS = ("prek.toml", ".pre-commit-config.yaml", ".pre-commit-config.yml")
# Each may end in `-local`, and be YAML, TOML or JSON.
_LEFTHOOK_CONFIGS = ("lefthook*", ".lefthook*", ".config/lefthook*")

# For post-commit, which lefthook leaves alone unless it has jobs for it.
LEFTHOOK_ALARM = f"""\
if grep -qs call_lefthook "${{0%/*}}/pre-commit" &&
    ! grep -qs memgit {" ".join(_LEFTHOOK_CONFIGS)} ${{LEFTHOOK_CONFIG:+"$LEFTHOOK_CONFIG"}}; then
    echo "memgit: lefthook replaced its hook, so this commit is unchecked. Run 'memgit init'." >&2
fi"""


def lefthook_runs_memgit(root: Path, event: str, hook: bytes) -> bool:
    if b"call_lefthook" not in hook:
        return False
    return _has_job(_lefthook_configs(root), event)


def lefthook_warnings(root: Path) -> list[str]:
    """Installed or not: the next `npm install` may bring it."""
    configs = _lefthook_configs(root)
    if not configs or _has_job(configs, "pre-commit"):
        return []
    return [
        "Warning: lefthook replaces these hooks whenever it installs. To keep commits checked, "
        f"give {configs[0].name} a pre-commit job with `run: memgit hook pre-commit`."
    ]


def _lefthook_configs(root: Path) -> list[Path]:
    paths = [path for pattern in _LEFTHOOK_CONFIGS for path in sorted(root.glob(pattern))]
    if named := os.environ.get("LEFTHOOK_CONFIG"):
        paths.append(root / named)
    return [path for path in paths if path.is_file()]


def _has_job(configs: list[Path], event: str) -> bool:
    call = rb"(?m)^[^#\n]*memgit(?:-hooks)? hook %b\b" % event.encode()
    return any(re.search(call, path.read_bytes()) for path in configs)


def husky_script(folder: Path, event: str) -> Path | None:
    """The project's own script for an event, if husky runs the hooks folder."""
    if calls_shim(folder / event):  # husky 8 has git run the scripts themselves
        return folder / event
    script = folder.parent / event
    is_husky = folder.name == "_" and (folder / "h").is_file()
    return script if is_husky and not script.is_symlink() else None


def waiting_husky_scripts(repo: Repo, events: Sequence[str]) -> list[Path]:
    """The scripts of a tracked husky folder that git runs only after the next `npm install`."""
    folder = repo.root / _HUSKY_FOLDER
    if not folder.is_dir() or folder.is_symlink() or repo.hooks_folder == folder:
        return []
    if not work_tree.is_tracked(repo, _HUSKY_FOLDER):
        return []
    waiting = (folder / event for event in events if not husky_script(repo.hooks_folder, event))
    return [script for script in waiting if not script.is_symlink()]


def calls_shim(script: Path) -> bool:
    return script.is_file() and bool(_HUSKY_LINE.search(script.read_bytes()))


def add_call(setup: Setup, script: Path) -> bool:
    """Call the shim first, since the script may end in `exec`. Returns whether it changed."""
    if calls_shim(script):
        return False
    lines = script.read_bytes().splitlines(keepends=True) if script.exists() else []
    # In a clone where `memgit init` was not run, there is no shim and the line does nothing.
    call = (
        f'memgit_hook="$(git rev-parse --git-common-dir)/{HUSKY_SHIMS}/{script.name}"; '
        '[ ! -x "$memgit_hook" ] || "$memgit_hook" "$@" || exit # memgit\n'
    )
    has_shebang = bool(lines) and lines[0].startswith(b"#!") and lines[0].endswith(b"\n")
    restarts = (at for at, line in enumerate(lines, 1) if _HUSKY_RESTART.match(line))
    lines.insert(next(restarts, int(has_shebang)), call.encode())
    setup.write(script, b"".join(lines), None if script.exists() else 0o755)
    return True


def remove_call(script: Path) -> None:
    if calls_shim(script):
        replace_file(script, _HUSKY_LINE.sub(b"", script.read_bytes()) or None)
