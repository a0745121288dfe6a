"""The judge learns no more words. What it misses is for a writer, who is shown it in a brief."""

import ast
import re
from pathlib import Path

import pytest

import memgit.judge
from memgit.judge.lexicon.notation import cue

JUDGE = Path(memgit.judge.__file__).parent
LEXICON = JUDGE / "lexicon"
# Words in each file. Lower a figure when you delete cues, and never raise one.
SIZES = {
    "claims.py": 596,
    "context.py": 733,
    "cuts.py": 308,
    "disputes.py": 107,
    "endings.py": 717,
    "grammar.py": 348,
    "lasting.py": 525,
    "log_lines.py": 446,
    "merit.py": 516,
    "naming.py": 167,
    "progress.py": 407,
    "statements.py": 2042,
    "thesaurus.txt": 1565,
    "titles.py": 261,
    "topics.py": 1051,
}
WORD = re.compile(r"(?<!\\)[^\W\d_]{2,}|[^\W\x00-\x7f]")


def literals(node):
    """The strings of some code, docstrings aside."""
    docstrings = {id(each.value) for each in ast.walk(node) if isinstance(each, ast.Expr)}
    return [
        each.value
        for each in ast.walk(node)
        if isinstance(getattr(each, "value", None), str) and id(each) not in docstrings
    ]


def size(path):
    text = path.read_text(encoding="utf-8")
    if path.suffix == ".py":
        return len(WORD.findall(" ".join(literals(ast.parse(text)))))
    return len(WORD.findall(re.sub(r"(?m)^#.*", "", text)))


def test_no_cue_is_added():
    files = {path.name: path for path in LEXICON.iterdir() if path.suffix in (".py", ".txt")}
    del files["__init__.py"], files["notation.py"]
    assert {name: size(path) for name, path in files.items()} == SIZES


def test_no_cue_is_written_outside_the_lexicon():
    for path in set(JUDGE.parent.rglob("*.py")) - set(LEXICON.glob("*.py")):
        source = path.read_text(encoding="utf-8")
        assert "lexicon.notation" not in source, path
        assert JUDGE not in path.parents or "vocabulary(" not in source, path


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("**Never** on Fridays", "**Never"),
        ("we never do", None),
        ("it was Rolled Back", "Rolled Back"),
        ("unrolled backups", None),
        ("预计RUN_OK了", "RUN_OK"),
        ("已经回滚了", "回滚"),
    ],
)
def test_the_notation(text, found):
    match = cue(r"^never rolled_back run\_ok", "回滚")().search(text)
    assert (match and match[0]) == found
