"""The cache folder, which several processes may fill and read at once."""

import contextlib
import fcntl
import hashlib
import os
import shutil
import unittest
from pathlib import Path

from .process import CommandFailed, run

ROOT = Path(__file__).resolve().parents[2]
CACHE = Path(
    os.environ.get("BINDSMITH_TEST_CACHE") or Path.home() / ".cache/bindsmith-tests"
).resolve()
INSTALL_SECONDS = 1800

_failed_installs = {}


class Unavailable(unittest.SkipTest):
    """A tool cannot be installed, or data is absent. pytest reports it as a skip."""


@contextlib.contextmanager
def locked(name):
    """Hold the lock `name` against every other user of the cache."""
    folder = CACHE / "locks"
    folder.mkdir(parents=True, exist_ok=True)
    with open(folder / name, "w") as file:
        fcntl.flock(file, fcntl.LOCK_EX)
        yield


def cached(name, fill, *recipe):
    """Return a folder of the cache, which `fill(folder)` creates the first time.

    `recipe` is whatever the content depends on: another recipe gets another folder.
    """
    digest = hashlib.sha256(repr(recipe).encode()).hexdigest()[:8]
    folder = CACHE / f"{name}-{digest}"
    # Environments record their own path, so they cannot be built aside and renamed.
    finished = folder / ".finished"
    if not finished.exists():
        with locked(folder.name):
            if not finished.exists():
                shutil.rmtree(folder, ignore_errors=True)
                fill(folder)
                finished.touch()
    return folder


def install(what, args, env=None, cwd=None):
    """Run a package manager. If it fails, `what` is unavailable to this process."""
    if what not in _failed_installs:
        try:
            return run(args, cwd=cwd, env=env, timeout=INSTALL_SECONDS)
        except (CommandFailed, OSError) as error:
            _failed_installs[what] = f"cannot install {what}: {error}"
    raise Unavailable(_failed_installs[what])
