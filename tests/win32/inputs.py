"""The two descriptions of all of Win32."""

from functools import cache

import pytest

from bindsmith.commands.load import collector_paused
from tests.support import load_api
from tests.toolchains import win32json, winmd

INPUTS = {"json": win32json, "winmd": winmd}


@pytest.fixture(autouse=True)
def no_collector():
    """Collecting garbage would take most of the time of loading Win32."""
    with collector_paused():
        yield


@cache
def whole(kind):
    return load_api([INPUTS[kind]()])
