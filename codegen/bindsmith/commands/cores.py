"""Spreading work over the cores. Forked workers share the model without copying it."""

import math
import os
import pickle
import signal
import sys
import threading
import traceback
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from typing import BinaryIO, NoReturn, TypeVar

from bindsmith.model.diagnostics import BindsmithError, failure

T = TypeVar("T")
R = TypeVar("R")

#: Linux's PR_SET_PDEATHSIG.
_SIGNAL_AT_PARENTS_DEATH = 1


def core_count() -> int:
    """1 where forking is not safe."""
    if sys.platform != "linux" or threading.active_count() > 1:
        return 1
    return len(os.sched_getaffinity(0))


def deal(sizes: Sequence[int], workers: int) -> list[list[int]]:
    """The positions of `sizes`, in up to `workers` shares of about the same sum."""
    # More would only wait for whichever has the largest.
    useful = math.ceil(sum(sizes) / max(sizes)) if any(sizes) else min(1, len(sizes))
    shares: list[list[int]] = [[] for _ in range(min(workers, useful))]
    sums = [0] * len(shares)
    for position in sorted(range(len(sizes)), key=lambda p: -sizes[p]):
        lightest = sums.index(min(sums))
        shares[lightest].append(position)
        sums[lightest] += sizes[position]
    return list(map(sorted, shares))


def fork_map(work: Callable[[T], R], tasks: Sequence[T]) -> list[R]:
    """The first task runs here, and each other in a process of its own."""
    workers: dict[int, BinaryIO] = {}
    try:
        for task in tasks[1:]:
            reading, writing = os.pipe()
            parent = os.getpid()
            # Ctrl-C waits until the worker is on the list, and has its own handler.
            blocked = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
            try:
                if (pid := os.fork()) == 0:
                    _serve(work, task, writing, parent, blocked)
                os.close(writing)
                workers[pid] = os.fdopen(reading, "rb")
            finally:
                signal.pthread_sigmask(signal.SIG_SETMASK, blocked)
        results = [work(task) for task in tasks[:1]]
        for pipe in workers.values():
            try:
                outcome = pickle.load(pipe)
            except (EOFError, pickle.UnpicklingError):
                hint = "it may have run out of memory; `taskset -c 0` needs less"
                raise failure("a worker process ended early", hint) from None
            if isinstance(outcome, BindsmithError):
                raise outcome
            results.append(outcome)
        return results
    finally:
        for pid, pipe in workers.items():
            pipe.close()
            # Where SIGCHLD is ignored, the system has already reaped it.
            with suppress(ProcessLookupError, ChildProcessError):
                os.kill(pid, signal.SIGKILL)
                os.waitpid(pid, 0)


def _serve(
    work: Callable[[T], R],
    task: T,
    descriptor: int,
    parent: int,
    blocked: Iterable[int],
) -> NoReturn:
    try:
        import ctypes

        ctypes.CDLL(None).prctl(
            _SIGNAL_AT_PARENTS_DEATH, ctypes.c_ulong(signal.SIGKILL)
        )
        if os.getppid() != parent:
            os._exit(0)
        signal.pthread_sigmask(signal.SIG_SETMASK, blocked)
        outcome: object
        try:
            outcome = work(task)
        except BindsmithError as error:
            outcome = error
        with os.fdopen(descriptor, "wb") as pipe:
            pickle.dump(outcome, pipe)
    except (BrokenPipeError, KeyboardInterrupt):
        pass
    except Exception:
        traceback.print_exc()
    finally:
        os._exit(0)
