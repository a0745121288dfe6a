import pytest

from memgit.rules.check import all_rules, check
from memgit.rules.rule import Context
from memgit.store.config import Config
from tests.refresh.stores import PLAIN, SHAPES
from tests.stores import DAY, store_of

CONVENTIONS = "patterns/conventions.md"
BULLET = "- Wrap every catalogue call in a timeout.\n"
SECRET = "- The deploy token is " + "ghp_" + "aB3dE5gH7j" * 3 + "Kq9Lm2\n"


def removed(before, after, **more):
    context = Context(store_of(after), DAY, before=store_of(before), **more)
    return check(context, [all_rules()["durable-removed"]])


def patterns(text, **others):
    others = {name.replace("_", "/") + ".md": body for name, body in others.items()}
    return PLAIN.files(extra={CONVENTIONS: f"# Patterns\n\n## Code\n\n{text}", **others})


@pytest.mark.parametrize(
    "after",
    [
        patterns(""),
        patterns("- Name branches after their story.\n"),
        patterns("", archive_old=BULLET),
        patterns("", sessions_note=BULLET),
        patterns("", archive_old=f"{BULLET}\n```\n> RETRACTED\n```\n"),
    ],
    ids=["deleted", "replaced by another", "archived", "made ephemeral", "marker in a fence"],
)
@pytest.mark.parametrize(
    ("setting", "severity"),
    [
        ({}, "warning"),
        ({"is_plan": True}, "error"),
        ({"config": Config(block_on=("durable-removed",))}, "error"),
    ],
    ids=["by an author", "by a pass", "where the config names the rule"],
)
def test_an_unmarked_entry_does_not_leave_unremarked(after, setting, severity):
    [finding] = removed(patterns(BULLET), after, **setting)
    assert finding.severity == severity and "catalogue call in a timeout" in finding.message


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (BULLET, patterns("* Give each call to the catalogue a 5 s timeout.\r\n")),
        (BULLET, patterns("", patterns_network=BULLET)),
        (BULLET, patterns("", archive_old=f"{BULLET}  > RETRACTED\n")),
        (f"{BULLET}  > RETRACTED\n", patterns("")),
        ("**Language:** Python\n", patterns("**Language:** Rust\n")),
        ("- [Pattern 1]\n\n**Name:** [Project name]\n\n<!-- fill in -->\n", patterns("")),
        (SECRET, patterns("")),
    ],
    ids=["reworded", "moved", "marked on the way", "marked", "new value", "blanks", "secret"],
)
def test_other_edits_pass(before, after):
    assert removed(patterns(before), after) == []


def test_a_decision_dropped_from_the_log():
    shape = SHAPES["dated"]
    [finding] = removed(shape.files(), shape.files(records={3: ""}))
    assert finding.path.endswith("_log.md") and finding.severity == "error"


def test_a_decision_dropped_as_a_like_one_is_added():
    shape = SHAPES["dated"]
    assert removed(shape.files(), shape.files(5, records={3: ""}))
