"""The action's steps, against a stand-in for GitHub's API on loopback."""

import json
import os
import sys
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

import pytest
import yaml

from tests.apply.answers import HARBOUR, LOG, MEMORY, THROTTLE, TODAYS_LOG
from tests.briefs.scripted import Scripted
from tests.repos import Repo
from tests.stores import aeon_store

MARKER = "<!-- memgit-review -->"
ACTION = Path(__file__).parents[2] / "hooks/github-action/action.yml"


class Api(BaseHTTPRequestHandler):
    def respond(self):
        state, url = self.server, urlsplit(self.path)
        query = {key: values[0] for key, values in parse_qs(url.query).items()}
        sent = json.loads(self.rfile.read(int(self.headers["Content-Length"] or 0)) or "{}")
        call = (self.command, url.path.removeprefix("/repos/o/r"))
        status, answer = 200, {}
        if self.headers["Authorization"] != "Bearer t":
            status = 401
        elif call == ("GET", "/user") or (state.read_only and self.command != "GET"):
            status, answer = 403, {"message": "Resource not accessible by integration"}
        elif call == ("GET", "/issues/7/comments"):
            size, page = min(100, int(query.get("per_page", 30))), int(query.get("page", 1))
            answer = state.comments[(page - 1) * size : page * size]
        elif call == ("POST", "/issues/7/comments"):
            state.comments.append({"id": len(state.comments), "user": {"type": "Bot"}, **sent})
        elif self.command == "PATCH" and call[1].startswith("/issues/comments/"):
            state.comments[int(url.path.rpartition("/")[2])].update(sent)
        elif call == ("GET", "/pulls"):
            answer = [
                pull
                for pull in state.pulls
                if query["head"] == pull["label"] and query["state"] in ("all", pull["state"])
            ]
        elif call == ("POST", "/pulls"):
            answer = {"number": len(state.pulls), "state": "open", "label": f"o:{sent['head']}"}
            state.pulls.append(
                answer := {"html_url": "https://forge.test/pull/8", **answer, **sent}
            )
        elif self.command == "PATCH" and call[1].startswith("/pulls/"):
            state.pulls[int(url.path.rpartition("/")[2])].update(sent)
        else:
            status = 404
        self.send_response(status)
        self.end_headers()
        self.wfile.write(json.dumps(answer).encode())

    do_GET = do_POST = do_PATCH = respond

    def log_message(self, *arguments):
        pass


@pytest.fixture
def api():
    with HTTPServer(("127.0.0.1", 0), Api) as server:
        server.comments, server.pulls, server.read_only = [], [], False
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def job(repo, api, tmp_path_factory):
    """Run the action's last step in a fresh shallow checkout of main."""

    def run(command, event, code=0, writer=""):
        folder = tmp_path_factory.mktemp("job")
        repo.git("clone", "-q", "--depth=1", "-b", "main", f"file://{repo.root}", folder / "work")
        (folder / "event.json").write_text(json.dumps(event))
        (folder / "memgit").symlink_to(Path(sys.executable).parents[1])
        env = {
            "GITHUB_API_URL": f"http://127.0.0.1:{api.server_port}",
            "GITHUB_REPOSITORY": "o/r",
            "GITHUB_TOKEN": "t",
            "GITHUB_EVENT_PATH": str(folder / "event.json"),
            "GITHUB_STEP_SUMMARY": str(folder / "summary.md"),
            "GIT_CONFIG_GLOBAL": os.devnull,
            "GITHUB_WORKSPACE": str(folder / "work"),
            "RUNNER_TEMP": str(folder),
            "PYTHON": sys.executable,
            "MEMGIT_ACTION_WRITER": writer,
            "MEMGIT_COMMAND": command,
            "MEMGIT_COMMENT": "true",
            "MEMGIT_SARIF_FILE": "",
            "no_proxy": "127.0.0.1",
        }
        script = yaml.safe_load(ACTION.read_text())["runs"]["steps"][-1]["run"]
        done = Repo(folder / "work").run("bash", "-ec", script, env=env, code=code)
        return done.output, folder / "summary.md"

    repo.commit(aeon_store())
    repo.git("switch", "--quiet", "-c", "work")
    return run


