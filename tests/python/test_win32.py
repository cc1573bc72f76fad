"""Names of the package for all of Win32. BINDSMITH_ALL_MODULES=1 tries every module."""

import os
import random
import sys

import pytest

from tests import toolchains
from tests.python.test_libraries import PROGRAMS

ALWAYS = ("System.Com", "System.Ole", "UI.Shell.PropertiesSystem")

pytestmark = pytest.mark.slow


def test_every_name_resolves_and_the_code_is_typed(workshop):
    api = toolchains.win32json()
    modules = sorted(path.stem for path in api.glob("*.json"))
    if not os.environ.get("BINDSMITH_ALL_MODULES"):
        modules = [*random.Random(8).sample(modules, 12), *ALWAYS]
    root = workshop.generate(api, "win32", only=modules)
    command = [sys.executable, "-B", PROGRAMS / "resolve.py", "win32"]
    output = toolchains.run(command, env={"PYTHONPATH": str(root)}, timeout=3000).stdout
    items, methods = map(int, output.split())
    assert items > 5000 and methods > 1000
    own = [
        s for s in workshop.skipped["win32"].values() if "ctypes" in s or "libffi" in s
    ]
    assert not own
    # All of it takes mypy gigabytes.
    assert len(modules) > 20 or workshop.mypy(root, "win32") == []
