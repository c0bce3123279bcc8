"""Shares a crowd among the cores. The phases of a tick run one after another, so those would otherwise stand idle."""

import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from itertools import pairwise
from typing import Any, TypeVar

from stickstage.kinematics.compiling.records import Many

Rows = TypeVar("Rows", bound=tuple[Many[Any], ...])

LEAST_ROWS = 150  # for a thread. It takes longer to wake one than to do fewer.
MOST_THREADS = min(os.cpu_count() or 1, 8)


def share_rows(work: Callable[[Rows], None], rows: Rows) -> None:
    """Calls `work` on runs of the `rows`, a NamedTuple of equally long `Many`s, side by side.

    No row may depend on another, and each call needs scratch records of its own. The result is then the same to the bit
    with any number of threads.
    """
    count = len(rows[0])
    threads = min(count // LEAST_ROWS, MOST_THREADS)
    if threads < 2:
        work(rows)
        return
    bounds = [count * index // threads for index in range(threads + 1)]
    rows_from: Callable[..., Rows] = type(rows)
    first, *others = (rows_from(*(own.part(start, stop) for own in rows)) for start, stop in pairwise(bounds))
    running = [_pool().submit(work, run) for run in others]
    work(first)
    for future in running:
        future.result()


@cache
def _pool() -> ThreadPoolExecutor:
    """Made at its first use, which is after the services have forked."""
    return ThreadPoolExecutor(MOST_THREADS)
