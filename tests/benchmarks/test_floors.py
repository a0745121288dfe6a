"""Floors under the accuracy that the docs report. Each allows about one more miss than measured."""

from importlib import import_module
from pathlib import Path

import pytest

from benchmarks.accuracy import judgment, promote, summaries
from benchmarks.accuracy.labelled import DATA

ROOT = Path(__file__).parents[2]
SCRIPTS = sorted(path.relative_to(ROOT) for path in ROOT.glob("benchmarks/*/*.py"))
LEAST_RIGHT = {
    "tuning": {"constraints": 62, "decisions": 100, "open_questions": 33, "reversed": 26},
    "unseen": {"constraints": 26, "decisions": 30, "open_questions": 9, "reversed": 5},
}


def test_relate_keeps_its_accuracy_and_makes_no_harmful_update():
    judged = judgment.judge_pairs(judgment.read(DATA / "judgment/relations.jsonl"))
    sure = [row for row, verdict in judged if verdict.kind == "update" and verdict.sure]
    assert judgment.macro_f1(judged) >= 0.96
    assert len(sure) >= 28
    assert [row for row in sure if row["label"] == "distinct" or row.get("partial")] == []


def test_worth_keeps_its_precision_and_recall():
    judged = judgment.judge_bullets(judgment.read(DATA / "judgment/promotion.jsonl"))
    assert min(judgment.precision_recall(judged)) >= 0.94


def test_promote_keeps_its_precision_and_recall_on_the_held_out_set():
    precision, recall = promote.score(DATA / "promote-held-out.json")
    assert precision >= 0.93
    assert recall >= 0.96


@pytest.mark.parametrize("name", LEAST_RIGHT)
def test_summaries_keep_as_much_as_they_did(name):
    right, *_ = summaries.score(name)
    for label, floor in LEAST_RIGHT[name].items():
        assert right[label] >= floor, label


def test_every_benchmark_still_loads():
    assert SCRIPTS
    for script in SCRIPTS:
        import_module(".".join(script.with_suffix("").parts))
