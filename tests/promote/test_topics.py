"""The judge's guesses about topics, on statements that are in none of the tuning vaults."""

import pytest

from memgit.judge import classify
from memgit.judge.topics.agreement import disagree
from memgit.judge.topics.coverage import covers, disputed_clauses, lost
from memgit.judge.topics.gist import Scale
from memgit.judge.topics.grouping import group
from memgit.judge.topics.kinds import kind_of
from memgit.judge.topics.naming import by_term, label, slug


def groups(*texts):
    scale = Scale(texts)
    return group(texts, scale)


@pytest.mark.parametrize(
    "pair",
    [
        (
            "three review rounds before merging",
            "never merge with fewer than three rounds of review",
        ),
        ("Delete stale branches weekly", "Old branches get removed every week"),
        ("Keep the lockfile in git", "The lock file must be committed to git"),
        ("Use ripgrep", "Always use ripgrep."),
        ("Revisar los contratos antes de firmar", "Nunca firmar un contrato sin revisarlo"),
        ("发布之前必须备份数据库", "数据库没有备份就不能发布"),
    ],
)
def test_one_insight_in_other_words_is_one_topic(pair):
    assert groups(*pair) == [[0, 1]]


@pytest.mark.parametrize(
    "pair",
    [
        ("Always check the oven before leaving", "Always check the invoice before paying"),
        ("It works better to start early", "It works better to use a ladder"),
        ("Firefox ignores the print margins", "Firefox caches redirects for good"),
        ("The payroll export is signed with GPG", "The payroll export omits interns"),
        ("The deadline for Orion is in March", "The deadline for Vega is in March"),
    ],
)
def test_a_shared_subject_or_frame_is_not_a_shared_topic(pair):
    assert groups(*pair) == [[0], [1]]


def test_a_statement_on_two_topics_does_not_join_them():
    found = groups(
        "Compress thumbnails with mozjpeg",
        "Thumbnails are compressed by mozjpeg",
        "Invoices are archived in Glacier",
        "Glacier is where invoices get archived",
        "Compress thumbnails, and archive invoices",
    )
    assert not any({0, 2} <= set(members) for members in found)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Never cache the checkout page", "rule"),
        ("The tax API rounds half to even", "fact"),
        ("Fixed the deadlock by taking the locks in alphabetical order", "anecdote"),
        ("All unit tests passed", "passing"),
        ("Merged PR #88", "passing"),
        ("Pick up the parser tomorrow", "passing"),
        ("No major decisions this session", "passing"),
        ("Should the cache be shared?", "passing"),
        ("N/A", "passing"),
    ],
)
def test_what_holds_beyond_its_session(text, expected):
    assert classify(text).kind == expected


@pytest.mark.parametrize(
    "pair",
    [
        ("Two review rounds are enough before merging.", "Three review rounds before merging."),
        ("One review round is enough before merging.", "Run three review rounds before merging."),
        ("Always squash commits when merging.", "Never squash commits when merging."),
        ("Indent Python with tabs.", "Indent Python with spaces."),
        ("Use npm for package installs.", "Use pnpm, not npm, for package installs."),
        ("Use Jest for unit tests.", "Use Vitest for unit tests."),
        ("Deploy on Tuesdays.", "Deploy on Fridays."),
        ("Run migrations before the deploy.", "Run migrations after the deploy."),
        ("Worktrees live in `../trees`.", "Worktrees live in `.worktrees`."),
        ("The staging port is 8080.", "The staging port is 9090."),
        ("Answers should be short.", "Answers should be detailed."),
    ],
)
def test_statements_that_cannot_both_hold(pair):
    assert disagree(*pair)
    assert disagree(*reversed(pair))
    assert not covers(*pair)


@pytest.mark.parametrize(
    "pair",
    [
        ("Three review rounds before merging.", "Never merge with fewer than three review rounds."),
        ("The timeout is 30 seconds for uploads.", "The timeout is 5 seconds for search."),
        ("Use Redis for sessions.", "Use Postgres for invoices."),
        ("Use pnpm for installs.", "Never use npm for installs."),
        ("Create a worktree for each branch.", "Remove the worktree after the branch is merged."),
        ("Run the linter before pushing.", "Run the tests before pushing."),
        ("The staging port is 8080.", "The production port is 9090."),
        ("The billing worker retries 3 times.", "The mail worker retries 5 times."),
        ("Never commit secrets.", "Always commit the lockfile."),
    ],
)
def test_statements_that_can(pair):
    assert not disagree(*pair)
    assert not disagree(*reversed(pair))


def test_a_dispute_is_narrowed_to_its_clauses():
    found = disputed_clauses("Tag each release; keep 5 backups.", "Keep 10 backups.")
    assert found == ("keep 5 backups.", "Keep 10 backups.")


def test_a_statement_is_covered_only_with_its_values_and_conditions():
    assert covers("Every feature gets its own worktree.", "Use a separate worktree per feature.")
    assert not covers("Rotate the keys.", "Rotate the keys every 90 days.")
    assert not covers("Delete the branch.", "Delete the branch unless it is protected.")


FACTS = ["Backups run at 02:00.", "Never restore onto the primary.", "Dumps are kept in Glacier."]


@pytest.mark.parametrize(
    ("wording", "missing"),
    [
        (
            "Backups run at 02:00, with dumps stored in Glacier. Do not restore onto the primary.",
            [],
        ),
        ("Backups run nightly, with dumps kept in Glacier. Never restore onto the primary.", [0]),
        ("Backups run at 02:00, with dumps kept in Glacier. Restore onto the primary.", [1]),
        ("Backups run at 02:00. Never restore onto the primary.", [2]),
    ],
)
def test_a_rewording_must_keep_every_fact(wording, missing):
    assert lost(wording, FACTS) == [FACTS[at] for at in missing]


@pytest.mark.parametrize(
    ("texts", "name"),
    [
        (
            ["Always sign release tags with GPG", "Release tags are GPG-signed"],
            "sign-release-tags-with-gpg",
        ),
        (["Don't poll the queue — subscribe to its webhook"], "no-poll-queue"),
        (
            [
                "Incremental models look back three days for late-arriving rows",
                "Late-arriving rows are missed by incremental loads",
            ],
            "incremental-models",
        ),
        (["Never log card numbers"], "no-log-card-numbers"),
        (["Use uv instead of pip for virtualenvs", "uv makes virtualenvs"], "uv-instead-of-pip"),
    ],
)
def test_names_say_the_topic_and_never_its_opposite(texts, name):
    assert label(texts, Scale(texts), {}).name == name


def test_topics_are_spelt_as_the_store_spells_them():
    topics = label(["Sign every webhook"], Scale(()), by_term(["Webhooks"])).topics
    assert "Webhooks" in topics


def test_a_name_is_safe_as_a_file_name():
    assert slug(["../Ünï", "a:b", "c d_e", "f"]) == "uni-ab-c-d-e"
    assert slug(["?"]) == "note"


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("Sam prefers bullet points to prose", "behavioral"),
        ("Squash commits before opening a PR", "dev"),
        ("The design files live in ~/work/design/", "context"),
        ("Project Heron will ship without offline mode", "project"),
        ("The style guide is at https://example.com/style", "reference"),
    ],
)
def test_type_follows_content(text, kind):
    assert kind_of([text]) == kind
