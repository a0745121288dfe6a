import json

import jsonschema
import pytest

from memgit.errors import MemgitError
from memgit.planning.answer import MAX_BYTES, MAX_EDITS, SCHEMA, read_answer
from tests.apply.answers import HARBOUR, THROTTLE

GOOD = json.dumps({"task": "flush", "edits": [THROTTLE]})
MALFORMED = {
    "`edits` must be of type array": {"edits": {}},
    "`task` must be one of": {"task": "tidy", "edits": []},
    r"`edits\[0\].op` must be one of": {"edits": [{"op": "insert"}]},
    r"`edits\[0\].cite` is missing": {"edits": [{"op": "add", "path": "a.md", "text": "b"}]},
    r"`edits\[0\].cite\[0\].quote` is missing": {
        "edits": [{**THROTTLE, "cite": [{"source": "a"}]}]
    },
    r"`edits\[0\].text` must be of type string": {"edits": [{**THROTTLE, "text": 4}]},
    f"over {MAX_EDITS} edits": {"edits": [THROTTLE] * (MAX_EDITS + 1)},
}


@pytest.mark.parametrize(
    "text",
    [
        GOOD,
        f"Here you are:\n```json\n{GOOD}\n```\nAnything {{else}}?",
        f'<think>{{"edits": []}} would do nothing</think>{GOOD}',
        GOOD.encode("utf-8-sig"),
        GOOD.encode("utf-16"),
        {"task": "flush", "edits": [{**THROTTLE, "derived": None, "mood": "sure"}]},
    ],
)
def test_an_answer_is_read_however_it_is_wrapped(text):
    answer = read_answer(text)
    assert answer.task == "flush"
    assert [edit.text for edit in answer.edits] == [THROTTLE["text"]]


@pytest.mark.parametrize(("message", "answer"), MALFORMED.items())
def test_the_reader_and_the_schema_refuse_the_same_answers(message, answer):
    jsonschema.validate(json.loads(GOOD), SCHEMA)
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate(answer, SCHEMA)
    with pytest.raises(MemgitError, match=message):
        read_answer(answer)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("I could not find anything.", "no JSON object"),
        ('{"edits": []} or rather ' + GOOD[:-20], "JSON breaks"),
        (" " * (MAX_BYTES + 1), "over the limit"),
        ('{"edits": ' + "[" * 100_000, "nests too deep"),
        (GOOD.replace("gauge", "\\ud800"), "half of a Unicode character"),
    ],
    ids=range(5),
)
def test_a_malformed_answer_exits_2(repo, text, message):
    repo.commit(HARBOUR)
    assert message in repo.memgit("apply", "-", stdin=text, code=2).stderr
    assert repo.status() == []
