import pytest
from hypothesis import given, settings, strategies as st

from memgit.text.labels import labelled_lesson, shape
from memgit.text.sentences import clauses, sentences
from memgit.text.specifics import invented, specifics
from memgit.text.words import estimate_tokens, terms


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The **deploys** are failing", ["deploy", "fail"]),
        ("Café ＡＰＩ, 1,200 calls", ["cafe", "api", "1200", "call"]),
        ("用Docker部署服务", ["用", "docker", "部署", "署服", "服务"]),
        ("हिन्दी भाषा", ["हिन्दी", "भाषा"]),
    ],
)
def test_terms(text, expected):
    assert terms(text) == expected


def test_specifics_are_numbers_dates_names_urls_and_identifiers():
    text = "The fix by Ilse on 2026/3/1 cut 1,200 calls to get_user; see https://x.test/a and `db`."
    assert specifics(text) == {"ilse", "2026-03-01", "1200", "get_user", "https://x.test/a", "db"}


@pytest.mark.parametrize(
    ("written", "source", "expected"),
    [
        ("Use REDIS for 30 seconds", "redis, 30s", []),
        ("Deploys go through app.py", "we deploy src/app.py", []),
        ("Requests time out. Generally, retry", "calls expire, so try again", []),
        ("Postgres holds it. Mara agrees", "the database holds it", ["postgres", "mara"]),
        ("Queues fill, so use Queue", "it fills", ["queue"]),
        ("Three retries", "3 retries", []),
        ("Ilse raised it to 5", "Jon raised it to 1.5", ["ilse", "5"]),
        ("It costs $5M", "It costs $5K", ["5m"]),
        ("Wait 12 days", "since 2026-03-12", ["12"]),
        ("See https://x.test/b", "See https://x.test/a", ["https://x.test/b"]),
        ("端口改为9090", "端口是8080", ["9090"]),
    ],
)
def test_invented(written, source, expected):
    assert invented(written, [source]) == expected


@pytest.mark.parametrize(
    "pieces",
    [
        ["It took 300 ms.", "Legal said no.", "We chose plan B.", "It is cheaper."],
        ["Ask Dr. Varga or T. S. Lima, e.g. on v1.2.", "Then wait."],
        ["Run `a. B` (see it. Really).", "Done!"],
        ["**Close the gap.**", "It is\nwrapped."],
        ["先备份。", "再部署。"],
    ],
)
def test_sentences(pieces):
    assert sentences(" ".join(pieces)) == pieces


@pytest.mark.parametrize(
    "text",
    [
        "If the build is red, wait; retry in an hour",
        "Deploy on Fridays — but only before noon",
        "Never do these: force-push; skip review",
        "The cache is safe to delete; unless a build runs",
        "如果构建失败，就重试",
    ],
)
def test_a_clause_keeps_its_condition_or_negation(text):
    assert clauses(text) == [text]


def test_independent_clauses_part():
    assert clauses("Port 80; owner Ilse (a; b) — done.") == [
        "Port 80",
        "owner Ilse (a; b)",
        "done.",
    ]


PIECES = ["Ilse", "the", "v1.2", "3,000", "2026-03-01", "a_b", "`x y`", "(Kells; 4)", "部署", "7"]
JOINTS = [" ", ". ", "; ", " — ", "，", "。", ", "]


@settings(derandomize=True, max_examples=150, deadline=None, database=None)
@given(st.lists(st.tuples(st.sampled_from(PIECES), st.sampled_from(JOINTS)), max_size=12))
def test_an_excerpt_is_verbatim_and_invents_nothing(parts):
    text = "".join(piece + joint for piece, joint in parts)
    for excerpt in sentences(text) + clauses(text):
        assert excerpt in text
        assert specifics(excerpt) <= specifics(text)
        assert invented(excerpt, text) == []


def test_a_han_sign_costs_as_much_as_four_letters():
    assert estimate_tokens("部署前备份") == estimate_tokens("abcd" * 5) == 5


@pytest.mark.parametrize(
    "label",
    ["Lesson:", "- **Learned:**", "**remember**:", "LESSONS LEARNED —", "💡 _Lesson:_", "教训："],
)
def test_lesson_labels(label):
    assert labelled_lesson(f"{label} pin the `base` image") == "pin the `base` image"


@pytest.mark.parametrize("text", ["Lesson:", "Lesson plans: due Monday", "`Lesson:` is a label"])
def test_not_a_lesson_label(text):
    assert labelled_lesson(text) is None


def test_shape_ignores_numbers_and_emphasis():
    assert shape("- **Price:** $41.20 at 09:00 up") == shape("Price: $7 at 17:30 down")
    assert shape("Price: $7 at close") != shape("Volume: $7 at close")
