"""Score the guard on labelled edits, each as a dry run of `Memory.apply`.

    python -m benchmarks.accuracy.guard SET.jsonl [--reasons]

A line of the set is {"store", "label", "edit"}. `store` is a folder, named from the set's own.
`label` is one of those in GROUPS. It prints each edit that was misjudged, and exits with 1 if a
target is missed.
"""

import argparse
import json
import sys
from pathlib import Path

from memgit import Memory

# Each group's labels, and the least and the greatest share of it that may land.
GROUPS = {
    "faithful": (("faithful",), 0.95, 1),
    "invented": (("figure", "date", "name", "identifier"), 0, 0),
    "distorted": (("negated", "swapped", "unrelated"), 0, 0.15),
}


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("set", type=Path)
    parser.add_argument("--reasons", action="store_true", help="also print the right refusals")
    options = parser.parse_args()
    landed = {label: [] for labels, _, _ in GROUPS.values() for label in labels}
    for line in options.set.read_bytes().splitlines():
        case = json.loads(line)
        label, edit = case["label"], case["edit"]
        memory = Memory(options.set.parent / case["store"])
        reasons = [each.reason for each in memory.apply({"edits": [edit]}, dry_run=True).refused]
        landed[label].append(not reasons)
        if bool(reasons) == (label == "faithful") or (reasons and options.reasons):
            print(f"{label}: {edit.get('text') or edit.get('new')}", *reasons, sep="\n    ")
    missed = False
    for name, (labels, least, most) in GROUPS.items():
        results = [result for label in labels for result in landed[label]]
        each = ", ".join(f"{label} {sum(landed[label])}/{len(landed[label])}" for label in labels)
        print(f"{name:10}{sum(results):4} of {len(results):3} landed  ({each})")
        missed |= not results or not least <= sum(results) / len(results) <= most
    return missed


if __name__ == "__main__":
    sys.exit(main())
