"""Spreads work over the cores. Forked workers share the model without copying it."""

import math
import os
import sys
import threading
from collections.abc import Callable, Sequence
from typing import TypeVar

T = TypeVar("T")
R = TypeVar("R")


def core_count() -> int:
    """The number of cores to use, which is 1 where forking is not safe or not allowed."""
    from multiprocessing import current_process

    if sys.platform != "linux" or threading.active_count() > 1:
        return 1
    return 1 if current_process().daemon else len(os.sched_getaffinity(0))


def deal(sizes: Sequence[int], workers: int) -> list[list[int]]:
    """Split the indexes of `sizes` into at most `workers` groups with about the same total size."""
    # Further workers would only wait for the one that has the largest task.
    useful = math.ceil(sum(sizes) / max(sizes)) if any(sizes) else min(1, len(sizes))
    shares: list[list[int]] = [[] for _ in range(min(workers, useful))]
    sums = [0] * len(shares)
    for position in sorted(range(len(sizes)), key=lambda p: -sizes[p]):
        lightest = sums.index(min(sums))
        shares[lightest].append(position)
        sums[lightest] += sizes[position]
    return list(map(sorted, shares))


def fork_map(work: Callable[[T], R], tasks: Sequence[T]) -> list[R]:
    """Like `map`, with a process for each task. A single task runs in this process."""
    if len(tasks) <= 1:
        return list(map(work, tasks))
    from bindsmith.commands.pool import map_in_pool

    return map_in_pool(work, tasks)
