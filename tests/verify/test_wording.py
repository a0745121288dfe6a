from datetime import date

import pytest

from memgit.verify import Evidence, dropped, faults, holds_quote, inventions, section_around

TODAY = date(2026, 4, 9)
LOG = """# 2026-04-08

## Kiln
### Firing
- **Result:** the [controller](https://kiln.test/c) stopped at 1,180 degrees,
  so the glaze did not melt.
- Port 8080 answers.

## Shop
- Sold 12 mugs.
"""


@pytest.mark.parametrize(
    "quote",
    [
        "Result: the controller stopped at 1,180 degrees, so the glaze",
        "- **result:**  the controller",
        "the controller stopped ... did not melt.",
        "did not melt.\r\n* Port 8080",
        "did not melt. - Port 8080",
    ],
)
def test_a_quote_is_found_whatever_its_spacing_and_markup(quote):
    assert holds_quote(LOG, quote)
    assert holds_quote("\ufeff" + LOG.replace("\n", "\r\n"), quote)


@pytest.mark.parametrize(
    "quote", ["the glaze did melt", "Port 80", "180 degrees", "", "**", "did not melt ... Result"]
)
def test_a_quote_that_says_something_else_is_not_found(quote):
    assert not holds_quote(LOG, quote)


def test_the_section_of_a_quote_comes_with_its_headings_and_no_other_section():
    section = section_around(LOG, "glaze did not melt")
    assert all(part in section for part in ("2026-04-08", "Kiln", "Firing", "Port 8080"))
    assert "mugs" not in section


@pytest.mark.parametrize(
    ("text", "source"),
    [
        ("on 2026-02-03", "on Feb 3"),
        ("two K2s", "two K2s"),
        ("between 20 and 45m", "takes 20–45m"),
        ("on Feb 3 and Feb 4", "fired 02-03/02-04"),
        ("on Feb 4", "fired 2026-02-03/04"),
        ("on Mondays", "open mon-only"),
        ("on 3 February", "logs/2026-02-03.md"),
        ("since 02-03", "2026-02-03T10:00:00Z"),
        ("at 9:05 UTC", "2026-02-03T09:05:41Z"),
        ("seen 2026-04-09", ""),
        ("took $71.4K", "took $71,388"),
        ("took ~70K", "took 71,388"),
        ("rose 12%", "rose +12.4%"),
        ("4 kilns", "four kilns"),
        ("twenty-one kilns", "21 kilns"),
        ("HTTP 503", "answered 503"),
        ("PR #41", "pull/41"),
        ("patched CVE-2026-1234", "see CVE-2026-1234."),
        ("after 2 days", "after 48h"),
        ("every 15 minutes", "every 15m"),
        ("the 3rd firing", "the third firing"),
        ("see PR #41", "https://kiln.test/pull/41"),
        ("a 4-week mean of 9", "mean4w=9"),
        ("shrank 0.4%", "shrank 0.42%"),
        ("about 5,700 tiles, or 5,700", "5,722 tiles"),
        ("fired Feb 3-7", "2026-02-03 to 2026-02-07"),
        ("sold at $1.1-1.4K", "sold at $1.1K to $1.4K"),
        ("95% survive", "survival_rate=0.95"),
        ("Unwrap the mugs. Momentum is good.", "mugs"),
        ("a kiln-fired mug", "the kiln-shed mug"),
        ("fires on Mondays, since February", "Mon-only from 2026-02-03"),
        ("the order is STALLED — Dampness again", "the order waits"),
        ("**Standing Request:** more clay", "more clay"),
        ("3 trays of 40 tiles", "trays (x3) of 40pc"),
        ("took €43.61 of €2,000", "€43,61 von €2.000"),
        ("a hardness of 74", "hardness 73.9"),
        ("Gotcha: wet clay", "wet clay"),
        ("at 13:15, or 1:15, and at 09:00", "at 1:15 PM and 9am"),
        ("a log of 49.6KB", "49,623 bytes"),
        ("two K2s from Europe", "two European kilns, model K2"),
        ("listens on 8082", "at `127.0.0.1:8082`"),
        ("between Feb 24 and 26", "Feb 24-26"),
        ("DEADLINE: buy Orton/Skutt/Brent", "buy Orton + Skutt + Brent"),
        ("fill saggar-9", "fill saggar 9"),
    ],
)
def test_another_spelling_is_no_invention(text, source):
    assert inventions(text, [source], TODAY) == []


