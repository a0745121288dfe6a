"""Score the judge on labelled sets.

    python -m benchmarks.accuracy.judgment DIR [--errors]

DIR holds any of these, one JSON object a line:

    relations.jsonl   source, old, new, label (same, update, distinct), partial
    promotion.jsonl   source, heading, text, template_days, label (noise, or a kind to keep)
    facts_X.jsonl     text; with questions_X.jsonl: question, answers

Exits 1 if a target is missed.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from collections import Counter
from itertools import product
from pathlib import Path

from memgit.judge import relate, worth
from memgit.judge.relation import Thresholds

RELATIONS = ("same", "update", "distinct")
RELATE_GRID = [
    {"limits": Thresholds(related, repeated)}
    for related, repeated in product((0.2, 0.25, 0.3, 0.35, 0.4, 0.45), (0.5, 0.6, 0.7))
]
WORTH_GRID = [{"keep_from": quarters / 4} for quarters in range(4, 12)]
TODAY = "2026-01-15"


def read(path):
    lines = path.read_text(encoding="utf-8-sig").split("\n")
    return [json.loads(line) for line in lines if line.strip()]


def ratio(part, whole):
    return part / whole if whole else 0.0


def judge_pairs(rows, **settings):
    return [(row, relate(row["old"], row["new"], **settings)) for row in rows]


def judge_bullets(rows, **settings):
    return [
        (row, worth(row["text"], row.get("heading", ""), row.get("template_days", 0), **settings))
        for row in rows
    ]


def macro_f1(judged):
    counts = Counter((row["label"], verdict.kind) for row, verdict in judged)
    scores = [
        ratio(2 * counts[kind, kind], sum(counts[kind, k] + counts[k, kind] for k in RELATIONS))
        for kind in {label for label, _ in counts}
    ]
    return ratio(sum(scores), len(scores))


def precision_recall(judged):
    kept = [row["label"] != "noise" for row, verdict in judged if verdict.kind != "noise"]
    wanted = sum(row["label"] != "noise" for row, _ in judged)
    return ratio(sum(kept), len(kept)), ratio(sum(kept), wanted)


def keep_f1(judged):
    precision, recall = precision_recall(judged)
    return ratio(2 * precision * recall, precision + recall)


def by_source(rows):
    sources = sorted({row.get("source", "") for row in rows})
    return {name: [row for row in rows if row.get("source", "") == name] for name in sources}


def cross_validated(rows, judge, score, grid):
    """Each source's verdicts under the thresholds that suit the other sources best."""
    judged = []
    for name, held_out in by_source(rows).items():
        others = [row for row in rows if row.get("source", "") != name]
        best = max(grid, key=lambda settings: score(judge(others, **settings)))
        judged += judge(held_out, **best)
    return judged


def show(name, value, target=None, met=True):
    verdict = "" if target is None else f"target {target}" + ("" if met else "  MISSED")
    print(f"  {name:<52}{value:<14}{verdict}".rstrip())
    return met


def score_relations(rows, errors):
    print(f"relate: {len(rows)} pairs")
    judged = judge_pairs(rows)
    sure = [row for row, verdict in judged if verdict.kind == "update" and verdict.sure]
    harmful = sum(row["label"] == "distinct" or bool(row.get("partial")) for row in sure)
    found, updates = (sum(row["label"] == "update" for row in part) for part in (sure, rows))
    f1 = macro_f1(judged)
    met = [
        show("macro-F1", f"{f1:.2f}", 0.75, f1 >= 0.75),
        show("sure updates of a distinct or partial entry", str(harmful), 0, not harmful),
        show("updates that are sure", f"{found} of {updates}", "35%", found >= 0.35 * updates),
    ]
    if len(sources := by_source(rows)) > 1:
        crossed = cross_validated(rows, judge_pairs, macro_f1, RELATE_GRID)
        show("macro-F1, thresholds tuned on the other sources", f"{macro_f1(crossed):.2f}")
        for name, part in sources.items():
            show(f"macro-F1, {name} ({len(part)})", f"{macro_f1(judge_pairs(part)):.2f}")
    for row, verdict in judged if errors else ():
        if verdict.kind != row["label"]:
            print(f"{row['label']}, judged {tuple(verdict)}\n  {row['old']}\n  {row['new']}")
    return all(met)


