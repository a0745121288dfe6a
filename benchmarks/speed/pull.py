"""The post-merge hook's cost after a pull of 5 commits and of 5,000.

Run `python -m benchmarks.speed.pull`.
It exits 1 past 3 times the small pull's time, or past 100 MB.
"""

import os
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

MEMGIT = (sys.executable, "-m", "memgit")
RUNS = 3
PARTS = ("tariffs", "berths", "fuel", "cranes", "pilots", "tides", "moorings")
IDENTITY = "Bench <bench@example.invalid>"


def history(count: int, shape: str) -> str:
    """A fast-import stream of commits on `upstream`, each with a body and a file."""
    stream = []

    def commit(mark: int, message: str, parents: list[str], path: str) -> None:
        links = "".join(f"{k} {p}\n" for k, p in zip(("from", "merge"), parents, strict=False))
        stream.append(
            f"commit refs/heads/upstream\nmark :{mark}\n"
            f"committer {IDENTITY} {2_000_000_000 + mark} +0000\n"
            f"data {len(message)}\n{message}\n{links}M 644 inline {path}\ndata 6\n{mark:06}\n"
        )

    tip = "refs/heads/main"
    for number in range(1, count + 1):
        part = PARTS[number % len(PARTS)]
        subject = f"Cache the {part} list for region {number}"
        body = f"Each page asked for it again. The {part} service is slow because it has no index."
        path, parents = f"src/{part}/region_{number % 40}.py", [tip]
        if shape == "squashed requests":
            subject += f" (#{number})"
        elif shape == "bumps":
            subject, path = f"Bump {part} from 1.{number} to 1.{number + 1}", "package.json"
        elif shape == "merged requests" and number % 5 == 0:
            subject = f"Merge pull request #{number} from team/cache-{part}"
            parents = [f":{number - 5}" if number > 5 else "refs/heads/main", tip]
        commit(number, f"{subject}\n\n{body}\n", parents, path)
        tip = f":{number}"
    return "".join(stream)


def measure(count: int, shape: str) -> tuple[float, float, int]:
    """Median CPU seconds of the hook and its git processes, peak megabytes, and proposals."""
    with tempfile.TemporaryDirectory() as folder:

        def run(*command: str, stdin: str = "") -> str:
            quiet = {**os.environ, "MEMGIT_SKIP": "1"}
            options = {"capture_output": True, "text": True, "check": True, "env": quiet}
            return subprocess.run(command, cwd=folder, input=stdin, **options).stdout

        run("git", "init", "-b", "main")
        run(*MEMGIT, "init")
        run("git", "add", "--all")
        run("git", "-c", "user.name=Bench", "-c", "user.email=b@example.invalid", "commit", "-mx")
        run("git", "fast-import", stdin=history(count, shape))
        run("git", "update-ref", "refs/remotes/origin/main", "upstream")
        run("git", "merge", "--ff-only", "origin/main")
        seconds, peak = [], 0
        for _ in range(RUNS):
            hook = (Path(folder, ".git/hooks/post-merge"), "0")
            child = subprocess.Popen(hook, cwd=folder, stderr=subprocess.DEVNULL)
            _, _, usage = os.wait4(child.pid, 0)
            seconds.append(usage.ru_utime + usage.ru_stime)
            peak = max(peak, usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024))
            refs = run("git", "for-each-ref", "--format=delete %(refname)", "refs/memgit")
            run("git", "update-ref", "--stdin", stdin=refs)
        return statistics.median(seconds), peak / 1e6, len(refs.splitlines())


def main() -> int:
    print("| history | 5 commits | 5,000 commits | ratio | peak memory | proposals |")
    print("|---|---|---|---|---|---|")
    failed = False
    for shape in ("plain commits", "squashed requests", "merged requests", "bumps"):
        (small, _, _), (large, peak, proposals) = measure(5, shape), measure(5000, shape)
        cells = (f"{small:.2f} s", f"{large:.2f} s", f"{large / small:.1f}", f"{peak:.0f} MB")
        print(f"| {shape} | {' | '.join(cells)} | {proposals} |")
        failed = failed or large > 3 * small or peak > 100
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