def pull_request(repo):
    base, head = repo.git("rev-parse", "main", "work").split()
    return {"pull_request": {"number": 7, "base": {"sha": base}, "head": {"sha": head}}}


def test_one_comment_is_kept_past_a_page_of_others_and_an_impostor(repo, api, job):
    api.comments += [{"id": n, "user": {"type": "User"}, "body": MARKER} for n in range(101)]
    repo.commit(aeon_store("- Tides turn twice a day.\n"))
    job("review", pull_request(repo))
    repo.commit(aeon_store("- Tides turn\u202e twice a day.\n"))
    log, summary = job("review", pull_request(repo), code=1)
    assert [comment["body"] for comment in api.comments[:101]] == [MARKER] * 101
    [ours] = api.comments[101:]
    assert "hidden-text" in ours["body"]
    assert "hidden-text" in summary.read_text()
    assert "::error file=memory/MEMORY.md,line=8," in log


def test_a_forks_read_only_token_costs_only_the_comment(repo, api, job):
    api.read_only = True
    repo.commit(aeon_store("- Tides turn twice a day.\n"))
    log, summary = job("review", pull_request(repo))
    assert "::warning title=memgit::The review is in the job summary only." in log
    assert "Tides turn" in summary.read_text()


def test_a_pull_request_that_leaves_memory_alone_gets_no_comment(repo, api, job):
    repo.commit({"tides.py": "LIMIT = 3\n"})
    job("review", pull_request(repo))
    assert api.comments == []


def test_a_merge_opens_one_pull_request_with_its_recap(repo, api, job):
    body = "Feeds timed out for large harbours.\n\nLearned: the gauge feed drops rows over 4 MB."
    repo.commit({"feed.py": "PAGE = 500\n"}, f"Page the gauge feed\n\n{body}")
    repo.git("switch", "--quiet", "main")
    repo.git("merge", "--no-ff", "-m", "Merge pull request #7 from o/work", "work")
    before, after = repo.git("rev-parse", "main^", "main").split()
    for _ in range(2):
        job("recap", {"before": before, "after": after, "ref": "refs/heads/main"})
    [pull] = api.pulls
    assert pull["base"] == "main"
    assert "drops rows over 4 MB" in pull["body"]
    assert "drops rows over 4 MB" in repo.git("diff", "main", pull["head"])


def test_after_a_forks_run_the_review_is_made_again_from_its_commits(repo, api, job):
    repo.commit(aeon_store("- Tides turn twice a day.\n"))
    pull = pull_request(repo)["pull_request"]
    api.pulls.append({**pull, "label": "fork:work", "state": "open"})
    run = {"head_branch": "work", "head_repository": {"owner": {"login": "fork"}}}
    job("review", {"workflow_run": {**run, "head_sha": pull["base"]["sha"]}})
    assert api.comments == []
    job("review", {"workflow_run": {**run, "head_sha": pull["head"]["sha"]}})
    assert "Tides turn" in api.comments[0]["body"]


