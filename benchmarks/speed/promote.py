"""`memgit promote` on 200 logs and memories against 2,000. Exits 1 if a target is missed.

python -m benchmarks.speed.promote
"""

import random
import sys
import tempfile
from datetime import date, timedelta
from itertools import accumulate
from pathlib import Path

from benchmarks.vaults import PROMOTABLE, promote, write_vault


def synthetic(size):
    """Logs of five insights each, and as many memories. Word use follows Zipf's law.

    One insight in five recurs, and one recurring topic in ten meets a memory.
    """
    chance = random.Random(size)
    syllables = [c + v for c in "bdfgklmnprstvz" for v in "aeiou"]
    words = ["".join(chance.choices(syllables, k=3)) + "x" for _ in range(8000)]
    weights = list(accumulate(1 / rank for rank in range(20, 20 + len(words))))

    def terms():
        return chance.choices(words, cum_weights=weights, k=7)

    def sentence(chosen):
        return "Always {} the {} {} before {} a {} with {} {}.".format(*chosen)

    def reworded(chosen):
        return sentence(chance.sample([*chosen[:6], chance.choice(words)], 7))

    known = [terms() for _ in range(size)]
    memories = [
        (f"{own[0]}-{own[1]}-{number}", ", ".join(dict.fromkeys(own[:3])), sentence(own))
        for number, own in enumerate(known)
    ]
    recurring = [known[n] if n % 10 == 0 else terms() for n in range(size // 2)] * 2
    chance.shuffle(recurring)
    logs = []
    for number, topic in enumerate(recurring):
        texts = [reworded(topic), *(sentence(terms()) for _ in range(4))]
        bullets = [{"text": text, "topic": None} for text in texts]
        sections = {PROMOTABLE[0]: bullets[:2], PROMOTABLE[1]: bullets[2:]}
        logs.append({"date": str(date(2024, 1, 1) + timedelta(number // 3)), "sections": sections})
    return logs, memories


def scale():
    figures = []
    for size in (200, 2000):
        with tempfile.TemporaryDirectory() as folder:
            write_vault(Path(folder), *synthetic(size))
            report, seconds, megabytes = promote(folder)
        created = sum(c["action"] == "added" and "/memory/" in c["path"] for c in report["changes"])
        print(
            f"{size:,} logs and memories: {seconds:.1f} s of CPU, {megabytes:.0f} MB, "
            f"{created} promoted, {len(report['questions'])} questions"
        )
        figures.append(seconds)
    print(f"ratio {figures[1] / figures[0]:.1f}")
    return figures[1] <= 12 * figures[0] and megabytes < 300


if __name__ == "__main__":
    sys.exit(0 if scale() else 1)
