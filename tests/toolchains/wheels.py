"""What builds, audits and installs generated wheels."""

from pathlib import Path

from .cache import cached
from .packages import conda, venv
from .wine import pip_for_windows

SETUPTOOLS = "setuptools>=77"


def wheel_tools() -> Path:
    """The folder of abi3audit, auditwheel and patchelf, and of a Python that can build wheels."""
    tools = "abi3audit", "auditwheel", "patchelf", "build", "pip>=25", SETUPTOOLS
    return venv("wheel-tools", *tools) / "bin"


def newest_python() -> Path:
    return conda("newest-python", "python=3.15") / "bin/python"


def windows_gcc() -> Path:
    """A gcc that itself runs on Windows."""
    prefix = conda("windows-gcc", "m2w64-gcc", platform="win-64")
    return prefix / "Library/mingw-w64/bin/gcc.exe"


def windows_setuptools() -> Path:
    """A folder for the `PYTHONPATH` of `windows_python`."""

    def create(folder):
        pip_for_windows("install", "3.11", SETUPTOOLS, "--target", folder)

    return cached("windows-setuptools", create, SETUPTOOLS)
