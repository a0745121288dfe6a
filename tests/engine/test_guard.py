import pytest

from memgit.engine.guard import guard
from memgit.errors import RefusedError
from memgit.planning.plan import Plan
from memgit.planning.questions import Answer, Answers
from memgit.store.edits import Change, Edit
from tests.stores import DAY, aeon_store, store_of, vault_store

CORE, LOG = "memory/MEMORY.md", "memory/logs/2026-03-20.md"


@pytest.fixture
def plan():
    log = (
        "# 2026-03-20\n\n- The Westgate gauge now reports every 10 minutes.\n- Port 8080 is free.\n"
    )
    return Plan(store_of({**aeon_store("- Port 80\n"), LOG: log}), DAY)


def adding(plan, text, **details):
    document = plan.store.document(CORE)
    edit = document.add_items(document.sections[-1], [text])
    plan.apply(Change("added", CORE, (edit,), "a test", **details))


def removal(plan):
    document = plan.store.document(CORE)
    return document.remove(document.entries[-1])


def test_text_must_be_kept_whole_somewhere(plan):
    plan.apply(Change("removed", CORE, (removal(plan),), "a test"))
    with pytest.raises(RefusedError, match=r'"Port 80" would leave memory/MEMORY\.md'):
        guard(plan)


def test_moved_text_passes(plan):
    kept = Edit.create("memory/archive/old.md", "> * Port 80\n")
    plan.apply(Change("archived", CORE, (removal(plan), kept), "a test"))
    guard(plan)
    assert set(plan.files) == {CORE, kept.path}


@pytest.mark.parametrize(
    ("text", "token"),
    [
        ("Westgate reports every 15 minutes.", "15 minutes"),
        ("Eastgate reports every 10 minutes.", "Eastgate"),
        ("Westgate uses 8080.", "8080"),
        ("Westgate: see [[topics/gauges-2]].", "gauges-2"),
    ],
)
def test_an_invented_token_is_named(plan, text, token):
    adding(plan, text, source=f"{LOG}:3")
    with pytest.raises(RefusedError, match=f"{token}`"):
        guard(plan)


def test_other_wording_with_the_sources_facts_passes(plan):
    adding(plan, "Westgate: every 10 minutes (as of 2026-03-20)", source=f"{LOG}:3")
    guard(plan)
    assert b"Westgate: every 10" in plan.files[CORE]


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("Anyone may borrow the boat.", "too little to do with its source"),
        ("The Westgate gauge does not report every 10 minutes.", "negation"),
        ("Westgate reports every 10 seconds.", "`10 seconds`"),
    ],
)
def test_an_answers_wording_is_held_to_its_source(plan, text, reason):
    plan.answers = Answers({"any": Answer("add", text)})
    adding(plan, text, source=f"{LOG}:3")
    with pytest.raises(RefusedError, match=reason):
        guard(plan)


def test_an_answer_may_spell_a_figure_another_way(plan):
    text = "Since March 20, Westgate reports every ten minutes."
    plan.answers = Answers({"any": Answer("add", text)})
    adding(plan, text, source=f"{LOG}:3")
    guard(plan)
    assert text.encode() in plan.files[CORE]


def test_no_change_may_add_an_error(plan):
    adding(plan, "[gauges](topics/gauges.md)", derived=True)
    with pytest.raises(RefusedError, match="index-dead-link"):
        guard(plan)


@pytest.mark.parametrize(
    "path", ["app.md", "memory/../app.md", "memory/run.sh", "memory/.git/a.md"]
)
def test_no_change_may_leave_the_store(plan, path):
    plan.apply(Change("added", path, (Edit.create(path, "x"),), "a test", derived=True))
    with pytest.raises(RefusedError, match="outside the store"):
        guard(plan)


def test_a_vaults_curated_file_is_never_written():
    path = "05-agent/MEMORY.md"
    plan = Plan(store_of({**vault_store(), path: ""}), DAY)
    plan.apply(Change("added", path, (Edit.create(path, "x"),), "a test", derived=True))
    with pytest.raises(RefusedError, match="kept by hand"):
        guard(plan)


def test_wording_may_not_make_the_file_binary(plan):
    adding(plan, "The gauge reports.\0", source=f"{LOG}:3")
    with pytest.raises(RefusedError, match=r"U\+0000"):
        guard(plan)


def test_nothing_is_added_inside_a_fence_that_was_left_open():
    plan = Plan(store_of({**aeon_store(), LOG: "# Log\n\n```\noutput\n"}), DAY)
    plan.apply(Change("added", LOG, (plan.store.document(LOG).append("A note."),), "a test"))
    with pytest.raises(RefusedError, match=f"{LOG}:3 is never closed"):
        guard(plan)


@pytest.mark.parametrize("link", ["memory/topics", "memory/topics/new.md"])
def test_a_plan_may_not_replace_a_symbolic_link(plan, link):
    plan = Plan(plan.store.at(plan.store.snapshot.with_ids({link: ""})), DAY)
    plan.apply(Change("added", CORE, (Edit.create("memory/topics/new.md", "Text.\n"),), "a test"))
    with pytest.raises(RefusedError, match=f"{link} is a symbolic link"):
        guard(plan)