def score_bullets(rows, errors):
    print(f"worth: {len(rows)} bullets")
    judged = judge_bullets(rows)
    precision, recall = precision_recall(judged)
    sure = [row["label"] != "noise" for row, v in judged if v.sure and v.kind != "noise"]
    right = sum(sure)
    met = [
        show("precision", f"{precision:.2f}", 0.75, precision >= 0.75),
        show("recall", f"{recall:.2f}", 0.65, recall >= 0.65),
        show(
            "sure ones that are right", f"{right} of {len(sure)}", "90%", right >= 0.9 * len(sure)
        ),
    ]
    if len(sources := by_source(rows)) > 1:
        crossed = precision_recall(cross_validated(rows, judge_bullets, keep_f1, WORTH_GRID))
        show("both, threshold tuned on the other sources", "{:.2f}, {:.2f}".format(*crossed))
        for name, part in sources.items():
            if any(row["label"] != "noise" for row in part):
                both = precision_recall(judge_bullets(part))
                show(f"both, {name} ({len(part)})", "{:.2f}, {:.2f}".format(*both))
    for row, verdict in judged if errors else ():
        if (verdict.kind == "noise") != (row["label"] == "noise"):
            print(f"{row['label']}, judged {tuple(verdict)}\n  {row['text']}")
    return all(met)


def score_facts(facts, questions, errors):
    """Log every fact, flush, and look for each answer in the first result of `recall`."""
    print(f"flush --yes, then recall: {len(facts)} facts")
    with tempfile.TemporaryDirectory() as folder:
        env = {**os.environ, "MEMGIT_TODAY": TODAY, "GIT_CONFIG_GLOBAL": os.devnull}

        def run(*command):
            done = subprocess.run(command, cwd=folder, env=env, capture_output=True, text=True)
            if done.returncode:
                sys.exit(f"{' '.join(command)} failed:\n{done.stdout}{done.stderr}")
            return done.stdout

        memgit = (sys.executable, "-m", "memgit")
        run("git", "init", "--quiet")
        run(*memgit, "init", "--layout", "aeon")
        log = Path(folder, "memory", "logs", f"{TODAY}.md")
        log.parent.mkdir(exist_ok=True)
        bullets = "".join(f"- Remember: {fact['text']}\n" for fact in facts)
        log.write_text(f"# {TODAY}\n\n{bullets}", encoding="utf-8")
        run(*memgit, "flush", "--yes")
        right = 0
        for row in questions:
            results = json.loads(run(*memgit, "recall", "--format", "json", row["question"]))
            first = results["results"][0]["text"] if results["results"] else ""
            found = any(answer.casefold() in first.casefold() for answer in row["answers"])
            right += found
            if errors and not found:
                print(f"{row['question']} {row['answers']}\n  {first}")
    met = right >= 0.85 * len(questions)
    return show("right at rank 1", f"{right} of {len(questions)}", "85%", met)


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("dir", type=Path)
    parser.add_argument("--errors", action="store_true", help="print each wrong verdict")
    args = parser.parse_args()
    met = []
    for name, score in (("relations", score_relations), ("promotion", score_bullets)):
        if (path := args.dir / f"{name}.jsonl").exists():
            met.append(score(read(path), args.errors))
    for path in sorted(args.dir.glob("facts_*.jsonl")):
        if (questions := path.with_name(path.name.replace("facts", "questions", 1))).exists():
            met.append(score_facts(read(path), read(questions), args.errors))
    if not met:
        parser.error(f"{args.dir} holds none of the files named in --help")
    sys.exit(0 if all(met) else 1)


if __name__ == "__main__":
    main()
