"""Faithful texts that look like faults, each beside the fault that it must not let in."""

import pytest

from memgit.verify import Evidence, inventions, slips

TALLER = (
    "Ines pidió revisarlo todo: el horno quedó apagado y el esmalte sigue guardado "
    "porque llegó mojado."
)


@pytest.mark.parametrize(
    ("right", "wrong"),
    [
        ("KX-5.4", "KX-5.6"),
        ("KX-5.4", "KX-5"),
        ("`http://10.20.30.1:3000/kiln`", "`http://10.20.30.1:300/kiln`"),
        ("`/srv/.kiln.old-1776500000/`", "`/srv/.kiln.old-1776500001/`"),
        ("logs/2026-04-08T10:30.txt", "logs/2026-04-08T11:30.txt"),
        ("`POST /shop/orders`", "`POST /shop/kiln`"),
        ("07:01/08:41", "07:01/08:42"),
        ("461a0770-9ff1-45b7-87b0-1d23", "461a0770-9ff1-45b8-87b0-1d23"),
        ("Δ4", "Δ5"),
        ("/shop/orders", "/kiln/orders"),
        ("`order-sync`", "`order-kiln`"),
    ],
)
def test_an_identifier_is_held_to_its_source_whole(right, wrong):
    source = f"The kiln now uses {right}, for the shop."
    assert inventions(f"It has {right}.", [source]) == []
    assert inventions(f"It has {wrong}.", [source])


def test_a_copied_unit_stays_with_its_figure():
    source = "The kiln runs 40 min/day, and the wheel 2 h/day."
    assert inventions("The kiln runs 40 min/day.", [source]) == []
    assert inventions("The kiln runs 40 h/day.", [source])


@pytest.mark.parametrize(
    ("right", "wrong", "source"),
    [
        ("v2.1.0", "v2.1.1", "published `glazer@2.1.0`"),
        ("`glaze-report`", "`report-glaze`", "## Glaze Report"),
    ],
)
def test_another_spelling_of_an_identifier(right, wrong, source):
    assert inventions(f"It has {right}.", [source]) == []
    assert inventions(f"It has {wrong}.", [source])


@pytest.mark.parametrize(
    "text", ["Revisar cuanto antes el horno y el esmalte.", "Secado el esmalte, sigue el horno."]
)
def test_a_first_word_in_another_language_that_is_formed_like_a_word(text):
    assert inventions(text, [TALLER]) == []


@pytest.mark.parametrize(
    "text",
    [
        "Pavel apagó el horno y el esmalte.",
        "Conrado apagó el horno y el esmalte.",
        "Esmaltia pidió revisarlo todo.",
        "Revisar is the name of the glaze.",
    ],
)
def test_a_first_word_that_may_be_a_name(text):
    assert inventions(text, [TALLER]) == text.split()[:1]


def test_what_an_amendment_leaves_untouched_has_not_moved():
    old = "4 open glaze orders (#1-#4, this shop) are stalled (~30h), see priority 1 for the shop"
    quote = "Glaze orders #1-#4 (this shop, opened Monday) now ~54h stalled"
    assert slips(old.replace("30h", "54h"), Evidence([quote], [old])) == []


def test_the_date_of_a_row_has_no_subject():
    quotes = ["Report: out/reports/firings-2026-04-08.md", "Window: 2026-04-01 → 2026-04-08"]
    row = "| 2026-04-08 | Firings 2026-04-01 → 2026-04-08 (`out/reports/firings-2026-04-08.md`) |"
    assert slips(row, Evidence(quotes)) == []


def test_a_figure_that_keeps_the_word_before_it_may_move():
    evidence = Evidence(["subir `KILN_COOL_WAIT_MS` de `200` a `900` y probar"])
    assert slips("Subir `KILN_COOL_WAIT_MS` a 900 (ahora 200) y probar.", evidence) == []
    assert slips("Subir `KILN_COOL_WAIT_MS` de 900 a 200 y probar.", evidence)


@pytest.mark.parametrize(
    ("text", "source"),
    [
        ("The bowl is too rough for the shop.", "bowl too rough, fit for a gift, not shop display"),
        ("Raku: tested, not listed among the 8 glazes.", "Raku tested. 8 glazes listed"),
    ],
)
def test_a_denied_word_in_another_role(text, source):
    assert slips(text, Evidence([source])) == []


def test_a_name_that_only_fits_the_sources_initials_is_invented():
    assert inventions("Alerts come from KilnWatch.", ["alerts come from KW"]) == ["KilnWatch"]


@pytest.mark.parametrize(
    ("text", "new"),
    [
        ("The lid was mended by pavlok.", ["pavlok"]),
        ("**pavlok** mended the lid.", ["pavlok"]),
        ("The lid was mended by inesk.", []),
        ("The lid was mended by **hand**.", []),
        ("The lid was mended by inesk, by sintering.", []),
        ("Mended the cloche.", []),
    ],
)
def test_a_name_in_lower_case_is_told_by_its_place_or_markup(text, new):
    assert inventions(text, ["the saggar lid was mended by inesk"]) == new


def test_what_is_not_had_is_a_thing_that_may_be_lacking():
    evidence = Evidence(["the shed doesn't have spare shelves"])
    assert slips("The shed lacks spare shelves.", evidence) == []
    assert slips("The shed has spare shelves.", evidence)


def test_one_word_in_common_is_no_likeness_among_several_clauses():
    evidence = Evidence(["Spring class: 11 of 12 seats sold; the last seat", "Locked until May 3"])
    text = "Spring class: 11 of 12 seats sold; the last seat, by the door, unlocks May 3."
    assert slips(text, evidence) == []
    evidence = Evidence(["Kiln lit, shelves waxed, cones set, door not sealed"])
    assert slips("Kiln lit, shelves waxed, cones set, door sealed.", evidence)


def test_an_opening_word_may_be_another_form_of_the_sources():
    assert inventions("Vitrify the slip first.", ["the kiln vitrifies the slip first"]) == []
    assert inventions("Vitrify the slip first.", ["the kiln hardens the slip first"]) == ["Vitrify"]


def test_a_rare_word_after_the_same_preposition_takes_no_names_place():
    source = "the lid was mended by inesk on the wheel"
    assert inventions("Mend the lid by burnishing it.", [source]) == []
    assert inventions("The lid was mended by pavlo on the wheel.", [source]) == ["pavlo"]
