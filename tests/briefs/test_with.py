import json
import os
import shutil

import pytest

from memgit import Memory
from tests.apply.answers import HARBOUR, LOG, MEMORY, THROTTLE, cite
from tests.briefs.scripted import Scripted, prompt

STAND_IN = os.environ.get("MEMGIT_STAND_IN")
HARBOURS = {"op": "amend", "path": MEMORY, "old": "12 harbours", "new": "14 harbours"}
HARBOURS["cite"] = cite("Tide tables now cover 14 harbours.")
INVENTED = {**HARBOURS, "new": "19 harbours"}


@pytest.fixture
def harbour(repo):
    repo.commit(HARBOUR)
    return repo


def test_a_writer_gets_the_brief_and_its_fenced_answer_lands(harbour):
    brief = prompt(harbour, "flush")
    writer = Scripted(harbour, f"Here:\n```json\n{json.dumps({'edits': [THROTTLE]})}\n```")
    done = harbour.memgit("flush", "--with", writer.command, "--commit")
    assert writer.prompts == [brief]
    assert "is reading the flush brief" in done.stderr
    assert "HTTP 429" in harbour.committed(MEMORY)
    assert "no unsettled line" in harbour.memgit("flush", "--with", "false").stdout


@pytest.mark.parametrize("second", [[HARBOURS], [THROTTLE, HARBOURS]])
def test_a_refused_edit_goes_back_with_its_reason(harbour, second):
    writer = Scripted(harbour, [THROTTLE, INVENTED], second)
    assert Memory(harbour.root).flush(writer=writer.command).refused == []
    assert "Reason: the text holds `19`" in writer.prompts[1]
    assert "14 harbours" in harbour.read(MEMORY)
    assert harbour.read(MEMORY).count("429") == 1


@pytest.mark.parametrize("second", [[INVENTED], []])
def test_one_that_is_not_mended_is_named_and_its_line_stays_unsettled(harbour, second):
    writer = Scripted(harbour, [THROTTLE, INVENTED], second)
    (refused,) = harbour.json("flush", "--with", writer.command, code=0)["refused"]
    assert '"19 harbours"' in refused["reason"]
    assert "HTTP 429" in harbour.read(MEMORY)
    assert "12 harbours" in harbour.read(MEMORY)
    assert "now cover 14 harbours" in prompt(harbour, "flush")


@pytest.mark.parametrize(
    ("answers", "code", "said"),
    [
        (["I would rather not."], 2, 'printed "I would rather not."'),
        ([""], 2, "printed nothing"),
        ([[THROTTLE, INVENTED], "Sorry."], 2, "no JSON"),
        ([[INVENTED], [INVENTED]], 1, "Nothing was written"),
    ],
)
def test_a_writer_that_fails_changes_nothing(harbour, answers, code, said):
    writer = Scripted(harbour, *answers)
    assert said in harbour.memgit("flush", "--with", writer.command, code=code).output
    assert not harbour.status()


def test_a_slow_writer_is_stopped(harbour):
    done = harbour.memgit("flush", "--with", "sleep 60", "--timeout", "0.1", code=2)
    assert "no answer in 0.1 seconds" in done.stderr
    assert not harbour.status()


def test_memory_that_changed_meanwhile_is_not_edited(harbour):
    edited = HARBOUR[MEMORY].replace("Oban", "Mallaig")
    harbour.write({"../edited": edited})
    writer = Scripted(harbour, [THROTTLE], meanwhile=f"cp ../edited {MEMORY}")
    done = harbour.memgit("flush", "--with", writer.command, code=1)
    assert f"{MEMORY} changed while the writer was at work" in done.stderr
    assert harbour.read(MEMORY) == edited


def test_a_line_logged_meanwhile_is_not_settled(harbour):
    writer = Scripted(harbour, [THROTTLE], meanwhile=f"echo '- The slipway cracked.' >> {LOG}")
    harbour.memgit("flush", "--with", writer.command)
    assert "The slipway cracked." in prompt(harbour, "flush")


def test_only_a_bare_flag_takes_the_writer_from_gits_config(harbour):
    writer = Scripted(harbour, [THROTTLE])
    assert "git config memgit.writer" in harbour.memgit("flush", "--with", code=2).stderr
    harbour.git("config", "memgit.writer", writer.command)
    harbour.memgit("flush", "--dry-run")
    harbour.memgit("flush", "--with", "", code=2)
    harbour.memgit("flush", "--budget", "900", code=2)
    assert not writer.prompts
    assert "+- The gauge feed returns" in harbour.memgit("flush", "--with", "--dry-run").stdout
    assert not harbour.status()


