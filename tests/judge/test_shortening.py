import pytest

from memgit.judge.shortening import shorten
from memgit.text.specifics import invented
from memgit.text.words import width

STORY = "The team spent most of a wet afternoon reading through the old dashboards together"
CHINESE_STORY = "大家花了整个下午翻看旧的监控面板和历史记录。"


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        (f"Ferry importer rewrite. {STORY}. {STORY}. Shipped in PR #41.", "PR #41"),
        (f"Weekly berth report for the office at Gull Quay; {STORY * 2} (PR #7)", "(PR #7)"),
        (f"Moved the tide cache to Redis for every harbour. {STORY}. Reverted.", "Reverted"),
        (f"Purge Fastly after each deploy; but not on Fridays. {STORY * 2}.", "not on Fridays"),
        (
            f"潮汐缓存已经整体迁移到新的集群上面运行。{CHINESE_STORY * 4}最终延迟减半。",
            "最终延迟减半",
        ),
    ],
)
def test_keeps_the_opening_and_the_outcome(text, kept):
    gist = shorten(text, 120)
    assert gist.startswith(text[:12])
    assert kept in gist
    assert width(gist) < width(text) * 0.7
    assert invented(gist, text) == []


def test_a_lesson_keeps_its_remedy_wherever_it_stands():
    text = f"The `gauge-feed` API drops rows under load. {STORY}. {STORY}. Never poll in parallel."
    assert shorten(text, 120, advice=True) == (
        "The `gauge-feed` API drops rows under load. Never poll in parallel."
    )


def test_a_lesson_keeps_all_its_advice_and_its_conditions():
    steps = " ".join(f"Always check valve {n} before the morning run." for n in range(8))
    start, limit = "The Gull Quay lock jams in frost.", "The east gate works only at high tide."
    short = shorten(f"{start} {STORY}. {steps} {limit}", 120, advice=True)
    assert short == f"{start} {steps} {limit}"


def test_a_pronoun_is_never_given_another_antecedent():
    text = f"Audit of the North Mole gauge and its mounting. {STORY}. A relay rusted. It was fixed."
    assert shorten(text, 100).endswith("A relay rusted. It was fixed.")


def test_one_conditional_sentence_cannot_be_shortened():
    assert shorten(f"If {STORY}, and {STORY}; then restart the feed, which {STORY}", 100) is None


def test_a_long_enumeration_is_cut_visibly():
    gist = shorten(", ".join(f"harbour number {n}" for n in range(20)), 60)
    assert gist == "harbour number 0, harbour number 1, harbour number 2, …"
