"""A negation is compared between a clause and the clause of the source that it retells."""

import pytest

from memgit.verify import Evidence, slips


@pytest.mark.parametrize(
    ("text", "source"),
    [
        ("The shelf did not hold.", "Loaded the kiln; the shelf held."),
        ("The invoices were sent.", "Invoices printed, not sent. Reminder sent."),
        ("Blame the clay rather than the glaze.", "The cause was the glaze, not the clay."),
        ("The shed has a fan or a heater.", "The shed has no window, fan or heater."),
        ("The kiln cooled above the safe limit.", "kiln cooled, below the safe limit"),
        ("The price includes delivery.", "Price excludes delivery"),
        ("Late orders arrived today.", "0 late orders arrived today"),
        ("The wheel is no longer stuck.", "The wheel remains stuck."),
        ("Don't sieve the slip.", "Weigh the clay and sieve the slip."),
        ("Glaze tests do not repeat.", "Glaze tests repeat 3 times"),
        ("The glaze is toxic.", "The glaze is non-toxic."),
    ],
)
def test_a_turned_clause_is_refused(text, source):
    [fault] = slips(text, Evidence([source]))
    assert "negation" in fault


@pytest.mark.parametrize(
    ("text", "source"),
    [
        ("No late orders.", "Late orders: 0"),
        ("The mugs have yet to be glazed.", "mugs never glazed"),
        ("All valves are healthy.", "No valves blocked."),
        ("Bowls did not exceed the limit.", "Mugs exceed the limit. Bowls stayed low."),
        ("The kiln is idle until the potter fills it.", "Kiln idle: the potter hasn't filled it."),
        ("Glaze rather than clay caused it.", "The cause was the glaze, not the clay."),
        ("The wheel last ran in May.", "The wheel has not run since May."),
        ("Order 12 shipped.", "Order 14 not shipped. Order 12 went out."),
        ("The flue cannot draw air.", "Flue: drawing air does not"),
    ],
)
def test_the_same_sense_in_other_grammar_passes(text, source):
    assert slips(text, Evidence([source])) == []


def test_a_quote_cannot_leave_out_the_negation_before_it():
    evidence = Evidence(["cracked mugs were sold"], ["## Shop\n- No cracked mugs were sold."])
    assert slips("Cracked mugs were sold.", evidence)
    assert slips("The shop sold no cracked mugs.", evidence) == []
