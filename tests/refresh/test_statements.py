import pytest

from memgit.judge.statements.reading import CLEAR, LIKELY, Passage
from memgit.judge.statements.timeline import standing
from memgit.judge.statements.trimming import shortened
from memgit.passes.refresh.ranking import claim


def kept(*passages):
    found = standing(Passage(text) for text in passages)
    return [statement.text for statement in found if statement.strength >= LIKELY]


@pytest.mark.parametrize(
    ("kind", "text"),
    [
        ("constraint", "The app still has to run on Android 9."),
        ("constraint", "We **can’t** see patient names under the data agreement."),
        ("constraint", "Don't ask users for their date of birth."),
        ("constraint", "棚内设备的电压不得超过 24 伏。"),
        ("constraint", "ポンプは二十分を超えて動かしてはいけない。"),
        ("decision", "After some back and forth we went with weekly releases."),
        ("decision", "**Decision:** invoices are generated nightly."),
        ("decision", "我们决定用 LoRa 传输数据。"),
        ("decision", "灌水はタイマー方式にすることにした。"),
        ("question", "Still unclear whether the printer must be replaced."),
        ("question", "Nobody has yet said who locks the shed."),
        ("question", "I still can't tell whether the leak is ours."),
        ("constraint", "Finance has capped travel at 900 euros."),
        ("priority", "Top priority is the welcome screen."),
        ("priority", "[ ] Translate the welcome screen"),
        ("risk", "The main risk is a worn SD card."),
        ("outcome", "Confirmed that the journal survives a power cut."),
    ],
)
def test_statements_are_found_in_prose(kind, text):
    [statement] = standing([Passage(text)])
    assert (statement.kind, statement.strength) == (kind, CLEAR)
    assert statement.binding == (kind == "constraint")


@pytest.mark.parametrize(
    "text",
    [
        "It must have been a busy Monday for them.",
        "I can't reproduce the double scan.",
        "Maybe we should never cache anything.",
        "We went for a coffee and talked about the weather.",
        "Ran `git push --never-ask` twice.",
    ],
)
def test_narration_and_musing_are_not(text):
    assert kept(text) == []


@pytest.mark.parametrize(
    ("first", "later"),
    [
        ("We went with Redis for the job queue.", "Switched the job queue from Redis to NATS."),
        ("We went with oak for the shelving.", "The oak quote doubled, so we switched to birch."),
        ("We chose Mailgun.", "We're dropping Mailgun and going with Postmark."),
        ("We settled on weekly billing runs.", "Changed our minds: billing runs will be monthly."),
        ("Backups are kept for 90 days.", "Backups are now kept for 30 days."),
        ("We decided on free with ads.", "We changed our minds about ads: it will cost 4.99."),
        ("The plan is one cutover next weekend.", "Forget the weekend: we'll move table by table."),
        ("我们决定做原生应用。", "原生应用不做了，改用小程序。"),
        ("最后选用 InfluxDB 保存历史读数。", "放弃 InfluxDB，历史读数改用 SQLite 保存。"),
        ("通知にはメールを採用する。", "メールをやめて、通知はチャットに切り替えることにした。"),
        ("Unclear whether the feed has prices.", "The vendor confirmed that the feed has prices."),
        ("Deploys must wait for the audit freeze.", "The audit freeze on deploys is lifted."),
    ],
)
def test_only_the_final_form_stands(first, later):
    assert kept(first) == [first]
    assert kept(first, later) == [later]


@pytest.mark.parametrize(
    ("first", "later"),
    [
        (
            "We went with Redis for page caching.",
            "Switched the nightly job queue from Redis to NATS.",
        ),
        ("We went with Redis for the job queue.", "We decided on three retries for the job queue."),
        ("Deploys must wait for the audit freeze.", "The audit freeze on deploys is not lifted."),
        ("We went with Kafka for events.", "We are not dropping Kafka."),
        ("We went with Kafka for events.", "We're replacing the Kafka client with franz-go."),
        ("We chose Render for hosting.", "Render failed twice. We decided to add a status page."),
        ("Audit logs are kept for 90 days.", "Debug logs are now kept for 30 days."),
        ("We chose a queue for invoice emails.", "Invoice emails now use the new logo."),
        ("Exports must be < 5 MB.", "Exports must be > 5 MB."),
    ],
)
def test_a_statement_about_something_else_ends_nothing(first, later):
    assert first in kept(first, later)


def test_what_is_said_in_the_present_after_a_debate_is_its_decision():
    debate = "We argued about the log format for an hour."
    assert kept(f"{debate} Each line is one JSON object.") == ["Each line is one JSON object."]
    assert kept(f"{debate} Then the fire alarm rang and everyone went home.") == []


@pytest.mark.parametrize(
    ("text", "is_decision"),
    [
        ("Amounts are stored in whole cents.", True),
        ("So the pilot starts at the north depot.", True),
        ("Numbering → one counter for each tenant.", True),
        ("発注点は品目ごとに手で設定する。", True),
        ("Amounts were stored as floats until March.", False),
        ("I really like how the north depot looks.", False),
        ("The coffee machine is working again.", False),
    ],
)
def test_a_decision_with_no_cue_is_known_by_its_voice(text, is_decision):
    assert (
        kept("Spent the morning on the ledger and found two old bugs.", text)
        == [text] * is_decision
    )


def test_a_constraint_outlives_the_decision_that_it_explained():
    assert kept(
        "We chose Hetzner because customer data must stay in the EU.",
        "We're replacing Hetzner with Scaleway.",
    ) == ["customer data must stay in the EU.", "We're replacing Hetzner with Scaleway."]


@pytest.mark.parametrize(
    "text",
    [
        "We could hold the stock or apologise later. We went with the first one.",
        "Never deploy the kiosk on a Friday. Unless the branch is closed.",
    ],
)
def test_a_sentence_keeps_the_neighbour_that_it_needs(text):
    assert kept(text) == [text]


def test_shortening_drops_an_aside_but_no_condition():
    aside, condition = standing(
        [
            Passage("We went with cron for nightly report jobs; it took an hour to set up."),
            Passage("Agents must restart the import worker daily; unless a batch is running."),
        ]
    )
    assert shortened(aside).text == "We went with cron for nightly report jobs"
    assert shortened(condition) == condition


@pytest.mark.parametrize(
    ("text", "left"),
    [
        (
            "The meeting was long and dull, but the hired van must reach the depot by six.",
            "the hired van must reach the depot by six.",
        ),
        (
            "It is unclear whether the hall is free in May, as the diary has gone missing.",
            "It is unclear whether the hall is free in May",
        ),
        ("If the road is icy, and only then, the van must stay in the yard.", None),
        ("On Android the cache is small: thumbnails must stay under 40 KB.", None),
        ("The old van is past repair, so it must never leave the depot yard.", None),
        ("We chose oak shelves, which are dear, for the reading room.", None),
    ],
)
def test_shortening_keeps_the_subject_and_the_scope(text, left):
    [statement] = standing([Passage(text)])
    assert shortened(statement).text == (left or text)


def test_what_is_clearly_marked_comes_before_any_guess():
    guess, *stated = standing(
        [
            Passage("So amounts are now stored in 64-bit cents."),
            Passage("Still unclear who pays for the paper."),
            Passage("Reprint the shelf labels.", "Next steps"),
            Passage("The roof leaks over the server.", "Risks"),
        ]
    )
    assert (guess.kind, guess.strength, len(stated)) == ("decision", LIKELY, 3)
    assert all(claim(one) > claim(guess) for one in stated)
