"""`memgit mcp`, through the SDK's own client."""

import asyncio
import json
import os
import sys

import pytest

from memgit import Memory
from tests.apply.answers import HARBOUR, MEMORY, THROTTLE
from tests.repos import Repo

mcp = pytest.importorskip("mcp", reason="the extra `mcp` is not installed")

SECRET = "ghp_" + "aB3dE6gH9jK2mN5pQ8sT1vW4yZ7bC0eF3hJ6"


@pytest.fixture
def server(repo):
    from memgit.server.serving import Server

    repo.commit(HARBOUR)
    return Server(Memory(repo.root))


def at_once(server, *calls):
    async def run():
        async with mcp.Client(server) as client:
            return await asyncio.gather(*(client.call_tool(*each) for each in calls))

    return asyncio.run(run())


def call(server, tool, **arguments):
    (result,) = at_once(server, (tool, arguments))
    assert not result.is_error, result.content
    return result.structured_content


def failure(server, tool, **arguments):
    (result,) = at_once(server, (tool, arguments))
    assert result.is_error
    return result.content[0].text


def test_every_tool_is_typed_and_only_writers_lack_the_read_only_mark(server):
    async def listed():
        async with mcp.Client(server) as client:
            return (await client.list_tools()).tools

    tools = asyncio.run(listed())
    assert all(tool.output_schema["properties"] and tool.description for tool in tools)
    writing = {tool.name for tool in tools if not tool.annotations.read_only_hint}
    assert writing == {"remember", "apply", "accept_proposal", "reject_proposal"}


def test_a_brief_is_answered_as_a_dry_run_and_then_as_a_commit(server, repo):
    brief = call(server, "brief", task="flush")
    assert "returned 429" in brief["prompt"]
    answer = {"task": "flush", "seen": brief["seen"], "edits": [THROTTLE]}
    assert "+- The gauge feed" in call(server, "apply", answer=answer, dry_run=True)["diff"]
    invented = {"edits": [{**THROTTLE, "text": "The gauge feed returns 503."}]}
    assert "503" in call(server, "apply", answer=json.dumps(invented))["refused"][0]["reason"]
    assert not repo.status()
    call(server, "apply", answer=answer, commit=True)
    assert THROTTLE["text"] in repo.committed(MEMORY)
    assert call(server, "recall", query="HTTP 429")["results"][0]["path"] == MEMORY
    (event,) = call(server, "why", entry="returns HTTP 429")["history"]
    assert event["quotes"] == THROTTLE["cite"]


def test_a_proposal_waits_until_it_is_accepted_or_rejected(server, repo):
    (kept,) = call(server, "apply", answer={"edits": [THROTTLE]}, propose=True)["proposals"]
    (dropped,) = call(server, "remember", text="Moor on the north quay.", propose=True)["proposals"]
    call(server, "reject_proposal", id=dropped["id"])
    assert call(server, "proposals")["proposals"] == call(server, "status")["proposals"] == [kept]
    assert "HTTP 429" in call(server, "show_proposal")["diff"]
    call(server, "accept_proposal", id=kept["id"])
    assert "HTTP 429" in repo.committed(MEMORY) and "quay" not in repo.read(MEMORY)


def test_a_bad_argument_is_explained_and_changes_nothing(server, repo):
    for tool, arguments, said in [
        ("recall", {"query": "tides", "limit": 0}, "`limit`: Input should be greater"),
        ("recall", {}, "the query is empty"),
        ("remember", {"text": "Moor on the north quay.", "dryRun": True}, "no argument `dryRun`"),
        ("remember", {"text": "Moor here.", "commit": True, "propose": True}, "only one of"),
        ("brief", {"task": "flush", "writer": "touch ran"}, "no argument `writer`"),
        ("brief", {"task": "tidy"}, "Give one of flush"),
        ("brief", {"task": "recap", "revisions": "--output=written..HEAD"}, "--output"),
        ("check", {"since": "--output=written"}, "--output"),
        ("apply", {"answer": {"edits": [{"op": "add"}]}}, "malformed"),
        ("check", {"paths": ["a\0b"]}, "NUL"),
        ("accept_proposal", {"id": "beef"}, "proposal"),
    ]:
        assert said in failure(server, tool, **arguments)
    assert not repo.status()


def test_calls_at_once_all_land_and_none_twice(server, repo):
    texts = ["Moor on the north quay.", "Order diesel on Mondays.", "Moor on the north quay."]
    calls = [("remember", {"text": text, "commit": True}) for text in texts]
    assert not any(result.is_error for result in at_once(server, *calls, ("check", {})))
    assert [repo.committed(MEMORY).count(text) for text in texts] == [1, 1, 1]
    assert not repo.status()


def test_no_secret_or_hidden_character_is_given_out(server, repo):
    repo.append(MEMORY, f"- Sign gauge uploads with {SECRET} \u202e at dawn.\n")
    repo.append("memory/logs/2026-03-19.md", f"- Rotated {SECRET} today.\n")
    results = at_once(
        server,
        ("recall", {"query": "gauge uploads"}),
        ("why", {"entry": "Sign gauge uploads"}),
        ("brief", {"task": "flush"}),
        ("check", {}),
        ("check", {"since": SECRET}),
        ("recall", {"limit": SECRET}),
        ("remember", {"text": "Moor on the north quay.", "dry_run": True}),
    )
    assert [number for number, result in enumerate(results) if result.is_error] == [4, 5]
    for result in results:
        assert SECRET[4:16] not in (text := result.content[0].text) and "\u202e" not in text


def test_a_long_result_is_cut_and_says_so(server, repo):
    repo.append(MEMORY, "".join(f"- [Berth {n}](topics/berth-{n}.md)\n" for n in range(70)))
    repo.write({f"memory/topics/quay-{n}.md": "<<<<<<< ours\n" for n in range(80)})
    checked = call(server, "check")
    assert checked["errors"] + checked["warnings"] > len(checked["findings"]) == 64
    assert "Only the first 64" in checked["notes"][-1]


def test_the_date_and_the_config_are_read_for_each_call(server, repo, monkeypatch):
    assert not call(server, "brief", task="flush")["empty"]
    monkeypatch.setenv("MEMGIT_TODAY", "2026-03-21")
    call(server, "apply", answer={"task": "flush", "edits": [THROTTLE]})
    assert "Last consolidated: 2026-03-21" in repo.read(MEMORY)
    repo.write({".memgit.yml": "no_such_key: 1\n"})
    assert ".memgit.yml:1" in failure(server, "status")


@pytest.mark.parametrize("flags", [(), ("-C", ".")])
def test_over_stdio_it_serves_the_project(repo, tmp_path, flags):
    other = Repo.create(tmp_path / "other")
    for each in (repo, other):
        each.commit(HARBOUR)
    env = {**os.environ, "CLAUDE_PROJECT_DIR": str(repo.root)}
    program = mcp.StdioServerParameters(
        command="memgit", args=[*flags, "mcp"], env=env, cwd=other.root
    )
    call(program, "remember", text="Moor on the north quay.")
    assert ["quay" in each.read(MEMORY) for each in (repo, other)] == [not flags, bool(flags)]


def test_without_the_extra_it_says_how_to_install_it(repo):
    start = "import sys; sys.modules['mcp'] = None; from memgit.__main__ import main; exit(main())"
    done = repo.run(sys.executable, "-c", start, "mcp", code=2)
    assert "'.[mcp]'" in done.stderr and not done.stdout
