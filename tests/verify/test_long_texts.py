"""What writers of whole notes and recaps meet: paths, lists of days, and many phrases at once."""

from datetime import date

import pytest

from memgit.verify import Evidence, faults, inventions

TODAY = date(2026, 4, 9)
FILES = "docs/plans/2026-04-02-kiln-rebuild.md\nsrc/kiln/glazes/celadon.py"
ROUTINE = [f"Shelf {name} was dusted." for name in "abcdefghijklmn"]


@pytest.mark.parametrize(
    ("text", "source"),
    [
        ("The plan is in `docs/plans/2026-04-02-kiln-rebuild.md`.", FILES),
        ("Recipes live under `src/kiln/glazes/`.", FILES),
        ("It went bisque/glaze/lustre.", "fire(bisque): a\nfire(glaze): b\nfire(lustre): c"),
        ("@clayworks_ posts the firings.", "posts by clayworks_: 4"),
        ("Fired on Apr 2, 3 and 6.", "2026-04-02, 2026-04-03, 2026-04-06"),
        ("Pin `kiln/fire-log@v4`.", "uses kiln/fire-log@v4"),
    ],
)
def test_what_the_source_holds_is_no_invention(text, source):
    assert inventions(text, [source]) == []


@pytest.mark.parametrize(
    ("text", "source"),
    [
        ("The plan is in `docs/plans/2026-04-03-kiln-rebuild.md`.", FILES),
        ("Recipes live under `src/kiln/glaze/`.", FILES),
        ("Recipes live under src/glazes/kiln.", FILES),
        ("Recipes live under lib/kiln/glazes.", FILES),
        ("@clayworks posts the firings.", "posts by clayworks_studio: 4"),
        ("Fired on Apr 2, 3 and 7.", "2026-04-02, 2026-04-03, 2026-04-06"),
        ("Pin `kiln/fire-log@v5`.", "uses kiln/fire-log@v4"),
    ],
)
def test_a_near_miss_is_still_an_invention(text, source):
    assert inventions(text, [source])


def refusals(sentence, quote, others=()):
    text = "\n".join(f"- {line}" for line in (sentence, *others))
    return faults(text, Evidence([quote, *others]), TODAY)


@pytest.mark.parametrize(
    ("sentence", "quote"),
    [
        ("The damper now closes at night.", "fix the damper never closing at night"),
        ("Orders go to a spare ledger.", "The van holds 40 crates, and orders never go past that."),
    ],
)
def test_a_long_text_is_not_refused_for_a_chance_likeness(sentence, quote):
    assert refusals(sentence, quote, ROUTINE) == []


def test_a_long_text_may_not_turn_a_rule_round():
    [fault] = refusals(
        "The kiln is opened while hot.", "The kiln is never opened while hot.", ROUTINE
    )
    assert "negation" in fault


def test_a_bare_not_put_into_a_quoted_sentence_is_refused():
    [fault] = refusals(
        "Costs are not within budget.", "Cost tracking: no alerts, well within budget"
    )
    assert "negation" in fault


@pytest.mark.parametrize(
    ("sentence", "quote"),
    [
        ("Test a glaze before firing.", "No glaze is fired without a test."),
        ("Always write the shelf label.", "The pots were stacked without writing the shelf label."),
        ("Don't rush a cooling kiln.", "Rushing a cooling kiln cracked the pots."),
    ],
)
def test_a_rule_may_be_drawn_from_its_source(sentence, quote):
    assert refusals(sentence, quote) == []
