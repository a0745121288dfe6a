"""Reading many files on every core."""

from __future__ import annotations

import gc
import marshal
import multiprocessing
import os
import sys
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from itertools import chain
from typing import Any, TypeVar

from memgit.store.facts import OfEach

T = TypeVar("T")
_FIRST, _BATCH = 5, 50
_MOST_WORKERS = 8
_work: list[OfEach[Any]] = []
"""A worker's function. It holds a whole store, so it is inherited and never pickled."""


def in_parallel(compute: OfEach[T], paths: Sequence[str]) -> Iterator[T]:
    """`compute` of each path, in order, begun at once. Its results must be plain values."""
    # Parsed files are cycles. Collect those as they come, and leave what is loaded unwalked.
    gc.freeze()
    gc.enable()
    # Forking is only safe on Linux, and starting afresh would cost more than it saves.
    workers = min(len(os.sched_getaffinity(0)), _MOST_WORKERS) if sys.platform == "linux" else 1
    if workers == 1:
        return iter(compute(paths))
    # The first few compile the patterns, which each worker then inherits.
    first = list(compute(paths[:_FIRST]))
    batches = (paths[start : start + _BATCH] for start in range(_FIRST, len(paths), _BATCH))
    context = multiprocessing.get_context("fork")
    pool = ProcessPoolExecutor(workers, context, _start_worker, (compute,))
    return chain(first, _gathered(pool, pool.map(_run, batches)))


def _gathered(pool: ProcessPoolExecutor, batches: Iterator[bytes]) -> Iterator[Any]:
    with pool:
        for batch in batches:
            yield from marshal.loads(batch)


def _start_worker(compute: OfEach[Any]) -> None:
    _work.append(compute)
    _die_with_parent()


def _die_with_parent() -> None:
    """A worker that outlived a killed memgit would wait for ever, holding its lock."""
    import threading

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


def _run(batch: Sequence[str]) -> bytes:
    return marshal.dumps(list(_work[0](batch)))
