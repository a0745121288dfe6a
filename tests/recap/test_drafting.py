import hashlib
import json

import pyromark
import pytest
from hypothesis import given, settings, strategies as st

from memgit.passes.recap.compose import Sources, compose
from memgit.passes.recap.inert_text import inline, slug
from memgit.passes.recap.threads import read_merge, threads
from memgit.passes.recap.transcript import read_transcript
from memgit.passes.recap.work import Work


def work(message, files="src/app.py tests/test_app.py", author="Dev"):
    return Work(hashlib.sha1(message.encode()).hexdigest(), message, tuple(files.split()), author)


def sections(*works, **sources):
    return compose(Sources(list(works), **sources)).sections


def test_a_rich_branch_is_told_in_its_authors_words():
    said = sections(
        work(
            "Retry failed deliveries\n\nEvents are lost while an endpoint\nis down.\n\nCloses #41"
        ),
        work("Queue retries in Redis\n\nRedis is fast, so the queue lives there."),
        work('Revert "Queue retries in Redis"\n\nRedis evicts keys under pressure.'),
        work(
            "Store retries in Postgres\n\nInvestigated: the poller\n"
            "Tried: advisory locks. They leak.\n\nIt turns out that it must.\n\n"
            "Learned: the raw body is signed,\n  not the JSON"
            "\nNext: a dashboard, blocked on the design review\n"
            "Signed-off-by: Dev <d@example.com>"
        ),
    )
    assert said["Request"] == [
        "Retry failed deliveries. Events are lost while an endpoint is down."
    ]
    assert said["Investigated"] == ["the poller"]
    reverted, *others = said["Reality check"]
    assert reverted.startswith("Tried and reverted: Queue retries in Redis")
    assert reverted.endswith("Redis evicts keys under pressure.")
    assert others == ["Tried: advisory locks. They leak."]
    assert said["Learned"] == ["the raw body is signed, not the JSON"]
    assert "Redis" not in str(said["Completed"])
    assert said["Next steps"] == ["[blocked: the design review] a dashboard"]
    assert "See #41" in said["References"]


def test_a_terse_branch_takes_its_title_from_its_name_and_folds_the_noise():
    works = [work(subject, "src/export.py") for subject in ("wip", "csv export", "fix", "typo")]
    draft = compose(Sources(works, branch="feature/PAY-12-invoice-csv-export"))
    assert draft.title == "Invoice csv export"
    assert [line.split(" (")[0] for line in draft.sections["Completed"]] == [
        "csv export",
        "Files: `src/export.py`",
    ]
    assert draft.sections["Reality check"] == ["Code changed with no test: `src/export.py`"]
    assert not {"Learned", "Next steps", "Investigated"} & draft.sections.keys()


def test_a_squashed_pull_request_of_conventional_commits_is_taken_apart():
    draft = compose(
        Sources(
            [
                work(
                    "feat(auth): add passkey login (#12)\n\n* feat(auth): add passkey login\n\n"
                    "* fix(auth): reject old challenges\n\nGotcha: Safari caches it.\n\n"
                    "* test(auth): cover passkeys\n\n* chore(deps): bump x from 1.0 to 1.1\n"
                )
            ]
        )
    )
    assert (draft.title, draft.themes[0]) == ("Add passkey login", "auth")
    assert draft.sections["Learned"] == ["Safari caches it."]
    assert draft.sections["Completed"][0].startswith("Auth: add passkey login, with tests")
    assert draft.sections["Completed"][1] == "Fixed in auth: reject old challenges"
    assert "bump" not in str(draft)


def test_a_todo_that_a_later_commit_did_is_not_open():
    first = work("Retry deliveries\n\nTODO: add jitter to the backoff\nTODO: document the limit")
    assert sections(first, work("Add backoff jitter"))["Next steps"] == [
        "[ready] document the limit"
    ]


def test_a_reverted_revert_counts_as_done():
    said = sections(
        work("Cache tariffs"),
        work('Revert "Cache tariffs"'),
        work('Revert "Revert "Cache tariffs""'),
    )
    assert "Reality check" not in said
    assert said["Completed"][0].startswith("Cache tariffs")


