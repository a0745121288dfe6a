"""One run of a writer's program, within limits of time and size."""

from __future__ import annotations

import contextlib
import json
import os
import signal
import subprocess
import tempfile
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import IO

from memgit.errors import MemgitError

Waiting = Callable[[float], None]
"""Called about once a second with the seconds that have passed."""

MAX_OUTPUT_BYTES = 2 * 1024 * 1024
_MAX_LOG_BYTES = 32 * MAX_OUTPUT_BYTES
_POLL_SECONDS = 0.02
_COMPLAINT_BYTES = 300
_NOT_FOUND = 127


class WriterError(MemgitError):
    """The writer gave no usable answer."""

    def __init__(self, name: str, problem: str, remedy: str) -> None:
        super().__init__(
            f"the writer `{name}` {problem.rstrip('.')}. Nothing was written. {remedy}."
        )


def run(
    name: str,
    words: Sequence[str],
    prompt: str,
    folder: Path | None,
    timeout: float,
    waiting: Waiting | None,
) -> str:
    """Its stdout. Files stand in for pipes, so neither side can stall the other."""
    with (
        tempfile.TemporaryFile() as given,
        tempfile.TemporaryFile() as printed,
        tempfile.TemporaryFile() as logged,
    ):
        given.write(prompt.encode(errors="replace"))
        given.seek(0)
        process = subprocess.Popen(
            words, stdin=given, stdout=printed, stderr=logged, cwd=folder, start_new_session=True
        )
        started, ticks = time.monotonic(), 0
        try:
            while process.poll() is None and not _is_flooded(printed, logged):
                elapsed = time.monotonic() - started
                if elapsed > timeout:
                    problem = f"gave no answer in {timeout:g} seconds"
                    raise WriterError(name, problem, "Raise --timeout, or lower --budget")
                if waiting and elapsed >= ticks:
                    ticks += 1
                    waiting(elapsed)
                time.sleep(_POLL_SECONDS)
        finally:
            _stop(process)
        if _is_flooded(printed, logged):
            problem = f"printed more than the limit of {MAX_OUTPUT_BYTES >> 20} MB"
            raise WriterError(name, problem, "It should print the answer alone")
        if process.returncode == _NOT_FOUND:
            problem = f"was not found ({_complaint(logged)})"
            raise WriterError(name, problem, "Install it, or name another writer")
        if process.returncode:
            said = _complaint(logged) or _complaint(printed) or "no message"
            problem = f"failed with exit code {process.returncode}: {said}"
            raise WriterError(name, problem, "Run it by hand to see why")
        printed.seek(0)
        return printed.read().decode("utf-8-sig", errors="replace")


def _is_flooded(printed: IO[bytes], logged: IO[bytes]) -> bool:
    sizes = [os.fstat(file.fileno()).st_size for file in (printed, logged)]
    return sizes[0] > MAX_OUTPUT_BYTES or sizes[1] > _MAX_LOG_BYTES


def _stop(process: subprocess.Popen[bytes]) -> None:
    """A shell's children go with it. A writer that has ended may leave its server running."""
    if process.poll() is None and hasattr(os, "killpg"):
        with contextlib.suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
    process.kill()
    process.wait()


def _complaint(file: IO[bytes]) -> str:
    file.seek(0)
    said = file.read(MAX_OUTPUT_BYTES)
    with contextlib.suppress(ValueError, LookupError, TypeError):
        said = json.loads(said)["result"].encode()  # claude reports "Not logged in" this way
    return " ".join(said[-_COMPLAINT_BYTES:].decode(errors="replace").split())