def test_each_store_gets_its_own_brief(repo):
    repo.commit({f"{top}/{path}": text for top in "ab" for path, text in HARBOUR.items()})
    edits = [{**THROTTLE, "path": f"{top}/{MEMORY}"} for top in "ab"]
    edits = [{**e, "cite": cite("returned 429", f"{e['path'][0]}/{LOG}")} for e in edits]
    assert "--store b/memory" in repo.memgit("brief", "flush").stderr
    repo.memgit("flush", "--with", Scripted(repo, edits[:1], edits[1:]).command)
    assert all("HTTP 429" in repo.read(f"{top}/{MEMORY}") for top in "ab")


@pytest.mark.skipif(
    not (shutil.which("claude") and STAND_IN),
    reason="needs `claude` on PATH, and MEMGIT_STAND_IN to name a stand-in for its model",
)
def test_the_real_claude_program_answers_a_brief(harbour, tmp_path):
    """The stand-in is run as `STAND_IN SCRIPT OUT ARGUMENTS…`, and keeps requests in OUT."""
    stand_in, path = STAND_IN, os.environ["PATH"]
    turn = [{"type": "tool_use", "name": "StructuredOutput", "input": {"edits": [THROTTLE]}}]
    (tmp_path / "script.json").write_text(json.dumps([turn]))
    shim = tmp_path / "bin/claude"
    shim.parent.mkdir()
    shim.write_text(
        f"#!/bin/sh\nshift\nPATH='{path}' exec '{stand_in}' "
        f"'{tmp_path}/script.json' '{tmp_path}/out' \"$@\" 2>'{tmp_path}/stderr'\n"
    )
    shim.chmod(0o755)
    harbour.memgit("flush", "--with", "claude", env={"PATH": f"{shim.parent}{os.pathsep}{path}"})
    # Warnings about the schema would be reported in place of the cause of any failure.
    assert not (tmp_path / "stderr").read_text()
    request = json.loads((tmp_path / "out/req0.json").read_text())
    tools = {tool["name"] for tool in request["tools"]}
    assert tools - {"DeferredToolPlaceholder"} == {"StructuredOutput"}  # That one does nothing.
    assert "Oil the winch" in json.dumps(request["messages"])
    assert "HTTP 429" in harbour.read(MEMORY)


@pytest.mark.parametrize("landing", ["commit", "propose"])
def test_a_writers_commit_names_its_pass(harbour, landing):
    memory = Memory(harbour.root)
    if memory.flush(writer=Scripted(harbour, [THROTTLE]).command, **{landing: True}).proposals:
        memory.accept_proposal()
    message = harbour.git("log", "-1", "--format=%B")
    assert message.startswith("memory: flush (") and "Memgit-Pass: flush" in message


def test_the_remedy_for_a_full_file_mends_it_where_decay_alone_cannot(harbour):
    memory, remedy = Memory(harbour.root), "`memgit decay --with WRITER`"
    memory.decay(commit=True)
    lines = harbour.read(MEMORY).count("\n")
    harbour.commit({".memgit.yml": f"budget: {{lines: {lines - 1}}}\n"})

    def over():
        return [each.message for each in memory.check().findings if each.rule == "over-budget"]

    assert remedy in " ".join(memory.decay().notes)
    assert remedy in over()[0]
    removal = {"op": "remove", "path": MEMORY, "old": "gauge feed overnight", "reason": "over"}
    memory.decay(writer=Scripted(harbour, [removal]).command)
    assert not over()


def test_a_writer_that_only_prints_its_prompt_back_settles_nothing(harbour):
    done = harbour.memgit("flush", "--with", "cat; echo Too long.", code=2)
    assert 'printed "Too long."' in done.stderr
    assert harbour.status() == []


def test_a_blank_answer_mentioned_in_passing_does_not_displace_the_real_one(harbour):
    said = f'{json.dumps({"edits": [THROTTLE]})}\nUse {{"edits": []}} if you disagree.'
    harbour.memgit("flush", "--with", Scripted(harbour, said).command)
    assert "HTTP 429" in harbour.read(MEMORY)
