import ast
import subprocess
import sys
from pathlib import Path

import memgit.judge

FACE = Path(memgit.judge.__file__)


def test_every_name_that_the_type_checker_sees_loads_from_the_same_module():
    imports = [node for node in ast.walk(ast.parse(FACE.read_text())) if hasattr(node, "module")]
    declared = {
        alias.name: node.module.removeprefix("memgit.judge.")
        for node in imports
        if node.module.startswith("memgit.")
        for alias in node.names
    }
    assert declared == memgit.judge._HOMES
    for name in declared:
        assert getattr(memgit.judge, name) is not sys.modules.get(f"memgit.judge.{name}")


def test_what_a_commit_asks_loads_neither_the_reader_of_notes_nor_the_thesaurus():
    code = (
        "import sys; from memgit.judge import gives_advice, purpose, relate, worth;"
        "worth('Never deploy on Fridays.'); relate('Use npm.', 'Use pnpm.'); print(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "memgit.judge.relation" in loaded
    assert not [name for name in loaded if ".statements" in name or ".topics" in name]
