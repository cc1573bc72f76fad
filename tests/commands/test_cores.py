"""Dealing batches out to workers."""

import pytest

from bindsmith.commands.cores import deal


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
