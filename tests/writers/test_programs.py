import json
import os

import pytest

from memgit.errors import MemgitError
from memgit.writers import Writer


def test_a_command_reads_the_prompt_on_stdin_in_the_given_folder(tmp_path):
    (tmp_path / "ending").write_text("!")
    assert Writer("cat - ending", folder=tmp_path).ask("窯 $(date)", {}) == "窯 $(date)!"


def test_a_command_that_ignores_a_long_prompt_still_answers():
    assert Writer("echo done").ask("x" * 1_000_000, {}) == "done\n"


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("no-such-writer --fast", "was not found"),
        ("echo out of credit >&2; exit 3", "exit code 3: out of credit"),
        ("yes", "limit of 2 MB"),
        ("sleep 60 | cat", "no answer in 2 seconds"),
        ("", "is empty"),
        ("llm 'a", "unclosed quote"),
    ],
)
def test_a_failure_names_its_cause(command, message):
    with pytest.raises(MemgitError, match=message):
        Writer(command, timeout=2).ask("prompt", {})


def test_progress_is_reported_while_it_runs():
    seen = []
    Writer("sleep 0.2", waiting=seen.append).ask("", {})
    assert seen


@pytest.fixture
def claude_printing(tmp_path, monkeypatch):
    def install(result):
        program = tmp_path / "claude"
        program.write_text(f"#!/bin/sh\ncat <<'END'\n{json.dumps(result)}\nEND\n")
        program.chmod(0o755)
        monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.environ['PATH']}")
        return Writer("claude")

    return install


def test_claudes_structured_answer_is_unwrapped(claude_printing):
    result = {"type": "result", "subtype": "success", "structured_output": {"edits": []}}
    assert json.loads(claude_printing(result).ask("", {})) == {"edits": []}


def test_claudes_own_error_is_passed_on(claude_printing):
    with pytest.raises(MemgitError, match="Not logged in"):
        claude_printing({"type": "result", "is_error": True, "result": "Not logged in"}).ask("", {})


def test_a_missing_preset_says_so(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(MemgitError, match="`codex` is not on PATH"):
        Writer("codex").ask("", {})
