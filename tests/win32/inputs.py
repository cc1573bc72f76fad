"""The two descriptions of all of Win32."""

from functools import cache

import pytest

from bindsmith.commands.load import collector_paused
from tests.support import load_api
from tests.toolchains import CACHE, win32json, winmd

INPUTS = {"json": win32json, "winmd": winmd}


@pytest.fixture(autouse=True)
def lasting_cache(monkeypatch):
    """A .winmd file is parsed again only when the parser changes."""
    monkeypatch.setenv("BINDSMITH_CACHE", str(CACHE / "parsed"))
    with collector_paused():
        yield


@cache
def whole(kind):
    return load_api([INPUTS[kind]()])
