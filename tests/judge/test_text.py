import pytest

from memgit.text.ids import heading_ticket, tickets
from memgit.text.markers import as_item_text, has_sub_items, is_item, one_line, unmarked
from memgit.text.slugs import kebab, slug_words


@pytest.mark.parametrize("marker", ["-", "*", "+", "•", "◦", "–", "3.", "12)"])
def test_every_list_marker_is_read_alike(marker):
    item = f"  {marker} Pin the client"
    assert is_item(item)
    assert unmarked(item) == "Pin the client"
    assert has_sub_items(f"Upgrade:\n{item}")
    assert one_line(f"Upgrade:\n{item}") == "Upgrade; Pin the client"


@pytest.mark.parametrize("text", ["-5 degrees", "**Bold** start", "3.11 is required"])
def test_what_only_looks_like_a_marker_stays(text):
    assert unmarked(text) == as_item_text(text) == text


@pytest.mark.parametrize("text", ["# 1 fan", "> 5 fails", "- or +", "```sh", "~~~", "| a |"])
def test_an_item_opens_no_other_block(text):
    assert as_item_text(text) == f"\\{text}"


def test_tickets():
    assert tickets("Closes #12 and ISS-004, not &#39; or a#1") == {"#12", "ISS-004"}
    assert heading_ticket("**ISS-004** is open") == "ISS-004"


def test_a_slug_is_cut_between_characters():
    assert kebab(slug_words("Don't ../retry: 重试")) == "dont-retry-重试"
    assert kebab(["重试", "上传"], most_bytes=8) == "重试"
