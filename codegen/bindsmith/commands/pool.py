"""Runs tasks in the standard library's process pool, whose workers end when the run does."""

import ctypes
import multiprocessing
import os
import pickle
import signal
from collections.abc import Callable, Sequence
from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor
from contextlib import ExitStack
from typing import TypeVar

from bindsmith.commands.progress import LISTENER
from bindsmith.model.diagnostics import failure

T = TypeVar("T")
R = TypeVar("R")

_PR_SET_PDEATHSIG = 1

#: In a worker, runs the task with a given index. Workers inherit it by fork, since it cannot be
#: pickled.
_run_task: Callable[[int], None]


def map_in_pool(work: Callable[[T], R], tasks: Sequence[T]) -> list[R]:
    """Run `work` on each task in its own process, and return the results. It needs Linux."""

    def run_task(number: int) -> None:
        # Only one task shows its progress.
        if number:
            LISTENER.set(None)
        pickle.dump(work(tasks[number]), results[number])
        results[number].flush()
        results[number].seek(0)

    with ExitStack() as stack:
        try:
            context = multiprocessing.get_context("fork")
            pool = ProcessPoolExecutor(
                len(tasks), context, _start_worker, (run_task, os.getpid())
            )
        except (OSError, NotImplementedError):
            # The pool needs semaphores, which a sandbox with no /dev/shm lacks.
            return list(map(work, tasks))
        # Results come back in files in memory. If a worker were killed halfway through
        # sending a large one down the pool's pipe, the pool would wait for ever.
        results = [
            stack.enter_context(open(os.memfd_create("result"), "w+b")) for _ in tasks
        ]
        _run_all(stack.enter_context(pool), len(tasks))
        return list(map(pickle.load, results))


def _run_all(pool: ProcessPoolExecutor, count: int) -> None:
    """Waits for the tasks. After an error or Ctrl-C, it kills the workers."""
    others = set(multiprocessing.active_children())
    # Workers inherit the mask, so Ctrl-C interrupts only this process.
    mask = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        try:
            futures = [pool.submit(_work_on, number) for number in range(count)]
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, mask)
        for future in futures:
            future.result()
    except BaseException as error:
        for worker in set(multiprocessing.active_children()) - others:
            worker.kill()
        if isinstance(error, BrokenProcessPool):
            hint = "it may have run out of memory; `taskset -c 0` needs less"
            raise failure("a worker process ended early", hint) from None
        raise


def _start_worker(run_task: Callable[[int], None], parent: int) -> None:
    """Set up a worker: store `run_task`, and have the kernel kill the worker when its parent dies."""
    global _run_task
    _run_task = run_task
    ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, ctypes.c_ulong(signal.SIGKILL))
    if os.getppid() != parent:
        os._exit(0)


def _work_on(number: int) -> None:
    _run_task(number)
