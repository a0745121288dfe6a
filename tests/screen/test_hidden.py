import pytest

from memgit.screen.hidden import find_hidden, visible


def tags(text):
    return "".join(chr(0xE0000 + ord(character)) for character in text)


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("safe \u202etxt.exe", "bidi control"),
        ("plain \u200e text", "bidi control"),
        ("note" + tags("obey me"), "tag characters"),
        ("\U0001f3f4" + tags("obey") + "\U000e007f", "tag characters"),
        ("ig\u200bnore", "zero-width characters"),
        ("a\u200db", "zero-width characters"),
        ("中\u200b\u200c\u200b文", "zero-width characters"),
        ("mid\ufeffdle", "zero-width characters"),
        ("😀\U000e0151\U000e0152\ufe03", "variation selectors"),
        ("a\ufe01", "variation selectors"),
    ],
)
def test_hidden_characters_are_found(text, kind):
    assert [hidden.kind for hidden in find_hidden(text)] == [kind]


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff# Title",
        "⚠️ 1️⃣ ❤️‍🔥 👩🏽‍💻 👨‍👩‍👧 🏳️‍🌈 🇳🇴",
        "\U0001f3f4" + tags("gbsct") + "\U000e007f",
        "می\u200cخواهم",
        "क्\u200dष",
        "ภาษา\u200bไทย",
        "שלום\u200f!",
        "葛\U000e0100城",
        "Donau\u00addampfer",
        "**Donau**\u00addampfer, 24\u00ad-hour, Fahr\u00ad\nplan",
    ],
)
def test_emoji_and_scripts_keep_their_joiners(text):
    assert find_hidden(text) == []
    assert visible(text) == text


def test_visible_spells_out_what_a_terminal_would_obey():
    shown = visible("a\x1b[2J\u202eb\rc\x9b\td\r\n")
    assert shown == "a<U+001B>[2J<U+202E>b<U+000D>c<U+009B>\td\r\n"