@pytest.mark.parametrize(
    "slight",
    [
        work("Bump lodash from 4.1.0 to 4.2.0", "package.json package-lock.json"),
        work("chore(deps): update dependency ruff to v3", "pyproject.toml"),
        work("Update dependencies", "requirements.txt"),
        work("Upgrade requests to 2.32", "requirements.txt"),
        work("Anything\n\nLesson: from the release notes", "ci.yml", "dependabot[bot]"),
        work("Fix typo in README", "README.md"),
        work("Release 1.2.0", "pyproject.toml"),
        work("chore(release): 1.3.0 [skip ci]", "CHANGELOG.md"),
        work("Only memory changed", ""),
    ],
    ids=lambda slight: slight.summary,
)
def test_slight_work_gives_no_recap(slight):
    assert compose(Sources([slight])) is None


@pytest.mark.parametrize("subject", ["Update the timeout to 30", "Bump timeout", "修复登录超时"])
def test_work_that_resembles_a_bump_is_work(subject):
    assert work(subject).kind == "work"


def test_unrelated_threads_are_told_apart():
    billing = [work("Round tax", "billing/tax.py"), work("Show totals", "billing/view.py")]
    search = [work("Index titles", "search/index.py")]
    assert threads([billing[0], *search, billing[1]]) == [billing, search]
    assert len(threads([*billing, *search], at_least=2)) == 1


@pytest.mark.parametrize(
    ("message", "branch", "number", "catches_up"),
    [
        ("Merge pull request #7 from acme/fix/dst\n\nFix DST", "fix/dst", "#7", False),
        (
            "Merge branch 'dst' into 'main'\n\nFix DST\n\nSee merge request a/b!7",
            "dst",
            "!7",
            False,
        ),
        ("Merge pull request #7 from team:fix/dst", "fix/dst", "#7", False),
        ("Merged in dst (pull request #7)", "dst", "#7", False),
        ("Merge branch 'main' of example.com:a/b", "main", "", True),
        ("Merge remote-tracking branch 'origin/dst' into dst", "dst", "", True),
    ],
)
def test_merge_messages(message, branch, number, catches_up):
    merge = read_merge(message)
    assert (merge.branch, merge.pull_request, merge.catches_up) == (branch, number, catches_up)


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize("bullet", ["-", "*", "1."])
def test_notes_are_read_by_heading_and_label(newline, bullet):
    notes = (
        f"\ufeff# Double invoices\n\nFind out why invoices went twice.\n\nLEARNED:\n{bullet} cron "
        f"runs twice at DST\n\n## Next steps\n{bullet} add a lock\n{bullet} [maybe] move to UTC\n"
    )
    draft = compose(Sources(notes=notes.replace("\n", newline)))
    assert draft.title == "Double invoices"
    assert draft.sections == {
        "Request": ["Find out why invoices went twice."],
        "Learned": ["cron runs twice at DST"],
        "Next steps": ["[ready] add a lock", "[maybe] move to UTC"],
    }


def test_no_part_of_a_secret_or_an_escape_survives():
    token = "ghp_" + "a1B2c3D4e5F6" * 3
    split = f"{token[:10]}\x1b[0m{token[10:]}"
    message = f"Rotate {token} \x1b]0;owned\x07now\n\nLearned: the key {split} works\u202e"
    draft = compose(Sources([work(message, f"{token}.py")], branch=f"x/{token}", title=token))
    shown = json.dumps(draft.to_json()).lower()
    assert not any(piece in shown for piece in ("a1b2c3", "u001b", "owned", "u202e"))


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.sampled_from([*"#>-+*_[]()<!|~&;\\= a1.:/\n", "[[", "<!--", "1. ", "---"])))
def test_markup_stays_text(pieces):
    text = " ".join("".join(pieces).split())
    events = pyromark.events(inline(text), options=pyromark.Options.ENABLE_WIKILINKS)
    assert "".join(event["Text"] for event in list(events)[1:-1]) == text


def test_a_slug_cannot_leave_its_folder():
    assert slug("../../.git/hooks\\x: the 修复") == "git-hooks-x-修复"


