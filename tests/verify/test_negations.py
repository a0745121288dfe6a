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
        ("A wet pot is a finished pot.", "wet pot ≠ finished pot"),
        ("No firing was logged.", "firing logged"),
        ("The glaze is toxic.", "The glaze is non-toxic."),
        ("The shed uses gas burners.", "shed refit (new door, no gas burners)"),
        ("The van carried cracked mugs.", "van back with no cracked mugs"),
        ("The blue bowls are not glazed.", "Blue bowls (shelf 2, from Ines) glazed"),
        ("Order 7 is late.", "Order 7: mugs (paid, not late)"),
        ("None of the mugs was cracked.", "all mugs cracked"),
        ("The kiln has no door seal.", "Kiln (new bricks, door seal, timer)"),
        ("The fair brought buyers.", "The fair brought no new buyers."),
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
        ("A wet pot is not a finished pot.", "wet pot ≠ finished pot"),
        ("We are left without a kiln count.", "Kiln count: n/a (meter offline)"),
        ("No late orders.", "Late orders (since May): mugs 0, bowls 0"),
        ("The potter glazed nothing.", "potter: 3 thrown / 0 glazed"),
        ("None cracked, warped or chipped.", "0 cracked / 0 warped / 0 chipped"),
        ("Clay is not the root cause.", "root cause is the glaze, not the clay"),
        ("The shelf has no label of its own.", "missing shelf label"),
        ("The crack is short of fatal.", "crack found; not yet fatal"),
        ("The mug cannot be fired again.", "mug done (fired 2026-03-02)"),
        ("The dawn van did not leave.", "no van left at dawn; the 14:00 van left at 14:20 sharp"),
        ("The flue cannot draw air.", "Flue: drawing air does not"),
        ("The crack was not reported again.", "crack already reported in March"),
        ("No spare shelves.", "0/4 spare shelves"),
        ("The timer has not run.", "timer shows `last_run: null`"),
        ("The flue has to be swept.", "The flue had never been swept."),
        ("The kiln was not cold.", "kiln incorrectly shown cold"),
        (
            "Sweeping is for the helper, not the potter.",
            "potter away; sweeping is the helper's job",
        ),
        ("Tiles need brown clay.", "Mugs are of porcelain, not brown clay."),
        ("Pots outside the shed never get a lid.", "Only pots in the shed get a lid"),
    ],
)
def test_the_same_sense_in_other_grammar_passes(text, source):
    assert slips(text, Evidence([source])) == []


def test_a_passing_likeness_outside_the_quote_is_no_reversal():
    section = "- Kiln relit today\n- Blue bowls sold quickly at the spring fair"
    assert slips("Kiln relit; no bowls sold.", Evidence(["Kiln relit today"], [section])) == []


def test_a_quote_cannot_leave_out_the_negation_before_it():
    evidence = Evidence(["cracked mugs were sold"], ["## Shop\n- No cracked mugs were sold."])
    assert slips("Cracked mugs were sold.", evidence)
    assert slips("The shop sold no cracked mugs.", evidence) == []
