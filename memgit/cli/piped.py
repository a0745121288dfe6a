"""A bare `check` or `status` with no terminal, as agents run them all day.

With no option, colour or progress bar, click has nothing to do, and it takes a start-up to import.
"""

from memgit.api import Memory
from memgit.report.text import render_check, unpainted


def check() -> int:
    outcome = Memory(parallel=True).check()
    print(unpainted(render_check(outcome)))
    return outcome.exit_code


def status() -> int:
    from memgit.report.status import as_text

    print(unpainted(as_text(Memory(parallel=True).status())))
    return 0