def test_a_transcript_gives_the_request_corrections_and_open_tasks():
    def record(kind, content, **extra):
        return {"type": kind, "cwd": "/p", "message": {"content": content}, **extra}

    def call(name, **given):
        return record("assistant", [{"type": "tool_use", "id": name, "name": name, "input": given}])

    records = [
        {"type": "file-history-snapshot"},
        ["not", "a", "record"],
        {"type": "user", "message": None},
        record("user", "<command-name>/clear</command-name>"),
        record("user", "Look at every file for me", isSidechain=True),
        record("user", "Make the importer accept semicolons", gitBranch="csv"),
        call("Read", file_path="/p/docs/format.md"),
        call("Edit", file_path="/p/importer.py"),
        call("Write", file_path="/tmp/scratch.py"),
        record("user", "No, the delimiter comes from the header row"),
        record(
            "assistant", [{"type": "text", "text": "Let me see. The root cause is a BOM here."}]
        ),
        call("Bash", command="pytest -q"),
        record("user", [{"type": "tool_result", "tool_use_id": "Bash", "is_error": True}]),
        call("TodoWrite", todos=[{"content": "Handle tabs", "status": "pending"}]),
    ]
    session = read_transcript([*(json.dumps(r).encode() for r in records), b'{"type": "us'])
    draft = compose(Sources(session=session))
    assert draft.branch == "csv"
    assert draft.sections == {
        "Request": ["Make the importer accept semicolons"],
        "Investigated": ["Read `docs/format.md`"],
        "Reality check": [
            "The last test run failed: `pytest -q`",
            "Code changed with no test: `importer.py`",
        ],
        "Learned": ["Correction: the delimiter comes from the header row"],
        "Completed": ["Files: `importer.py`"],
        "Next steps": ["[ready] Handle tabs"],
    }


@pytest.mark.parametrize("word", ["why", "lesson", "next", "decision"])
def test_a_wrapped_line_that_starts_like_a_label_is_none(word):
    said = sections(
        work(f"Hide old tariffs\n\nThey confuse. The comment gives the\n{word}: speed.")
    )
    assert said.keys() == {"Request", "Completed", "References"}
    assert said["Request"] == ["Hide old tariffs"]


def test_the_lesson_of_a_reverted_commit_is_not_learned():
    said = sections(
        work("Raise the pool size\n\nLesson: the pool causes the timeouts"),
        work('Revert "Raise the pool size"\n\nIt was DNS.'),
    )
    assert "Learned" not in said
    assert said["Reality check"][1] == "The reverted commit had said: the pool causes the timeouts"


def session_of(*records):
    first = {"type": "user", "uuid": "u", "message": {"content": "Make the importer faster"}}
    return read_transcript(
        json.dumps(record).encode() for record in (*records[:1], first, *records[1:])
    )


@pytest.mark.parametrize(("leaf", "title"), [("u", "Faster imports"), ("elsewhere", "")])
def test_a_summary_titles_only_its_own_conversation(leaf, title):
    assert (
        session_of({"type": "summary", "summary": "Faster imports", "leafUuid": leaf}).title
        == title
    )


WORDS = "never cache the header row"


@pytest.mark.parametrize(
    ("queued", "found"),
    [
        ({"prompt": f"No, {WORDS}"}, [WORDS]),
        ({"prompt": [{"type": "text", "text": WORDS}], "origin": {"kind": "human"}}, [WORDS]),
        ({"prompt": WORDS, "origin": {"kind": "peer"}}, []),
        ({"prompt": WORDS, "commandMode": "task-notification"}, []),
    ],
)
def test_a_prompt_typed_mid_turn_counts(queued, found):
    record = {"type": "attachment", "attachment": {"type": "queued_command", **queued}}
    assert session_of({}, record).corrections == found


def test_a_declined_call_gives_its_reason_and_is_no_failed_test():
    call = {"type": "tool_use", "id": "1", "name": "Bash", "input": {"command": "pytest"}}
    text = (
        "The user doesn't want to proceed. To tell you how, the user said:\nrun one file at a time"
    )
    result = {"type": "tool_result", "tool_use_id": "1", "is_error": True, "content": text}
    session = session_of(
        {"type": "assistant", "message": {"content": [call]}},
        {"type": "user", "message": {"content": [result]}},
    )
    assert (session.corrections, session.failing_tests) == (["run one file at a time"], "")


def test_a_labelled_reason_starts_a_sentence_with_a_capital():
    draft = compose(Sources([work("feat: cap tick delta\n\nWhy: a hidden tab made pets starve.")]))
    assert draft.description == "Cap tick delta. A hidden tab made pets starve."
    assert draft.sections["Request"] == [draft.description]
