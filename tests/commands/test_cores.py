"""Dealing batches out to workers, and running them."""

import multiprocessing
import os
import signal
import threading
import time

import pytest

from bindsmith.commands.cores import core_count, deal, fork_map
from bindsmith.commands.progress import LISTENER, announce
from bindsmith.model.diagnostics import BindsmithError, failure


@pytest.mark.parametrize(
    ("sizes", "workers", "shares"),
    [
        ([], 4, []),
        ([0, 0], 4, [[0, 1]]),
        ([3, 1, 2], 1, [[0, 1, 2]]),
        ([3, 1, 2], 2, [[0], [1, 2]]),
        ([1, 90, 0, 1, 1], 64, [[1], [0, 2, 3, 4]]),
        ([5, 5, 5], 64, [[0], [1], [2]]),
    ],
)
def test_each_is_dealt_once_to_no_more_workers_than_help(sizes, workers, shares):
    assert deal(sizes, workers) == shares


def test_workers_of_a_process_that_ignores_its_children():
    handler = signal.signal(signal.SIGCHLD, signal.SIG_IGN)
    try:
        assert fork_map(abs, [-1, -2]) == [1, 2]
    finally:
        signal.signal(signal.SIGCHLD, handler)


def test_an_error_ends_the_busy_workers_and_leaves_no_thread():
    def work(seconds):
        time.sleep(seconds)
        raise failure("it went wrong")

    before = set(multiprocessing.active_children()), threading.active_count()
    with pytest.raises(BindsmithError, match="it went wrong"):
        fork_map(work, [0, 600])
    assert (set(multiprocessing.active_children()), threading.active_count()) == before


def test_a_worker_that_dies_while_it_hands_over_a_large_result():
    class Fatal:
        def __reduce__(self):
            os.kill(os.getpid(), signal.SIGKILL)

    with pytest.raises(BindsmithError, match="ended early"):
        fork_map(lambda size: [bytes(size), Fatal()], [10**7, 10**7])


def test_a_system_without_semaphores_works_alone(monkeypatch):
    def refuse(*_, **__):
        raise OSError("no /dev/shm")

    monkeypatch.setattr("multiprocessing.synchronize.SemLock.__init__", refuse)
    assert fork_map(lambda _: os.getpid(), [1, 2]) == [os.getpid()] * 2


def test_a_worker_of_a_users_pool_does_not_fork():
    """Such a worker is a daemon, which may have no children."""
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.apply(core_count) == 1


def test_one_task_shows_its_progress(capfd):
    token = LISTENER.set(lambda step: os.write(1, step.encode()))
    fork_map(announce, ["first", "second", "third"])
    LISTENER.reset(token)
    assert capfd.readouterr().out == "first"
