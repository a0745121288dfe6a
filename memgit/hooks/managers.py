"""Living with husky and lefthook, which rewrite git's hooks at every `npm install`."""

from __future__ import annotations

import os
import re
from pathlib import Path

from memgit.engine.journal import replace_file

# Under the common git directory, where husky neither looks nor writes.
HUSKY_SHIMS = "hooks/memgit"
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
    paths = [path for pattern in _LEFTHOOK_CONFIGS for path in root.glob(pattern)]
    if named := os.environ.get("LEFTHOOK_CONFIG"):
        paths.append(root / named)
    call = rb"(?m)^[^#\n]*memgit(?:-hooks)? hook %b\b" % event.encode()
    return any(path.is_file() and re.search(call, path.read_bytes()) for path in paths)


def husky_script(folder: Path, event: str) -> Path | None:
    """The project's own script for an event, if the hooks folder is the one husky generates."""
    script = folder.parent / event
    is_husky = folder.name == "_" and (folder / "h").is_file()
    return script if is_husky and not script.is_symlink() else None


def calls_shim(script: Path) -> bool:
    return script.is_file() and bool(_HUSKY_LINE.search(script.read_bytes()))


def add_call(script: Path) -> bool:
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
    lines.insert(int(has_shebang), call.encode())
    replace_file(script, b"".join(lines))
    return True


def remove_call(script: Path) -> None:
    if calls_shim(script):
        replace_file(script, _HUSKY_LINE.sub(b"", script.read_bytes()) or None)