def test_upkeep_keeps_one_pull_request_with_its_reviewers_edits(repo, api, job):
    branch = "memgit/upkeep-main"

    def commit_on(name, files):
        repo.git("switch", "--quiet", name)
        repo.commit(files)
        repo.git("switch", "--quiet", "work")

    job("upkeep", {})
    commit_on("main", {**HARBOUR, TODAYS_LOG: "# 2026-03-20\n\n## Tides\n- HEARTBEAT_OK\n"})
    assert "flush failed" in job("upkeep", {}, code=2, writer="false")[0]
    assert api.pulls == []
    job("upkeep", {}, writer=Scripted(repo, [THROTTLE]).command)
    commit_on(branch, {MEMORY: repo.committed(MEMORY, branch).replace("Repaint", "Varnish")})
    lesson = "\n## Chores\n- Lesson: Grease the davit in spring.\n"
    commit_on("main", {TODAYS_LOG: repo.committed(TODAYS_LOG, "main") + lesson})
    writer = Scripted(repo, [])
    job("upkeep", {}, writer=writer.command)
    assert "davit" in writer.prompts[0] and f'source="{LOG}"' not in writer.prompts[0]
    [pull] = api.pulls
    assert (pull["head"], pull["base"]) == (branch, "main")
    assert "HTTP 429" in pull["body"] and "Varnish" in pull["body"]
    assert "HTTP 429" not in repo.committed(MEMORY, "main")

    commit_on("main", {MEMORY: HARBOUR[MEMORY].replace("Repaint", "Replace")})
    tip = repo.git("rev-parse", branch)
    job("upkeep", {}, code=1)
    assert repo.git("rev-parse", branch) == tip
    pull["state"] = "closed"
    job("upkeep", {})
    assert [each["state"] for each in api.pulls] == ["closed", "open"]
    assert "Varnish" not in repo.committed(MEMORY, branch)


def test_upkeep_that_was_refused_a_pull_request_opens_it_next_time_and_then_rests(repo, api, job):
    repo.git("switch", "--quiet", "main")
    repo.commit(HARBOUR)
    api.read_only = True
    assert "allow GitHub Actions to create" in job("upkeep", {}, code=2)[0]
    api.read_only = False
    assert "opened" in job("upkeep", {})[0]
    tip = repo.git("rev-parse", "memgit/upkeep-main")
    assert "is up to date" in job("upkeep", {})[0]
    assert (len(api.pulls), repo.git("rev-parse", "memgit/upkeep-main")) == (1, tip)


def test_a_container_may_read_the_workspace_and_keeps_its_git_settings(repo, tmp_path):
    Repo(tmp_path).write({"memgit/bin/memgit": "#!/bin/sh\ngit status -s && git config job.own\n"})
    (tmp_path / "memgit/bin/memgit").chmod(0o755)
    env = {"RUNNER_TEMP": str(tmp_path), "GIT_TEST_ASSUME_DIFFERENT_OWNER": "1"}
    env |= {"GIT_CONFIG_COUNT": "1", "GIT_CONFIG_KEY_0": "job.own", "GIT_CONFIG_VALUE_0": "kept"}
    step = ("bash", "-ec", yaml.safe_load(ACTION.read_text())["runs"]["steps"][-1]["run"])
    assert "kept" in repo.run(*step, env=env | {"GITHUB_WORKSPACE": str(repo.root)}).stdout
    repo.run(*step, env=env | {"GITHUB_WORKSPACE": "/elsewhere"}, code=128)


@pytest.mark.parametrize(("system", "scripts"), [("Linux", "bin"), ("Windows", "Scripts")])
def test_each_step_finds_the_scripts_and_pythons_library(tmp_path, system, scripts):
    here = Repo(tmp_path)
    programs = ["tool/bin/python", f"memgit/{scripts}/python", f"memgit/{scripts}/memgit"]
    for program in programs:
        here.write({program: '#!/bin/sh\necho "$LD_LIBRARY_PATH"\n'})
        (tmp_path / program).chmod(0o755)
    env = {"PYTHON": f"{tmp_path}/{programs[0]}", "RUNNER_TEMP": str(tmp_path)}
    env |= {"RUNNER_OS": system, "LD_LIBRARY_PATH": "/own"}
    steps = yaml.safe_load(ACTION.read_text())["runs"]["steps"][1:]
    printed = "".join(here.run("bash", "-ec", step["run"], env=env).stdout for step in steps)
    assert printed.split() == [f"{tmp_path}/tool/lib:/own"] * 3
