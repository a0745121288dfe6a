"""Random restructurings of a random file, read back line by line with no help from memgit."""

import random
import re
from collections import Counter
from itertools import count

import pytest

from tests.merge.test_context import HUNK, merge, take

ROUNDS = 25
NAME = re.compile(r"\be\d+\b")


def entry(name):
    return f"- {name} feeds {name}-queue\n"


def random_file(rng, names):
    lines = ["# Notes\n"]
    for _ in range(3):
        lines += ["\n", f"## H{next(names)}\n"]
        for _ in range(rng.randint(1, 2)):
            lines += ["\n", f"L{next(names)}:\n"]
            for _ in range(rng.randint(1, 3)):
                lines.append(entry(next(names)))
                lines += ["  " + entry(next(names)) for _ in range(rng.choice([0, 0, 2]))]
    lines += ["\n", "## Sizes\n", "\n", "| Name | Low | High |\n", "|-|-|-|\n"]
    return lines + [f"| {next(names)} | lo | hi |\n" for _ in range(2)]


def change(rng, lines, names):
    """Add, edit, remove, move, nest or lift an entry, or change what stands over some."""

    def at(start):
        return rng.choice([i for i, line in enumerate(lines) if re.match(start, line)] or [0])

    item, verb = at(" *- "), rng.randrange(12)
    indent = lines[item].partition("-")[0]
    is_leaf = indent or not lines[item + 1].startswith(" ")
    if verb < 2:
        lines.insert(item + 1, (indent if is_leaf else "  ") + entry(next(names)))
    elif verb == 2 and is_leaf:
        del lines[item]
    elif verb == 3 and is_leaf:
        moved = lines.pop(item).lstrip()
        lines.insert(at("- "), moved)
    elif verb == 4 and is_leaf and not indent:
        lines[item : item + 1] = [entry(next(names)), "  " + lines[item]]
    elif verb == 5:
        lines[item] = lines[item].lstrip()
    elif verb == 6 and not indent:
        lines[item:item] = ["\n", rng.choice(["L{}:\n", "## H{}\n"]).format(next(names))]
    elif verb == 7:
        over = at("L|## H")
        lines[over] = re.sub(r"e\d+", next(names), lines[over])
    elif verb == 8 and (label := at("L")):
        del lines[label]
    elif verb == 9:
        swapped = re.compile(r"\| (low?) \| (hi|high) \|", re.IGNORECASE)
        lines[:] = [swapped.sub(r"| \2 | \1 |", line) for line in lines]
    elif verb == 10:
        lines.append(re.sub(NAME, next(names), lines[-1]))
    elif verb == 11:
        lines[item] = lines[item].replace("feeds", "drains")


def contexts(text):
    """Each entry's name, with its heading, its label or columns, and its parent or cells."""
    found, heading, label, parent = [], "", "", ""
    for line in text.splitlines():
        if line.startswith("## "):
            heading, label, parent = line, "", ""
        elif line.startswith(("L", "| Name")):
            label, parent = line, ""
        elif name := NAME.search(line):
            found.append((name[0], (heading, label, parent if line[0] == " " else "", line)))
            parent = line if line[0] == "-" else parent
    return found


def cases(seed):
    rng = random.Random(seed)
    for _ in range(ROUNDS):
        names = (f"e{n}" for n in count())
        base = random_file(rng, names)
        sides = [list(base), list(base)]
        for lines in sides:
            for _ in range(rng.randint(1, 3)):
                change(rng, lines, names)
        yield ["".join(lines) for lines in (base, *sides)]


def assert_true_to_the_sides(text, versions, taken=None):
    base, ours, theirs = (dict(contexts(version)) for version in versions)
    found = contexts(text)
    names = Counter(name for name, _ in found)
    assert all(context in (ours.get(name), theirs.get(name)) for name, context in found)
    assert set(names.values()) == {1}
    sides = [{"ours": ours, "theirs": theirs}[taken]] if taken else [ours, theirs]
    for side in sides:
        assert not (base.keys() - side.keys()) & names.keys()
        assert side.keys() - base.keys() <= names.keys()
    assert ours.keys() & theirs.keys() <= names.keys()


@pytest.mark.parametrize("seed", range(8))
def test_after_a_clean_merge_each_entry_stands_once_in_a_context_that_it_had(seed):
    clean = [(v, merged) for v in cases(seed) if (merged := merge(*v)).clean]
    assert len(clean) > ROUNDS / 2
    for versions, merged in clean:
        assert_true_to_the_sides(merged.data.decode(), versions)


@pytest.mark.parametrize("seed", range(8))
def test_either_side_of_the_hunks_is_a_true_file_and_no_hunk_holds_an_agreed_entry(seed):
    conflicts = [(v, merged) for v in cases(seed) if not (merged := merge(*v)).clean]
    assert conflicts
    for versions, merged in conflicts:
        text = merged.data.decode()
        for side in ("ours", "theirs"):
            assert_true_to_the_sides(take(side, text), versions, side)
        for ours, theirs in HUNK.findall(text):
            assert not any(map(NAME.search, set(ours.splitlines()) & set(theirs.splitlines())))
