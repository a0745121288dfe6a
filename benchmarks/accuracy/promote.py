"""Precision and recall of `memgit promote` against a labelled key, on real vaults.

    python -m benchmarks.accuracy.promote [FILE…]

A labelled file is {"logs": [{"date", "sections": {heading: [{"text", "topic"}]}}]}. Bullets with
one topic state one insight. Exits 1 if a target is missed.
"""

import argparse
import json
import sys
import tempfile
from collections import defaultdict
from pathlib import Path

from benchmarks.accuracy.labelled import DATA
from benchmarks.vaults import promote, write_vault

LEAST_PRECISION = 0.9
LEAST_RECALL = 0.8


def score(path):
    """Precision and recall.

    A new memory is right if the bullet that it quotes recurs, and no other memory has it.
    """
    with tempfile.TemporaryDirectory() as folder:
        key = write_vault(Path(folder), json.loads(path.read_text(encoding="utf-8"))["logs"])
        report, _, _ = promote(folder)
    logs_of = defaultdict(set)
    for (log, _), topic in key.items():
        logs_of[topic].add(log)
    recurring = {topic for topic, logs in logs_of.items() if topic and len(logs) > 1}
    sources = [
        change["source"].rpartition(":")
        for change in report["changes"]
        if change["action"] == "added" and change["path"].startswith("05-agent/memory/")
    ]
    found = recurring & {key[log, int(line)] for log, _, line in sources}
    precision, recall = len(found) / max(1, len(sources)), len(found) / len(recurring)
    print(
        f"{path.name}: precision {len(found)}/{len(sources)} = {precision:.0%}, "
        f"recall {len(found)}/{len(recurring)} = {recall:.0%}"
    )
    return precision, recall


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("files", nargs="*", type=Path, default=[DATA / "promote-held-out.json"])
    scores = list(map(score, parser.parse_args().files))
    return any(precision < LEAST_PRECISION or recall < LEAST_RECALL for precision, recall in scores)


if __name__ == "__main__":
    sys.exit(main())