@pytest.mark.parametrize(
    ("text", "source", "new"),
    [
        ("on 2026-02-04", "on Feb 3, with 4 kilns", "2026-02-04"),
        ("on 2025-02-03", "on Feb 3", "2025-02-03"),
        ("took $71.9K", "took $71,388", "$71.9K"),
        ("took $71.4M", "took $71,388", "$71.4M"),
        ("3 kilns", "3.2 hours", "3"),
        ("9 kilns", "seen 2026-04-09", "9"),
        ("port 8081", "port 8080", "8081"),
        ("moved -12%", "moved +12%", "-12%"),
        ("waits 30 seconds", "waits 30 minutes", "30 seconds"),
        ("at 9:50", "at 09:05", "9:50"),
        ("runs v2.4.1", "runs v2.4.0", "v2.4.1"),
        ("see KILN-7", "see GLAZE-7", "KILN-7"),
        ("ask Marguerite", "ask the potter", "Marguerite"),
        ("fires on Tuesday", "Mon-only", "Tuesday"),
        ("closed since June", "closed on 2026-02-03", "June"),
        ("open 1am-9am", "shelf 1: open 3am-9am", "1am"),
        ("buy HYPER", "buy clay", "HYPER"),
        ("**Stripe Payments:** late", "payments are late", "Stripe"),
        ("took $2K", "took $2,400", "$2K"),
        ("fired Feb 3-8", "2026-02-03 to 2026-02-07", "8"),
        ("Stripe takes the payments.", "the till takes the payments", "Stripe"),
        ("ask glaze-labs", "ask glaze-works", "glaze-labs"),
        ("call `cool_down`", "call it", "cool_down"),
    ],
)
def test_an_invention_is_named_as_it_was_spelt(text, source, new):
    assert inventions(text, [source], TODAY) == [new]


def reasons(text, quote, derived=()):
    return " ".join(faults(text, Evidence([quote]), TODAY, derived))


def test_a_computed_figure_must_be_declared():
    text, quote = "Sold 19 mugs and bowls.", "Sold 12 mugs and 7 bowls."
    assert "`19`" in reasons(text, quote)
    assert reasons(text, quote, ["19"]) == ""


@pytest.mark.parametrize(
    ("text", "quote", "reason"),
    [
        ("Anyone may take the van home.", "The glaze cracked in the kiln.", "too little to do"),
        ("The glaze melts at cone 6.", "The glaze doesn't melt at cone 6.", "negation"),
        ("Never open the kiln hot.", "Open the kiln hot for raku.", "negation"),
        ("The kiln is enabled.", "The kiln is disabled.", "negation"),
        ("The order is urgent.", "One order (#7, still not urgent)", "negation"),
        ("The thermometer is reliable.", "thermometer unreliable", "negation"),
        ("The invoice was sent.", "**Invoice sent:** no", "negation"),
        ("The valve allows gas.", "gas blocked by the valve", "negation"),
        ("窑炉没有预热。", "窑炉预热。", "negation"),
        ("Up 9% 7d, 2% 30d.", "7d: 2% | 30d: 9%", "changed places"),
        ("Mugs weigh 9, bowls 4.", "- item=mugs kg=4\n- item=bowls kg=9", "changed places"),
        ("Clay cost $40.", "Bills: clay $25, glaze $40", "stands where the source has `$25`"),
        ("Margins: 9px top, 25px bottom.", "top: 25px, bottom: 9px", "changed places"),
        ("Never wax the foot first.", "Always wax the foot first.", "negation"),
        ("The old moulds had labels.", "31 had no labels", "negation"),
        ("One firing proves the glaze.", "one firing doesn't prove the glaze", "negation"),
        ("Drying takes 4 days.", "- Shelf 4\n- Drying takes 2 days", "stands where"),
        ("Due: bowls Feb 20, mugs Feb 23.", "mugs Feb 20, bowls Feb 23", "changed places"),
        ("Kilns: 2 (was 4).", "Kilns: 4 (was 2)", "changed places"),
        ("The glaze was not approved.", "glaze officially approved", "negation"),
        ("Glazed 29 of 12 pots.", "glazed: 12/29", "changed places"),
        ("Load at 17:00, unload at 09:00.", "load 09:00, unload 17:00", "changed places"),
        ("KILN-1 minor, KILN-2 urgent.", "KILN-1 (urgent), KILN-2 (minor)", "changed places"),
        ("All 14 shelves are labelled.", "14 unlabelled shelves remain", "negation"),
        ("The valve allows passing gas.", "valve blocked passing gas", "negation at `allows`"),
        ("Sold 7 mugs and 12 bowls.", "Sold 12 mugs, 7 bowls.", "changed places"),
        ("The hold went from 20 to 10 min.", "hold: 10 → 20 min", "changed places"),
    ],
)
def test_a_slip_that_invents_nothing_is_refused(text, quote, reason):
    assert reason in reasons(text, quote)


