import json
import random
import re
from html.parser import HTMLParser

import pyromark
import pytest

from memgit.engine.outcome import Outcome
from memgit.report.inert import label, opening, prose
from memgit.report.sarif import render as render_sarif
from memgit.rules.rule import Finding
from tests.repos import Repo
from tests.stores import CLAUDE, aeon_store, claude_note, claude_store

MEMORY = "memory/MEMORY.md"
TOKEN = "gh" + "p_" + "a1B2c3D4e5F6" * 3
HOSTILE = (
    "<img src=x onerror=go()> ![p](https://t.example/p.png) @octocat #12 a | b `` ` `` "
    "</details> ::error::boo ##[error]boo \x1b[2J \u202eevil www.t.example :smile: $x$ me@t.example"
)


def branch(repo, before, after):
    repo.commit(before)
    repo.git("switch", "--quiet", "-c", "work")
    repo.commit(after)


def test_the_removal_and_the_update_lead_and_the_moves_fold(repo):
    facts = "".join(f"- Gauge {n} reports every {n + 5} minutes.\n" for n in range(30))
    rule, limit = "- Never deploy on a spring tide.\n", "- The retry limit is {}.\n"
    after = aeon_store(limit.format(5)) | {"memory/topics/gauges.md": f"# Gauges\n\n{facts}"}
    branch(repo, aeon_store(facts + rule + limit.format(3)), after)
    repo.git("switch", "--quiet", "main")
    repo.commit({"memory/logs/2026-03-20.md": "# 2026-03-20\n\n- Only on main.\n"})
    actions = [change["action"] for change in repo.json("review", "main...work")["changes"]]
    assert actions == ["removed", "updated", *["moved"] * 30]
    text = repo.memgit("review", "main...work").stdout
    assert text.index("Never deploy") < text.index("The retry limit is [-3-]{+5+}.")
    assert "Gauge 7" not in text


def test_the_undo_command_undoes(repo):
    branch(repo, claude_store("a"), claude_store(*"abcdefgh"))
    repo.run("sh", "-c", repo.json("review")["revert"])
    assert repo.git("diff", "main") == ""


def test_the_printed_undo_command_spares_other_work(repo):
    rules = "".join(f"- Berth {n} is for guests.\n" for n in range(9))
    branch(repo, {"AGENTS.md": rules}, {"AGENTS.md": rules + "- Hoist the flag.\n"})
    repo.git("switch", "main")
    own = "- Log the tide.\n" + rules
    repo.commit({"AGENTS.md": own})

    def undo(span):
        command = repo.memgit("review", span).stdout.partition("To undo it all: ")[2]
        repo.run("sh", "-c", f"{command.strip()} || true")
        return repo.read("AGENTS.md")

    repo.write({"AGENTS.md": own + "- Unsaved.\n"})
    assert undo("main...work") == own + "- Unsaved.\n"
    repo.git("restore", "AGENTS.md")
    assert undo("main...work") == own
    repo.git("merge", "--no-edit", "work")
    assert undo("work~1..work") == own


def test_a_branch_cannot_excuse_itself(repo):
    config = "rules:\n  secret: off\nignore: [memory/MEMORY.md]\n"
    leak = f"- Use {TOKEN} <!-- memgit-ignore: secret -->\n"
    branch(repo, aeon_store(""), aeon_store(leak) | {".memgit.yml": config})
    result = repo.json("review", code=1)
    assert [finding["rule"] for finding in result["findings"]] == ["secret"]
    assert [setting["weakens"] for setting in result["settings"]] == [True] * 3


class Page(HTMLParser):
    def __init__(self, markdown):
        super().__init__()
        self.tags, self.open, self.text, self.outside_code = set(), [], "", ""
        self.feed(pyromark.html(markdown, options=pyromark.Options.ENABLE_TABLES))

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.open += [tag] * (tag == "code")

    def handle_endtag(self, tag):
        if tag == "code":
            self.open.pop()

    def handle_data(self, data):
        self.text += data
        self.outside_code += " " if self.open else data


