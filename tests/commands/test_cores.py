"""Dealing batches out to workers."""

import signal

import pytest

from bindsmith.commands.cores import deal, fork_map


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
