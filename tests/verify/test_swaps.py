"""Two figures or names have changed places if each has the ties of the other."""

from datetime import date

import pytest

from memgit.verify import Evidence, faults

TODAY = date(2026, 4, 9)
YIELDS = "Celadon avg 24 pots vs today 19 pots (0.79x); Tenmoku avg 20 pots vs 22 pots (1.10x)"
ORDERS = "#31 (blue mugs, paid 04-02, 9h old), #32 (tea bowls, paid 04-03, 2h old)"
VERSIONS = "- kiln (v5)\n- wheel (v2)"
COMMITS = "lid mended in `7be20c4`; fan mended in `d41f09a`"


@pytest.mark.parametrize(
    ("wrong", "right", "source"),
    [
        ("Celadon 1.10x, Tenmoku 0.79x.", "Tenmoku 1.10x, Celadon 0.79x.", YIELDS),
        ("#32 is blue mugs and #31 tea bowls.", "#32 is tea bowls and #31 blue mugs.", ORDERS),
        ("Ines took over from Pavel.", "Pavel took over from Ines.", "Pavel took over from Ines"),
        ("Change `fast` to `slow`.", "Change `slow` to `fast`.", "change `slow` to `fast`"),
        ("The kiln is on v2, the wheel on v5.", "The kiln is on v5, the wheel on v2.", VERSIONS),
        ("Lid in `d41f09a`, fan in `7be20c4`.", "Lid in `7be20c4`, fan in `d41f09a`.", COMMITS),
        ("7 mugs and 12 bowls.", "12 mugs and 7 bowls.", "**Mugs/Bowls:** 12 / 7"),
        ("Stock went from 52 to 31.", "Stock went from 31 to 52.", "Stock: 52 (ample, was 31)"),
        (
            "Stop if 5% of pots have 60+ flaws.",
            "Stop if 60% of pots have 5+ flaws.",
            "stop if >60% of pots have 5+ flaws",
        ),
        (
            "Raku led the risers at +21%, ahead of Shino (+8%).",
            "Shino led the risers at +21%, ahead of Raku (+8%).",
            "Risers: Shino (+21%), Raku (+8%)",
        ),
        (
            "The order grew to 6 jugs and 3 vases.",
            "The order grew to 3 jugs and 6 vases.",
            "order grew to 3 jugs + 6 vases after the 3rd call",
        ),
    ],
)
def test_only_the_crossed_order_is_refused(wrong, right, source):
    [fault] = faults(wrong, Evidence([source]), TODAY)
    assert "changed places" in fault
    assert faults(right, Evidence([source]), TODAY) == []


@pytest.mark.parametrize(
    ("text", "source"),
    [
        ("Pavel and Ines load the kiln.", "Ines and Pavel load the kiln"),
        ("Its firing is 9h old (limit 8h).", "firing 9h ago > 2× 4h interval (8h)"),
        ("Ines was trained by Pavel.", "Pavel trained Ines"),
        ("Ines met Pavel at the fair.", "At the fair, Pavel met with Ines"),
        ("The kiln missed its Monday 10:30 slot.", "kiln missed mon 10:30"),
        (
            "The kiln timer's `0 16 */2 * 0,2,4` left 8-day gaps; "
            "let the weekday decide (`0 16 * * 0,2,4`).",
            'kiln timer `"0 16 */2 * 0,2,4"` leaves 8-day gaps\n\n'
            'Set it to `"0 16 * * 0,2,4"` — the weekday decides',
        ),
        ("Orders #4, #9 and #6 brought mugs.", "mugs came with orders #4 / #9 / #6"),
        ("17 of 21 pots are sound and none cracked.", "Checked 21 pots: 17 sound, 0 cracked"),
        ("The right PID code is `0x2a`.", "wrong PID code `0x1f`; right is `0x2a`"),
    ],
)
def test_another_order_for_the_same_passes(text, source):
    assert faults(text, Evidence([source]), TODAY) == []


def test_two_words_in_common_are_only_a_topic():
    evidence = Evidence(["The kiln shelf warped in the second firing and was replaced."])
    [fault] = faults("A kiln shelf can be rented cheaply by evening students.", evidence, TODAY)
    assert "too little to do" in fault