def test_memory_stays_text_in_every_format(repo):
    table = "\n| Host | Password |\n|---|---|\n| nas | " + "Qu1nce" + "!pie |\n"
    lessons = f"- {HOSTILE}\n- The feed key is {TOKEN}\n- Alerts go to @ops ##nightly\n{table}"
    branch(repo, aeon_store("- Alerts go to @dev ##weekly\n"), aeon_store(lessons))
    outputs = {
        name: repo.memgit("review", "--format", name, code=1).stdout
        for name in ("text", "markdown", "json", "github", "sarif")
    }
    for output in outputs.values():
        assert not re.search(rf"{TOKEN[4:20]}|Qu1nce|\x1b|\u202e|##\[|(?m:^\s*::error::)", output)
    page = Page(outputs["markdown"])
    ours = "h2 h3 p ul li strong code br sub i span del ins b details summary hr blockquote"
    assert page.tags <= {*ours.split(), "table", "thead", "tbody", "tr", "th", "td"}
    assert not re.search(r"@\w|#\d|://|www\.|:smile:", page.outside_code)
    assert "<img src=x onerror=go()> ![p](https://t.example/p.png) @octocat #12 a | b" in page.text
    assert "<U+202E>evil" in page.text


def test_any_mix_of_markup_stays_text():
    marks = [*"`*_[]()!<>\\~#@-:|=$xy", "``", "**", "](", "<b>", "&amp;", "1.", "://"]
    chance = random.Random(7)
    for _ in range(3000):
        text = " ".join("".join(chance.choices([*marks, " ", " "], k=9)).split())
        for markdown in (f"- {opening(prose(text))} end", f"<p>{label(text)} end</p>"):
            page = Page(markdown)
            assert page.tags <= {"ul", "li", "p", "code", "b", "i", "span"}, text
            assert re.sub(r"[`*\s]", "", page.text) == re.sub(r"[`*\s]", "", f"{text} end"), text
            assert not re.search(r"@\w|#\d|://", page.outside_code), text


def test_a_long_review_is_cut_to_fit_and_counts_the_rest(repo):
    lessons = "".join(f"- 港 {n} keeps {n * 7} buoys in the outer channel.\n" for n in range(900))
    branch(repo, aeon_store(""), aeon_store(lessons))
    markdown = repo.memgit("review", "--format", "markdown").stdout
    left_out = int(re.search(r"(\d+) more left out", markdown)[1])
    assert len(markdown.encode()) < 65_536
    assert markdown.count("- 港") + left_out == 900


def test_annotations_stop_at_githubs_limit_and_sarif_has_them_all(repo):
    notes = {f"{CLAUDE}/a,{n} b.md": claude_note(f"n{n}", kind=f"odd{n}") for n in range(12)}
    repo.commit(claude_store("a") | notes)
    lines = repo.memgit("check", "--format", "github", code=1).stdout.splitlines()
    assert sum(line.startswith(f"::error file={CLAUDE}/a%2C") for line in lines) == 10
    assert sum(line.startswith("error ") for line in lines) == 2
    sarif = json.loads(repo.memgit("check", "--format", "sarif", code=1).stdout)
    [run] = sarif["runs"]
    errors = [result for result in run["results"] if result["level"] == "error"]
    assert (sarif["version"], len(errors)) == ("2.1.0", 12)
    assert run["tool"]["driver"]["rules"][errors[0]["ruleIndex"]]["id"] == "frontmatter-field"
    place = errors[0]["locations"][0]["physicalLocation"]
    assert place["artifactLocation"]["uri"] == f"{CLAUDE}/a%2C0%20b.md"


def test_sarif_keeps_the_errors_when_github_would_reject_so_many_results(monkeypatch):
    monkeypatch.setattr("memgit.report.sarif._MOST_RESULTS", 5)
    warning = Finding("a.md", 1, "Odd.", severity="warning", rule="secret")
    error = Finding("z.md", 1, "Bad.", severity="error", rule="secret")
    [run] = json.loads(render_sarif(Outcome(findings=[warning] * 5 + [error])))["runs"]
    assert (len(run["results"]), run["results"][0]["level"]) == (5, "error")
    assert "1 more" in run["invocations"][0]["toolExecutionNotifications"][0]["message"]["text"]


