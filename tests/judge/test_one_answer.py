"""Every pass reads one sentence, or one pair, in the same way."""

import pytest

from memgit.judge import (
    Passage,
    classify,
    contradict,
    disagree,
    gives_advice,
    is_rule,
    relate,
    standing,
    worth,
)
from memgit.rules.keys import subject_keys

PLACE = ["MEMORY", "Conventions"]


@pytest.mark.parametrize(
    "order",
    [
        "Never deploy on Fridays.",
        "Always squash merges.",
        "Do not edit generated files.",
        "Don't skip code review.",
        "**Never** rebase shared branches.",
    ],
)
def test_an_order_is_kept_by_every_reader(order):
    assert classify(order)[:2] == ("rule", True)
    assert worth(order)[:2] == ("lesson", False)
    assert is_rule(order)
    assert gives_advice(order)
    assert [statement.kind for statement in standing([Passage(order)])] == ["constraint"]


def test_a_figure_of_speech_is_no_lesson():
    assert worth("Never mind.").kind == "noise"


def test_what_a_summary_takes_for_a_constraint_is_a_rule():
    text = "The licence prohibits redistribution of the fonts."
    assert standing([Passage(text)])[0].binding
    assert classify(text).kind == "rule"


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Use npm.", "Use pnpm."),
        ("Always use `npm` for installs", "Always use `pnpm` for installs"),
        ("Use tabs for indentation", "Use spaces for indentation"),
        ("Prefer squash when merging", "Prefer rebase when merging"),
        ("The project uses poetry", "The project uses uv"),
    ],
)
def test_rival_choices_conflict_for_flush_check_and_promote(one, other):
    assert relate(one, other)[:2] == ("update", False)
    assert set(subject_keys(one)) & set(subject_keys(other))
    assert contradict(one, other, PLACE, PLACE)
    assert disagree(one, other)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Test on Postgres", "Test on MySQL"),
        ("Never use npm", "Never use yarn"),
        ("Use npm for the docs", "Use pnpm for the app"),
        ("If they use npm, delete the lockfile", "If they use yarn, delete the lockfile"),
        ("Add the Spanish translation", "Add the German translation"),
    ],
)
def test_rivals_that_are_not_chosen_for_one_job_may_both_hold(one, other):
    assert relate(one, other).kind != "update"
    assert not contradict(one, other, PLACE, PLACE)
