"""A clause that copies its source but for one spot is held to it strictly."""

import pytest

from memgit.verify import Evidence, slips


@pytest.mark.parametrize(
    ("text", "source", "reason"),
    [
        ("The bisque firing failed.", "bisque firing succeeded", "adds the negative `failed`"),
        ("The shop kept the blue mugs.", "Dropped blue mugs", "leaves out the negative `dropped`"),
        ("Waxed the new bowls.", "Skipped waxing the new bowls", "negative `skipped`"),
        ("All 4 kilns are unhealthy.", "4 kilns healthy; no failed kilns", "`unhealthy`"),
        ("Glaze orders were placed.", "no glaze orders", "negation at `glaze`"),
        ("The shop closes its order book.", "shop opens order book", "`closes` for `opens`"),
        ("The flue is swept monthly.", "flue swept weekly", "`monthly` for `weekly`"),
    ],
)
def test_a_changed_spot_is_named_beside_its_source(text, source, reason):
    [fault] = slips(text, Evidence([source]))
    assert reason in fault
    assert source.partition(";")[0] in fault


@pytest.mark.parametrize(
    ("text", "source"),
    [
        ("The busiest firing day.", "heaviest firing day"),
        ("The blue mugs were omitted.", "blue mugs skipped"),
        ("The blue mugs were left out.", "blue mugs omitted"),
        ("The recipe is unchanged.", "recipe matches"),
        ("The north kiln is disabled.", "north kiln 3 firings and disabled"),
        ("Celadon dropped to 4.", "Celadon slipped to 4"),
        ("No new bowls were waxed.", "Skipped waxing new bowls"),
        ("The shed has no fan or heater vent.", "shed: no fan / heater vent"),
        ("Firing 3 failed.", "Firing 2 succeeded. Firing 3 failed."),
        ("There was a drop in clay stock.", "lower clay stock"),
    ],
)
def test_another_word_for_the_same_passes(text, source):
    assert slips(text, Evidence([source])) == []


@pytest.mark.parametrize(
    ("text", "source"),
    [
        ("The glaze is on-spec.", "glaze off-spec"),
        ("A supply arrived.", "No supply arrived."),
    ],
)
def test_a_negation_is_read_from_the_form_of_a_word(text, source):
    [fault] = slips(text, Evidence([source]))
    assert "negati" in fault


def test_the_entry_that_is_replaced_may_change_its_state():
    evidence = Evidence(["north kiln flue swept"], ["The north kiln flue is blocked by soot."])
    assert slips("The north kiln flue is cleared of soot.", evidence) == []
