import pytest

from memgit.rules.check import all_rules, introduced
from memgit.rules.rule import Context
from tests.stores import CLAUDE, DAY, aeon_store, claude_store, findings_in, store_of


def warned(rule, first, second, names=("alpha", "beta")):
    files = {
        f"memory/topics/{name}.md": text for name, text in zip(names, (first, second), strict=True)
    }
    return findings_in({**aeon_store(), **files}, rule)


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (
            "- Run the migrations before every deploy.",
            "* run the **migrations** before every deploy",
        ),
        ("Always run the tests before committing code.", "Always run tests before you commit code"),
        (
            "- The tide feed drops its last row when the upstream file has no final newline.",
            "- The tide feed drops its last row when the upstream file has no newline",
        ),
        (
            "- 部署到任何环境之前必须先完整备份数据库",
            "- 部署到任何环境之前，必须先完整备份数据库。",
        ),
    ],
)
def test_duplicate(first, second):
    (finding,) = warned("duplicate", first, second)
    assert (finding.path, finding.line) == ("memory/topics/beta.md", 1)
    assert "repeats memory/topics/alpha.md:1" in finding.message


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("- None yet.", "- None yet."),
        (
            "- The staging feed is polled hourly by cron.",
            "- The production feed is polled hourly by cron.",
        ),
        (
            "- The north feed is polled every 5 minutes.",
            "- The north feed is polled every 9 minutes.",
        ),
        (
            "## 2026-03-01\n- Polled the north tide feed.",
            "## 2026-03-02\n- Polled the north tide feed.",
        ),
        ("```\nmake tide tables for north\n```", "```\nmake tide tables for north\n```"),
        ("Poll the north tide feed.", "---\nstatus: deprecated\n---\nPoll the north tide feed."),
    ],
)
def test_not_a_duplicate(first, second):
    assert warned("duplicate", first, second) == []


def test_every_copy_within_a_file_is_reported_once():
    files = aeon_store("- Tag a release before announcing it.\n" * 12)
    assert [finding.line for finding in findings_in(files, "duplicate")] == list(range(9, 20))


def test_logs_and_a_templates_wording_are_not_duplicates():
    line = "Fill in the owner and review date below.\n"
    files = {f"memory/topics/t{'x' * n}.md": line for n in range(12)}
    files["memory/logs/2026-03-20.md"] = "- Tag a release before announcing it.\n" * 2
    assert findings_in({**aeon_store(), **files}, "duplicate") == []


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("- Retry limit: 3", "- **Retry limit:** 5"),
        (
            "The API rate limit is 100 requests per minute.",
            "The API rate limit is now 250 requests per minute.",
        ),
        ("The release branch is main. It is protected.", "The release branch is trunk."),
        ("- Deploy from `main`.", "- Deploy from `release`."),
        ("- The project uses npm for packages.", "- The project uses pnpm for packages."),
        ("- The sandbox allows network calls.", "- The sandbox does not allow network calls."),
        ("- The nightly export is enabled (as of 2026-01-02)", "- The nightly export is disabled"),
        ("| Key | Value |\n|-|-|\n| Retry limit | 3 |", "- Retry limit: 5"),
        ("- 接口超时时间是30秒", "- 接口超时时间是60秒"),
    ],
)
def test_contradiction(first, second):
    (finding,) = warned("contradiction", first, second)
    assert (finding.path, finding.severity) == ("memory/topics/beta.md", "warning")
    assert "disagrees with memory/topics/alpha.md:" in finding.message


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("- The staging port is 5432.", "- The production port is 6432."),
        ("## Staging\n- Database port: 5432", "## Production\n- Database port: 6432"),
        ("## Billing\n- Retry limit: 3\n## Search\n- Retry limit: 5", ""),
        ("- Status: open", "- Status: done"),
        ("## 2026-03-01\n- Active users: 41", "## 2026-03-08\n- Active users: 44"),
        ("- Merged PR #12", "- Merged PR #13"),
        ("- Worker 1 listens on port 7001.", "- Worker 2 listens on port 7002."),
        ("- The importer supports Python 3.10", "- The importer supports Python 3.12"),
        ("- ~~Retry limit: 3~~", "- Retry limit: 5"),
        ("# Old\n> SUPERSEDED by DEC-2\n\n- Retry limit: 3", "- Retry limit: 5"),
        ("- Retry limit: 3", "- Retry limit: 5 <!-- memgit-ignore: contradiction -->"),
    ],
)
def test_not_a_contradiction(first, second):
    assert warned("contradiction", first, second) == []


def test_file_names_tell_subjects_apart():
    assert warned("contradiction", "Pool size: 4", "Pool size: 9", ("staging", "production")) == []


def test_a_change_opens_only_the_files_that_collide_and_is_blamed_itself():
    notes = {
        f"{CLAUDE}/n{n}.md": f"The depth of berth {n} is {n + 3} metres.\n" for n in range(250)
    }
    before = store_of({**claude_store("zz"), **notes})
    rules = [all_rules()["contradiction"], all_rules()["duplicate"]]
    context = Context(before, DAY)
    assert introduced(context, rules).new == []

    memo = before.memo
    memo.documents.clear()
    after = before.with_files({f"{CLAUDE}/a.md": b"The depth of berth 7 is 99 metres.\n"})
    (finding,) = introduced(context._replace(store=after, before=before), rules).new
    assert (finding.rule, finding.path) == ("contradiction", f"{CLAUDE}/a.md")
    assert {path for path, _ in memo.documents} == {f"{CLAUDE}/a.md", f"{CLAUDE}/n7.md"}
