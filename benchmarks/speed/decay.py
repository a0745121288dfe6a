"""What decay adds to a commit that has nothing to decay, in small stores and in large ones.

    python -m benchmarks.speed.decay

Prints the least CPU time of seven real commits, with `decay` in `on_commit` and without it.
"""

import os
import resource
import subprocess
import sys
import tempfile
from datetime import date, timedelta
from pathlib import Path

TODAY = date(2026, 3, 20)
ENV = {key: value for key, value in os.environ.items() if key != "PYTHONDONTWRITEBYTECODE"} | {
    "MEMGIT_TODAY": str(TODAY),
    "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
    "GIT_CONFIG_GLOBAL": os.devnull,
    **{f"GIT_{who}_{what}": "b" for who in ("AUTHOR", "COMMITTER") for what in ("NAME", "EMAIL")},
}


def aeon(days):
    """Open priorities, and a long old lesson that every log mentions, are looked at each time."""
    lesson = "The `berth-feed` API drops rows. " + "It took a while to see why. " * 8 + "Page it."
    runs = "".join(f"\n## skill-{n}\n- Read {n} rows of berth-feed\n- RUN_OK\n" for n in range(100))
    memory = f"# Memory\n## Lessons\n- {lesson}\n## Next Priorities\n- Add tidal streams\n"
    logs = {f"memory/logs/{TODAY - timedelta(back)}.md": runs for back in range(days)}
    return {"memory/MEMORY.md": memory, **logs}


def onebrain(notes):
    note = f"---\ntype: dev\nstatus: active\nverified: {TODAY}\n---\n\nFact number {{}}.\n"
    rows = "".join(f"| [[memory/note-{n}]] | dev | active |\n" for n in range(notes))
    files = {f"05-agent/memory/note-{n}.md": note.format(n) for n in range(notes)}
    return {"05-agent/MEMORY-INDEX.md": f"| File | Type | Status |\n|-|-|-|\n{rows}", **files}


def run(root, *command, day=TODAY):
    dates = dict.fromkeys(("GIT_AUTHOR_DATE", "GIT_COMMITTER_DATE"), f"{day}T12:00:00")
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run(command, cwd=root, env=ENV | dates, check=True, capture_output=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return 1000 * (after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime)


def measure(files, root):
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text)
    run(root, "git", "init", "-b", "main")
    run(root, "git", "config", "gc.auto", "0")
    run(root, "git", "add", "--all")
    run(root, "git", "commit", "-m", "Start", day=TODAY - timedelta(60))
    run(root, "memgit", "init")
    times = {"[repair, flush]": [], "[repair, flush, decay]": []}
    for number in range(8):
        for steps, taken in times.items():
            (root / ".memgit.yml").write_text(f"on_commit: {steps}\n")
            with (root / max(files)).open("a") as file:
                file.write(f"- RUN_OK {number} {len(steps)}\n")
            taken.append(run(root, "git", "commit", "--all", "-m", "Tick"))
    return [min(taken[1:]) for taken in times.values()]


if __name__ == "__main__":
    print("| store | without decay | decay adds |\n|---|---|---|")
    for label, files in (
        ("Aeon, 14 logs", aeon(14)),
        ("Aeon, three years of logs", aeon(1096)),
        ("OneBrain, 100 notes", onebrain(100)),
        ("OneBrain, 10,000 notes", onebrain(10_000)),
    ):
        with tempfile.TemporaryDirectory() as folder:
            without, with_decay = measure(files, Path(folder))
        print(f"| {label} | {without:.0f} ms | {with_decay - without:.0f} ms |", flush=True)
