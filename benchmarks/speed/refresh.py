"""Time `memgit refresh` on 500 and on 5,000 files, with a cold cache.

    python -m benchmarks.speed.refresh

Four files in five are session notes of about 1.2 KB, each with a decision of its own. The rest
are decision records, of which one in ten is marked.
"""

import os
import random
import subprocess
import sys
import tempfile
from pathlib import Path

import click

from benchmarks.accuracy.labelled import categories

ROOT = ".gaai/project/contexts/memory"


def store(count):
    chance = random.Random(count)
    notes = list(categories("tuning")["library-kiosk"]["notes"].values())
    files, rows = {}, []
    for number in range(1, count // 5 + 1):
        marker = "> RETRACTED\n\n" * (number % 10 == 0)
        front = f"---\nid: DEC-{number}\ntitle: Shelf plan {number}\nstatus: active\n---\n"
        body = f"\n# DEC-{number}\n\n{marker}## Context\n\n{chance.choice(notes).splitlines()[2]}\n"
        files[f"decisions/DEC-{number}.md"] = front + body
        rows.append(f"| `decisions/DEC-{number}.md` | decisions | DEC-{number} | — |\n")
    for number in range(count - len(files)):
        own = f"We went with Vendor{number} for branch{number}. Desk{number} must open by nine."
        files[f"sessions/note-{number}.md"] = f"{chance.choice(notes)}\n{own}\n"
    head = "---\ntype: memory_index\nupdated_at: 2026-01-01\n---\n\n## Active Files\n\n"
    table = "| File | Category | ID | Last updated |\n|---|---|---|---|\n"
    return files | {"index.md": head + table + "".join(rows)}


def measure(count):
    """CPU seconds, git's included, and the peak resident size in MB."""
    with tempfile.TemporaryDirectory() as folder:
        for name, text in store(count).items():
            path = Path(folder, ROOT, name)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text, encoding="utf-8")
        git = ["git", "-C", folder, "-c", "user.name=Bench", "-c", "user.email=b@example.invalid"]
        for command in (["init", "-q"], ["add", "-A"], ["-c", "gc.auto=0", "commit", "-qm", "Add"]):
            subprocess.run([*git, *command], check=True)
        command = [sys.executable, "-m", "memgit", "-C", folder, "refresh"]
        process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
        if status or any(Path(folder, ROOT).glob("sessions/*.md")):
            raise click.ClickException(f"refresh did not archive the notes of {count} files")
    unit = 1e6 if sys.platform == "darwin" else 1e3
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / unit


@click.command(help=__doc__)
@click.argument("counts", nargs=-1, type=int)
def main(counts):
    times = []
    for count in counts or (500, 5000):
        seconds, megabytes = measure(count)
        times.append(seconds)
        click.echo(f"{count} files: {seconds:.1f} s CPU, {megabytes:.0f} MB")
    click.echo(f"ratio: {times[-1] / times[0]:.1f}×")


if __name__ == "__main__":
    main()