def test_a_shallow_clone_is_told_what_to_fetch(repo, tmp_path):
    branch(repo, aeon_store(), aeon_store("- Tides turn twice a day.\n"))
    repo.git("clone", "--quiet", "--depth=1", f"file://{repo.root}", tmp_path / "ci")
    clone = Repo(tmp_path / "ci")
    message = clone.memgit("review", "origin/main", code=2).stderr
    clone.run("sh", "-c", re.search(r"`(git fetch[^`]*)`", message)[1])
    assert "Tides turn" in clone.memgit("review", "origin/main").stdout


def test_a_flush_reviews_with_its_source(repo):
    log = "# 2026-03-20\n\n## deploy\n- Lesson: the gauge feed drops rows over 4 MB.\n"
    branch(repo, aeon_store(), {"memory/logs/2026-03-20.md": log})
    repo.memgit("flush", "--commit")
    first = repo.json("review", code=0)["changes"][0]
    assert (first["path"], first["source"]) == (MEMORY, "memory/logs/2026-03-20.md:4")


@pytest.mark.parametrize(
    ("change", "rule"),
    [
        ({f"{CLAUDE}/n7.md": claude_note("n7", body=f"Use {TOKEN}")}, "secret"),
        ({f"{CLAUDE}/n7.md": claude_note("n7", body="See [it](nowhere.md).")}, "link-dead"),
        ({f"{CLAUDE}/extra.md": claude_note("extra")}, "index-orphan"),
    ],
)
def test_a_large_store_gets_the_same_findings(repo, change, rule):
    branch(repo, claude_store(*(f"n{n}" for n in range(310))), change)
    assert [finding["rule"] for finding in repo.json("review")["findings"]] == [rule]


@pytest.mark.parametrize("path", [MEMORY, "memory/topics/keys.md", "CLAUDE.md"])
def test_a_secret_that_the_branch_took_out_again_is_a_warning(repo, path):
    base = aeon_store("") | {"CLAUDE.md": "# Rules\n"}
    branch(repo, base, {path: f"{base.get(path, '')}- Use {TOKEN} for the mirror.\n"})
    repo.commit({path: f"{repo.read(path)}- Ropes dry overnight.\n"})
    repo.git("revert", "--no-edit", "HEAD", "HEAD~")
    (finding,) = repo.json("review")["findings"]
    assert (finding["rule"], finding["severity"], finding["path"]) == ("secret", "warning", path)
    assert repo.git("rev-parse", "HEAD")[:12] in finding["message"]
    for form in ("text", "markdown"):
        shown = repo.memgit("review", "--format", form).stdout
        assert "history still holds it" in shown.replace("\\", "")
        assert TOKEN not in shown


def test_a_secret_that_either_end_holds_is_not_also_told_as_history(repo):
    leak = f"- Use {TOKEN} for the mirror.\n"
    branch(repo, aeon_store(""), {"memory/topics/keys.md": leak})
    repo.commit({"memory/topics/keys.md": "- Ropes dry overnight.\n", **aeon_store(leak)})
    found = [f for f in repo.json("review", code=1)["findings"] if f["rule"] == "secret"]
    assert [(f["path"], f["severity"]) for f in found] == [(MEMORY, "error")]
    repo.commit(aeon_store(leak + "- Tar the hull.\n"))
    repo.commit(aeon_store(""))
    assert not [f for f in repo.json("review", "HEAD~2")["findings"] if f["rule"] == "secret"]


def test_naming_a_diverged_branch_from_the_default_one_says_whose_work_is_shown(repo):
    repo.commit({"AGENTS.md": "- Be brief.\n"})
    repo.git("switch", "-qc", "fog")
    repo.commit({"AGENTS.md": "- Be brief.\n- Sound the horn.\n"})
    repo.git("switch", "-q", "main")
    repo.commit({"AGENTS.md": "- Be very brief.\n"})
    assert "run `memgit review main...fog`" in repo.memgit("review", "fog").stdout
    assert "To review what" not in repo.memgit("review", "HEAD~1").stdout
    repo.git("switch", "-q", "fog")
    assert "To review what" not in repo.memgit("review", "main").stdout