@pytest.mark.parametrize(
    ("text", "quote"),
    [
        ("Sold 7 bowls and 12 mugs.", "Sold 12 mugs, 7 bowls."),
        ("Never open the kiln hot.", "Don't open the kiln while it is hot."),
        ("Do not stack wet bowls: they warp.", "The wet bowls warped overnight."),
        ("The shed lacks a fan.", "No fan found in the shed."),
        ("The shed had no fan.", "shed: fan missing"),
        ("The shelves are unlabelled.", "Label the shelves"),
        ("Locked, to prevent an accidental start.", "Locked: it cannot start accidentally"),
        ("The timer line was removed after 9 days.", "timer line `0 9 * * *`; it was removed"),
        ("Avoid Raku: it cracks.", "| Raku | cracks |"),
        ("The flue has not been audited.", "| Flue audit | Pending |"),
        ("Fire a 12-mug load with three cones.", "Fire a load (12 mugs, glazed, 3 small cones)"),
        ("No mugs, bowls or plates sold.", "No mugs. No bowls or plates sold."),
        ("Configure a kiln timer.", "No kiln timer in the shed"),
        ("The shed has no clay.", "Clay: gone"),
        ("Alerts reach nobody: no channels are configured.", "Skipped (no channels configured)"),
        ("The till was empty, so nothing was allocated.", "till empty — nothing to allocate"),
        ("Set KILN_KEY.", "KILN_KEY unset"),
        ("The flue is no longer blocked.", "Flue unblocked."),
        ("Sold 12 mugs and 7 bowls.", "Sold mugs / bowls: 12 / 7"),
        ("kiln-2 已连续失败 19 次。", "kiln-2: 19 consecutive failures"),
        ("窑炉没有运行，所以架子是空的。", "架子: 为空（窑炉未运行）"),
        ("The hold is 20 min (was 10).", "Raised the hold from 10 to 20 min."),
    ],
)
def test_a_faithful_rewording_passes(text, quote):
    assert reasons(text, quote) == ""


def test_a_short_quote_may_point_at_the_section_that_a_row_retells():
    evidence = Evidence(["Verdict: BUSY"], ["## Shop\n- Verdict: BUSY\n- Sold 12 mugs, 7 bowls"])
    assert faults("| shop | 12 mugs and 7 bowls sold |", evidence, TODAY) == []
    assert "too little" in faults("| shop | Sweep the yard nightly |", evidence, TODAY)[0]


def test_dropped_names_what_a_replacement_leaves_out():
    assert dropped("Fire to 1,220 with Orton cones.", "Fire to 1220.") == ["Orton"]


def test_a_dropped_day_is_named_whole():
    old = "Fired 06-14, glazed 06/21 and sold 2026-07-02, 35 mugs in all."
    assert dropped(old, "Fired and sold.") == ["06-14", "06/21", "2026-07-02", "35"]
    assert dropped(old, "Fired on June 14, glazed 06-21, sold 2026-07-02.") == ["35"]


@pytest.mark.parametrize(
    ("text", "source", "new"),
    [
        ("Fixed in 4be81c0.", "Fixed in 4be81c0d77a2.", []),
        ("Fixed in 4be81c9.", "Fixed in 4be81c0d77a2.", ["4be81c9"]),
        ("The clay cost €40.", "The clay cost $40.", ["€40"]),
        ("烧3次，共125个", "烧三次，共一百二十五个", []),
        ("烧4次", "烧三次", ["4"]),
        ("烧四次", "烧三次", ["4"]),
        ("共两万五千个，壹佰箱", "共20000个", ["25000", "100"]),
        ("二〇二六年三月五日烧了十二小时，共三万五", "2026-03-05: 12h, 3.5万", []),
        ("一直用第三方的参数，千万别改", "沿用外部设置", []),
    ],
)
def test_short_ids_currencies_and_chinese_numbers(text, source, new):
    assert inventions(text, [source]) == new


@pytest.mark.parametrize(
    ("text", "source", "new"),
    [
        ("Sold at the SF.", "sold at the Spring Fair", []),
        ("Sold at the AF.", "sold at the Spring Fair", ["AF"]),
        ("Onsite firing resumed.", "on-site firing resumed", []),
        ("Up early to fire.", "early firing", []),
        ("The API and two PRs wait.", "the endpoint and 2 pull requests wait", []),
        ("The AWS bill came.", "the bill came", ["AWS"]),
        ("Lit at 6 AM UTC, for 2K USD.", "lit 06:00, $2,000", []),
        ("KILN-9 is quiet.", "the post-KILN-9 check is quiet", []),
        ("KILN-9 is quiet.", "the post-KILN-91 check is quiet", ["KILN-9"]),
        ("Order #22 is paid.", "orders #21–#24 paid", []),
        ("Order #25 is paid.", "orders #21–#24 paid", ["25"]),
    ],
)
def test_a_short_form_of_what_the_source_holds_is_no_invention(text, source, new):
    assert inventions(text, [source]) == new


def test_another_form_of_a_word_keeps_a_text_related():
    assert not reasons(
        "The timer never notifies if nothing waits.", "timer exit: no notification on empty queue"
    )


def test_a_repository_cannot_be_given_another_owner():
    quote = "the timer is a fork of acme/kiln"
    assert "`globex/kiln`" in reasons("The timer is a fork of globex/kiln.", quote)
    assert not reasons("The timer was forked from acme/kiln.", quote)
