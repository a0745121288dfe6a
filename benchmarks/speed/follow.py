"""The hook on a commit of 1,000 renames, among 1,000 notes: `python -m benchmarks.speed.follow`.

Times are the median CPU time of the installed hook, git's included, on an index that is ready.
"""

import os
import resource
import statistics
import tempfile
from pathlib import Path

from benchmarks.speed.commands import WRITER, repository, run
from benchmarks.speed.generated import CLAUDE_NOTES, write_notes

COUNT, RUNS = 1000, 3


def filling(cited):
    def fill(root):
        write_notes(root, COUNT)
        (root / "code").mkdir()
        for number in range(COUNT):
            (root / f"code/part{number}.py").write_text(f"# {WRITER.sentence()}\n" * 20)
        for number, note in enumerate(notes(root)[:cited]):
            note.write_text(f"{note.read_text()}- See `code/part{number}.py`.\n")

    return fill


def notes(root):
    return sorted((root / CLAUDE_NOTES).glob("[a-z]*.md"))


def edit_a_note(root):
    note = notes(root)[-1]
    note.write_text(f"{note.read_text()}- {WRITER.sentence()}\n")
    run(root, "git", "add", note)


def rename_the_code(root):
    run(root, "git", "mv", "code", "moved")


def hook_time(root, change):
    change(root)
    start = resource.getrusage(resource.RUSAGE_CHILDREN)
    run(root, "env", "GIT_INDEX_FILE=.git/index", ".git/hooks/pre-commit")
    end = resource.getrusage(resource.RUSAGE_CHILDREN)
    mended = sum("`moved/" in note.read_text() for note in notes(root))
    run(root, "git", "reset", "-q", "--hard")
    return end.ru_utime + end.ru_stime - start.ru_utime - start.ru_stime, mended


def measure(cited):
    with tempfile.TemporaryDirectory() as folder:
        root = repository(Path(folder, "repo"), filling(cited), "memgit", "init")
        hook_time(root, edit_a_note)
        pairs = [
            (hook_time(root, edit_a_note), hook_time(root, rename_the_code)) for _ in range(RUNS)
        ]
    usual, moving = (
        statistics.median(time for time, _ in side) for side in zip(*pairs, strict=True)
    )
    print(
        f"{cited:>5} cited, {pairs[-1][1][1]:>5} mended: {moving * 1000:.0f} ms, against "
        f"{usual * 1000:.0f} ms for a memory commit: {moving / usual:.2f}×",
        flush=True,
    )


if __name__ == "__main__":
    for role in ("AUTHOR", "COMMITTER"):
        os.environ |= {f"GIT_{role}_NAME": "Bench", f"GIT_{role}_EMAIL": "bench@example.invalid"}
    for cited in (0, 10, 100, COUNT):
        measure(cited)
