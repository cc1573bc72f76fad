"""Microsoft's hatlib."""

from tests.toolchains.cache import cached, install
from tests.toolchains.packages import conda_create

# hatlib's dataclasses do not load in Python 3.11.
_PYTHON = ("python=3.10", "pip")
_PACKAGES = ("hatlib==0.0.41", "numpy==1.26.4")


def hatlib_python():
    """An interpreter with hatlib and NumPy."""

    def create(prefix):
        conda_create(prefix, _PYTHON)
        pip = [prefix / "bin/python", "-m", "pip", "install", "--quiet"]
        install("hatlib", [*pip, *_PACKAGES])

    return cached("hatlib", create, _PYTHON, _PACKAGES) / "bin/python"
