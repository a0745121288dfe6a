"""Plain YAML is read without PyYAML, and just as PyYAML reads it."""

import random

import pytest
import yaml

from memgit.store.yamltree import plain_type, read_any, read_plain

USUAL = ["a", "Two words", "café — 日本語 🙂", "2026-03-20", "/learn", "", "", "[a, b c]", '"A: b"']
ODD = [
    *("http://x.y/z#top", "a: b", "a:", "a #b", "#b", "a#b", "~", "null", "-1", "- a", "? a", "?"),
    *("''", "'", '"', "'it''s'", '"a\\nb"', '"a" b', "'a' # b", "' a '", 'say "a"', "a, b", "a]"),
    *("[]", "[ ]", "[a,]", "[ a ,b ]", "[a, [b]]", "[a: b]", "[a #b]", "['a', \"b\"]", '["a, b"]'),
    *("[a", "[a] b", "[-a]", "[a?]", "[a'b, c\"]", "{a: b}", "&a b", "*a", "!a b", "|", ">-", "%a"),
    *("@a", "`a`", "a\tb", "a\xa0", "a\x85b", "a\u2028b", "a\x07", "\ufeffa", "a\rb", "---", "..."),
]
LEADS = ["a: ", "b: ", "c-d: ", "é: ", "e_é:  ", "f: ", "g: ", "- ", "- "]
ODD_LEADS = ["", "a:", "a : ", "-", "-   ", "# ", "- a: ", '"a": ', "a b: ", "1: ", "\t", "? "]


def some_yaml(chance):
    lines, indent = [], chance.choice([0, 0, 0, 2])
    for _ in range(chance.randint(1, 6)):
        lead = chance.choice(LEADS if chance.random() < 0.9 else ODD_LEADS)
        value = chance.choice(USUAL if chance.random() < 0.85 else ODD)
        lines.append(" " * indent + lead + value + chance.choice(["", "", " "]))
        steps = [0, 0, 0, 0, -2, -1, 2] if value else [0, 2, 2, 1, -2]
        indent = max(0, indent + chance.choice(steps))
    newline = chance.choice(["\n", "\r\n"])
    return newline.join(lines) + chance.choice([newline, newline * 2, ""])


def spelt_out(node):
    inner = {
        "key": node.key and spelt_out(node.key),
        "items": [spelt_out(item) for item in node.items],
        "children": [(key, spelt_out(child)) for key, child in node.children.items()],
    }
    return vars(node) | inner


@pytest.mark.parametrize("seed", range(3))
def test_whatever_is_taken_as_plain_has_the_values_and_places_that_pyyaml_gives(seed):
    chance = random.Random(seed)
    texts = [some_yaml(chance) for _ in range(10_000)]
    plain = {text: node for text in texts if (node := read_plain(text))}
    assert len(plain) > 1000
    for text, node in plain.items():
        assert spelt_out(node) == spelt_out(read_any(text)), text


def test_usual_frontmatter_is_plain():
    text = 'name: a\ndescription: "B: c"\nmetadata:\n  type: user\ntags: [d, e]\nsee:\n- f\n'
    assert spelt_out(read_plain(text)) == spelt_out(read_any(text))


def test_nesting_near_the_limit_is_left_to_the_reader_that_enforces_it():
    assert read_plain("".join(f"{' ' * depth}a:\n" for depth in range(21))) is None


@pytest.mark.parametrize("text", ["yes", "No", "OFF", "oFF", "null", "nothing", "y", "e5", "é"])
def test_a_word_has_the_type_that_pyyaml_gives(text):
    assert plain_type(text) == yaml.compose(text).tag.rpartition(":")[2]
