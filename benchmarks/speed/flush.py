"""What a flush costs as its input grows: CPU seconds and peak memory, in real repositories.

python -m benchmarks.speed.flush [FACTS ...]
"""

import os
import random
import subprocess
import sys
import tempfile
from datetime import date
from pathlib import Path

TODAY = date(2026, 3, 20)
CORE = "# Long-term Memory\n\n## Lessons Learned\n- Tag a release before announcing it.\n"
TEMPLATES = (
    "The capital of {} is {}.",
    "{} was born in the city of {}.",
    "The director of {} is {}.",
    "Retry limit for {}: {number}",
)
ENV = {
    **{k: v for k, v in os.environ.items() if not k.startswith(("GIT_", "PYTHONDONT"))},
    **{f"GIT_{role}_{key}": "a" for role in ("AUTHOR", "COMMITTER") for key in ("NAME", "EMAIL")},
    "GIT_CONFIG_GLOBAL": os.devnull,
    "MEMGIT_TODAY": str(TODAY),
}
MEMGIT = (sys.executable, "-m", "memgit")


def measure(root, *command):
    quiet = subprocess.DEVNULL
    process = subprocess.Popen(command, cwd=root, env=ENV, stdout=quiet, stderr=quiet)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{' '.join(command)} failed")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def start(root):
    log = root / f"memory/logs/{TODAY}.md"
    log.parent.mkdir(parents=True)
    (root / "memory/MEMORY.md").write_text(CORE)
    lines = "".join(f"- Probe {n} answered in {n} ms.\n" for n in range(20))
    log.write_text(f"# {TODAY}\n\n## heartbeat\n{lines}")
    for command in (("git", "init"), (*MEMGIT, "init"), ("git", "add", ".")):
        measure(root, *command)
    measure(root, "git", "commit", "--no-verify", "-m", "Start")
    return log


def many_facts(root, count):
    """A third of the facts overrule an earlier one."""
    chance = random.Random(0)

    def name():
        return "".join(chance.choice("bdklmnprstv") + chance.choice("aeiou") for _ in range(4))

    subjects = [(chance.choice(TEMPLATES), name().title()) for _ in range(count * 2 // 3)]
    latest, lines = {}, []
    for template, subject in subjects + chance.sample(subjects, count - len(subjects)):
        latest[subject] = template.format(subject, name().title(), number=chance.randrange(999))
        lines.append(f"- Remember: {latest[subject]}\n")
    with start(root).open("a") as log:
        log.write("\n## notes\n" + "".join(lines))
    seconds, megabytes = measure(root, *MEMGIT, "flush", "--yes")
    files = [root / "memory/MEMORY.md", *(root / "memory").glob("topics/lessons.md")]
    held = [line[2:].split(" (as of")[0].rstrip(".") for f in files for line in f.open()]
    held = {line.strip().rstrip(".") for line in held}
    right = sum(fact.rstrip(".") in held for fact in latest.values())
    logged = {line[len("- Remember: ") :].strip().rstrip(".") for line in lines}
    print(
        f"{count} facts: {seconds:.1f} s, {megabytes:.0f} MB; {right} of {len(latest)} latest "
        f"values held, {len(logged & held) - right} overruled ones"
    )


def main():
    sizes = [int(argument) for argument in sys.argv[1:]] or [2000, 20000]
    for size in sizes:
        with tempfile.TemporaryDirectory() as scratch:
            many_facts(Path(scratch), size)


if __name__ == "__main__":
    main()
